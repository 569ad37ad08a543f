"""The parts of flow that a level uses, by the names that reports and warnings give them."""

from collections.abc import Collection
from enum import StrEnum

from tilewright.engine.flow import Spawn
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level


class Part(StrEnum):
    """An exported manifest lists these by their names, in lower case."""

    GRAVITY = "turned gravity"
    CURRENTS = "currents"
    PORTALS = "portals"
    CONVEYORS = "conveyors"
    DISPENSERS = "dispensers"
    ADDED_SPAWNS = "added spawn points"
    NO_TILES = "spawn points with no random tiles"
    SPAWN_QUEUES = "spawn points' queues"
    SPAWN_WEIGHTS = "spawn points' weights"
    EXITS = "placed exits"
    FALL_REST = "resting on obstacles"
    HOLES_REST = "resting on holes"
    SETTLED_OPENING = "settled opening"
    NO_RUNS = "draws without runs"


def flow_parts(level: Level) -> dict[Part, Collection[Cell]]:
    """Each with its cells, if it lies in any. Walls are elements, and so are not among them."""
    flow, rules = level.flow, level.rules
    spawns = flow.spawns.items()
    usual = level.routes.default_spawns if spawns else frozenset()
    painted = {
        Part.CURRENTS: set(flow.currents),
        Part.PORTALS: {end for portal in flow.portals for end in portal if end},
        Part.CONVEYORS: {*flow.conveyors, *flow.conveyors.values()},
        Part.DISPENSERS: {cell for cell, it in spawns if it.supplies},
        Part.ADDED_SPAWNS: {cell for cell, it in spawns if cell not in usual and _draws(it)},
        Part.NO_TILES: {cell for cell, it in spawns if cell in usual and not it.tiles},
        Part.SPAWN_QUEUES: {cell for cell, it in spawns if it.queue},
        Part.SPAWN_WEIGHTS: {cell for cell, it in spawns if it.weights is not None},
        Part.EXITS: set(flow.exits or ()),
    }
    chosen = {
        Part.GRAVITY: flow.gravity is not Direction.DOWN,
        Part.EXITS: flow.exits is not None,
        Part.FALL_REST: rules.fall == "rest",
        Part.HOLES_REST: rules.holes == "rest",
        Part.SETTLED_OPENING: rules.opening == "settled",
        Part.NO_RUNS: rules.draws == "no_runs",
    }
    return {part: painted.get(part, ()) for part in Part if painted.get(part) or chosen.get(part)}


def _draws(spawn: Spawn) -> bool:
    return spawn.tiles or bool(spawn.queue)
