"""The bots know a charge only by its effect."""

from collections import Counter

import pytest

from tilewright.engine import Cell, Game, Goal, Level, Mode, Objective, Outcome, Swap
from tilewright.engine.encoding.swaps import numbered_swap
from tilewright.engine.game import encode_level
from tilewright.engine.kernel.machine.blocks import allocate
from tilewright.engine.kernel.state import State
from tilewright.engine.presets import PRESETS
from tilewright.solver import hint, simulate
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.loading import make_bot

BOARD = ("?" * 9,) * 9


def modern(charges, *jelly, **fields):
    return Level(
        BOARD,
        20,
        charges={Cell.parse(cell): charge for cell, charge in charges.items()},
        jelly={Cell.parse(cell): 1 for cell in jelly},
        rulebook=PRESETS["modern"],
        **{"objectives": (Objective(Goal.JELLY),)} | fields,
    )


def test_the_solver_fires_a_charge_that_wins():
    level = modern({"r9c1": "row_beam"}, "r9c5", "r9c9")
    for seed in range(5):
        game = Game(level, seed)
        assert game.play(hint(game)).outcome is Outcome.WON


def test_the_solver_holds_a_charge_that_would_hit_nothing_wanted():
    level = modern({"r1c1": "burst"}, *(f"r{row}c{col}" for row in (8, 9) for col in range(5, 10)))
    fired = sum(Cell(0, 0) in hint(Game(level, seed)) for seed in range(20))
    assert fired <= 2


@pytest.mark.parametrize(("jelly", "swap"), [("r9c1", "r1c2-r1c1"), ("r9c2", "r1c1-r1c2")])
def test_the_solver_drags_a_pair_the_way_that_wins(jelly, swap):
    level = modern({"r1c1": "row_beam", "r1c2": "row_beam"}, "r1c9", jelly)
    assert hint(Game(level)) == Swap.parse(swap)


def test_random_counts_a_tap_and_a_pair_as_one_move_each():
    board = ("???", "..#", "..#")
    charges = {Cell(0, 0): "burst", Cell(0, 1): "burst"}
    level = Level(board, 1, charges=charges, rulebook=PRESETS["modern"])
    table, painted = encode_level(level, Mode.CAMPAIGN, 1)
    boards = Boards(level, Mode.CAMPAIGN, table, allocate(State, 4000))
    boards.open(painted, range(4000))
    chosen = Counter(str(numbered_swap(it)) for it in make_bot("random").choose_many(boards))
    shares = {"r1c1": 2, "r1c2": 2, "r1c2-r1c3": 2, "r1c1-r1c2": 1, "r1c2-r1c1": 1}
    assert chosen == pytest.approx({move: 500 * share for move, share in shares.items()}, abs=90)


@pytest.mark.parametrize("preset", ["saga", "modern"])
def test_the_solver_sets_up_pairs(preset):
    level = Level(
        BOARD, 25, kinds="ROYGB", objectives=(Objective(Goal.PAIRS, 2),), rulebook=PRESETS[preset]
    )
    solver, random = (simulate(level, plays=40, bot=bot).win_rate for bot in ("solver", "random"))
    assert solver > 0.7 and random < 0.2
