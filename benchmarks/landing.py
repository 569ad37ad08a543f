"""How near their targets the tuner and the generator land.

Every result is measured again, on a seed that neither has seen. Nothing here is timed, so
any machine gives the same figures.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from statistics import mean, median

from benchmarks.figure import Figure
from tilewright.engine.level import Goal, Level
from tilewright.engine.symmetry import Symmetry
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.pack import load_pack
from tilewright.solver import simulate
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


def tuner() -> Iterator[Figure]:
    """The campaign and as many raw drafts. A target reported as out of reach counts as a miss."""
    pack = load_pack(campaign_folder())
    levels = [pack.level(index) for index in range(len(pack.entries))]
    levels += drafts(1, len(levels))
    tunings = [tune(level, target) for level, target in zip(levels, cycle(TARGETS))]
    yield from _landing("Tuner", [_miss(tuning.level, tuning.target) for tuning in tunings])
    yield Figure("Tuner: reported as out of reach", sum(not each.reached for each in tunings))


def generator() -> Iterator[Figure]:
    made = [(level, recipe.target) for recipe in RECIPES for level in generate(recipe, 8, seed=1)]
    yield from _landing("Generator", [_miss(level, target) for level, target in made])


def drafts(seed: int, how_many: int) -> list[Level]:
    return list(islice((d for d in varied_drafts(seed) if not static_problems(d)), how_many))


def _miss(level: Level, target: float) -> float:
    return abs(simulate(level, plays=FRESH_PLAYS, seed=FRESH_SEED).win_rate - target)


def _landing(name: str, misses: Sequence[float]) -> Iterator[Figure]:
    within = 100 * mean(miss <= 0.05 for miss in misses)
    yield Figure(f"{name}: within 5 points, of {len(misses)} levels", within, "%", at_least=90)
    yield Figure(f"{name}: median miss", 100 * median(misses), "points")
    yield Figure(f"{name}: largest miss", 100 * max(misses), "points")
