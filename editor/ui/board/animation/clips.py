"""The unit of animation, and the curves that shape it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEasingCurve

from tilewright.editor.ui.board.stage import Place, Stage

ease_in = QEasingCurve(QEasingCurve.Type.InQuad).valueForProgress
ease_out = QEasingCurve(QEasingCurve.Type.OutCubic).valueForProgress
ease_both = QEasingCurve(QEasingCurve.Type.InOutCubic).valueForProgress
overshoot = QEasingCurve(QEasingCurve.Type.OutBack).valueForProgress


@dataclass(frozen=True)
class Clip:
    """Something drawn for a while. `draw` is given how far along it is, from 0 to 1."""

    seconds: float
    draw: Callable[[Stage, float], None]
    delay: float = 0


def part(now: float, start: float, length: float) -> float:
    """How far `now` is through a stretch: 0 before it, and 1 after."""
    return max(0.0, min(1.0, (now - start) / length))


def swell(along: float) -> float:
    """From 0 up to 1 and back."""
    return math.sin(math.pi * along)


def toward(start: Place, end: Place, along: float) -> Place:
    return start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along
