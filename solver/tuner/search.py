"""Finds the notch of a dial whose win rate is nearest a target, in few plays."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

from tilewright.solver.batch.stats import standard_error

_FIRST_PLAYS = 40
_SURE = 2.3  # standard errors that settle which side of the target a notch is on

# Wins at a notch, over so many plays from a first one.
Play = Callable[[int, int, int], int]


@dataclass
class Reading:
    notch: int
    wins: int = 0
    plays: int = 0

    @property
    def rate(self) -> float:
        return self.wins / self.plays


def nearest_notch(
    play: Play, notches: int, start: int, stride: int, target: float, plays: int
) -> Reading:
    """The win rate must fall as the notch rises. No notch gets more than `plays` plays.

    A notch is played only until it is clear which side of the target it lies on, so those far
    from it cost a few dozen plays. The search ends at the first that is near enough.
    """
    near_enough = max(0.004, 0.9 * standard_error(target, plays))

    def extend(reading: Reading, upto: int) -> None:
        if upto > reading.plays:
            reading.wins += play(reading.notch, reading.plays, upto - reading.plays)
            reading.plays = upto

    def miss(reading: Reading) -> float:
        return abs(reading.rate - target)

    easy: Reading | None = None  # the hardest notch seen above the target
    hard: Reading | None = None  # the easiest seen below it
    notch = start
    while True:
        reading = Reading(notch)
        while reading.plays < plays:
            extend(reading, min(plays, max(_FIRST_PLAYS, reading.plays * 3 // 2)))
            if miss(reading) > _SURE * standard_error(target, reading.plays):
                break
        if reading.plays == plays and miss(reading) <= near_enough:
            return reading
        easy, hard = (reading, hard) if reading.rate > target else (easy, reading)
        low = -1 if easy is None else easy.notch
        high = notches if hard is None else hard.notch
        if high - low == 1:
            break
        if easy is not None and hard is not None:
            guess = low + round((high - low) * _between(easy, hard, target))
        else:
            gap = min(2.0, abs(_probit(reading) - _target_probit(target)))
            step = max(1, round(stride * max(0.3, 1.5 * gap)))
            guess = notch + step if hard is None else notch - step
            stride += stride // 2 + 1
        notch = min(max(guess, low + 1), high - 1)

    sides = sorted((side for side in (easy, hard) if side is not None), key=miss)
    if len(sides) == 2:
        doubt = sum(standard_error(target, side.plays) for side in sides)
        if miss(sides[1]) - miss(sides[0]) < doubt:
            for side in sides:
                extend(side, plays)
    return min(sides, key=miss)


def _between(easy: Reading, hard: Reading, target: float) -> float:
    """How far from one to the other the target lies. Win rates are nearly straight in probits."""
    above, below = _probit(easy), _probit(hard)
    if above <= below:
        return 0.5
    # Kept off the ends, so that the bracket always narrows by a share.
    return min(0.85, max(0.15, (above - _target_probit(target)) / (above - below)))


def _probit(reading: Reading) -> float:
    return NormalDist().inv_cdf((reading.wins + 0.5) / (reading.plays + 1))


def _target_probit(target: float) -> float:
    return NormalDist().inv_cdf(min(0.999, max(0.001, target)))
