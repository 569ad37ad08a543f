"""Writing CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable

Value = str | int | float | None

_FORMULA_SIGNS = ("=", "+", "-", "@")


def _inert(value: Value) -> Value:
    risky = isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{value}" if risky else value


def csv_bytes(rows: Iterable[Iterable[Value]]) -> bytes:
    """Text that would be read as a formula gets an apostrophe before it."""
    text = io.StringIO(newline="")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")  # the mark is for Excel
