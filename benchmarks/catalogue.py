"""Whether the solver aims at elements that it knows only by their traits."""

from collections.abc import Iterator

import numpy as np

from benchmarks.figure import Figure
from tilewright.engine import Level, Outcome
from tilewright.levels.catalogue import templates
from tilewright.solver import BotSpec
from tilewright.solver.batch import iter_plays

PLAYS, MOST_MOVES = 400, 300
_WON = list(Outcome).index(Outcome.WON)


def moves_needed(level: Level, bot: BotSpec | str, plays: int = PLAYS) -> float:
    """The mean moves to win. A play that is not won counts as the most."""
    rows = np.concatenate(list(iter_plays(level, plays=plays, bot=bot, budget=MOST_MOVES)))
    return float(np.where(rows["outcome"] == _WON, rows["moves"], MOST_MOVES).mean())


def measure() -> Iterator[Figure]:
    for template in templates():
        solver, greedy, random = (
            moves_needed(template.example, bot) for bot in ("solver", "greedy", "random")
        )
        yield Figure(f"{template.name}: solver", solver, "moves")
        yield Figure(f"{template.name}: solver / greedy", solver / greedy, at_most=1)
        yield Figure(f"{template.name}: solver / random", solver / random, at_most=0.75)
