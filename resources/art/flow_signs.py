"""The drawings of flow. Tiles hide the middle of a cell, so these keep to its edges and corners.

A sign on an edge takes the two cells that share it, as a wall does. It is drawn about the middle
of that edge, with its own cell below, and then turned.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from tilewright.engine.grid import Direction
from tilewright.resources.art.drawing import (
    BOX,
    INK,
    WHITE,
    Sprite,
    box,
    disc,
    fill,
    glyph,
    lit,
    moved,
    numeral,
    outlined,
    rounded,
    stroke,
)
from tilewright.resources.art.elements.parts import about, edged, solid
from tilewright.resources.art.elements.plain import EMBLEMS

SPAWN, EXIT, CURRENT, BELT, FAULT = "#3ecf8e", "#4fe3ff", "#2fa8e8", "#ffc933", "#ff5a5f"
MOST_SUPPLIES_SHOWN = 3
_PAIRS = ("#b46bff", "#ff9a2e", "#ff6fb5", "#22c7c0", "#9ccf2f", "#5b93ff")
_RUBBER = "#1f212b"
_TURNS = {way: 90 * quarters for quarters, way in enumerate(Direction)}
_INWARDS = "M-8-4L0 4L8-4"

Upright = tuple[str, float, float]  # a drawing about the origin that is not turned, and its place


def _on_edge(name: str, side: Direction, markup: str, *upright: Upright) -> Sprite:
    rows, cols = size = (2, 1) if side.shift[0] else (1, 2)
    middle, turn = complex(cols, rows) * BOX / 2, 1j ** (_TURNS[side] // 90)
    markup = moved(markup, middle.real, middle.imag, turn=_TURNS[side])
    for drawn, x, y in upright:
        place = middle + complex(x, y) * turn
        markup += moved(drawn, place.real, place.imag)
    return Sprite(f"{name}-{side}", markup, size)


def _in_cell(name: str, way: Direction, markup: str) -> Sprite:
    """Drawn about the origin, heading up."""
    return Sprite(f"{name}-{way}", moved(markup, BOX / 2, BOX / 2, turn=_TURNS[way]))


@cache
def spawn_point(side: Direction, own: bool) -> Sprite:
    """A chute. One that the level has set up is bolder than a default one."""
    if not own:
        chute = rounded([(-19, -11), (19, -11), (11, 4), (-11, 4)], 3)
        arrow = moved(stroke(_INWARDS, INK, 4), 0, -3.5, 0.7)
        return _on_edge("spawn", side, outlined(chute, lit(SPAWN, 0.35), INK, 1.4) + arrow)
    return _on_edge("spawn-own", side, _chute(34) + moved(stroke(_INWARDS, INK, 4), 0, -2))


def _chute(half: float) -> str:
    return solid(rounded([(-half, -12), (half, -12), (half - 12, 9), (12 - half, 9)], 4), SPAWN)


@cache
def closed_spawn_point(side: Direction) -> Sprite:
    lid = solid(box(-32, -11, 32, 4, 4), "#8791a8")
    return _on_edge("spawn-closed", side, lid + stroke("M-5-8L5 1M5-8L-5 1", INK, 3.2))


def charged(mark: Sprite) -> Sprite:
    """A charge is mostly white, and so would not show in a dispenser's window by itself."""
    return Sprite(f"given-{mark.name}", fill(disc(50, 50, 54), "#5560d8") + mark.markup)


@lru_cache(maxsize=256)
def dispenser(side: Direction, gives: Sequence[Sprite]) -> Sprite:
    """A chute with a window for each thing that it gives."""
    radius = 17 if len(gives) < MOST_SUPPLIES_SHOWN else 14
    window = outlined(disc(0, 0, radius), "#fffaf0", INK, 2)
    windows = (
        (
            window + about(each.markup, 0, 0, radius * 0.0185),
            (2 * radius + 2) * (place - (len(gives) - 1) / 2),
            radius - 12,
        )
        for place, each in enumerate(gives)
    )
    return _on_edge("-".join(["dispenser", *(it.name for it in gives)]), side, _chute(46), *windows)


@cache
def exit_sign(side: Direction, own: bool) -> Sprite:
    arrow = rounded([(-7, 5), (7, 5), (7, -1), (16, -1), (0, -13), (-16, -1), (-7, -1)], 1.5)
    if not own:
        return _on_edge("exit", side, outlined(arrow, EXIT, lit(EXIT, -0.75), 1.5))
    gate = edged("M-36 9V-2H-24M36 9V-2H24", EXIT, 4.5)
    return _on_edge("exit-own", side, gate + moved(outlined(arrow, EXIT, INK, 1.6), 0, 3.5, 1.25))


def pair_colour(number: int | None) -> str:
    return FAULT if number is None else _PAIRS[(number - 1) % len(_PAIRS)]


@lru_cache(maxsize=1024)
def portal(side: Direction, number: int | None, entry: bool) -> Sprite:
    """An entry is a dark mouth and an exit a bright one. A lone end has no number."""
    colour, ring = pair_colour(number), "M-40 5A40 9.5 0 1 1 40 5A40 9.5 0 1 1-40 5Z"
    inside, ink = (INK, WHITE) if entry else (WHITE, INK)
    arrow = moved(stroke(_INWARDS, ink, 4), 0, 5, 0.8, 180 * entry)
    if number is None:
        dashed = f'<g stroke-dasharray="7 11">{edged(ring, colour, 3.5)}</g>'
        mouth, label = fill(ring, inside, 0.45) + dashed, glyph("?", 0, 0, 0.85, ink)
    else:
        mouth = fill(ring, inside) + edged(ring, colour, 4.5)
        label = numeral(number, 0, 0, 0.9, ink)
    badge = outlined(disc(0, 0, 13.5), colour, INK, 1.5) + fill(disc(0, 0, 11.3), inside) + label
    # The two take opposite ends, so that both show where an entry and an exit share an edge.
    name = f"portal-{'entry' if entry else 'exit'}-{number or 'lone'}"
    return _on_edge(name, side, mouth + arrow, (badge, 34, 9))


@cache
def wash(colour: str, opacity: float) -> Sprite:
    return Sprite(
        f"wash-{colour[1:]}-{opacity * 100:.0f}", fill(box(2, 2, 98, 98, 14), colour, opacity)
    )


@cache
def gravity(way: Direction, current: bool) -> Sprite:
    """Arrowheads in the two corners ahead."""
    heads = "".join(
        rounded([(x - 8, -34), (x, -47), (x + 8, -34), (x, -37.5)], 1) for x in (-38, 38)
    )
    if current:
        return _in_cell("current", way, outlined(heads, WHITE, lit(CURRENT, -0.55), 1.8))
    return _in_cell("gravity", way, fill(heads, "#7f8bab"))


@cache
def pull(way: Direction) -> Sprite:
    """An arrow across a cell, where the arrowheads alone would be too small to read."""
    return _in_cell("pull", way, stroke("M0 24V-24M-18-6L0-24L18-6", WHITE, 9))


@cache
def belt(comes: Direction, goes: Direction, rails_only: bool = False) -> Sprite:
    """One cell of a conveyor, by the way that its contents are heading as they come and go."""
    name = "rails" if rails_only else "belt"
    if comes not in goes.sides:
        band, rails = "M-46-50H46V50H-46Z", "M-45-50V50M45-50V50"
        slats = "".join(f"M-42 {y}H42" for y in range(-40, 50, 20))
    else:
        name += f"-{comes}"
        band = "M-46-50V-6Q-46 46 6 46H50V-46H46V-50Z"
        rails = "M-45-50V-6Q-45 45 6 45H50M45-50V-45H50"
        slats = "M-42-40L42-48M-42-14L42-46M-36 18L43-44M-18 36L44-43M14 42L46-42M40 42L48-42"
    drawn = "" if rails_only else fill(band, _RUBBER) + stroke(slats, lit(_RUBBER, 0.25), 3)
    drawn += stroke(rails, INK, 8) + stroke(rails, lit(BELT, -0.12), 4)
    if comes is goes.turned():
        drawn = f'<g transform="scale(-1 1)">{drawn}</g>'
    return _in_cell(name, goes, drawn)


@cache
def belt_arrow(side: Direction, sound: bool) -> Sprite:
    """On the edge by which a conveyor's contents leave a cell."""
    head = rounded([(-15, 8), (0, -9), (15, 8), (0, 3)], 1.5)
    drawn = outlined(head, BELT if sound else FAULT, INK, 2)
    return _on_edge("belt-arrow" if sound else "belt-fault", side, drawn)


@lru_cache(maxsize=256)
def belt_hood(side: Direction, jump: int, leaving: bool, sound: bool) -> Sprite:
    """Where a conveyor goes under the board, or comes up. A jump's two ends share an emblem."""
    hood = solid(box(-47, -7, 47, 8, 5), BELT if sound else FAULT)
    arrows = "".join(
        moved(stroke(_INWARDS, INK, 4.5), x, 0.5, 0.8, 180 * leaving) for x in (-30, 30)
    )
    emblem = moved(fill(EMBLEMS[jump % len(EMBLEMS)], BELT), 0, 0, 0.85)
    name = f"belt-{'down' if leaving else 'up'}-{jump}{'' if sound else '-fault'}"
    return _on_edge(
        name, side, hood + arrows, (outlined(disc(0, 0, 12), INK, BELT, 1.5) + emblem, 0, 1)
    )
