"""What is drawn over or under a piece: charges, worth, locks and jelly."""

from functools import cache

from tilewright.engine.level import Charge
from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    Sprite,
    at,
    box,
    disc,
    fill,
    glyph,
    graded,
    lit,
    moved,
    outlined,
    polar,
    rounded,
    star,
    stroke,
)

SPECTRUM = ("#ff5a6e", "#ffb02e", "#fff06a", "#3ddc84", "#38b6ff", "#9b6bff")
JELLY_COLOURS = ("#ffd3e8", "#fca0cf", "#e967b0")


@cache
def charge_mark(charge: Charge) -> Sprite:
    """White with a dark edge, so that it reads on every colour and in greyscale."""
    match charge:
        case Charge.ROW_BEAM:
            markup = _beam(0)
        case Charge.COLUMN_BEAM:
            markup = _beam(90)
        case Charge.BURST:
            markup = _burst()
        case Charge.PRISM:
            markup = _prism()
    return Sprite(charge.value, markup)


def _beam(turn: float) -> str:
    half = [(26, -4), (24, -13), (45, 0), (24, 13), (26, 4)]
    arrow = rounded([*half, *((-x, -y) for x, y in half)], 2)
    return moved(outlined(arrow, WHITE, INK, 2.6), 50, 50, turn=turn)


def _burst() -> str:
    brackets = "".join(
        f"M{50 + 42 * x} {50 + 27 * y}V{50 + 42 * y}H{50 + 27 * x}"
        for x in (-1, 1)
        for y in (-1, 1)
    )
    return (
        stroke(brackets, INK, 9)
        + stroke(brackets, WHITE, 4.4)
        + outlined(rounded(star(8, 25, 12), 1.5), WHITE, INK, 2.6)
        + fill(disc(50, 50, 5), INK)
    )


def _prism() -> str:
    sectors = "".join(
        fill(f"M50 50L{at(polar(17, 60 * i))}A17 17 0 0 1 {at(polar(17, 60 * i + 60))}Z", colour)
        for i, colour in enumerate(SPECTRUM)
    )
    sparkles = "".join(
        outlined(rounded(star(4, size, size * 0.34, centre), 1), WHITE, INK, 2)
        for size, centre in ((13, (82, 18)), (9, (16, 82)), (7, (17, 18)))
    )
    return (
        outlined(disc(50, 50, 20.5), WHITE, INK, 2.6)
        + sectors
        + fill(rounded(star(4, 13, 4), 1), WHITE)
        + sparkles
    )


@cache
def worth_mark(worth: int) -> Sprite:
    badge = box(60, 3, 97, 29, 13)
    light, deep = ("#ffffff", "#ccd5e4") if worth == 2 else ("#fff0a6", "#ffb81f")
    return Sprite(
        f"worth-{worth}",
        stroke(badge, INK, 4)
        + graded(badge, light, deep)
        + glyph("x", 71, 17.5, 0.85, INK)
        + glyph(str(worth), 85, 16, 0.9, INK),
    )


def padlock() -> str:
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


@cache
def lock() -> Sprite:
    """It holds the tile by the corners, as a locked tile still matches and must be legible."""
    frame, straps = box(7, 7, 93, 93, 15), "M8 30L30 8M70 8L92 30M8 70L30 92"
    return Sprite(
        "lock",
        stroke(straps, INK, 9.4, 0.9)
        + stroke(frame, INK, 8.4, 0.9)
        + stroke(straps, "#cfd7e4", 6)
        + stroke(frame, "#b4bfd1", 5)
        + stroke("M7 40V22Q7 7 22 7H50", WHITE, 2, 0.8)
        + moved(padlock(), 77, 77, 1.2),
    )


@cache
def jelly(layers: int) -> Sprite:
    """Deeper jelly is darker, and has one bead for each layer in the corner that tiles leave."""
    colour = JELLY_COLOURS[layers - 1]
    slab = box(3, 3, 97, 97, 16)
    beads = "".join(disc(x, y, 4.8) for x, y in ((12, 12), (26, 9), (9, 26))[:layers])
    return Sprite(
        f"jelly-{layers}",
        fill(slab, colour)
        + stroke(box(4.5, 4.5, 95.5, 95.5, 15), lit(colour, -0.12 - 0.12 * layers), 1.6 + layers)
        + stroke("M42 9H80Q91 9 91 20V26", WHITE, 2.6, 0.5)
        + stroke("M9 74V80Q9 91 20 91H80Q91 91 91 80V74", "#86175c", 4, 0.18)
        + outlined(beads, WHITE, "#86175c", 1.8),
    )
