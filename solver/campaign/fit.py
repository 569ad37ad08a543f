"""Moving objective counts a little, where one move more or fewer steps over the target."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Goal, Level
from tilewright.solver.batch import simulate
from tilewright.solver.batch.budget import Balance, confirm
from tilewright.solver.batch.stats import standard_error
from tilewright.solver.campaign.ladder import misses
from tilewright.solver.tuner.dials import count_dial
from tilewright.solver.watch import Watch

_FINE = (Goal.COLLECT, Goal.SCORE, Goal.YIELD)
_FURTHEST = 10  # notches of the tuner's dial, each way
_MOST_CHANGE = 0.25  # of a count
_ROUNDS = (1, 1, 2, 4)  # in multiples of the certificate's plays; a poor try drops out early
_FIRST_PLAY = 1_000_000_000  # beyond the plays of a certificate and of a verification
_AIM = 0.25  # of the tolerance, which leaves the rest for a later measurement's own noise
_DOUBT = 0.8  # of the tolerance: a miss beyond it gets a closer look
_CLOSER, _CLOSE_ENOUGH = 16, 8000  # times the certificate's plays; the most


def fitted(
    level: Level,
    balance: Callable[[Level], Balance],
    bot: BotSpec,
    tolerance: float,
    threads: int,
    watch: Watch,
) -> Level:
    """The nearest counts to a balanced level's own whose budget lands on the target.

    Each try is balanced in the ordinary way, so certifying the result again changes nothing.
    If none lands, the closest is kept.
    """
    aim, tries = _AIM * tolerance, []
    for candidate in _candidates(level, balance):
        miss = _miss(candidate, bot, aim, threads, watch)
        if miss <= aim:
            return candidate
        tries.append((miss, candidate))
    miss, closest = min(tries, key=lambda tried: tried[0])
    return (
        _looked_at(closest, bot, tolerance, threads, watch)
        if miss > _DOUBT * tolerance
        else closest
    )


def _looked_at(level: Level, bot: BotSpec, tolerance: float, threads: int, watch: Watch) -> Level:
    """With a certificate on more plays, if only that shows it to be off target, as Verify would."""
    held = level.certificate
    assert held is not None
    plays = min(_CLOSER * held.plays, _CLOSE_ENOUGH)
    if plays <= held.plays or misses(held.interval, held.target, tolerance):
        return level
    closer = confirm(
        level, held.target, plays=plays, seed=held.seed, bot=bot, threads=threads, watch=watch
    )
    return (
        replace(level, certificate=closer)
        if misses(closer.interval, held.target, tolerance)
        else level
    )


def _candidates(level: Level, balance: Callable[[Level], Balance]) -> Iterator[Level]:
    yield level
    # One element more is a different level; one tile more, or one more of a yield, is not.
    fine = [at for at, one in enumerate(level.objectives) if one.measure in _FINE]
    if not fine:
        return
    dial, first = count_dial(level, fine), level.objectives[fine[0]]
    for step in range(1, _FURTHEST + 1):
        for notch in (dial.start + step, dial.start - step):
            if not 0 <= notch < dial.notches:
                continue
            turned = dial.turn(notch)
            scale = turned.needed(turned.objectives[fine[0]]) / level.needed(first)
            if abs(scale - 1) <= _MOST_CHANGE and (found := balance(turned)).reachable:
                yield found.apply(turned)


def _miss(level: Level, bot: BotSpec, aim: float, threads: int, watch: Watch) -> float:
    """How far the level's rate is from its target, measured only as closely as is worthwhile."""
    certificate = level.certificate
    assert certificate is not None
    target, wins, plays = certificate.target, 0, 0
    for multiple in _ROUNDS:
        more = simulate(
            level,
            plays=multiple * certificate.plays,
            seed=certificate.seed,
            first=_FIRST_PLAY + plays,
            bot=bot,
            threads=threads,
            watch=watch,
        )
        wins, plays = wins + more.wins, plays + more.plays
        miss = abs(wins / plays - target)
        if miss > aim + standard_error(target, plays):
            break
    return miss
