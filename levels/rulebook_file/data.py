"""Between a Rulebook and the JSON data of its file."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from tilewright.engine.elements import Element, as_data
from tilewright.engine.palette import Look, Picture
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, Problem, Source
from tilewright.levels.looks import read_look
from tilewright.levels.rulebook_file import pictures, schema
from tilewright.levels.rulebook_file.charges import ChargeReader, charges_data
from tilewright.levels.rulebook_file.differences import (
    differences,
    given_in,
    laid_over,
    read,
    under,
)
from tilewright.levels.rulebook_file.validation import meaning_problems, preset_problems, unknown_in
from tilewright.levels.text.records import check_version, field_place, folded, item_place, mend
from tilewright.levels.text.symbols import symbols

_ONLY_A_RULEBOOKS = {"preset", "elements", "shapes", "pairs", "earning", "scoring", "bonus"}
_PRESET_NAMES = {folded(name): name for name in PRESETS}


def preset_named(word: str) -> str | None:
    """However it is spelt: "Candy kit" is candy-kit."""
    return _PRESET_NAMES.get(folded(word[:80]))


def rulebook_data(rulebook: Rulebook) -> dict[str, Any]:
    """The rulebook as JSON data that needs no other file: its pictures are in it."""
    rulebook = pictures.named_apart(rulebook)
    files = {
        picture.file: base64.b64encode(picture.data).decode()
        for _, picture in pictures.pictures_of(rulebook)
        if picture.data
    }
    return file_data(rulebook, files | pictures.refused_files(rulebook))


def file_data(rulebook: Rulebook, files: Mapping[str, str] | None = None) -> dict[str, Any]:
    """What differs from the preset. Pictures are only named, but for the `files` to embed."""
    preset = PRESETS.get(rulebook.preset, CLASSIC)
    bases = {each.id: each for each in preset}
    changes = ((each.id, differences(each, bases.get(each.id))) for each in rulebook)
    elements = [{"id": name} | traits for name, traits in changes if traits]
    elements += [{"id": it.id, schema.REMOVED: True} for it in preset if it.id not in rulebook]
    parts = {
        "format": schema.FORMAT,
        "name": rulebook.name,
        "preset": rulebook.preset,
        "kinds": {kind: as_data(look) for kind, look in sorted(rulebook.kinds.items())},
        "elements": elements,
        "files": dict(sorted((files or {}).items())),
    }
    data = {key: value for key, value in parts.items() if value} | charges_data(rulebook, preset)
    return {key: data[key] for key in schema.RulebookFields.__struct_fields__ if key in data}


def is_rulebook_data(data: object) -> bool:
    return (
        isinstance(data, dict)
        and not data.keys() & {"board", "moves", "seconds"}
        and "format" in data
        and bool(data.keys() & _ONLY_A_RULEBOOKS)
    )


def rulebook_from_data(
    data: object, source: Source = "rulebook", fetch: Callable[[str], bytes] | None = None
) -> Rulebook:
    """The rulebook in parsed JSON, or a FileError with all that is wrong with it.

    `fetch` reads a picture that the data names and does not hold, or raises FileError.
    """
    if isinstance(data, dict) and "board" in data:
        raise FileError(source, "this is a level, not a rulebook")
    check_version(data, source, schema.FORMAT)
    mended, problems = mend(data, schema.RulebookFields)
    if mended is None:
        raise FileError(source, problems)
    given = msgspec.convert({"format": schema.FORMAT} | mended, schema.RulebookFields)
    if (name := preset_named(given.preset)) is None:  # all the rest is told as it differs from it
        raise FileError(source, [*problems, *preset_problems(given.preset)])
    preset, kinds = PRESETS[name], _kinds(given.kinds, problems)
    charges = ChargeReader(preset, problems)
    rulebook = charges.rulebook(given, no_bonus=given_in(data).get("bonus", ...) is None)
    elements, unread = _elements(given.elements, preset, problems)
    rulebook = replace(rulebook, name=given.name, kinds=kinds, elements=elements)
    # Nothing is said that may only follow from a fault that is known.
    muted = tuple(f"{field_place('elements', each)}." for each in unread)
    problems += [
        problem
        for problem in meaning_problems(rulebook)
        if not problem.place.startswith(muted)
        and unknown_in(problem.cause) not in unread | charges.unread
    ]
    if problems:
        raise FileError(source, problems)
    return pictures.filled(rulebook, given.files, fetch)


def _kinds(given: Mapping[str, schema.KindFields], problems: list[Problem]) -> dict[str, Look]:
    looks = {}
    for name, one in given.items():
        if (kind := symbols(name[:80])) in looks:
            problems.append(Problem(field_place("kinds", name), "is given twice; keep one"))
        looks[kind] = replace(read_look(one), picture=Picture(one.picture) if one.picture else None)
    return looks


def _elements(
    entries: list[Any], preset: Rulebook, problems: list[Problem]
) -> tuple[tuple[Element, ...], set[str]]:
    """The preset's with these laid over them, and the ids of those that could not be read."""
    elements, seen, unread = {each.id: each for each in preset}, set(), set()
    for index, entry in enumerate(entries):
        given = given_in(entry)
        name = given["id"] if isinstance(given.get("id"), str) else None
        base = preset[name] if name is not None and name in preset else None
        if base is not None and given == {"id": name, schema.REMOVED: True}:
            element, faults = None, list[Problem]()
            elements.pop(base.id, None)
        elif schema.REMOVED in given:
            cause = "only one of the preset's can be removed, by its id and this as true"
            element, faults = None, [Problem(schema.REMOVED, cause)]
        else:
            element, faults = read(laid_over(entry, base), schema.written(Element), Element)
        if name is not None and name in seen:
            faults.append(Problem("id", "two elements have this id"))
        seen.add(name)
        place = field_place("elements", name) if name else item_place("elements", index)
        problems += under(place, faults)
        if faults and name is not None:
            unread.add(name)
        if element is not None:
            elements[element.id] = element
    return (tuple(elements.values()) if entries else preset.elements), unread
