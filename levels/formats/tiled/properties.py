"""A map's properties: a level's fields, and a studio's own, which are kept and written back."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, is_typo, quote, suggest
from tilewright.levels.formats.tiled import model, rules
from tilewright.levels.formats.tiled.tileset import LAYERS
from tilewright.levels.text import parse_json
from tilewright.levels.text.xml_text import NOT_XML

_KEY = "tiled"  # in a level's `foreign`
_AS_JSON = " as JSON"  # ends the name of a property whose text XML could not hold as it is
_OURS = "tilewright "  # begins the name of a field where a studio's property has the plain one
_FIELDS = [
    field.encode_name
    for field in msgspec.structs.fields(schema.Level2Fields)
    if field.encode_name not in (*LAYERS, "elements")
] + [rules.COPY]
_TEXT = ("name", "notes", "$schema")
_GROUPS = ("rules", "refill", "cores")  # a member of these can be a property: "rules.charges"
_OWN = "fields"  # and so can each of the studio's own fields: "fields.music"
_OF_PLAY = {"moves", "seconds", "kinds", "objectives", "flow", "makes", *_GROUPS}
_LARGEST_INT = 2**31 - 1  # in Tiled


class _Kept(msgspec.Struct, forbid_unknown_fields=True):
    properties: list[model.Property]


class Properties:
    def __init__(self, given: Iterable[model.Property], warnings: list[str]) -> None:
        self.fields: dict[str, Any] = {}
        self.lost: list[str] = []
        self._given, self._warnings = list(given), warnings
        self._read: dict[str, list[model.Property]] = {}  # by the field that they give
        self._kept: list[model.Property] = []
        marked = {_field(it) for it in self._given if it.name.lower().startswith(_OURS)}
        for one in self._given:
            field = _field(one)
            if field not in _FIELDS or (field in marked and not one.name.lower().startswith(_OURS)):
                doubt = field not in _FIELDS and is_typo(field, _FIELDS)
                self._keep(
                    one,
                    "has no meaning here",
                    f" If it is for us, {suggest(field, _FIELDS)}" * doubt,
                )
            elif field == _OWN and "." in one.name:
                self._take_own(one)
            elif one.value != "":
                self._take(one, field)

    def _take(self, one: model.Property, field: str) -> None:
        self._read.setdefault(field, []).append(one)
        value, encoded = one.value, one.name.lower().endswith(_AS_JSON.lower())
        if isinstance(value, str) and (
            encoded or (field not in _TEXT and value.lstrip().startswith(("[", "{")))
        ):
            try:
                value = parse_json(value, one.name)
            except FileError as error:
                self.set_aside(field, str(error.problems[0]))
                return
        if member := one.name.partition(".")[2]:
            value = {member: value}
        if isinstance(value, dict) and field == "objectives":  # a class holds no list
            value = [value]
        held = self.fields.get(field)
        self.fields[field] = (
            held | value if isinstance(held, dict) and isinstance(value, dict) else value
        )

    def _take_own(self, one: model.Property) -> None:
        """It has the property's own type, and its text is never taken for anything else."""
        name, value = one.name.partition(".")[2], model.typed(one.value, one.type)
        if name.lower().endswith(_AS_JSON.lower()):
            name = name[: -len(_AS_JSON)]
            try:
                value = parse_json(f"[{value}]", one.name)[0]
            except (FileError, IndexError):
                value = None
        if not isinstance(value, bool | int | float | str):
            self._keep(one, "is not a number, a text or a flag")
            return
        self._read.setdefault(_OWN, []).append(one)
        held = self.fields.get(_OWN)
        self.fields[_OWN] = (held if isinstance(held, dict) else {}) | {name: value}

    def _keep(self, one: model.Property, why: str, advice: str = "") -> None:
        self._kept.append(one)
        place = f"The map's property {quote(one.name)}"
        self._warnings.append(f"{place} {why}, and is kept for the way back.{advice}")

    def set_aside(self, field: str, cause: str) -> None:
        """A property that has a field's name, and a value that is of no use to it."""
        self.fields.pop(field, None)
        for one in self._read.pop(field):
            self._keep(one, f"cannot be used ({cause})")
        if field in _OF_PLAY:
            self.lost.append(f"the map's property {field}")

    def set_aside_faulty(self, problems: Iterable[Problem], but: Iterable[str]) -> bool:
        """Whether any of these problems came from a property, so that another try may succeed."""
        faults = {re.split(r"[.\[ ]", one.place)[0]: one for one in reversed(list(problems))}
        faulty = sorted(faults.keys() & self.fields.keys() - set(but))
        for field in faulty:
            one = faults[field]
            self.set_aside(field, one.cause if one.place == field else str(one))
        return bool(faulty)

    def with_kept(self) -> dict[str, Any]:
        """The fields, with the studio's properties in `foreign`."""
        foreign = self.fields.get("foreign", {})
        if not self._kept or not isinstance(foreign, dict):
            return dict(self.fields)
        kept = [_stored(one) for one in self._given if any(one is it for it in self._kept)]
        return self.fields | {"foreign": foreign | {_KEY: {"properties": kept}}}


def _field(one: model.Property) -> str:
    name = one.name.lower().removesuffix(_AS_JSON.lower()).removeprefix(_OURS)
    group = name.partition(".")[0].strip()
    return group if group in (*_GROUPS, _OWN) else name.strip()


def _stored(one: model.Property) -> dict[str, Any]:
    data = {"name": one.name, "type": one.type, "value": model.typed(one.value, one.type)}
    return data | {"propertytype": one.propertytype} if one.propertytype else data


def written_properties(fields: Mapping[str, Any]) -> list[dict[str, Any]]:
    foreign = dict(fields.get("foreign", {}))
    try:
        kept = msgspec.convert(foreign.get(_KEY), _Kept).properties
    except msgspec.ValidationError:
        kept = []
    if kept:
        del foreign[_KEY]
    ours = {name: value for name, value in fields.items() if name != "foreign"}
    ours |= {"foreign": foreign} if foreign else {}
    # One of ours that was mistyped under the longer name gives way to the level's value.
    kept = [it for it in kept if not (it.name.lower().startswith(_OURS) and _field(it) in ours)]
    taken = set(map(_field, kept))
    if rules.FILE in taken:
        ours.setdefault(rules.FILE, CLASSIC.preset)
    own = ours.get(_OWN, {})
    if apart := all(map(_can_name_a_property, own)):
        ours.pop(_OWN, None)
    return [
        *(written_property(name, ours[name], _OURS * (name in taken)) for name in sorted(ours)),
        *(_own_property(name, own[name], _OURS * (_OWN in taken)) for name in own if apart),
        *map(_stored, kept),
    ]


def _can_name_a_property(name: str) -> bool:
    return (
        name.isprintable() and name == name.strip() and not name.lower().endswith(_AS_JSON.lower())
    )


def _own_property(name: str, value: object, prefix: str) -> dict[str, Any]:
    if isinstance(value, str) or (isinstance(value, int) and abs(value) <= _LARGEST_INT):
        return written_property(f"{_OWN}.{name}", value, prefix)
    return written_property(f"{_OWN}.{name}{_AS_JSON}", json.dumps(value), prefix)


def written_property(name: str, value: object, prefix: str = "") -> dict[str, Any]:
    if isinstance(value, int) and value <= _LARGEST_INT:
        sort = "bool" if isinstance(value, bool) else "int"
        return {"name": prefix + name, "type": sort, "value": value}
    if isinstance(value, str) and (NOT_XML.search(value) or value != value.strip()):
        name, value = name + _AS_JSON, json.dumps(value)
    # A fraction is text too, since Tiled rounds its own floats.
    text = value if isinstance(value, str) else json.dumps(value)
    is_file = name == rules.FILE and text not in PRESETS
    return {"name": prefix + name, "type": "file" if is_file else "string", "value": text}
