"""What a tile wears that is no element: a charge, and its worth."""

from functools import cache, lru_cache

from tilewright.engine.level import Charge
from tilewright.engine.palette import Look
from tilewright.resources.art import studio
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
    moved,
    outlined,
    polar,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.drawing import SPECTRUM as SPECTRUM


@lru_cache(maxsize=64)
def charge_mark(charge: Charge, look: Look | None = None) -> Sprite:
    """Broad white on broad black, so that one of them stands out on any colour, or in grey."""
    # A studio's picture leaves the tile's rim in sight, which tells its kind.
    if look is not None and (own := studio.sprite(look.picture, (17, 17, 66, 66))):
        return own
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


def charge_icon(charge: Charge, look: Look | None = None) -> Sprite:
    """By itself, with no tile under it."""
    return studio.sprite(look and look.picture, (2, 2, 96, 96)) or charge_mark(charge)


def _beam(turn: float) -> str:
    half = [(25, -4.5), (23, -15), (44, 0), (23, 15), (25, 4.5)]
    arrow = rounded([*half, *((-x, -y) for x, y in half)], 1.5)
    return moved(
        stroke(arrow, WHITE, 14, 0.7) + outlined(arrow, WHITE, INK, 5.4), 50, 50, turn=turn
    )


def _burst() -> str:
    rays = "".join(
        rounded([polar(61, turn), polar(47, turn + 12), polar(47, turn - 12)], 1)
        for turn in range(45, 360, 90)
    )
    blast = rounded(star(8, 26, 18), 1)
    return (
        outlined(rays, WHITE, INK, 4)
        + outlined(blast, INK, WHITE, 1.6)
        + fill(rounded(star(8, 17.5, 9), 1), WHITE)
    )


def _prism() -> str:
    sectors = "".join(
        fill(f"M50 50L{at(polar(18, 60 * i))}A18 18 0 0 1 {at(polar(18, 60 * i + 60))}Z", colour)
        for i, colour in enumerate(SPECTRUM)
    )
    sparkles = "".join(
        outlined(rounded(star(4, size, size * 0.36, centre), 1), WHITE, INK, 3.4)
        for size, centre in ((16, (81, 19)), (13, (17, 82)), (9, (15, 16)), (9, (85, 85)))
    )
    return (
        outlined(disc(50, 50, 23), INK, WHITE, 1.8)
        + sectors
        + outlined(rounded(star(4, 16, 5.5), 1), WHITE, INK, 1.8)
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
