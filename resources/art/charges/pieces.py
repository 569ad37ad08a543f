"""Charges that have no kind, as pieces of their own. Each takes its main colour."""

from tilewright.resources.art.drawing import (
    INK,
    SPECTRUM,
    WHITE,
    at,
    box,
    disc,
    domed,
    fill,
    graded,
    lit,
    moved,
    outlined,
    polar,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements.parts import GOLD, STEEL, edged, solid

_CREAM = "#fff8ea"
_HALO = 0.55  # a pale line round the dark one, for dark grounds


def _set_off(outline: str, edge: float = 2.6) -> str:
    return stroke(outline, WHITE, 2 * edge + 3, _HALO) + stroke(outline, INK, 2 * edge)


def _rocket(colour: str, turn: float, girth: float = 1) -> str:
    fins = "M-8-14Q-20-31-38-30Q-31-20-29-9V9Q-31 20-38 30Q-20 31-8 14Z"
    hull = "M-31-11C-12-21 24-23 46 0C24 23-12 21-31 11Z"
    nose = "M23-14.5Q37-9.5 46 0Q37 9.5 23 14.5Q19 0 23-14.5Z"
    band = "M-23-14.2L-15-16.3V16.3L-23 14.2Z"
    flame = "M-31-8Q-42-8-47 0Q-42 8-31 8Z"
    drawn = (
        _set_off(fins + hull + flame)
        + graded(fins, lit(colour, 0.25), lit(colour, -0.3))
        + graded(flame, "#fff06a", "#ff8a2b")
        + stroke(hull, INK, 3.6)
        + graded(hull, WHITE, _CREAM, "#b9bfd3")
        + graded(nose + band, lit(colour, 0.35), colour, lit(colour, -0.3))
        + outlined(disc(4, 0, 9), GOLD, INK, 1.5)
        + domed(disc(4, 0, 6), WHITE, "#6fd0ff", "#2a74c9")
    )
    return moved(f'<g transform="scale(1 {girth:g})">{drawn}</g>', 50, 50, turn=turn)


def row(colour: str) -> str:
    return _rocket(colour, 0)


def column(colour: str) -> str:
    return _rocket(colour, -90)


def cross(colour: str) -> str:
    return _rocket(colour, -90, 0.75) + _rocket(colour, 0, 0.75)


def bomb(colour: str) -> str:
    shell, fuse = disc(46, 57, 34), "M66 29Q72 15 82 17"
    band = "M14.5 70Q46 86 77.5 70A34 34 0 0 0 80 58Q46 75 12 58A34 34 0 0 0 14.5 70Z"
    return (
        fill(disc(46, 62, 35), "#000000", 0.2)
        + _set_off(shell)
        + edged(fuse, "#f0d9a8", 3.6)
        + moved(solid(box(-11, -7, 11, 7, 3), STEEL), 64, 29, turn=33)
        + domed(shell, lit(colour, 0.4), colour, lit(colour, -0.55))
        + graded(band, lit(GOLD, 0.4), lit(GOLD, -0.15))
        + stroke("M22 48A26 26 0 0 1 38 32", WHITE, 5, 0.85)
        + outlined(rounded(star(7, 14, 6.5, (83, 16)), 1), "#ff8a2b", INK, 1.4)
        + fill(rounded(star(7, 8, 4, (83, 16)), 1), "#fff6b0")
    )


def ball(colour: str) -> str:
    """A swirl of every colour, in a rim of its own."""
    swirl = "".join(
        fill(
            f"M50 50Q{at(polar(25, turn - 42))} {at(polar(35, turn))}"
            f"A35 35 0 0 1 {at(polar(35, turn + 60))}Q{at(polar(25, turn + 18))} 50 50Z",
            shade,
        )
        for turn, shade in zip(range(0, 360, 60), SPECTRUM, strict=True)
    )
    rim = disc(50, 50, 41)
    return (
        fill(disc(50, 55, 42), "#000000", 0.2)
        + _set_off(rim, 2.2)
        + graded(rim, lit(colour, 0.7), colour, lit(colour, -0.3))
        + stroke(disc(50, 50, 35), INK, 3.4)
        + swirl
        + fill("M17 62A35 35 0 0 0 84 42C78 72 42 82 17 62Z", INK, 0.22)
        + stroke("M24 41A28 28 0 0 1 41 24", WHITE, 5, 0.9)
        + outlined(rounded(star(4, 17, 5.5), 1), WHITE, INK, 1.4)
    )


def propeller(colour: str) -> str:
    blade = "M-4-4C-22-20-18-46 1-45C17-44 14-22 4-4Z"
    tip = "M-15-30C-15-39-9-45.5 1-45C9-44.5 12.3-39 12.3-30Q0-35-15-30Z"
    painted = (
        graded(blade, lit(colour, 0.4), colour, lit(colour, -0.3))
        + fill(tip, _CREAM)
        + stroke("M-8-25Q-7-18-3-13", WHITE, 2.6, 0.7)
    )
    turns = (0, 120, 240)
    whirl = "".join(
        f"M{at(polar(37, it + 34, (50, 54)))}A37 37 0 0 1 {at(polar(37, it + 80, (50, 54)))}"
        for it in turns
    )
    return (
        stroke(whirl, "#8fa3c8", 3.4, 0.8)
        + "".join(
            moved(part, 50, 54, turn=it) for part in (_set_off(blade), painted) for it in turns
        )
        + solid(disc(50, 54, 11), GOLD, 2.2)
        + fill(disc(47, 50.5, 3.2), WHITE, 0.9)
    )


def fish(colour: str) -> str:
    body = "M93 52C84 22 44 20 26 48V54C44 82 84 80 93 52Z"
    fins = "M32 51L8 29Q17 51 8 73ZM44 33Q48 12 70 15Q66 22 70 30ZM48 70Q50 86 66 86Q62 80 65 72Z"
    stripe = "M48 31.5Q57 51 48 71L56 73.5Q66 51 56 29Z"
    return (
        _set_off(fins + body)
        + graded(fins, lit(colour, 0.5), lit(colour, -0.15))
        + stroke(body, INK, 3.4)
        + domed(body, lit(colour, 0.45), colour, lit(colour, -0.3))
        + fill(stripe, _CREAM)
        + stroke("M35 45Q39 51 35 57M86 59Q82 62 78 60", lit(colour, -0.6), 2.4)
        + outlined(disc(75, 46, 6.5), WHITE, INK, 1.6)
        + fill(disc(76.5, 46, 3.4), INK)
    )


def fry(colour: str) -> str:
    bubbles = outlined(disc(82, 30, 7) + disc(70, 16, 4.5), "#e6f9ff", "#3b62ad", 2)
    return moved(fish(colour), 10, 20, 0.72) + bubbles


def wheel(colour: str) -> str:
    tyre = rounded(star(14, 45, 38.5), 4)
    spokes = "".join(f"M{at(polar(27, it))}L{at(polar(27, it + 180))}" for it in range(0, 180, 45))
    return (
        fill(disc(50, 55, 42), "#000000", 0.2)
        + _set_off(tyre, 2.2)
        + graded(tyre, lit(colour, 0.35), colour, lit(colour, -0.35))
        + outlined(disc(50, 50, 30), _CREAM, INK, 1.8)
        + fill(disc(50, 50, 24), lit(colour, -0.62))
        + stroke(spokes, _CREAM, 4.4)
        + solid(disc(50, 50, 9.5), GOLD)
        + stroke("M18 37A35 35 0 0 1 34 19", WHITE, 3.4, 0.8)
    )


def saucer(colour: str) -> str:
    dome = "M28 46C26 10 74 10 72 46Q50 56 28 46Z"
    hull = "M5 56C12 34 88 34 95 56C88 78 12 78 5 56Z"
    lamps = "".join(disc(x, y, 4) for x, y in ((19, 57), (38, 62.5), (62, 62.5), (81, 57)))
    return (
        fill("M36 70H64L76 93H24Z", "#ffe66b", 0.6)
        + _set_off(dome + hull)
        + graded(hull, lit(colour, 0.5), colour, lit(colour, -0.4))
        + stroke(dome, INK, 3.4)
        + domed(dome, WHITE, "#9be8ff", "#3a9fdc")
        + stroke("M37 36Q38 28 45 25", WHITE, 3.8)
        + outlined(lamps, "#fff06a", INK, 1.4)
    )
