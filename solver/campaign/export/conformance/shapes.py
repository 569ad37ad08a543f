"""Scenes of shapes, what they earn and which tile keeps it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from random import Random

from tilewright.engine.charge import Earning
from tilewright.engine.elements import Element, Placed
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level, Refill
from tilewright.engine.placing import place
from tilewright.engine.rulebook import Rulebook
from tilewright.solver.campaign.export.conformance.checks import (
    Moment,
    both,
    in_a_move,
    in_a_wave,
    runs_in,
    unlike_under,
    unlike_with,
)
from tilewright.solver.campaign.export.conformance.search import Check, Scene
from tilewright.solver.campaign.export.conformance.staging import (
    Cast,
    armed,
    motif,
    painted,
    ruled,
    tiles,
    transposed,
)

# R is the shape, once the two lower-case tiles have been swapped.
_SWAPPED = {
    "three": "?????/?RRo?/???r?",
    "four": "?????/RRoR?/??r??",
    "five": "?????/RRoRR/??r??",
    "an L": "R????/R????/oRR??/r????",
    "a T": "??r??/?RoR?/??R??/??R??",
    "four across three": "??r??/RRoR?/??R??/??R??",
    "five across three": "??r??/RRoRR/??R??/??R??",
    "a square": "?????/?RR??/?Ror?/?????",
    "a run with a square": "?????/?RR??/?RoR?/??r??",
}
# The first three rows of columns 3 to 5 fall in wave 2, so that no swapped tile is in these.
_FALLEN = {
    "four in a row": "???????/RRRR???",
    "four in a column": "???????/???R???/???R???/???R???/???R???",
    "five in a row": "???????/??RRRRR",
    "five in a column": "???R???/???R???/???R???/???R???/???R???",
    "six in a row": "???????/?RRRRRR",
    "seven in a row": "???????/RRRRRRR",
    "an L": "????R??/????R??/??RRR??",
    "a plus": "???R???/??RRR??/???R???",
    "four across three": "????R??/????R??/?RRRR??",
    "five across three": "????R??/????R??/RRRRR??",
    "five across four": "????R??/????R??/RRRRR??/????R??",
    "five across five": "????R??/RRRRR??/????R??/????R??/????R??",
    "five from the middle of five": "??R????/??R????/??RRRRR/??R????/??R????",
    "six across five": "??R????/??R????/?RRRRRR/??R????/??R????",
    "runs that cross twice": "????R??/????RRR/??RRR??",
    "runs that cross three times": "??RRR??/????R??/??RRR??/??R????/??R????",
    "runs side by side": "???????/RRR????/??RRR??",
    "runs that meet at a corner": "RRR????/???RRRR",
    "two fours": "RRRR???/???????/???RRRR",
    "two fours that touch": "???????/RRRR???/???RRRR",
    "a square": "???????/???RR??/???RR??",
}
# The same columns drop by one in wave 1, past the tiles that a cover holds, which are written H.
_HELD = {
    "the middle is held": "???????/RHRR???",
    "the first tile is held too": "???????/HHRR???",
    "the middle of five is held": "???????/?RRHRR?",
    "a crossing is held": "????R??/????R??/??RRH??",
    "the first of two crossings is held": "???R???/???HRR?/?RRR???",
}
_WINDOW = range(2, 5)
_FUSE = "??YYoy?", "??GBG??", "??GBG??"  # clears the window's top row, and then all of it


def _fallen(dice: Random, book: Rulebook, pattern: str) -> Level:
    rows = [*pattern.split("/"), *["???????"] * 4][:5]
    wanted = tiles(dice, rows, "OPTV")
    board = [list(row) for row in wanted]
    for row, line in enumerate(_FUSE):
        board[row] = [old if new == "?" else new for old, new in zip(board[row], line, strict=True)]
    queues = {
        col: _FUSE[1][col] + "".join(wanted[row][col] for row in (2, 1, 0)) for col in _WINDOW
    }
    route = (Swap(Cell(0, 4), Cell(0, 5)),)
    lines = ["".join(row).upper() for row in board]
    return painted(dice, book, lines, 8, refill=Refill(queues), route=route)


def _matched(book: Rulebook, pattern: str, wave: int) -> Check:
    """The whole pattern goes in that wave, but for a square under rules that have none."""
    rows = enumerate(pattern.split("/"))
    cells = {Cell(row, col) for row, line in rows for col, it in enumerate(line) if it in "Ro"}
    size = len(cells if book.matches_squares else {it for run in runs_in(cells) for it in run})

    def test(m: Moment) -> bool:
        return m.wave.number == wave and sum(m.before[it] == "R" for it in m.wave.matched) == size

    return in_a_wave(test)


def _held(dice: Random, book: Rulebook, holder: Element, pattern: str) -> Level:
    rows = [*pattern.split("/"), "???????"][:3]
    held = [Cell(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == "H"]
    wanted = tiles(dice, [*(row.replace("H", "R") for row in rows), "?????Y?"], "OPTV")
    board, queues = [list(row) for row in wanted], {}
    for col, fuse in zip(_WINDOW, "YYG", strict=True):
        free = [row for row in range(4) if (row, col) not in held]
        queues[col], *dropped = (wanted[row][col] for row in free)
        for row, kind in zip(free, [*dropped, fuse], strict=True):
            board[row][col] = kind
    route = (Swap(Cell(3, 4), Cell(3, 5)),)
    level = painted(dice, book, list(map("".join, board)), 8, refill=Refill(queues), route=route)
    return ruled(place(level, *(Placed(holder.id, it) for it in held)), fall="through")


def _both_ways(patterns: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Mirrored too, where there is room, since a tie has to fall each way."""
    for name, pattern in patterns.items():
        yield name, pattern
        mirrored = "/".join(row[::-1] for row in pattern.split("/"))
        if mirrored != pattern and mirrored[_WINDOW.stop] == "?":
            yield f"{name}, mirrored,", mirrored


def _earns(test: Callable[[Moment, Cell, frozenset[Cell]], object]) -> Check:
    return in_a_wave(lambda m: any(test(m, it.keeper, it.shape) for it in m.wave.earned))


def scenes(book: Rulebook) -> Iterator[Scene]:
    for name, pattern in _SWAPPED.items():
        for way, turned in {"": pattern, ", turned": transposed(pattern)}.items():
            if book.matches_squares or name != "a square":
                rule = {f"{name} by a swap{way}": _matched(book, turned, 1)}
                yield Scene("shape", partial(motif, book=book, pattern=turned), rule, moves=1)
    for name, pattern in _both_ways(_FALLEN):
        if book.matches_squares or not name.startswith("a square"):
            rule = {f"{name} in a later wave": _matched(book, pattern, 3)}
            yield Scene("shape", partial(_fallen, book=book, pattern=pattern), rule, moves=0)
    if any(it.earns for it in book.shapes):
        yield from _earning(book)


def _earning(book: Rulebook) -> Iterator[Scene]:
    def crowded(dice: Random, charges: bool = True) -> Level:
        level = ruled(painted(dice, book, kinds=4), charges=charges)
        return armed(dice, level, list(book.charges), 0.15)

    off = both(in_a_wave(lambda m: m.wave.blasts), unlike_with("rules", charges=True))
    yield Scene("rules.charges", partial(crowded, charges=False), {"off": off})
    paired = in_a_move(lambda it: it.before.charges.keys() >= set(it.swap) and not it.swap.is_tap)
    rule = {"off, yet two charges can be swapped": paired}
    yield Scene("rules.charges", partial(crowded, charges=False), rule, moves=2)
    rules = {
        f"{line.shape} scores": unlike_under(
            replace(
                book,
                shapes=tuple(replace(it, points=0) if it is line else it for it in book.shapes),
            )
        )
        for line in book.shapes
        if line.points
    }
    for trait, usual in vars(Earning()).items():
        if getattr(book.earning, trait) != usual:
            earning = replace(book.earning, **{trait: usual})
            rules[trait] = unlike_under(replace(book, earning=earning))
    if not book.earning.fizzles and any(it.has_kind for it in book.charges.values()):
        rules["a keeper outlasts a blast"] = _earns(lambda m, it, _: it in m.reached)
        rules["a keeper's old charge fires"] = _earns(lambda m, it, _: it in m.before.charges)
    yield Scene("earning", crowded, rules, patience=100)
    if (holder := Cast(book).holder) is None or not book.rules.charges:
        return
    passed = _earns(lambda m, _, shape: m.wave.number == 2 and shape & m.cells_of(holder.id))
    for name, pattern in _HELD.items():
        stage = partial(_held, book=book, holder=holder, pattern=pattern)
        yield Scene("keeper", stage, {name: passed}, moves=0, patience=12)
