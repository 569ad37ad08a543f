"""What happened in a move, in enough detail to animate and explain it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Charge
from tilewright.engine.position import Outcome, Position


@dataclass(frozen=True)
class Earned:
    """A shape that earned a charge."""

    charge: Charge
    keeper: Cell
    shape: frozenset[Cell]


@dataclass(frozen=True)
class Blast:
    """A charge that fired. `link` is 0 if the match hit it, 1 if a link 0 blast did, and so on."""

    charge: Charge
    cell: Cell
    reached: frozenset[Cell]
    link: int


@dataclass(frozen=True)
class Fall:
    """One piece's way in a wave: every cell that it rests in or passes, first to last.

    A drawn piece starts at the cell where it first lands, having come down that column from
    above the board; the draws of a column are listed in the order drawn.
    """

    piece: str  # a kind's letter, or CORE
    charge: Charge | None
    worth: int
    path: tuple[Cell, ...]
    drawn: bool
    delivered: bool  # a core that leaves through the floor at the end of its path


@dataclass(frozen=True)
class Wave:
    number: int  # from 1
    multiplier: int
    matched: frozenset[Cell]  # the cells of all shapes
    earned: tuple[Earned, ...]
    blasts: tuple[Blast, ...]
    cleared: frozenset[Cell]
    peeled: frozenset[Cell]  # lost a layer of jelly
    damaged: frozenset[Cell]  # crates and moss that lost a layer
    unlocked: frozenset[Cell]
    points: int  # deliveries included
    after_clear: Position  # before anything falls
    falls: tuple[Fall, ...]
    after: Position  # after the refill, or as far as it got
    finished: bool  # False if a queue ran out in this wave


@dataclass(frozen=True)
class SpentQueue:
    column: int  # from 0
    wave: int  # from 1


@dataclass(frozen=True)
class Move:
    swap: Swap
    accepted: bool
    before: Position
    swapped: Position  # `before` again if the swap was rejected
    waves: Sequence[Wave]  # read on demand: a runaway move has a thousand
    moss_grew: Cell | None
    settled: Position  # after the waves and the moss, before any reshuffle
    reshuffled: bool
    end: Position  # from which play goes on
    refund: int  # moves given back, in Endless
    moves_left: int | None
    outcome: Outcome
    spent_queue: SpentQueue | None
