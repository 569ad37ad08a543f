"""A level's flow, written into the resolver's table."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from tilewright.engine import classic, refill_hash
from tilewright.engine.encoding.planes import EVERYWHERE, Record, plane_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.flow import Spawn, stock_key
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.kernel.state import QUEUED_CARGO
from tilewright.engine.level import Level
from tilewright.engine.routes import Routes


def thresholds(weights: list[float]) -> list[int]:
    """Where each choice after the first begins, for a roll to be compared by "greater than"."""
    return [(step - 1) & EVERYWHERE for step in refill_hash.steps(weights)]


def odds_of(weights: list[float]) -> list[int]:
    bounds = [0, *refill_hash.steps(weights), refill_hash.ODDS]
    return [high - low for low, high in pairwise(bounds)]


def queue_codes(level: Level, queue: str) -> list[int]:
    return [QUEUED_CARGO if piece == classic.CORE else level.kinds.index(piece) for piece in queue]


def write_courses(table: Record, level: Level, pool: Pool) -> None:
    flow, routes = table["flow"], level.routes
    table["flows"], table["belt_count"] = True, len(routes.belts)
    table["exits"], table["slides"] = plane_of(routes.exits), bool(routes.slides)
    flow["loops"], flow["trails"] = len(routes.looping), pool.trails
    flow["sideways"] = plane_of(it for it in routes.cells if level.flow.gravity_at(it).shift[1])
    flow["falling"] = plane_of(it for it in routes.cells if level.flow.gravity_at(it).shift[0] > 0)
    _write_steps(flow, routes)
    _write_belts(flow, routes)
    _write_sources(table, level, pool)
    _write_stocks(flow, level, pool)
    if table["are"]["cargo"]:
        _write_ways(flow, level)


def _by_direction(links: Mapping[Cell, Cell]) -> list[list[int]]:
    return [plane_of(a for a, b in links.items() if a.towards(way) == b) for way in Direction]


def _write_leaps(leaps: Record, links: Mapping[Cell, Cell]) -> int:
    """Gather these moves into few leaps, and return how many."""
    bundles = defaultdict(list)
    for start, end in links.items():
        bundles[start.col, end.col, end.row - start.row].append(start)
    used = 0
    for (origin, target, rows), starts in bundles.items():
        number = 0
        while leaps["starts"][number, origin] or leaps["ends"][number, target]:
            number += 1
        leap, used = leaps[number], max(used, number + 1)
        leap["starts"] |= np.array(plane_of(starts), np.uint16)
        leap["ends"] |= np.array(plane_of(links[start] for start in starts), np.uint16)
        leap["targets"][origin], leap["origins"][target] = target, origin
        leap["drop"][target], leap["rise"][target] = 1 << rows % 16, 1 << -rows % 16
    return used


def _write_steps(flow: Record, routes: Routes) -> None:
    plain = {a: b for a, b in routes.steps.items() if a not in routes.portals and a.direction_to(b)}
    flow["stepping"], flow["steps"] = _by_direction(plain), range(256)
    feeders = defaultdict(list)
    for start, end in routes.steps.items():
        flow["steps"][start.number] = end.number
        feeders[end].append(start)
    for end, starts in feeders.items():
        flow["feeders"][end.number] = plane_of(starts)
    others = {a: b for a, b in routes.steps.items() if a not in plain}
    junctions = {end for end, starts in feeders.items() if len(starts) > 1}
    junctions |= {others[a] for a in (others if routes.fall == "through" else routes.looping)}
    flow["junctions"] = plane_of(junctions)
    leaps = {a: b for a, b in others.items() if b not in junctions}
    flow["leap_count"] = _write_leaps(flow["leaps"], leaps)
    flow["leap_ends"] = plane_of(leaps.values())
    for plane, entry in enumerate(routes.looping):
        flow["loop_at"][entry.number] = plane + 1
    for start, ends in routes.slides.items():
        way = routes.flow.gravity_at(start)
        for end in ends:
            side = int(start.towards(way).towards(way.sides[0]) != end)
            flow["slides_from"][side, end.number] = start.number
            flow["sliding_into"][side, end.col] |= 1 << end.row


def _write_belts(flow: Record, routes: Routes) -> None:
    links = {cell: routes.flow.conveyors[cell] for belt in routes.belts for cell in belt}
    flow["conveying"], flow["conveyors"] = _by_direction(links), plane_of(links)
    for number, belt in enumerate(routes.belts):
        flow["belts"][number] = plane_of(belt)
    jumps = {a: b for a, b in links.items() if not a.direction_to(b)}
    flow["jump_count"] = _write_leaps(flow["jumps"], jumps)


def _write_sources(table: Record, level: Level, pool: Pool) -> None:
    flow, routes, queued = table["flow"], level.routes, 0
    stocks, mixes = list(level.flow.stocks()), pool.mixes
    for number, mix in enumerate(mixes):
        weights = [*mix, *[0] * (8 - len(mix))]
        flow["mixes"][number]["steps"] = thresholds(weights) + [refill_hash.ODDS - 1] * 9
        flow["mixes"][number]["odds"] = odds_of(weights)
    flow["spawns"] = plane_of(routes.spawns)
    flow["dispensers"] = plane_of(cell for cell, spawn in routes.spawns.items() if spawn.supplies)
    if not (table["stops"] or level.rules.fall == "through"):
        tops = (cell for cell in routes.tops.values() if routes.spawns.get(cell) == Spawn())
        flow["ordinary"] = plane_of(tops)
    for cell, spawn in routes.spawns.items():
        source = flow["sources"][cell.number]
        source["mix"], source["tiles"] = mixes.index(pool.weights[cell]), spawn.tiles
        source["on_top"] = cell == routes.tops[cell.col]
        source["stock_count"] = len(spawn.supplies)
        source["wraps"] = any(supply.wraps for supply in spawn.supplies)
        for place, supply in enumerate(spawn.supplies):
            source["stocks"][place] = stocks.index(stock_key(cell, place, supply))
        if spawn.queue:
            source["queue"], source["queue_length"] = queued, len(spawn.queue)
            source["dequeued"] = pool.dequeued[cell]
            table["queues"][queued : queued + len(spawn.queue)] = queue_codes(level, spawn.queue)
            queued += len(spawn.queue)


def _write_stocks(flow: Record, level: Level, pool: Pool) -> None:
    flow["stock_count"] = len(level.supplies)
    for number, supply in enumerate(level.supplies):
        stock = flow["stocks"][number]
        stock["sort"], stock["charge"] = pool.number(supply.element), pool.codes.of(supply.charge)
        stock["twin"] = pool.codes.of(next(reversed(supply.charges(level.rulebook)), None))
        stock["wraps"], stock["restarts"] = supply.wraps, supply.restarts
        stock["hits"], stock["keep"] = supply.hits, supply.keep
        stock["every"], stock["total"] = supply.every or 0, supply.total or 0
        stock["most"] = supply.most or len(level.routes.cells)
        chance = 0 if supply.rising else supply.chance
        stock["chance"] = max(chance > 0, int(chance * refill_hash.ODDS + 0.5))
        stock["rising"], stock["dealt"] = supply.rising, supply.dealt
        flow["deals"] |= supply.dealt
        stock["counters"] = pool.stocked[number]


def _write_ways(flow: Record, level: Level) -> None:
    routes = level.routes
    free, detours = {*routes.steps.items(), *routes.flow.conveyors.items()}, {}
    for cell in routes.cells:
        # To cargo with no way out, the whole board is still ahead.
        way = level.way_out(cell) or (cell, *routes.cells)
        flow["ways"][cell.number] = plane_of(way[1:])
        detours[cell] = sum(link not in free for link in pairwise(way))
    for cell, needed in detours.items():
        better = (it for it in cell.neighbours() if detours.get(it, needed) < needed)
        flow["shortcuts"][cell.number] = plane_of(
            it for it in better if not routes.walled(cell, it)
        )
        flow["detours"][cell.number] = needed
