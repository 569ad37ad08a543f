"""The fields of a `gameData` that affect play, checked for their types."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_COUNT, MAX_MOVES
from tilewright.engine.presets.saga import SAGA
from tilewright.levels.errors import FileError, Problem, Source, quote
from tilewright.levels.formats import kits
from tilewright.levels.formats.saga.codes import DROPS, HITS
from tilewright.levels.text.records import convert

Data = dict[str, Any]
TILE_MAP = "tileMap"

_Count = Annotated[int, Meta(le=MAX_COUNT)]
_Point = Annotated[list[int], Meta(min_length=2)]  # x first
_FEW = Meta(max_length=1000)
_CODES = re.compile(r"([0-9]{3}){0,100}")
_RATES = [it.stem + end for it in DROPS.values() for end in ("Spawn", "Max")]
_RATES += [field for field, _ in HITS.values()]
_Rates = msgspec.defstruct("_Rates", [(name, int, 0) for name in _RATES])


class Order(msgspec.Struct):
    item: int
    quantity: _Count = 0


class Fields(msgspec.Struct, rename="camel"):
    tile_map: list[list[Any]]
    move_limit: Annotated[int, Meta(ge=1, le=MAX_MOVES)]
    game_mode_name: str
    number_of_colours: Annotated[int, Meta(ge=1, le=6)]
    preferred_colors: Annotated[list[Annotated[int, Meta(ge=0, le=5)]], _FEW] = []
    color_weight_adjustments: Any = None
    score_targets: Annotated[list[_Count], _FEW] = []
    orders: Annotated[list[Order], _FEW] = msgspec.field(default=[], name="_itemsToOrder")
    ingredients: Annotated[list[_Count], _FEW] = []
    num_ingredients_on_screen: int = 0
    max_num_ingredients_on_screen: int = 0
    ingredient_spawn_density: int = 0
    portals: Annotated[list[Annotated[list[_Point], Meta(min_length=2)]], _FEW] = []
    gates: Annotated[list[Annotated[list[list[int]], Meta(min_length=2)]], _FEW] = []
    orlocks: Annotated[list[Annotated[list[_Count], Meta(min_length=6)]], _FEW] = []
    evil_spawner_elements: Annotated[list[int], _FEW] = []
    evil_spawner_amount: int = 0
    evil_spawner_interval: int = 0
    skulls: Any = None


_NAMES = [each.encode_name for each in msgspec.structs.fields(Fields)]


def read_fields(data: Data, source: Source) -> Fields:
    """Raises FileError."""
    given = _given(data, _NAMES)
    if isinstance(orders := given.get("_itemsToOrder"), list):
        given["_itemsToOrder"] = [
            _given(it, ["item", "quantity"]) if isinstance(it, dict) else it for it in orders
        ]
    fields = convert(given, Fields, source)
    rows = fields.tile_map
    kits.check_size(len(rows), max(map(len, rows), default=0), source, TILE_MAP)
    problems = [
        Problem(f"{TILE_MAP} {Cell(row, col)}", f"{quote(text)} is not text of three-digit codes")
        for row, line in enumerate(rows)
        for col, text in enumerate(line)
        if not (isinstance(text, str) and _CODES.fullmatch(text))
    ]
    if problems:
        raise FileError(source, problems)
    return fields


def read_rates(data: Data, source: Source) -> dict[str, int]:
    """Each dispenser's numbers, and the hits of what is new. Raises FileError."""
    given = msgspec.structs.asdict(convert(_given(data, _RATES), _Rates, source))
    rates = {name: max(number, 0) for name, number in given.items()}
    for element, (field, usual) in HITS.items():
        rates[element] = min(rates[field] or usual, SAGA[element].hits)
    return rates


def _given(data: Data, names: list[str]) -> Data:
    return {name: data[name] for name in names if data.get(name) is not None}


def cell_at(point: list[int]) -> Cell:
    x, y, *_ = *point, -1, -1
    return Cell(y, x)
