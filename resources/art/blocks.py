"""What fills a cell and is no tile: cores, dealt cells, crates, stones, moss and holes."""

from collections.abc import Callable
from functools import cache, partial

from tilewright.engine.level import CORE, CRATES, DEALT, HOLE, MOSS, STONE
from tilewright.resources.art.drawing import (
    INK,
    WHITE,
    Sprite,
    at,
    box,
    disc,
    domed,
    fill,
    glyph,
    graded,
    lit,
    mix,
    outlined,
    polar,
    rounded,
    stroke,
    tag,
)
from tilewright.resources.art.tiles import cut_gem

_QUIET = "#8791a8"  # reads on the light ground and on the dark


def _core() -> str:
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


def _dealt() -> str:
    return fill(disc(50, 50, 27), "#737f9e", 0.6) + glyph("?", 50, 50, 1.5, "#f2f5fb")


def _hole() -> str:
    """Boards leave a hole blank. This stands for one in palettes and tilesets."""
    edge = box(14, 14, 86, 86, 14)
    dashes = tag("g", stroke(edge, _QUIET, 4.5), stroke_dasharray="9 10.2")
    return dashes + stroke("M38 38L62 62M62 38L38 62", _QUIET, 5)


def _crate(layers: int) -> str:
    """Each layer adds to the build and darkens the wood."""
    wood = mix("#eebb72", "#a4622c", (layers - 1) / 4)
    edge = lit(wood, -0.62)
    body, panel = box(6, 6, 94, 94, 9), box(19, 19, 81, 81, 2)
    braces = ("", "M20 80L80 20", "M20 80L80 20M20 20L80 80")[min(layers, 3) - 1]
    frame = ("#dfe5ee", "#7c879c") if layers == 5 else (lit(wood, 0.3), lit(wood, -0.08))
    parts = [
        stroke(body, edge, 4),
        graded(body, lit(wood, -0.2), lit(wood, -0.04)),
        stroke("M20 39.5H80M20 60.5H80", edge, 2, 0.6),
        stroke("M26 29H46M58 31H73M33 50H60M25 71H38M52 70H74", edge, 1.2, 0.25),
        stroke(braces, edge, 15) + stroke(braces, lit(wood, 0.2), 11) if braces else "",
        graded(body + panel, *frame),
        stroke(panel, edge, 2.2),
        stroke("M16 9.5H84", WHITE, 2, 0.45),
    ]
    for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        if layers >= 4:
            plate = [(44, 44), (18, 44), (18, 31), (31, 31), (31, 18), (44, 18)]
            outline = rounded([(50 + x * a, 50 + y * b) for a, b in plate], 5)
            parts.append(outlined(outline, "#aeb8ca", INK, 1.4))
        parts.append(fill(disc(50 + 37.5 * x, 50 + 37.5 * y, 2.3), edge))
    if layers > 1:
        parts += [
            outlined(disc(50, 50, 16), "#fff6e3", edge, 2.4),
            glyph(str(layers), 50, 50, 1.08, edge),
        ]
    return "".join(parts)


def _stone() -> str:
    points = [(19, 6), (77, 6), (94, 21), (94, 76), (80, 91), (22, 91), (6, 78), (6, 20)]
    cracks = "M63 18L57 33L65 42L61 52M57 33L47 36M19 63L32 60L39 69"
    pits = disc(34, 35, 2.6) + disc(69, 66, 3) + disc(59, 71, 1.7)
    return (
        cut_gem(points, 6, 0.74, "#7f8898")
        + stroke(cracks, "#3b4050", 2.4, 0.7)
        + fill(pits, "#3b4050", 0.35)
    )


def _moss() -> str:
    rim = [(21, 22), (41, 19), (61, 20), (79, 22), (81, 42), (80, 61)]
    rim += [(100 - x, 100 - y) for x, y in rim]
    clumps = [disc(x, y, 15) for x, y in sorted(rim, key=lambda point: point[1])]
    tufts = [disc(*tuft) for tuft in ((38, 38, 16), (63, 42, 15), (36, 62, 13), (58, 63, 15))]
    spores = ((30, 33), (60, 36), (53, 58), (74, 19), (18, 57), (77, 73), (33, 77), (42, 15))
    return (
        stroke("".join(clumps), "#14290f", 4.4)
        + fill(box(18, 18, 82, 82, 4), "#24471b")
        + "".join(domed(clump, "#6f9c35", "#3f6d24", "#24471b") for clump in clumps)
        + "".join(domed(tuft, "#93bd45", "#55862a", "#2a511d") for tuft in tufts)
        + fill("".join(disc(x, y, 2.1) for x, y in spores), "#e3f59a", 0.9)
    )


_BLOCKS: dict[str, tuple[str, Callable[[], str]]] = {
    CORE: ("core", _core),
    DEALT: ("dealt", _dealt),
    HOLE: ("hole", _hole),
    STONE: ("stone", _stone),
    MOSS: ("moss", _moss),
    **{symbol: (f"crate-{symbol}", partial(_crate, int(symbol))) for symbol in CRATES},
}


@cache
def block(symbol: str) -> Sprite | None:
    """None for a symbol that is a kind's letter."""
    if symbol not in _BLOCKS:
        return None
    name, draw = _BLOCKS[symbol]
    return Sprite(name, draw())
