"""The rulebook file's fields. An element's are those of engine.elements.Element."""

import operator
from dataclasses import MISSING, fields
from functools import cache, reduce
from types import UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from tilewright.engine import classic
from tilewright.engine.charge import Charge
from tilewright.engine.contradictions import ID
from tilewright.engine.elements import Element
from tilewright.engine.objectives import Objective
from tilewright.engine.palette import Picture
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import MAX_ELEMENTS
from tilewright.levels.schema import LookFields, Objective2Fields, Record, schema_of

FORMAT = 1

_File = Annotated[str, Meta(description="A PNG or SVG file, from the rulebook's folder.")]
_WRITTEN_AS: dict[Any, Any] = {Picture: _File, Objective: Objective2Fields}


def _written(hint: Any) -> Any:
    """The type in which a file gives a value of this one."""
    if hint in _WRITTEN_AS:
        return _WRITTEN_AS[hint]
    if hasattr(hint, "__dataclass_fields__"):
        return _record(hint)
    parts = tuple(map(_written, get_args(hint)))
    if isinstance(hint, UnionType):
        return reduce(operator.or_, parts)
    return get_origin(hint)[parts] if parts else hint


@cache
def _record(model: Any) -> type[Record]:
    hints = get_type_hints(model)
    parts: list[Any] = [
        (each.name, _written(hints[each.name]), *[each.default] * (each.default is not MISSING))
        for each in fields(model)
    ]
    made: Any = msgspec.defstruct(f"{model.__name__}Fields", parts, bases=(Record,), kw_only=True)
    return made  # type: ignore[no-any-return]


ElementFields = _record(Element)


class KindFields(LookFields):
    """How a kind looks in every level. A part left out is the built-in one."""

    picture: _File | None = None


class ChargeFields(Record):
    """What a charge is called, and how it looks."""

    name: str | None = None
    picture: _File | None = None


class RulebookFields(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A game's elements, and what it calls its kinds and charges."""

    schema: str | None = msgspec.field(default=None, name="$schema")
    format: Annotated[int, Meta(ge=1, le=FORMAT, description="The version of this file format.")]
    name: str = ""
    preset: Annotated[
        str, Meta(description="What it starts from.", extra_json_schema={"enum": list(PRESETS)})
    ] = "classic"
    kinds: Annotated[
        dict[str, KindFields], Meta(extra_json_schema={"propertyNames": {"pattern": "^[A-Z]$"}})
    ] = {}
    charges: Annotated[
        dict[str, ChargeFields],
        Meta(extra_json_schema={"propertyNames": {"enum": [each.value for each in Charge]}}),
    ] = {}
    # Each is read on its own, so that a problem can name its element.
    elements: Annotated[list[Any], Meta(max_length=MAX_ELEMENTS)] = []
    files: Annotated[
        dict[str, str], Meta(description="Where it is embedded: its pictures, in base64.")
    ] = {}


def json_schema() -> dict[str, Any]:
    schema = schema_of(RulebookFields, "Tilewright rulebook")
    element = schema_of(ElementFields, "Element")
    del element["$schema"]
    schema["$defs"] |= element.pop("$defs")
    element["properties"]["id"]["pattern"] = f"^{ID.pattern}$"
    element["properties"]["hurt_by"].pop("default", None)
    schema["properties"]["elements"]["items"] = element | {
        "description": "A new element, or the traits that differ in one of the preset's.",
        "required": ["id"],
        "if": {"properties": {"id": {"enum": list(classic.BY_ID)}}},
        "else": {"required": element["required"]},
    }
    return schema
