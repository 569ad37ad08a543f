"""A level's `elements`: an entry for all those that are alike, with a line for each row."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, product
from typing import Any

from tilewright.engine.elements import ONE_CELL, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_SIDE, Level
from tilewright.engine.objectives import Objective
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import Problem, quote
from tilewright.levels.schema import MAX_PLACED, ObjectiveFields, PlacedFields
from tilewright.levels.text.records import field_place
from tilewright.levels.text.symbols import symbols

_SPAN = re.compile(r"[^\s,;]+")
_SHORTEST_RUN = 3


def read_objective(given: ObjectiveFields) -> Objective:
    kind = symbols(given.kind) if given.kind else None
    return Objective(given.type, given.count, kind, getattr(given, "element", None))


def objective_data(one: Objective) -> dict[str, Any]:
    data = {"type": str(one.type), "kind": one.kind, "element": one.element, "count": one.count}
    return {key: value for key, value in data.items() if value is not None}


def read_placed(
    entries: Iterable[PlacedFields], rulebook: Rulebook, problems: list[Problem]
) -> tuple[Placed, ...]:
    placed: list[Placed] = []
    for entry in entries:
        size = entry.size or _own_size(entry.element, rulebook)
        kind = symbols(entry.kind) if entry.kind else None
        until = read_objective(entry.until) if entry.until else None
        try:
            for cell in _cells(entry.cells):
                if len(placed) == MAX_PLACED:
                    problems.append(Problem("elements", f"too many: the limit is {MAX_PLACED:,}"))
                    return ()
                placed.append(Placed(entry.element, cell, entry.hits, kind, size, until))
        except ValueError as error:
            problems.append(Problem(f"{field_place('elements', entry.element)}.cells", str(error)))
    return tuple(placed)


def _own_size(element: str, rulebook: Rulebook) -> tuple[int, int]:
    return rulebook[element].size if element in rulebook else ONE_CELL


def _cells(lines: Iterable[str]) -> Iterator[Cell]:
    for span in (found[0] for line in lines for found in _SPAN.finditer(line)):
        first, colon, last = span[:80].partition(":")
        corners = Cell.parse(first), Cell.parse(last if colon else first)
        (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
        if max(bottom - top, right - left) >= MAX_SIDE:
            raise ValueError(f"{quote(span)} is larger than any board")
        yield from map(Cell._make, product(range(top, bottom + 1), range(left, right + 1)))


def placed_data(level: Level) -> list[dict[str, Any]]:
    alike: defaultdict[Placed, list[Cell]] = defaultdict(list)
    for one in level.elements:
        alike[replace(one, cell=Cell(0, 0), size=(one.size[0], one.size[1]))].append(
            Cell(*one.cell)
        )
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
            "cells": [_line(row) for _, row in groupby(alike[one], lambda cell: cell.row)],
        }
        entries.append({key: value for key, value in entry.items() if value is not None})
    return entries


def _line(row: Iterable[Cell]) -> str:
    spans = []
    for _, together in groupby(enumerate(row), lambda pair: pair[1].col - pair[0]):
        run = [str(cell) for _, cell in together]
        spans += [f"{run[0]}:{run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return " ".join(spans)
