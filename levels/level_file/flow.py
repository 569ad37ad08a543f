"""A level's `flow`: its gravity, spawn points, exits, portals and conveyors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

import msgspec

from tilewright.engine.elements import as_data
from tilewright.engine.flow import STRAIGHT, Flow, Portal, Spawn, Supply
from tilewright.engine.grid import Cell, Direction, name_cells
from tilewright.engine.level import MAX_QUEUE, MAX_SIDE, Level
from tilewright.engine.spawning import flow_errors
from tilewright.levels.errors import Problem
from tilewright.levels.level_file import cell_names
from tilewright.levels.rulebook_file.validation import with_suggestion
from tilewright.levels.schema import FlowFields, SpawnFields
from tilewright.levels.text.records import item_place
from tilewright.levels.text.symbols import symbols

V = TypeVar("V")

_MOST_CELLS = MAX_SIDE**2
_ENOUGH_ERRORS = 2_000


def read_flow(given: FlowFields | None, problems: list[Problem]) -> Flow:
    if given is None:
        return STRAIGHT

    @contextmanager
    def at(place: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            problems.append(Problem(f"flow.{place}", str(error)))

    currents: dict[Cell, Direction] = {}
    for way in Direction:
        with at(f"currents.{way}"):
            cells = cell_names.read_area(getattr(given.currents, way, ()))
            _add(currents, ((cell, way) for cell in cells), "already has a current")
    spawns: dict[Cell, Spawn] = {}
    for index, entry in enumerate(given.spawns):
        with at(item_place("spawns", index)):
            spawn, cells = _spawn(entry), cell_names.read_area(entry.cells)
            _add(spawns, ((cell, spawn) for cell in cells), "already has a spawn point")
    exits: dict[Cell, None] = {}
    with at("exits"):
        cells = cell_names.read_area(given.exits or ())
        _add(exits, ((cell, None) for cell in cells), "is listed twice")
    portals: list[Portal] = []
    for index, name in enumerate(given.portals):
        with at(item_place("portals", index)):
            portals.append(cell_names.read_portal(name))
    conveyors: dict[Cell, Cell] = {}
    for index, name in enumerate(given.conveyors):
        with at(item_place("conveyors", index)):
            _add(conveyors, cell_names.read_path(name), "already leads on, and a belt cannot fork")
    return Flow(
        gravity=given.gravity,
        currents=currents,
        spawns=spawns,
        exits=None if given.exits is None else frozenset(exits),
        portals=tuple(portals),
        conveyors=conveyors,
    )


def _add(held: dict[Cell, V], more: Iterable[tuple[Cell, V]], if_held: str) -> None:
    for cell, value in more:
        if cell in held:
            raise ValueError(f"{cell} {if_held}")
        if len(held) == _MOST_CELLS:
            raise ValueError(f"too many cells: the largest board has {_MOST_CELLS}")
        held[cell] = value


def _spawn(given: SpawnFields) -> Spawn:
    if len(queue := symbols(given.queue)) > MAX_QUEUE:
        raise ValueError(f"its queue has {len(queue):,} pieces: the limit is {MAX_QUEUE:,}")
    weights = given.weights and {symbols(kind[:80]): it for kind, it in given.weights.items()}
    if len(weights or ()) < len(given.weights or ()):
        raise ValueError("a kind's weight is given twice; keep one")
    supplies = tuple(Supply(**msgspec.structs.asdict(each)) for each in given.supplies)
    return Spawn(queue, weights=weights, tiles=given.tiles, supplies=supplies)


def flow_data(level: Level) -> dict[str, Any]:
    flow = level.flow
    if flow == STRAIGHT:
        return {}
    currents = {way: [cell for cell, it in flow.currents.items() if it is way] for way in Direction}
    data = {
        "gravity": None if flow.gravity is STRAIGHT.gravity else str(flow.gravity),
        "currents": {str(way): cell_names.area_lines(it) for way, it in currents.items() if it},
        "spawns": _spawns_data(level),
        "exits": cell_names.area_lines(flow.exits or ()),
        "portals": list(map(cell_names.portal_name, flow.portals)),
        "conveyors": cell_names.path_names(flow.conveyors),
    }
    no_exits = {"exits"} if flow.exits == frozenset() else set()  # which is not the default
    return {key: value for key, value in data.items() if value or key in no_exits}


def _spawns_data(level: Level) -> list[dict[str, Any]]:
    """An entry for all those that are alike."""
    alike: list[tuple[Spawn, list[Cell]]] = []
    for cell, spawn in level.flow.spawns.items():
        if cells := next((cells for other, cells in alike if other == spawn), None):
            cells.append(cell)
        else:
            alike.append((spawn, [cell]))
    return [
        {"cells": cell_names.area_lines(cells), **as_data(_in_order(spawn, level.kinds))}
        for spawn, cells in alike
    ]


def _in_order(spawn: Spawn, kinds: str) -> Spawn:
    if not spawn.weights:
        return spawn
    weights = sorted(spawn.weights.items(), key=lambda item: kinds.find(item[0]))
    return replace(spawn, weights=dict(weights))


def flow_problems(level: Level) -> Iterator[Problem]:
    """One problem for all the cells that share a cause."""
    cells: defaultdict[tuple[str, str], list[Cell]] = defaultdict(list)
    for part, cell, cause in islice(flow_errors(level), _ENOUGH_ERRORS):
        cells[part, cause] += [cell] if cell else []
    for (part, cause), where in cells.items():
        place = f"flow.{part} {name_cells(set(where))}".rstrip()
        yield Problem(place, with_suggestion(cause, level.rulebook))
