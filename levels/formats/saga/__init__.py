"""Candy Crush Saga's level files: a record, a bare gameData, or an array of them."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

import msgspec

from tilewright.engine.level import Level
from tilewright.engine.presets.saga import SAGA
from tilewright.levels.errors import FileError, Problem
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import (
    Format,
    Imported,
    Input,
    Listed,
    Listing,
    Written,
    checked,
    under_packs,
)
from tilewright.levels.formats.kit_play import under_preset
from tilewright.levels.formats.saga import reading, writing
from tilewright.levels.formats.saga.fields import Data
from tilewright.levels.formats.saga.kept import (
    GAME_DATA,
    KEY,
    Kept,
    differences,
    number_of,
    place_of,
)
from tilewright.levels.limits import MAX_FILE, MAX_PACK_LEVELS

_SIGNS = ("tileMap", "gameModeName", "numberOfColours", "scoreTargets")  # any two tell the format
_PLACE = ("episode", "level")
_Ordinal = Annotated[int, msgspec.Meta(gt=0, lt=1_000_000)]


def _recognises(file: Input) -> bool:
    if isinstance(file.json, list):
        return _begins_array(file.text)
    data = file.json.get(GAME_DATA, file.json) if isinstance(file.json, dict) else None
    return isinstance(data, dict) and sum(sign in data for sign in _SIGNS) > 1


def _begins_array(text: str) -> bool:
    return bool(re.match(r"[^{\[]*\[", text)) and sum(f'"{it}"' in text for it in _SIGNS) > 1


def _read(file: Input) -> list[Imported]:
    if isinstance(file.json, list):
        found = ((one.read(), one.part) for one in _listed(file))
        return [replace(checked(it.level, [*it.warnings], file)[0], part=at) for it, at in found]
    return [_level(file.json, file)]


def _listed(file: Input) -> list[Listed]:
    """In the game's order. A record that has no number follows the one before it."""
    if not isinstance(file.json, list):
        raise FileError(file.source, "expected an array of levels in [ ]")
    if len(file.json) > MAX_PACK_LEVELS:
        cause = f"too many levels: the limit for a pack is {MAX_PACK_LEVELS:,}"
        raise FileError(file.source, cause)
    found, number = [], 0
    for record in file.json:
        number = _number(record) or number + 1
        found.append(Listed(number, partial(_listed_level, record, number, file)))
    return sorted(found, key=lambda one: one.number)


def _place(record: object) -> tuple[int, int] | None:
    """Its episode, and its level in that."""
    given = [record.get(name) for name in _PLACE] if isinstance(record, dict) else []
    try:
        episode, within = msgspec.convert(given, tuple[_Ordinal, _Ordinal], strict=False)
    except msgspec.ValidationError:
        return None
    return episode, within


def _number(record: object) -> int | None:
    return number_of(*place) if (place := _place(record)) else None


def _listed_level(record: object, number: int, file: Input) -> Imported:
    try:
        return _level(record, file, number)
    except FileError as error:
        problems = [Problem(f"level {number}, {at}".rstrip(", "), it) for at, it in error.problems]
        raise FileError(file.source, problems) from None


def _level(record: object, file: Input, listed_as: int | None = None) -> Imported:
    data = record.get(GAME_DATA, record) if isinstance(record, dict) else None
    if not (isinstance(record, dict) and isinstance(data, dict)):
        raise FileError(file.source, f"expected a {GAME_DATA} object in {{ }}")
    warnings: list[str] = []
    level = reading.read(data, file.source, warnings)
    kept, number = differences(data, level), _number(record)
    if data is record:
        kept.listed = listed_as is not None
    else:
        known = [GAME_DATA, *(name for name in _PLACE if number and type(record[name]) is int)]
        kept.beside = {name: it for name, it in record.items() if name not in known}
        kept.episode, kept.level = _place(record) or (None, None)
    name = kits.NUMBERED.format(number or listed_as) if number or listed_as else ""
    level = kits.keeping(replace(level, name=name), KEY, kept)
    return under_packs(level, warnings, file) if listed_as else checked(level, warnings, file)[0]


def _record(level: Level, number: int | None, warnings: list[str]) -> Data:
    """As it came. With a number, one that came by itself and bare is made a record."""
    kept = kits.kept(level, KEY, Kept, warnings)
    data = writing.write(level, kept, warnings)
    if kept.beside is None and (number is None or kept.listed):
        return data
    if kept.beside is None and number is not None:
        episode, within = place_of(number)
        kept = msgspec.structs.replace(kept, episode=episode, level=within)
    place = dict(zip(_PLACE, (kept.episode, kept.level), strict=True)) if kept.episode else {}
    return place | (kept.beside or {}) | {GAME_DATA: data}


def _write(level: Level, _number: int | None) -> Written:
    return _written(level, None)


def _write_entry(level: Level, number: int | None) -> Written:
    return _written(level, number or 1)


def _written(level: Level, number: int | None) -> Written:
    warnings: list[str] = []
    text = json.dumps(_record(level, number, warnings), separators=(",", ":"))
    return Written(text.encode("ascii") + b"\n", tuple(warnings))


def _gather(entries: Sequence[bytes]) -> bytes:
    return b"[\n" + b",\n".join(entry.rstrip() for entry in entries) + b"\n]\n"


def _adopt(level: Level, warnings: list[str]) -> Level:
    return under_preset(level, SAGA, warnings)


FORMAT = Format(
    KEY,
    "Candy Crush Saga",
    (".json",),
    _recognises,
    _read,
    _write,
    adopt=_adopt,
    listing=Listing(_begins_array, _listed),
)
ARRAY = Format(
    f"{KEY}-array",
    "Candy Crush Saga, as one array",
    (".json",),
    write=_write_entry,
    gather=_gather,
    limit=MAX_FILE,
)
