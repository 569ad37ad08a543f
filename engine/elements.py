"""An element is one record of traits. docs/elements.md says how each trait plays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, is_dataclass, replace
from enum import StrEnum
from typing import Any, Self

from tilewright.engine.charge import LOOK, charge_id, spell
from tilewright.engine.charge import WHOLE_BOARD as WHOLE_BOARD
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.palette import Picture

MAX_HITS, MAX_COUNTDOWN = 15, 99
MAX_COVERS = 3  # on one cell
MAX_EVERY, MAX_AMOUNT, MAX_REACH, MAX_HEIGHT, MAX_POINTS = 99, 16, 30, 99, 1_000_000
MAX_GIFT = 999
MAX_MADE, MAX_RESTARTING = 16, 15  # things in a maker's list; the `every` of one that restarts
ONE_CELL = (1, 1)


class Layer(StrEnum):
    """From the bottom of a cell to its top, and then its edges."""

    FLOOR = "floor"
    BLOCK = "block"
    PIECE = "piece"
    MARK = "mark"
    COVER = "cover"
    WALL = "wall"


class Cause(StrEnum):
    """What can hurt an element. The first six strike its cell; the rest act from afar."""

    SHAPE_ON = "shape_on"
    SHAPE_BESIDE = "shape_beside"
    BEAM = "beam"
    BURST = "burst"
    PRISM = "prism"
    CLEAR_BESIDE = "clear_beside"
    KEY = "key"
    COUNT = "count"
    BARE = "bare"


SHAPES = frozenset({Cause.SHAPE_ON, Cause.SHAPE_BESIDE})
BLASTS = frozenset({Cause.BEAM, Cause.BURST, Cause.PRISM})
STRIKES = SHAPES | BLASTS | {Cause.CLEAR_BESIDE}


class Grip(StrEnum):
    """What a cover does with the piece under it."""

    HOLDS = "holds"
    TRAVELS = "travels"
    STAYS = "stays"


class Habit(StrEnum):
    """What an element does after a move."""

    SPREADS = "spreads"
    MAKES = "makes"
    COUNTS_DOWN = "counts_down"
    FEEDS = "feeds"  # what it `makes` spreads from it
    REGROWS = "regrows"


class Prey(StrEnum):
    """What a spreading element takes."""

    PLAIN = "plain"  # a plain tile
    BARE = "bare"  # one with no floor under it
    ANY = "any"  # any loose piece


@dataclass(frozen=True)
class Made:
    element: str
    hits: int = 1


@dataclass(frozen=True)
class Making:
    """What an element puts on tiles nearby."""

    element: str
    hits: int = 1
    amount: int = 1
    reach: int = 1  # in steps; the nearest tiles are taken first
    then: tuple[Made, ...] = ()  # made in turn after `element`, round and round

    def __post_init__(self) -> None:
        spell(self, then=tuple)

    @property
    def in_turn(self) -> tuple[Made, ...]:
        return Made(self.element, self.hits), *self.then

    @property
    def passes_walls(self) -> bool:
        return self.reach >= MAX_REACH


@dataclass(frozen=True)
class Leaving:
    """What a destroyed element leaves: an element, or else a tile, with or without a charge."""

    element: str | None = None
    hits: int = 1
    charge: str | None = None
    kind: str | None = None  # of the tile; drawn by the level's weights if None, or not in play
    around: bool = False  # in the cells around it too
    up_to: int = 0  # a floor: it adds to any that is there, up to this many hits
    wanted: bool = False  # in place of all that, one of what an unmet count asks for

    def __post_init__(self) -> None:
        spell(self, charge=charge_id)


@dataclass(frozen=True)
class Element:
    """A trait that is added here needs a default under which nothing changes."""

    id: str  # what files call it; it stays when the name changes
    layer: Layer
    _: KW_ONLY
    name: str = field(default="", metadata=LOOK)
    plural: str = field(default="", metadata=LOOK)
    group: str = field(default="", metadata=LOOK)  # in the palette
    art: str = field(default="", metadata=LOOK)  # a built-in drawing
    pictures: tuple[Picture, ...] = field(default=(), metadata=LOOK)  # for 1, 2, ... hits left
    product: str = field(default="", metadata=LOOK)  # the name of what it yields

    # These three only guide painting. Play goes by what was painted.
    hits: int = field(default=1, metadata=LOOK)  # the most; for a countdown, moves
    size: tuple[int, int] = field(default=ONE_CELL, metadata=LOOK)  # rows and columns
    tiles_only: bool = field(default=False, metadata=LOOK)  # a cover that lies on nothing else

    permanent: bool = False
    height: int = 0  # among floors, or among covers, the higher lies on top
    hurt_by: frozenset[Cause] = frozenset()
    hits_apart: bool = False  # a big block: each of its cells has the hits, and loses its own
    beside_off_tiles: bool = False  # a cover: a shape beside it hurts it only if on no tile
    by_kind: bool = False  # shapes hurt it only if they are of the kind painted with it
    key: str | None = None  # for Cause.KEY, the element that is its key
    until: Objective | None = None  # for Cause.COUNT, unless the cell says otherwise
    shields: bool = False  # a floor or cover: no hit gets past it, not even one that it ignores
    lets_past: frozenset[Cause] = frozenset()  # these hurt it and go on to what is under it
    lets_act: frozenset[Habit] = frozenset()  # these go on under it, though it shields
    shields_floors: bool = False  # a cover: even what it lets past stops short of the floors
    needs_piece: bool = False  # a floor: it is not hit in an empty cell
    stops_beams: bool = False
    stops_runs: bool = False  # a wall; no shape then counts as beside the cell across it
    stops_spreading: bool = False  # a wall

    falls: bool = True  # a piece
    swappable: bool = True  # a piece; that on a floor, or under a cover that does not hold it
    reshuffled: bool = False  # a piece
    cargo: bool = False  # a piece
    grip: Grip = Grip.HOLDS  # a cover
    in_runs: bool = True  # a cover: its tile counts in runs

    after_move: Habit | None = None
    every: int = 1  # moves, for spreading, making and growing back
    regrows_to: int = 0  # the most hits that it grows back to
    restarts: bool = False  # a maker: each counts its own moves, and starts again when hit
    spreads_to: tuple[Direction, ...] = ()  # the sides that one of them tries in turn
    takes: Prey = Prey.PLAIN  # as it spreads
    checked_by_blasts: bool = True  # if not, only a hit from a shape keeps it from spreading
    makes: Making | None = None
    yields: bool = False  # when hit
    fires: str | None = None  # when hit
    leaves: Leaving | None = None  # when destroyed
    blast: int = 0  # when destroyed, it hits this many cells around it
    releases: str | None = None  # when destroyed, this charge goes off
    gives: int = 0  # when destroyed: moves, or on a timed level seconds
    extends: bool = False  # a floor that the player spreads

    counts_as: str | None = None  # whatever counts that element counts this one too
    hit_points: int = 0
    points: int = 0  # for being destroyed or delivered

    def __post_init__(self) -> None:
        spell(self, **_SPELT)

    def called(self, count: int = 1) -> str:
        """Its name, for one of it or for more."""
        name = self.name or self.id.replace("_", " ")
        return name if count == 1 else self.plural or plural_of(name)

    @property
    def big(self) -> bool:
        return self.size != ONE_CELL

    @property
    def fills(self) -> bool:
        """Whether it takes the place of a tile."""
        return self.layer in (Layer.BLOCK, Layer.PIECE)

    @property
    def moves(self) -> bool:
        travels = self.layer is Layer.COVER and self.grip is Grip.TRAVELS
        return travels or self.layer in (Layer.PIECE, Layer.MARK)

    @property
    def takes_own_count(self) -> bool:
        """Whether each painted one may have an `until` of its own."""
        return Cause.COUNT in self.hurt_by and not self.moves and self.layer is not Layer.WALL

    @property
    def holds(self) -> bool:
        return self.layer is Layer.COVER and self.grip is Grip.HOLDS

    @property
    def conveyed(self) -> bool:
        """Whether a conveyor carries it."""
        return self.moves or self.fills or self.holds

    @property
    def jams(self) -> bool:
        """Whether a conveyor waits while it lies there."""
        return self.conveyed and (self.big or self.takes_own_count)

    @property
    def counts_down(self) -> bool:
        return self.after_move is Habit.COUNTS_DOWN

    @property
    def regrows(self) -> bool:
        return self.after_move is Habit.REGROWS

    @property
    def can_regrow(self) -> bool:
        """Whether it has one store of hits that can be lost and regained."""
        one_hit = self.permanent or self.cargo or self.layer is Layer.MARK
        return not (one_hit or self.hits_apart)

    @property
    def periodic(self) -> bool:
        """Whether its habit waits for `every` moves."""
        return self.after_move in (Habit.SPREADS, Habit.MAKES, Habit.REGROWS)

    @property
    def obstructs(self) -> bool:
        """Whether it is in the tiles' way, and can be got rid of."""
        in_the_way = self.fills or self.layer in (Layer.COVER, Layer.WALL)
        return in_the_way and not (self.permanent or self.cargo)

    @property
    def seals(self) -> bool:
        """Whether its cell is out of play for good, unless a conveyor carries it away."""
        return self.layer is Layer.BLOCK and self.permanent

    @property
    def measures(self) -> tuple[Goal, ...]:
        """What an objective can count of it, the likeliest first."""
        if self.cargo or self.extends:
            return (Goal.DELIVER if self.cargo else Goal.COVER,)
        gone = () if self.permanent or self.counts_as else (Goal.DESTROY,)
        if gone and not self.counts_down and self.layer is not Layer.MARK:
            peeled = self.layer is Layer.FLOOR and not self.big
            return (Goal.YIELD,) * self.yields + (
                (Goal.LAYERS, *gone) if peeled else (*gone, Goal.LAYERS)
            )
        return (Goal.YIELD,) * self.yields + gone

    @property
    def made(self) -> tuple[Made, ...]:
        """What it makes, in turn."""
        return self.makes.in_turn if self.makes else ()

    @property
    def feeds(self) -> str | None:
        """The element that spreads from it."""
        return self.makes.element if self.makes and self.after_move is Habit.FEEDS else None

    @property
    def leaves_wanted(self) -> bool:
        return self.leaves is not None and self.leaves.wanted

    def offspring(self) -> Iterator[tuple[str, int]]:
        """The elements that it can put on the board, each with its hits."""
        if self.extends or self.after_move is Habit.SPREADS:
            yield self.id, 1
        yield from ((each.element, each.hits) for each in self.made)
        if self.leaves is not None and self.leaves.element is not None:
            yield self.leaves.element, self.leaves.up_to or self.leaves.hits

    def mentions(self) -> set[str]:
        """The other elements that its traits name."""
        named = {self.key, self.counts_as, self.until and self.until.subject}
        named.update(dict(self.offspring()))
        return {each for each in named if each and each != self.id}

    def charges(self) -> Iterator[str]:
        """The charges that its traits name."""
        yield from filter(None, (self.fires, self.releases, self.leaves and self.leaves.charge))

    def rules(self) -> dict[str, Any]:
        return playing_traits(self)


_SPELT: dict[str, Any] = {
    "layer": Layer,
    "grip": Grip,
    "after_move": Habit,
    "fires": charge_id,
    "releases": charge_id,
    "takes": Prey,
    "lets_act": lambda habits: frozenset(map(Habit, habits)),
    "spreads_to": lambda sides: tuple(map(Direction, sides)),
    "lets_past": lambda causes: frozenset(map(Cause, causes)),
    "hurt_by": lambda causes: frozenset(map(Cause, causes)),
    "size": tuple,
    "pictures": tuple,
}


@dataclass(frozen=True)
class Placed:
    """One element on a board. `cell` is its top left; a wall's is above it or to its left."""

    element: str
    cell: Cell
    hits: int = 1  # left; for a countdown, the moves left; with `parts`, the most of those
    kind: str | None = None
    size: tuple[int, int] = ONE_CELL
    until: Objective | None = None  # in place of the element's own
    side: Direction | None = None  # of its cell, for a wall: RIGHT or DOWN
    parts: tuple[int, ...] | None = None  # in play: the hits left in each cell, where they differ

    @classmethod
    def between(cls, element: str, a: Cell, b: Cell, hits: int = 1) -> Self:
        """A wall on the edge that two cells share."""
        if (side := min(a, b).direction_to(max(a, b))) is None:
            raise ValueError(f"{a} and {b} share no edge")
        return cls(element, min(a, b), hits, side=side)

    @property
    def edge(self) -> Swap | None:
        """The two cells that a wall parts, in reading order."""
        return None if self.side is None else Swap(self.cell, self.cell.towards(self.side))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Those that it lies in. A wall lies in none."""
        if self.size == ONE_CELL:
            return () if self.side else (self.cell,)
        (top, left), (rows, cols) = self.cell, self.size
        return tuple(Cell(top + row, left + col) for row in range(rows) for col in range(cols))

    @property
    def kept_apart(self) -> bool:
        """Whether the rules follow it singly, and so count it towards MAX_BIG."""
        return self.size != ONE_CELL or self.until is not None

    def with_parts(self, parts: Sequence[int]) -> Self:
        """With these hits left in its cells."""
        return replace(self, hits=max(parts), parts=tuple(parts) if len(set(parts)) > 1 else None)

    def order(self) -> tuple[Cell, str, str]:
        return self.cell, self.element, self.side or ""


def plural_of(name: str) -> str:
    if name.lower().endswith("fish"):
        return name
    if name.endswith(("s", "x", "z", "ch", "sh")):
        return f"{name}es"
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    return f"{name}s"


def playing_traits(record: Any) -> dict[str, Any]:
    """Those of an element or a charge that affect play, as JSON data, less the defaults."""
    looks = {each.name for each in fields(record) if each.metadata == LOOK}
    return {name: value for name, value in as_data(record).items() if name not in looks}


def as_data(value: Any) -> Any:
    """A part of a rulebook or of a level as JSON data, without defaults."""
    if type(value) in (int, bool, str, float):  # most are, and the tests below are slow
        return value
    if isinstance(value, Picture):
        return value.file
    if is_dataclass(value):
        held = ((each, getattr(value, each.name)) for each in fields(value))
        return {each.name: as_data(part) for each, part in held if part != each.default}
    if isinstance(value, Mapping):
        return {str(key): as_data(part) for key, part in value.items()}
    if isinstance(value, frozenset):
        causes = [cause.value for cause in Cause if cause in value]
        return causes or as_data(tuple(sorted(value)))
    if isinstance(value, Cell | StrEnum):
        return str(value)
    return [as_data(part) for part in value] if isinstance(value, tuple) else value
