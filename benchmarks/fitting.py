"""How often `certify --fit` leaves a level flagged, and how often `verify` then finds another.

Twenty packs of forty generated levels, each pack with its own bot and curve. Each bot's first pack
is certified on 1,000 plays, and the rest on 500. Nothing here is timed, so any machine gives the
same figures.
"""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.landing import RECIPES
from tilewright.engine.certificate import BotSpec
from tilewright.levels import Pack, load_pack, save, save_pack
from tilewright.levels.pack import TargetCurve
from tilewright.solver.campaign.certify import certify
from tilewright.solver.campaign.verify import failed_levels, verify
from tilewright.solver.generator.generate import generate

PACKS, LEVELS = 20, 40
BOTS = (
    BotSpec("greedy"),
    BotSpec("crowd"),
    BotSpec("solver", futures=2),
    BotSpec("novice"),
    BotSpec("player", skill=0.8),
)
CURVES = (
    TargetCurve(),
    TargetCurve(0.95, 0.35, 0),
    TargetCurve(0.8, 0.6, 4, 0.1),
    TargetCurve(0.6, 0.2, 0),
)


def generated(folder: Path, seed: int, bot: BotSpec, curve: TargetCurve) -> Pack:
    """Each recipe gives its share of the levels, with a budget from a rough measurement."""
    for number, recipe in enumerate(RECIPES):
        made = generate(
            replace(recipe, moves=(12, 45)), LEVELS // len(RECIPES), plays=100, seed=seed, bot=bot
        )
        for place, level in enumerate(made):
            save(replace(level, certificate=None), folder / f"{place}-{number}.json")
    plays = 1000 if seed < len(BOTS) else 500
    save_pack(replace(load_pack(folder), bot=bot, curve=curve, plays=plays, seed=seed))
    return load_pack(folder)


def measure() -> Iterator[Figure]:
    levels = flagged = failed = 0
    for seed, bot, curve in zip(range(PACKS), cycle(BOTS), cycle(CURVES)):
        with tempfile.TemporaryDirectory() as name:
            pack = generated(Path(name), seed, bot, curve)
            told = {result.row.index for result in certify(pack, fit=True) if result.flags}
            levels, flagged = levels + len(pack.entries), flagged + len(told)
            failed += len(set(failed_levels(verify(pack))) - told)
    yield Figure(f"Flagged by certify --fit, of {levels}", 100 * flagged / levels, "%", at_most=10)
    yield Figure("Of the rest, failed by verify", 100 * failed / (levels - flagged), "%", at_most=1)
