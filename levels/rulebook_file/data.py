"""Between a Rulebook and the JSON data of its file."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

import msgspec

from tilewright.engine.charge import Charge
from tilewright.engine.elements import Element, as_data
from tilewright.engine.palette import Look, Picture
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import FileError, Problem, Source
from tilewright.levels.looks import read_look
from tilewright.levels.rulebook_file import pictures, schema
from tilewright.levels.rulebook_file.validation import meaning_problems, unknown_in
from tilewright.levels.text.records import check_version, choose, field_place, item_place, mend
from tilewright.levels.text.symbols import symbols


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
    changes = (_changes(element, preset) for element in rulebook)
    data = {
        "format": schema.FORMAT,
        "name": rulebook.name,
        "preset": rulebook.preset,
        "kinds": {kind: as_data(look) for kind, look in sorted(rulebook.kinds.items())},
        "charges": {
            str(one.id): as_data(Look(one.name or None, picture=one.picture))
            for one in rulebook.charges.values()
            if one != preset.charges.get(one.id)
        },
        "elements": [change for change in changes if change.keys() != {"id"}],
        "files": dict(sorted((files or {}).items())),
    }
    return {key: value for key, value in data.items() if value}


def _changes(element: Element, preset: Rulebook) -> dict[str, Any]:
    if element.id not in preset:
        return dict(as_data(element))
    return {
        each.name: as_data(value)
        for each in fields(element)
        if (value := getattr(element, each.name)) != getattr(preset[element.id], each.name)
        or each.name == "id"
    }


def is_rulebook_data(data: object) -> bool:
    return (
        isinstance(data, dict)
        and not data.keys() & {"board", "moves", "seconds"}
        and "format" in data
        and bool(data.keys() & {"preset", "elements"})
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
    preset = given.preset.strip().lower()
    rulebook = replace(
        PRESETS.get(preset, CLASSIC),
        name=given.name,
        preset=preset,
        kinds=_looks("kinds", given.kinds, symbols, problems),
    )
    for one, look in _looks("charges", given.charges, _charge, problems).items():
        changed = replace(rulebook.charges[one], name=look.name or "", picture=look.picture)
        rulebook = rulebook.with_charges(changed)
    elements, unread = _elements(given.elements, PRESETS.get(preset, CLASSIC), problems)
    rulebook = replace(rulebook, elements=elements)
    # Nothing is said that may only follow from a fault that is known.
    muted = tuple(f"{field_place('elements', each)}." for each in unread)
    problems += [
        problem
        for problem in meaning_problems(rulebook)
        if not problem.place.startswith(muted) and unknown_in(problem.cause) not in unread
    ]
    if problems:
        raise FileError(source, problems)
    return pictures.filled(rulebook, given.files, fetch)


def _charge(word: str) -> Charge:
    return choose(word, Charge, "a charge")


def _looks(
    field: str, given: dict[str, Any], parse: Callable[[str], Any], problems: list[Problem]
) -> dict[Any, Look]:
    looks = {}
    for name, one in given.items():
        try:
            if (key := parse(name[:80])) in looks:
                raise ValueError("is given twice; keep one")
            look = read_look(one) if isinstance(one, schema.KindFields) else Look(one.name)
            looks[key] = replace(look, picture=Picture(one.picture) if one.picture else None)
        except ValueError as error:
            problems.append(Problem(field_place(field, name), str(error)))
    return looks


def _elements(
    entries: list[Any], preset: Rulebook, problems: list[Problem]
) -> tuple[tuple[Element, ...], set[str]]:
    """The preset's with these laid over them, and the ids of those that could not be read."""
    read: dict[str, Element] = {}
    unread = set()
    for index, entry in enumerate(entries):
        given = {key.strip().lower(): entry[key] for key in entry} if type(entry) is dict else {}
        name = given["id"] if isinstance(given.get("id"), str) else None
        if name is not None and name in preset:
            entry = {key: v for key, v in as_data(preset[name]).items() if key not in given} | entry
        element, faults = _element(entry)
        if name in read:
            faults.append(Problem("id", "two elements have this id"))
        place = field_place("elements", name) if name else item_place("elements", index)
        problems += [Problem(f"{place}.{trait}".rstrip("."), cause) for trait, cause in faults]
        if faults and name is not None:
            unread.add(name)
        if element is not None:
            read[element.id] = element
    return (preset.with_elements(*read.values()) if read else preset).elements, unread


def _element(entry: object) -> tuple[Element | None, list[Problem]]:
    mended, faults = mend(entry, schema.ElementFields)
    if mended is None:
        return None, faults
    mended["pictures"] = [{"file": file} for file in mended.get("pictures", ())]
    try:
        return msgspec.convert(mended, Element), faults
    except msgspec.ValidationError as error:
        return None, faults or [Problem("", str(error))]
