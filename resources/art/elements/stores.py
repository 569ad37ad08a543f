"""Things that are packed, bound or built to hold something."""

from tilewright.resources.art.drawing import (
    BOX,
    INK,
    WHITE,
    box,
    disc,
    domed,
    fill,
    graded,
    lit,
    mix,
    moved,
    number,
    outlined,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements.parts import GOLD, cracks, edged, rivets, solid
from tilewright.resources.art.elements.spec import Spec
from tilewright.resources.art.tiles import footing

ROCKETS = 3  # the most that one bay of an arsenal shows


def _spaced(count: int, middle: float, pitch: float) -> list[float]:
    return [middle + pitch * (n - (count - 1) / 2) for n in range(count)]


def bale(spec: Spec) -> str:
    """It darkens up to five hits, but more than three cords would make a field of them dazzle."""
    layers = min(spec.hits, 5)
    straw = mix("#f4e08c", "#cfa93c", (layers - 1) / 4)
    stalks = "M13 21H41M52 19H85M22 33H60M70 35H88M12 47H33M45 49H80M19 62H52M63 63H88M14 78H44"
    stalks += "M56 80H83"
    xs = _spaced(min(layers, 3), spec.width / 2, 34 if layers == 2 else 26)
    cords = "".join(f"M{number(x)} 7.5V{number(spec.height - 7.5)}" for x in xs)
    return (
        solid(spec.inset(7, 17), straw)
        + spec.centred(
            stroke(stalks, lit(straw, -0.42), 2.2, 0.8)
            + moved(stroke(stalks, WHITE, 1.6, 0.55), 0, 4)
        )
        + stroke(cords, "#6b5420", 6)
        + stroke(cords, "#4f9a6a", 4)
    )


def barrel(spec: Spec) -> str:
    """It darkens up to five hits, and gains hoops up to three."""
    layers = min(spec.hits, 5)
    wood = mix("#cf7f4a", "#8f452a", (layers - 1) / 4)
    body = "M27 11Q50 5 73 11Q97 49 73 86Q50 92 27 86Q3 49 27 11Z"
    hoops = ""
    for y in _spaced(min(layers, 3), 50, 34 if layers == 2 else 22):
        half = 34 - (y - 48.5) ** 2 / 117
        hoops += f"M{number(50 - half)} {number(y)}q{number(half)} 7 {number(2 * half)} 0"
    return (
        footing(body, wood)
        + domed(body, lit(wood, 0.4), wood, lit(wood, -0.3))
        + stroke("M40 14Q28 50 40 88M60 14Q72 50 60 88", lit(wood, -0.55), 2, 0.8)
        + outlined("M28 12Q50 4 72 12Q50 21 28 12Z", lit(wood, 0.55), lit(wood, -0.6), 1.2)
        + stroke(hoops, INK, 7.5)
        + stroke(hoops, "#cfd7e4", 4.5)
    )


def workshop(spec: Spec) -> str:
    """A saw-toothed roof, and a cog in its wall."""
    hall = [(8, 92), (8, 36), (30, 17), (30, 36), (52, 17), (52, 36), (92, 36), (92, 92)]
    cog = rounded(star(8, 25, 17, (46, 64)), 5)
    return (
        outlined(disc(84, 11, 5.5) + disc(69, 9, 3.5), "#eef2f8", "#59627a", 1.2)
        + solid(box(67, 19, 85, 44, 2), "#b9573f")
        + solid(rounded(hall, 3), "#4c6fae")
        + cracks(spec)
        + solid(cog, GOLD)
        + outlined(disc(46, 64, 7), "#22335c", lit(GOLD, -0.68), 1.2)
    )


def arsenal(spec: Spec) -> str:
    """Each cell is a bay, with a rocket for each hit that it has left."""
    cols = round(spec.width / BOX)
    hits = spec.parts or (spec.hits,) * (cols * round(spec.height / BOX))
    bays = (moved(_bay(n), i % cols * BOX, i // cols * BOX) for i, n in enumerate(hits))
    return solid(spec.inset(5, 12), "#b03a48") + "".join(bays) + rivets(spec.corners(11), 2.6)


def _bay(hits: int) -> str:
    shown = min(hits, ROCKETS)
    rocket = (
        solid("M-9 8L-15 27H15L9 8Z", GOLD, 1.2)
        + solid(box(-8.5, -13, 8.5, 24, 2), "#fff6e3", 1.2)
        + fill("M-8.5 0l17-5v7l-17 5ZM-8.5 13l17-5v7l-17 5Z", "#e5383f")
        + solid(rounded([(0, -31), (12, -11), (-12, -11)], 2), "#38b6ff", 1.2)
    )
    scale = min(1, 2.1 / max(1, shown))
    rockets = "".join(moved(rocket, x, 51, scale) for x in _spaced(shown, 50, 32 * scale))
    scorch = fill(rounded(star(9, 24, 12), 2), "#000000", 0.45)
    hollow = outlined(box(15, 15, 85, 85, 10), "#232a5c" if hits else "#4a4048", GOLD, 1.6)
    return hollow + (rockets or scorch)


def parcel(spec: Spec) -> str:
    """Its label is left blank, for the charge that it releases."""
    paper = mix("#a9c4f5", "#6a7fd6", (min(spec.hits, 4) - 1) / 3)
    (x, y), right, bottom = spec.centre, spec.width - 7, spec.height - 7
    string = f"M7 {number(y)}H{number(right)}M{number(x)} 7V{number(bottom)}"
    folds = f"M8 26L26 8M{number(right - 19)} 8l18 18M8 {number(bottom - 19)}l18 18"
    return (
        solid(spec.inset(7, 7), paper)
        + stroke(folds, lit(paper, -0.5), 2, 0.7)
        + edged(string, "#fff6e3", 4, lit(paper, -0.68))
        + outlined(disc(x, y, 29), "#fff6e3", lit(paper, -0.68), 2)
    )


def jelly_pot(spec: Spec) -> str:
    """Its lid goes with the last hit but one."""
    jar = "M27 22H73V29Q88 34 88 52V78Q88 92 74 92H26Q12 92 12 78V52Q12 34 27 29Z"
    jelly = "M17 50Q33 42 50 49T83 48V77Q83 87 73 87H27Q17 87 17 77Z"
    if spec.hits > 1:
        top = solid(box(20, 8, 80, 27, 5), GOLD)
        top += stroke("M32 13V22M44 13V22M56 13V22M68 13V22", lit(GOLD, -0.45), 2)
    else:
        top = solid("M27 22C25 4 75 4 73 22Z", "#ff7ab8") + solid(box(22, 19, 78, 28, 4), "#e6f4ff")
    return (
        outlined(jar, "#dcedf7", "#35486b", 2.2)
        + graded(jelly, "#ff8fc6", "#d62f86")
        + stroke("M24 56V74M24 42Q26 39 30 37", WHITE, 4.4, 0.85)
        + fill(disc(56, 64, 4.5) + disc(44, 75, 3) + disc(68, 58, 2.4), "#ffd6ea", 0.85)
        + top
    )
