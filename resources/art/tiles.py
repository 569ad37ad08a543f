"""The nine silhouettes. Each is lit from the upper left, and takes any colour."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from tilewright.engine.palette import Look
from tilewright.resources.art import studio
from tilewright.resources.art.drawing import (
    WHITE,
    Point,
    Sprite,
    at,
    between,
    corners,
    disc,
    domed,
    fill,
    graded,
    hex_colour,
    lit,
    moved,
    polar,
    rounded,
    star,
    stroke,
)


@lru_cache(maxsize=256)
def tile(look: Look) -> Sprite:
    if own := studio.sprite(look.picture, (4, 4, 92, 92)):
        return own
    shape = look.shape if look.shape in _SHAPES else "sun"
    colour = hex_colour(look.colour)
    return Sprite(f"{shape}-{colour[1:]}", _SHAPES[shape](colour))


def footing(outline: str, colour: str) -> str:
    """The shadow, lip and dark edge that lift a piece off any ground."""
    edge = lit(colour, -0.52)
    return (
        moved(fill(outline, "#000000", 0.2), 0, 6.5)
        + moved(stroke(outline, edge, 3.6), 0, 1.6)
        + stroke(outline, edge, 3.6)
    )


def cut_gem(points: Sequence[Point], cut: float, table: float, colour: str) -> str:
    """A polygon, given clockwise, with a flat table and one facet along each side."""
    outline = rounded(points, cut)
    centre = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
    inner = [between(centre, point, table) for point in points]
    curves = corners(points, cut)
    facets = []
    for i in range(len(points)):
        (a0, a1, a2), (b0, b1, b2) = curves[i - 1], curves[i]
        a_tip = between(between(a0, a1, 0.5), between(a1, a2, 0.5), 0.5)
        b_tip = between(between(b0, b1, 0.5), between(b1, b2, 0.5), 0.5)
        facet = (
            f"M{at(a_tip)}Q{at(between(a1, a2, 0.5))} {at(a2)}L{at(b0)}"
            f"Q{at(between(b0, b1, 0.5))} {at(b_tip)}L{at(centre)}Z"
        )
        facing = (0.85 * (b1[0] - a1[0]) - 0.53 * (b1[1] - a1[1])) / math.dist(a1, b1)
        facets.append(fill(facet, lit(colour, facing * (0.46 if facing > 0 else 0.27))))
    top = rounded(inner, cut * 0.3)
    return (
        footing(outline, colour)
        + fill(outline, colour)
        + "".join(facets)
        + graded(top, lit(colour, 0.26), colour)
        + stroke(top, WHITE, 1.3, 0.35)
    )


def _glint(x: float, y: float) -> str:
    return fill(rounded(star(4, 9, 2.4, (x, y)), 1.5), WHITE, 0.92)


def _hexagon(colour: str) -> str:
    points = [polar(42, 30 + 60 * i, (50, 48.5)) for i in range(6)]
    return cut_gem(points, 7, 0.58, colour) + _glint(38, 28)


def _triangle(colour: str) -> str:
    return cut_gem([(50, 5), (95, 83), (5, 83)], 13, 0.48, colour) + _glint(47, 37)


def _diamond(colour: str) -> str:
    return cut_gem([(50, 3), (88, 48), (50, 93), (12, 48)], 8, 0.52, colour) + _glint(40, 36)


def _square(colour: str) -> str:
    return cut_gem([(16, 14), (84, 14), (84, 82), (16, 82)], 13, 0.6, colour) + _glint(31, 29)


def _leaf(colour: str) -> str:
    lower = "C90 52 78 86 40 85Q29 84.5 21 78Z"
    outline = f"M21 78C4 54 16 14 66 13Q76 13 83 10Q86 9 86 13{lower}"
    stem = "M24 75Q18 81 13 86"
    veins = (
        "M23 76Q48 54 72 25M38 62Q35 52 36 41M52 48Q50 39 52 29M39 61Q50 65 61 63M53 47Q62 49 71 47"
    )
    return (
        stroke(stem, lit(colour, -0.52), 8.5)
        + footing(outline, colour)
        + stroke(stem, lit(colour, -0.1), 4.5)
        + graded(outline, lit(colour, 0.42), lit(colour, 0.08))
        + graded(f"M21 78Q56 48 86 13{lower}", colour, lit(colour, -0.24))
        + stroke(veins, lit(colour, 0.62), 2.6, 0.85)
        + stroke("M22 50Q24 33 39 25", WHITE, 3.6, 0.7)
    )


def _ring(colour: str) -> str:
    outline = disc(50, 48, 38) + disc(50, 48, 16)
    return (
        footing(outline, colour)
        + graded(outline, lit(colour, 0.34), colour, lit(colour, -0.27))
        + graded(disc(50, 48, 23) + disc(50, 48, 16), lit(colour, -0.3), colour, lit(colour, 0.45))
        + stroke(disc(50, 48, 30), WHITE, 7, 0.1)
        + stroke("M21.5 39A30 30 0 0 1 41 19.5", WHITE, 4.6, 0.82)
        + fill(disc(50, 18, 2.3), WHITE, 0.82)
    )


def _wave(colour: str) -> str:
    curl = "59 38 59 49C59 61 73 66 85 62Q91 60 90.5 67C90 77 85 83 76 83Z"
    crest = "M16 83Q8 83 9.5 75C15 42 26 13 57 13C73 13 85 22 87 36Q87.5 42 82 39.5"
    outline = f"{crest}C71 33 {curl}"
    trough = f"M34 83C30 62 36 32 64 28Q78 27 86 39C72 31 {curl}"
    return (
        footing(outline, colour)
        + graded(outline, lit(colour, 0.45), colour, lit(colour, -0.08))
        + graded(trough, lit(colour, -0.04), lit(colour, -0.27))
        + stroke("M48 50C48 66 62 75 79 73", lit(colour, 0.5), 2.8, 0.8)
        + stroke("M27 46C32 30 42 21 56 20.5", WHITE, 4.4, 0.82)
        + fill(disc(65, 21.5, 2.2), WHITE, 0.82)
    )


def _bell(colour: str) -> str:
    outline = (
        "M50 15C67 15 74 28 74 44C74 57 78 62 85 68Q91 77 80 77H20Q9 77 15 68"
        "C22 62 26 57 26 44C26 28 33 15 50 15Z"
    )
    rim = "M18.5 65H81.5L85 68Q91 77 80 77H20Q9 77 15 68Z"
    knob, clapper = disc(50, 13, 5.5), disc(50, 78, 10)
    return (
        footing(clapper, colour)
        + graded(clapper, lit(colour, -0.4), lit(colour, 0.25))
        + stroke(knob, lit(colour, -0.52), 3.6)
        + fill(knob, lit(colour, 0.3))
        + footing(outline, colour)
        + domed(outline, lit(colour, 0.4), colour, lit(colour, -0.3))
        + graded(rim, lit(colour, 0.45), lit(colour, 0.05))
        + stroke("M19.5 64.5H80.5", lit(colour, -0.35), 1.8)
        + stroke("M34 44C34 33 37 27 43 24", WHITE, 4.4, 0.8)
    )


def _sun(colour: str) -> str:
    outline = rounded(star(10, 46, 29, (50, 48)), 4.5)
    face = disc(50, 48, 22)
    return (
        footing(outline, colour)
        + graded(outline, lit(colour, 0.34), lit(colour, -0.2))
        + stroke(face, lit(colour, -0.3), 4)
        + domed(face, lit(colour, 0.62), lit(colour, 0.18), colour)
        + stroke("M35 44A15.5 15.5 0 0 1 45 33", WHITE, 3.8, 0.85)
    )


_SHAPES: dict[str, Callable[[str], str]] = {
    "hexagon": _hexagon,
    "triangle": _triangle,
    "diamond": _diamond,
    "leaf": _leaf,
    "square": _square,
    "ring": _ring,
    "wave": _wave,
    "bell": _bell,
    "sun": _sun,
}
