"""A board on which cases can be worked out on paper."""

from dataclasses import replace

from tilewright.engine import Cell, Charge, Game, Level, Refill
from tilewright.engine.contradictions import rulebook_faults
from tilewright.engine.elements import Placed
from tilewright.engine.placing import misplaced, place
from tilewright.levels.catalogue import catalogue

at = Cell.parse

# SWAP makes RRR in r2c1 to r2c3, and the only other R is in r5c5. What falls in matches nothing.
BOARD = (
    "GBOYGBO",
    "RRYRBOG",
    "BOGBOGB",
    "OYBGYBO",
    "GBOYROG",
    "YGYOBYB",
)
SWAP = "r2c3-r2c4"
FILLER = Refill({col: ("PTV" * 9)[col % 3 :] for col in range(7)})


def one(element, cell, hits=1, kind=None, size=(1, 1), until=None):
    return Placed(element, at(cell), hits, kind, size, until)


def paper(*placed, charge=None, goals=(), elements=(), board=BOARD, **more):
    """A `charge` rides on the swapped R, and fires in r2c3."""
    level = Level(
        board,
        more.pop("moves", 9),
        kinds="ROYGBPTV",
        refill=FILLER,
        charges={at("r2c4"): Charge(charge)} if charge else {},
        objectives=tuple(goals),
        rulebook=catalogue().with_elements(*elements),
    )
    level = place(replace(level, **more), *placed)
    assert set(level.placed) == set(placed)
    assert not [*misplaced(level), *rulebook_faults(level.rulebook)]
    return level


def first_wave(level, swap=SWAP):
    return Game(level).play(swap).waves[0]


def held(position):
    """The hits left on each element, by its id and cell."""
    return {f"{one.element} {one.cell}": one.hits for one in position.placed}
