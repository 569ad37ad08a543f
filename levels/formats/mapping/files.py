"""Reading, checking and saving mapping files."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, Problem, Source, quote, suggest
from tilewright.levels.formats.mapping.codes import table
from tilewright.levels.formats.mapping.fields import FORMAT, GoalRule, Layer, Mapping
from tilewright.levels.formats.mapping.goals import goal_of
from tilewright.levels.formats.mapping.reading import rulebook_for
from tilewright.levels.formats.mapping.ties import tie_problems
from tilewright.levels.formats.words import Words
from tilewright.levels.mapping_files import mapping_path
from tilewright.levels.text import check_version, convert, dump_json, parse_json, read_bytes
from tilewright.levels.text.records import field_place, item_place, mend

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]*")
_SUFFIX = re.compile(r"(\.[A-Za-z0-9]{1,12}){1,2}")


def load_mapping(path: Path, rulebook: Rulebook | None = CLASSIC) -> Mapping:
    """Raises FileError, with all of its problems. With no rulebook, its words are not checked."""
    return parse_mapping(read_bytes(path), path, rulebook)


def parse_mapping(data: bytes, source: Source, rulebook: Rulebook | None = CLASSIC) -> Mapping:
    given = parse_json(data, source)
    check_version(given, source, FORMAT)
    mended, problems = mend(given, Mapping)
    if mended is None:
        raise FileError(source, problems)
    stand_ins = {"format": 1, "name": "a", "container": "json", "layers": [{"path": ""}]}
    mapping = convert(stand_ins | mended, Mapping, source)
    if problems := [*problems, *problems_of(mapping, rulebook)]:
        raise FileError(source, problems)
    return mapping


def dumps(mapping: Mapping) -> str:
    data = msgspec.to_builtins(mapping)
    return dump_json({key: value for key, value in data.items() if value != {}})


def save_mapping(mapping: Mapping, pack: Path) -> Path:
    """Save it with a pack, in place of one of its name. Raises FileError or OSError."""
    if problems := list(problems_of(mapping, None)):
        raise FileError(pack, problems)
    path = mapping_path(pack, mapping.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(path, dumps(mapping).encode(errors="replace"))
    return path


def problems_of(mapping: Mapping, rulebook: Rulebook | None = CLASSIC) -> Iterator[Problem]:
    """`rulebook` is the pack's. A code with no meaning yet is no problem until a file has it."""
    if not _NAME.fullmatch(mapping.name):
        yield Problem("name", f"{quote(mapping.name)}: use small letters, digits, - and _")
    if not _SUFFIX.fullmatch(mapping.file_suffix):
        yield Problem("suffix", f"{quote(mapping.file_suffix)} is not an ending such as .json")
    if len(mapping.stars) not in (0, 3):
        yield Problem("stars", "needs three paths, such as stars.0, stars.1 and stars.2")
    if mapping.moves and mapping.moves == mapping.seconds and not mapping.seconds_when:
        yield Problem("seconds_when", "is needed, since one field holds moves or seconds")
    known = None
    if mapping.rulebook not in (choices := ["pack", *PRESETS]):
        cause = f"{quote(mapping.rulebook)} is not a preset; {suggest(mapping.rulebook, choices)}"
        yield Problem("rulebook", cause)
    elif rulebook is not None:
        known = Words(rulebook_for(mapping, rulebook), in_full=True)
    tables = {"kind_codes": mapping.kind_codes}
    for index, layer in enumerate(mapping.layers):
        place = item_place("layers", index)
        yield from (Problem(place, cause) for cause in _layer_faults(layer))
        tables[f"{place}.codes"] = layer.codes
    for place, codes in tables.items():
        for code, text in codes.items():
            try:
                if known:
                    table({code: text}, known)
            except ValueError as error:
                yield Problem(field_place(place, code), str(error))
    for index, rule in enumerate(mapping.goals):
        yield from _goal_problems(rule, item_place("goals", index), known)
    yield from tie_problems(mapping)


def _layer_faults(layer: Layer) -> Iterator[str]:
    if layer.shape == "cells" and not (layer.x and layer.y):
        yield 'a list of cells needs "x" and "y"'
    if layer.row_split is not None and (not layer.row_split or layer.split is None):
        yield '"row_split" needs a mark, and "split" for the cells'
    if layer.packed and layer.split is not None:
        yield 'give "packed" or "split", not both'
    if layer.code_width and layer.code_split:
        yield 'give "code_width" or "code_split", not both'


def _goal_problems(rule: GoalRule, place: str, known: Words | None) -> Iterator[Problem]:
    if bool(rule.goal) == (rule.path is not None or bool(rule.fields)):
        yield Problem(place, 'give either a "goal", or the "path" or "fields" that name goals')
    texts = {field_place(f"{place}.codes", code): text for code, text in rule.codes.items()}
    for where, text in (texts | {f"{place}.goal": rule.goal}).items():
        try:
            goal = known and goal_of(text, known)
        except ValueError as error:
            yield Problem(where, str(error))
            continue
        in_dictionary = rule.path is not None and not rule.fields
        if goal and not goal.subject and not rule.count and not in_dictionary:
            yield Problem(where, f'{quote(text)} needs the path of its "count"')
