import random
from dataclasses import replace
from functools import reduce

import pytest

from tilewright.editor import edits
from tilewright.editor.edits import belts, inks
from tilewright.editor.edits.exits import with_exits
from tilewright.editor.edits.flows import with_flow
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.inks import SymbolInk
from tilewright.editor.edits.patches import Patch, cut_out, place
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting import stamps
from tilewright.editor.frame.documents.fitting import fit, named_by, refit
from tilewright.engine import Cell, Charge, Level
from tilewright.engine.elements import Placed
from tilewright.engine.flow import STRAIGHT, Flow, Portal, Spawn, Supply
from tilewright.engine.grid import Direction
from tilewright.engine.level import Refill
from tilewright.engine.placing import lift
from tilewright.engine.placing import place as lay
from tilewright.engine.spawning import with_spawn
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.catalogue import catalogue
from tilewright.levels.level_file import validate

from support.random_flows import random_flow
from support.random_twists import random_twisted

at = Cell.parse
UP, RIGHT, DOWN, LEFT = Direction
BLANK = Level(("?????",) * 4, moves=9, rulebook=catalogue())
EGGS = Spawn("RG", supplies=(Supply("egg", keep=1),))


def cells(names):
    return [at(name) for name in names.split()]


def belt(*names):
    return {
        a: b for each in map(cells, names) for a, b in zip(each, each[1:] + each[:1], strict=True)
    }


def flowing(level=BLANK, **parts):
    return replace(level, flow=Flow(**parts))


def walled(level, *edges):
    return lay(level, *(Placed.between("fence", *cells(edge), 2) for edge in edges))


def walls(level):
    return [str(one.edge) for one in level.walls]


def area(names):
    return Area.around(cells(names))


def shortest(seed):
    """A random flow, spelt as the editor spells one."""
    level = random_flow(seed)
    for cell in level.flow.spawns:
        level = with_spawn(level, cell, level.routes.spawns.get(cell))
    return replace(level, cores=level.cores and replace(level.cores, columns=None))


@pytest.mark.parametrize("seed", range(30))
def test_turns_and_lines_that_undo_each_other_give_the_level_back(seed):
    level, dice = shortest(seed), random.Random(seed)
    for turns in ([how] * (4 if how.rotates else 2) for how in Turn):
        assert reduce(lambda it, how: edits.turn(it, how, gravity=True), turns, level) == level
    level = lift(level, *(one for one in level.placed if one.size != (1, 1)))  # a line may cut one
    level = with_exits(level, level.routes.exits)
    row, col = dice.randint(0, level.rows), dice.randint(0, level.cols)
    assert edits.delete_rows(edits.insert_row(level, row), [row]) == level
    assert edits.delete_columns(edits.insert_column(level, col), [col]) == level


@pytest.mark.parametrize("how", Turn)
def test_the_routes_of_a_turned_level_are_its_routes_turned(how):
    for level in map(random_flow, range(30)):
        old, new = level.routes, (turned := edits.turn(level, how, gravity=True)).routes

        def to(cell, level=level):
            return how.cell(cell, level.rows, level.cols)

        assert not validate(turned)
        assert new.steps == {to(a): to(b) for a, b in old.steps.items()}
        assert turned.flow.conveyors == {to(a): to(b) for a, b in level.flow.conveyors.items()}
        assert new.exits == set(map(to, old.exits))
        assert new.fed_by == {to(a): set(map(to, by)) for a, by in old.fed_by.items()}
        assert {a: set(b) for a, b in new.slides.items()} == {
            to(a): set(map(to, b)) for a, b in old.slides.items()
        }
        assert {a: (it.queue, it.tiles, it.weights) for a, it in new.spawns.items()} == {
            to(a): (it.queue, it.tiles, it.weights) for a, it in old.spawns.items()
        }
        assert {(frozenset(one.edge), one.element, one.hits) for one in turned.walls} == {
            (frozenset(map(to, one.edge)), one.element, one.hits) for one in level.walls
        }


def test_a_plain_level_stays_plain_and_any_other_turns_its_gravity():
    plain = walled(replace(BLANK, refill=Refill({1: "RG"})), "r1c1 r1c2")
    turned = edits.turn(plain, Turn.CLOCKWISE)
    assert (turned.flow, turned.refill, walls(turned)) == (STRAIGHT, plain.refill, ["r1c4-r2c4"])
    beams = Spawn(supplies=(Supply(charge=Charge.ROW_BEAM, every=2),))
    turned = edits.turn(flowing(plain, spawns={at("r1c2"): beams}), Turn.CLOCKWISE)
    beams = Spawn("RG", supplies=(Supply(charge=Charge.COLUMN_BEAM, every=2),))
    assert (turned.flow, turned.refill) == (
        Flow(gravity=LEFT, spawns={at("r2c4"): beams}),
        Refill(),
    )


def test_a_new_line_stretches_belts_and_currents_and_ends_stay_at_the_ends():
    level = flowing(
        currents=dict.fromkeys(cells("r3c1 r3c2"), RIGHT),
        conveyors=belt("r2c1 r2c2 r2c3"),
        exits=frozenset(cells("r4c5")),
    )
    level = with_spawn(level, at("r1c2"), EGGS)
    grown = edits.resize(edits.insert_column(level, 1), 6, 6, anchor=(0.5, 0))
    assert grown.flow.conveyors == belt("r3c1 r3c2 r3c3 r3c4")
    assert grown.flow.currents == dict.fromkeys(cells("r4c1 r4c2 r4c3"), RIGHT)
    assert (grown.routes.spawns[at("r1c3")], grown.routes.exits) == (EGGS, {at("r6c6")})
    assert list(grown.flow.spawns) == cells("r1c3")


def test_a_lost_cell_shortens_a_belt_and_leaves_half_a_portal():
    level = flowing(conveyors=belt("r2c1 r2c2 r2c3"), portals=(Portal(*cells("r4c2 r1c5")),))
    cut = edits.delete_columns(walled(level, "r1c2 r2c2", "r3c2 r3c3"), [1])
    assert cut.flow == Flow(conveyors=belt("r2c1 r2c2"), portals=(Portal(None, at("r1c4")),))
    assert walls(cut) == ["r3c1-r3c2"]
    holed = inks.paint(level, cells("r2c2"), SymbolInk(".")).level
    assert holed.flow.conveyors == belt("r2c1 r2c3")


def test_a_spawn_point_keeps_its_queue_when_its_column_gets_another_top():
    level = with_spawn(replace(BLANK, refill=Refill({0: "BB"})), at("r2c1"), EGGS)
    holed = inks.paint(level, cells("r1c1"), SymbolInk(".")).level
    assert (holed.routes.spawns[at("r2c1")], validate(holed)) == (EGGS, [])
    mended = inks.paint(holed, cells("r1c1"), SymbolInk("?")).level
    assert [mended.routes.spawns[cell] for cell in cells("r1c1 r2c1")] == [Spawn(), EGGS]


def test_a_patch_brings_its_flow_and_its_image_is_mirrored():
    source = flowing(
        currents={at("r1c1"): RIGHT},
        portals=(Portal(*cells("r2c1 r1c2")),),
        conveyors=belt("r2c1 r2c2 r2c3"),
        exits=frozenset([*BLANK.routes.exits, at("r2c2")]),
    )
    source = walled(with_spawn(source, at("r1c1"), EGGS), "r1c1 r1c2", "r1c2 r1c3")
    patch = stamps.loads(stamps.dumps(stamps.Stamp("", Patch.lift(source, area("r1c1 r2c2")))), "")
    level = place(BLANK, patch.patch, at("r2c1"), Symmetry.LEFT_RIGHT).level
    assert level.flow == Flow(
        currents={at("r2c1"): RIGHT, at("r2c5"): LEFT},
        spawns=dict.fromkeys(cells("r2c1 r2c5"), EGGS),
        exits=frozenset([*BLANK.routes.exits, *cells("r3c2 r3c4")]),
        portals=(Portal(*cells("r3c1 r2c2")), Portal(*cells("r3c5 r2c4"))),
        conveyors=belt("r3c1 r3c2", "r3c4 r3c5"),
    )
    assert walls(level) == ["r2c1-r2c2", "r2c4-r2c5"]


def test_a_patch_turns_its_gravity_only_if_it_has_a_current():
    source = flowing(currents={at("r1c1"): RIGHT})
    for names, currents in (("r1c1 r1c2", {at("r4c1"): LEFT}), ("r2c1 r2c2", {})):
        patch = Patch.lift(source, area(names)).turned(Turn.CLOCKWISE)
        assert place(BLANK, patch, at("r3c1")).level.flow.currents == currents


def test_half_a_portal_that_is_cut_finds_its_other_end_when_pasted():
    level, half = flowing(portals=(Portal(*cells("r4c1 r1c5")),)), area("r4c1")
    pasted = place(cut_out(level, half), Patch.lift(level, half), at("r4c2")).level
    assert pasted.flow.portals == (Portal(*cells("r4c2 r1c5")),)
    assert inks.erase(level, half.cells()).flow == STRAIGHT


@pytest.mark.parametrize("seed", range(30))
def test_a_stamp_keeps_any_flow_and_lands_as_a_valid_level(seed):
    level, dice = random_flow(seed), random.Random(seed)
    patch = Patch.lift(level, Area.around(dice.sample(level.every_cell(), 2)))
    patch = patch.turned(dice.choice(list(Turn)))
    stored = stamps.loads(stamps.dumps(stamps.Stamp("", patch)), "").patch
    assert (stored.level.flow, stored.level.walls) == (patch.level.flow, patch.level.walls)
    for other in (level, random_flow(seed + 1), replace(BLANK, kinds="TVR")):
        corner, symmetry = Cell(dice.randint(-1, 3), 1), dice.choice(list(Symmetry))
        assert not validate(place(other, stored, corner, symmetry).level)


def test_a_floor_lies_under_a_stone_only_while_a_belt_carries_that():
    under = Placed("stone", at("r2c2")), Placed("jelly", at("r2c2"))
    level = lay(flowing(conveyors=belt("r2c2 r2c3")), *under)
    assert place(BLANK, Patch.lift(level, area("r2c2 r2c3")), at("r2c2")).level == level
    assert with_flow(level, conveyors={}).placed == under[:1]


@pytest.mark.parametrize("seed", range(8))
def test_makers_lists_and_walls_beside_holes_survive_turns_and_stamps(seed):
    level = random_twisted(seed)
    for how in Turn:
        turned = edits.turn(level, how, gravity=True)
        assert (len(turned.placed), turned.makes) == (len(level.placed), level.makes)
        assert not validate(turned) and not validate(edits.resize(turned, 4, 4))
    text = stamps.dumps(stamps.Stamp("", Patch.lift(level, Area.whole(level))))
    stored = stamps.loads(text, "").patch.level
    assert [one.order() for one in stored.placed] == [one.order() for one in level.placed]
    assert all(stored.element(it.element) == level.element(it.element) for it in level.placed)


@pytest.mark.parametrize(
    ("before", "stroke", "after"),
    [
        ([], "r1c1 r1c2 r1c3", ["r1c1 r1c2 r1c3"]),
        (["r1c1 r1c2"], "r1c2 r2c2 r3c2", ["r1c1 r1c2 r2c2 r3c2"]),
        (["r1c2 r1c3"], "r2c1 r1c1 r1c2", ["r2c1 r1c1 r1c2 r1c3"]),
        (["r1c1 r1c2", "r1c4 r1c5"], "r1c2 r1c3 r1c4", ["r1c1 r1c2 r1c3 r1c4 r1c5"]),
        (["r1c1 r1c2"], "r1c2 r2c2 r2c1 r1c1", ["r1c1 r1c2 r2c2 r2c1"]),
        (["r1c1 r1c2 r1c3 r1c4"], "r1c1 r2c1 r2c2 r2c3 r1c3", ["r1c1 r2c1 r2c2 r2c3 r1c3 r1c4"]),
        (["r1c1 r1c2 r1c3 r1c4"], "r1c3 r1c2", ["r1c4 r1c3 r1c2 r1c1"]),
        (["r1c1 r1c2 r1c3 r1c4"], "r1c2 r1c3 r1c4", ["r1c1 r1c2 r1c3 r1c4"]),
        (["r2c1 r2c2 r2c3"], "r1c2 r2c2 r3c2", ["r2c1 r2c3", "r1c2 r2c2 r3c2"]),
    ],
)
def test_a_stroke_extends_joins_redraws_or_turns_a_belt(before, stroke, after):
    assert belts.drawn(belt(*before), cells(stroke)) == belt(*after)


def test_fitting_follows_elements_into_supplies_and_walls():
    level = walled(with_spawn(BLANK, at("r1c1"), EGGS), "r1c1 r1c2")
    assert named_by(level) == {"egg", "fence"}
    rulebook = catalogue().without("egg").with_elements(replace(catalogue()["fence"], hits=1))
    fitted = fit(level, rulebook)
    assert (fitted.supplies, [one.hits for one in fitted.walls], validate(fitted)) == ([], [1], [])
    assert refit(replace(fitted, moves=3), level, fitted) == replace(level, moves=3)
