"""Numbers as they are typed and as spreadsheets print them."""

import math
import re
import unicodedata
from decimal import Decimal

from tilewright.levels.errors import quote

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}(?:([,. '_])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_LONGEST = 64
MOST_DIGITS = 39


def parse_int(text: str) -> int:
    """A whole number: 25, 25.0, 1,200, 1 200. Raises ValueError with the cause."""
    value = _parse(text, whole=True)
    if value != value.to_integral_value():
        raise ValueError(f"{quote(text)} is not a whole number")
    if value.adjusted() >= MOST_DIGITS:
        raise ValueError(f"{quote(text)} is too large")
    return int(value)


def parse_number(text: str) -> float:
    """A finite number: 0.7, 0,7, 70%, 1,200.5. Raises ValueError with the cause."""
    bare = text.strip()
    share = bare.endswith("%")
    value = float(_parse(bare[:-1], whole=False) / 100 if share else _parse(text, whole=False))
    if not math.isfinite(value):
        raise ValueError(f"{quote(text)} is too large")
    return value


def _parse(text: str, whole: bool) -> Decimal:
    if len(text.strip()) > _LONGEST:
        raise ValueError(f"{quote(text)} is not a number")
    # A spreadsheet keeps a number as text behind an apostrophe, or as ="25".
    bare = unicodedata.normalize("NFKC", text).strip().lstrip("'=").strip('"').strip()
    bare = bare.replace("\N{MINUS SIGN}", "-").replace("’", "'")
    if grouped := _GROUPED.fullmatch(bare):
        digits, mark, fraction = grouped.groups()
        if fraction is not None or digits.count(mark) > 1 or mark not in ".,":
            return Decimal(f"{digits.replace(mark, '')}.{fraction or 0}")
        # One mark and three digits: 1,200 is a count, and 1.200 is a fraction. The others are both.
        if whole != (mark == ","):
            raise ValueError(
                f"{quote(text)} could mean {digits.replace(mark, '')} or "
                f"{float(digits.replace(mark, '.')):g}; write the one that is meant"
            )
        return Decimal(digits.replace(",", ""))
    bare = bare.replace(",", ".")
    if not _PLAIN.fullmatch(bare):
        raise ValueError(f"{quote(text)} is not a number")
    return Decimal(bare)
