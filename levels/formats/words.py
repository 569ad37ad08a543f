"""The words that people write for a piece, in a spreadsheet's cell or on a tile in Tiled."""

from tilewright.engine.level import (
    CORE,
    CRATES,
    DEALT,
    HOLE,
    MAX_KINDS,
    MIN_KINDS,
    MOSS,
    STONE,
    Level,
)
from tilewright.engine.palette import BUILT_IN
from tilewright.levels.text.records import folded

DEFAULT_MOVES = 20
NO_BUDGET = f"No moves or seconds are given, so the level has {DEFAULT_MOVES} moves."
NO_GOAL = "No goal is given, so the level cannot be won until it has one."

_SYMBOLS = {
    **{
        word: kind
        for kind, look in BUILT_IN.items()
        for word in ((look.name or "").replace(" ", ""), *(look.name or "").split())
    },
    **{f"crate{layers}": layers for layers in CRATES},
    **{"dealt": DEALT, "random": DEALT, "hole": HOLE, "core": CORE},
    **{"crate": CRATES[0], "stone": STONE, "moss": MOSS},
}


def symbol_of(word: str) -> str | None:
    """The board's symbol for "red", "Crate 2" or "hole"."""
    return _SYMBOLS.get(folded(word))


def guess_kinds(board: list[str], wanted: str = "") -> str:
    """The letters on the board. If it deals tiles or has too few, the usual six are filled in."""
    letters = {symbol for symbol in "".join(board) + wanted if "A" <= symbol <= "Z"}
    if len(letters) < MIN_KINDS or any(DEALT in row for row in board):
        spare = [kind for kind in Level.kinds if kind not in letters]
        letters.update(spare[: max(0, min(len(Level.kinds), MAX_KINDS) - len(letters))])
    order = "".join(BUILT_IN)
    return "".join(sorted(letters, key=lambda kind: (kind not in order, order.find(kind), kind)))
