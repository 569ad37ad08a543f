"""The win rate that a level aims at, for the window and the command line."""

from tilewright.engine.level import Level

DEFAULT_TARGET = 0.7
# Adding a level to a long pack with no episodes moves every target on its curve by a hair.
SAME_TARGET = 0.005


def target_for(level: Level, given: float | None = None, *, assume: bool = True) -> float:
    """The target given by a flag or a pack, or else the level's own.

    With neither, it assumes the certificate's or the default, or else raises ValueError.
    """
    target = level.target if given is None else given
    if target is not None:
        return target
    if not assume:
        raise ValueError("the level has no target of its own; give one, like --target 0.7")
    return level.certificate.target if level.certificate else DEFAULT_TARGET
