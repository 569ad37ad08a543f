"""What one cell of a drawing says: `R`, `crate 2`, `egg`, `red + chain 2`, `bomb`."""

import re
from collections.abc import Sequence
from typing import Self

from tilewright.engine.level import DEALT
from tilewright.levels.formats.words import Named, Words
from tilewright.levels.level_file.data import symbols


class Laden(str):
    """A board's symbol with what else its cell names. The board is found by symbols."""

    elements: tuple[Named, ...]
    charge: str | None

    def __new__(cls, symbol: str, elements: Sequence[Named], charge: str | None) -> Self:
        made = super().__new__(cls, symbol)
        made.elements, made.charge = tuple(elements), charge
        return made


def read_cell(text: str, known: Words) -> str:
    """One symbol; or, for what is no piece, the text in capitals."""
    if number := re.fullmatch(r"'?(\d+)[.,]0+", text):  # a crate, formatted as a decimal
        return number[1]
    parts = [part.strip() for part in text.removeprefix("'").split("+")]
    elements = list(filter(None, map(known.element, parts)))
    charges = list(filter(None, map(known.charge, parts)))
    rest = [
        known.symbol(p) or symbols(p) for p in parts if not (known.element(p) or known.charge(p))
    ]
    pieces = [*rest, *(DEALT for one in elements if known.rulebook[one.element].fills)]
    once = len({one.element for one in elements}) == len(elements) and len(charges) < 2
    if (elements or charges) and once and list(map(len, pieces)) in ([], [1]):
        short = known.symbol(parts[0]) if len(parts) == 1 else None
        return short or Laden(rest[0] if rest else DEALT, elements, next(iter(charges), None))
    return known.symbol(text) or symbols(text.removeprefix("'"))
