"""From a `gameData` to a level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.elements import MAX_AMOUNT, MAX_MADE, MAX_REACH, Made, Making, Placed
from tilewright.engine.flow import Flow
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import FILLED, HOLE, MIN_KINDS, Level, Refill
from tilewright.engine.objectives import Objective
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.presets.saga import SAGA
from tilewright.levels.errors import Source
from tilewright.levels.formats import kits
from tilewright.levels.formats.saga import cells, codes, goals, inflow
from tilewright.levels.formats.saga.cells import Contents
from tilewright.levels.formats.saga.fields import Data, Fields, read_fields, read_rates

Grid = Mapping[Cell, Contents]

_FILLERS = frozenset(element.id for element in SAGA if element.fills)
_SEALS = frozenset(element.id for element in SAGA if element.seals)


def read(data: Data, source: Source, warnings: list[str]) -> Level:
    """Raises FileError."""
    fields, rates = read_fields(data, source), read_rates(data, source)
    rows, cols = len(fields.tile_map), max(map(len, fields.tile_map))
    grid = {
        Cell(row, col): cells.read(line[col] if col < len(line) else "000")
        for row, line in enumerate(fields.tile_map)
        for col in range(cols)
    }
    board = frozenset(cell for cell, held in grid.items() if held.symbol != HOLE)
    lost = [name for held in grid.values() for name in held.lost]
    lost += [codes.SKULL] * bool(fields.skulls)
    lost += ["colour weights"] * bool(fields.color_weight_adjustments)

    objectives = goals.read(fields, lost, warnings)
    gates = list(_gates(fields, grid, board, lost))
    counts = [*objectives, *(one.until for one in gates if one.until)]
    placed = [*_things(grid, rates[codes.TIMER], lost), *gates, *_walls(grid, counts, lost)]
    belts = inflow.conveyors(fields, board, lost)
    sealed = {one.cell for one in placed if one.element in _SEALS}.difference(belts)
    if buried := {one for one in placed if one.cell in sealed and one.element == "jelly"}:
        lost.append("jelly under a permanent block")
        placed = [one for one in placed if one not in buried]
    spelt = classic.spell(placed)
    symbols = {cell: held.symbol for cell, held in grid.items()}
    symbols |= {cell: FILLED for one in placed if one.element in _FILLERS for cell in one.cells}
    text = "".join((symbols | spelt.symbols).values())

    lists = {cell: held.drops for cell, held in grid.items() if held.drops is not None}
    listed = frozenset[int]().union(*lists.values())
    palette = _palette(fields)
    used = {*palette, *text, *(it.kind for it in counts), *map(codes.DROPPED_KINDS.get, listed)}
    used.update([kind for kind in codes.COLOURS if kind not in used][: _too_few(used)])
    kinds = "".join(kind for kind in BUILT_IN if kind in used)

    cargo = sum(it.count or 0 for it in objectives if it.subject == codes.CORE)
    given = inflow.supplies(fields, rates, cargo - text.count(classic.CORE))
    spawns = {drops: inflow.spawn(drops, given, palette, kinds) for drops in set(lists.values())}
    exits = frozenset(cell for cell, held in grid.items() if held.is_exit)
    flow = Flow(
        exits=exits if exits or cargo or classic.CORE in text else None,
        portals=inflow.portals(fields, board, lost, warnings),
        conveyors=belts,
    )
    mixes = any(one.element == codes.MAKER for one in placed)
    makes = _makes(fields, rates[codes.TIMER], lost) if mixes else {}
    scores = fields.score_targets
    return Level(
        board=tuple(text[row * cols : (row + 1) * cols] for row in range(rows)),
        moves=fields.move_limit,
        kinds=kinds,
        charges={cell: held.charge for cell, held in grid.items() if held.charge},
        jelly=spelt.jelly,
        locks=spelt.locks,
        refill=Refill(weights={kind: 0.0 for kind in kinds if kind not in palette}),
        objectives=objectives,
        stars=kits.read_stars((scores + scores[-1:] * 2)[:3]) if scores else None,
        rulebook=SAGA,
        elements=spelt.elements,
        flow=inflow.with_spawns(flow, {cell: spawns[it] for cell, it in lists.items()}, board),
        makes=makes,
        lost=kits.lost(lost),
    )


def _palette(fields: Fields) -> str:
    in_turn = dict.fromkeys(
        [*(codes.COLOURS[it] for it in fields.preferred_colors), *codes.COLOURS]
    )
    return "".join(in_turn)[: fields.number_of_colours]


def _too_few(used: set[str | None]) -> int:
    return max(0, MIN_KINDS - len(used.intersection(codes.COLOURS)))


def _things(grid: Grid, fuse: int, lost: list[str]) -> Iterator[Placed]:
    quarters: dict[Cell, Placed] = {}
    for cell, held in grid.items():
        for element, hits in held.things:
            if element == codes.CAKE:
                quarters[cell] = Placed(element, cell, hits, size=codes.CAKE_SIZE)
            else:
                yield Placed(element, cell, hits or fuse)
    while quarters:
        cake = next(iter(quarters.values()))
        if whole := all(cell in quarters for cell in cake.cells):
            yield cake
        else:
            lost.append("a part of a cake")
            yield Placed("crate", cake.cell, cake.hits)
        for cell in cake.cells if whole else [cake.cell]:
            del quarters[cell]


def _gates(fields: Fields, grid: Grid, board: frozenset[Cell], lost: list[str]) -> Iterator[Placed]:
    unexplained, free = {cell for cell, held in grid.items() if held.order_locked}, set(board)
    for x, y, width, height, item, quantity, *_ in fields.orlocks:
        fits = 0 < width <= len(board) and 0 < height <= len(board)
        gate = Placed(codes.GATE, Cell(y, x), size=(height, width) if fits else (0, 0))
        unexplained.difference_update(gate.cells)
        covered = any(it in codes.COVERS.values() for it in _things_under(gate, grid))
        if not fits or covered or not free.issuperset(gate.cells):
            lost.append("an order lock that has no room")
        elif until := goals.counted(item, quantity, lost):
            free.difference_update(gate.cells)
            yield replace(gate, until=until)
    if unexplained:
        lost.append("an order lock with no order")


def _things_under(gate: Placed, grid: Grid) -> Iterator[codes.Thing]:
    return (thing for cell in gate.cells if cell in grid for thing in grid[cell].things)


def _walls(grid: Grid, counts: list[Objective], lost: list[str]) -> Iterator[Placed]:
    """Of two on one edge, the stronger. One on the grid's rim parts nothing."""
    found: dict[Swap, codes.Thing] = {}
    for cell, held in grid.items():
        for wall, side in held.walls:
            other = cell.towards(side)
            if other in grid and (held.symbol, grid[other].symbol) != (HOLE, HOLE):
                edge = Swap(cell, other).ordered()
                found[edge] = max(wall, found.get(edge, wall), key=_strength)
            elif any(it.subject == wall[0] for it in counts):
                lost.append("ordered walls on the board's rim")
    return (Placed.between(element, *edge, hits) for edge, (element, hits) in found.items())


def _strength(wall: codes.Thing) -> tuple[bool, int, bool]:
    element = SAGA[wall[0]]
    return element.permanent, wall[1], element.stops_beams


def _makes(fields: Fields, fuse: int, lost: list[str]) -> dict[str, Making]:
    listed, amount = fields.evil_spawner_elements, max(1, fields.evil_spawner_amount)
    lost += [f"mixer item {item}" for item in listed if item not in codes.MADE]
    things = [codes.MADE[item] for item in listed if item in codes.MADE]
    faults = {
        "a mixer's interval": fields.evil_spawner_interval not in (0, SAGA[codes.MAKER].every),
        "a mixer that makes nothing": not listed,
        "a mixer's whole list": len(things) > MAX_MADE,
        "a mixer's amount": amount > MAX_AMOUNT,
    }
    lost += [name for name, applies in faults.items() if applies]
    if not things:
        return {}
    first, *then = (Made(it, fuse if it == codes.TIMER else n) for it, n in things[:MAX_MADE])
    amount = min(amount, MAX_AMOUNT)
    return {codes.MAKER: Making(first.element, first.hits, amount, MAX_REACH, tuple(then))}
