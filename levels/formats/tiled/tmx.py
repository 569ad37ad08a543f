"""Tiled's XML map."""

from tilewright.engine.level import Level
from tilewright.levels.formats.base import Format, Imported, Input, Written
from tilewright.levels.formats.tiled.reading import read_map
from tilewright.levels.formats.tiled.writing import write_map
from tilewright.levels.formats.tiled.xml_form import from_xml, to_xml


def _recognises(file: Input) -> bool:
    return file.is_xml and "<map" in file.text


def _read(file: Input) -> list[Imported]:
    return read_map(from_xml(file.text, file.source), file)


def _write(level: Level, _number: int | None) -> Written:
    return write_map(level, to_xml)


FORMAT = Format("tmx", "Tiled map (TMX)", (".tmx",), _recognises, _read, _write, whole=True)
