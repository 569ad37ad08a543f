"""The scripted steps with which a level can open."""

from dataclasses import dataclass

from tilewright.engine.grid import Cell, Swap

MAX_STEPS = 32
MAX_CAPTION = 300


@dataclass(frozen=True)
class TutorialStep:
    action: Swap  # the one swap or tap that is allowed
    caption: str = ""
    bright: frozenset[Cell] = frozenset()

    def __post_init__(self) -> None:
        # The action's own cells are always bright.
        object.__setattr__(self, "bright", frozenset({*self.bright, *self.action}))
