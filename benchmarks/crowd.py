"""Whether the crowd is as far behind the solver on every sort of objective, and skill tells."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from benchmarks.catalogue import MOST_MOVES, moves_needed
from benchmarks.figure import LEVELS, Figure
from tilewright.engine import Cell, Goal, Level, Objective
from tilewright.engine.presets import PRESETS
from tilewright.levels import load
from tilewright.levels.catalogue import templates
from tilewright.solver import BotSpec, simulate

PLAYS, PLAYS_A_SKILL = 1000, 2000
EXAMPLES = LEVELS.parents[2] / "levels" / "examples"
_FLOWS = ("10-the-long-way-down", "11-egg-carousel", "12-u-bend")
_OPEN = ("?" * 8,) * 8


def _asking(goal: Goal, count: int | None = None, board=_OPEN, **fields) -> Level:
    return Level(board, MOST_MOVES, kinds="ROYGB", objectives=(Objective(goal, count),), **fields)


def objectives() -> dict[str, Level]:
    """A level for each sort of classic objective."""
    ring = {Cell(row, col): 1 for row in (3, 6) for col in range(1, 7)}
    return {
        **{name: load(LEVELS / f"bench-{name}.json") for name in ("collect", "jelly", "cores")},
        "score": _asking(Goal.SCORE, 8000),
        "layered crates": _asking(Goal.CRATES, board=(*_OPEN[:6], "?222222?", "?333333?")),
        "locks": _asking(Goal.LOCKS, locks=ring),
        "moss": _asking(Goal.MOSS, board=(*_OPEN[:6], "%%%%%%%%", "%%%%%%%%")),
        "charges earned": _asking(Goal.CHARGES, 10),
        "charges fired": _asking(Goal.FIRED, 10),
        "pairs": _asking(Goal.PAIRS, 2),
    }


def groups() -> dict[str, dict[str, Level]]:
    classic = objectives()
    return {
        "classic": classic,
        **{
            preset: {name: level.under(PRESETS[preset]) for name, level in classic.items()}
            for preset in ("saga", "modern")
        },
        "flows": {name: load(EXAMPLES / f"{name}.json") for name in _FLOWS},
        "catalogue": {template.name: template.example for template in templates()},
    }


def _cost(level: Level, bot: str) -> float:
    result = simulate(replace(level, moves=20), plays=PLAYS, bot=bot, threads=1)
    return result.seconds / result.moves_played


def measure() -> Iterator[Figure]:
    players = [BotSpec("player", skill=tenths / 10) for tenths in range(11)]
    for group, levels in groups().items():
        ratios = []
        for name, level in levels.items():
            solver, crowd = (moves_needed(level, bot, PLAYS) for bot in ("solver", "crowd"))
            ratios.append(crowd / solver)
            yield Figure(f"{group}, {name}: crowd / solver", ratios[-1], at_least=1.15, at_most=2)
            moves = [moves_needed(level, player, PLAYS_A_SKILL) for player in players]
            step = max(after / before for before, after in pairwise(moves))
            span = f"{moves[0]:.1f} to {moves[-1]:.1f} moves"
            yield Figure(
                f"  {span}; the least that 0.1 of skill saves", 100 - 100 * step, "%", at_least=0
            )
        yield Figure(f"{group}: median", median(ratios))
    for name in ("collect", "jelly", "cores"):
        level = objectives()[name]
        share = _cost(level, "crowd") / _cost(level, "solver")
        yield Figure(f"{name}: time for a move, crowd / solver", share, at_most=1)
