"""Charges as data: what earns one, what sets it off, and what it does. See docs/charges.md."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any

from tilewright.engine.palette import Picture

WHOLE_BOARD = 15  # an area of this radius reaches every cell
MAX_CHARGE_SORTS = 15  # in a rulebook, where each effect that goes off again counts as one more
MAX_SEEKERS, MAX_CALLED, MAX_TURNS = 16, 256, 4

LOOK = {"plays": False}  # marks a field that no certificate depends on


class Charge(StrEnum):
    """The ids of the four charges that every rulebook has. Any other's id is plain text."""

    ROW_BEAM = "row_beam"
    COLUMN_BEAM = "column_beam"
    BURST = "burst"
    PRISM = "prism"


_CLASSIC_IDS = {str(each): each for each in Charge}


def charge_id(name: str) -> str:
    """The `Charge` of that name, if there is one."""
    return _CLASSIC_IDS.get(name, name)


def charge_order(charge: str) -> tuple[int, str]:
    """The classic four, and then the others by id."""
    return list(Charge).index(Charge(charge)) if charge in _CLASSIC_IDS else len(Charge), charge


def spell(record: object, **spellings: Any) -> None:
    """Let words do for a frozen record's enums, and any collection for its sets and tuples."""
    for name, kind in spellings.items():
        if (given := getattr(record, name)) is not None:
            object.__setattr__(record, name, kind(given))


class Trigger(StrEnum):
    """What sets a charge off."""

    CLEARED = "cleared"  # by a shape or a blast
    SWAP = "swap"  # with any piece
    TAP = "tap"


class Call(StrEnum):
    """Which tiles an effect picks out, wherever they are."""

    KIND = "kind"
    ALL = "all"
    RANDOM = "random"
    PATH = "path"  # straight on from its cell


@dataclass(frozen=True, kw_only=True)
class Effect:
    """What goes off. Its parts add up."""

    rows: int = 0  # an odd number of whole rows, about its own
    columns: int = 0
    square: int = 0  # a radius: 1 is the 3x3
    diamond: int = 0  # a radius: 1 is its four neighbours
    calls: Call | None = None
    count: int = 0  # of tiles, at random or on its path; 0 is the whole path
    turns: tuple[str, ...] = ()  # the charges that the called tiles become
    waits: bool = False  # those stay unfired, and the call hits nothing
    seekers: int = 0
    carries: str | None = None  # the charge that goes off where each seeker lands
    again: bool = False  # its piece stays, falls, and goes off once more
    quiet: bool = False  # the charges that it hits go without firing

    def __post_init__(self) -> None:
        spell(self, calls=Call, turns=lambda ids: tuple(map(charge_id, ids)), carries=charge_id)

    def mentions(self) -> Iterator[str]:
        """The charges that it names."""
        yield from self.turns
        if self.carries is not None:
            yield self.carries


@dataclass(frozen=True)
class ChargeSort:
    """A trait that is added here needs a default under which nothing changes."""

    id: str  # what files call it; it stays when the name changes
    effect: Effect
    _: KW_ONLY
    name: str = field(default="", metadata=LOOK)
    art: str = field(default="", metadata=LOOK)  # a built-in drawing; else its effect suggests one
    picture: Picture | None = field(default=None, metadata=LOOK)
    has_kind: bool = True  # a tile carries it. Otherwise it is a piece that is in no run
    fired_by: frozenset[Trigger] = frozenset({Trigger.CLEARED})
    spared: bool = False  # by blasts
    turned: str | None = None  # the charge that it is after a quarter turn
    counts_as: str | None = None  # whatever counts that charge counts this one too

    def __post_init__(self) -> None:
        spell(self, id=charge_id, turned=charge_id, counts_as=charge_id)
        spell(self, fired_by=lambda triggers: frozenset(map(Trigger, triggers)))

    def called(self) -> str:
        return self.name or self.id.replace("_", " ")


@dataclass(frozen=True)
class Pair:
    """What two pieces do when they are swapped with each other, whichever is moved."""

    first: str
    second: str | None  # None for a tile with no charge
    effect: Effect

    def __post_init__(self) -> None:
        spell(self, first=charge_id, second=charge_id)

    @property
    def halves(self) -> frozenset[str | None]:
        return frozenset((self.first, self.second))


class Shape(StrEnum):
    THREE = "three"  # any run
    FOUR = "four"  # a run of four or more
    FIVE = "five"
    CROSS = "cross"  # runs that cross: an L, a T or a plus
    SQUARE = "square"  # 2x2


RUN_LENGTHS = {Shape.THREE: 3, Shape.FOUR: 4, Shape.FIVE: 5}


# The lines that fit every shape that this one does.
WIDER = {
    Shape.FOUR: (Shape.THREE,),
    Shape.FIVE: (Shape.THREE, Shape.FOUR),
    Shape.CROSS: (Shape.THREE,),
}


class Aim(StrEnum):
    """Which way an earned charge points, if it has a `turned` twin."""

    ALONG = "along"  # the run
    ACROSS = "across"
    SWAP = "swap"  # along it


@dataclass(frozen=True)
class Reward:
    """A line of the shape table. `earns` is the charge as it points along a row."""

    shape: Shape
    earns: str | None = None
    _: KW_ONLY
    aim: Aim = Aim.ALONG
    points: int = 0

    def __post_init__(self) -> None:
        spell(self, shape=Shape, earns=charge_id, aim=Aim)


class Keeper(StrEnum):
    """Which tile of a shape keeps its charge, where no swapped tile does."""

    MIDDLE = "middle"
    RANDOM = "random"


@dataclass(frozen=True, kw_only=True)
class Earning:
    keeper: Keeper = Keeper.MIDDLE
    keeper_cleared: bool = False  # it counts and scores as a cleared tile
    once_a_wave: bool = False  # only a wave's first such shape earns
    fizzles: bool = False  # from the first shape with a charge in it, none earns or borders

    def __post_init__(self) -> None:
        spell(self, keeper=Keeper)


CLASSIC_CHARGES: dict[str, ChargeSort] = {
    each.id: each
    for each in (
        ChargeSort(Charge.ROW_BEAM, Effect(rows=1), turned=Charge.COLUMN_BEAM),
        ChargeSort(Charge.COLUMN_BEAM, Effect(columns=1), turned=Charge.ROW_BEAM),
        ChargeSort(Charge.BURST, Effect(square=1)),
        ChargeSort(Charge.PRISM, Effect(calls=Call.KIND)),
    )
}
CLASSIC_SHAPES = (
    Reward(Shape.FIVE, Charge.PRISM),
    Reward(Shape.CROSS, Charge.BURST),
    Reward(Shape.FOUR, Charge.ROW_BEAM),
)
