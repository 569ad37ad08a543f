"""What becomes of a flow when rows or columns come and go."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import pairwise, takewhile

from tilewright.editor.edits.exits import adds_exits, own_exits, with_exits
from tilewright.editor.edits.spawns import own_spawns, with_spawns
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level


def stretched(old: Level, new: Level, to: Mapping[Cell, Cell]) -> Level:
    """`new` has `old`'s cells where `to` says, and none of its own spawn points yet."""
    fresh = set(new.every_cell()).difference(to.values())
    new = _with_belts(old, _with_currents(new, fresh), to)
    return _with_spawns(old, _with_exits(old, new, to), to)


def _with_currents(level: Level, fresh: Collection[Cell]) -> Level:
    """New cells take a current that is on both sides of them, or that ran to or from the rim."""
    flow = level.flow
    currents = dict(flow.currents)
    for cell, current in flow.currents.items():
        for way in (each for each in Direction if cell.towards(each) in fresh):
            run = list(takewhile(fresh.__contains__, level.routes.line(cell, way)))
            beyond = run[-1].towards(way)
            at_the_rim = beyond not in level and way not in current.sides
            if at_the_rim or flow.currents.get(beyond) is current:
                currents |= dict.fromkeys(run, current)
    return replace(level, flow=replace(flow, currents=currents))


def _with_belts(old: Level, new: Level, to: Mapping[Cell, Cell]) -> Level:
    """A belt runs through the new cells that part two of its own."""
    links = dict(new.flow.conveyors)
    for a, b in old.flow.conveyors.items():
        if (way := a.direction_to(b)) and a in to and b in to:
            between = list(takewhile(to[b].__ne__, new.routes.line(to[a], way)))
            if links.keys().isdisjoint(between):
                links |= pairwise([to[a], *between, to[b]])
    return replace(new, flow=replace(new.flow, conveyors=links))


def _with_exits(old: Level, new: Level, to: Mapping[Cell, Cell]) -> Level:
    """One at the foot of its line stays at the foot."""
    if old.flow.exits is None:
        return new
    feet = new.routes.default_exits
    if adds_exits(old):
        return with_exits(new, feet.union(to[cell] for cell in own_exits(old) if cell in to))
    found = (
        _end_of_line(old, new, to, cell, old.flow.gravity_at(cell), feet)
        if cell in old.routes.default_exits
        else to.get(cell)
        for cell in old.flow.exits
    )
    return replace(new, flow=replace(new.flow, exits=frozenset(filter(None, found))))


def _with_spawns(old: Level, new: Level, to: Mapping[Cell, Cell]) -> Level:
    """One at the head of its line stays at the head, as a column's queue does."""
    own, heads = own_spawns(old), new.routes.default_spawns
    usual = old.routes.default_spawns
    spawns = {to[cell]: spawn for cell, spawn in own.items() if cell in to and cell not in usual}
    for cell in sorted(own.keys() & usual, key=lambda cell: cell not in to):
        if head := _end_of_line(old, new, to, cell, old.flow.gravity_at(cell).opposite, heads):
            spawns.setdefault(head, own[cell])
    return with_spawns(new, spawns)


def _end_of_line(
    old: Level,
    new: Level,
    to: Mapping[Cell, Cell],
    cell: Cell,
    outwards: Direction,
    ends: Collection[Cell],
) -> Cell | None:
    inwards = (cell, *old.routes.line(cell, outwards.opposite))
    if (kept := next((to[each] for each in inwards if each in to), None)) is None:
        return None
    fresh = takewhile(lambda each: each not in to.values(), new.routes.line(kept, outwards))
    way = old.flow.gravity_at(cell)
    found = (each for each in (kept, *fresh) if each in ends and new.flow.gravity_at(each) is way)
    return next(found, to.get(cell))
