"""Sprites put together as SVG: a piece, an element, an objective, a whole board."""

from collections.abc import Iterable

from tilewright.engine import classic
from tilewright.engine.elements import Element
from tilewright.engine.level import Charge, Level, Objective
from tilewright.engine.palette import Look, look_of
from tilewright.engine.position import Position
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.art import marks
from tilewright.resources.art.blanks import BLANKS
from tilewright.resources.art.drawing import BOX, Sprite, document, moved, tag
from tilewright.resources.art.ground import MARGIN, ground, open_cells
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
    charge: Charge | None = None,
    rulebook: Rulebook = CLASSIC,
    size: int = BOX,
) -> str:
    sprites = [piece(symbol, look_of(symbol, rulebook.kinds.get(symbol), look), rulebook)]
    if charge:
        sprites.append(marks.charge_mark(charge, rulebook.charges.get(charge)))
    return sprites_svg(sprites, size)


def charge_svg(charge: Charge, size: int = BOX, rulebook: Rulebook = CLASSIC) -> str:
    return sprites_svg([marks.charge_icon(charge, rulebook.charges.get(charge))], size)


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
    pitch, top = BOX * QUEUE_SCALE, 0.0
    for col, queue in sorted(level.refill.queues.items()) if queues else ():
        for index, symbol in enumerate(queue[:_PICTURED_QUEUE]):
            x, y = col * BOX + (BOX - pitch) / 2, -MARGIN - (index + 1) * pitch
            placed.append((level_piece(level, symbol), x, y, QUEUE_SCALE))
            top = min(top, y)
    used = sorted({sprite.name: sprite.markup for sprite, *_ in placed}.items())
    markup = (
        tag("defs", "".join(tag("g", markup, id=name) for name, markup in used))
        + ground(open_cells(level.board), dark)
        + "".join(moved(f'<use xlink:href="#{s.name}"/>', *place) for s, *place in placed)
    )
    width, height = level.cols * BOX + 2 * MARGIN, level.rows * BOX + 2 * MARGIN - top
    return document(markup, (-MARGIN, top - MARGIN, width, height), cell / BOX)
