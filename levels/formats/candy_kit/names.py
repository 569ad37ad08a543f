"""The kit's own words, and the "$type" objects that its tiles and goals are."""

from collections.abc import Mapping, Sequence
from typing import Any

from tilewright.engine.level import MAX_COUNT
from tilewright.levels.errors import Problem
from tilewright.levels.text import parse_int
from tilewright.levels.text.records import choose

Part = dict[str, Any]  # a tile or a goal
Types = Mapping[str, Mapping[str, Sequence[str] | None]]  # each one's fields: words, or a number

NAMESPACE = "GameVanilla.Game.Common"
COLOURS = {name[0]: name for name in ("Red", "Orange", "Yellow", "Green", "Blue", "Purple")}
# With the ids that the preset gives them.
BLOCKS = {"Marshmallow": "crate", "Chocolate": "moss", "Unbreakable": "stone"}
COLLECTABLES = {"Cherry": "cherry", "Watermelon": "watermelon"}
FLOORS = {"Ice": "frost", "Honey": "honey", "Syrup2": "thick_syrup", "Syrup1": "syrup"}
_, CHOCOLATE, UNBREAKABLE = BLOCKS.values()
CHERRY, WATERMELON = COLLECTABLES.values()
ICE, HONEY, THICK_SYRUP, SYRUP = FLOORS.values()
NOTHING = "None"
ELEMENTS = (NOTHING, *FLOORS)


def type_of(part: Part) -> str:
    return str(part["$type"]).rpartition(".")[2]


def new_part(namespace: str, name: str, **fields: object) -> Part:
    return {**fields, "$type": f"{namespace}.{name}" if namespace else name}


def respelt(part: Part | None, types: Types, place: str, problems: list[Problem]) -> Part | None:
    """A part as the kit spells it. A type or a word that a studio added is left as it is."""
    if part is None:
        return None
    given = {key.strip().lower(): key for key in part}
    if not isinstance(written := part.get(given.get("$type", "")), str):
        problems.append(
            Problem(place, 'it needs a "$type", such as "GameVanilla.Game.Common.CandyTile"')
        )
        return None
    namespace, _, name = written.strip().rpartition(".")
    namespace = NAMESPACE if namespace.lower() == NAMESPACE.lower() else namespace
    name = _known(name, list(types))
    fields = {key: value for key, value in part.items() if key != given["$type"]}
    for field, words in types.get(name, {}).items():
        value = fields.pop(given.get(field.lower(), field), None)
        try:
            if value is None and field != "elementType":
                raise ValueError("this field is required, and is missing")
            fields[field] = _known(str(value), words) if words else _amount(value)
        except ValueError as error:
            problems.append(Problem(f"{place}, {field}", str(error)))
    return fields | new_part(namespace, name)


def _known(word: str, words: Sequence[str]) -> str:
    try:
        return word if word in words else choose(word, words)
    except ValueError:
        return word


def _amount(value: object) -> int:
    if abs(amount := parse_int(str(value))) > MAX_COUNT:
        raise ValueError(f"too large: the limit is {MAX_COUNT:,}")
    return amount


def intact(parts: Sequence[Part | None], types: Types) -> bool:
    """The kept parts are in a level file, where anybody may have edited them."""
    problems: list[Problem] = []
    return [respelt(part, types, "", problems) for part in parts] == list(parts) and not problems
