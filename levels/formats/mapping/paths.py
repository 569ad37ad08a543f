"""Paths to a file's fields, such as `MonoBehaviour.size.x` or `stars.0`."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tilewright.levels.errors import Problem, quote
from tilewright.levels.text import parse_int

MISSING: Any = type("Missing", (), {"__deepcopy__": lambda self, _: self})()


class Misfit(ValueError):
    """A file is not as its mapping says."""

    def __init__(self, place: str, cause: str) -> None:
        self.problem = Problem(place, cause)
        super().__init__(str(self.problem))


@lru_cache(maxsize=1024)
def steps(path: str) -> tuple[str, ...]:
    return tuple(it.replace("\\.", ".") for it in re.split(r"(?<!\\)\.", path)) if path else ()


def below(path: str, key: object) -> str:
    return path + "." * bool(path) + str(key).replace(".", "\\.")


def _step(data: Any, step: str) -> Any:
    if isinstance(data, list) and _is_index(step) and int(step) < len(data):
        return data[int(step)]
    return data.get(step, MISSING) if isinstance(data, dict) else MISSING


def _is_index(step: str) -> bool:
    return step.isdecimal() and len(step) < 4


def get(data: Any, path: str | None) -> Any:
    if path is None:
        return MISSING
    for step in steps(path):
        data = _step(data, step)
    return data


def put(data: Any, path: str, value: Any) -> Any:
    """A copy with this value, or without the field for MISSING. The data is left as it is."""
    return _put(data, steps(path), value)


def _put(data: Any, path: tuple[str, ...], value: Any) -> Any:
    if not path:
        return value
    step, old = path[0], _step(data, path[0])
    if value is MISSING and old is MISSING:
        return data
    new = _put(old, path[1:], value)
    if _is_index(step) and not isinstance(data, dict):
        items, at = data if isinstance(data, list) else [], int(step)
        return [
            *items[:at],
            *[0] * (at - len(items)),
            *[new] * (new is not MISSING),
            *items[at + 1 :],
        ]
    fields = (data if isinstance(data, dict) else {}) | {step: new}
    return {key: item for key, item in fields.items() if item is not MISSING}


def change(data: Any, path: str | None, value: Any) -> Any:
    """Like `put`, but a number that was written as text stays text."""
    old = get(data, path)
    if path is None or (old is not MISSING and text_of(old) == text_of(value)):
        return data
    return put(data, path, str(value) if isinstance(old, str) and type(value) is int else value)


def text_of(value: Any) -> str:
    """Values are compared as text, since only JSON tells 1 from "1"."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return json.dumps(None if value is MISSING else value, ensure_ascii=False)


def listed(value: Any) -> list[Any]:
    """XML cannot tell a list of one from its item, nor an empty list from none."""
    return value if isinstance(value, list) else [] if value in (MISSING, None, "") else [value]


def holds(data: Any, values: Mapping[str, Any]) -> bool:
    return all(text_of(get(data, path)) == text_of(value) for path, value in values.items())


def number(data: Any, path: str | None, place: str = "") -> int | None:
    """None if it is left out. Raises Misfit."""
    if (value := get(data, path)) in (MISSING, None, ""):
        return None
    try:
        return parse_int(text_of(value))
    except ValueError:
        cause = f"expected a whole number, found {quote(text_of(value))}"
        raise Misfit(f"{place}.{path}".strip("."), cause) from None
