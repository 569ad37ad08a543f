"""The edits on elements that no code knows by name."""

import json
import random
from dataclasses import replace

import pytest

from tilewright.editor import edits
from tilewright.editor.edits import inks
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.inks import ElementInk, SymbolInk
from tilewright.editor.edits.laying import alter
from tilewright.editor.edits.objectives import with_objective
from tilewright.editor.edits.patches import Patch
from tilewright.editor.edits.patches import place as paste
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting import stamps
from tilewright.editor.features.painting.swatches import number_kinds
from tilewright.editor.features.painting.tools import Kit, Stroke, Tool
from tilewright.engine import Cell, Level
from tilewright.engine.elements import Element, Placed
from tilewright.engine.level import MAX_BIG, MAX_SORTS, Goal, Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.catalogue import catalogue

from support.random_rulebooks import random_game

at = Cell.parse
BLANK = Level(("??????",) * 5, moves=9, rulebook=catalogue())


def one(element, cell, hits=1, **more):
    return Placed(element, at(cell), hits, **{"size": catalogue()[element].size} | more)


def stroke(level, element, *cells, tool=Tool.BRUSH, symmetry=Symmetry.NONE, hits=1, **more):
    ink = ElementInk(Placed(element, Cell(0, 0), hits, size=level.rulebook[element].size))
    kit = Kit(tool, ink, symmetry=symmetry, rulebook=level.rulebook)
    return Stroke(kit, level, tuple(map(at, cells)), **more).result


def board(level):
    return " ".join(level.board)


def corners(level):
    return [str(each.cell) for each in level.placed]


@pytest.mark.parametrize("ends", [("r1c1", "r1c6"), ("r1c6", "r1c1")])
def test_a_stroke_lays_big_ones_side_by_side(ends):
    assert corners(stroke(BLANK, "cupboard", *ends).level) == ["r1c1", "r1c3", "r1c5"]


def test_a_big_one_keeps_on_the_board_and_off_its_neighbour():
    level = stroke(BLANK, "cupboard", "r5c6").level
    assert corners(stroke(level, "cupboard", "r4c4").level) == ["r4c3", "r4c5"]


def test_painting_on_a_big_one_changes_it_where_it_lies():
    level = place(BLANK, one("cupboard", "r2c2", 8))
    assert stroke(level, "cupboard", "r3c3", hits=2).level.placed == (one("cupboard", "r2c2", 2),)


def test_a_rectangle_is_one_big_element_or_with_shift_as_many_as_fit():
    drawn = stroke(BLANK, "cupboard", "r3c5", "r1c1", tool=Tool.RECTANGLE).level
    assert drawn.placed == (one("cupboard", "r1c1", size=(3, 5)),)
    tiled = stroke(BLANK, "cupboard", "r3c5", "r1c1", tool=Tool.RECTANGLE, varied=True).level
    assert corners(tiled) == ["r1c1", "r1c3"]


def test_a_mirrored_big_one_lands_on_its_image_and_never_on_itself():
    both = stroke(BLANK, "cupboard", "r1c1", symmetry=Symmetry.BOTH).level
    assert corners(both) == ["r1c1", "r1c5", "r4c1", "r4c5"]
    assert corners(stroke(BLANK, "cupboard", "r2c1", symmetry=Symmetry.UP_DOWN).level) == ["r2c1"]


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (lambda level: inks.erase(level, [at("r2c2")]), "?????? ??????"),
        (lambda level: inks.paint(level, [at("r2c2")], SymbolInk("R")).level, "?????? ?R????"),
        (lambda level: stroke(level, "crate", "r2c2").level, "?????? ?1????"),
        (lambda level: edits.delete_rows(level, [1]), "?????? ??????"),
        (lambda level: edits.resize(level, 5, 5, anchor=(0, 1)), "????? ?????"),
    ],
)
def test_a_big_one_that_loses_a_cell_goes_whole(edit, left):
    level = edit(place(BLANK, one("cupboard", "r1c1")))
    assert (" ".join(level.board[:2]), level.elements) == (left, ())


def test_a_big_one_turns_as_one_and_keeps_its_size_when_a_row_comes_through_it():
    level = place(BLANK, one("statue", "r1c1"))
    assert edits.turn(level, Turn.LEFT_RIGHT).placed == (one("statue", "r1c5"),)
    assert edits.turn(level, Turn.CLOCKWISE).placed == (one("statue", "r1c3", size=(2, 3)),)
    assert edits.insert_row(level, 1).placed == level.placed


@pytest.mark.parametrize("seed", range(15))
def test_flips_turns_and_a_trip_through_a_stamp_change_nothing(seed):
    level = edits.resize(random_game(seed), 9, 9)
    turned = level
    for how in (Turn.LEFT_RIGHT, Turn.UP_DOWN, Turn.CLOCKWISE, Turn.CLOCKWISE):
        turned = edits.turn(turned, how)
    assert (turned.board, turned.placed) == (level.board, level.placed)
    corner = Cell(random.Random(seed).randrange(4), 1)
    area = Area.at(corner, 4, 4).unbroken(level)
    text = stamps.dumps(stamps.Stamp("", Patch.lift(level, area)))
    patch = stamps.loads(text, "a stamp").patch
    assert paste(inks.erase(level, area.cells()), patch, area.first).level == level


def test_erasing_takes_all_or_the_top_thing_or_one_sort():
    stack = [one("turf", "r1c1"), one("crate", "r1c1"), one("padlock", "r1c1")]
    level, cell = place(BLANK, *stack), [at("r1c1")]
    assert inks.erase(level, cell) == BLANK
    assert inks.erase(level, cell, topmost=True).at(cell[0]) == stack[:2]
    assert stroke(level, "turf", "r1c1", removing=True).level.at(cell[0]) == stack[1:]


def test_a_cover_lies_over_an_empty_cell_and_a_mark_says_why_it_does_not():
    empty = inks.paint(BLANK, [at("r1c1")], SymbolInk("_")).level
    covered = stroke(empty, "padlock", "r1c1")
    assert (covered.level.board[0], covered.level.placed) == ("_?????", (one("padlock", "r1c1"),))
    assert stroke(empty, "key", "r1c1") == (empty, "Key can only be on a tile, and r1c1 has none")


def test_one_sort_too_many_is_refused():
    rocks = [Element(f"rock_{n}", "block", permanent=True) for n in range(MAX_SORTS + 1)]
    level = replace(BLANK, rulebook=CLASSIC.with_elements(*rocks))
    level = place(level, *(Placed(f"rock_{n}", Cell(*divmod(n, 6))) for n in range(MAX_SORTS)))
    refused = stroke(level, rocks[-1].id, "r5c6")
    assert refused == (level, "A level holds at most 24 sorts of element")
    assert stroke(level, rocks[-1].id, "r1c1").level.at(at("r1c1"))[0].element == rocks[-1].id


def test_big_ones_are_laid_up_to_the_limit():
    level = edits.resize(BLANK, 16, 16)
    level = stroke(level, "statue", "r1c1", tool=Tool.FILL).level
    level = stroke(level, "cupboard", "r1c1", tool=Tool.FILL).level
    rug = replace(catalogue()["statue"], id="rug", size=(2, 2))
    level = replace(level, rulebook=level.rulebook.with_elements(rug))
    full, refusal = stroke(level, "rug", "r1c1", tool=Tool.FILL)
    assert (len(level.placed), len(full.placed)) == (5 * 8 + 8 * 8, MAX_BIG)
    assert "at most 128" in refusal


def test_a_painted_one_grows_only_where_there_is_room():
    first, second = one("cupboard", "r1c1"), one("cupboard", "r1c3")
    level = place(BLANK, first, second)
    assert alter(level, [first], size=(2, 3)) == (level, "There is no room here for a 3x2 cupboard")
    assert board(alter(level, [first], size=(3, 2)).level).startswith("@@@@?? @@@@?? @@????")


def test_only_an_element_that_is_laid_brings_the_offered_rulebook():
    level = Level(("1??",) * 3, moves=9)

    def painted(element, cell, **more):
        kit = Kit(ink=ElementInk.fresh(catalogue()[element]), rulebook=catalogue())
        return Stroke(kit, level, (at(cell),), **more).result.level.rulebook

    assert painted("egg", "r1c2") is catalogue()
    assert painted("jelly", "r1c2") is painted("key", "r1c1") is CLASSIC
    assert painted("egg", "r1c1", removing=True) is CLASSIC


def spreading_jelly():
    return catalogue().with_elements(replace(CLASSIC["jelly"], extends=True, hits=1, hurt_by=()))


def test_a_level_keeps_its_rules_if_the_packs_cannot_count_its_objective():
    level = Level(("???",) * 3, jelly={at("r1c1"): 1}, objectives=(Objective(Goal.JELLY),))
    kit = Kit(ink=ElementInk.fresh(catalogue()["egg"]), rulebook=spreading_jelly())
    painted = Stroke(kit, level, (at("r2c2"), at("r2c3"))).result
    assert painted.level == level and "jelly cannot be counted by 'layers'" in painted.refusal


def test_an_objective_that_only_the_packs_rules_can_count_brings_them():
    rulebook, cover = spreading_jelly(), Objective.on("jelly", Goal.COVER)
    level = with_objective(Level(("???",) * 3), 0, cover, rulebook)
    assert (level.rulebook, level.objectives) == (rulebook, (cover,))


def test_a_stamp_embeds_just_the_rules_that_it_needs_and_is_format_1_without_any():
    level = place(BLANK, one("chest", "r1c1"), one("crate", "r2c1"), one("egg", "r3c1"))

    def written(cell):
        return stamps.dumps(stamps.Stamp("", Patch.lift(level, Area.at(at(cell), 1, 1))))

    chest, crate = written("r1c1"), json.loads(written("r2c1"))
    own = {
        each.id
        for each in stamps.loads(chest, "").patch.level.rulebook
        if each not in CLASSIC.elements
    }
    assert (json.loads(chest)["format"], own) == (2, {"chest", "key"})
    assert (crate["format"], crate["level"]["format"]) == (1, 1)


def test_a_kind_of_the_levels_own_keeps_its_number_when_another_goes():
    numbers = number_kinds("AZRG", {})
    assert numbers == {"R": 1, "A": 2, "Z": 3, "G": 4}
    assert number_kinds("ZGB", numbers) == {"Z": 3, "G": 4, "B": 5}
