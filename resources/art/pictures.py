"""Sprites put together: a piece, a cell, an objective, a whole board."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tilewright.engine.grid import Cell
from tilewright.engine.level import CORE, EMPTY, HOLE, MOSS, Charge, Goal, Level, Objective
from tilewright.engine.palette import Look, look_of
from tilewright.engine.position import Position
from tilewright.resources.art import marks
from tilewright.resources.art.blocks import block
from tilewright.resources.art.drawing import (
    BOX,
    Sprite,
    disc,
    document,
    fill,
    moved,
    star,
    tag,
)
from tilewright.resources.art.ground import MARGIN, ground, open_cells
from tilewright.resources.art.layers import BLOCKS
from tilewright.resources.art.tiles import cut_gem, tile

QUEUE_SCALE = 0.56  # of a cell, for a piece that waits in a queue
_PICTURED_QUEUE = 8


def piece(symbol: str, look: Look | None = None) -> Sprite:
    return block(symbol) or tile(look_of(symbol, look))


@lru_cache(maxsize=1024)
def piece_sprites(
    symbol: str,
    look: Look | None = None,
    charge: Charge | None = None,
    worth: int = 1,
    locked: bool = False,
    on_jelly: bool = False,
) -> tuple[Sprite, ...]:
    """A piece and what it wears, lowest first."""
    sprites = [piece(symbol, look)]
    if on_jelly and symbol in BLOCKS:  # at full size it would hide the jelly
        name, markup = sprites[0]
        sprites = [Sprite(f"{name}-inset", moved(markup, 15, 15, 0.76))]
    if charge:
        sprites.append(marks.charge_mark(charge))
    if locked:
        sprites.append(marks.lock())
    if worth > 1:
        sprites.append(marks.worth_mark(worth))
    return tuple(sprites)


def trappings(position: Position, cell: Cell) -> tuple[Charge | None, int, bool, bool]:
    """All besides its symbol that shapes a piece's sprites, in the order they are asked for."""
    worth, on_jelly = position.worth.get(cell, 1), cell in position.jelly
    return position.charges.get(cell), worth, cell in position.locks, on_jelly


def board_sprites(level: Level, position: Position) -> Iterator[tuple[Cell, Sprite]]:
    """Everything that lies on the ground, lowest first."""
    for cell, layers in sorted(position.jelly.items()):
        if layers:
            yield cell, marks.jelly(layers)
    for cell in level.cells():
        symbol = position[cell]
        if symbol not in (EMPTY, HOLE):
            for sprite in piece_sprites(
                symbol, level.palette.get(symbol), *trappings(position, cell)
            ):
                yield cell, sprite


def sprites_svg(sprites: Iterable[Sprite], size: int = BOX) -> str:
    return document("".join(sprite.markup for sprite in sprites), (0, 0, BOX, BOX), size / BOX)


def piece_svg(
    symbol: str,
    look: Look | None = None,
    *,
    charge: Charge | None = None,
    worth: int = 1,
    locked: bool = False,
    size: int = BOX,
) -> str:
    return sprites_svg(piece_sprites(symbol, look, charge, worth, locked), size)


def charge_svg(charge: Charge, size: int = BOX) -> str:
    return sprites_svg([marks.charge_mark(charge)], size)


def jelly_svg(layers: int, size: int = BOX) -> str:
    return sprites_svg([marks.jelly(layers)], size)


def lock_svg(size: int = BOX) -> str:
    return sprites_svg([marks.lock()], size)


def objective_svg(level: Level, objective: Objective, size: int = BOX) -> str:
    match objective.type:
        case Goal.COLLECT:
            kind = objective.kind or level.kinds[0]
            markup = piece(kind, level.palette.get(kind)).markup
        case Goal.SCORE:
            markup = cut_gem(star(5, 48, 24, (50, 52)), 6, 0.45, "#ffbf2b")
        case Goal.CHARGES:
            bolt = [(60, 16), (55, 43), (72, 43), (41, 85), (46, 57), (28, 57)]
            markup = fill(disc(50, 50, 44), "#5560d8") + cut_gem(bolt, 2, 0.01, "#ffe066")
        case Goal.JELLY:
            markup = moved(marks.jelly(2).markup, 7, 7, 0.86)
        case Goal.LOCKS:
            markup = moved(marks.padlock(), 50, 52, 2.4)
        case _:
            markup = piece({Goal.CORES: CORE, Goal.MOSS: MOSS}.get(objective.type, "1")).markup
    return document(markup, (0, 0, BOX, BOX), size / BOX)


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
        (sprite, col * BOX, row * BOX, 1.0)
        for (row, col), sprite in board_sprites(level, position or Position.painted(level))
    ]
    pitch, top = BOX * QUEUE_SCALE, 0.0
    for col, queue in sorted(level.refill.queues.items()) if queues else ():
        for index, symbol in enumerate(queue[:_PICTURED_QUEUE]):
            x, y = col * BOX + (BOX - pitch) / 2, -MARGIN - (index + 1) * pitch
            placed.append((piece(symbol, level.palette.get(symbol)), x, y, QUEUE_SCALE))
            top = min(top, y)
    used = sorted({sprite for sprite, *_ in placed})
    markup = (
        tag("defs", "".join(tag("g", sprite.markup, id=sprite.name) for sprite in used))
        + ground(open_cells(level.board), dark)
        + "".join(moved(f'<use xlink:href="#{s.name}"/>', *place) for s, *place in placed)
    )
    width, height = level.cols * BOX + 2 * MARGIN, level.rows * BOX + 2 * MARGIN - top
    return document(markup, (-MARGIN, top - MARGIN, width, height), cell / BOX)
