"""The marks that a tile carries. They keep to the lower left, which charges leave free."""

from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    disc,
    fill,
    moved,
    numeral,
    outlined,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements.parts import GOLD, edged
from tilewright.resources.art.elements.spec import Spec

URGENT = 3


def placed(spec: Spec, markup: str) -> str:
    """A mark drawn within 25 units of the origin, put in its corner or shown large."""
    return moved(markup, 50, 50, 1.85) if spec.icon else moved(markup, 26, 74)


def timer(spec: Spec) -> str:
    """A stopwatch. Near the end it turns dark and spiked, which shows without colour."""
    if spec.hits <= URGENT and not spec.icon:
        alarm = rounded(star(12, 27, 20, (0, 0)), 1)
        face = stroke(alarm, INK, 6) + outlined(alarm, "#a1061f", WHITE, 1.5)
        return moved(face + numeral(spec.hits, 0, 0, 1.5, WHITE), 30, 70)
    dial = disc(0, 1, 20 if spec.icon else 21)
    watch = edged("M0-19V-24M-4-24H4M15-15L18-18", GOLD, 2.6) + outlined(dial, WHITE, INK, 3)
    if spec.icon:
        hands = fill("M0 1V-16A17 17 0 0 1 14.7 9.5Z", "#ff8a94") + stroke("M0-12V1L9 6", INK, 3.4)
        return moved(watch + hands, 50, 53, 1.8)
    return placed(spec, watch + numeral(spec.hits, 0, 1, 1.38, INK))


def key(spec: Spec) -> str:
    outline = disc(-14, 0, 8) + "M-6 0H24M23 0V10M14 0V8"
    metal = (
        stroke(outline, WHITE, 14.5, 0.9)
        + stroke(outline, INK, 11.5)
        + stroke(outline, "#ffd84a", 6)
    )
    metal += stroke("M-21-3A8 8 0 0 1-15-8M-3-1H22", WHITE, 1.6, 0.8)
    return moved(metal, 49, 49, 1.5, -40) if spec.icon else moved(metal, 33, 78, 1, 12)


def clock(spec: Spec) -> str:
    """An alarm clock with a plus: it gives time, where a timer takes it."""
    bells = outlined(disc(-14, -15, 7) + disc(14, -15, 7), GOLD, INK, 2)
    face = outlined(disc(0, 2, 19), "#1f9d55", INK, 2.6) + fill(disc(0, 2, 14), WHITE)
    hands = stroke("M0-8V2H-7", INK, 3.2)
    plus = outlined(disc(14, 14, 8.5), "#14733d", WHITE, 1.5) + stroke(
        "M9.5 14h9M14 9.5v9", WHITE, 3
    )
    return placed(spec, bells + face + hands + plus)


def clover(spec: Spec) -> str:
    leaf = "M0 0C-15-9-13-22-5-21Q-1-21 0-17Q1-21 5-21C13-22 15-9 0 0Z"
    passes = (
        stroke(leaf, WHITE, 8, 0.9),
        stroke(leaf, "#0d3318", 4.6),
        fill(leaf, "#5fe06f") + stroke("M0-3V-11", "#14733d", 2),
    )
    leaves = "".join(moved(part, 0, 0, turn=90 * n + 45) for part in passes for n in range(4))
    return placed(spec, leaves)
