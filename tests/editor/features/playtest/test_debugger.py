import os
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tilewright.editor.features.attempt_logs.feature import VIEW
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.engine import Cell, Game, Level, Outcome
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Goal, Objective
from tilewright.engine.mode import Mode
from tilewright.levels.attempts import append
from tilewright.solver import batch, wording
from tilewright.solver.bots import hint
from tilewright.solver.checks import check

from support.attempts import CONSERVATORY, WINNING_SWAP, won_attempt
from support.player import click, click_swap, press, settle
from support.small_levels import graded_levels
from support.window import wait_engine, wait_idle, wait_until

Key, Ctrl, Shift = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
OPEN = Level(("?" * 6,) * 6, moves=4, objectives=(Objective(Goal.SCORE, 10**5),))


@pytest.fixture
def panel(bench):
    return bench.panels.widget("playtest")


def make_moves(page, count):
    for _ in range(count):
        click_swap(page.board, page.session.timeline.game.legal_swaps()[0])
        settle(page.board)


def run_out(page):
    page.board.speed = 200
    wait_until(lambda: not page.autoplay.running)


def rows(table):
    model = table.model()
    return [
        [(model.index(row, column).data() or "").strip() for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def test_stepping_holds_at_each_wave_and_the_table_goes_back_to_any_stage(bench, play, panel):
    page = play(CONSERVATORY)
    press(bench.window, Key.Key_W)
    click_swap(page.board, WINNING_SWAP)
    for score in ("0", "60"):
        page.board.advance(60)
        assert (page.board.busy, page.scoreboard.score.text()) == (True, score)
        press(bench.window, Key.Key_Period)
    settle(page.board)
    table = panel.stages.table
    assert rows(table)[2:] == [["Wave 1", "3", "60", "0"], ["Wave 2", "3", "120", "0"]]

    click(table.viewport(), table.visualItemRect(table.topLevelItem(2)).center())
    assert (page.board.position.board[0], page.board.queues[0]) == ("RRRV", "T")
    press(bench.window, Key.Key_Comma)
    assert (page.board.position.board[2], page.scoreboard.score.text()) == ("RRRV", "0")


def test_scrubbing_shows_earlier_moves_and_play_branches_from_there(bench, play):
    page = play(OPEN)
    make_moves(page, 1)
    after_one = page.board.position
    make_moves(page, 3)
    page.slider.setFocus()
    for _ in range(3):
        press(bench.window, Key.Key_Left)
    assert (page.board.position, page.scoreboard.budget.text()) == (after_one, "3")
    click_swap(page.board, page.session.timeline.game.legal_swaps()[-1])
    settle(page.board)
    assert page.place.text() == "Move 2 of 2"


def test_an_edit_starts_play_again_and_keeps_the_old_moves_ahead(bench, play):
    page = play(OPEN)
    make_moves(page, 3)
    bench.document.edit("Rename", replace(OPEN, name="Other"))
    assert page.place.text() == "Move 3 of 3"
    bench.document.edit("Shorten", replace(OPEN, moves=2))
    assert (page.place.text(), page.scoreboard.budget.text()) == ("Move 0 of 2", "2")


def test_a_seed_is_chosen_kept_and_rerolled(bench, play, panel):
    page = play(OPEN)
    panel.seed.setValue(4_000_000_000)
    press(bench.window, Key.Key_R)
    assert page.board.position == Game(OPEN, 4_000_000_000).position
    press(bench.window, Key.Key_R, Shift)
    seed = int(panel.seed.value())
    assert seed != 4_000_000_000
    assert (page.board.position, bench.document.level) == (Game(OPEN, seed).position, OPEN)
    bench.commands.run("play.keep_seed")
    assert bench.document.level == replace(OPEN, seed=seed)


def test_clicking_a_reason_shows_the_shape_that_earned_the_charge(play, panel):
    page = play(Level(("RRGRB", "GBRYO", "BYOGY"), moves=5))
    click_swap(page.board, "r1c3-r2c3")
    settle(page.board)
    reasons = panel.stages.reasons
    click(reasons.viewport(), reasons.visualItemRect(reasons.item(0)).center())
    assert page.board.position.board[0] == "RRRRB"
    assert page.board.overlay("stage").cells == {Cell(0, col) for col in range(4)}
    assert not page.board.accept_swaps


def test_a_watched_bot_plays_as_it_does_in_a_batch(bench, play):
    page = play(OPEN)
    bench.service(Playtest).watch(BotSpec("greedy"), seed=5)
    run_out(page)
    assert page.session.timeline.route == batch.replay(OPEN, "greedy", 5)


def test_a_bot_that_cannot_be_loaded_stops_with_a_notice(bench, play, tmp_path):
    page, failures = play(OPEN), []
    bench.jobs.failed.connect(failures.append)
    bench.service(Playtest).watch(BotSpec(f"{tmp_path / 'gone.py'}:Mine"))
    run_out(page)
    assert ["cannot read the bot" in failure for failure in failures] == [True]


def test_the_ranking_lists_every_legal_swap_with_the_hint_first(bench, play, panel):
    page = play(OPEN)
    press(bench.window, Key.Key_S)
    for _ in range(2):
        wait_idle(bench)
        game = page.session.timeline.game
        ranked = [row[0].split()[1] for row in rows(panel.ranking.table)]
        assert sorted(ranked) == sorted(map(str, game.legal_swaps()))
        assert ranked[0] == str(hint(game))
        make_moves(page, 1)


def test_a_pinned_route_is_a_fixture_that_the_checks_replay(bench, play):
    page = play(replace(CONSERVATORY, route=()))
    click_swap(page.board, WINNING_SWAP)
    settle(page.board)
    press(bench.window, Key.Key_R, Ctrl)
    pinned = bench.document.level
    assert (pinned.route, pinned.route_outcome) == ((WINNING_SWAP,), "won")

    def about_the_route(level):
        return [problem for problem in check(level, plays=0).problems if "route" in problem.code]

    assert not about_the_route(pinned)
    assert about_the_route(replace(pinned, objectives=(Objective(Goal.COLLECT, 7, "R"),)))


def test_turning_draws_into_queues_is_one_edit_and_keeps_the_play(bench, play):
    page = play(OPEN)
    make_moves(page, 2)
    reached = page.board.position
    press(bench.window, Key.Key_R, Ctrl | Shift)
    assert bench.document.level.board == Game(OPEN).position.board
    assert bench.document.level.refill.queues
    assert (page.board.position, page.place.text()) == (reached, "Move 2 of 2")
    bench.document.undo_stack.undo()
    assert bench.document.level == OPEN


def test_a_timed_level_runs_on_the_real_clock_from_its_first_move(play):
    page, now = play(replace(OPEN, moves=None, seconds=30)), [0]
    page.session.stopwatch.now = lambda: now[0]
    now[0] = 100
    make_moves(page, 1)
    now[0] = 112
    wait_until(lambda: page.scoreboard.budget.text() == "0:18")
    now[0] = 131
    wait_until(lambda: page.status.headline.text() == "Time's up")
    assert not page.board.accept_swaps


def test_a_win_shows_its_stars(play):
    page = play(replace(CONSERVATORY, stars=(100, 180, 181)))
    click_swap(page.board, WINNING_SWAP)
    settle(page.board)
    assert page.status.detail.text() == "180 points in 1 move: 2 stars."


def test_the_level_is_tried_under_each_modes_rules(bench, play, panel):
    page = play(OPEN)
    panel.mode.setFocus()
    seen = []
    for _ in range(4):
        panel.mode.setFocus()
        press(bench.window, Key.Key_Down)
        board = page.scoreboard
        seen.append((board.caption.text(), board.budget.text(), len(board.objectives.rows)))
    assert seen == [
        ("Moves left", "20", 0),
        ("Time left", "1:30", 0),
        ("Moves left", "28", 1),
        ("Moves played", "0", 1),
    ]


@pytest.mark.parametrize("mode", [Mode.ENDLESS, Mode.TIMED])
def test_bots_simulate_the_score_modes(bench, play, panel, mode):
    page = play(OPEN)
    bench.service(Playtest).bot = BotSpec("random")
    page.session.set_mode(mode)
    panel.bots.simulate.click()
    wait_idle(bench)
    moves = float(dict(rows(panel.bots.figures))["Mean moves"])
    assert moves > 20 if mode is Mode.ENDLESS else moves == 90 / 3
    bench.document.edit("Widen", replace(OPEN, board=("?" * 7,) * 6))
    assert rows(panel.bots.figures) == []


def test_a_replay_opens_in_the_tab_that_plays_alike_or_else_in_a_new_one(bench):
    playtest = bench.service(Playtest)
    document = bench.open_level(replace(OPEN, name="Mine"), modified=False)
    wait_engine(bench)
    route = batch.replay(OPEN, "random", 8)
    playtest.open_replay(OPEN, 8, route)
    run_out(playtest.page)
    assert (bench.document, playtest.page.session.timeline.played) == (document, route)

    playtest.open_replay(OPEN.with_budget(9), 8, route)
    assert (bench.document.level.moves, bench.document.modified) == (9, False)
    assert (document.level.moves, document.level.seed) == (4, 0)


def test_a_log_shows_people_beside_the_bots_and_replays_an_attempt(bench, tmp_path):
    log = tmp_path / "from a playtester.jsonl"
    append(won_attempt(id="1", player="A", outcome=Outcome.LOST, route=(), times=()), log)
    append(won_attempt(id="2", player="B"), log)
    bench.open_path(log)
    wait_until(lambda: bench.tabs.view(VIEW))
    wait_idle(bench)
    view = bench.tabs.view(VIEW)
    solver = batch.simulate(CONSERVATORY, plays=300)
    ((name, _, players, attempts, people, _, _, bot),) = rows(view.levels)
    assert (name, players, attempts, people[:3]) == ("Tile Conservatory", "2", "2", "50%")
    assert bot == wording.rate(solver.win_rate, solver.interval)

    view.attempts.sortByColumn(3, Qt.SortOrder.DescendingOrder)  # by moves, so B's comes first
    view.attempts.selectRow(0)
    click(view.replay)
    page = bench.service(Playtest).page
    run_out(page)
    assert page.status.headline.text() == "Level won"


def test_the_playtesters_view_tells_wins_with_extra_moves_apart(bench, dialogs, tmp_path):
    append(won_attempt(id="1", extra_moves=5), log := tmp_path / "a.jsonl")
    append(won_attempt(id="2"), log)
    dialogs.answer([log])
    bench.commands.run("play.logs")
    view = bench.tabs.view(VIEW)
    wait_until(lambda: view.summary.text() == "2 attempts by 1 player, 1 won with extra moves")
    assert view.levels.model().index(0, 4).data().startswith("50%")
    outcomes = [view.attempts.model().index(row, 2).data() for row in (0, 1)]
    assert outcomes == ["Level won, +5 moves", "Level won"]


def test_logs_are_handed_to_calibration_and_give_a_fit(bench, dialogs, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)
    wait_engine(bench)
    logs, outcomes = [tmp_path / "a.jsonl", tmp_path / "b.jsonl"], list(Outcome)
    for number, level in enumerate(graded_levels()):
        for chunk in batch.iter_plays(level, plays=30, seed=99, bot=BotSpec("greedy")):
            for index, outcome in chunk[["index", "outcome"]].tolist():
                fields = {"id": f"{number}.{index}", "outcome": outcomes[outcome]}
                append(won_attempt(level, file=f"{number}.json", **fields), logs[index % 2])
    dialogs.answer(logs)
    bench.commands.run("play.logs")
    playtesters = bench.tabs.view(VIEW)
    wait_until(lambda: playtesters.summary.text().startswith("420 attempts"))
    click(playtesters.calibrate)
    wait_idle(bench)
    fitted = bench.service(CalibrationInUse).current()
    assert (fitted.levels, fitted.attempts) == (14, 420)
    assert fitted.error < fitted.error_of_average
