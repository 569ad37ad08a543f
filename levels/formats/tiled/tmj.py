"""Tiled's JSON map."""

from tilewright.engine.level import Level
from tilewright.levels.formats.base import Format, Imported, Input, Written
from tilewright.levels.formats.tiled.reading import read_map
from tilewright.levels.formats.tiled.writing import write_map
from tilewright.levels.text import dump_json


def _recognises(file: Input) -> bool:
    return file.has_field("layers", "tilesets")


def _read(file: Input) -> list[Imported]:
    return read_map(file.json, file)


def _write(level: Level, _number: int | None) -> Written:
    return write_map(level, lambda data: dump_json(data).encode())


FORMAT = Format(
    "tmj", "Tiled map (JSON)", (".tmj", ".json"), _recognises, _read, _write, whole=True
)
