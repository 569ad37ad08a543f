"""From parsed JSON to msgspec types, forgiving ordinary respellings and listing every problem.

msgspec itself is strict and stops at the first fault. So a clean file goes straight through it,
and any other is first walked beside its type.
"""

import contextlib
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from tilewright.engine.charge_faults import ID, ID_RULE
from tilewright.levels.errors import (
    FileError,
    NewerVersion,
    Problem,
    Source,
    is_typo,
    quote,
    suggest,
)
from tilewright.levels.text.numbers import parse_int, parse_number

T = TypeVar("T")

ID_PATTERN = f"^{ID.pattern}$"  # text with this pattern is respelt as an id

_DROPPED: Any = object()
_ENOUGH_PROBLEMS = 200
_LARGEST_EXACT = 2**53
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_WRITTEN_AS: dict[type, str] = {dict: "an object in { }", list: "a list in [ ]", str: "text"}

_type_info = cache(types.type_info)


def convert(data: object, record: type[T], source: Source) -> T:
    """`data` as a msgspec Struct or a dataclass, or a FileError with all that is wrong."""
    with contextlib.suppress(msgspec.ValidationError):
        return msgspec.convert(data, record)
    mended, problems = mend(data, record)
    if problems:
        raise FileError(source, problems)
    try:
        return msgspec.convert(mended, record)
    except msgspec.ValidationError as error:
        raise FileError(source, str(error)) from None


def convert_keeping(data: object, record: type[T], source: Source) -> tuple[T, dict[str, Any]]:
    """The same for another program's file, with the fields that `record` has no place for."""
    mended, problems = mend(data, record)
    if problems:
        raise FileError(source, problems)
    known = {field.encode_name for field in msgspec.structs.fields(record)}  # type: ignore[arg-type]
    unused = {key: value for key, value in mended.items() if key not in known}
    return convert(mended, record, source), unused


def mend(data: object, record: type) -> tuple[Any, list[Problem]]:
    """The data respelt as the type wants it, less the fields that cannot be, and why not."""
    mender = _Mender(kind := _type_info(record))
    mended = mender.value(data, kind, "")
    return None if mended is _DROPPED else mended, mender.problems


def check_version(data: object, source: Source, newest: int, field: str = "format") -> None:
    """Raise NewerVersion if the file says that it is one. Call it before reading anything else."""
    for key, value in data.items() if isinstance(data, dict) else ():
        if key.strip().lower() != field or value == newest:
            continue
        try:
            newer = parse_number(str(value)) > newest
        except ValueError:
            continue
        if newer:
            cause = (
                f"written by a newer Tilewright (version {value} of this file format; this one "
                f"reads up to {newest}). Update Tilewright to open it"
            )
            raise NewerVersion.at(source, field, cause)


def stated_version(data: object) -> float | None:
    """The version that a file gives, however it is spelt."""
    for key, value in data.items() if isinstance(data, dict) else ():
        if key.strip().lower() == "format":
            with contextlib.suppress(ValueError):
                return value if type(value) is int else parse_number(str(value))
    return None


def item_place(place: str, index: int) -> str:
    """A list's item, counted from 1 as rows and columns are."""
    return f"{place}[#{index + 1}]"


def field_place(place: str, key: str) -> str:
    key = key if key.isprintable() and 0 < len(key) <= 40 else quote(key)
    return f"{place}.{key}" if place else key


def choose(word: object, choices: Iterable[T], what: str = "one of the choices") -> T:
    """The choice that a word spells, whatever its case, spaces and hyphens."""
    known = {folded(choice): choice for choice in choices}
    if folded(word) not in known:
        raise ValueError(
            f"{quote(word)} is not {what}; {suggest(str(word), map(str, known.values()))}"
        )
    return known[folded(word)]


def folded(word: object) -> str:
    return re.sub(r"[\s_]+|(?<=\w)-", "", unicodedata.normalize("NFKC", str(word))).casefold()


def as_id(word: str) -> str:
    """The id that a name spells: "Row beam" is row_beam."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", word[:80]))
    if not ID.fullmatch(spelt := re.sub(r"[\s-]+", "_", plain.strip()).lower()):
        raise ValueError(f"{quote(word)} is not an id; {ID_RULE}")
    return spelt


def _homes(name: str, kind: types.Type, place: str = "") -> Iterator[str]:
    """The objects that have a field of this name, but for those in lists."""
    match kind:
        case types.Metadata():
            yield from _homes(name, kind.type, place)
        case types.UnionType():
            for one in kind.types:
                yield from _homes(name, one, place)
        case types.StructType() | types.DataclassType():
            for field in kind.fields:
                if field.encode_name.lower() == name:
                    yield place
                yield from _homes(name, field.type, field_place(place, field.encode_name))


class _Mender:
    def __init__(self, whole: types.Type) -> None:
        self.problems: list[Problem] = []
        self._whole = whole

    def _unknown(self, key: str, names: list[str]) -> str:
        homes = list(_homes(key.strip().lower(), self._whole))
        if len(homes) == 1 and homes[0] and not is_typo(key, names):
            return f"unknown field here; it belongs in {homes[0]!r}"
        return f"unknown field; {suggest(key, names)}"

    def value(self, value: Any, kind: types.Type, place: str) -> Any:
        if len(self.problems) > _ENOUGH_PROBLEMS:
            return _DROPPED
        try:
            return self._as(value, kind, place)
        except ValueError as error:
            self.problems.append(Problem(place, str(error)))
            return _DROPPED

    def _as(self, value: Any, kind: types.Type, place: str) -> Any:
        match kind:
            case types.Metadata():
                return self._as(value, kind.type, place)
            case types.UnionType():
                if value is None and kind.includes_none:
                    return None
                options = [one for one in kind.types if not isinstance(one, types.NoneType)]
                return self._as(value, options[0], place) if len(options) == 1 else value
            case types.StructType() | types.DataclassType() if not getattr(kind, "array_like", 0):
                return self._record(_expect(value, dict), kind, place)
            case types.DictType():
                items = _sized(_expect(value, dict), kind, "entries").items()
                mended = {
                    key: self.value(item, kind.value_type, field_place(place, key))
                    for key, item in items
                }
                return {key: item for key, item in mended.items() if item is not _DROPPED}
            case types.TupleType():
                if len(_expect(value, list)) != len(kind.item_types):
                    raise ValueError(f"needs {len(kind.item_types)} values, not {len(value)}")
                return self._items(value, kind.item_types, place)
            case types.CollectionType():
                _sized(_expect(value, list), kind, "entries")
                return self._items(value, [kind.item_type] * len(value), place)
        return _scalar(value, kind)

    def _items(self, items: list[Any], kinds: Sequence[types.Type], place: str) -> Any:
        mended = [
            self.value(item, kind, item_place(place, index))
            for index, (item, kind) in enumerate(zip(items, kinds, strict=True))
        ]
        return _DROPPED if _DROPPED in mended else mended

    def _record(
        self, given: dict[str, Any], kind: types.StructType | types.DataclassType, place: str
    ) -> Any:
        fields = {field.encode_name.lower(): field for field in kind.fields}
        names = [field.encode_name for field in kind.fields]
        absent = fields.keys() - {key.strip().lower() for key in given}
        mended: dict[str, Any] = {}
        for key, value in given.items():
            if len(self.problems) > _ENOUGH_PROBLEMS:
                return _DROPPED
            here = field_place(place, key)
            field = fields.get(key.strip().lower())
            if field is None:
                if not getattr(kind, "forbid_unknown_fields", False) and not is_typo(key, absent):
                    mended[key] = value
                else:
                    self.problems.append(Problem(here, self._unknown(key, names)))
            elif field.encode_name in mended:
                self.problems.append(Problem(here, "is given twice; keep one"))
            elif value is not None or field.required:
                here = field_place(place, field.encode_name)
                mended[field.encode_name] = self.value(value, field.type, here)
        required = [field.encode_name for field in kind.fields if field.required]
        self.problems += [
            Problem(field_place(place, name), "this field is required, and is missing")
            for name in required
            if name not in mended
        ]
        kept = {key: value for key, value in mended.items() if value is not _DROPPED}
        # What is left of the outermost record is kept, so that its reader can look for more.
        return kept if not place or all(name in kept for name in required) else _DROPPED


def _scalar(value: Any, kind: types.Type) -> Any:
    match kind:
        case types.BoolType():
            if (truth := _TRUTH.get(str(value).strip().lower())) is None:
                raise ValueError(f"expected true or false, found {_describe(value)}")
            return truth
        case types.IntType() | types.FloatType():
            return _within(_number(value, whole=isinstance(kind, types.IntType)), kind)
        case types.StrType():
            text = str(value) if type(value) is int else _expect(value, str)
            return as_id(text) if kind.pattern == ID_PATTERN else _sized(text, kind, "characters")
        case types.LiteralType():
            return choose(value, kind.values)
        case types.EnumType():
            return choose(value, [member.value for member in kind.cls])
    return value


def _number(value: Any, whole: bool) -> float:
    if isinstance(value, str):
        return parse_int(value) if whole else parse_number(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"expected a number, found {_describe(value)}")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{value} is not a finite number")
    if whole and isinstance(value, float) and abs(value) > _LARGEST_EXACT:
        raise ValueError(f"{value} is too large")
    if whole and value != int(value):
        raise ValueError(f"{value} is not a whole number")
    return int(value) if whole else float(value)


def _within(number: float, kind: types.IntType | types.FloatType) -> float:
    shown = f"{number:,.12g}" if isinstance(number, float) else quote(f"{number:,}").strip("'")
    if kind.ge is not None and number < kind.ge:
        raise ValueError(f"must be at least {kind.ge:,.12g}, not {shown}")
    if kind.gt is not None and number <= kind.gt:
        raise ValueError(f"must be more than {kind.gt:,.12g}, not {shown}")
    if kind.le is not None and number > kind.le:
        raise ValueError(f"{shown} is too large: the limit is {kind.le:,.12g}")
    if kind.lt is not None and number >= kind.lt:
        raise ValueError(f"must be less than {kind.lt:,.12g}, not {shown}")
    return number


def _sized(value: Any, kind: types.StrType | types.DictType | types.CollectionType, of: str) -> Any:
    if kind.max_length is not None and len(value) > kind.max_length:
        raise ValueError(f"has {len(value):,} {of}: the limit is {kind.max_length:,}")
    if kind.min_length is not None and len(value) < kind.min_length:
        raise ValueError(f"has {len(value)} {of}, and needs at least {kind.min_length}")
    return value


def _expect(value: Any, wanted: type) -> Any:
    if not isinstance(value, wanted):
        raise ValueError(f"expected {_WRITTEN_AS[wanted]}, found {_describe(value)}")
    return value


def _describe(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return quote(value) if isinstance(value, str) else msgspec.json.encode(value).decode()
