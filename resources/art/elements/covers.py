"""What is drawn over a cell. All but the chest leave what they cover legible."""

import math

from tilewright.resources.art.drawing import (
    BOX,
    INK,
    WHITE,
    Point,
    at,
    box,
    disc,
    fill,
    moved,
    number,
    outlined,
    stroke,
)
from tilewright.resources.art.elements.parts import (
    GOLD,
    brass_padlock,
    cracks,
    edged,
    rivets,
    solid,
)
from tilewright.resources.art.elements.spec import Spec


def lock(spec: Spec) -> str:
    """It holds the tile by the corners, as a locked tile still matches and must be legible."""
    if spec.icon:
        return moved(brass_padlock(), 50, 52, 2.4)
    right, bottom = spec.width - 8, spec.height - 8
    frame = spec.inset(7, 15)
    straps = f"M8 30L30 8M{right - 22} 8L{right} 30M8 {bottom - 22}L30 {bottom}"
    return (
        stroke(straps, INK, 9.4, 0.9)
        + stroke(frame, INK, 8.4, 0.9)
        + stroke(straps, "#cfd7e4", 6)
        + stroke(frame, "#b4bfd1", 5)
        + stroke("M7 40V22Q7 7 22 7H50", WHITE, 2, 0.8)
        + moved(brass_padlock(), right - 15, bottom - 15, 1.2)
    )


def chain(spec: Spec) -> str:
    """Two chains cross until the last hit, which has one."""
    a, b, c, d = spec.corners(7)
    return (_links(d, b) if spec.hits > 1 else "") + _links(a, c)


def _links(start: Point, end: Point) -> str:
    length = math.dist(start, end)
    rings = round(length / 30)
    pitch = length / rings
    ovals = "".join(box(pitch * i + 4.5, -6, pitch * (i + 1) - 4.5, 6, 7) for i in range(rings))
    bars = "".join(f"M{number(pitch * i - 7)} 0h14" for i in range(1, rings))
    turn = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return moved(edged(ovals, "#f2f5fa", 4) + edged(bars, "#b4bfd1", 4), *start, turn=turn)


def padlock(spec: Spec) -> str:
    """Iron bands, locked low down so that a crate's number still shows."""
    right, bottom = spec.width - 4, spec.height - 4
    bands = [box(x, 4, x + 11, bottom, 2) for x in (16, right - 23)]
    bands.append(box(4, bottom - 21, right, bottom - 10, 2))
    x, y, scale = (50, 56, 1.9) if spec.icon else (spec.width / 2, bottom - 17, 1.15)
    return (
        "".join(
            outlined(band, "#454d66", INK, 1.8) + stroke(band, "#c3ccdc", 1.2) for band in bands
        )
        + rivets([(x, y) for x in (21.5, right - 17.5) for y in (12, bottom - 15.5)])
        + moved(brass_padlock(), x, y, scale)
    )


def chest(spec: Spec) -> str:
    x, right, bottom, seam = spec.width / 2, spec.width - 7, spec.height - 8, spec.height * 0.46
    lid = f"M7 {number(seam)}V36Q7 11 30 11H{number(right - 23)}"
    lid += f"Q{at((right, 11))} {at((right, 36))}V{number(seam)}Z"
    bands = "".join(box(left, 10, left + 10, bottom, 2) for left in (18, right - 21))
    hole = fill(disc(0, -3, 5.5), INK) + fill("M-2 0H2L4.5 12H-4.5Z", INK)
    return (
        solid(box(7, seam, right, bottom, 5), "#6e3620")
        + solid(lid, "#9a4f28")
        + stroke(
            f"M9 28H{number(right - 2)}M8 {number(bottom - 19)}H{number(right - 1)}",
            "#33190f",
            1.8,
            0.7,
        )
        + cracks(spec)
        + solid(bands, GOLD, 1.3)
        + solid(box(5, seam - 4, right + 2, seam + 4, 2), GOLD, 1.4)
        + moved(solid("M-13-14H13V8Q13 18 0 21Q-13 18-13 8Z", "#ffdf6b", 1.8) + hole, x, seam + 3)
    )


def ice(spec: Spec) -> str:
    """A square pane with icicles. It clouds as it thickens."""
    pane, right, bottom = spec.inset(4, 4), spec.width - 4, spec.height - 4
    drips = "".join(
        f"l3 0l6 {drop}l6 {-drop}" for drop in (22, 11, 16, 8, 13, 21) * round(spec.width / BOX)
    )
    frost = f"M{number(spec.width * 0.05)} 9{drips}H{right}V4H4V9Z"
    glare = f"M{right - 36} {bottom - 7}l29-29M{right - 19} {bottom - 7}l12-12M11 54L34 31"
    return (
        fill(pane, "#b8e8ff", 0.8 if spec.icon else 0.26 + 0.06 * min(spec.hits, 3))
        + edged(pane, "#dff6ff", 3, "#2a6a9e")
        + stroke(glare, "#2a6a9e", 6, 0.3)
        + stroke(glare, WHITE, 3.6, 0.9)
        + outlined(frost, "#f2fcff", "#2a6a9e", 1.4)
    )


def bubble(spec: Spec) -> str:
    film = disc(50, 50, 45)
    return (
        fill(film, "#c4ecff", 0.55 if spec.icon else 0.22)
        + stroke(disc(50, 50, 41), "#e2b8ff", 5, 0.5)
        + edged(film, "#e6f9ff", 2.8, "#3b62ad")
        + stroke("M16 42A35 35 0 0 1 36 18", "#3b62ad", 9, 0.4)
        + stroke("M16 42A35 35 0 0 1 36 18M48 15h.1", WHITE, 6.5)
        + stroke("M83 60A35 35 0 0 1 64 82", WHITE, 3.6, 0.85)
        + outlined(disc(86, 86, 8) + disc(11, 88, 5), "#e6f9ff", "#3b62ad", 2)
    )
