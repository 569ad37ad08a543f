"""The words that people write for a piece, in a spreadsheet's cell or on a tile in Tiled."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tilewright.engine import classic
from tilewright.engine.elements import ONE_CELL, Element, Placed, plural_of
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, EMPTY, HOLE, MAX_KINDS, MIN_KINDS, Level
from tilewright.engine.objectives import Goal
from tilewright.engine.palette import BUILT_IN
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.text.charge_words import charge_words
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
    **{"dealt": DEALT, "random": DEALT, "hole": HOLE},
}
_LONGEST = 200
_HITS = re.compile(r"(.+?)([0-9]{1,2})")


class Named(NamedTuple):
    """An element as a word gives it, before it has a cell."""

    element: str
    hits: int = 1
    kind: str | None = None

    def at(self, cell: Cell, size: tuple[int, int] = ONE_CELL) -> Placed:
        return Placed(self.element, cell, self.hits, self.kind, size)


class Words:
    """Ours, and a rulebook's ids and names. Capitals, spaces and underscores do not matter."""

    def __init__(self, rulebook: Rulebook = CLASSIC, in_full: bool = False) -> None:
        """Under the classic rules, charges and empty cells have words only `in_full`."""
        self.rulebook, brief = rulebook, rulebook == CLASSIC and not in_full
        own = {folded(look.name): kind for kind, look in rulebook.kinds.items() if look.name}
        self._symbols = _SYMBOLS | ({} if brief else {"empty": EMPTY}) | own
        self._elements = {folded(it.called(n)): it for n in (2, 1) for it in rulebook}
        self._elements |= {folded(it.id): it for it in rulebook}
        self._charges = {} if brief else charge_words(rulebook)
        self._products = {
            folded(word): it
            for it in rulebook
            if it.yields and it.product
            for word in (it.product, plural_of(it.product))
        }

    def symbol(self, word: str) -> str | None:
        """The board's symbol for "red", "Crate 2" or "hole"."""
        if (named := self.element(word)) is None:
            return self._symbols.get(folded(word))
        return next(iter(classic.spell([named.at(Cell(0, 0))]).symbols.values()), None)

    def kind(self, word: str) -> str | None:
        kind = word.upper() if len(word) == 1 else self._symbols.get(folded(word), "")
        return kind if kind.isalpha() else None

    def charge(self, word: str) -> str | None:
        """For "bomb", "Row rockets" or "row_beam". An element or a kind has first claim to it."""
        taken = not 1 < len(word) <= _LONGEST or self.element(word) or self.kind(word)
        return None if taken else self._charges.get(folded(word))

    def element(self, text: str) -> Named | None:
        """For "egg", "Steel box 2", "colour box 2 red" or "red colour box"."""
        if not 1 < len(text) <= _LONGEST:  # one letter is a kind
            return None
        if found := self._with_hits(text):
            return found
        parts = text.split()
        for cut in range(1, len(parts)):
            left, right = " ".join(parts[:cut]), " ".join(parts[cut:])
            for name, kind in ((left, self.kind(right)), (right, self.kind(left))):
                found = self._with_hits(name) if kind else None
                if found and self.rulebook[found.element].by_kind:
                    return found._replace(kind=kind)
        return None

    def _with_hits(self, text: str) -> Named | None:
        word = folded(text)
        if element := self._elements.get(word):
            return Named(element.id, element.hits if element.counts_down or element.big else 1)
        found = _HITS.fullmatch(word)
        if found and (element := self._elements.get(found[1])):
            return Named(element.id, int(found[2]))
        return None

    def counted(self, word: str) -> tuple[Element, Goal] | None:
        """What a goal of "eggs" or "letters" counts."""
        if element := self._products.get(folded(word)):
            return element, Goal.YIELD
        element = self._elements.get(folded(word))
        return (element, element.measures[0]) if element and element.measures else None


def gathered(cells: Iterable[tuple[Cell, Named]], rulebook: Rulebook) -> list[Placed]:
    """A big element is named in each of its cells, which are taken up to its usual size."""
    waiting = dict.fromkeys(sorted(cells, key=lambda pair: pair[0]))
    placed = []
    for (top, left), named in list(waiting):
        if (Cell(top, left), named) not in waiting:
            continue
        most = rulebook[named.element].size if named.element in rulebook else ONE_CELL
        rows = cols = 1
        while cols < most[1] and (Cell(top, left + cols), named) in waiting:
            cols += 1
        while rows < most[0] and all(
            (Cell(top + rows, left + col), named) in waiting for col in range(cols)
        ):
            rows += 1
        placed.append(named.at(Cell(top, left), (rows, cols)))
        for cell in placed[-1].cells:
            del waiting[cell, named]
    return placed


def guess_kinds(board: list[str], wanted: str = "") -> str:
    """The letters on the board. If it deals tiles or has too few, the usual six are filled in."""
    letters = {symbol for symbol in "".join(board) + wanted if "A" <= symbol <= "Z"}
    if len(letters) < MIN_KINDS or any(DEALT in row for row in board):
        spare = [kind for kind in Level.kinds if kind not in letters]
        letters.update(spare[: max(0, min(len(Level.kinds), MAX_KINDS) - len(letters))])
    order = "".join(BUILT_IN)
    return "".join(sorted(letters, key=lambda kind: (kind not in order, order.find(kind), kind)))
