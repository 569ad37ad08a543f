"""A file gives only what differs from the record that it starts from."""

from dataclasses import fields
from typing import Any, TypeVar

import msgspec

from tilewright.engine.elements import as_data
from tilewright.levels.errors import Problem
from tilewright.levels.text.records import mend

T = TypeVar("T")


def differences(record: Any, base: Any | None) -> dict[str, Any]:
    """As JSON data, where a trait that is taken away is null. With no `base`, all of it."""
    if base is None:
        return dict(as_data(record))
    held = ((each.name, getattr(record, each.name)) for each in fields(record))
    return {name: as_data(value) for name, value in held if value != getattr(base, name)}


def given_in(entry: object) -> dict[str, Any]:
    """An object's fields, however their names are spelt."""
    return {key.strip().lower(): entry[key] for key in entry} if type(entry) is dict else {}


def laid_over(entry: object, base: object | None) -> object:
    """The data of `base`, with the fields that the entry gives in place of its own."""
    if base is None or not isinstance(entry, dict):
        return entry
    given = given_in(entry)
    return {key: value for key, value in as_data(base).items() if key not in given} | entry


def read(
    entry: object, written: type, model: type[T], **more: Any
) -> tuple[T | None, list[Problem]]:
    """An engine record from its `written` form, as far as it can be read, and what is wrong."""
    mended, faults = mend(entry, written)
    if mended is None:
        return None, faults
    if "pictures" in mended:
        mended["pictures"] = [{"file": file} for file in mended["pictures"]]
    if file := mended.pop("picture", None):
        mended["picture"] = {"file": file}
    try:
        return msgspec.convert(mended | more, model), faults
    except msgspec.ValidationError as error:
        return None, faults or [Problem("", str(error))]


def under(place: str, faults: list[Problem]) -> list[Problem]:
    return [Problem(f"{place}.{trait}".rstrip("."), cause) for trait, cause in faults]
