"""Stand-ins for a designer's own elements, told apart by an emblem and a tint from the name."""

import zlib

from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    box,
    disc,
    domed,
    fill,
    graded,
    lit,
    moved,
    outlined,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements.carried import placed
from tilewright.resources.art.elements.parts import cracks, edged, solid
from tilewright.resources.art.elements.spec import Spec
from tilewright.resources.art.elements.walls import along, splits
from tilewright.resources.art.tiles import cut_gem, footing

_TINTS = (
    "#e2626b",
    "#e8914a",
    "#d9b83c",
    "#8fba45",
    "#45b583",
    "#3cb2c4",
    "#5b93ea",
    "#8d7ae8",
    "#c36fd4",
    "#e070a8",
    "#a58a6f",
)

# Within 10 units of the origin. None is a kind's shape, which would suggest a match.
EMBLEMS = (
    rounded(star(5, 11, 4.6, (0, 0.8)), 0.5),
    "M0 9.5C-15-1-8-14 0-5C8-14 15-1 0 9.5Z",  # heart
    "M2-9.7A10 10 0 1 0 9.5 3.5A8 8 0 0 1 2-9.7Z",  # moon
    "M4-11L2-3H8L-4 11L-2 3H-8Z",  # bolt
    "M-3-10H3V-3H10V3H3V10H-3V3H-10V-3H-3Z",  # plus
    "M0-11C4-4 7.5-1 7.5 3.5C7.5 12.5-7.5 12.5-7.5 3.5C-7.5-1-4-4 0-11Z",  # drop
    "M-9 7L-10-7L-4.5-1L0-9L4.5-1L10-7L9 7Z",  # crown
    "M0-10L10 1H3.5V10H-3.5V1H-10Z",  # arrow
    "M-8-9H8L1.5 0L8 9H-8L-1.5 0Z",  # hourglass
    "M-8-10H-4.5L10-4L-4.5 2V10H-8Z",  # flag
    disc(0, -5.5, 4.3) + disc(-5.8, 4.7, 4.3) + disc(5.8, 4.7, 4.3),
    "M-9-8H9V-2.5H-9ZM-9 2.5H9V8H-9Z",  # bars
    "M-9-9H-3.5V1C-3.5 6 3.5 6 3.5 1V-9H9V1C9 13-9 13-9 1Z",  # horseshoe
    "M-9-9H0V9H9V0H-9Z",  # chequer
    "M-10 1L-6.5-2.5L-3 1.5L6.5-9L10-5.5L-3 9Z",  # tick
    "M-10 1C-10-13 10-13 10 1H3V10H-3V1Z",  # mushroom
    "M-10-6L-4-2C0-9 8-6 11 0C8 6 0 9-4 2L-10 6Z",  # fish
)


def seed_of(label: str) -> int:
    """The same on every run, unlike hash(). The two counts are coprime, so every pair occurs."""
    return zlib.crc32(label.encode(errors="replace")) % (len(EMBLEMS) * len(_TINTS))


def _tint(spec: Spec) -> str:
    return _TINTS[spec.seed % len(_TINTS)]


def _emblem(spec: Spec, x: float, y: float, scale: float, *, dark: bool = False) -> str:
    shape, deep = EMBLEMS[spec.seed % len(EMBLEMS)], lit(_tint(spec), -0.8)
    drawn = fill(shape, deep) if dark else outlined(shape, WHITE, deep, 2.2 / scale)
    return moved(drawn, x, y, scale)


def floor(spec: Spec) -> str:
    """The emblem is repeated in the corners, as a tile hides the middle."""
    tint = _tint(spec)
    return (
        outlined(spec.inset(3.5, 4), lit(tint, 0.5), lit(tint, -0.4), 1.8)
        + "".join(_emblem(spec, x, y, 1.05, dark=True) for x, y in spec.corners(15.5))
        + _emblem(spec, *spec.centre, 2, dark=True)
    )


def block(spec: Spec) -> str:
    slab = cut_gem([(x, y - 1.5) for x, y in spec.corners(7)], 7, 0.8, lit(_tint(spec), -0.22))
    return slab + cracks(spec) + _emblem(spec, spec.width / 2, spec.height / 2 - 1.5, 2.4)


def piece(spec: Spec) -> str:
    tint, coin = _tint(spec), disc(50, 48, 39)
    return (
        footing(coin, tint)
        + graded(coin, lit(tint, 0.3), lit(tint, -0.3))
        + domed(disc(50, 48, 31), WHITE, lit(tint, 0.75), lit(tint, 0.5))
        + _emblem(spec, 50, 48, 2.1, dark=True)
    )


def cover(spec: Spec) -> str:
    tint, right, bottom = _tint(spec), spec.width - 22, spec.height - 22
    frame = rounded(
        [p for x, y, a, b in _chamfers(spec) for p in ((x + a, y + b), (x + b, y - a))], 2
    )
    seal = outlined(disc(0, 0, 17.5), lit(tint, 0.75), lit(tint, -0.7), 2.4) + _emblem(
        spec, 0, 0, 1.3, dark=True
    )
    return (
        fill(frame, tint, 0.18)
        + edged(frame, lit(tint, 0.3), 4.5, lit(tint, -0.7))
        + (moved(seal, 50, 50, 1.6) if spec.icon else moved(seal, right, bottom))
    )


def _chamfers(spec: Spec) -> list[tuple[float, float, float, float]]:
    """Each corner, and the step back along the side that comes into it."""
    steps = ((0, 18), (-18, 0), (0, -18), (18, 0))
    return [(*corner, *step) for corner, step in zip(spec.corners(6), steps, strict=True)]


def mark(spec: Spec) -> str:
    shield = "M-19-19H19V4Q19 17 0 23Q-19 17-19 4Z"
    plate = stroke(shield, INK, 6) + outlined(shield, lit(_tint(spec), -0.4), WHITE, 1.2)
    return placed(spec, plate + _emblem(spec, 0, -0.5, 1.4))


def rail(spec: Spec) -> str:
    """The emblem is at both ends, as a count may hide the middle."""
    tint = _tint(spec)
    if spec.icon:
        posts = solid(box(6, 12, 22, 90, 5) + box(78, 12, 94, 90, 5), lit(tint, -0.3))
        return posts + solid(box(14, 27, 86, 71, 4), tint) + _emblem(spec, 50, 49, 1.5)
    ends = "".join(_emblem(spec, x, 0, 0.62, dark=True) for x in (-36, 36))
    bar = outlined(box(-47.5, -8.5, 47.5, 8.5, 8), lit(tint, 0.7), lit(tint, -0.6), 2.4)
    return along(spec, bar + splits(spec) + ends)
