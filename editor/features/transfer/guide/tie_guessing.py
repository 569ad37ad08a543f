"""Which values of a studio's files could be a pack's own fields, and of what type."""

import re

from msgspec.structs import replace

from tilewright.levels.formats.mapping import Mapping, Survey, Tie
from tilewright.levels.formats.mapping.paths import steps
from tilewright.levels.formats.mapping.ties import overlap, used_paths
from tilewright.levels.pack.studio_fields import MAX_NAME, FieldType, as_choices
from tilewright.levels.text.records import folded

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?([eE][+-]?\d)?")  # 007 is a name
_UNITYS = re.compile(r"MonoBehaviour\.m_(?!Name$)")
_FEW = 12


def loose_paths(survey: Survey, mapping: Mapping) -> list[str]:
    """The single values that the rest of the mapping has no use for."""
    used = used_paths(mapping)
    single = (path for path, it in survey.fields.items() if not isinstance(it, dict | list))
    loose = [path for path in single if not any(overlap(path, other) for other in used)]
    return sorted(loose, key=lambda path: _UNITYS.match(path) is not None)


def guessed_tie(survey: Survey, mapping: Mapping, path: str) -> Tie:
    names = [it.lstrip("@").removeprefix("m_") for it in steps(path) if it != "#text"] or [path]
    taken = {tie.name.casefold() for tie in mapping.fields}
    tails = [" ".join(names[-count:])[-MAX_NAME:] for count in range(1, len(names) + 1)]
    name = next((it for it in tails if it.casefold() not in taken), tails[-1])
    return of_type(survey, Tie(name=name, path=path), _type_of(survey.texts(path)))


def of_type(survey: Survey, tie: Tie, sort: FieldType) -> Tie:
    """A choice lists all that the files hold."""
    found = (tie.codes.get(it, it) for it in survey.texts(tie.path))
    choices = as_choices(found) if sort is FieldType.CHOICE else ()
    return replace(tie, type=sort.value, choices=choices, default=None)


def _type_of(texts: list[str]) -> FieldType:
    distinct = set(texts)
    if distinct and set(map(folded, distinct)) <= {"true", "false", "yes", "no"}:
        return FieldType.FLAG
    if distinct and all(map(_NUMBER.fullmatch, distinct)):
        return FieldType.NUMBER
    repeats = 1 < len(distinct) <= min(_FEW, len(texts) / 2)
    return (
        FieldType.CHOICE if repeats and len(as_choices(texts)) == len(distinct) else FieldType.TEXT
    )
