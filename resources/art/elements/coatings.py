"""Floors that are poured or laid over a cell. Those that hold a tile also have a front."""

from tilewright.resources.art.drawing import (
    BOX,
    INK,
    WHITE,
    box,
    disc,
    fill,
    graded,
    moved,
    outlined,
    polar,
    rounded,
    stroke,
)
from tilewright.resources.art.elements.parts import STEEL, edged, rivets, solid
from tilewright.resources.art.elements.spec import Spec

_FROST_EDGE = "#1f5c94"


def honey(spec: Spec) -> str:
    spots = [(18, 19), (82, 19), (18, 81), (82, 81), *[(50, 50), (50, 22), (50, 78)] * spec.icon]
    comb = "".join(rounded([polar(11, 30 + 60 * i, spot) for i in range(6)], 1) for spot in spots)
    return (
        graded(spec.inset(3, 9), "#ffd24d", "#f0a010")
        + stroke(spec.inset(4.5, 8), "#7d4405", 4.4)
        + spec.tiled(fill(comb, "#fff0a8") + stroke(comb, "#7d4405", 3))
    )


def _syrup(spec: Spec, light: str, deep: str, drips: tuple[int, ...]) -> str:
    """A pool, with a paler glaze that runs down from its top."""
    right, cols = spec.width - 6, round(spec.width / BOX)
    pitch = (right - 6) / (len(drips) * cols)
    runs = "".join(
        f"V{drop}a{pitch / 4:.2f} {pitch / 4:.2f} 0 0 0 {pitch / 2:.2f} 0"
        f"V16a{pitch / 4:.2f} {pitch / 4:.2f} 0 0 1 {pitch / 2:.2f} 0"
        for drop in drips * cols
    )
    return (
        graded(spec.inset(3, 12), light, deep)
        + fill(f"M6 16{runs}V14Q{right} 6 {right - 8} 6H14Q6 6 6 14Z", "#ffe6bd", 0.9)
        + stroke(spec.inset(4.5, 11), "#3d1706", 4)
        + stroke(f"M13 {spec.height - 24}q0 11 11 11", WHITE, 3.4, 0.75)
    )


def syrup(spec: Spec) -> str:
    return _syrup(spec, "#d98a3d", "#b05f1e", (34, 22, 46, 26))


def thick_syrup(spec: Spec) -> str:
    right, bottom = spec.width, spec.height
    bubbles = disc(right - 17, bottom - 17, 6.5) + disc(right - 32, bottom - 12, 3.6)
    return (
        _syrup(spec, "#6b2c10", "#3f1607", (58, 30, 44))
        + fill(bubbles, "#b86a35")
        + stroke(bubbles, "#ffe6bd", 2.2)
    )


def frost(spec: Spec) -> str:
    flake = "".join(
        moved(stroke("M0 0V-24M-7-20L0-13L7-20", WHITE, 4), 50, 50, turn=60 * i) for i in range(6)
    )
    return graded(spec.inset(3, 5), "#8fd0f5", "#4a9bdc") + spec.tiled(flake) + frost_front(spec)


def frost_front(spec: Spec) -> str:
    """Crystals grow in from the corners, over the tile's rim."""
    shards = rounded(
        [
            (0, 0),
            (36, 0),
            (22, 7),
            (31, 17),
            (17, 14),
            (23, 27),
            (12, 18),
            (9, 32),
            (5, 21),
            (0, 36),
        ],
        1,
    )
    corner = outlined(shards, "#f2fcff", _FROST_EDGE, 1.7) + stroke("M4 4L14 15", "#8fd0f5", 2.4)
    return (
        fill(spec.inset(4, 4), "#dff4ff", 0.16)
        + edged(spec.inset(5, 4), "#f2fcff", 2.6, _FROST_EDGE)
        + "".join(moved(corner, *spot, turn=90 * i) for i, spot in enumerate(spec.corners(5)))
    )


def wire(spec: Spec) -> str:
    return fill(spec.inset(4, 6), "#59627a", 0.4) + wire_front(spec)


def wire_front(spec: Spec) -> str:
    """A net, wide enough in the mesh to leave a tile and its charge legible."""
    net = "M50 7L93 50L50 93L7 50ZM8 8L28 28M92 8L72 28M92 92L72 72M8 92L28 72"
    knots = [(x, y) for x in (28.5, 71.5) for y in (28.5, 71.5)]
    return spec.tiled(edged(net, "#e6ebf3", 2.6) + rivets(knots, 3.4)) + edged(
        spec.inset(6.5, 5), STEEL, 3
    )


def clamps(spec: Spec) -> str:
    """The front of any other floor from which a tile cannot be swapped."""
    clamp = solid(box(-11, 0, 11, 15, 4), STEEL, 1.8) + stroke("M-5 7H5", INK, 2.6)
    sides = ((50, 3), (97, 50), (50, 97), (3, 50))
    return spec.tiled("".join(moved(clamp, *spot, turn=90 * i) for i, spot in enumerate(sides)))
