"""What the art shows, in words, for tooltips and screen readers."""

from tilewright.engine.grid import Cell
from tilewright.engine.level import CORE, CRATES, DEALT, EMPTY, HOLE, MOSS, STONE, Charge, Level
from tilewright.engine.position import Position

_NAMES = {
    DEALT: "dealt cell",
    HOLE: "hole",
    CORE: "core",
    STONE: "stone",
    MOSS: "moss",
    EMPTY: "empty",
    **{layers: f"crate of {layers} layer{'s' * (layers != '1')}" for layers in CRATES},
}


def name_symbol(level: Level, symbol: str) -> str:
    return _NAMES.get(symbol) or level.look(symbol).name or symbol


def name_charge(charge: Charge) -> str:
    return charge.value.replace("_", " ")


def describe(level: Level, position: Position, cell: Cell) -> str:
    """For example "red hexagon, row beam, locked, 2 jelly"."""
    words = [name_symbol(level, position[cell])]
    if cell in position.charges:
        words.append(name_charge(position.charges[cell]))
    if cell in position.worth:
        words.append(f"worth {position.worth[cell]} times")
    if cell in position.locks:
        words.append("locked")
    if position.jelly.get(cell):
        words.append(f"{position.jelly[cell]} jelly")
    return ", ".join(words)
