"""What happened in a move, in enough detail to animate and explain it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tilewright.engine.charge import Effect
from tilewright.engine.elements import Placed
from tilewright.engine.flow import Supply
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.position import Outcome, Position


@dataclass(frozen=True)
class Earned:
    """A shape that earned a charge."""

    charge: str
    keeper: Cell
    shape: frozenset[Cell]


@dataclass(frozen=True)
class Flight:
    """One seeker. It reached its target, and whatever the charge that it carried did."""

    target: Cell
    reached: frozenset[Cell]


@dataclass(frozen=True)
class Blast:
    """A charge that fired. `link` is 0 if the match hit it, 1 if a link 0 blast did, and so on.

    An element that hits the area around it goes off as a burst.
    """

    charge: str
    cell: Cell
    reached: frozenset[Cell]
    link: int
    element: str | None = None  # the element that went off, if no tile carried the charge
    effect: Effect = field(default_factory=Effect)  # the charge's own, or its pair's
    beamed: frozenset[Cell] = frozenset()  # the part of `reached` that its own beams crossed
    called: frozenset[Cell] = frozenset()  # the tiles that it picked out
    turned: Mapping[Cell, str] = field(default_factory=dict)  # those that became charges
    flights: tuple[Flight, ...] = ()
    paired: bool = False  # a pair went off; `charge` is then the first of its line
    partner: str | None = None  # the second, or None for a tile with no charge
    again: bool = False  # this is the second time that it goes off


@dataclass(frozen=True)
class Damage:
    """An element that was hit. A permanent one keeps its hits."""

    placed: Placed  # as the wave found it
    left: int  # 0 if it was destroyed
    parts: tuple[int, ...] | None = None  # those left in each of its cells, where they differ


@dataclass(frozen=True)
class Fall:
    """One piece's way in a wave: every cell that it rests in or passes, first to last.

    A drawn piece starts at the cell where it first lands, having come from its spawn point by the
    level's steps; the draws of a spawn point are listed in the order drawn.
    """

    piece: str  # its symbol on the board
    charge: str | None
    worth: int
    path: tuple[Cell, ...]
    drawn: bool
    delivered: bool  # cargo that leaves by an exit at the end of its path
    elements: tuple[Placed, ...] = ()  # what it is and what it carries, at its path's end
    spawn: Cell | None = None  # the spawn point that drew it
    supply: Supply | None = None  # if a dispenser gave it, or gave what it carries
    # When it reaches each cell of its path, in beats of the wave from 1; a round of slides is one.
    # A piece that was on the board has 0 for its first cell. Empty if the level falls straight.
    beats: tuple[int, ...] = ()


@dataclass(frozen=True)
class Wave:
    number: int  # from 1
    multiplier: int
    matched: frozenset[Cell]  # the cells of all shapes
    earned: tuple[Earned, ...]
    blasts: tuple[Blast, ...]
    cleared: frozenset[Cell]
    damage: tuple[Damage, ...]
    spawned: tuple[Placed, ...]  # extended by the player, or left or added to by the destroyed
    left_tiles: frozenset[Cell]  # where such a tile or charge was left
    points: int  # deliveries included
    after_clear: Position  # before anything falls
    falls: tuple[Fall, ...]
    after: Position  # after the refill, or as far as it got
    finished: bool  # False if a queue ran out in this wave


@dataclass(frozen=True)
class SpentQueue:
    column: int  # from 0
    wave: int  # from 1
    spawn: Cell | None = None  # the spawn point, unless it is the top cell of its column


@dataclass(frozen=True)
class Conveyed:
    """The conveyors' step in a move."""

    after_waves: int  # how many of the move's waves came before it
    steps: Mapping[Cell, Cell]  # of the belts that moved
    before: Position
    after: Position


@dataclass(frozen=True)
class Bonus:
    """One round of the end bonus. Its charges fire in the next wave."""

    after_waves: int  # how many of the move's waves came before it
    moves: int  # that it spent
    points: int
    charges: Mapping[Cell, str]  # that it put on the board
    after: Position


@dataclass(frozen=True)
class Opening:
    """What happened before the first move, on a level that opens settled."""

    before: Position  # as painted and dealt
    waves: Sequence[Wave]


@dataclass(frozen=True)
class Move:
    swap: Swap
    accepted: bool
    before: Position
    swapped: Position  # `before` again if the swap was rejected
    waves: Sequence[Wave]  # read on demand: a runaway move has a thousand
    ticked: tuple[Placed, ...]  # the countdowns that then went down, as they are now
    spawned: tuple[Placed, ...]  # what grew back, spread or was made, after that
    settled: Position  # after all of that, before any reshuffle
    reshuffled: bool
    end: Position  # from which play goes on
    refund: int  # moves given back, in Endless
    moves_left: int | None
    outcome: Outcome
    spent_queue: SpentQueue | None
    conveyed: Conveyed | None = None
    bonus: tuple[Bonus, ...] = ()
    gained: int = 0  # moves, or on a timed level seconds, that elements gave
