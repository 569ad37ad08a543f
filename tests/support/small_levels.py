"""Levels that are quick to play, for tests that play many."""

from dataclasses import replace

from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import CoreSupply, Goal, Level, Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.engine.scoring import EndBonus
from tilewright.levels.catalogue import catalogue

OPEN = ("??????",) * 6
COLLECT = Level(OPEN, 8, name="Reds", kinds="ROYGB", objectives=(Objective(Goal.COLLECT, 15, "R"),))
JELLY = Level(
    OPEN,
    8,
    kinds="ROYGB",
    jelly={Cell(row, col): 1 for row in range(1, 6) for col in range(1, 5)},
    objectives=(Objective(Goal.JELLY),),
)
MIXED = Level(
    ("??*???", "??????", "??????", "?????2", "??????", "#?????"),
    10,
    name="Mixed",
    kinds="ROYGB",
    jelly={Cell(5, 5): 2, Cell(2, 2): 1},
    locks=frozenset({Cell(4, 1)}),
    cores=CoreSupply(2, 1),
    objectives=(Objective(Goal.COLLECT, 3, "R"), Objective(Goal.CORES, 1), Objective(Goal.JELLY)),
)


def graded_levels() -> list[Level]:
    """Fourteen small levels of three sorts, from very hard to easy."""
    long = replace(COLLECT, objectives=(Objective(Goal.COLLECT, 32, "B"),))
    budgets = (
        (COLLECT, (6, 9, 12, 16)),
        (long, (15, 18, 21, 24, 28)),
        (JELLY, (7, 10, 14, 18, 24)),
    )
    versions = [base.with_budget(moves) for base, choices in budgets for moves in choices]
    return [replace(level, name=f"Level {n}") for n, level in enumerate(versions, 1)]


def with_timers(moves: int = 7) -> Level:
    """Timers that end about half of the solver's plays, and a spring that makes moss."""
    timers = (Placed("timer", Cell(row, col), moves) for row, col in ((2, 1), (3, 4), (5, 2)))
    asked = (Objective(Goal.COLLECT, 24, "R"),)
    level = replace(COLLECT, moves=14, objectives=asked, rulebook=catalogue())
    return place(level, *timers, Placed("spring", Cell(5, 5)))


def with_a_winning_bonus() -> Level:
    """Its score comes mostly from the moves that are left, so each budget is another game."""
    objectives = Objective(Goal.COLLECT, 6, "R"), Objective(Goal.SCORE, 6_000)
    rulebook = replace(CLASSIC, bonus=EndBonus(points=1_000, wins=True))
    return Level(("?????",) * 5, 8, kinds="ROYGB", objectives=objectives, rulebook=rulebook)
