"""A level's `elements`: an entry for all those that are alike, with a line for each row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from tilewright.engine.elements import ONE_CELL, Placed, as_data
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level
from tilewright.engine.objectives import Objective
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import Problem
from tilewright.levels.level_file import cell_names
from tilewright.levels.schema import MAX_PLACED, ObjectiveFields, PlacedFields
from tilewright.levels.text.records import field_place
from tilewright.levels.text.symbols import symbols


def read_objective(given: ObjectiveFields) -> Objective:
    kind = symbols(given.kind) if given.kind else None
    later = (getattr(given, field, None) for field in ("element", "charge", "partner"))
    return Objective(given.type, given.count, kind, *later)


def objective_data(one: Objective) -> dict[str, Any]:
    fields = ("type", "kind", "element", "charge", "partner", "count")
    return {it: as_data(value) for it in fields if (value := getattr(one, it)) is not None}


def read_placed(
    entries: Iterable[PlacedFields], rulebook: Rulebook, problems: list[Problem]
) -> tuple[Placed, ...]:
    placed: list[Placed] = []
    for entry in entries:
        place = field_place("elements", entry.element)
        if entry.cells is None and entry.between is None:
            problems.append(
                Problem(place, 'needs its "cells", or for a wall, what it is "between"')
            )
        size = entry.size or _own_size(entry.element, rulebook)
        kind = symbols(entry.kind) if entry.kind else None
        until = read_objective(entry.until) if entry.until else None
        for field, spots in (("cells", _in_cells(entry)), ("between", _on_edges(entry))):
            try:
                for cell, side in spots:
                    if len(placed) == MAX_PLACED:
                        cause = f"too many: the limit is {MAX_PLACED:,}"
                        problems.append(Problem("elements", cause))
                        return ()
                    placed.append(Placed(entry.element, cell, entry.hits, kind, size, until, side))
            except ValueError as error:
                problems.append(Problem(f"{place}.{field}", str(error)))
    return tuple(placed)


def _in_cells(entry: PlacedFields) -> Iterator[tuple[Cell, Direction | None]]:
    return ((cell, None) for cell in cell_names.read_area(entry.cells or ()))


def _on_edges(entry: PlacedFields) -> Iterator[tuple[Cell, Direction | None]]:
    for edge in cell_names.read_edges(entry.between or ()):
        wall = Placed.between(entry.element, *edge)
        yield wall.cell, wall.side


def _own_size(element: str, rulebook: Rulebook) -> tuple[int, int]:
    return rulebook[element].size if element in rulebook else ONE_CELL


def placed_data(level: Level) -> list[dict[str, Any]]:
    groups: defaultdict[tuple[Any, ...], list[Placed]] = defaultdict(list)
    for one in level.elements:
        groups[one.element, one.hits, one.kind, (one.size[0], one.size[1]), one.until].append(one)
    alike = {Placed(element, Cell(0, 0), *rest): own for (element, *rest), own in groups.items()}
    entries = []
    # Not by where they lie, or painting one cell would reorder the file.
    for one in sorted(alike, key=lambda one: (one.element, f"{one.hits:>3}", repr(one))):
        big = one.size != ONE_CELL or _own_size(one.element, level.rulebook) != ONE_CELL
        entry = {
            "element": one.element,
            "hits": None if one.hits == 1 else one.hits,
            "kind": one.kind,
            "size": one.size if big else None,
            "until": one.until and objective_data(one.until),
            "cells": cell_names.area_lines(it.cell for it in alike[one] if not it.side) or None,
            "between": cell_names.edge_lines(it.edge for it in alike[one] if it.edge) or None,
        }
        entries.append({key: value for key, value in entry.items() if value is not None})
    return entries
