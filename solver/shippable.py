"""The bounds of what a designer would ship. All advice keeps to them; docs/tuning.md lists them."""

from collections.abc import Iterable, Iterator
from typing import Literal

from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.batch.results import budget_for
from tilewright.solver.checks.prover import is_scripted

FEWEST_MOVES, MOST_MOVES = 12, 60  # on a timed level, those that a bot makes in its seconds
_USUAL_MOVES = {"short": 20, "long": 40}  # what such a level is brought to

FEWEST_KINDS, MOST_KINDS = 4, 6
WEIGHT_STEP = 0.05
RAREST = 0.5  # a kind's weight, as a share of the commonest's
FEWEST_TILES = 10  # for an objective to collect
SHORTEST_COUNTDOWN = 5
MOST_REMOVED, MOST_ADDED = 0.5, 1.0  # of a sort of element, as a share of those that are painted
MOST_CROWDED = 0.6  # the share of the cells that hold a block, a piece or a cover

_ANY_COUNT, _IN_FIVES = 20, 200


def length_fault(level: Level, budget: int | None = None) -> Literal["short", "long"] | None:
    """What is wrong with this budget, by default the level's own. A puzzle may have any."""
    moves = level.moves_in(level.budget if budget is None else budget)
    if FEWEST_MOVES <= moves <= MOST_MOVES or is_scripted(level):
        return None
    return "short" if moves < FEWEST_MOVES else "long"


def sensible_budget(level: Level, hold: range | None = None) -> int:
    """What to tune a level at: the nearest in its `hold`, or its own if that would be shipped."""
    if hold:
        return min(max(level.budget, hold[0]), hold[-1])
    if level.budget_locked or not (fault := length_fault(level)):
        return level.budget
    return budget_for(level, _USUAL_MOVES[fault])


def length_remark(level: Level) -> str:
    """ "6 moves is too short to ship (12 to 60 are usual)", or nothing."""
    if not (fault := length_fault(level)):
        return ""
    amount = wording.budget(level, level.budget)
    least, most = (budget_for(level, moves) for moves in (FEWEST_MOVES, MOST_MOVES))
    return f"{amount} is too {fault} to ship ({least} to {most} are usual)"


def round_counts(most: int) -> Iterator[int]:
    """From 1 up: any number to 20, fives to 200, and then two significant figures."""
    count = 1
    while count <= most:
        yield count
        count += (
            1 if count < _ANY_COUNT else 5 if count < _IN_FIVES else 10 ** (len(str(count)) - 2)
        )


def round_weight(weight: float) -> float:
    """It is 0 only if it was."""
    return weight and round(max(1, round(weight / WEIGHT_STEP)) * WEIGHT_STEP, 2)


def evenness(weights: Iterable[float]) -> float:
    """The rarest kind against the commonest. One with no weight is left out on purpose."""
    drawn = [weight for weight in weights if weight]
    return min(drawn) / max(drawn)
