"""What falls like a tile and is none."""

from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    at,
    disc,
    domed,
    fill,
    graded,
    moved,
    outlined,
    polar,
    rounded,
    stroke,
)
from tilewright.resources.art.elements.parts import cracks, edged, solid
from tilewright.resources.art.elements.spec import Spec
from tilewright.resources.art.tiles import footing


def core(_: Spec) -> str:
    shell = disc(50, 48, 38)
    clamps = "".join(
        f"M{at(polar(27, turn, (50, 48)))}L{at(polar(38, turn, (50, 48)))}"
        for turn in range(45, 360, 90)
    )
    chevrons = "M39 37L50 46L61 37M39 51L50 60L61 51"
    return (
        fill(disc(50, 54, 39), "#000000", 0.2)
        + stroke(shell, INK, 4)
        + graded(shell, "#ffffff", "#b7c2d6", "#66728c")
        + stroke(clamps, INK, 11)
        + stroke(clamps, "#ffc53d", 7)
        + stroke(disc(50, 48, 26), INK, 4)
        + domed(disc(50, 48, 26), "#3a5fb0", "#1a2a5e", "#0d1430")
        + stroke(chevrons, "#4fe3ff", 11, 0.3)
        + stroke(chevrons, "#d6fbff", 5.2)
    )


def egg(spec: Spec) -> str:
    shell = "M50 7C69 7 83 37 83 57C83 78 68 89 50 89C32 89 17 78 17 57C17 37 31 7 50 7Z"
    spots = ((62, 32, 4), (69, 56, 5.5), (52, 73, 4.5), (32, 62, 4), (51, 50, 2.8), (66, 73, 2.2))
    return (
        footing(shell, "#a8845a")
        + domed(shell, WHITE, "#fbefd6", "#d8b98a")
        + fill("".join(disc(*spot) for spot in spots), "#b07f4a", 0.7)
        + stroke("M29 42Q32 27 41 19", WHITE, 4.6)
        + cracks(spec, "#4a2c1c")
    )


def sponge(spec: Spec) -> str:
    body = "M16 20Q33 14 50 20Q67 14 84 20Q93 22 91 34Q87 44 91 54"
    body += "V72Q91 82 81 82H19Q9 82 9 72V54Q13 44 9 34Q7 22 16 20Z"
    pad = "M9 65Q30 61 50 65T91 65V72Q91 82 81 82H19Q9 82 9 72Z"
    pores = (
        (26, 34, 6),
        (47, 46, 7),
        (72, 33, 6.5),
        (24, 53, 4),
        (73, 52, 4.5),
        (50, 28, 3),
        (61, 57, 2.3),
    )
    holes = "".join(disc(*pore) for pore in pores)
    suds = "".join(
        outlined(disc(*sud), "#f2fbff", "#35608f", 1.7) for sud in ((80, 16, 8), (66, 10, 4.5))
    )
    return (
        footing(body, "#c9971c")
        + graded(body, "#ffef8f", "#f2c230")
        + moved(fill(holes, "#fff9cf"), 0.8, 1.4)
        + fill(holes, "#96600e")
        + graded(pad, "#25875a", "#124d38")
        + suds
        + cracks(spec, "#5c3a08")
    )


def acorn(_: Spec) -> str:
    nut = "M22 42H78C80 68 66 82 55 86L50 91L45 86C34 82 20 68 22 42Z"
    cap = "M13 43C13 10 87 10 87 43Q87 50 78 49Q50 44 22 49Q13 50 13 43Z"
    scales = "".join(
        f"M{x - 6} {y}q6 8 12 0"
        for y, xs in ((26, (37, 50, 63)), (35, (24, 37, 50, 63, 76)))
        for x in xs
    )
    return (
        edged("M50 21Q49 11 58 7", "#8a5a30", 6, "#33190f")
        + footing(nut, "#a8642a")
        + domed(nut, "#ffd998", "#e3a04c", "#a8642a")
        + stroke("M32 57Q33 68 41 75", WHITE, 4.2, 0.75)
        + solid(cap, "#74441f")
        + stroke(scales, "#dcb07a", 2.2, 0.85)
    )


def berry(_: Spec) -> str:
    body = "M50 24C72 14 90 26 85 47C81 66 63 90 50 90C37 90 19 66 15 47C10 26 28 14 50 24Z"
    leaves = [
        (50, 16),
        (72, 11),
        (67, 22),
        (82, 32),
        (62, 31),
        (50, 44),
        (38, 31),
        (18, 32),
        (33, 22),
        (28, 11),
    ]
    seeds = (
        (27, 46),
        (40, 52),
        (60, 52),
        (73, 46),
        (33, 63),
        (50, 63),
        (67, 63),
        (43, 76),
        (57, 76),
    )
    return (
        footing(body, "#c81e45")
        + domed(body, "#ff6b78", "#d81f45", "#8f1038")
        + stroke("".join(f"M{x} {y - 1.5}v3" for x, y in seeds), "#fff0b8", 4)
        + solid(rounded(leaves, 2), "#6fd05a", 1.8)
        + edged("M50 21Q49 12 53 6", "#8fe070", 3.6, "#24471b")
    )


def melon(_: Spec) -> str:
    rind, pith, flesh = (
        f"M{50 - reach} 30A{reach} {reach + 6} 0 0 0 {50 + reach} 30Z" for reach in (44, 36, 31)
    )
    pips = ((32, 40), (50, 42), (68, 40), (40, 54), (60, 54))
    slice_ = (
        footing(rind, "#1f8a3c")
        + graded(rind, "#3fb657", "#14692e")
        + fill(pith, "#effbd0")
        + graded(flesh, "#ff7a85", "#e8304f")
        + stroke("".join(f"M{x} {y - 2}v3" for x, y in pips), INK, 4.2)
        + stroke("M24 34H44", WHITE, 2.6, 0.7)
    )
    return moved(moved(slice_, -50, -50), 50, 49, turn=-18)
