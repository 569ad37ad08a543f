"""What charges did in a move, as `tilewright trace` tells it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tilewright.engine.events import Blast, Bonus, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.position import Position
from tilewright.engine.rulebook import Rulebook
from tilewright.solver.wording import counted


def on_board(position: Position, book: Rulebook) -> list[str]:
    """Which charge each + is."""
    cells: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell, charge in position.charges.items():
        cells[book.charge_name(charge)].append(cell)
    return [f"{name} at {_spaced(where)}" for name, where in sorted(cells.items())]


def in_wave(wave: Wave, book: Rulebook) -> Iterator[str]:
    for one in wave.earned:
        yield f"{book.charge_name(one.charge)} earned at {one.keeper}"
    yield from (_blast(one, book) for one in wave.blasts)


def in_bonus(bonus: Bonus, book: Rulebook) -> list[str]:
    spent = f"{counted(bonus.moves, 'move')} spent"
    spent += f" for {counted(bonus.points, 'point')}" * bool(bonus.points)
    return [spent, *on_board(Position((), bonus.charges), book)]


def _blast(it: Blast, book: Rulebook) -> str:
    name = book[it.element].called() if it.element else book.charge_name(it.charge)
    if it.paired:
        name = book.pair_name(it.charge, it.partner)
    does = [f"reaches {counted(len(it.reached), 'cell')}{' again' * it.again}"] * bool(it.reached)
    does += [f"turns {counted(len(it.turned), 'tile')}"] * bool(it.turned)
    does += [f"flies to {_spaced(one.target for one in it.flights)}"] * bool(it.flights)
    return f"{name} at {it.cell} {', '.join(does) or 'finds nothing'}"


def _spaced(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, sorted(cells)))
