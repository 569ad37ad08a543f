"""Between a level's flow and the signs that show it in a map."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tilewright.engine.elements import as_data
from tilewright.engine.flow import STRAIGHT, Portal, Spawn
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import Level
from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, is_typo, quote, suggest
from tilewright.levels.formats.tiled.signs import PROPERTY, Role, Sign
from tilewright.levels.level_file.cell_names import path_names, portal_name
from tilewright.levels.text import parse_json
from tilewright.levels.text.records import mend
from tilewright.resources.art.flow_scene import headings, supply_sprite
from tilewright.resources.art.flow_signs import MOST_SUPPLIES_SHOWN

_SETTINGS = ("queue", "weights", "tiles")
_SUPPLY = re.compile(r"supply ?(\d{0,2})[ .](.+)")  # a spawn point's property: "supply 1 every"


class Posted(NamedTuple):
    cell: Cell
    sign: Sign
    said: Mapping[str, Any] = {}  # a spawn point's properties


def posted_signs(level: Level) -> list[Posted]:
    flow, down = level.flow, level.flow.gravity_at
    turned = level.cells() if flow.gravity is not STRAIGHT.gravity else ()
    return [
        *(Posted(cell, Sign(Role.GRAVITY, flow.gravity)) for cell in turned),
        *(Posted(cell, Sign(Role.CURRENT, way)) for cell, way in flow.currents.items()),
        *_belt_signs(flow.conveyors),
        *(Posted(cell, Sign(Role.EXIT, down(cell))) for cell in sorted(flow.exits or ())),
        *(_spawn_sign(level, cell, spawn) for cell, spawn in flow.spawns.items()),
        *_portal_signs(level),
    ]


def _belt_signs(conveyors: Mapping[Cell, Cell]) -> Iterator[Posted]:
    ways, numbers = headings(conveyors), itertools.count(1)
    for cell, target in conveyors.items():
        yield Posted(cell, Sign(Role.CONVEYOR, ways[cell][1]))
        if not cell.direction_to(target):
            yield Posted(cell, Sign(Role.JUMP, ways[cell][1], number := next(numbers)))
            yield Posted(target, Sign(Role.LANDING, ways.get(target, ways[cell])[0], number))


def _portal_signs(level: Level) -> Iterator[Posted]:
    """Portals that share an exit share its number, and a lone end has its own."""
    numbers: dict[object, int] = {}
    for place, (entry, outlet) in enumerate(level.flow.portals):
        is_new = (key := outlet if entry and outlet else place) not in numbers
        number = numbers.setdefault(key, len(numbers) + 1)
        for cell, role in ((entry, Role.ENTRY), (outlet if is_new else None, Role.OUTLET)):
            if cell:
                yield Posted(cell, Sign(role, level.flow.gravity_at(cell), number))


def _spawn_sign(level: Level, cell: Cell, spawn: Spawn) -> Posted:
    way = level.flow.gravity_at(cell)
    if spawn == Spawn(tiles=False):
        return Posted(cell, Sign(Role.CLOSED, way))
    said: dict[str, Any] = {"queue": spawn.queue, "tiles": spawn.tiles}
    if spawn.weights is not None:
        said["weights"] = json.dumps(dict(spawn.weights))
    for number, supply in enumerate(spawn.supplies, 1):
        said |= {f"supply {number} {name}": value for name, value in as_data(supply).items()}
    gives = dict.fromkeys(filter(None, (supply_sprite(level, each) for each in spawn.supplies)))
    return Posted(cell, Sign(Role.SPAWN, way, gives=tuple(gives)[:MOST_SUPPLIES_SHOWN]), said)


def flow_fields(
    posted: Iterable[Posted], problems: list[Problem], warnings: list[str]
) -> dict[str, Any]:
    """As a level file's `flow`. Of two signs of a sort in a cell, the later is used."""
    by: defaultdict[Role, list[Posted]] = defaultdict(list)
    for one in posted:
        by[Role.SPAWN if one.sign.role is Role.CLOSED else one.sign.role].append(one)
    ways = {role: {one.cell: one.sign.way for one in by[role]} for role in Role}
    if len(pulls := set(ways[Role.GRAVITY].values())) > 1:
        cause = f"it points {' and '.join(sorted(pulls))}; a level has one, so paint currents too"
        problems.append(Problem("gravity", cause))
    currents = defaultdict(list)
    for cell, way in ways[Role.CURRENT].items():
        currents[way.value].append(cell)
    spawns = {one.cell: one for one in by[Role.SPAWN]}
    portals = _pairs(by[Role.ENTRY], by[Role.OUTLET], problems)
    fields = {
        "gravity": min(pulls, default=""),
        "currents": {way: _area(cells) for way, cells in currents.items()},
        "spawns": [_spawn_fields(one, problems, warnings) for one in spawns.values()],
        "exits": _area(ways[Role.EXIT]),
        "portals": list(map(portal_name, portals)),
        "conveyors": path_names(_belts(by, problems)),
    }
    return {key: value for key, value in fields.items() if value}


def _area(cells: Iterable[Cell]) -> list[str]:
    return list(map(str, cells))


def _pairs(starts: list[Posted], ends: list[Posted], problems: list[Problem]) -> list[Portal]:
    pairs = []
    for number in sorted({one.sign.number for one in (*starts, *ends)}):
        here, there = (
            {one.cell: one for one in some if one.sign.number == number} for some in (starts, ends)
        )
        if len(there) > 1:
            cause = f"it is in {name_cells(there.keys())}; give each pair a number of its own"
            problems.append(Problem(there[min(there)].sign.words, cause))
        leads_from: Sequence[Cell | None] = list(here) or [None]
        pairs += [Portal(cell, min(there, default=None)) for cell in leads_from]
    return pairs


def _belts(by: Mapping[Role, list[Posted]], problems: list[Problem]) -> dict[Cell, Cell]:
    belts = {one.cell: one.cell.towards(one.sign.way) for one in by[Role.CONVEYOR]}
    for start, end in _pairs(by[Role.JUMP], by[Role.LANDING], problems):
        if start and end:
            belts[start] = end
        else:
            cause = "a jump needs both of its ends, with one number"
            problems.append(Problem(f"conveyor {start or end}", cause))
    if off := {cell for cell, target in belts.items() if min(target) < 0}:
        problems.append(Problem(f"conveyor {name_cells(off)}", "it leads off the board"))
    return {cell: target for cell, target in sorted(belts.items()) if cell not in off}


def _spawn_fields(one: Posted, problems: list[Problem], warnings: list[str]) -> dict[str, Any]:
    place = f"spawn point {one.cell}"
    fields: dict[str, Any] = {"cells": [str(one.cell)], "tiles": one.sign.role is Role.SPAWN}
    supplies: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for name, value in one.said.items():
        if value == "" or name == PROPERTY:
            continue
        if found := _SUPPLY.fullmatch(name):
            supplies[int(found[1] or 1)][found[2].replace(" ", "_")] = value
        elif name == "weights" and isinstance(value, str):
            try:
                fields[name] = parse_json(value, place)
            except FileError:
                problems.append(Problem(place, 'write its weights like {"R": 2}'))
        elif name in _SETTINGS:
            fields[name] = value
        elif is_typo(name, _SETTINGS):
            problems.append(Problem(place, f"{quote(name)} is unknown; {suggest(name, _SETTINGS)}"))
        else:
            warnings.append(f"The property {quote(name)} of the {place} is left out.")
    fields["supplies"] = [supplies[number] for number in sorted(supplies)]
    mended, faults = mend(fields, schema.SpawnFields)
    problems += [Problem(place, str(fault)) for fault in faults]
    return dict(mended)
