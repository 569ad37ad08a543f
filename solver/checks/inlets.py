"""What the spawn points bring: tiles, queued and supplied cargo, and the dispensers' supplies."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tilewright.engine import classic
from tilewright.engine.flow import Spawn, Supply, stock_key
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.solver.checks import masks

ENDLESS = math.inf


@dataclass(eq=False)
class Dispenser:
    """One supply, at one spawn point or shared among several."""

    supply: Supply
    spawns: list[Cell]
    entered: int = 0  # the mask of cells at which what it gives may come onto the board

    @property
    def by_the_clock(self) -> bool:
        """Whether nothing but the number of the move makes it due."""
        supply = self.supply
        return bool(supply.every) and not (supply.keep or supply.chance or supply.rising)

    def most(self, moves: float = ENDLESS) -> float:
        """How many it can give in a game of this length."""
        supply, most = self.supply, self.supply.total or ENDLESS
        if self.by_the_clock and supply.every and moves != ENDLESS:
            most = min(most, moves // supply.every)
        return most if self.entered else 0


def dispensers_of(level: Level) -> list[Dispenser]:
    found: dict[object, Dispenser] = {}
    for cell, spawn in level.routes.spawns.items():
        for place, supply in enumerate(spawn.supplies):
            it = found.setdefault(stock_key(cell, place, supply), Dispenser(supply, []))
            it.spawns += {cell}.difference(it.spawns)
    return list(found.values())


def dealt_into(level: Level, supply: Supply, tiled: int) -> int:
    """The mask of cells to which a deal may give it."""
    if not (supply.dealt and (supply.chance or supply.rising)):
        return 0
    return tiled if level.rules.dead == "deal" else masks.dealt(level)


def brings_a_tile(level: Level, supply: Supply) -> bool:
    """Whether it is ever given, and comes on a tile."""
    return supply.ever_due and not (supply.element and level.rulebook[supply.element].fills)


def gives_tiles(level: Level, spawn: Spawn) -> bool:
    queued = spawn.queue.replace(classic.CORE, "")
    return bool(spawn.tiles or queued) or any(brings_a_tile(level, it) for it in spawn.supplies)


def kinds_drawn(level: Level) -> set[str]:
    """Those that some spawn point may draw at random, or that a dead board may be dealt."""
    mixes = [
        level.refill.weights if spawn.weights is None else spawn.weights
        for spawn in level.routes.spawns.values()
        if (spawn.tiles and level.refill.then == "random")
        or any(brings_a_tile(level, it) for it in spawn.supplies)
    ]
    mixes += [level.refill.weights] * (level.rules.dead == "deal")
    return {kind for kind in level.kinds if any(mix.get(kind, 1) > 0 for mix in mixes)}


def queues_of(level: Level) -> dict[Cell, str]:
    """By spawn point. A column's is at its top, even if no spawn point is there to draw it."""
    found = {_top(level, col): queue for col, queue in level.refill.queues.items() if queue}
    return found | {cell: spawn.queue for cell, spawn in level.flow.spawns.items() if spawn.queue}


def queued(level: Level, piece: str) -> dict[Cell, int]:
    """How many of a kind, or of cores, each queue holds."""
    return {cell: queue.count(piece) for cell, queue in queues_of(level).items() if piece in queue}


def core_doors(level: Level) -> set[Cell]:
    """The spawn points at which the `cores` section may put one in the place of a random draw."""
    if level.cores is None or level.refill.then != "random":
        return set()
    routes = level.routes
    allowed = range(level.cols) if level.cores.columns is None else level.cores.columns
    return {
        cell
        for cell, spawn in routes.spawns.items()
        for drawn_into in (routes.stream(cell) if routes.fall == "through" else (cell,))
        if spawn.tiles and drawn_into.col in allowed
    } | {_top(level, col) for col in allowed if col not in routes.tops}


def columns_of(level: Level, spawns: Iterable[Cell]) -> tuple[int, ...]:
    """The columns whose queues are at these spawn points."""
    return tuple(sorted(cell.col for cell in spawns if cell == _top(level, cell.col)))


def _top(level: Level, col: int) -> Cell:
    return level.routes.tops.get(col, Cell(0, col))
