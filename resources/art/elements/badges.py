"""The small signs that say how many hits are left, and which kind an element is tied to."""

from tilewright.engine.palette import Look
from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    box,
    disc,
    hex_colour,
    lit,
    moved,
    numeral,
    outlined,
)
from tilewright.resources.art.elements.parts import about
from tilewright.resources.art.tiles import tile

REACH = 21  # from a badge's middle to the edges of its corner


def count(hits: int) -> str:
    """Centred on the origin."""
    return outlined(disc(0, 0, 18), "#fff6e3", INK, 2.6) + numeral(hits, 0, 0, 1.18, INK)


def edge_count(hits: int) -> str:
    """Smaller, as it lies between two tiles. Centred on the origin."""
    return moved(count(hits), 0, 0, 0.7)


def floor_count(hits: int) -> str:
    """A tab pressed into the cell's upper left corner, as a tile would hide the round badge."""
    width = 20 if hits < 10 else 29
    tab = outlined(box(2, 2, 2 + width, 27, 6), "#fff6e3", INK, 1.8)
    return tab + numeral(hits, 2 + width / 2, 14.5, 1, INK)


def awaited(picture: str, left: int) -> str:
    """What is counted, and how many more. Dark, so that it is not taken for the hits."""
    digits = len(str(left))
    scale = min(1.15, 3.6 / digits)
    half = 21 + 7.7 * scale * digits
    number = numeral(left, 0, 0, max(1, digits / 1.7), WHITE)  # which it would shrink
    return (
        outlined(box(-half, -17, half, 17, 12), INK, WHITE, 2)
        + about(picture, 18 - half, 0, 0.31)
        + moved(number, 15, 0, scale)
    )


def kind(look: Look) -> str:
    """A dark plate, on which even a pale kind keeps its outline."""
    plate = box(-18.5, -18.5, 18.5, 18.5, 10)
    return outlined(plate, INK, WHITE, 2) + silhouette(look, 0, 0.4, 0.38)


def held(picture: str) -> str:
    """The charge that an element releases. Centred on the origin."""
    return outlined(disc(0, 0, 18), "#fff6e3", INK, 2) + about(picture, 0, 0, 0.34)


def silhouette(look: Look, x: float, y: float, scale: float) -> str:
    """The kind's tile, lightened to stand out on a dark plate."""
    pale = Look(shape=look.shape, colour=lit(hex_colour(look.colour), 0.25), picture=look.picture)
    return about(tile(pale).markup, x, y, scale)
