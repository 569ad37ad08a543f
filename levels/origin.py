"""What a level remembers of the game that it was imported from, whatever the format."""

from collections.abc import Sequence

from tilewright.engine.level import Level
from tilewright.levels.errors import name_some


def episode_of(level: Level) -> int | None:
    """A format that knows a level's episode keeps it as `episode` in its `foreign` record."""
    kept = (it.get("episode") for it in level.foreign.values() if isinstance(it, dict))
    return next((it for it in kept if type(it) is int), None)


def loss_text(lost: Sequence[str]) -> str:
    """Said wherever a level with a loss is rated. Empty for a whole one."""
    names = name_some(lost, 6)
    return names and f"Lost on import: {names}. Its ratings may not hold for the original."
