"""Levels and positions to and from the resolver's blocks."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.engine import level as symbols
from tilewright.engine import refill_hash
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.kernel import state as layout
from tilewright.engine.kernel.machine.blocks import Memory, allocate, records
from tilewright.engine.kernel.state import State, Table
from tilewright.engine.level import Charge, Goal, Level, Objective
from tilewright.engine.mode import Mode
from tilewright.engine.position import Outcome, Position

Record = Any  # one element of a structured array, which NumPy's types cannot describe
Plane = NDArray[np.uint16]

OUTCOMES, CHARGES = tuple(Outcome), tuple(Charge)
TALLIES = {
    Goal.CORES: layout.CORES,
    Goal.SCORE: layout.SCORE,
    Goal.CHARGES: layout.CHARGES,
    Goal.JELLY: layout.JELLY,
    Goal.CRATES: layout.CRATES,
    Goal.LOCKS: layout.LOCKS,
    Goal.MOSS: layout.MOSS,
}
_EVERYWHERE = 0xFFFF
_ROWS = np.arange(16, dtype=np.uint16)[:, None]


def plane_of(cells: Iterable[Cell]) -> list[int]:
    lanes = [0] * 16
    for row, col in cells:
        lanes[col] |= 1 << row
    return lanes


def grid_of(planes: Plane) -> Plane:
    """Planes as zeros and ones, indexed [..., row, column]."""
    return planes[..., None, :] >> _ROWS & np.uint16(1)


def cells_of(plane: Plane) -> list[Cell]:
    """In reading order."""
    return [Cell(*at) for at in np.argwhere(grid_of(plane)).tolist()] if plane.any() else []


def swap_number(swap: Swap) -> int | None:
    """None if the cells share no edge or lie beyond the largest board."""
    (row, col), other = min(swap), max(swap)
    if not (0 <= row < 16 and 0 <= col < 16) or other not in ((row, col + 1), (row + 1, col)):
        return None
    return (col * 16 + row) * 2 + other[0] - row


def numbered_swap(number: int) -> Swap:
    (col, row), downward = divmod(number >> 1, 16), number & 1
    return Swap(Cell(row, col), Cell(row + downward, col + 1 - downward))


def swaps_of(state: Record) -> list[Swap]:
    """The legal swaps, in reading order."""
    rights, downs = state["swaps_right"].tolist(), state["swaps_down"].tolist()
    numbers = []
    for col, lanes in enumerate(zip(rights, downs, strict=True)):
        for downward, rows in enumerate(lanes):
            while rows:
                row = rows.bit_length() - 1
                rows ^= 1 << row
                numbers.append((col * 16 + row) * 2 + downward)
    return sorted(_SWAPS[number] for number in numbers)


_SWAPS = [numbered_swap(number) for number in range(512)]


def _tally_of(level: Level, objective: Objective) -> int:
    if objective.type is Goal.COLLECT:
        return level.kinds.index(objective.kind or "")
    return TALLIES[objective.type]


def _steps(weights: list[float]) -> list[list[int]]:
    """As lanes that a roll is compared with by "greater than"."""
    return [[(step - 1) & _EVERYWHERE] * 16 for step in refill_hash.steps(weights)]


def _write_refill(table: Record, level: Level, mode: Mode) -> None:
    refill = level.refill
    weights = [refill.weight(kind) for kind in level.kinds] + [0] * (8 - len(level.kinds))
    table["kind_steps"] = _steps(weights)
    bounds = [0, *refill_hash.steps(weights), refill_hash.ODDS]
    table["odds"] = [high - low for low, high in pairwise(bounds)]
    if refill.worth is not None:
        table["has_worth"], table["worth_steps"] = True, _steps(list(refill.worth))
    for col, queue in refill.queues.items():
        table["queue_lengths"][col] = len(queue)
        table["queues"][col, : len(queue)] = [
            layout.QUEUED_CORE if piece == symbols.CORE else level.kinds.index(piece)
            for piece in queue
        ]
    table["stops"] = stops = refill.then == "stop" and mode is Mode.CAMPAIGN
    table["scripted"] = stops or any(refill.queues.values())
    if level.cores is not None:
        allowed = range(level.cols) if level.cores.columns is None else level.cores.columns
        table["core_columns"][list(allowed)] = _EVERYWHERE
        table["cores_total"], table["cores_at_once"] = level.cores.total, level.cores.at_once


def _write_objectives(table: Record, level: Level) -> None:
    table["objectives"] = len(level.objectives)
    for index, objective in enumerate(level.objectives):
        table["tallies"][index] = tally = _tally_of(level, objective)
        endless = objective.type is Goal.MOSS and objective.count is None
        table["needed"][index] = layout.NONE_LEFT if endless else level.needed(objective)
        if objective.type is Goal.COLLECT:
            table["collected"] |= 1 << tally


def encode_table(level: Level, mode: Mode = Mode.CAMPAIGN) -> Memory:
    memory = allocate(Table)
    table = records(Table, memory)[0]
    cells, stones = plane_of(level.cells()), plane_of(level.cells(symbols.STONE))
    table["cells"], table["stones"] = cells, stones
    table["floor"] = [
        1 << (lane ^ stone).bit_length() >> 1 for lane, stone in zip(cells, stones, strict=True)
    ]
    table["dealt"] = plane_of(level.cells(symbols.DEALT))
    table["kinds"] = len(level.kinds)
    table["earns_charges"], table["swaps_cores"] = level.rules.charges, level.rules.swap_cores
    table["has_jelly"] = bool(level.jelly)
    breakable = bool(level.locks) or any(level.cells(symbols.CRATES + symbols.MOSS))
    table["has_obstacles"] = breakable
    table["slides"] = level.rules.fall == "slide" and (breakable or any(stones))
    table["passable"] = _EVERYWHERE * (level.rules.fall == "through")
    table["refunds"], table["plays_on"] = mode is Mode.ENDLESS, mode is Mode.DAILY
    table["never_stuck"] = mode is Mode.RELAXED
    _write_refill(table, level, mode)
    _write_objectives(table, level)
    return memory


def _layers(amounts: Mapping[Cell, int], start: int, end: int) -> list[list[int]]:
    return [
        plane_of(cell for cell, amount in amounts.items() if amount > more_than)
        for more_than in range(start, end)
    ]


def encode_state(level: Level, position: Position, moves_left: int | None) -> Memory:
    """A state with this position's board, and nothing counted yet."""
    memory = allocate(State)
    state = records(State, memory)[0]
    board = {cell: position[cell] for cell in level.cells()}
    kinds = {cell: level.kinds.index(held) for cell, held in board.items() if held in level.kinds}
    crates = {cell: int(held) for cell, held in board.items() if held in symbols.CRATES}
    cores = [cell for cell, held in board.items() if held == symbols.CORE]
    state["tiles"], state["cores"] = plane_of(kinds), plane_of(cores)
    state["kind"] = [plane_of(c for c, kind in kinds.items() if kind >> b & 1) for b in range(3)]
    state["charges"] = [
        plane_of(cell for cell, worn in position.charges.items() if worn == charge)
        for charge in CHARGES
    ]
    state["worth"] = _layers(position.worth, 1, 3)
    state["jelly"] = _layers(position.jelly, 0, symbols.MAX_JELLY)
    state["crates"] = _layers(crates, 0, symbols.MAX_CRATE)
    state["moss"] = plane_of(cell for cell, held in board.items() if held == symbols.MOSS)
    state["locks"] = plane_of(position.locks)
    state["cores_appeared"] = len(cores)
    state["moves_left"] = layout.UNLIMITED if moves_left is None else moves_left
    return memory


def _amounts(layers: Plane, start: int) -> dict[Cell, int]:
    return {cell: amount for amount, plane in enumerate(layers, start) for cell in cells_of(plane)}


def decode_board(level: Level, state: Record) -> tuple[str, ...]:
    alphabet = level.kinds.ljust(8) + symbols.EMPTY + symbols.CORE + symbols.MOSS + symbols.CRATES
    kind = (grid_of(state["kind"]) << _ROWS[:3, None]).sum(axis=0, dtype=int)
    layers = grid_of(state["crates"]).sum(axis=0, dtype=int)
    codes = np.where(grid_of(state["tiles"]), kind, 8) + layers + 2 * (layers > 0)
    codes += grid_of(state["cores"]) + 2 * grid_of(state["moss"])
    lasting = symbols.HOLE + symbols.STONE
    return tuple(
        "".join(
            painted if painted in lasting else alphabet[code]
            for painted, code in zip(line, row, strict=False)
        )
        for line, row in zip(level.board, codes.tolist(), strict=False)
    )


def decode_position(level: Level, state: Record) -> Position:
    tally, board = state["tally"].tolist(), decode_board(level, state)
    progress = tuple(tally[_tally_of(level, objective)] for objective in level.objectives)
    remaining = tuple(
        "".join(board).count(symbols.MOSS)
        if objective == Objective(Goal.MOSS)
        else max(0, level.needed(objective) - done)
        for objective, done in zip(level.objectives, progress, strict=True)
    )
    charges = {cell: CHARGES[index] for cell, index in _amounts(state["charges"], 0).items()}
    return Position(
        board,
        dict(sorted(charges.items())),
        _amounts(state["jelly"], 1),
        frozenset(cells_of(state["locks"])),
        _amounts(state["worth"], 2),
        tally[layout.SCORE],
        progress,
        remaining,
    )
