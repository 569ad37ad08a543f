"""The blocks that are built: each is redrawn to fill its rectangle."""

import math

from tilewright.engine.palette import BUILT_IN
from tilewright.resources.art.drawing import (
    BOX,
    INK,
    SPECTRUM,
    WHITE,
    at,
    box,
    disc,
    fill,
    graded,
    hex_colour,
    lit,
    mix,
    moved,
    number,
    numeral,
    outlined,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements.badges import silhouette
from tilewright.resources.art.elements.parts import (
    GOLD,
    STEEL,
    cracks,
    rivets,
    solid,
)
from tilewright.resources.art.elements.spec import Spec


def crate(spec: Spec) -> str:
    """Each layer, up to five, adds to the build and darkens the wood."""
    layers = min(spec.hits, 5)
    wood = mix("#eebb72", "#a4622c", (layers - 1) / 4)
    edge = lit(wood, -0.62)
    body, panel = spec.inset(6, 9), spec.inset(19, 2)
    a, b, c, d = map(at, spec.corners(20))
    braces = ("", f"M{d}L{b}", f"M{d}L{b}M{a}L{c}")[min(layers, 3) - 1]
    frame = ("#dfe5ee", "#7c879c") if layers == 5 else (lit(wood, 0.3), lit(wood, -0.08))
    seams = (18.5 + (spec.height - 37) * i / 3 for i in (1, 2))
    parts = [
        stroke(body, edge, 4),
        graded(body, lit(wood, -0.2), lit(wood, -0.04)),
        stroke("".join(f"M{at((20, y))}H{number(spec.width - 20)}" for y in seams), edge, 2, 0.6),
        spec.centred(stroke("M26 29H46M58 31H73M33 50H60M25 71H38M52 70H74", edge, 1.2, 0.25)),
        stroke(braces, edge, 15) + stroke(braces, lit(wood, 0.2), 11) if braces else "",
        graded(body + panel, *frame),
        stroke(panel, edge, 2.2),
        stroke(f"M16 9.5H{number(spec.width - 16)}", WHITE, 2, 0.45),
    ]
    for i, (x, y) in enumerate(spec.corners(12.5)):
        if layers >= 4:
            plate = [(-6.5, -6.5), (19.5, -6.5), (19.5, 6.5), (6.5, 6.5), (6.5, 19.5), (-6.5, 19.5)]
            parts.append(moved(outlined(rounded(plate, 5), STEEL, INK, 1.4), x, y, turn=90 * i))
        parts.append(fill(disc(x, y, 2.3), edge))
    if spec.hits > 1 and not spec.icon:
        plaque = outlined(disc(50, 50, 16 if spec.hits < 10 else 19), "#fff6e3", edge, 2.4)
        parts.append(spec.centred(plaque + numeral(spec.hits, 50, 50, 1.08, edge)))
    return "".join(parts)


def colour_box(spec: Spec) -> str:
    """A painted case with its kind's shape in a dark window. Tied to none, it shows them all."""
    colour = hex_colour(spec.look.colour) if spec.look else "#d9dde8"
    if spec.look:
        shown = silhouette(spec.look, 50, 50.5, 0.64)
    else:
        places = zip("ROGB", ((36, 36), (64, 36), (36, 65), (64, 65)), strict=True)
        shown = "".join(silhouette(BUILT_IN[kind], x, y, 0.32) for kind, (x, y) in places)
    return (
        solid(spec.inset(6, 7), colour)
        + cracks(spec, lit(colour, -0.68))
        + outlined(spec.inset(18, 9), mix(colour, "#0d0f18", 0.85), lit(colour, 0.7), 2.2)
        + rivets(spec.corners(12.5), 2.4)
        + spec.centred(shown)
    )


def steel_box(spec: Spec) -> str:
    """Hazard stripes and a blast sign say that only a charge will do."""
    right, bottom = spec.width - 6, spec.height - 6
    parts = [solid(spec.inset(6, 5), "#9fb0c6")]
    stripes = round((spec.width - 12) / 22)
    pitch = (spec.width - 12) / stripes
    for top in (8, bottom - 17):
        bars = "".join(f"M{at((7 + pitch * i, top + 15))}l9-15h11l-9 15Z" for i in range(stripes))
        parts += [
            outlined(box(7, top, right - 1, top + 15, 1), "#ffd23c", INK, 1.5),
            fill(bars, INK),
        ]
    blast = rounded(star(8, 21, 10), 1)
    return (
        "".join(parts)
        + rivets([(x, y) for x in (15, right - 9) for y in (34, bottom - 28)])
        + spec.centred(moved(fill(blast, WHITE, 0.7), 1, 1.6) + fill(blast, "#303a50"))
        + cracks(spec)
    )


def cupboard(spec: Spec) -> str:
    """One jar stands on its shelves for each hit that is left."""
    wood, places = "#b9773a", min(spec.most, 15)
    width, height = spec.width - 24, spec.height - 28
    shelves = max(1, min(places, round(math.sqrt(places * height / width / 1.6))))
    across = math.ceil(places / shelves)
    step, rise = width / across, height / shelves
    scale = min(step / 20, (rise - 4) / 29)
    parts = [
        solid(box(7, 8, spec.width - 7, spec.height - 5, 3), wood, 1.5),
        graded(box(12, 16, spec.width - 12, spec.height - 12, 1), "#26140f", "#4a2a1a"),
        solid(box(3.5, 4, spec.width - 3.5, 13, 3), lit(wood, 0.15), 1.3),
    ]
    for shelf in range(shelves):
        y = 16 + rise * (shelf + 1)
        parts.append(solid(box(10, y - 2, spec.width - 10, y + 1.5, 1), lit(wood, 0.2), 0.8))
    for i in range(min(spec.hits, places)):
        shelf, place = divmod(i, across)
        x, y = 12 + step * (place + 0.5), 13.4 + rise * (shelves - shelf)
        parts.append(moved(_jar(SPECTRUM[(i * 2 + i // 3) % len(SPECTRUM)]), x, y, scale))
    return "".join(parts)


def _jar(colour: str) -> str:
    """It stands on the origin."""
    return (
        solid(
            "M-5-22C-5-19-8-19-8-15V-3Q-8 0-5 0H5Q8 0 8-3V-15C8-19 5-19 5-22Z",
            lit(colour, 0.2),
            0.7,
        )
        + solid(box(-6.5, -26, 6.5, -21.5, 1.5), "#f3ead8", 0.7)
        + fill(box(-5, -13, 5, -5, 2), "#fffaf0")
    )


def fireworks_crate(spec: Spec) -> str:
    top, right, bottom = spec.height - 42, spec.width - 6, spec.height - 6
    rockets = 2 * round(spec.width / BOX) + 1
    parts = [outlined(spec.inset(6, 9), "#232a5c", "#10132e", 1.5)]
    sparks = (star(4, 5, 1.5, (spec.width * share, 14)) for share in (0.15, 0.36, 0.65, 0.86))
    parts.append(fill("".join(rounded(spark, 0.4) for spark in sparks), "#fff3b0"))
    for i in range(rockets):
        x, nose = 24 + (spec.width - 48) * i / (rockets - 1), 9 if i % 2 else 18
        colour = ("#38b6ff", "#ff5a6e", "#3ddc84")[i % 3]
        bands = "".join(f"M-8 {y}l16-5v6l-16 5Z" for y in range(25, int(top - nose), 13))
        rocket = (
            solid(box(-8, 16, 8, top - nose + 10, 1), "#fff6e3", 1)
            + fill(bands, colour)
            + solid(rounded([(0, -1), (12.5, 18), (-12.5, 18)], 2), colour, 1)
        )
        parts.append(moved(rocket, x, nose))
    front = box(5, top, right + 1, bottom + 1, 4)
    return "".join(parts) + (
        solid(front, "#cf8f48", 1.5)
        + stroke(
            "".join(f"M{at((6, top + y))}H{number(right)}" for y in (12, 25)), "#5c3320", 1.3, 0.7
        )
        + "".join(solid(box(x, top, x + 10, bottom + 1, 2), "#e6b069", 0.9) for x in (5, right - 9))
        + outlined(
            rounded(star(9, 17, 9, (spec.width / 2, top + 18)), 1), "#ffe45c", "#7a1420", 1.8
        )
        + fill(disc(spec.width / 2, top + 18, 4.5), "#e5383f")
    )


def present(spec: Spec) -> str:
    x, right, bottom = spec.width / 2, spec.width - 6, spec.height - 6
    loops = "M0 0C-10-26-36-26-31-9C-29-1-12 1 0 0ZM0 0C10-26 36-26 31-9C29-1 12 1 0 0Z"
    bow = (
        solid(loops, "#ffdf6b")
        + stroke("M-6-3L-20-10M6-3L20-10", "#a06a10", 3)
        + solid(disc(0, -2, 6.5), GOLD, 1.6)
    )
    return (
        solid(box(12, 44, right - 6, bottom, 5), "#c92f5c")
        + fill(box(12, 46, right - 6, 55, 1), INK, 0.3)
        + solid(box(6, 29, right, 48, 4), "#e8476f")
        + solid(box(x - 8, 29, x + 8, bottom, 1), "#ffdf6b", 1.3)
        + moved(bow, x, 27)
    )
