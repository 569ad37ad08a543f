"""Levels and positions to and from the resolver's blocks."""

from collections.abc import Mapping
from itertools import takewhile
from typing import get_args, get_type_hints

import numpy as np

from tilewright.engine import classic
from tilewright.engine.elements import Layer
from tilewright.engine.encoding.arsenal import write_arsenal
from tilewright.engine.encoding.courses import odds_of, queue_codes, thresholds, write_courses
from tilewright.engine.encoding.planes import EVERYWHERE, Plane, Record, cells_of, grid_of, plane_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.encoding.swaps import swap_number
from tilewright.engine.encoding.traits import write_sorts
from tilewright.engine.grid import Cell
from tilewright.engine.kernel import state as layout
from tilewright.engine.kernel.courses import GIVEN
from tilewright.engine.kernel.machine.blocks import Memory, allocate, records
from tilewright.engine.kernel.state import State, Table
from tilewright.engine.level import DEALT, EMPTY, FILLED, HOLE, Goal, Level, Rules
from tilewright.engine.mode import ENDLESS_DEEP_WAVES, ENDLESS_MOST, Mode
from tilewright.engine.position import Outcome, Position

OUTCOMES = tuple(Outcome)
_DRAWS = get_args(get_type_hints(Rules)["draws"])
_BITS = np.arange(4, dtype=np.uint16)[:, None, None]


def _steps(weights: list[float]) -> list[list[int]]:
    return [[step] * 16 for step in thresholds(weights)]


def _write_refill(table: Record, level: Level, mode: Mode) -> None:
    refill = level.refill
    weights = [refill.weight(kind) for kind in level.kinds] + [0] * (8 - len(level.kinds))
    table["kind_steps"], table["odds"] = _steps(weights), odds_of(weights)
    if refill.worth is not None:
        table["has_worth"], table["worth_steps"] = True, _steps(list(refill.worth))
    for col, queue in refill.queues.items() if level.falls_straight else ():
        table["queue_lengths"][col] = len(queue)
        table["queues"][col * layout.QUEUE_ROOM :][: len(queue)] = queue_codes(level, queue)
    table["stops"] = stops = refill.then == "stop" and mode is Mode.CAMPAIGN
    table["scripted"] = stops or any(refill.queues.values())
    if level.cores is not None:
        allowed = range(level.cols) if level.cores.columns is None else level.cores.columns
        table["supply_columns"][list(allowed)] = EVERYWHERE
        table["supply_total"], table["supply_at_once"] = level.cores.total, level.cores.at_once


def _write_objectives(table: Record, level: Level, pool: Pool) -> None:
    table["objectives"] = len(level.objectives)
    for index, objective in enumerate(level.objectives):
        table["tallies"][index] = tally = pool.tally_of(objective)
        table["goals"][index] = list(Goal).index(objective.type)
        table["subjects"][index] = pool.number(objective.subject)
        family, sources = level.family(objective.subject), level.sources(objective.subject)
        table["families"][index] = pool.numbers(family)
        if pool.needs[index] is None:
            table["needed"][index] = layout.NONE_LEFT
            table["sources"][index] = pool.numbers(sources)
        else:
            table["needed"][index] = pool.needs[index]
        wanted = {objective.subject, *family, *sources}
        for slot in (slot for name, slot in pool.slots.items() if name in wanted):
            if not (slot.element.extends or slot.element.layer is Layer.WALL):
                table["sought"][index] |= 1 << slot.number
        if objective.type is Goal.COLLECT:
            table["collected"] |= 1 << tally


def _write_tutorial(table: Record, level: Level) -> None:
    numbers = (swap_number(step.action) for step in level.tutorial[: layout.STEP_ROOM])
    steps = list(takewhile(lambda number: number is not None, numbers))
    table["steps"][: len(steps)] = steps
    table["level_seed"], table["free_from"] = level.seed, len(steps) + 1


def _kindless(level: Level, charges: Mapping[Cell, str]) -> list[Cell]:
    return [cell for cell, charge in charges.items() if level.rulebook.kindless(charge)]


def encode_table(level: Level, mode: Mode = Mode.CAMPAIGN) -> Memory:
    memory, pool = allocate(Table), Pool.of(level)
    table = records(Table, memory)[0]
    table["cells"] = plane_of(level.cells())
    table["grid"][: level.cols] = (1 << level.rows) - 1
    cells = table["cells"]
    table["inner"] = cells & np.append(cells[1:], np.uint16(0)), cells & cells >> 1
    table["ground"] = ground = plane_of(set(level.cells()) - level.sealed)
    table["exits"] = [1 << lane.bit_length() >> 1 for lane in ground]
    table["dealt"] = plane_of(set(level.cells(DEALT)).difference(_kindless(level, level.charges)))
    table["kinds"], table["earns_charges"] = len(level.kinds), level.rules.charges
    write_sorts(table, level, pool)
    write_arsenal(table["arsenal"], level, pool)
    things = table["are"]["pieces"] | table["arsenal"]["kindless"]
    tiers = level.may_have_charges, things, level.refill.worth
    ends = (
        end for end, used in zip((*layout.TIERS[1:], layout.CARRIED), tiers, strict=True) if used
    )
    table["in_use"] = max(ends, default=layout.TIERS[0])
    in_the_way = table["are"]["blocks"] | table["are"]["holding"] | table["are"]["anchored"]
    table["slides"] = level.rules.fall == "slide" and bool(in_the_way)
    table["passable"] = EVERYWHERE * (level.rules.fall == "through")
    to_the_limit = level.rules.ends == "limit" and mode is not Mode.RELAXED
    table["refunds"], table["plays_on"] = mode is Mode.ENDLESS, mode is Mode.DAILY or to_the_limit
    table["arsenal"]["has_bonus"] = level.bonus is not None and not table["plays_on"]
    table["budget"], table["draws"] = level.budget, _DRAWS.index(level.rules.draws)
    table["pace"] = max(1, round(1000 * level.rules.seconds_per_move)) if level.timed else 1000
    table["slides_right"] = level.rules.slides == "right"
    table["clears_sliding"] = level.rules.clears == "sliding"
    table["exits_wait"] = level.rules.exits == "clear"
    table["dispenses_any"] = level.rules.dispenses == "random"
    table["redeals"] = level.rules.dead == "deal"
    table["deep_waves"], table["most_moves"] = ENDLESS_DEEP_WAVES, ENDLESS_MOST
    table["never_stuck"] = mode is Mode.RELAXED
    table["opens_settled"] = level.rules.opening == "settled"
    _write_refill(table, level, mode)
    if not level.falls_straight:
        write_courses(table, level, pool)
    _write_objectives(table, level, pool)
    if level.tutorial:
        _write_tutorial(table, level)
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
    state["tiles"] = plane_of(kinds)
    state["kind"] = [plane_of(c for c, kind in kinds.items() if kind >> b & 1) for b in range(3)]
    codes = {cell: Pool.of(level).codes[worn] for cell, worn in position.charges.items()}
    state["charges"] = [plane_of(c for c, code in codes.items() if code >> b & 1) for b in range(4)]
    state["things"] = plane_of(set(_kindless(level, position.charges)).difference(kinds))
    state["worth"] = _layers(position.worth, 1, 3)
    Pool.of(level).write(state, position.placed)
    state["cores_appeared"] = sum(one.element == classic.SUPPLIED for one in position.placed)
    state["moves_left"] = layout.UNLIMITED if moves_left is None else moves_left
    return memory


def _amounts(layers: Plane, start: int) -> dict[Cell, int]:
    return {cell: amount for amount, plane in enumerate(layers, start) for cell in cells_of(plane)}


def _board(level: Level, state: Record, symbols: Mapping[Cell, str]) -> tuple[str, ...]:
    alphabet = level.kinds.ljust(8) + EMPTY + FILLED
    kind = (grid_of(state["kind"]) << _BITS[:3]).sum(axis=0, dtype=int)
    codes = np.where(grid_of(state["tiles"]), kind, 8) + grid_of(state["things"] | state["blocks"])
    rows = [
        [HOLE if painted == HOLE else alphabet[code] for painted, code in zip(*each, strict=False)]
        for each in zip(level.board, codes.tolist(), strict=False)
    ]
    for (row, col), symbol in symbols.items():
        rows[row][col] = symbol
    return tuple(map("".join, rows))


def decode_position(level: Level, state: Record) -> Position:
    pool, tally = Pool.of(level), state["tally"].tolist()
    placed = pool.read(state)
    spelt = classic.spell(placed)
    progress = tuple(tally[pool.tally_of(objective)] for objective in level.objectives)
    given = [int(state["pool"].flat[first + GIVEN]) for first in pool.stocked]
    remaining = tuple(
        level.left_of(objective, placed) + level.to_come(objective, given)
        if needed is None
        else max(0, needed - done)
        for objective, needed, done in zip(level.objectives, pool.needs, progress, strict=True)
    )
    worn = np.bitwise_or.reduce(state["charges"])
    grid = (grid_of(state["charges"]) << _BITS).sum(axis=0, dtype=int)
    codes = {cell: int(grid[cell]) for cell in cells_of(worn)}
    return Position(
        _board(
            level, state, spelt.symbols | dict.fromkeys(cells_of(worn & state["things"]), DEALT)
        ),
        {cell: pool.codes.meanings[code][0] for cell, code in codes.items()},
        spelt.jelly,
        spelt.locks,
        _amounts(state["worth"], 2),
        tally[layout.SCORE],
        progress,
        remaining,
        spelt.elements,
        {count: done for _, count, _ in pool.gates if (done := tally[pool.tally_of(count)])},
        frozenset(cell for cell, code in codes.items() if code in pool.codes.lit.values()),
    )
