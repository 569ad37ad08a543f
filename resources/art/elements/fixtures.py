"""The blocks that are no boxes: stone, moss, and the sources of moss and of letters."""

from tilewright.resources.art.drawing import (
    WHITE,
    Point,
    box,
    disc,
    domed,
    fill,
    graded,
    outlined,
    stroke,
)
from tilewright.resources.art.elements.parts import GOLD, about, cracks, edged, solid
from tilewright.resources.art.elements.spec import Spec
from tilewright.resources.art.tiles import cut_gem, footing


def stone(spec: Spec) -> str:
    right, bottom = spec.width - 6, spec.height - 9
    points: list[Point] = [(19, 6), (right - 17, 6), (right, 21), (right, bottom - 15)]
    points += [(right - 14, bottom), (22, bottom), (6, bottom - 13), (6, 20)]
    veins = "M63 18L57 33L65 42L61 52M57 33L47 36M19 63L32 60L39 69"
    pits = disc(34, 35, 2.6) + disc(69, 66, 3) + disc(59, 71, 1.7)
    return (
        cut_gem(points, 6, 0.74, "#7f8898")
        + spec.centred(stroke(veins, "#3b4050", 2.4, 0.7) + fill(pits, "#3b4050", 0.35))
        + cracks(spec)
    )


def moss(spec: Spec) -> str:
    return fill(spec.inset(18, 4), "#24471b") + spec.tiled(_moss_patch())


def _moss_patch() -> str:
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


def spring(_: Spec) -> str:
    """A stone fountain, mossy from its own green water."""
    jets = "M50 56V14M50 46C46 12 22 10 18 42M50 46C54 12 78 10 82 42"
    pool = "M8 60C8 44 92 44 92 60C92 74 8 74 8 60Z"
    clumps = [(15, 84, 10), (29, 88, 7), (85, 84, 10), (72, 89, 6)]
    return (
        solid("M7 60H93L87 87Q50 100 13 87Z", "#8d96a8")
        + stroke("M30 72L32 90M50 73V93M70 72L68 90", "#3b4050", 2.2, 0.8)
        + edged(pool, "#d5dae4", 5, "#3b4050")
        + graded("M13 60C13 48 87 48 87 60C87 70 13 70 13 60Z", "#15452f", "#3f9a55")
        + edged(jets, "#a6f0a0", 8, "#14391c")
        + stroke(jets, WHITE, 2.4, 0.85)
        + moss_clumps(clumps)
    )


def moss_clumps(clumps: list[tuple[int, int, int]]) -> str:
    """Each is a middle and a radius."""
    return "".join(
        stroke(disc(*c), "#14290f", 3.6) + domed(disc(*c), "#93bd45", "#55862a", "#2a511d")
        for c in clumps
    )


def mailbox(_: Spec) -> str:
    body = "M13 84V42C13-5 87-5 87 42V84Z"
    return (
        solid(body, "#2a5fc4")
        + stroke("M21 32Q24 18 38 14", WHITE, 3.6, 0.65)
        + solid(box(7, 81, 93, 94, 4), "#23407f")
        + outlined(box(23, 31, 77, 43, 5), "#0d1430", GOLD, 2.6)
        + about(letter(Spec()), 50, 57, 0.56)
    )


def letter(_: Spec) -> str:
    paper = box(8, 20, 92, 78, 6)
    return (
        footing(paper, "#5b6580")
        + graded(paper, WHITE, "#efe4cc")
        + stroke("M11 75L39 48M89 75L61 48", "#9a8f7c", 2.8)
        + stroke("M11 23L50 56L89 23", "#4a4458", 4)
        + solid(disc(50, 55, 9), "#d92f3f", 1.3)
    )
