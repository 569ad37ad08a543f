"""Following each piece through the journal of a wave."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import itemgetter

from tilewright.engine import classic
from tilewright.engine.elements import Placed
from tilewright.engine.encoding.planes import cells_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.encoding.recording import Entries
from tilewright.engine.events import Fall
from tilewright.engine.flow import Supply
from tilewright.engine.grid import Cell
from tilewright.engine.kernel import journal
from tilewright.engine.level import FILLED, Level
from tilewright.engine.placing import stacks
from tilewright.engine.position import Position

_TRAVELS = journal.MOVED, journal.STEPPED, journal.DREW, journal.SUPPLIED, journal.DELIVERED


@dataclass
class _Way:
    path: list[Cell]
    beats: list[int]
    spawn: Cell | None = None
    supply: Supply | None = None
    delivered: Placed | None = None


def _by_column(cells: Collection[Cell]) -> list[Cell]:
    return sorted(cells, key=itemgetter(1, 0))


def _landing(level: Level, cell: Cell, obstacles: Collection[Cell]) -> Cell:
    while (cell := level.routes.steps[cell]) in obstacles:
        pass
    return cell


def _ways(level: Level, entries: Entries, straight: bool) -> list[_Way]:
    ways: list[_Way] = []
    standing: dict[Cell, _Way] = {}

    def lift(cell: Cell) -> _Way:
        if cell not in standing:
            ways.append(_Way([cell], [0]))
            return ways[-1]
        return standing.pop(cell)

    for entry in entries.of(*_TRAVELS):
        event, value, cells = entry.event, entry.value, cells_of(entry.cells)
        if event in (journal.MOVED, journal.STEPPED):
            starts, ends = _by_column(cells), _by_column(cells_of(entry.others))
            if event == journal.STEPPED:
                obstacles = set(ends)
                ends = [_landing(level, cell, obstacles) for cell in starts]
            for way, end in zip([lift(cell) for cell in starts], ends, strict=True):
                way.path.append(end)
                way.beats.append(value)
                standing[end] = way
        elif event == journal.DREW:
            for cell in cells:
                spawn = level.routes.tops[cell.col] if straight else cell
                standing[cell] = _Way([cell], [value], spawn)
                ways.append(standing[cell])
        elif event == journal.SUPPLIED:
            way, stock = standing[cells[0]], value >> 8
            way.spawn = Cell(value & 15, value >> 4 & 15)
            way.supply = level.supplies[stock - 1] if stock else None
        else:
            for one in Pool.of(level).read(entry.state):
                if one.cell in cells and level.rulebook[one.element].cargo:
                    lift(one.cell).delivered = one
    return ways


def falls_of(level: Level, entries: Entries, after: Position) -> tuple[Fall, ...]:
    straight, moving = level.falls_straight, {it for it in level.sorts if level.rulebook[it].moves}
    carried = stacks(one for one in after.placed if one.element in moving) if moving else {}

    def fall(way: _Way) -> Fall:
        end, cargo = way.path[-1], way.delivered
        return Fall(
            piece=classic.spell([cargo]).symbols.get(end, FILLED) if cargo else after[end],
            charge=None if cargo else after.charges.get(end),
            worth=1 if cargo else after.worth.get(end, 1),
            path=tuple(way.path),
            drawn=way.spawn is not None,
            delivered=cargo is not None,
            elements=(cargo,) if cargo else tuple(carried.get(end, ())),
            spawn=way.spawn,
            supply=way.supply,
            beats=() if straight else tuple(way.beats),
        )

    return tuple(map(fall, _ways(level, entries, straight)))
