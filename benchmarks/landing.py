"""How near their targets the tuner, the generator and a calibration land.

Every result is measured again, on a seed that none of them has seen. Nothing here is timed, so
any machine gives the same figures.
"""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean, median

from benchmarks.figure import Figure
from tests.support.players import play_sessions, write_telemetry
from tilewright.engine.level import Goal, Level
from tilewright.engine.symmetry import Symmetry
from tilewright.levels import save
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.pack import load_pack
from tilewright.solver import simulate
from tilewright.solver.calibration.aim import balance_for_players
from tilewright.solver.calibration.calibrate import calibrate
from tilewright.solver.calibration.samples import gather
from tilewright.solver.checks import static_problems
from tilewright.solver.generator.drafts import varied_drafts
from tilewright.solver.generator.generate import generate
from tilewright.solver.generator.recipe import Aim, Recipe
from tilewright.solver.tuner.tune import tune

FRESH_SEED, FRESH_PLAYS = 987_654, 2000
TARGETS = (0.3, 0.45, 0.6, 0.75, 0.9)
EVERYTHING = {"elements": Recipe.everything().elements, "aims": Recipe.everything().aims}
JELLY_AND_CORES = frozenset({Aim(Goal.LAYERS, "jelly"), Aim(Goal.DELIVER, "core")})
RECIPES = (
    Recipe(target=0.7),
    Recipe(9, 9, Symmetry.LEFT_RIGHT, moves=(25, 40), target=0.5, **EVERYTHING),
    Recipe(7, 7, Symmetry.BOTH, moves=(12, 22), target=0.85, **EVERYTHING),
    Recipe(9, 7, Symmetry.NONE, moves=(20, 20), target=0.3),
    Recipe(8, 9, Symmetry.ROTATIONAL, aims=JELLY_AND_CORES, target=0.6),
)


def measure() -> Iterator[Figure]:
    yield from tuner()
    yield from generator()
    yield from calibration()


def tuner() -> Iterator[Figure]:
    """The campaign and as many raw drafts. A target reported as out of reach counts as a miss."""
    pack = load_pack(campaign_folder())
    levels = [pack.level(index) for index in range(len(pack.entries))]
    levels += _drafts(1, len(levels))
    tunings = [tune(level, target) for level, target in zip(levels, cycle(TARGETS))]
    yield from _landing("Tuner", [_miss(tuning.level, tuning.target) for tuning in tunings])
    yield Figure("Tuner: reported as out of reach", sum(not each.reached for each in tunings))


def generator() -> Iterator[Figure]:
    made = [(level, recipe.target) for recipe in RECIPES for level in generate(recipe, 8, seed=1)]
    yield from _landing("Generator", [_miss(level, target) for level, target in made])


def calibration() -> Iterator[Figure]:
    """Fitted on 40 drafts that 300 simulated players each tried, and used on 20 others."""
    random = Random(2)
    levels = [
        each.with_budget(round(each.budget * random.uniform(1, 1.6))) for each in _drafts(2, 60)
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, level in enumerate(levels[:40], 1):
            save(level, folder / f"{number}.json")
        write_telemetry(folder / "players.csv", levels[:40], players=300)
        fit = calibrate(gather([folder / "players.csv"], load_pack(folder))).calibration
    yield Figure("Calibration: cross-validated miss", 100 * fit.error, "points")
    yield Figure("Calibration: miss of guessing the average", 100 * fit.error_of_average, "points")
    misses = []
    for level, target in zip(levels[40:], cycle((0.2, 0.3, 0.4, 0.5))):
        found = balance_for_players(level, target, fit)
        if found.budget is not None:
            sessions = play_sessions(found.apply(level), 1000, FRESH_SEED)
            attempts, wins = map(sum, zip(*sessions, strict=True))
            misses.append(abs(wins / attempts - target))
    yield Figure(
        f"Balance for players: mean miss on {len(misses)} levels", 100 * mean(misses), "points"
    )


def _drafts(seed: int, how_many: int) -> list[Level]:
    return list(islice((d for d in varied_drafts(seed) if not static_problems(d)), how_many))


def _miss(level: Level, target: float) -> float:
    return abs(simulate(level, plays=FRESH_PLAYS, seed=FRESH_SEED).win_rate - target)


def _landing(name: str, misses: Sequence[float]) -> Iterator[Figure]:
    within = 100 * mean(miss <= 0.05 for miss in misses)
    yield Figure(f"{name}: within 5 points, of {len(misses)} levels", within, "%", at_least=90)
    yield Figure(f"{name}: median miss", 100 * median(misses), "points")
    yield Figure(f"{name}: largest miss", 100 * max(misses), "points")
