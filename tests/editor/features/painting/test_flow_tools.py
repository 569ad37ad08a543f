import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tilewright.editor.edits.inks import ElementInk
from tilewright.editor.features.painting.flow_strokes import FlowStroke
from tilewright.editor.features.painting.page.legal import Opening
from tilewright.editor.features.painting.panels.queue_dialog import QueueDialog
from tilewright.editor.features.painting.tools import Kit, Tool
from tilewright.engine import Cell, Charge, Level
from tilewright.engine.elements import Placed
from tilewright.engine.flow import STRAIGHT, Flow, Portal, Spawn, Supply
from tilewright.engine.grid import Direction
from tilewright.engine.level import Refill, Rules
from tilewright.engine.placing import place
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.catalogue import catalogue
from tilewright.levels.level_file import validate

from support.board import RIGHT, click, drag, hold, hover, let_go, pick
from support.random_flows import random_flow

at = Cell.parse
SHIFT = Qt.KeyboardModifier.ShiftModifier
CORES = Supply("core", keep=1)


def cells(names):
    return tuple(map(at, names.split()))


def belts(level):
    return [" ".join(map(str, belt)) for belt in level.routes.belts]


def currents(level):
    return {str(cell): way.value for cell, way in level.flow.currents.items()}


def walls(level):
    return " ".join(str(one.edge) for one in level.walls)


def spot(view, down, across):
    """A point, in cells from the board's top left corner."""
    return view.grid.board.topLeft() + QPointF(across, down) * view.grid.cell


def inspector(easel):
    return easel.bench.panels.widget("spawn").section


def test_a_portal_is_dragged_moved_and_erased_in_one_step_each(easel):
    view = easel.open()
    easel.keys("Shift+P")
    hold(view, "r4c1")
    hover(view, "r2c2", Qt.MouseButton.LeftButton)
    assert easel.level.flow.portals == (cells("r4c1 r2c2"),)
    hover(view, "r1c5", Qt.MouseButton.LeftButton)
    let_go(view, "r1c5")
    drag(view, "r1c5", "r1c4")
    drag(view, "r1c4", "r3c3", keys=SHIFT)
    assert easel.level.flow.portals == (cells("r1c4 r3c3"), cells("r4c1 r1c4"))
    drag(view, "r4c1", "r1c4")
    click(view, "r1c4", button=RIGHT)
    assert easel.level.flow == STRAIGHT
    assert easel.history == ["Paint a portal", "Move a portal", "Paint a portal", "Erase a portal"]


def test_a_lone_end_is_named_and_a_drag_from_it_completes_it(easel):
    view = easel.open()
    easel.keys("Shift+P")
    drag(view, "r4c1", "r1c5")
    easel.keys("H")
    click(view, "r1c5")
    easel.keys("Shift+P")
    hover(view, "r2c2")
    assert easel.painting.page().line.words().note == "The portal at r4c1 has no exit"
    drag(view, "r4c1", "r1c4")
    assert easel.level.flow.portals == (Portal(*cells("r4c1 r1c4")),)


def test_a_conveyor_follows_the_hand_and_stays_closed(easel):
    view = easel.open("?????", "??.??", "?????", "?????")
    easel.keys("Shift+L")
    drag(view, "r2c1", "r2c5", "r2c4")
    assert belts(easel.level) == ["r2c1 r2c2 r2c4"]
    drag(view, "r2c4", "r3c4")
    click(view, "r2c2", button=RIGHT)
    click(view, "r2c1")
    assert belts(easel.level) == ["r2c1 r3c4 r2c4"]
    drag(view, "r3c2", "r4c1", keys=SHIFT)
    assert belts(easel.level)[1:] == ["r3c1 r4c1 r4c2 r3c2"]


def test_currents_turn_corners_and_mirror_their_directions(easel):
    view = easel.open()
    easel.keys("Shift+G Shift+X")
    drag(view, "r3c1", "r3c2", "r2c2")
    assert currents(easel.level) == {"r3c1": "right", "r3c5": "left"} | dict.fromkeys(
        ("r3c2", "r2c2", "r3c4", "r2c4"), "up"
    )
    easel.keys("Ctrl+Z")
    click(view, "r1c1")
    assert currents(easel.level) == {"r1c1": "left", "r1c5": "right"}
    easel.keys("Ctrl+Z Shift+N")
    drag(view, "r1c3", "r2c1", keys=SHIFT)
    assert easel.level.flow.currents == dict.fromkeys(
        cells("r1c1 r1c2 r1c3 r2c1 r2c2 r2c3"), Direction.LEFT
    )


def test_a_corner_that_the_pointer_skipped_is_still_turned(easel):
    view = easel.open()
    easel.keys("Shift+L")
    drag(view, "r1c1", "r2c1", "r4c3")
    assert belts(easel.level) == ["r1c1 r2c1 r3c1 r4c1 r4c2 r4c3"]


def test_every_flow_tool_works_by_keys_alone(easel):
    easel.open()
    easel.keys("Shift+P Return Right Down Return Shift+L Right Return Right Right Return")
    easel.keys("Shift+G Down Return Left Return Shift+E Return Shift+I Left Return")
    flow = easel.level.flow
    assert (flow.portals, belts(easel.level)) == ((cells("r1c1 r2c2"),), ["r2c3 r2c4 r2c5"])
    assert currents(easel.level) == {"r3c4": "left", "r3c5": "left"}
    assert (at("r3c4") in flow.exits, flow.spawns) == (True, {at("r3c3"): Spawn(supplies=(CORES,))})
    easel.keys("Del Shift+W Up Return Up Left Return")
    assert (easel.level.flow.spawns, walls(easel.level)) == ({}, "r2c2-r2c3 r2c3-r3c3")
    easel.keys("Del")
    assert walls(easel.level) == "r2c3-r3c3"


def test_walls_go_on_edges_and_the_rulebook_gets_one_when_asked(easel):
    view = easel.open()
    easel.painting.palette.flow.buttons["paint.wall"].click()
    click(view, spot(view, 0.5, 0.9))
    drag(view, *(spot(view, *p) for p in ((2.1, 1.05), (2.4, 1.8), (1.9, 3.1), (3.1, 2.9))))
    assert walls(easel.level) == "r1c1-r1c2 r2c2-r3c2 r2c3-r3c3 r3c3-r3c4"
    drag(view, spot(view, 2, 1.4), spot(view, 2, 3), button=RIGHT)
    assert walls(easel.level) == "r1c1-r1c2 r3c3-r3c4"
    assert easel.history == ["Add wall to the rulebook", "Paint wall", "Paint wall", "Erase walls"]
    hover(view, spot(view, 0.05, 2.5))
    assert (
        easel.painting.page().line.words().note == "A wall lies between two cells, or beside a hole"
    )
    easel.keys("Ctrl+A Del Esc R")
    drag(view, "r1c1", "r2c1")
    assert walls(easel.level) == "r1c1-r1c2 r2c1-r3c1 r2c1-r2c2"


def test_a_wall_has_hits_that_are_picked_up_and_changed_where_it_lies(easel):
    view = easel.open()
    view.document.edit("", replace(easel.level, rulebook=catalogue()))
    easel.keys("Shift+W Shift+W + Shift+X")
    click(view, spot(view, 0.5, 0.9))
    assert (walls(easel.level), easel.level.walls[0].hits) == ("r1c1-r1c2 r1c4-r1c5", 2)
    easel.keys("M")
    drag(view, "r1c1", "r1c2")
    easel.keys("+ I")
    click(view, spot(view, 0.5, 1.05))
    assert [one.hits for one in easel.level.walls] == [3, 2]
    assert easel.painting.hand.kit.ink == ElementInk.of(easel.level.walls[0])


def test_an_added_exit_keeps_the_default_ones_which_can_go_and_come_back(easel):
    view = easel.open("???", "???", "???")
    easel.keys("Shift+E")
    click(view, "r1c1")
    easel.keys("H")
    click(view, "r3c3")
    assert easel.level.routes.exits == set(cells("r1c1 r3c1 r3c2 r2c3"))
    easel.keys("Shift+E")
    drag(view, "r3c1", "r3c2", button=RIGHT)
    assert easel.level.routes.exits == set(cells("r1c1 r2c3"))
    easel.bench.commands.run("paint.default_exits")
    assert easel.level.flow == STRAIGHT


def test_a_default_spawn_point_is_closed_and_a_dispenser_moves_with_its_queue(easel):
    view = easel.open()
    easel.keys("Shift+S")
    click(view, "r1c1", button=RIGHT)
    assert at("r1c1") not in easel.level.routes.spawns
    click(view, "r1c1")
    assert easel.level.flow == STRAIGHT
    easel.keys("Shift+I")
    click(view, "r1c2")
    inspector(easel).pieces[0].click()
    assert easel.level.refill.queues == {1: "R"}
    drag(view, "r1c2", "r3c3")
    assert easel.level.flow.spawns == {at("r3c3"): Spawn("R", supplies=(CORES,))}
    assert (easel.level.refill.queues, view.spawn) == ({}, at("r3c3"))


def test_a_queue_is_painted_in_its_lane_and_typed_wherever_its_spawn_point_is(easel):
    view = easel.open(format=2, flow={"gravity": "right"})
    for key, index in (("1", 0), ("4", 1), ("5", 3)):
        easel.keys(key)
        click(view, view.grid.lane(Direction.LEFT, 2, index, index + 1).center())
    click(view, view.grid.lane(Direction.LEFT, 2, 0, 1).center(), button=RIGHT)
    assert easel.level.flow.spawns == {at("r3c1"): Spawn("GB")}
    assert easel.painting.page().line.words().status.startswith("r3c1 queue, 1 of 2")
    easel.keys("Q")
    dialog = view.findChild(QueueDialog)
    QTest.keyClicks(dialog.focusWidget(), "y*")
    dialog.fields[0].setText("O")
    dialog.accept()
    assert [it.queue for it in easel.level.routes.spawns.values()] == ["O", "", "GBY*", ""]


def test_the_inspector_sets_a_spawn_point_and_refuses_what_is_invalid(easel):
    view = easel.open(kinds="RGB")
    view.document.edit("", replace(easel.level, rulebook=catalogue()))
    easel.keys("Shift+I")
    click(view, "r2c2")
    panel = inspector(easel)
    easel.keys("Shift+Q")
    QTest.keyClicks(easel.bench.window.focusWidget(), "r gx")
    assert (panel.fault.text()[:15], panel.queue.text()) == ("Piece 3 is 'X'.", "r gx")
    panel.tiles.click()
    panel.weighted.click()
    for box in panel.weights[:3]:
        box.setValue(0)
    assert easel.notices == ["Not changed: at least one kind needs a weight above 0."]
    panel.add.click()
    first, second = panel.cards
    first.what.showPopup()
    pick("timer")
    for box, value in ((first.hits, 7), *zip(first.counts.values(), (0, 3, 2, 10), strict=True)):
        box.setValue(value)
    second.what.showPopup()
    pick("prism")
    second.chance.setValue(12.5)
    timers = Supply("timer", hits=7, every=3, most=2, total=10)
    supplies = timers, Supply(charge=Charge.PRISM, keep=1, chance=0.125)
    spawn = Spawn("RG", weights={"R": 0, "G": 0}, tiles=False, supplies=supplies)
    assert easel.level.flow.spawns == {at("r2c2"): spawn}
    first.remove.click()
    assert easel.level.supplies == [supplies[1]]
    panel.reset.click()
    assert (easel.level.flow, panel.isVisible()) == (STRAIGHT, False)


def test_a_new_dispenser_is_like_the_chosen_one_and_a_shared_supply_is_set_at_both(easel):
    view = easel.open()
    easel.keys("Shift+I")
    click(view, "r1c1")
    inspector(easel).cards[0].shared.click()
    click(view, "r1c2")
    inspector(easel).cards[0].counts["total"].setValue(4)
    assert easel.level.supplies == [replace(CORES, total=4, shared=True)]
    assert len(easel.level.flow.spawns) == 2


def test_a_moved_selection_keeps_its_portals_and_belts_joined(easel):
    flow = {"portals": ["r4c1>r1c5", "r4c2>r1c4"], "conveyors": ["r3c1>r3c2>r3c3>r3c1"]}
    view = easel.open(format=2, flow=flow)
    easel.keys("M")
    drag(view, "r3c1", "r4c2")
    easel.keys("Ctrl+Up X")
    assert easel.level.flow.portals == (cells("r3c1 r1c4"), cells("r3c2 r1c5"))
    assert belts(easel.level) == ["r2c1 r3c3 r2c2"]


def test_gravity_is_set_in_the_panel_and_four_turns_bring_it_back(easel):
    easel.open(refill={"queues": {"c2": "RG"}})
    rules = next(s for s in easel.bench.panels.widget("level").sections if hasattr(s, "gravity"))
    for box, value in ((rules.gravity, "right"), (rules.ways["opening"], "settled")):
        box.setCurrentIndex(box.findData(value))
        box.activated.emit(box.currentIndex())
    level = easel.level
    assert (level.flow.gravity, level.rules.opening) == ("right", "settled")
    assert level.routes.spawns[at("r1c2")].queue == "RG"
    easel.keys("Z Z Z Z")
    assert easel.level == level


def test_the_map_shows_with_a_flow_tool_and_otherwise_on_request(easel):
    view, shown = easel.open(), []
    for key in ("1", "Shift+G", "Ctrl+F", "B", "Ctrl+F"):
        easel.keys(key)
        shown.append(view.overlay("flow") is not None)
    assert shown == [False, True, False, False, True]


def test_the_legal_swaps_respect_walls_and_a_settled_opening():
    level = Level(("RRR", "GBG", "YGO"), moves=9, rulebook=catalogue())
    assert Opening.of(level).runs == set(cells("r1c1 r1c2 r1c3"))
    parted = place(level, Placed.between("wall", *cells("r1c1 r1c2")))
    assert list(map(str, Opening.of(parted).swaps)) == ["r2c2-r3c2"]
    assert not Opening.of(place(parted, Placed.between("wall", *cells("r2c2 r3c2")))).swaps
    queues = Refill({0: "P", 1: "O", 2: "Y"})
    settled = Opening.of(replace(level, rules=Rules(opening="settled"), refill=queues))
    assert (settled.dealt.board[0], list(map(str, settled.swaps))) == ("POY", ["r2c2-r3c2"])
    broken = replace(parted, flow=Flow(portals=(Portal(at("r1c1"), None),)))
    assert str(Opening.of(broken)) == "The flow cannot be played"


@pytest.mark.parametrize("seed", range(12))
def test_any_flow_strokes_leave_a_valid_level_with_whole_portals_and_belts(seed):
    level, dice = random_flow(seed), random.Random(seed)
    for _ in range(25):
        tool = dice.choice([each for each in Tool if each.flows])
        kit = Kit(tool, symmetry=dice.choice(list(Symmetry)))
        trail = tuple(dice.sample(level.every_cell(), dice.randint(1, 4)))
        level = FlowStroke(kit, level, trail, dice.random() < 0.2, dice.random() < 0.2).result.level
        assert not validate(level)
        assert {fault.what for fault in level.routes.faults} <= {"circle"}
