"""Setting up a level's spawn points, and what is wrong with a flow as it is written."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine import flow as limits
from tilewright.engine.charge_faults import unknown_charges
from tilewright.engine.elements import Layer
from tilewright.engine.flow import Spawn, Supply, can_be_supplied
from tilewright.engine.grid import Cell
from tilewright.engine.level import HOLE, MAX_QUEUE, Level
from tilewright.engine.rulebook import Rulebook


def with_spawn(level: Level, cell: Cell, spawn: Spawn | None) -> Level:
    """The level with this spawn point in a cell, or with none there, in its shortest spelling.

    A top cell's queue is stored as its column's, so that a classic level stays in format 1.
    """
    routes, spawns, queues = level.routes, dict(level.flow.spawns), dict(level.refill.queues)
    spawn = Spawn(tiles=False) if spawn is None else spawn
    implied = Spawn(tiles=cell in routes.default_spawns)
    if cell == routes.tops.get(cell.col):
        queues[cell.col], spawn = spawn.queue, replace(spawn, queue="")
        implied = Spawn() if queues[cell.col] and not implied.tiles and not spawn.tiles else implied
    spawns[cell] = spawn
    if spawn == implied:
        del spawns[cell]
    kept = {col: queue for col, queue in sorted(queues.items()) if queue}
    return replace(
        level, flow=replace(level.flow, spawns=spawns), refill=replace(level.refill, queues=kept)
    )


def resupplied(level: Level, old: Supply, new: Supply) -> Level:
    """With `new` for `old` at every dispenser, so that a shared supply stays one."""
    spawns = {
        cell: replace(spawn, supplies=tuple(new if it == old else it for it in spawn.supplies))
        for cell, spawn in level.flow.spawns.items()
    }
    return replace(level, flow=replace(level.flow, spawns=spawns))


def flow_errors(level: Level) -> Iterator[tuple[str, Cell | None, str]]:
    """What no level may hold, each as the part of the flow, its cell and the cause.

    What can be saved but not played is in `Routes.faults`.
    """
    flow = level.flow
    for part, cells in {
        "currents": flow.currents,
        "spawns": flow.spawns,
        "exits": sorted(flow.exits or ()),
        "portals": [end for portal in flow.portals for end in portal if end],
        "conveyors": [*flow.conveyors, *flow.conveyors.values()],
    }.items():
        for cell in dict.fromkeys(cells):
            if cell not in level:
                yield part, cell, f"it is off the board, which ends at r{level.rows}c{level.cols}"
            elif level[cell] == HOLE:
                yield part, cell, "it is a hole"
    for entry, times in Counter(portal.entry for portal in flow.portals).items():
        if entry and times > 1:
            yield "portals", entry, f"{times} portals have their entry here, and a cell has one"
    for part, links in (("portals", flow.portals), ("conveyors", flow.conveyors.items())):
        yield from ((part, a, "it leads to its own cell") for a, b in links if a == b)
    for cell, spawn in flow.spawns.items():
        yield from (("spawns", cell, cause) for cause in _spawn_errors(level, cell, spawn))
    queues = [*level.refill.queues.values(), *(spawn.queue for spawn in flow.spawns.values())]
    for part, number, what, most in (
        ("portals", len(flow.portals), "portals", limits.MAX_PORTALS),
        ("spawns", len(level.supplies), "supplies", limits.MAX_SUPPLIES),
        ("spawns", sum(map(len, queues)), "queued pieces", limits.MAX_QUEUED),
    ):
        if number > most:
            yield part, None, f"it has {number:,} {what}: the limit is {most:,}"


def _spawn_errors(level: Level, cell: Cell, spawn: Spawn) -> Iterator[str]:
    for piece in sorted(set(spawn.queue) - {*level.kinds, classic.CORE}):
        yield f"its queue has {piece!r}, which is not one of the level's kinds ({level.kinds})"
    if len(spawn.queue) > MAX_QUEUE:
        yield f"its queue has {len(spawn.queue):,} pieces: the limit is {MAX_QUEUE:,}"
    top = next((each for each in level.cells() if each.col == cell.col), None)
    if spawn.queue and cell == top and level.refill.queues.get(cell.col):
        yield "it has a queue of its own and its column's; keep one"
    if (weights := spawn.weights) is not None:
        for kind in sorted(weights.keys() - set(level.kinds)):
            yield f"it has a weight for {kind!r}, which is not one of the level's kinds"
        if any(weight < 0 for weight in weights.values()):
            yield "a weight cannot be below 0"
        elif not any(weights.get(kind, 1) for kind in level.kinds):
            yield "at least one kind needs a weight above 0"
    if len(spawn.supplies) > limits.MAX_SUPPLIES_AT_A_POINT:
        most = limits.MAX_SUPPLIES_AT_A_POINT
        yield f"it has {len(spawn.supplies)} supplies: the limit is {most}"
    for supply in spawn.supplies:
        yield from supply_errors(supply, level.rulebook)


def supply_errors(supply: Supply, rulebook: Rulebook) -> Iterator[str]:
    most_hits = 1
    if (supply.element is None) == (supply.charge is None):
        yield "a supply is an element or a charge"
    elif supply.element is not None and supply.element not in rulebook:
        yield f"the rulebook has no element {supply.element!r}"
        return
    elif supply.element is not None:
        most_hits = (element := rulebook[supply.element]).hits
        if not can_be_supplied(element):
            why = "is tied to a kind" if element.moves else "does not move with the pieces"
            yield f"{element.called()} {why}, so it cannot be dispensed"
    yield from (cause for _, cause in unknown_charges("charge", [supply.charge], rulebook))
    if supply.either_way and len(supply.charges(rulebook)) < 2:
        yield "only a charge that has a twin can come either way"
    if supply.wraps and not (supply.element and rulebook[supply.element].layer is Layer.COVER):
        yield "only a cover wraps what else is given"
    if supply.restarts and supply.every is None:
        yield "a supply that restarts counts moves, so say how many with every"
    for name, low, high in (
        ("hits", 1, most_hits),
        ("every", 1, limits.MAX_SUPPLY_EVERY),
        ("chance", 0, 1),
        ("keep", 0, limits.MAX_ON_BOARD),
        ("most", 1, limits.MAX_ON_BOARD),
        ("total", 1, limits.MAX_SUPPLY_TOTAL),
    ):
        if (value := getattr(supply, name)) is not None and not low <= value <= high:
            yield f"a supply's {name} must be from {low:,} to {high:,}, not {value:,}"
