"""What the codes of one cell say."""

from functools import lru_cache
from typing import NamedTuple

from tilewright.engine.elements import Layer
from tilewright.engine.grid import Direction
from tilewright.engine.level import DEALT, EMPTY, HOLE
from tilewright.engine.presets.saga import SAGA
from tilewright.levels.formats.saga import codes
from tilewright.levels.formats.saga.codes import Slot, Thing

_ANYTHING = frozenset({codes.PLAIN, codes.CARGO, *codes.DROPS})


class Contents(NamedTuple):
    symbol: str
    charge: str | None = None
    things: tuple[Thing, ...] = ()  # a bomb has 0 hits unless it has a fuse of its own
    walls: tuple[tuple[Thing, Direction], ...] = ()
    drops: frozenset[int] | None = None  # None for no spawner
    is_exit: bool = False
    order_locked: bool = False
    lost: tuple[str, ...] = ()


@lru_cache(maxsize=16384)  # a game repeats a few thousand cells
def read(text: str) -> Contents:
    held = dict.fromkeys(codes.split(text))
    lost = [codes.UNPLAYED[code] for code in held if code in codes.UNPLAYED]
    lost += [f"code {code:03}" for code in held if code not in codes.KNOWN]
    walls = tuple(codes.WALLS[code] for code in held if code in codes.WALLS)
    if codes.NO_CELL in held:
        return Contents(HOLE, walls=walls, lost=tuple(lost))

    symbol, charge, piece = _piece(list(held), lost)
    things = [piece] if piece else []
    element = piece and SAGA[piece[0]]
    for table in (codes.GROUNDS, codes.COATS, codes.COVERS, codes.GLASS):
        if not (found := sorted(table[code] for code in held if code in table)):
            continue
        if found[0][0] != found[-1][0]:
            lost.append("a second cover in a cell")
        if table is codes.COATS and not (element.moves if element else symbol != EMPTY):
            lost += ["a coat on a fixed block"] * bool(element)
        else:
            things.append(found[-1])

    drops = None
    if codes.SPAWNER in held:
        listed = frozenset(code for code in held if codes.SLOTS.get(code) is Slot.SPAWNER)
        drops = listed - {codes.SPAWNER} or _ANYTHING
    marks = codes.EXIT in held, codes.ORDER_LOCK in held
    return Contents(symbol, charge, tuple(things), walls, drops, *marks, tuple(lost))


def _piece(held: list[int], lost: list[str]) -> tuple[str, str | None, Thing | None]:
    """A frog is read as the tile that it looks like."""
    own = [code for code in held if codes.SLOTS.get(code) is Slot.PIECE]
    kinds = [codes.KINDS[code] for code in own if code in codes.KINDS]
    pieces = list(dict.fromkeys(codes.PIECES[code] for code in own if code in codes.PIECES))
    charges = [codes.CHARGES[code] for code in own if code in codes.CHARGES]
    if len(pieces) + len(charges) > 1 or len(kinds) > 1:
        lost.append("a second piece in a cell")
    symbol = next(iter(kinds), DEALT)
    if pieces:
        element, hits = pieces[0]
        if element == codes.TIMER:
            hits = max(0, max(own) - codes.FUSE)
        return symbol if SAGA[element].layer is Layer.MARK else DEALT, None, (element, hits)
    if charges:
        return DEALT if SAGA.kindless(charges[0]) else symbol, charges[0], None
    unknown = any(code not in codes.KNOWN for code in held)  # likelier a piece than a gap
    return symbol if own or unknown else EMPTY, None, None
