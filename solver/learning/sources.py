"""The levels to train on or to compare on, and the reward that suits them."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse, islice
from pathlib import Path

from tilewright.engine.level import DEALT, Level, Refill, Rules
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, quote, suggest
from tilewright.levels.level_file import load
from tilewright.levels.pack import is_level_name, load_pack
from tilewright.solver.learning.rewards import Reward

MAX_LEVELS = 2_000  # each takes 160 kB in every training process


# Unity ML-Agents' Match3 example, on which the published study was made.
BENCHMARK = Level(
    (DEALT * 8,) * 9,
    moves=500,
    name="Learning benchmark",
    rules=Rules(charges=False),
    refill=Refill(worth=(0.7, 0.2, 0.1)),
)


def read_levels(paths: Iterable[Path]) -> list[Level]:
    """Each path is a level file or a pack."""
    levels = []
    for path in paths:
        if is_level_name(path.name) and not path.is_dir():
            levels.append(_sound(load(path), path))
            continue
        pack = load_pack(path)
        if not pack.entries:
            raise ValueError(f"{path}: it holds no levels")
        levels += (_sound(pack.level(at), path / it.file) for at, it in enumerate(pack.entries))
    return levels


def _sound(level: Level, path: Path) -> Level:
    """Playing would refuse it too, but could not say which of many it was."""
    if faults := level.routes.faults:
        raise FileError(path, faults[0].cause)
    return level


def generated_levels(count: int, rulebook: Rulebook = CLASSIC) -> list[Level]:
    """The generator's first drafts without errors: many sizes, every element and objective."""
    from tilewright.solver.checks import static_errors
    from tilewright.solver.generator.drafts import varied_drafts

    return list(islice(filterfalse(static_errors, varied_drafts(0, rulebook)), count))


def choose_reward(levels: Sequence[Level], asked: str | None) -> Reward:
    """By default, progress if every level has objectives, and otherwise worth."""
    if not levels:
        raise ValueError("there are no levels to play")
    if len(levels) > MAX_LEVELS:
        raise ValueError(f"the lab takes at most {MAX_LEVELS:,} levels, not {len(levels):,}")
    aimless = [level for level in levels if not level.objectives]
    if asked is None:
        return Reward.WORTH if aimless else Reward.PROGRESS
    if asked not in list(Reward):
        raise ValueError(f"{quote(asked)} is not a reward; {suggest(asked, map(str, Reward))}")
    if asked == Reward.PROGRESS and aimless:
        raise ValueError(f"{name_of(aimless[0])} has no objectives, so its reward must be worth")
    return Reward(asked)


def name_of(level: Level) -> str:
    return level.name or "an unnamed level"


def describe(levels: Sequence[Level]) -> str:
    return name_of(levels[0]) if len(levels) == 1 else f"{len(levels):,} levels"
