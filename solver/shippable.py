"""The bounds of what a designer would ship."""

from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.batch.results import budget_for

FEWEST_MOVES, MOST_MOVES = 12, 60  # on a timed level, those that a bot makes in its seconds


def length_remark(level: Level) -> str:
    """ "6 moves is too short to ship (12 to 60 are usual)", or nothing."""
    moves = level.moves_in(level.budget)
    if FEWEST_MOVES <= moves <= MOST_MOVES:
        return ""
    amount, fault = wording.budget(level, level.budget), "short" if moves < FEWEST_MOVES else "long"
    least, most = (budget_for(level, each) for each in (FEWEST_MOVES, MOST_MOVES))
    return f"{amount} is too {fault} to ship ({least} to {most} are usual)"
