"""A level's flow as figures. What is only the default shows where it matters, or on request."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tilewright.engine import classic
from tilewright.engine.flow import STRAIGHT, Flow, Supply
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.resources.art import flow_signs as signs
from tilewright.resources.art.charges import charge_icon, sort_of
from tilewright.resources.art.drawing import Sprite
from tilewright.resources.art.figure import Figure, Tier
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.likeness import element_icon


def flow_figures(level: Level, defaults: bool = False) -> list[Figure]:
    """With `defaults`, every spawn point and exit shows, even on a plain level."""
    flow = level.flow
    exits = defaults or flow.exits is not None or has_cargo(level)
    if not (exits or flow != STRAIGHT) or not has_routes(level):
        return []
    return [
        *_gravity(level),
        *_conveyors(flow.conveyors),
        *(_exits(level) if exits else ()),
        *(_spawn_points(level) if defaults or is_rerouted(flow) else ()),
        *_portals(level),
    ]


def is_rerouted(flow: Flow) -> bool:
    """Whether pieces may enter anywhere but at the top of every column."""
    return flow.gravity is not Direction.DOWN or any((flow.currents, flow.portals, flow.spawns))


def has_routes(level: Level) -> bool:
    """A level is still drawn while its rulebook lacks one of its elements, but has no routes."""
    return all(one.element in level.rulebook for one in level.placed)


def has_cargo(level: Level) -> bool:
    return any(level.rulebook[each].cargo for each in level.sorts)


def core_inlets(level: Level) -> list[Cell]:
    """The spawn points by which the level's `cores` can enter."""
    if level.cores is None:
        return []
    columns = range(level.cols) if level.cores.columns is None else level.cores.columns
    return [at for at, spawn in level.routes.spawns.items() if spawn.tiles and at.col in columns]


def cargo_inlets(level: Level) -> Iterator[tuple[Cell, str]]:
    """The spawn points by which cargo can enter, with each sort of it."""
    rulebook, supplied = level.rulebook, core_inlets(level)
    for cell, spawn in level.routes.spawns.items():
        given = [each.element for each in spawn.supplies if each.element and each.ever_due]
        given += [classic.SUPPLIED] * (cell in supplied or classic.CORE in spawn.queue)
        yield from ((cell, each) for each in given if each in rulebook and rulebook[each].cargo)


def portal_numbers(level: Level) -> dict[Cell, int]:
    """By exit, from 1. Portals that share an exit share its number."""
    exits = dict.fromkeys(level.routes.portals.values())
    return {cell: number for number, cell in enumerate(exits, 1)}


def headings(conveyors: Mapping[Cell, Cell]) -> dict[Cell, tuple[Direction, Direction]]:
    """The ways in which each cell's contents come and go. Into a jump, and out, is straight on."""
    goes = {a: way for a, b in conveyors.items() if (way := a.direction_to(b))}
    comes = {conveyors[a]: way for a, way in goes.items()}
    found = {}
    for cell in conveyors:
        onward = goes.get(cell) or comes.get(cell) or Direction.RIGHT
        found[cell] = comes.get(cell, onward), onward
    return found


def supply_sprite(level: Level, supply: Supply) -> Sprite | None:
    if supply.charge is not None:
        sort = sort_of(level.rulebook, supply.charge)
        return signs.charged(charge_icon(sort)) if sort.has_kind else charge_icon(sort)
    known = supply.element is not None and supply.element in level.rulebook
    return element_icon(level.rulebook[str(supply.element)]) if known else None


def _lying(tier: Tier, cell: Cell, sprite: Sprite) -> Figure:
    return Figure(tier, Layer.FLOW, cell, sprite, loose=False)


def _on_edge(cell: Cell, side: Direction, sprite: Sprite) -> Figure:
    return _lying(Tier.EDGE, min(cell, cell.towards(side)), sprite)


def _gravity(level: Level) -> Iterator[Figure]:
    flow = level.flow
    for cell in level.cells():
        if current := cell in flow.currents:
            yield _lying(Tier.GROUND, cell, signs.wash(signs.CURRENT, 0.36))
        if current or flow.gravity is not Direction.DOWN:
            yield _lying(Tier.FLOOR, cell, signs.gravity(flow.gravity_at(cell), current))


def _conveyors(conveyors: Mapping[Cell, Cell]) -> Iterator[Figure]:
    ways, named, jumps = headings(conveyors), Counter(conveyors.values()), 0
    for cell, target in conveyors.items():
        comes, goes = ways[cell]
        sound = target in conveyors and named[target] == 1
        yield _lying(Tier.GROUND, cell, signs.belt(comes, goes))
        if cell.direction_to(target):
            yield _on_edge(cell, goes, signs.belt_arrow(goes, sound))
            continue
        back = ways.get(target, ways[cell])[0].opposite
        yield _on_edge(cell, goes, signs.belt_hood(goes, jumps, True, sound))
        yield _on_edge(target, back, signs.belt_hood(back, jumps, False, sound))
        jumps += 1


def _exits(level: Level) -> Iterator[Figure]:
    for cell in sorted(level.routes.exits):
        side = level.flow.gravity_at(cell)
        yield _on_edge(cell, side, signs.exit_sign(side, level.flow.exits is not None))


def _spawn_points(level: Level) -> Iterator[Figure]:
    routes = level.routes
    for cell in sorted(routes.default_spawns | routes.spawns.keys()):
        side, spawn = level.flow.gravity_at(cell).opposite, routes.spawns.get(cell)
        given = (supply_sprite(level, each) for each in spawn.supplies) if spawn else ()
        if spawn is None:
            sprite = signs.closed_spawn_point(side)
        elif gives := tuple(dict.fromkeys(filter(None, given))):
            sprite = signs.dispenser(side, gives[: signs.MOST_SUPPLIES_SHOWN])
        else:
            sprite = signs.spawn_point(side, cell in level.flow.spawns)
        yield _on_edge(cell, side, sprite)


def _portals(level: Level) -> Iterator[Figure]:
    numbers = portal_numbers(level)
    ends = {
        (cell, is_entry, numbers.get(exit_) if entry and exit_ else None): None
        for entry, exit_ in level.flow.portals
        for cell, is_entry in ((entry, True), (exit_, False))
        if cell is not None
    }
    for cell, is_entry, number in ends:
        way = level.flow.gravity_at(cell)
        side = way if is_entry else way.opposite
        yield _lying(Tier.GROUND, cell, signs.wash(signs.pair_colour(number), 0.34))
        yield _on_edge(cell, side, signs.portal(side, number, is_entry))
