"""A 9x9 board on which charges can be worked out on paper. No swap of its own tiles matches.

            c1 c2 c3 c4 c5 c6 c7 c8 c9
r1 and r6   O  Y  G  B  P  O  Y  G  B
r2 and r7   G  B  P  O  Y  G  B  P  O
r3 and r8   P  O  Y  G  B  P  O  Y  G
r4 and r9   Y  G  B  P  O  Y  G  B  P
r5          B  P  O  Y  G  B  P  O  Y

There are 17 G, and 16 of each other kind.
"""

import re
from dataclasses import fields, replace

from tilewright.engine import Cell, Game, Level, Refill, Rules
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import validate

from .oracle.board import STRIDE, mix, pick
from .paper import at, one

CELLS = [Cell(row, col) for row in range(9) for col in range(9)]
KINDS = {cell: "OYGBP"[(2 * cell.row + cell.col) % 5] for cell in CELLS}
SWAP = "r5c4-r5c5"  # the Y is dragged onto the G
FILLER = Refill({col: ("TVR" * 9)[col % 3 :] for col in range(9)})


def area(names):
    """Cells from `r5`, `c5`, `r4c4:r6c6`, `r2c3`, `all` or a kind as painted; `-` takes away."""
    found = set()
    for name in names.split():
        word = name.lstrip("-")
        if line := re.fullmatch(r"([rc])(\d)", word):
            part = {cell for cell in CELLS if cell[line[1] == "c"] == int(line[2]) - 1}
        elif word[0] == "r":
            (top, left), (bottom, right) = at(word[:4]), at(word[-4:])
            part = {it for it in CELLS if top <= it.row <= bottom and left <= it.col <= right}
        else:
            part = {cell for cell in CELLS if word in ("all", KINDS[cell])}
        found = found - part if name[0] == "-" else found | part
    return found


def each_of(element, names, hits=1):
    return [one(element, str(cell), hits) for cell in sorted(area(names))]


def lattice(book=CLASSIC, *placed, charges="", paint=(), goals=(), moves=9, **more):
    """`charges` is like "burst r5c4, prism r1c1 r1c2", and `paint` has the cells of each symbol."""
    symbols = KINDS | {cell: held for held, names in dict(paint).items() for cell in area(names)}
    worn = (each.strip().split(" ", 1) for each in charges.split(",") if each)
    rules = {each.name: more.pop(each.name) for each in fields(Rules) if each.name in more}
    level = Level(
        tuple("".join(symbols[Cell(row, col)] for col in range(9)) for row in range(9)),
        moves,
        kinds="OYGBPRTV",
        charges={cell: charge for charge, names in worn for cell in area(names)},
        refill=FILLER,
        objectives=tuple(goals),
        rulebook=book,
        rules=replace(book.rules, **rules),
    )
    level = place(replace(level, **more), *placed)
    assert set(level.placed) >= set(placed)
    assert not (faults := validate(level)), faults
    return level


def played(level, swap=SWAP):
    move = Game(level).play(swap)
    assert move.accepted
    return move


def standing(book, reds, *placed, **more):
    """The first wave of an opening with shapes of R painted in it, as a cascade leaves them."""
    waves = Game(lattice(book, *placed, paint={"R": reds}, opening="settled", **more)).opening.waves
    return waves[0] if waves else None


def chosen(choices, purpose, index, move=1, seed=0):
    """One of these, by the hash as the rules give it."""
    return choices[pick(mix(mix(seed + STRIDE) + move), purpose, index) * len(choices) >> 32]


def by_number(cells):
    return sorted(cells, key=lambda cell: (cell.col, cell.row))
