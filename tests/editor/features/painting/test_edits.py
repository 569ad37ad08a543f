import random
from dataclasses import replace

import pytest

from tilewright.editor import edits
from tilewright.editor.edits import dealing, inks, shapes
from tilewright.editor.edits.frame import Turn
from tilewright.editor.edits.inks import ChargeInk, ElementInk, SymbolInk
from tilewright.editor.edits.patches import Patch, place
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting.swatches import all_inks, number_kinds
from tilewright.editor.features.painting.tools import Kit, Stroke, Tool
from tilewright.engine import Cell, Game, Level, Swap, classic
from tilewright.engine.elements import Placed
from tilewright.engine.game import standing_runs
from tilewright.engine.level import MAX_QUEUE, Charge, CoreSupply, Goal, Objective, Refill
from tilewright.engine.palette import Look
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.level_file import dumps, loads
from tilewright.resources.art.layers import Layer

from support.contents import Content, content
from support.random_levels import random_level
from support.random_rulebooks import random_game

at = Cell.parse
LEVEL = Level(
    ("RGB?", "1.*Y", "O#%P"),
    moves=9,
    charges={at("r1c2"): Charge.ROW_BEAM},
    jelly={at("r1c2"): 2, at("r2c1"): 1},
    locks=frozenset({at("r1c2")}),
    refill=Refill({0: "RG", 2: "B*"}),
    cores=CoreSupply(3, columns=(0, 3)),
    route=(Swap.parse("r1c1-r1c2"), Swap.parse("r2c4-r3c4")),
    route_outcome="won",
)
BLANK = Level(("?????",) * 5, moves=9)


def ink(element, hits=1):
    return ElementInk(Placed(element, Cell(0, 0), hits))


def spelt(symbol):
    return ink(*classic.SYMBOLS[symbol]) if symbol in classic.SYMBOLS else SymbolInk(symbol)


def route(level):
    return [str(swap) for swap in level.route]


def test_an_inserted_column_moves_all_that_lies_right_of_it():
    level = edits.insert_column(LEVEL, 1)
    assert level.board == ("R?GB?", "1?.*Y", "O?#%P")
    assert content(level, at("r1c3")) == Content("G", Charge.ROW_BEAM, 2, True)
    assert (level.refill.queues, level.cores.columns) == ({0: "RG", 3: "B*"}, (0, 4))
    assert (route(level), level.route_outcome) == (["r1c1-r1c3", "r2c5-r3c5"], "won")


def test_a_deleted_column_takes_its_queue_and_cuts_the_route():
    level = edits.delete_columns(LEVEL, [3])
    assert (level.board, level.cores.columns) == (("RGB", "1.*", "O#%"), (0,))
    assert (route(level), level.route_outcome) == (["r1c1-r1c2"], None)
    assert edits.delete_columns(LEVEL, [0]).refill.queues == {1: "B*"}


def test_rows_leave_the_queues_alone():
    level = edits.insert_row(LEVEL, 0)
    assert (level.board[0], level.refill) == ("????", LEVEL.refill)
    assert level.jelly == {at("r2c2"): 2, at("r3c1"): 1}
    assert route(level) == ["r2c1-r2c2", "r3c4-r4c4"]


def test_a_resize_keeps_the_board_at_its_anchor():
    level = edits.resize(LEVEL, 5, 5, anchor=(0.5, 1))
    assert level.board == ("?????", "?RGB?", "?1.*Y", "?O#%P", "?????")
    assert level.refill.queues == {1: "RG", 3: "B*"}


@pytest.mark.parametrize("size", [(2, 4), (3, 17)])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(ValueError, match="3 to 16"):
        edits.resize(LEVEL, *size)


def test_a_flip_mirrors_the_queues_and_a_rotation_crosses_the_beams():
    flipped, rotated = edits.turn(LEVEL, Turn.LEFT_RIGHT), edits.turn(LEVEL, Turn.CLOCKWISE)
    assert (flipped.board[0], flipped.refill.queues) == ("?BGR", {3: "RG", 1: "B*"})
    assert rotated.board == ("O1R", "#.G", "%*B", "PY?")
    assert rotated.charges == {at("r2c3"): Charge.COLUMN_BEAM}


def test_a_removed_kind_leaves_every_part_of_the_level():
    level = replace(
        LEVEL,
        objectives=(Objective(Goal.COLLECT, 3, "G"), Objective(Goal.JELLY)),
        refill=Refill({0: "RG", 1: "G"}, weights=dict.fromkeys("ROYBP", 0)),
    )
    level = edits.set_kinds(level, "ROYBP")
    assert content(level, at("r1c2")) == Content("?", Charge.ROW_BEAM, 2, True)
    assert (level.refill, level.objectives) == (Refill({0: "R"}), (Objective(Goal.JELLY),))


@pytest.mark.parametrize(
    ("symbol", "left"),
    [
        ("B", Content("B", Charge.ROW_BEAM, 2, True)),
        ("3", Content("3", jelly=2)),
        ("*", Content("*", jelly=2)),
        ("#", Content("#")),
        (".", Content(".")),
    ],
)
def test_a_piece_keeps_only_what_it_can_carry(symbol, left):
    assert content(inks.paint(LEVEL, [at("r1c2")], spelt(symbol)).level, at("r1c2")) == left


def test_queues_are_painted_without_gaps():
    def queues(symbol, *slots):
        return inks.paint(LEVEL, slots, spelt(symbol)).level.refill.queues

    assert queues("Y", Cell(-2, 0), Cell(-4, 1)) == {0: "RY", 1: "Y", 2: "B*"}
    assert queues("?", Cell(-1, 0), Cell(-1, 2), Cell(-2, 2)) == {0: "G"}
    assert queues("#", Cell(-1, 0)) == LEVEL.refill.queues
    full = edits.set_queue(LEVEL, 0, "R" * MAX_QUEUE)
    assert inks.paint(full, [Cell(-1 - MAX_QUEUE, 0)], SymbolInk("G")).level == full


def test_the_eraser_spares_hidden_layers():
    erased = inks.erase(LEVEL, [at("r1c2")], {Layer.FLOORS})
    assert content(erased, at("r1c2")) == Content(jelly=2)


def test_the_eyedropper_works_down_through_a_cell():
    picked = [SymbolInk("R")]
    for _ in range(5):
        picked.append(inks.pick(LEVEL, at("r1c2"), picked[-1]))
    stack = [ink("lock"), ChargeInk(Charge.ROW_BEAM), SymbolInk("G"), ink("jelly", 2)]
    assert picked[1:] == [*stack, stack[0]]


def test_a_fill_stops_at_other_cells_and_jelly_only_at_stones_and_holes():
    level = Level(("?R#?", "??.?", "R?#?"), moves=1)
    assert len(shapes.flood(level, at("r1c1"), SymbolInk("G").likeness(level))) == 4
    assert (
        len(shapes.flood(level, at("r1c1"), SymbolInk("G").likeness(level), everywhere=True)) == 7
    )
    assert len(shapes.flood(level, at("r1c1"), ink("jelly").likeness(level))) == 6


def test_a_patch_brings_its_kinds_while_there_is_room():
    source = Level(("TVX",) * 3, moves=1, kinds="TVX", palette={"T": Look(shape="sun")})
    level = place(BLANK, Patch.lift(source, Area.at(Cell(0, 0), 1, 3)), Cell(0, 0)).level
    assert (level.board[0], level.kinds, level.palette) == ("TV???", "ROYGBPTV", source.palette)


def test_a_standing_run_stops_a_deal():
    with pytest.raises(ValueError, match="r1c1, r1c2, r1c3"):
        dealing.freeze(replace(BLANK, board=("RRR??", *BLANK.board[1:])), BLANK.every_cell(), 0)


@pytest.mark.parametrize("seed", range(25))
def test_a_frozen_deal_has_no_run_and_changes_no_painted_cell(seed):
    level = random_level(seed, kinds=(5, 7))
    frozen = dealing.freeze(level, level.every_cell(), seed)
    assert not standing_runs(frozen)
    assert not any(frozen.cells("?"))
    assert inks.paint(frozen, list(level.cells("?")), SymbolInk("?")).level == level
    assert Game(frozen, seed + 1).dealt.board == Game(level, seed).dealt.board


@pytest.mark.parametrize("seed", range(25))
def test_an_edit_and_its_opposite_change_nothing(seed):
    level, dice = random_level(seed), random.Random(seed)
    level = replace(level, route=tuple(Game(level).legal_swaps()[:3]))
    row, col = dice.randint(0, level.rows), dice.randint(0, level.cols)
    assert edits.delete_rows(edits.insert_row(level, row), [row]) == level
    assert edits.delete_columns(edits.insert_column(level, col), [col]) == level
    grown = edits.resize(level, level.rows + 3, level.cols + 2, anchor=(0.5, 0.5))
    assert edits.resize(grown, level.rows, level.cols, anchor=(0.5, 0.5)) == level
    for how in (Turn.LEFT_RIGHT, Turn.UP_DOWN):
        assert edits.turn(edits.turn(level, how), how) == level
    square = edits.resize(level, 9, 9)
    assert edits.turn(edits.turn(square, Turn.CLOCKWISE), Turn.ANTICLOCKWISE) == square


@pytest.mark.parametrize("how", Turn)
def test_the_legal_swaps_turn_with_the_board(how):
    for seed in range(10):
        level = random_level(seed, kinds=(5, 7))
        level = dealing.freeze(level, level.every_cell(), seed)
        level = replace(level, route=tuple(Game(level).dealt_swaps))
        turned = edits.turn(level, how)
        assert {swap.ordered() for swap in turned.route} == set(Game(turned).dealt_swaps)


def random_stroke(level, dice, symmetry, tools=tuple(Tool)):
    def spot():
        return Cell(dice.randint(-3, level.rows - 1), dice.randrange(level.cols))

    other = dice.choice([level, random_level(dice.randrange(50))])
    stamp = Patch.lift(other, Area.at(Cell(0, 0), dice.randint(1, 3), dice.randint(1, 3)))
    hidden = frozenset(dice.sample(list(Layer), dice.randint(0, 2)))
    held = dice.choice(all_inks(number_kinds(level.kinds, {}), level.rulebook))
    kit = Kit(dice.choice(tools), held, stamp, symmetry, hidden, rulebook=level.rulebook)
    return Stroke(kit, level, (spot(), spot(), spot()), dice.random() < 0.2, dice.random() < 0.3)


@pytest.mark.parametrize("make", [random_level, random_game])
@pytest.mark.parametrize("seed", range(20))
def test_any_sequence_of_edits_leaves_a_level_that_saves_and_loads(seed, make):
    level, dice = make(seed), random.Random(seed)
    for _ in range(30):
        match dice.randrange(8):
            case 0:
                level = edits.resize(level, dice.randint(3, 16), dice.randint(3, 16), anchor=(1, 1))
            case 1:
                level = edits.turn(level, dice.choice(list(Turn)))
            case 2:
                level = edits.set_kinds(level, "".join(dice.sample("ROYGBPTV", dice.randint(3, 8))))
            case 3 if level.cols > 3:
                level = edits.delete_columns(level, [dice.randrange(level.cols)])
            case _:
                level = random_stroke(level, dice, dice.choice(list(Symmetry))).result.level
        assert replace(loads(dumps(level)), rulebook=level.rulebook) == level


@pytest.mark.parametrize("symmetry", list(Symmetry)[1:])
def test_mirrored_strokes_keep_a_board_symmetric(symmetry):
    level, dice = edits.resize(BLANK, 6, 7), random.Random(1)
    tools = Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL, Tool.ERASER
    for _ in range(60):
        level = random_stroke(level, dice, symmetry, tools).result.level
        for cell in level.every_cell():
            assert len({content(level, image) for image in symmetry.images(cell, 6, 7)}) == 1
