"""Charges as a tile wears them: broad light on broad black, so that one stands out on any colour.

Each takes its light colour, and leaves the tile's rim in sight.
"""

from tilewright.resources.art.drawing import (
    INK,
    SPECTRUM,
    WHITE,
    at,
    disc,
    fill,
    moved,
    outlined,
    polar,
    rounded,
    star,
    stroke,
)


def _bold(outline: str, light: str, edge: float = 5.4) -> str:
    return stroke(outline, WHITE, 2 * edge + 3.2, 0.7) + outlined(outline, light, INK, edge)


def _arrow(light: str, turn: float) -> str:
    half = [(25, -4.5), (23, -15), (44, 0), (23, 15), (25, 4.5)]
    arrow = rounded([*half, *((-x, -y) for x, y in half)], 1.5)
    return moved(_bold(arrow, light), 50, 50, turn=turn)


def row(light: str) -> str:
    return _arrow(light, 0)


def column(light: str) -> str:
    return _arrow(light, 90)


def cross(light: str) -> str:
    arm = [(4, -4), (28, -4), (27, -12), (44, 0), (27, 12), (28, 4)]
    half = [*arm, *((-y, x) for x, y in arm)]
    return moved(_bold(rounded([*half, *((-x, -y) for x, y in half)], 1.5), light, 4.4), 50, 50)


def bomb(light: str) -> str:
    rays = "".join(
        rounded([polar(61, turn), polar(47, turn + 12), polar(47, turn - 12)], 1)
        for turn in range(45, 360, 90)
    )
    blast = rounded(star(8, 26, 18), 1)
    return (
        outlined(rays, light, INK, 4)
        + outlined(blast, INK, WHITE, 1.6)
        + fill(rounded(star(8, 17.5, 9), 1), light)
    )


def ball(light: str) -> str:
    sectors = "".join(
        fill(f"M50 50L{at(polar(18, 60 * i))}A18 18 0 0 1 {at(polar(18, 60 * i + 60))}Z", colour)
        for i, colour in enumerate(SPECTRUM)
    )
    sparkles = "".join(
        outlined(rounded(star(4, size, size * 0.36, centre), 1), light, INK, 3.4)
        for size, centre in ((16, (81, 19)), (13, (17, 82)), (9, (15, 16)), (9, (85, 85)))
    )
    return (
        outlined(disc(50, 50, 23), INK, WHITE, 1.8)
        + sectors
        + outlined(rounded(star(4, 16, 5.5), 1), light, INK, 1.8)
        + sparkles
    )


def propeller(light: str) -> str:
    blades = "".join(
        f"M50 52C{at(polar(30, turn - 32, (50, 52)))} {at(polar(39, turn - 14, (50, 52)))}"
        f" {at(polar(35, turn + 4, (50, 52)))}Q{at(polar(30, turn + 24, (50, 52)))} 50 52Z"
        for turn in (0, 120, 240)
    )
    return _bold(blades, light, 4.6) + outlined(disc(50, 52, 4), light, INK, 3.4)


def fish(light: str) -> str:
    body = "M84 50C74 32 50 32 35 46L20 37Q26 50 20 63L35 54C50 68 74 68 84 50Z"
    return (
        _bold(body, light, 4.8)
        + fill(disc(71, 47.5, 3.4), INK)
        + stroke("M61 43Q56 50 61 57", INK, 3)
    )


def fry(light: str) -> str:
    bubbles = outlined(disc(66, 31, 5) + disc(54, 22, 3), light, INK, 3.4)
    return moved(fish(light), 12, 22, 0.72) + bubbles


def wheel(light: str) -> str:
    spokes = "".join(f"M{at(polar(21, it))}L{at(polar(21, it + 180))}" for it in (0, 60, 120))
    return (
        _bold(disc(50, 50, 23), light, 4.6)
        + fill(disc(50, 50, 16.5), INK)
        + stroke(spokes, light, 4)
        + fill(disc(50, 50, 6), light)
    )


def saucer(light: str) -> str:
    hull = "M14 56Q22 47 35 45C35 25 65 25 65 45Q78 47 86 56C70 70 30 70 14 56Z"
    lamps = "".join(disc(x, y, 3) for x, y in ((33, 56.5), (50, 59), (67, 56.5)))
    return _bold(hull, light, 4.8) + stroke("M35 45Q50 52 65 45", INK, 3.2) + fill(lamps, INK)
