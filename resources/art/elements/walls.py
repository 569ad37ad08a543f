"""What stands on the edge between two cells. On a board it is seen from above; its icon is not."""

from tilewright.resources.art.drawing import (
    BOX,
    INK,
    WHITE,
    Point,
    box,
    disc,
    fill,
    lit,
    mix,
    moved,
    outlined,
    rounded,
    stroke,
)
from tilewright.resources.art.elements.parts import STEEL, edged, rivets, solid
from tilewright.resources.art.elements.spec import Spec

_BRICK, _MORTAR = "#b9573f", "#f6e3cd"
_IRON = "#66728c"
_SPLITS = ("M-24-8L-19-2L-25 2L-20 8", "M25-8L20-3L26 2L21 8")


def along(spec: Spec, markup: str) -> str:
    """One cell's length, drawn level about the origin, turned upright between cells in a row."""
    return moved(markup, *spec.centre, turn=90 * (spec.width > spec.height))


def splits(spec: Spec) -> str:
    """More of them as the hits run out."""
    d = "".join(_SPLITS[: (spec.wear > 0) + (spec.wear > 0.5)])
    return stroke(d, WHITE, 5, 0.55) + stroke(d, INK, 3) if d else ""


def wall(spec: Spec) -> str:
    if spec.icon:
        joints = "M7 36H93M7 52H93M7 68H93M36 21V36M65 21V36M21 36V52M50 36V52M79 36V52"
        joints += "M36 52V68M65 52V68M21 68V83M50 68V83M79 68V83"
        return solid(box(5, 19, 95, 85, 6), _BRICK, 2.4) + stroke(joints, _MORTAR, 3)
    joints = "M-45 0H45M-24-7V0M0-7V0M24-7V0M-36 0V7M-12 0V7M12 0V7M36 0V7"
    bar = solid(box(-BOX / 2 + 2.4, -8, BOX / 2 - 2.4, 8, 3), _BRICK, 2.4)
    return along(spec, bar + stroke(joints, _MORTAR, 1.7, 0.9) + splits(spec))


def fence(spec: Spec) -> str:
    """A second hit thickens it and darkens the wood, and a third binds it with iron."""
    layers = min(spec.hits, 3)
    wood = mix("#f3cb8a", "#b8763a", (layers - 1) / 2)
    if spec.icon:
        pickets = (
            rounded([(x - 9, 90), (x - 9, 24), (x, 9), (x + 9, 24), (x + 9, 90)], 2)
            for x in (21, 50, 79)
        )
        rails = box(4, 34, 96, 46, 2) + box(4, 64, 96, 76, 2)
        return solid(rails, lit(wood, -0.25)) + "".join(solid(d, wood) for d in pickets)
    half = 2 + 1.8 * layers
    post = STEEL if layers == 3 else lit(wood, 0.15)
    return along(
        spec,
        solid(box(-44, -half, 44, half, 2), wood)
        + (stroke("M-36 0H36", lit(wood, -0.6), 1.5) if layers > 1 else "")
        + splits(spec)
        + "".join(solid(box(x - 7, -9.5, x + 7, 9.5, 4), post) for x in (-41, 41))
        + (
            rivets([(-41, 0), (41, 0)])
            if layers == 3
            else fill(disc(-41, 0, 2.4) + disc(41, 0, 2.4), lit(wood, -0.6))
        ),
    )


def iron_wall(spec: Spec) -> str:
    if spec.icon:
        studs: list[Point] = [(x, y) for x in (15, 41, 59, 85) for y in (29, 52, 75)]
        plates = solid(box(5, 19, 95, 85, 4), _IRON, 2.4) + stroke("M50 20V84", INK, 3)
        return plates + rivets(studs, 3.2)
    bar = box(-BOX / 2 + 3, -10, BOX / 2 - 3, 10, 2)
    plate = stroke(bar, WHITE, 6, 0.6) + outlined(bar, "#2b3145", INK, 2)
    return along(spec, plate + rivets([(x, 0) for x in (-36, -12, 12, 36)], 3.6) + splits(spec))


def iron_fence(spec: Spec) -> str:
    """Spikes on a rail, which thickens with each hit up to three."""
    if spec.icon:
        spears = "".join(f"M{x} 88V24" for x in (17, 39, 61, 83))
        tips = "".join(rounded([(x, 6), (x + 8, 25), (x - 8, 25)], 1) for x in (17, 39, 61, 83))
        return edged(spears + "M7 42H93M7 74H93", STEEL, 5) + solid(tips, STEEL, 1.6)
    spikes = "".join(
        rounded([(x, -14), (x + 7, 0), (x, 14), (x - 7, 0)], 1) for x in (-39, -19, 19, 39)
    )
    rail = edged("M-43 0H43", _IRON, 1 + 2 * min(spec.hits, 3))
    return along(spec, rail + outlined(spikes, "#dfe5ee", INK, 2) + splits(spec))
