"""Edits of gravity and portals, and of all the flow on some cells."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from tilewright.editor.edits import belts
from tilewright.editor.edits.exits import keeping_exits, own_exits, with_exits
from tilewright.editor.edits.spawns import own_spawns, with_spawns, without_spawns
from tilewright.engine.flow import STRAIGHT, Portal
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.engine.placing import tidy


def with_flow(level: Level, **parts: Any) -> Level:
    """With other currents, portals, conveyors or gravity, which the default exits follow."""
    new = replace(level, flow=replace(level.flow, **parts))
    if stopped := level.flow.conveyors.keys() - new.flow.conveyors.keys():
        new = tidy(new, stopped)  # a permanent block now seals its cell, so no floor lies there
    return keeping_exits(level, new)


def with_gravity(level: Level, gravity: Direction) -> Level:
    """A spawn point with a queue stays open, though it ceases to be a default one."""
    turned = with_flow(level, gravity=gravity)
    queued = {cell: spawn for cell, spawn in level.routes.spawns.items() if spawn.queue}
    return with_spawns(turned, own_spawns(level) | queued)


def with_currents(level: Level, currents: Mapping[Cell, Direction]) -> Level:
    cells = level.routes.cells
    painted = {cell: way for cell, way in currents.items() if cell in cells}
    return with_flow(level, currents={**level.flow.currents, **painted})


def portal_at(level: Level, cell: Cell) -> Portal | None:
    """The one that has its entry here, or else one that has its exit."""
    there = (each for each in level.flow.portals if cell in each)
    return min(there, key=lambda each: each.entry != cell, default=None)


def with_portal(level: Level, new: Portal, old: Portal | None = None) -> Level:
    """In the place of `old`, and of any that has the same entry."""
    others = [each for each in level.flow.portals if not new.entry or each.entry != new.entry]
    if old in others:
        others.remove(old)
    return with_flow(level, portals=(*others, new))


def without_portals(level: Level, cells: Collection[Cell]) -> Level:
    """Without both ends of those that have either end in these cells."""
    kept = (each for each in level.flow.portals if not any(end in cells for end in each))
    return with_flow(level, portals=tuple(kept))


def cleared(level: Level, cells: Collection[Cell]) -> Level:
    """With no flow of their own on these cells. A portal keeps an end that is elsewhere."""
    flow = level.flow
    if flow == STRAIGHT:
        return level
    level = without_spawns(level, own_spawns(level).keys() & cells)
    if going := own_exits(level).intersection(cells):
        level = with_exits(level, level.routes.exits - going)
    return with_flow(
        level,
        currents={cell: way for cell, way in flow.currents.items() if cell not in cells},
        portals=flow.within(flow.cells().difference(cells)).portals,
        conveyors=belts.without(flow.conveyors, cells),
    )


def paired(portals: Iterable[Portal], new: Iterable[Portal]) -> tuple[Portal, ...]:
    """Both lots. A new one that lacks an end takes an old one that is only that end."""
    old, found = list(portals), []
    for each in new:
        fits = (it for it in old if bool(it.entry) != bool(each.entry) and None in it)
        if None in each and (other := next(fits, None)):
            old.remove(other)
            each = Portal(each.entry or other.entry, each.exit or other.exit)
        found.append(each)
    return *old, *found
