"""What the presets are written with."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tilewright.engine import classic
from tilewright.engine.charge import CLASSIC_CHARGES, Charge, ChargeSort, Effect, Pair
from tilewright.engine.elements import Element

ROW, COLUMN, BURST, PRISM = Charge
BEAMS = (ROW, COLUMN)
CROSS, WIDE_CROSS = Effect(rows=1, columns=1), Effect(rows=3, columns=3)


def element(name: str, /, **traits: Any) -> Element:
    """A classic one, changed."""
    return replace(classic.BY_ID[name], **traits)


def charge(name: str, /, **traits: Any) -> ChargeSort:
    """A classic one, changed."""
    return replace(CLASSIC_CHARGES[name], **traits)


def pairs(firsts: Iterable[str], seconds: Iterable[str | None], effect: Effect) -> list[Pair]:
    """Each of the first with each of the second, once."""
    every = (Pair(first, second, effect) for first in firsts for second in tuple(seconds))
    found: dict[frozenset[str | None], Pair] = {}
    for pair in every:
        found.setdefault(pair.halves, pair)
    return list(found.values())
