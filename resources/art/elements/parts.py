"""Materials and fittings that several elements share."""

import math

from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    Point,
    box,
    disc,
    fill,
    graded,
    lit,
    moved,
    outlined,
    stroke,
)
from tilewright.resources.art.elements.spec import Spec

GOLD = "#f7bd2e"
STEEL = "#aeb8ca"

_CRACKS = (
    "M30 22L39 36L31 45L41 55",
    "M78 48L66 53L62 44L53 54L55 64",
    "M41 55L36 66L46 73L42 84M39 36L52 32L57 20",
)


def solid(d: str, colour: str, edge: float = 2) -> str:
    """A shape lit from above, with a dark edge of its own colour."""
    return stroke(d, lit(colour, -0.68), 2 * edge) + graded(
        d, lit(colour, 0.35), colour, lit(colour, -0.18)
    )


def edged(d: str, colour: str, width: float, edge: str = INK) -> str:
    return stroke(d, edge, width + 4) + stroke(d, colour, width)


def about(markup: str, x: float, y: float, scale: float) -> str:
    """One cell's drawing, scaled, with its middle on a point."""
    return moved(markup, x - 50 * scale, y - 50 * scale, scale)


def rivets(points: list[Point], radius: float = 2.6) -> str:
    return outlined("".join(disc(x, y, radius) for x, y in points), "#eef2f8", INK, 1.2)


def cracks(spec: Spec, colour: str = INK) -> str:
    """More of them as the hits run out."""
    d = "".join(_CRACKS[: math.ceil(spec.wear * len(_CRACKS))])
    return (
        spec.centred(moved(stroke(d, WHITE, 3, 0.5), 1.2, 1.2) + stroke(d, colour, 3)) if d else ""
    )


def brass_padlock() -> str:
    """Centred on the origin, about 30 units high."""
    shackle, body = "M-7-2V-8A7 7 0 0 1 7-8V-2", box(-12, -4, 12, 15, 5)
    return (
        stroke(shackle, INK, 7.5)
        + stroke(shackle, "#e6ebf3", 3.4)
        + stroke(body, INK, 4)
        + graded(body, "#ffe58a", "#e39b17")
        + fill(disc(0, 3.5, 2.8), INK)
        + stroke("M0 4V9.5", INK, 2.6)
    )
