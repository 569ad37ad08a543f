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


def amber(spec: Spec) -> str:
    """A drop of resin, thick at the rim and clear in the middle."""
    drop = spec.inset(5, 30)
    glint = f"M{spec.width - 17} {spec.height - 38}q-1 20-21 21"
    return (
        fill(drop, "#ffa51f", 0.85 if spec.icon else 0.3)
        + stroke(spec.inset(10, 26), "#ffb52e", 10, 0.7)
        + edged(drop, "#ffab24", 3.4, "#6e3404")
        + stroke("M16 40Q16 17 38 16M50 15h.1", WHITE, 5.5, 0.9)
        + stroke(glint, "#fff0b8", 3.4, 0.9)
    )


def casket(spec: Spec) -> str:
    """A chest with a glass front, locked in the lid so that what it holds still shows."""
    right, bottom, x = spec.width - 6, spec.height - 6, spec.width / 2
    lid = f"M6 24V20Q6 6 22 6H{right - 16}Q{right} 6 {right} 20V24Z"
    hole = fill(disc(0, -2.5, 3.8), INK) + fill("M-1.5 0H1.5L3 8H-3Z", INK)
    return (
        fill(spec.inset(8, 6), "#3d1f12" if spec.icon else "#ffe9c2", 0.8 if spec.icon else 0.25)
        + edged(f"M8 22V{bottom - 3}M{right - 2} 22V{bottom - 3}", GOLD, 4, "#4a2a08")
        + solid(lid, "#9a4f28")
        + solid(box(6, bottom - 4, right, bottom + 1, 2), "#7d3d22")
        + solid(box(19, 6, 26, 24, 1) + box(right - 20, 6, right - 13, 24, 1), GOLD, 1.1)
        + moved(solid("M-11-11H11V4Q11 12 0 14Q-11 12-11 4Z", "#ffdf6b", 1.6) + hole, x - 2, 18)
    )


def gate(spec: Spec) -> str:
    """The bars run between the cells, and leave the middle of each clear."""
    right, bottom = spec.width - 7, spec.height - 7
    xs = [x + side for x in range(0, int(spec.width), BOX) for side in (27, 73)]
    bars = "".join(f"M{x} 8V{bottom}" for x in xs)
    bars += "".join(f"M8 {y}H{right}" for y in range(BOX, int(spec.height), BOX))
    return (
        fill(spec.inset(6, 8), "#2d2a5a", 0.8 if spec.icon else 0.28)
        + stroke(bars, INK, 6.4)
        + stroke(bars, "#c9c2f2", 3.4)
        + edged(spec.inset(7, 8), "#7a6ad0", 7)
        + stroke(spec.inset(6, 8), "#c9c2f2", 1.6)
        + "".join(solid(disc(x, y, 6), GOLD, 1.4) for x, y in spec.corners(10))
    )


def husk(spec: Spec) -> str:
    """Leaves cup the piece from below, and reach higher for each hit, up to three."""
    leaves = (
        "M0 46C-26 48-44 34-45 0C-32 16-4 20 0 46Z",
        "M-14 42C-48 34-52-4-38-27C-35-2-24 14-14 42Z",
        "M-38 14C-52-14-40-40-14-45C-30-30-38-12-38 14Z",
    )
    shades = "#c9a55c", "#a67f3e", "#7f5c2c"
    layers = list(zip(leaves, shades, strict=True))[: min(spec.hits, 3)]
    side = "".join(solid(leaf, shade, 1.7) for leaf, shade in reversed(layers))
    side += stroke("M-6 41Q-26 35-37 17", "#fff0c4", 2)
    kernel = outlined(disc(0, 0, 29), "#ff9d3c", "#6e3404", 1.6) * spec.icon
    both = f'{kernel}{side}<g transform="scale(-1 1)">{side}</g>'
    return moved(both + solid(disc(0, 42, 5), "#8a7a3a", 1.2), 50, 50)


def glass(spec: Spec) -> str:
    """A bevelled pane. Each hit, up to three, deepens the bevel."""
    depth = 5 + 3.5 * min(spec.hits, 3)
    pane, inner = spec.inset(3.5, 3), spec.inset(3.5 + depth, 2)
    mitres = zip(spec.corners(4.5), spec.corners(3.5 + depth), strict=True)
    return (
        fill(pane, "#9ff0dc", 0.75 if spec.icon else 0.16)
        + fill(pane + inner, "#5fd9c0", 0.62)
        + stroke("".join(f"M{at(a)}L{at(b)}" for a, b in mitres) + inner, WHITE, 1.8, 0.9)
        + stroke(pane, "#12665c", 2.8)
        + stroke("M22 44L44 22M23 56L30 49", WHITE, 3.6, 0.75)
    )
