"""What a drawing is asked to show."""

from typing import NamedTuple

from tilewright.engine.palette import Look
from tilewright.resources.art.drawing import BOX, Point, box, moved


class Spec(NamedTuple):
    hits: int = 1
    most: int = 1
    width: float = BOX
    height: float = BOX
    look: Look | None = None
    seed: int = 0  # stands for a designer's label, which must not reach the markup
    icon: bool = False  # shown by itself, with nothing under it and no count
    parts: tuple[int, ...] = ()  # the hits of each cell, where each has its own

    @property
    def wear(self) -> float:
        """0 when whole, and 1 on the last of several hits."""
        return (self.most - self.hits) / max(1, self.most - 1)

    @property
    def centre(self) -> Point:
        return self.width / 2, self.height / 2

    def inset(self, margin: float, cut: float) -> str:
        return box(margin, margin, self.width - margin, self.height - margin, cut)

    def corners(self, margin: float) -> list[Point]:
        """Clockwise from the upper left."""
        right, bottom = self.width - margin, self.height - margin
        return [(margin, margin), (right, margin), (right, bottom), (margin, bottom)]

    def centred(self, markup: str) -> str:
        """One cell's drawing, at its own size in the middle."""
        return moved(markup, (self.width - BOX) / 2, (self.height - BOX) / 2)

    def tiled(self, markup: str) -> str:
        """One cell's drawing, as many times as fit."""
        rows, cols = round(self.height / BOX), round(self.width / BOX)
        return "".join(moved(markup, c * BOX, r * BOX) for r in range(rows) for c in range(cols))
