"""The two steps under the other edits: writing cells, and carrying them to another board."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from tilewright.editor.edits import belts
from tilewright.editor.edits.spawns import own_spawns, with_spawns, without_spawns
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Flow, Portal
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import DEALT, HOLE, Level
from tilewright.engine.placing import is_tile, tidy, with_placed

Ways = Callable[[Direction], Direction]


def write(level: Level, symbols: Mapping[Cell, str]) -> Level:
    """Put tiles, holes, or dealt or empty cells in the place of whatever fills these cells.

    Each keeps what it can still carry. A kind that the level lacks is left to the deal.
    """
    new = {
        cell: DEALT if symbol.isalpha() and symbol not in level.kinds else symbol
        for cell, symbol in symbols.items()
        if cell in level
    }
    reshaped = {cell for cell, symbol in new.items() if (symbol == HOLE) != (level[cell] == HOLE)}
    # A spawn point keeps its queue, though another cell may now be its column's top.
    spawns = own_spawns(level) if reshaped else {}
    level = without_spawns(level, spawns)
    kept = [
        one
        for one in level.placed
        if not level.rulebook[one.element].fills or new.keys().isdisjoint(one.cells)
    ]
    charges = {cell: each for cell, each in level.charges.items() if is_tile(new.get(cell, DEALT))}
    board = _spelt(level.rows, level.cols, {cell: level[cell] for cell in level.every_cell()} | new)
    flow = replace(level.flow, conveyors=belts.without(level.flow.conveyors, reshaped))
    level = tidy(with_placed(replace(level, board=board, charges=charges, flow=flow), kept), new)
    return with_spawns(level, spawns) if spawns else level


def carry(
    level: Level, rows: int, cols: int, move: Callable[[Cell], Cell], way: Ways = Direction
) -> Level:
    """The level's cells and flow, moved onto a board of this size, with directions turned `way`.

    A big element keeps its size, and goes whole if any of its cells lands off the board.
    """
    to = {
        cell: new
        for cell in level.every_cell()
        if 0 <= (new := move(cell)).row < rows and 0 <= new.col < cols
    }
    rotates = way(Direction.DOWN) in Direction.DOWN.sides
    level = _crossed(level) if rotates else level
    moved = replace(
        level,
        board=_spelt(rows, cols, {new: level[cell] for cell, new in to.items()}),
        charges={to[c]: each for c, each in level.charges.items() if c in to},
        flow=carried_flow(level.flow, to, way),
    )
    placed = (
        replace(
            one, cell=min(to[c] for c in one.cells), size=one.size[::-1] if rotates else one.size
        )
        for one in level.placed
        if one.cells and all(cell in to for cell in one.cells)
    )
    walls = {one.edge: one for one in _carried_walls(level, to, way)}
    return tidy(with_placed(moved, [*placed, *walls.values()]))


def carried_flow(flow: Flow, to: Mapping[Cell, Cell], way: Ways = Direction) -> Flow:
    """Without what is on cells that `to` lacks. A portal keeps the end that it has left."""
    return Flow(
        gravity=way(flow.gravity),
        currents={to[cell]: way(each) for cell, each in flow.currents.items() if cell in to},
        spawns={to[cell]: spawn for cell, spawn in flow.spawns.items() if cell in to},
        exits=flow.exits and frozenset(to[cell] for cell in flow.exits if cell in to),
        portals=tuple(Portal(*(end and to.get(end) for end in ends)) for ends in flow.portals),
        conveyors=belts.carried(flow.conveyors, to),
    )


def _crossed(level: Level) -> Level:
    """With each charge that it paints or dispenses as it is after a quarter turn."""

    def turned(charge: str) -> str:
        return level.rulebook.with_twin(charge)[-1]

    spawns = {
        cell: replace(
            spawn,
            supplies=tuple(
                replace(each, charge=each.charge and turned(each.charge)) for each in spawn.supplies
            ),
        )
        for cell, spawn in level.flow.spawns.items()
    }
    charges = {cell: turned(each) for cell, each in level.charges.items()}
    return replace(level, charges=charges, flow=replace(level.flow, spawns=spawns))


def _carried_walls(level: Level, to: Mapping[Cell, Cell], way: Ways) -> Iterator[Placed]:
    """Each stays beside the first of its two cells that is kept."""
    for one in level.walls:
        assert one.edge and one.side
        for cell, side in zip(one.edge, (one.side, one.side.opposite), strict=True):
            if cell in to:
                yield wall_between(one, to[cell], to[cell].towards(way(side)))
                break


def wall_between(model: Placed, a: Cell, b: Cell) -> Placed:
    return replace(Placed.between(model.element, a, b, model.hits), kind=model.kind)


def _spelt(rows: int, cols: int, symbols: Mapping[Cell, str]) -> tuple[str, ...]:
    return tuple(
        "".join(symbols.get(Cell(row, col), DEALT) for col in range(cols)) for row in range(rows)
    )
