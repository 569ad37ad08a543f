"""A mapping as a format like any other."""

import re
from dataclasses import replace
from typing import Any

from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.errors import FileError, Source
from tilewright.levels.formats.base import CannotHold, Format, Imported, Input, Written
from tilewright.levels.formats.mapping import codes, containers, grids, writing
from tilewright.levels.formats.mapping.fields import Mapping
from tilewright.levels.formats.mapping.files import problems_of
from tilewright.levels.formats.mapping.paths import MISSING, Misfit, get, holds
from tilewright.levels.formats.mapping.reading import Reader, rulebook_for

_YAML = re.compile(
    r"^(%YAML|---( |$)|\w+: *\n +\w+:|\w+: *\n *- |\w+: *([\[{|]|&\w))", re.MULTILINE
)
_JSON_LIST = re.compile(r'\s*+\[\s*+[\["\d-]')


def container_of(file: Input) -> str:
    if file.is_xml:
        return "xml"
    if _YAML.search(file.text[:4096]) and not file.text.lstrip().startswith(("{", "[")):
        return "yaml"
    return "json" if file.is_json or _JSON_LIST.match(file.text) else "text"


def preview(mapping: Mapping, file: Input) -> Imported:
    """The level, with each code that has no meaning yet as a warning. Raises FileError."""
    data = containers.parse(mapping.container, file.text, file.source).data
    reader = _reader(mapping, rulebook_for(mapping, file.rulebook), file.source)
    return reader.read(data, file.source, draft=True)


def _reader(mapping: Mapping, rulebook: Rulebook, source: Source) -> Reader:
    if problems := list(problems_of(mapping, rulebook)):
        where = f"the mapping {mapping.name}"
        raise FileError(source, [it._replace(place=f"{where}, {it.place}") for it in problems])
    return Reader(mapping, rulebook)


def as_format(mapping: Mapping, insist: bool = False) -> Format:
    """With `insist` it takes every file for its own, so that one that does not fit is told why."""
    readers: list[Reader] = []

    def reader_for(packs: Rulebook, source: Source) -> Reader:
        rulebook = rulebook_for(mapping, packs)
        found = next((it for it in readers if it.known.rulebook is rulebook), None)
        readers[:] = [found := found or _reader(mapping, rulebook, source)]
        return found

    def read(file: Input) -> list[Imported]:
        data = containers.parse(mapping.container, file.text, file.source).data
        one = reader_for(file.rulebook, file.source).read(data, file.source)
        foreign = {mapping.name: writing.kept(file, mapping)}
        return [replace(one, level=replace(one.level, foreign=foreign))]

    def write(level: Level, _number: int | None) -> Written:
        try:
            reader = reader_for(level.rulebook, "under its rulebook")
        except FileError as error:
            raise CannotHold(str(error).partition("\n")[0]) from None
        return writing.write(level, reader)

    def recognises(file: Input) -> bool:
        return insist or _fits(mapping, file)

    title, ties = f"{mapping.name} mapping", tuple(mapping.fields)
    return Format(mapping.name, title, (mapping.file_suffix,), recognises, read, write, ties=ties)


def resembles(mapping: Mapping, file: Input) -> bool:
    """Whether it has the mapping's ending and its first grid, whatever is amiss with that."""
    try:
        return (
            str(file.source).endswith(mapping.file_suffix) and _data(mapping, file) is not MISSING
        )
    except FileError:
        return False


def _data(mapping: Mapping, file: Input) -> Any:
    """MISSING if it is plainly of another format."""
    if container_of(file) not in (mapping.container, "text" if mapping.container == "yaml" else ""):
        return MISSING
    data = containers.parse(mapping.container, file.text, file.source).data
    ours = holds(data, mapping.constants) and get(data, mapping.layers[0].path) is not MISSING
    return data if ours else MISSING


def _fits(mapping: Mapping, file: Input) -> bool:
    first = mapping.layers[0]
    try:
        if (data := _data(mapping, file)) is MISSING:
            return False
        grid = grids.read_grid(data, first, grids.size_of(data, mapping))
    except (FileError, Misfit):
        return False
    # Any board typed as text has a grid, so its codes must tell.
    found = [code for value in grid.values() for code in codes.codes_in(value, first)]
    known = sum(it in first.codes or codes.family_of(it) in first.codes for it in found)
    return mapping.container != "text" or 2 * known > len(found)
