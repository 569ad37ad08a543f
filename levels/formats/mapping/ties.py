"""Reading and writing the values that a mapping ties to a pack's own fields."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from tilewright.engine.level import MAX_FIELD_NUMBER, MAX_FIELD_TEXT, FieldValue, Level, same_value
from tilewright.levels.errors import Problem, name_some, quote
from tilewright.levels.formats.mapping.fields import Mapping
from tilewright.levels.formats.mapping.paths import MISSING, get, put, steps, text_of
from tilewright.levels.formats.tie import Tie
from tilewright.levels.text.numbers import parse_number
from tilewright.levels.text.records import item_place

# How files spell off and on.
_WORDS, _DIGITS = ("false", "true"), ("0", "1")
_FLAGS = [
    (case(off), case(on))
    for off, on in (_WORDS, _DIGITS, ("no", "yes"), ("off", "on"))
    for case in (str.lower, str.title, str.upper)
]


def used_paths(mapping: Mapping) -> list[str]:
    """Those that the rest of the mapping reads and writes."""
    it = mapping
    paths = [it.width, it.height, it.level_name, it.moves, it.seconds, it.seed, it.kinds, *it.stars]
    paths += [*it.constants, *it.moves_when, *it.seconds_when, *(one.path for one in it.layers)]
    for rule in it.goals:
        paths += [*rule.when, *([rule.path] if rule.path else [rule.count, *rule.fields])]
    return [path for path in paths if path]


def overlap(one: str, other: str) -> bool:
    return all(mine == theirs for mine, theirs in zip(steps(one), steps(other), strict=False))


def tie_problems(mapping: Mapping) -> Iterator[Problem]:
    paths, names = used_paths(mapping), set[str]()
    for index, tie in enumerate(mapping.fields):
        for cause in _faults(tie, paths, names):
            yield Problem(item_place("fields", index), cause)
        paths += [tie.path] * bool(tie.path)
        names.add(tie.name.casefold())


def _faults(tie: Tie, paths: list[str], names: set[str]) -> Iterator[str]:
    if not tie.name.strip():
        yield "a field needs a name"
    elif tie.name.casefold() in names:
        yield f"there are two fields called {quote(tie.name)}"
    if not tie.path:
        yield 'it needs the "path" of its value'
    elif any(overlap(tie.path, path) for path in paths):
        yield f"the mapping has another use for {quote(tie.path)}"
    if tie.choices and tie.type != "choice":
        yield "only a choice has choices"
    if tie.default is not None:
        value, fault = _typed(_text(tie.default), tie)
        if fault or not same_value(value, tie.default):
            yield f"its default {quote(tie.default)} is not a value of this {tie.type}"


def _text(value: Any) -> str:
    return value if isinstance(value, str) else text_of(value)


def _typed(text: str, tie: Tie) -> tuple[FieldValue, str]:
    """The value, or else the text with its fault."""
    if tie.type == "flag":
        found = (pair[1] == text for pair in _FLAGS if text in pair)
        return next(((on, "") for on in found), (text, f"{quote(text)} is not true or false"))
    if tie.type == "number":
        try:
            number = parse_number(text)
        except ValueError as fault:
            return text, str(fault)
        if abs(number) > MAX_FIELD_NUMBER:
            return text, f"{quote(text)} is too large"
        return int(number) if number.is_integer() else number, ""
    choices = tie.choices or [*dict.fromkeys(tie.codes.values())]
    if tie.type == "choice" and choices and text not in choices:
        return text, f"{quote(text)} is not one of {name_some(choices, 8)}"
    return text, ""


def read_values(data: Any, ties: Iterable[Tie], warnings: list[str]) -> dict[str, FieldValue]:
    """A value that does not fit its field is kept as text, where the inspector shows it."""
    values: dict[str, FieldValue] = {}
    for tie in ties:
        given = get(data, tie.path)
        text = _text(given) if tie.type == "text" else text_of(given)
        if given in (MISSING, None) or not (text or tie.type == "text"):
            continue
        if isinstance(given, dict | list) or len(text) > MAX_FIELD_TEXT:
            cause = "is too long" if isinstance(given, str) else "is not a single value"
            warnings.append(f"{tie.path} {cause}, so it is only kept for writing back.")
            continue
        values[tie.name], fault = _typed(tie.codes.get(text, text), tie)
        if fault:
            warnings.append(f"{tie.path} does not fit the field {tie.name}: {fault}.")
    return values


def record_of(mapping: Mapping) -> dict[str, Any]:
    """What a level keeps of the ties by which it was read."""
    return {"tied": {tie.path: tie.name for tie in mapping.fields}} if mapping.fields else {}


def write_values(
    data: Any, mapping: Mapping, level: Level, read: dict[str, str] | None, usual: Any
) -> Any:
    """`read` has the ties by which the level was imported, or is None for a new file.

    `usual` is the template's data, which shows how a value is spelt.
    """
    held = read_values(data, mapping.fields, [])
    for tie in mapping.fields:
        value, old = level.fields.get(tie.name), held.get(tie.name)
        misfit = value is not None and bool(_typed(_text(value), tie)[1])
        if value is None or misfit:
            if read is not None and (misfit or old is None or not _cleared(level, tie, read)):
                continue
            value = bool(tie.default) if tie.type == "flag" else tie.default
        if not same_value(value, old):
            like = (get(each, tie.path) for each in (data, usual))
            example = next((it for it in like if it not in (MISSING, None)), None)
            data = put(data, tie.path, _spelt(value, tie, mapping, example))
    return data


def _cleared(level: Level, tie: Tie, read: dict[str, str]) -> bool:
    """Not if it was tied after the import, nor if a released level has it under an older name."""
    return tie.path in read and read[tie.path] not in level.fields


def _spelt(value: FieldValue | None, tie: Tie, mapping: Mapping, like: Any) -> Any:
    """As the file spells such values: Unity has 1 for true, and some JSON has "5" for 5."""
    if value is None or (value == "" and mapping.container == "text"):
        if not steps(tie.path)[-1].isdecimal():
            return MISSING
        return None if mapping.container == "json" else ""  # the later items keep their places
    coded = (code for code, text in tie.codes.items() if same_value(_typed(text, tie)[0], value))
    if (code := next(coded, None)) is None and isinstance(value, bool):
        unseen = _DIGITS if mapping.file_suffix == ".asset" else _WORDS
        code = next((pair for pair in _FLAGS if text_of(like) in pair), unseen)[value]
    text = _text(value) if code is None else code
    quoted = isinstance(like, str) or (like is None and code is None and isinstance(value, str))
    if mapping.container != "json" or quoted:
        return text
    if text in _WORDS:
        return text == "true"
    for number in (int, float):
        with suppress(ValueError):
            if text_of(number(text)) == text and text[-1].isdecimal():
                return number(text)
    return text


def value_losses(level: Level, back: Level, ties: Iterable[Tie]) -> Iterator[str]:
    for tie in (it for it in ties if it.name in level.fields):
        if (text := _text(level.fields[tie.name])) != _text(back.fields.get(tie.name, "")):
            yield f"The format cannot hold {quote(text)} as its {tie.name}."
