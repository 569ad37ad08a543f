from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tilewright.editor.features.properties.basics import Basics
from tilewright.editor.features.properties.cores import Cores
from tilewright.editor.features.properties.kinds import Kinds
from tilewright.editor.features.properties.objectives import Objectives
from tilewright.editor.features.properties.rules import Rules as RulesSection
from tilewright.editor.features.properties.rules import Scoring
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import CoreSupply, Goal, Level, Objective, Refill, Rules
from tilewright.engine.palette import Look
from tilewright.engine.placing import place
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.catalogue import catalogue

from support.board import pick

LEVEL = Level(("RGBR", "GBRG", "BRGB", "RGBR", "GBRY"), moves=10, kinds="RGBY")


@pytest.fixture
def document(bench):
    return bench.open_level(LEVEL, modified=False)


@pytest.fixture
def section(bench, document):
    return bench.panels.show("level").findChild


@pytest.fixture
def type_in(qtbot):
    def type_in(field, text):
        field.setFocus()
        field.selectAll()
        qtbot.keyClicks(field, text)

    return type_in


def add_objective(objectives, name):
    objectives.add.click()
    pick(name)


def test_typing_a_name_is_one_step_that_the_undo_key_takes_back(
    bench, document, section, type_in, qtbot
):
    qtbot.waitUntil(bench.window.isActiveWindow)
    name = section(Basics).name
    type_in(name, "Pond 2")
    assert (document.level.name, document.undo_stack.count()) == ("Pond 2", 1)
    qtbot.keyClick(name, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (document.modified, name.text()) == (False, "")


def test_stepping_the_size_down_and_up_again_loses_no_paint(document, section):
    rows = section(Basics).rows
    rows.stepBy(-1)
    rows.stepBy(-1)
    assert document.level.board == LEVEL.board[:3]
    rows.stepBy(3)
    assert document.level.board == (*LEVEL.board, "????")


def test_moves_turn_into_seconds_at_the_levels_pace_and_back(document, section, qtbot):
    unit = section(Basics).unit
    qtbot.keyClick(unit, Qt.Key.Key_Down)
    assert (document.level.moves, document.level.seconds) == (None, 30)
    qtbot.keyClick(unit, Qt.Key.Key_Up)
    assert document.level == LEVEL


def test_objectives_are_added_counted_and_removed(document, section, type_in):
    objectives = section(Objectives)
    for name in ("Green leaf", "Jelly", "Score"):
        add_objective(objectives, name)
    type_in(objectives.rows[0].count, "12")
    objectives.rows[2].remove.click()
    assert document.level.objectives == (Objective(Goal.COLLECT, 12, "G"), Objective(Goal.JELLY))
    assert objectives.rows[2].isHidden()


def test_wanting_cores_makes_enough_of_them_come(document, section, type_in):
    add_objective(section(Objectives), "Cores")
    type_in(section(Objectives).rows[0].count, "5")
    section(Cores).columns[0].click()
    assert document.level.cores == CoreSupply(5, 3, (1, 2, 3))


def test_a_kinds_weight_and_name_are_stored_only_while_they_differ(document, section, type_in):
    red = section(Kinds).rows[0]
    type_in(red.weight, "3")
    type_in(red.name, "rose")
    assert red.share.text() == "50%"
    assert document.level.palette == {"R": Look(name="rose")}
    type_in(red.weight, "1")
    type_in(red.name, "red hexagon")
    assert document.level == LEVEL


@pytest.mark.parametrize(
    ("changes", "act", "cause"),
    [
        (
            {"refill": Refill(weights={"G": 0, "B": 0, "Y": 0})},
            lambda section: section(Kinds).rows[0].weight.setValue(0),
            "weight above 0",
        ),
        (
            {"kinds": "RGB", "board": LEVEL.board[:3]},
            lambda section: section(Kinds).toggles[0].click(),
            "3 to 8",
        ),
        (
            {"cores": CoreSupply(3, columns=(0,))},
            lambda section: section(Cores).columns[0].click(),
            "at least one column",
        ),
        (
            {"moves": None, "seconds": 10, "rules": Rules(seconds_per_move=0.01)},
            lambda section: section(Basics).budget.setValue(5000),
            "past the limit",
        ),
    ],
)
def test_an_edit_that_would_make_the_level_invalid_is_refused(bench, section, changes, act, cause):
    document = bench.open_level(level := replace(LEVEL, **changes))
    act(section)
    assert document.level == level
    assert cause in bench.notices.text


def test_stars_stay_in_order_and_bonus_chances_add_up(document, section, type_in):
    scoring = section(Scoring)
    scoring.starred.click()
    type_in(scoring.stars[1], "7000")
    type_in(scoring.bonuses[0], "70")
    type_in(scoring.bonuses[1], "40")
    type_in(scoring.seed, "4294967290")
    assert document.level.stars == (2000, 7000, 7000)
    assert document.level.refill.worth == (0, 0.6, 0.4)
    assert (document.level.seed, scoring.seed.text()) == (4294967290, "4294967290")


def test_showing_a_level_never_edits_it(bench, section):
    odd = replace(LEVEL, notes="a\r\nb", refill=Refill(weights={"R": 0.12345}), kinds="RGBYQ")
    document = bench.open_level(odd, modified=False)
    assert (document.level, document.undo_stack.count()) == (odd, 0)


def test_the_keyboard_goes_from_a_new_objective_to_its_count_and_back_to_the_board(
    bench, document, section, qtbot
):
    qtbot.waitUntil(bench.window.isActiveWindow)
    add_objective(section(Objectives), "Score")
    qtbot.keyClicks(bench.window.focusWidget(), "900l")
    qtbot.keyClick(bench.window.focusWidget(), Qt.Key.Key_Return)
    assert document.level.objectives == (Objective(Goal.SCORE, 900),)
    assert bench.commands["paint.line"].isChecked()
    assert bench.tabs.isAncestorOf(bench.window.focusWidget())


def test_scrolling_over_a_field_does_not_edit_it(document, section):
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, 120), *none, False)
    QApplication.sendEvent(section(Basics).budget, wheel)
    assert document.level == LEVEL


def with_elements(*placed, rulebook=None):
    return place(replace(LEVEL, rulebook=rulebook or catalogue()), *placed)


def test_any_measure_of_any_element_is_an_objective_and_those_on_the_board_come_first(
    bench, section, type_in, qtbot
):
    placed = Placed("steel_box", Cell(0, 0), 3), Placed("mailbox", Cell(4, 0))
    document, objectives = bench.open_level(with_elements(*placed)), section(Objectives)
    first = [choice.name for choice in objectives.choices()[:4]]
    assert first == ["Steel boxes", "Steel box layers", "Letters", "Red hexagon"]
    for name in ("steel lay", "letters", "acorn"):
        add_objective(objectives, name)
    assert [row.count.text() for row in objectives.rows] == ["all 3", "10", "all 0"]
    type_in(objectives.rows[0].count, "2")
    qtbot.mouseClick(objectives.rows[2].what, Qt.MouseButton.LeftButton)
    pick("carpet")
    assert document.level.objectives == (
        Objective(Goal.LAYERS, 2, element="steel_box"),
        Objective(Goal.YIELD, 10, element="mailbox"),
        Objective(Goal.COVER, element="carpet"),
    )


def test_the_panel_speaks_the_rulebooks_words(bench, section, type_in):
    fruit = replace(CLASSIC["core"], name="cherry")
    rulebook = replace(CLASSIC.with_elements(fruit), kinds={"R": Look("ruby", colour="#aa0000")})
    document, red = bench.open_level(with_elements(rulebook=rulebook)), section(Kinds).rows[0]
    assert section(Cores).supplied.text() == "Cherries enter with the refill"
    assert red.name.text() == "ruby"
    type_in(red.name, "red hexagon")
    assert document.level.palette == {"R": Look(name="red hexagon")}
    type_in(red.name, "ruby")
    assert document.level.palette == {}


def test_dropping_a_kind_tells_of_the_elements_tied_to_it(bench, section):
    boxes = [Placed("colour_box", Cell(0, col), kind="G") for col in (0, 1)]
    document = bench.open_level(with_elements(*boxes))
    section(Kinds).toggles[3].click()
    assert [box.kind for box in document.level.placed] == ["R", "R"]
    assert bench.notices.text == "2 colour boxes were tied to green leaf, and now to red hexagon."


def test_pairs_are_counted_and_a_level_s_own_boosters_are_marked(bench, document, section):
    bench.rulebooks.of(document).move_to(PRESETS["saga"])
    assert (document.level.rules.holes, document.undo_stack.count()) == ("rest", 1)
    add_objective(section(Objectives), "wrapper + fish")
    assert document.level.objectives == (Objective(Goal.PAIRS, 1, charge="burst", partner="fish"),)
    rules = section(RulesSection)
    rules.boosters.add.click()
    pick("wheel")
    assert document.level.rules.boosters == ("wheel",)
    assert [rule for rule, it in rules.resets.items() if not it.isHidden()] == ["boosters"]
    rules.resets["boosters"].click()
    assert document.level.rules == PRESETS["saga"].rules
    assert rules.resets.keys() == vars(document.level.rules).keys()
