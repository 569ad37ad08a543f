"""The classic elements, and the short way in which boards spell them.

Every rulebook has these six. `Level` and `Position` hold them in `board`, `jelly` and `locks`, as
format 1 does, and all others in `elements`. Everything else reads `placed`, which has both.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from tilewright.engine.elements import (
    BLASTS,
    ONE_CELL,
    Cause,
    Element,
    Habit,
    Layer,
    Placed,
)
from tilewright.engine.grid import Cell

MAX_JELLY, MAX_CRATE = 3, 5
CORE, STONE, MOSS, CRATES = "*", "#", "%", "12345"
SUPPLIED = "core"  # the cargo that a level's `cores` section and a queue's CORE bring

_ON_IT = BLASTS | {Cause.SHAPE_ON}
_KNOCKS = frozenset({Cause.SHAPE_BESIDE, Cause.BEAM, Cause.BURST})

ELEMENTS = (
    Element("jelly", Layer.FLOOR, plural="jelly", art="jelly", hits=MAX_JELLY, hurt_by=_ON_IT),
    Element("crate", Layer.BLOCK, art="crate", hits=MAX_CRATE, hurt_by=_KNOCKS),
    Element("stone", Layer.BLOCK, art="stone", permanent=True),
    Element("lock", Layer.COVER, art="lock", tiles_only=True, hurt_by=_ON_IT),
    Element(
        "moss", Layer.BLOCK, plural="moss", art="moss", hurt_by=_KNOCKS, after_move=Habit.SPREADS
    ),
    Element(SUPPLIED, Layer.PIECE, art="core", cargo=True, points=400),
)
BY_ID = {element.id: element for element in ELEMENTS}

# The element and the hits that each of these board symbols stands for.
SYMBOLS = {CORE: (SUPPLIED, 1), STONE: ("stone", 1), MOSS: ("moss", 1)}
SYMBOLS |= {symbol: ("crate", int(symbol)) for symbol in CRATES}
_SYMBOL_OF = {meaning: symbol for symbol, meaning in SYMBOLS.items()}

# What reshuffles and bots are seeded from: for each plane, the cells of an element with more
# hits than this. Certificates depend on the order.
SEEN = (
    *(("jelly", layer) for layer in range(MAX_JELLY)),
    *(("crate", layer) for layer in range(MAX_CRATE)),
    ("moss", 0),
    ("lock", 0),
)


class Spelling(NamedTuple):
    symbols: dict[Cell, str]
    jelly: dict[Cell, int]
    locks: frozenset[Cell]
    elements: tuple[Placed, ...]  # those with no short spelling


def spell(placed: Iterable[Placed]) -> Spelling:
    symbols, jelly, locks, others = {}, {}, set(), []
    for one in sorted(placed, key=Placed.order):
        meaning = one.element, one.hits
        if one.kind or one.until or one.side or one.size != ONE_CELL:
            others.append(one)
        elif meaning in _SYMBOL_OF:
            symbols[one.cell] = _SYMBOL_OF[meaning]
        elif one.element == "jelly" and 0 < one.hits <= MAX_JELLY:
            jelly[one.cell] = one.hits
        elif meaning == ("lock", 1):
            locks.add(one.cell)
        else:
            others.append(one)
    return Spelling(symbols, jelly, frozenset(locks), tuple(others))


def read(
    board: Iterable[str],
    jelly: Mapping[Cell, int],
    locks: Collection[Cell],
    elements: Iterable[Placed],
) -> tuple[Placed, ...]:
    """All that a board holds besides tiles, in reading order."""
    found = [
        _at(row, col, *SYMBOLS[symbol])
        for row, line in enumerate(board)
        for col, symbol in enumerate(line)
        if symbol in SYMBOLS
    ]
    found += [_at(*cell, "jelly", layers) for cell, layers in jelly.items() if layers]
    found += [_at(*cell, "lock", 1) for cell in locks]
    return tuple(sorted([*found, *elements], key=Placed.order))


@lru_cache(maxsize=4096)  # a board is read again for each cell that a brush crosses
def _at(row: int, col: int, element: str, hits: int) -> Placed:
    return Placed(element, Cell(row, col), hits)
