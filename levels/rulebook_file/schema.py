"""The rulebook file's fields. An element's, a charge's and so on are the engine's own records'."""

import operator
from dataclasses import MISSING, fields
from functools import cache, reduce
from types import UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from tilewright.engine.charge import MAX_CHARGE_SORTS, ChargeSort, Earning, Pair, Reward, Shape
from tilewright.engine.elements import Element
from tilewright.engine.objectives import Objective
from tilewright.engine.palette import Picture
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import MAX_ELEMENTS
from tilewright.engine.rules import Rules
from tilewright.engine.scoring import EndBonus, Scoring
from tilewright.levels.limits import MAX_LIST, MAX_WORDS
from tilewright.levels.schema import (
    ONE_A_LETTER,
    ChargeId,
    LookFields,
    Objective2Fields,
    Record,
    Rules2Fields,
    schema_of,
)
from tilewright.levels.text.records import ID_PATTERN

FORMAT = 1
REMOVED = "removed"  # true in the entry of a preset's element that the rulebook does without

_Words = Annotated[str, Meta(max_length=MAX_WORDS)]
_File = Annotated[_Words, Meta(description="A PNG or SVG file, from the rulebook's folder.")]
_WRITTEN_AS: dict[Any, Any] = {Picture: _File, Objective: Objective2Fields, Rules: Rules2Fields}
_NAME_CHARGES = {
    "fires",
    "releases",
    "charge",
    "charges",
    "turned",
    "turns",
    "carries",
    "earns",
    "first",
    "second",
}


def written(hint: Any, text: Any = _Words) -> Any:
    """The type in which a file gives a value of this one."""
    if hint is str or hint in _WRITTEN_AS:
        return _WRITTEN_AS.get(hint, text)
    if hasattr(hint, "__dataclass_fields__"):
        return _record(hint)
    parts = tuple(written(part, text) for part in get_args(hint))
    if isinstance(hint, UnionType):
        return reduce(operator.or_, parts)
    made = get_origin(hint)[parts] if parts else hint
    any_number = get_origin(hint) is frozenset or ... in parts
    return Annotated[made, Meta(max_length=MAX_LIST)] if any_number else made


@cache
def _record(model: Any) -> type[Record]:
    hints = get_type_hints(model)
    parts: list[Any] = [
        (
            each.name,
            written(hints[each.name], ChargeId if each.name in _NAME_CHARGES else _Words),
            *[each.default] * (each.default is not MISSING),
        )
        for each in fields(model)
        if (model, each.name) != (ChargeSort, "id")  # which is its key in the file
    ]
    made: Any = msgspec.defstruct(f"{model.__name__}Fields", parts, bases=(Record,), kw_only=True)
    return made  # type: ignore[no-any-return]


class KindFields(LookFields):
    """How a kind looks in every level. A part left out is the built-in one."""

    picture: _File | None = None


class RulebookFields(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A game's elements, charges, scoring and ways of playing, as they differ from a preset's."""

    schema: str | None = msgspec.field(default=None, name="$schema")
    format: Annotated[int, Meta(ge=1, le=FORMAT, description="The version of this file format.")]
    name: str = ""
    preset: Annotated[
        str, Meta(description="What it starts from.", extra_json_schema={"enum": list(PRESETS)})
    ] = "classic"
    kinds: Annotated[
        dict[str, KindFields],
        ONE_A_LETTER,
        Meta(extra_json_schema={"propertyNames": {"pattern": "^[A-Z]$"}}),
    ] = {}
    # Each of these is read on its own, over the preset's, so that a problem can name it.
    charges: Annotated[dict[str, Any], Meta(max_length=2 * MAX_CHARGE_SORTS)] = {}
    shapes: Annotated[list[Any], Meta(max_length=2 * len(Shape))] | None = None
    pairs: Annotated[list[Any], Meta(max_length=(MAX_CHARGE_SORTS + 1) ** 2)] = []
    earning: Any = None
    scoring: Any = None
    bonus: Any = None
    rules: Any = None
    elements: Annotated[list[Any], Meta(max_length=MAX_ELEMENTS)] = []
    files: Annotated[
        dict[str, str], Meta(description="Where it is embedded: its pictures, in base64.")
    ] = {}


def json_schema() -> dict[str, Any]:
    schema = schema_of(RulebookFields, "Tilewright rulebook")
    parts = schema["properties"]

    def part(model: type, description: str, over_preset: bool = True) -> dict[str, Any]:
        found = schema_of(written(model), model.__name__)
        schema["$defs"] |= found.pop("$defs")
        del found["$schema"]
        for field in found["properties"].values():
            # A set has no order to publish, and what is left out may be the preset's.
            if over_preset or isinstance(field.get("default"), frozenset):
                field.pop("default", None)
        return found | {"description": description}

    def or_null(found: dict[str, Any]) -> dict[str, Any]:
        return {"anyOf": [found, {"type": "null"}]}

    element = part(Element, "A new element, or the traits that differ in one of the preset's.")
    element["properties"]["id"]["pattern"] = ID_PATTERN
    element["properties"][REMOVED] = {"const": True, "description": "For one of the preset's."}
    built_in = dict.fromkeys(each.id for preset in PRESETS.values() for each in preset)
    parts["elements"]["items"] = element | {
        "required": ["id"],
        "if": {"properties": {"id": {"enum": list(built_in)}}},
        "else": {"required": element["required"]},
    }
    charge = part(ChargeSort, "A new charge, or the traits that differ in one of the preset's.")
    known = (str(each) for preset in PRESETS.values() for each in preset.charges)
    schema["$defs"]["Charge"] = charge | {"required": []}
    changed = {"$ref": "#/$defs/Charge"}
    parts["charges"] |= {
        "description": "By id. null removes one of the preset's, and its pairs.",
        "propertyNames": {"pattern": ID_PATTERN},
        "properties": {name: or_null(changed) for name in known},
        "additionalProperties": changed | {"required": charge["required"]},
    }
    line = part(Reward, "A shape takes the first line that fits.", over_preset=False)
    parts["shapes"] = {"type": "array", "items": line, "description": "In place of the preset's."}
    pair = part(Pair, "A second of null is a tile. An effect of null removes the preset's line.")
    pair["properties"]["effect"] = or_null(pair["properties"]["effect"])
    parts["pairs"]["items"] = pair
    parts["earning"] = part(Earning, "Which tile keeps a charge, and when none is earned.")
    parts["scoring"] = part(Scoring, "The points for tiles and charges.")
    parts["bonus"] = or_null(part(EndBonus, "In place of the preset's.", over_preset=False))
    parts["rules"] = part(Rules, "How a level plays unless it says otherwise.")
    return schema
