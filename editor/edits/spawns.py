"""Edits of spawn points. Here each holds its own queue, wherever the level stores that."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.elements import Layer
from tilewright.engine.flow import Spawn, Supply, can_be_supplied
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.spawning import with_spawn

CLOSED = Spawn(tiles=False)


def spawn_at(level: Level, cell: Cell) -> Spawn:
    """A closed one where there is none."""
    return level.routes.spawns.get(cell) or level.flow.spawns.get(cell, CLOSED)


def own_spawns(level: Level) -> dict[Cell, Spawn]:
    """Those that were added, set up or closed. A queue over a plain column is the column's."""
    flow = level.flow
    tops = (level.routes.tops.get(col) for col in level.refill.queues)
    turned = {top for top in tops if top and flow.gravity_at(top) is not Direction.DOWN}
    cells = flow.spawns.keys() | (turned and turned & level.routes.spawns.keys())
    return {cell: spawn_at(level, cell) for cell in sorted(cells)}


def without_spawns(level: Level, cells: Collection[Cell]) -> Level:
    """These cells as they are by default, with no queue."""
    if not cells:
        return level
    spawns = {cell: spawn for cell, spawn in level.flow.spawns.items() if cell not in cells}
    tops = level.routes.tops
    queues = {col: it for col, it in level.refill.queues.items() if tops.get(col) not in cells}
    return replace(
        level, flow=replace(level.flow, spawns=spawns), refill=replace(level.refill, queues=queues)
    )


def with_spawns(level: Level, spawns: Mapping[Cell, Spawn]) -> Level:
    """Those that have a cell. One that brings no queue takes over any that is there."""
    before = level
    for cell, spawn in spawns.items():
        if cell in before.routes.cells:
            queue = spawn.queue or ("" if spawn.closed else spawn_at(before, cell).queue)
            level = with_spawn(level, cell, replace(spawn, queue=queue))
    return level


def first_supply(level: Level) -> Supply:
    """What a new dispenser gives: something that an objective asks for, if it can."""
    asked = (each.subject for each in level.objectives if each.subject in level.rulebook)
    wanted = (str(each) for each in asked if can_be_supplied(level.rulebook[str(each)]))
    return supply_of(level.rulebook, next(wanted, SUPPLIED), Supply(keep=1))


def supply_of(rulebook: Rulebook, element: str, like: Supply) -> Supply:
    """A countdown starts with all its moves, and any other with one hit."""
    hits = rulebook[element].hits if rulebook[element].counts_down else 1
    return replace(like, element=element, charge=None, hits=hits)


def has_twin(supply: Supply, rulebook: Rulebook) -> bool:
    return supply.charge in rulebook.charges and len(rulebook.with_twin(str(supply.charge))) > 1


def is_cover(supply: Supply, rulebook: Rulebook) -> bool:
    return supply.element in rulebook and rulebook[str(supply.element)].layer is Layer.COVER


def trimmed(supply: Supply, rulebook: Rulebook) -> Supply:
    """Without the settings that mean nothing for it."""
    return replace(
        supply,
        either_way=supply.either_way and has_twin(supply, rulebook),
        wraps=supply.wraps and is_cover(supply, rulebook),
        restarts=supply.restarts and bool(supply.every),
    )


def fitted_spawn(spawn: Spawn, rulebook: Rulebook, kinds: str) -> Spawn:
    """With as much as these rules and kinds allow."""
    weights = spawn.weights and {kind: it for kind, it in spawn.weights.items() if kind in kinds}
    if weights and not any(weights.get(kind, 1) for kind in kinds):
        weights = None
    queue = "".join(piece for piece in spawn.queue if piece in kinds + CORE)
    return replace(spawn, queue=queue, weights=weights, supplies=tuple(_fitting(spawn, rulebook)))


def _fitting(spawn: Spawn, rulebook: Rulebook) -> Iterator[Supply]:
    for supply in spawn.supplies:
        if supply.charge in rulebook.charges:
            yield trimmed(supply, rulebook)
        elif (named := supply.element or "") in rulebook and can_be_supplied(rulebook[named]):
            yield trimmed(replace(supply, hits=min(supply.hits, rulebook[named].hits)), rulebook)
