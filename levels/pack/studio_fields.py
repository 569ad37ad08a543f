"""A studio's own fields: defined once for a pack, with a value in each level that sets one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from tilewright.engine.level import MAX_FIELD_NUMBER, MAX_FIELD_TEXT, MAX_FIELDS, FieldValue, Level
from tilewright.levels.errors import name_some, quote
from tilewright.levels.text.numbers import parse_number
from tilewright.levels.text.records import choose

MAX_NAME = 60
MAX_CHOICES = 200
_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


class FieldType(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"
    FLAG = "flag"


@dataclass(frozen=True)
class StudioField:
    name: str
    type: FieldType = FieldType.TEXT
    choices: tuple[str, ...] = ()
    default: FieldValue | None = None  # for a level that sets none

    def value_in(self, level: Level) -> FieldValue | None:
        unset = False if self.type is FieldType.FLAG and self.default is None else self.default
        return level.fields.get(self.name, unset)

    def fault(self, value: FieldValue) -> str:
        """Why it cannot hold this value, if it cannot."""
        match self.type:
            case FieldType.NUMBER:
                fits, wanted = not isinstance(value, bool | str), "a number"
            case FieldType.TEXT:
                fits, wanted = isinstance(value, str), "text"
            case FieldType.CHOICE:
                fits, wanted = value in self.choices, f"one of {name_some(self.choices, 8)}"
            case FieldType.FLAG:
                fits, wanted = isinstance(value, bool), "true or false"
        return "" if fits else f"{quote(value)} is not {wanted}"

    def read(self, text: str) -> FieldValue:
        """The value that somebody typed. Raises ValueError."""
        match self.type:
            case FieldType.NUMBER:
                number = parse_number(text)
                if abs(number) > MAX_FIELD_NUMBER:
                    raise ValueError(f"{quote(text)} is too large")
                return int(number) if float(number).is_integer() else number
            case FieldType.CHOICE:
                return text if text in self.choices else choose(text, self.choices)
            case FieldType.FLAG:
                return _FLAGS[choose(text, _FLAGS, "yes or no")]
        if len(text) > MAX_FIELD_TEXT:
            raise ValueError(f"the limit for a field's text is {MAX_FIELD_TEXT:,} characters")
        return text


def field_text(value: FieldValue | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def with_field(level: Level, name: str, value: FieldValue | None) -> Level:
    """None gives the level the pack's default again."""
    others = {key: each for key, each in level.fields.items() if key != name}
    return replace(level, fields=others if value is None else others | {name: value})


def values_in(level: Level, defined: Iterable[StudioField]) -> dict[str, FieldValue | None]:
    return {each.name: each.value_in(level) for each in defined}


def fields_text(level: Level, defined: Iterable[StudioField]) -> str:
    """Like "music: calm · coins: 50"."""
    values = values_in(level, defined).items()
    return " · ".join(f"{name}: {text}" for name, it in values if (text := field_text(it)))


def field_faults(level: Level, defined: Iterable[StudioField]) -> Iterator[str]:
    """What is wrong with the values that the level sets."""
    by_name = {each.name: each for each in defined}
    for name, value in level.fields.items():
        if name not in by_name:
            yield f"the pack defines no field called {quote(name)}"
        elif fault := by_name[name].fault(value):
            yield f"{name}: {fault}"


def definition_faults(defined: Iterable[StudioField]) -> Iterator[tuple[int, str]]:
    """By the field's index."""
    seen: set[str] = set()
    for index, each in enumerate(defined):
        chosen = each.type is FieldType.CHOICE
        if not each.name.strip():
            yield index, "a field needs a name"
        elif each.name.casefold() in seen:
            yield index, f"there are two fields called {quote(each.name)}"
        elif chosen != bool(each.choices):
            yield index, "a choice needs its choices" if chosen else "only a choice has choices"
        elif len(set(each.choices)) < len(each.choices):
            yield index, f"{quote(max(each.choices, key=each.choices.count))} is listed twice"
        elif each.default is not None and (fault := each.fault(each.default)):
            yield index, f"its default {fault}"
        seen.add(each.name.casefold())


def type_of(values: Iterable[FieldValue]) -> FieldType:
    """The type that holds all of these, for a field that nobody has defined."""
    types = {FieldType.FLAG if isinstance(it, bool) else type(it) for it in values}
    if types == {FieldType.FLAG}:
        return FieldType.FLAG
    return FieldType.NUMBER if types and types <= {int, float} else FieldType.TEXT


def as_choices(values: Iterable[FieldValue]) -> tuple[str, ...]:
    """Those that a choice can list, each once."""
    texts = dict.fromkeys(map(field_text, values))
    return tuple(it for it in texts if it.strip() and len(it) <= MAX_NAME)[:MAX_CHOICES]


def converted(value: FieldValue, field: StudioField) -> FieldValue | None:
    """The value of this field that says the same, if there is one."""
    if not field.fault(value):
        return value
    if isinstance(value, bool) and field.type is FieldType.NUMBER:
        return int(value)
    try:
        return field.read(field_text(value))
    except ValueError:
        return None


class Redefinition(NamedTuple):
    """What becomes of one field. A new one is its own `old`."""

    old: StudioField
    new: StudioField | None  # None if it is removed
    choices: Mapping[str, str] = {}  # the new name of each one that is renamed

    @property
    def moves_values(self) -> bool:
        old, new = self.old, self.new
        if new is None or (old.name, old.type) != (new.name, new.type):
            return True
        return bool(self.choices) or not set(old.choices) <= set(new.choices)

    def carry(self, value: FieldValue) -> FieldValue | None:
        """None if it is lost. One that never fitted stays as it is, for somebody to mend."""
        if self.new is None:
            return None
        if (renamed := self.choices.get(field_text(value))) is not None:
            return renamed
        if self.old.type is self.new.type and self.old.fault(value):
            return value
        return converted(value, self.new)


def redefined(
    values: Mapping[str, FieldValue], changes: Sequence[Redefinition]
) -> tuple[dict[str, FieldValue], list[str]]:
    """A level's values after all these changes at once, and the names of those that are lost."""
    changed = {change.old.name for change in changes}
    after = {name: value for name, value in values.items() if name not in changed}
    lost = []
    for change in (it for it in changes if it.old.name in values):
        value = change.carry(values[change.old.name])
        if change.new is None or value is None:
            lost.append(change.old.name)
            continue
        if change.new.name in after:  # a value that was undefined until now
            lost.append(change.new.name)
        after[change.new.name] = value
    return after, lost


def with_lacking(
    defined: Sequence[StudioField],
    offered: Iterable[StudioField],
    levels: Iterable[Mapping[str, FieldValue]],
) -> tuple[StudioField, ...]:
    """A pack's fields, and those that it lacks. A choice with none gets the levels' values."""
    fields, levels = {field.name.casefold(): field for field in defined}, list(levels)
    for field in offered:
        if field.type is FieldType.CHOICE and not field.choices:
            found = as_choices(
                it
                for it in (field.default, *(one.get(field.name) for one in levels))
                if it is not None
            )
            field = replace(field, choices=found, type=field.type if found else FieldType.TEXT)
        fields.setdefault(field.name.casefold(), field)
    return tuple(fields.values())[:MAX_FIELDS]
