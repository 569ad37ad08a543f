import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tilewright.editor.features.game_launcher.feature import Launcher
from tilewright.editor.game import window as game_window
from tilewright.editor.ui import theme
from tilewright.engine import Game, Level
from tilewright.engine.certificate import BotSpec, Certificate
from tilewright.engine.level import Goal, Objective
from tilewright.engine.mode import Mode
from tilewright.levels import load_pack, save
from tilewright.levels.attempts import read_log
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.saves import Settings
from tilewright.solver.bots import next_swap

from support.attempts import WINNING_SWAP, attempt_at
from support.player import click, click_swap, settle
from support.window import pump, wait_until

Key = Qt.Key
LONG = Level(("?" * 7,) * 7, moves=30, name="Long", objectives=(Objective(Goal.SCORE, 10**6),))


@pytest.fixture
def begun(open_game, pack):
    """One move into the pack's first level."""
    save(LONG, pack / "1.json")
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    player.move()
    return player


def test_giving_up_in_a_cascade_shows_one_score(begun):
    swap = begun.run.game.legal_swaps()[0]
    settled = begun.run.game.copy().play(swap).end
    begun.board.speed = 0
    click_swap(begun.board, swap)
    begun.press(Key.Key_Escape)
    begun.answer("Give up")
    assert begun.result() == "Given up"
    assert begun.window.game.scoreboard.score.text() == f"{settled.score:,}"


def test_quitting_in_a_cascade_resumes_after_it(begun, open_game, pack):
    swap = begun.run.game.legal_swaps()[0]
    settled = begun.run.game.copy().play(swap).end
    begun.board.speed = 0
    click_swap(begun.board, swap)
    assert begun.board.position != settled

    other = open_game(pack)  # the first window never closes, as if it had been killed
    other.choose(Mode.CAMPAIGN)
    assert other.window.map.play.text() == "Continue"
    click(other.window.map.play)
    assert (other.board.position, other.run.game.moves_left) == (settled, 28)


def test_there_is_no_undo(begun):
    position = begun.board.position
    begun.press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (begun.board.position, begun.run.game.moves_left) == (position, 29)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda path: save(replace(LONG, moves=31), path), "has changed “Long”"),
        (lambda path: path.unlink(), "“Long” has left the pack"),
    ],
)
def test_a_run_whose_level_has_changed_is_explained(begun, open_game, pack, edit, said):
    begun.quit()
    edit(pack / "1.json")
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    assert said in player.sheet.text
    player.answer("Start afresh")
    click(player.window.map.play)
    assert player.run.attempt.route == ()


def test_renaming_a_level_does_not_end_its_run(begun, open_game, pack):
    begun.quit()
    save(replace(LONG, name="Longer"), pack / "1.json")
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    assert len(player.run.attempt.route) == 1


def test_another_level_asks_before_it_takes_the_place_of_a_run(begun):
    begun.saves.save_settings(Settings(format=1, open_all_levels=True))
    begun.press(Key.Key_Escape)
    begun.answer("Leave")
    begun.press(Key.Key_Right)
    begun.press(Key.Key_Return)
    begun.answer("Keep it")
    assert begun.run is None
    begun.press(Key.Key_Return)
    begun.answer("Give it up and play")
    assert begun.run.attempt.file == "2.json"
    assert [attempt.file for attempt in read_log(begun.saves.log).attempts] == ["1.json"]


def test_a_run_that_does_not_replay_is_set_aside_with_a_message(open_game):
    player = open_game()
    player.saves.save_run(attempt_at(LONG, Mode.ENDLESS, score=5))
    player.choose(Mode.ENDLESS)
    (aside,) = player.saves.folder.glob("damaged-*")
    assert player.window.notice.isVisible()
    assert str(aside) in player.window.notice.text()
    assert player.run.attempt.score == 0


def test_a_broken_level_is_explained_and_holds_nobody_back(open_game, pack):
    (pack / "1.json").write_text('{"format": 1, "moves": 3}', "utf-8")
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    assert "1.json: board" in player.sheet.text
    player.answer("OK")
    click(player.window.map.play)
    assert player.run.attempt.file == "2.json"


def test_a_level_is_chosen_and_won_by_the_keyboard_alone(open_game, pack):
    player = open_game(pack)
    to_r3c3 = [Key.Key_Down] * 3 + [Key.Key_Right] * 2  # the first arrow only shows the cursor
    for key in (Key.Key_Return, Key.Key_Return, *to_r3c3, Key.Key_Space, Key.Key_Right):
        player.press(key)
    settle(player.board)
    assert player.result() == "Level won"
    for _ in range(4):  # all the way round the sheet's buttons, and one further
        player.press(Key.Key_Tab)
    assert player.window.focusWidget() is player.sheet.buttons["Play again"]
    player.press(Key.Key_Escape)
    assert player.window.focusWidget() is player.window.map.trail
    assert player.window.map.trail.index == 1


def test_the_hint_is_the_solver_at_the_certified_strength(open_game, pack, clock):
    strong, usual = BotSpec(futures=32), BotSpec()
    seed = next(
        seed
        for seed in range(100)
        if next_swap(strong, Game(LONG, seed)) != next_swap(usual, Game(LONG, seed))
    )
    clock.seeds = iter([seed])
    certificate = Certificate("0", 1, 1, strong, 0, 10, 0.7, 30, 0.7, (0.4, 0.9))
    save(replace(LONG, certificate=certificate), pack / "1.json")
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    player.press(Key.Key_H)
    wait_until(lambda: player.board.hint)
    assert player.board.hint == next_swap(strong, Game(LONG, seed))
    assert player.run.attempt.hints == 1


def test_settings_hold_for_the_next_start_until_the_data_is_cleared(open_game, pack):
    player = open_game(pack)
    click(player.window.home.settings)
    player.press(Key.Key_End)
    player.window.settings.boxes["reduced_motion"].setFocus()
    player.press(Key.Key_Return)
    player.quit()
    theme.apply("light")

    player = open_game(pack)
    player.choose(Mode.ENDLESS)
    assert (player.board.reduced_motion, theme.colours().dark) == (True, True)
    player.press(Key.Key_Escape)
    player.answer("Leave")
    click(player.window.home.settings)
    click(player.window.settings.clear)
    player.answer("Clear")
    assert not list(player.saves.folder.iterdir())
    assert not player.window.settings.boxes["reduced_motion"].isChecked()


def test_a_zip_is_played_and_its_log_is_one_file_to_send(open_game, pack, dialogs, tmp_path):
    player = open_game(tmp_path / shutil.make_archive(tmp_path / "sent", "zip", pack))
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    player.move(WINNING_SWAP)
    player.result()
    player.answer("Map")
    player.press(Key.Key_Escape)
    click(player.window.home.settings)
    dialogs.answer(copy := tmp_path / "mine.jsonl")
    click(player.window.settings.copy_log)
    (attempt,) = read_log(copy).attempts
    assert (attempt.route, attempt.score, attempt.seed) == ((WINNING_SWAP,), 180, 1)
    assert str(tmp_path) not in copy.read_text("utf-8")


def test_how_to_play_gives_the_charges_in_the_order_of_the_rules(open_game):
    player = open_game(campaign_folder())
    click(player.window.home.guide)
    texts = [
        label.text() for label in player.window.guide.findChildren(QLabel) if label.isVisible()
    ]
    assert [text for text in texts if text[1:2] == "."] == [
        "1. Prism",
        "2. Burst",
        "3. Row beam",
        "4. Column beam",
    ]


def test_the_editor_opens_the_game_on_its_pack_and_closes_it_on_leaving(bench, pack):
    bench.open_path(pack)
    wait_until(lambda: bench.pack)
    bench.commands.run("play.game")
    window = bench.service(Launcher).window
    assert (window.isVisible(), window.home.pack_name.text()) == (True, "Glass house")
    bench.window.close()
    pump()
    assert bench.service(Launcher).window is None


def test_the_command_refuses_what_is_no_pack_before_any_window(cli, tmp_path):
    for place, cause in ((tmp_path / "gone", "no such folder"), (tmp_path, "no levels")):
        done = cli("play", place)
        assert (done.status, cause in done.err) == (2, True)


def test_the_windows_are_built_without_waiting_for_numba():
    modules = ("game.window", "features.playtest.page", "features.playtest.panel")
    imports = "".join(f"import tilewright.editor.{module}\n" for module in modules)
    script = f"{imports}import sys; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("budget", "words"),
    [({"moves": 30}, "30 moves"), ({"moves": None, "seconds": 45}, "45 seconds")],
)
def test_the_goal_card_names_the_levels_own_budget(open_game, pack, budget, words):
    save(replace(LONG, **budget), pack / "1.json")
    player = open_game(pack)
    player.choose(Mode.CAMPAIGN)
    click(player.window.map.play)
    assert player.window.game.rules.text() == f"Meet every objective within {words}."


def test_the_game_alone_plays_the_pack_that_the_desktop_sends(pack, qtbot, monkeypatch):
    takers = []
    monkeypatch.setattr(game_window, "open_files_with", takers.append)
    qtbot.addWidget(window := game_window.GameWindow(load_pack(campaign_folder())))
    (send,) = takers
    send([pack, pack.parent])
    send([pack / "1.json"])
    wait_until(lambda: "a pack is a folder of levels or a zip" in window.notice.text())
    assert "one pack at a time" in window.notice.text()
    assert window.host.pack.folder == campaign_folder()
    send([pack])
    wait_until(lambda: window.home.pack_name.text() == "Glass house")
