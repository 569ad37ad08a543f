"""What changed in a level's flow, in words."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from tilewright.engine.flow import Spawn
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import Level
from tilewright.levels.errors import name_some, quote
from tilewright.levels.level_file.cell_names import path_names, portal_name
from tilewright.resources.art.flow_words import describe_supply
from tilewright.resources.sentences import listed

_MOST_NAMED = 6


def changes(old: Level, new: Level) -> Iterator[str]:
    was, now = old.flow, new.flow
    if was.gravity != now.gravity:
        yield f"gravity {was.gravity} → {now.gravity}"
    said: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell, way in now.currents.items():
        if was.currents.get(cell) != way:
            said[f"current going {way}"].append(cell)
    for cell in was.currents.keys() - now.currents.keys():
        said["no current"].append(cell)
    for cell in sorted({*was.spawns, *now.spawns}):
        for change in _spawn_changes(old, new, cell):
            said[change].append(cell)
    yield from (f"{name_cells(cells)}: {change}" for change, cells in said.items())
    if was.exits != now.exits:
        yield f"exits {_exits(was.exits)} → {_exits(now.exits)}"
    yield from _come_and_gone("portals", *(list(map(portal_name, it.portals)) for it in (was, now)))
    yield from _come_and_gone("conveyors", path_names(was.conveyors), path_names(now.conveyors))


def _exits(cells: Collection[Cell] | None) -> str:
    return "by default" if cells is None else name_cells(cells, 16) or "none"


def _come_and_gone(what: str, was: list[str], now: list[str]) -> Iterator[str]:
    for word, ours, theirs in (("removed", was, now), ("added", now, was)):
        if names := [name for name in ours if name not in theirs]:
            yield f"{what} {word}: {name_some(names, _MOST_NAMED)}"


def _spawn_changes(old: Level, new: Level, cell: Cell) -> Iterator[str]:
    was, now = (it.routes.spawns.get(cell) for it in (old, new))
    if now is None:
        yield from ["spawn point removed"] * (was is not None)
        return
    if was is None:
        yield "spawn point added"
        was = Spawn()
    if was.queue != now.queue:
        yield f"queue {_queue(was)} → {_queue(now)}"
    if was.weights != now.weights:
        yield f"weights {_weights(was)} → {_weights(now)}"
    if was.tiles != now.tiles:
        yield "draws tiles at random" if now.tiles else "draws no tiles at random"
    if was.supplies != now.supplies:
        yield f"dispenses {_supplies(was, old)} → {_supplies(now, new)}"


def _queue(spawn: Spawn) -> str:
    return quote(spawn.queue) if spawn.queue else "none"


def _weights(spawn: Spawn) -> str:
    if spawn.weights is None:
        return "the level's"
    return " ".join(f"{kind}={it:g}" for kind, it in sorted(spawn.weights.items())) or "equal"


def _supplies(spawn: Spawn, level: Level) -> str:
    return listed([describe_supply(each, level.rulebook) for each in spawn.supplies]) or "nothing"
