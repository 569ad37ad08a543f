"""Sprites put together as SVG: a piece, an element, an objective, a whole board."""

from collections.abc import Iterable

from tilewright.engine import classic
from tilewright.engine.elements import Element
from tilewright.engine.grid import Direction
from tilewright.engine.level import Level, Objective
from tilewright.engine.palette import Look, look_of
from tilewright.engine.position import Position
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.art.blanks import BLANKS
from tilewright.resources.art.charges import charge_icon, charge_sprite, sort_of
from tilewright.resources.art.drawing import BOX, Sprite, document, moved, tag
from tilewright.resources.art.ground import MARGIN, ground, open_cells
from tilewright.resources.art.lanes import lanes
from tilewright.resources.art.likeness import element_icon as element_icon
from tilewright.resources.art.likeness import element_sprite as element_sprite
from tilewright.resources.art.objectives import objective_sprite as objective_sprite
from tilewright.resources.art.scene import figures
from tilewright.resources.art.tiles import tile

QUEUE_SCALE = 0.56  # of a cell, for a piece that waits in a queue
_PICTURED_QUEUE = 8


def piece(symbol: str, look: Look | None = None, rulebook: Rulebook = CLASSIC) -> Sprite:
    """What a symbol of a queue stands for, or one of a board that is no element's."""
    if symbol == classic.CORE:
        return element_sprite(rulebook[classic.SUPPLIED])
    return BLANKS.get(symbol) or tile(look_of(symbol, look))


def level_piece(level: Level, symbol: str) -> Sprite:
    return piece(symbol, level.look(symbol), level.rulebook)


def sprites_svg(sprites: Iterable[Sprite], size: int = BOX) -> str:
    """`size` is a cell's side in pixels."""
    sprites = list(sprites)
    rows, cols = max((sprite.size for sprite in sprites), default=(1, 1))
    markup = "".join(sprite.markup for sprite in sprites)
    return document(markup, (0, 0, cols * BOX, rows * BOX), size / BOX)


def piece_svg(
    symbol: str,
    look: Look | None = None,
    *,
    charge: str | None = None,
    rulebook: Rulebook = CLASSIC,
    size: int = BOX,
) -> str:
    sprites = [piece(symbol, look_of(symbol, rulebook.kinds.get(symbol), look), rulebook)]
    if charge:
        sort = sort_of(rulebook, charge)
        sprites = [*sprites * sort.has_kind, charge_sprite(sort)]
    return sprites_svg(sprites, size)


def charge_svg(charge: str, size: int = BOX, rulebook: Rulebook = CLASSIC) -> str:
    return sprites_svg([charge_icon(sort_of(rulebook, charge))], size)


def element_svg(element: Element, look: Look | None = None, size: int = BOX) -> str:
    """Its icon."""
    return sprites_svg([element_icon(element, look)], size)


def objective_svg(level: Level, objective: Objective, size: int = BOX) -> str:
    return sprites_svg([objective_sprite(level, objective)], size)


def board_svg(
    level: Level,
    position: Position | None = None,
    *,
    dark: bool = False,
    cell: int = 48,
    queues: bool = False,
) -> str:
    """The level as painted, or a position in it. `cell` is a cell's side in pixels."""
    placed: list[tuple[Sprite, float, float, float]] = [
        (each.sprite, each.cell.col * BOX, each.cell.row * BOX, 1.0)
        for each in figures(level, position or Position.painted(level))
    ]
    pitch, reach = BOX * QUEUE_SCALE, dict.fromkeys(Direction, float(MARGIN))
    for _, queue, side, line, _ in sorted(lanes(level)) if queues else ():
        (down, across), middle = side.shift, (line + 0.5) * BOX
        rim = {Direction.DOWN: level.rows, Direction.RIGHT: level.cols}.get(side, 0) * BOX
        for index, symbol in enumerate(queue[:_PICTURED_QUEUE]):
            out = rim + (down + across) * (MARGIN + (index + 0.5) * pitch)
            x, y = (middle, out) if down else (out, middle)
            placed.append((level_piece(level, symbol), x - pitch / 2, y - pitch / 2, QUEUE_SCALE))
            reach[side] = max(reach[side], MARGIN + (index + 1) * pitch)
    used = sorted({sprite.name: sprite.markup for sprite, *_ in placed}.items())
    markup = (
        tag("defs", "".join(tag("g", markup, id=name) for name, markup in used))
        + ground(open_cells(level.board), dark)
        + "".join(moved(f'<use xlink:href="#{s.name}"/>', *place) for s, *place in placed)
    )
    above, after, below, before = reach.values()
    width, height = before + level.cols * BOX + after, above + level.rows * BOX + below
    return document(markup, (-before, -above, width, height), cell / BOX)
