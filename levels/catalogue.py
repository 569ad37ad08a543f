"""The templates from which a designer starts an element. They are data, like any rulebook."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from tilewright.engine.elements import Element, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Level
from tilewright.engine.objectives import Objective
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC, Rulebook

_SIDE, _KINDS, _MOVES = 7, "RYGBP", 25


@dataclass(frozen=True)
class Template:
    name: str
    elements: tuple[Element, ...]  # the one that it is about, and any that it comes with
    example: Level  # a small level that shows it


@cache
def _data() -> dict[str, Any]:
    file = files("tilewright.resources") / "rulebooks" / "catalogue.json"
    return dict(json.loads(file.read_bytes()))


@cache
def catalogue() -> Rulebook:
    """The classic elements and those of every template."""
    return CLASSIC.with_elements(*msgspec.convert(_data()["elements"], list[Element]))


@cache
def templates() -> tuple[Template, ...]:
    return tuple(map(_template, _data()["templates"]))


def _template(data: dict[str, Any]) -> Template:
    cells = [one | {"cell": Cell.parse(one["cell"])} for one in data["example"]]
    asked = msgspec.convert(data["objectives"], list[Objective])
    blank = Level(
        (DEALT * _SIDE,) * _SIDE,
        _MOVES,
        name=data["name"],
        kinds=_KINDS,
        objectives=tuple(Objective.on(str(one.subject), one.measure, one.count) for one in asked),
        rulebook=catalogue().only(data["elements"]),
    )
    elements = tuple(catalogue()[each] for each in data["elements"])
    return Template(data["name"], elements, place(blank, *msgspec.convert(cells, list[Placed])))
