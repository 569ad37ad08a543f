from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt

from tilewright.editor.features.painting.service import Painting
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.workbench import Page
from tilewright.engine import Cell
from tilewright.engine.certificate import BotSpec
from tilewright.solver import simulate, wording

from support.board import hold, hover, let_go
from support.conservatory import conservatory
from support.players import flat_calibration
from support.small_levels import with_timers
from support.window import pump, wait_idle

LEFT = Qt.MouseButton.LeftButton


def test_the_rate_follows_a_drag_and_is_compared_with_the_level_before_it(bench, level, settled):
    document = bench.open_level(level)
    page, first = bench.panels.widget("difficulty").rate_page, settled().rate
    assert page.figure.text() == wording.percent(first.value) and first.final
    board = bench.service(Painting).board()
    bench.commands.run("paint.ink.hole")
    hold(board, Cell(2, 1))
    assert page.figure.text() == "…" and page.suggestion.isHidden()  # at once
    settled()
    hover(board, Cell(2, 3), LEFT)
    let_go(board, Cell(2, 3))
    now = settled()
    assert document.level.board[2] == "?...?" and now.rate.value < first.value
    assert page.change.text() == f"{wording.percent(first.value)} → {page.figure.text()}"
    assert page.verdict.text() == "Too hard"

    document.undo_stack.undo()
    assert settled().change.before == now.rate.value
    assert settled().rate.wins == first.wins
    wait_idle(bench)


def test_a_calibration_in_use_replaces_the_crowds_rate_in_the_rating(bench, level, settled):
    bench.open_level(level)
    line, in_use = (
        bench.panels.widget("difficulty").rate_page.rating,
        bench.service(CalibrationInUse),
    )
    settled()
    in_use.keep(flat_calibration(0.25))
    settled()
    assert line.figures.text() == "players 25% · 4.0 attempts"
    assert "assumption" not in line.toolTip()
    for end in (lambda: in_use.keep(replace(flat_calibration(0.25), rules_version=0)), in_use.drop):
        end()
        settled()
        assert line.figures.text().startswith("crowd")
    assert CalibrationInUse(bench).current() is None


def test_the_crowds_rating_stands_beside_any_bots_rate(bench, level, settled):
    document = bench.open_level(level)
    line = bench.panels.widget("difficulty").rate_page.rating
    crowd = simulate(level, plays=settled().rating.plays, bot="crowd")
    assert line.figures.text().startswith(f"crowd {wording.percent(crowd.win_rate)}")
    assert "assumption" in line.toolTip()
    document.edit("Fewer moves", level.with_budget(1))
    assert line.tier.isHidden()
    settled()
    assert line.tier.text().startswith("Very hard")


def test_a_rename_keeps_the_rate_and_the_suggestion_is_one_click(bench, level, settled, qtbot):
    document = bench.open_level(
        replace(level, objectives=(replace(level.objectives[0], count=30),))
    )
    page, rate = bench.panels.widget("difficulty").rate_page, settled().rate
    document.edit("Rename", replace(document.level, name="Pond"))
    assert page.figure.text() == wording.percent(rate.value)
    qtbot.mouseClick(page.suggestion, LEFT)
    assert (document.level.moves, document.level.name) == (rate.suggested, "Pond")
    assert abs(settled().rate.value - 0.7) < 0.1 and page.suggestion.isHidden()


@pytest.mark.parametrize(
    ("count", "change", "reason", "button", "tuned_at"),
    [
        (5, {"moves": 25}, "The level is too short for its target.", "Tune at 25 moves", 25),
        (5, {"moves": 2}, "The level is too short for its target.", "Tune at 20 moves", 20),
        (120, {"moves": 99}, "The level is too long for its target.", "Tune at 40 moves", 40),
        (20, {"moves": 9, "budget_locked": True}, "Its budget is locked.", "Tune it", 9),
    ],
)
def test_a_budget_that_would_not_be_shipped_is_not_offered(
    bench, level, meter, settled, qtbot, count, change, reason, button, tuned_at
):
    level = replace(level, objectives=(replace(level.objectives[0], count=count),), **change)
    meter.choose_bot(document := bench.open_level(level), BotSpec("random"))
    page = bench.panels.widget("difficulty").rate_page
    assert settled().rate.suggested not in (None, level.moves)
    assert (page.reason.text(), page.suggestion.text()) == (reason, button)
    bench.commands.run("measure.suggested")
    qtbot.mouseClick(page.suggestion, LEFT)
    tuner = bench.tabs.view("tune")
    assert (document.level, tuner.budget.value()) == (level, tuned_at)
    assert tuner.budget.isEnabled() != level.budget_locked


def test_the_crowds_rate_is_shown_once(bench, level, meter, settled):
    meter.choose_bot(bench.open_level(level), BotSpec("crowd"))
    line = bench.panels.widget("difficulty").rate_page.rating
    assert settled().rating is not None and "attempts" in line.figures.text()
    assert "%" not in line.figures.text() and "Crowd wins" not in line.toolTip()


def test_dragging_the_marker_sets_the_target(bench, level, meter, settled, qtbot):
    document = bench.open_level(level)
    meter.choose_bot(document, BotSpec("random"))
    gauge, suggested = bench.panels.widget("difficulty").rate_page.gauge, settled().rate.suggested
    start, end = (QPoint(round(gauge.x_of(share)), 10) for share in (0.7, 0.3))
    qtbot.mousePress(gauge, LEFT, pos=start)
    qtbot.mouseMove(gauge, end)
    qtbot.mouseRelease(gauge, LEFT, pos=end)
    assert document.level.target == 0.3 and settled().rate.suggested < suggested


def test_paused_it_plays_nothing_and_shows_no_old_rate(bench, level, meter, settled):
    document = bench.open_level(level)
    meter.choose_bot(document, BotSpec("random"))
    settled()
    bench.commands.run("measure.pause")
    document.edit("More moves", level.with_budget(9))
    pump()
    panel = bench.panels.widget("difficulty")
    assert not meter.busy and meter.reading.rate is None
    assert panel.currentWidget().heading.text() == "Paused"
    bench.commands.run("measure.pause")
    assert settled().rate.final and panel.currentWidget() is panel.rate_page


def test_what_cannot_be_measured_says_why(bench, level, meter, settled):
    document = bench.open_level(replace(level, objectives=()))
    assert "Add an objective" in settled().hindrance
    document.edit("Paint", replace(level, board=("RRR??", *level.board[1:])))
    assert "r1c1, r1c2, r1c3" in settled().hindrance
    document.edit("Paint", level)
    meter.choose_bot(document, BotSpec("gone.policy"))
    assert "gone.policy" in settled().hindrance.lower()
    assert bench.panels.widget("difficulty").currentWidget().text.text() == meter.reading.hindrance


def test_a_puzzle_with_moves_to_spare_is_offered_its_fewest(bench, settled, qtbot):
    document = bench.open_level(conservatory(moves=3, leaves=1))
    assert settled().proof.fewest_moves == 1
    qtbot.mouseClick(bench.panels.widget("difficulty").word_page.suggestion, LEFT)
    assert (document.level.moves, settled().suggestion) == (1, None)


def test_a_scripted_level_shows_the_provers_verdict(bench, settled, qtbot):
    document = bench.open_level(conservatory(leaves=7))
    page = bench.panels.widget("difficulty").word_page
    assert settled().rate is None
    assert (page.heading.text(), page.solution.isHidden()) == ("Proved unwinnable", True)
    document.edit("Six leaves", conservatory())
    assert page.heading.text() == "Proving…"
    settled()
    assert page.heading.text() == "Proved winnable in 1 move"
    routes = bench.panels.show("balance").routes.list
    pump()
    assert [routes.count(), routes.item(0).text()] == [3, "Wins:\nr3c3-r3c4"]
    qtbot.mouseClick(page.solution, LEFT)
    assert bench.tabs.current.page is Page.PLAY


def test_timers_cap_the_rate_and_only_a_rule_in_use_has_it_measured_again(bench, meter, settled):
    document = bench.open_level(with_timers(3))
    meter.choose_bot(document, BotSpec("random"))
    page, rate = bench.panels.widget("difficulty").rate_page, settled().rate
    assert page.verdict.text() == "Capped" and page.suggestion.text() == "Tune at 14 moves"

    def change(element, **traits):
        rulebook = document.level.rulebook
        changed = rulebook.with_elements(replace(rulebook[element], **traits))
        document.edit("Change an element", replace(document.level, rulebook=changed))

    change("timer", name="fuse", art="key")
    change("egg", stops_beams=True)
    assert meter.reading.rate is rate and not meter.busy
    assert page.change.text() == f"{wording.percent(rate.expired)} lose to a fuse"
    change("moss", every=2)  # which only the spring brings
    assert meter.reading.rate is None
    assert settled().rate.final


def test_a_booster_is_measured_beside_the_level_and_does_not_edit_it(bench, level, meter, settled):
    document, bot = bench.open_level(level), BotSpec("random")
    meter.choose_bot(document, bot)
    page, plain = bench.panels.widget("difficulty").rate_page, settled().rate

    def choose(name):
        page.boosters.choices.aboutToShow.emit()
        next(each for each in page.boosters.choices.actions() if each.text() == name).trigger()

    choose("Prism")
    assert settled().rate == plain and document.undo_stack.count() == 0
    boosted = simulate(level.with_boosters("prism"), plays=len(plain.wins), bot=bot).win_rate
    rates = f"{wording.percent(boosted)}, not {wording.percent(plain.value)}"
    assert page.boosted.text() == f"With a prism at the start this is {rates}."
    choose("No Boosters")
    assert page.boosted.isHidden()
