"""What lies under the pieces. A tile hides the middle, so each is known by its rim."""

from tilewright.resources.art.drawing import (
    BOX,
    WHITE,
    box,
    disc,
    fill,
    lit,
    mix,
    moved,
    outlined,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements.parts import GOLD, edged, solid
from tilewright.resources.art.elements.spec import Spec

JELLY_COLOURS = ("#f9a8d2", "#ee6fb5", "#c93a90")
_JELLY_EDGE = "#86175c"


def jelly(spec: Spec) -> str:
    """Deeper jelly is darker, and has one bead for each layer in the corner that tiles leave."""
    layers = min(spec.hits, len(JELLY_COLOURS))
    colour, right, bottom = JELLY_COLOURS[layers - 1], spec.width - 10, spec.height - 10
    beads = "".join(disc(x, y, 5) for x, y in ((12, 12), (26, 9), (9, 26))[:layers])
    shine = f"M42 10H{right - 10}Q{right} 10 {right} 20V27"
    shade = f"M10 {bottom - 16}V{bottom - 10}Q10 {bottom} 20 {bottom}"
    shade += f"H{right - 10}Q{right} {bottom} {right} {bottom - 10}"
    return (
        fill(spec.inset(3, 16), colour)
        + stroke(shade, _JELLY_EDGE, 5, 0.2)
        + stroke(spec.inset(4.5, 15), mix(colour, "#5e0b3e", 0.45 + 0.1 * layers), 4 + 0.6 * layers)
        + stroke(shine, WHITE, 3, 0.75)
        + (_gloss() if spec.icon else "")
        + (
            outlined(beads, WHITE, _JELLY_EDGE, 1.8)
            if spec.hits == layers and not spec.icon
            else ""
        )
    )


def _gloss() -> str:
    """With no tile on it, a bare slab would not look wet."""
    bubbles = disc(66, 60, 10) + disc(44, 72, 6) + disc(70, 36, 4.5)
    return (
        fill(bubbles, WHITE, 0.35)
        + stroke(bubbles, _JELLY_EDGE, 2.4, 0.6)
        + stroke("M22 48Q21 24 44 23M22 61v.1", WHITE, 8, 0.9)
    )


def carpet(spec: Spec) -> str:
    right, bottom = spec.width - 3, spec.height - 3
    tassels = "".join(
        f"M{x} 4V12M{x} {bottom - 1}V{bottom - 9}" for x in range(10, int(right), 10) if x % BOX
    )
    cloth = box(3, 11, right, bottom - 8, 2)
    motif = stroke(rounded(star(2, 24, 30), 2), GOLD, 3) + fill(rounded(star(4, 15, 7), 1), GOLD)
    return (
        stroke(tassels, "#5a3210", 7)
        + stroke(tassels, "#ffe9ad", 4)
        + solid(cloth, "#8a1c38", 1.5)
        + fill(cloth, "#6d1230", 0.6)
        + stroke(box(9, 17, right - 6, bottom - 14, 1), GOLD, 3.2)
        + spec.tiled(motif)
    )


def turf(spec: Spec) -> str:
    """Thin enough to hint at what it buries."""
    green = mix("#4a9e2a", "#22601f", min(spec.hits - 1, 3) / 3)
    tuft = "M-4 7Q-5 0-12-3Q-5-4-2 2Q-4-6-6-10Q0-7 1 1Q2-6 8-9Q5-4 4 3Q7-1 12 0Q6 2 5 7Z"
    spots = ((16, 17), (84, 17), (16, 86), (84, 86))
    blades = "M38 14L36 7M60 13L63 6M9 52L7 44M92 56L94 47M42 94L40 87"
    blades += "M60 94L63 87"
    clump = outlined(tuft, "#c9ee7c", "#1f4d1a", 1.3)
    tufts = "".join(moved(clump, *spot) for spot in spots)
    if spec.icon:
        tufts += moved(clump, 50, 54, 2.7)
    return (
        fill(spec.inset(1.5, 7), green, 0.7)
        + stroke(spec.inset(2, 7), "#2c5f1f", 2.4, 0.8)
        + spec.tiled(stroke(blades, "#1f4d1a", 2.8, 0.8) + tufts)
    )


def statue(spec: Spec) -> str:
    """A golden owl on a dark slab, in tones far enough apart to show through turf."""
    scale = min(spec.width / 200, spec.height / 300) * (1.05 if spec.icon else 1)
    owl = moved(_owl(), spec.width / 2 - 100 * scale, spec.height / 2 - 150 * scale, scale)
    if spec.icon:
        return owl
    return (
        outlined(spec.inset(5, 14), "#3d3560", "#17132b", 2)
        + stroke(spec.inset(8, 12), "#e8d9a8", 3)
        + owl
    )


def _owl() -> str:
    edge = lit(GOLD, -0.68)
    body = "M26 20L66 42Q100 32 134 42L174 20Q186 70 172 112"
    body += "C196 180 172 252 100 252C28 252 4 180 28 112Q14 70 26 20Z"
    wings = "M28 120C70 140 70 200 54 238C20 212 10 166 28 120Z"
    wings += "M172 120C130 140 130 200 146 238C180 212 190 166 172 120Z"
    feathers = "".join(
        f"M{x - 11} {y}q11 16 22 0"
        for x, y in ((86, 158), (114, 158), (100, 184), (86, 210), (114, 210))
    )
    eyes = "".join(
        outlined(disc(x, 86, 29), "#fffbe6", edge, 3.5)
        + fill(disc(x, 86, 14), edge)
        + fill(disc(x - 5, 80, 4.5), WHITE)
        for x in (66, 134)
    )
    return (
        solid(box(24, 250, 176, 282, 8), "#ddd6c4", 4)
        + solid(body, "#ffd35c", 4.5)
        + solid(wings, "#d98f1a", 2.5)
        + stroke(feathers, edge, 5, 0.75)
        + eyes
        + solid("M100 100L113 114L100 138L87 114Z", "#e07b16", 2.5)
        + edged("M66 246V258M80 248V260M120 248V260M134 246V258", GOLD, 9, edge)
    )
