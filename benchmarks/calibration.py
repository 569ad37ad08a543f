"""How well a calibration predicts simulated players, and how seldom it accepts noise.

Nothing here is timed, so any machine gives the same figures.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random
from statistics import mean

from benchmarks.figure import Figure
from benchmarks.landing import FRESH_SEED, drafts
from tests.support.players import AIMING, SORTS, play_sessions
from tilewright.engine.certificate import BotSpec
from tilewright.engine.level import Level
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.pack import load_pack
from tilewright.solver.calibration import calibrate as fitting
from tilewright.solver.calibration.aim import balance_for_players
from tilewright.solver.calibration.samples import Sample, Samples
from tilewright.solver.watch import Watch

PLAYERS, SHUFFLES = 300, 2000


def measure() -> Iterator[Figure]:
    random, pack = Random(2), load_pack(campaign_folder())
    made = [each.with_budget(round(each.budget * random.uniform(1, 1.6))) for each in drafts(2, 60)]
    campaign, generated = _played([pack.level(place) for place in range(15)]), _played(made[:40])
    yield from _against_chance("10 of the campaign", campaign[:10])
    yield from _against_chance("15 of the campaign", campaign)
    yield from _against_chance("40 generated", generated)
    yield _balancing("novices", SORTS, made)
    yield _balancing("players who aim", AIMING, made)


def _against_chance(name: str, samples: Sequence[Sample]) -> Iterator[Figure]:
    """The bots play once: what they make of a level does not depend on the players' data."""
    measured, random = fitting.measure(samples, fitting.PLAYS, 0, None, Watch()), Random(1)

    def fit(results: Sequence[Sample]) -> fitting.Fit | None:
        pairs = zip(samples, results, strict=True)
        dealt = [replace(own, attempts=its.attempts, wins=its.wins) for own, its in pairs]
        try:
            return fitting.fit_measured(dealt, measured)
        except fitting.Refusal:
            return None

    real = fit(samples)
    yield Figure(f"{name}: simulated players accepted", real is not None, at_least=1)
    if real is not None:
        found = real.calibration
        yield Figure(f"{name}: cross-validated miss", 100 * found.error, "points")
        yield Figure(f"{name}: miss of the average", 100 * found.error_of_average, "points")
    passed = mean(fit(random.sample(samples, len(samples))) is not None for _ in range(SHUFFLES))
    yield Figure(f"{name}: accepted of {SHUFFLES:,} shuffles", 100 * passed, "%", at_most=5)


def _balancing(who: str, sorts: Sequence[BotSpec], levels: Sequence[Level]) -> Figure:
    """Fitted on 40 levels. Each of the rest is balanced, and then tried by new players."""
    calibration, misses = fitting.calibrate(Samples(_played(levels[:40], sorts))).calibration, []
    for level, target in zip(levels[40:], cycle((0.2, 0.3, 0.4, 0.5))):
        found = balance_for_players(level, target, calibration)
        if found.budget is not None:
            tried = _sample(found.apply(level), 1000, FRESH_SEED, sorts)
            misses.append(abs(tried.wins / tried.attempts - target))
    name = f"Balance for {who}: mean miss on {len(misses)} levels"
    return Figure(name, 100 * mean(misses), "points")


def _played(levels: Sequence[Level], sorts: Sequence[BotSpec] = SORTS) -> list[Sample]:
    return [_sample(level, PLAYERS, 7000 + 10 * n, sorts) for n, level in enumerate(levels, 1)]


def _sample(level: Level, players: int, seed: int, sorts: Sequence[BotSpec]) -> Sample:
    attempts, wins = map(sum, zip(*play_sessions(level, players, seed, sorts), strict=True))
    return Sample(level.name, level, attempts, wins)
