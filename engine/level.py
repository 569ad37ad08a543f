"""A level as an immutable value. An edit makes a new one with dataclasses.replace."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, Literal

from tilewright.engine.certificate import Certificate
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.palette import Look, look_of

MIN_SIDE, MAX_SIDE = 3, 16
MIN_KINDS, MAX_KINDS = 3, 8
MAX_JELLY, MAX_CRATE = 3, 5
MAX_OBJECTIVES = 16
MAX_QUEUE = 10_000
MAX_ROUTE = 10_000
MAX_MOVES = 100_000
MAX_SECONDS = 100_000
MAX_COUNT = 2_000_000_000
MAX_SEED = 2**32 - 1

# What a board row holds besides the kinds' letters. EMPTY occurs only in play.
DEALT, HOLE, CORE, STONE, MOSS, EMPTY = "?", ".", "*", "#", "%", "_"
CRATES = "12345"


class Charge(StrEnum):
    ROW_BEAM = "row_beam"
    COLUMN_BEAM = "column_beam"
    BURST = "burst"
    PRISM = "prism"


class Goal(StrEnum):
    """What an objective counts."""

    COLLECT = "collect"
    CORES = "cores"
    SCORE = "score"
    CHARGES = "charges"
    JELLY = "jelly"
    CRATES = "crates"
    LOCKS = "locks"
    MOSS = "moss"


# Without a count, these ask that none be left on the board.
CLEARING_GOALS = frozenset({Goal.JELLY, Goal.CRATES, Goal.LOCKS, Goal.MOSS})


@dataclass(frozen=True)
class Objective:
    type: Goal
    count: int | None = None
    kind: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "type", Goal(self.type))  # "jelly" will do for Goal.JELLY


@dataclass(frozen=True)
class Refill:
    queues: Mapping[int, str] = field(default_factory=dict)  # by column from 0, first drawn first
    then: Literal["random", "stop"] = "random"
    weights: Mapping[str, float] = field(default_factory=dict)  # 1 for a kind that is not named
    worth: tuple[float, float, float] | None = None

    def weight(self, kind: str) -> float:
        return self.weights.get(kind, 1)


@dataclass(frozen=True)
class CoreSupply:
    total: int
    at_once: int = 3
    columns: tuple[int, ...] | None = None  # from 0; None is every column


@dataclass(frozen=True)
class Rules:
    charges: bool = True
    swap_cores: bool = True
    fall: Literal["slide", "through"] = "slide"
    seconds_per_move: float = 3


@dataclass(frozen=True)
class Level:
    board: tuple[str, ...]
    moves: int | None = None
    _: KW_ONLY
    seconds: int | None = None
    name: str = ""
    notes: str = ""
    kinds: str = "ROYGBP"
    palette: Mapping[str, Look] = field(default_factory=dict)
    charges: Mapping[Cell, Charge] = field(default_factory=dict)
    jelly: Mapping[Cell, int] = field(default_factory=dict)  # only cells that have some
    locks: frozenset[Cell] = frozenset()
    refill: Refill = Refill()
    cores: CoreSupply | None = None
    rules: Rules = Rules()
    objectives: tuple[Objective, ...] = ()
    stars: tuple[int, int, int] | None = None
    seed: int = 0
    route: tuple[Swap, ...] = ()
    route_outcome: str | None = None  # the outcome that the pinned route is expected to give
    target: float | None = None  # the win rate aimed at, where no pack sets one
    certificate: Certificate | None = None
    foreign: Mapping[str, Any] = field(default_factory=dict)  # a kit's unused fields, by format

    @property
    def rows(self) -> int:
        return len(self.board)

    @property
    def cols(self) -> int:
        return len(self.board[0])

    def __getitem__(self, cell: Cell) -> str:
        return self.board[cell.row][cell.col]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.rows and 0 <= cell.col < self.cols

    def cells(self, holding: str | None = None) -> Iterator[Cell]:
        """In reading order: the cells that hold one of these symbols, or all that are no hole."""
        for row, line in enumerate(self.board):
            for col, symbol in enumerate(line):
                if symbol != HOLE if holding is None else symbol in holding:
                    yield Cell(row, col)

    def look(self, kind: str) -> Look:
        """A kind's name, shape and colour, with none of them missing."""
        return look_of(kind, self.palette.get(kind))

    @property
    def timed(self) -> bool:
        return self.seconds is not None

    @property
    def unit(self) -> Literal["moves", "seconds"]:
        return "seconds" if self.timed else "moves"

    @property
    def budget(self) -> int:
        """The limit in the level's own unit."""
        return (self.moves if self.seconds is None else self.seconds) or 0

    def with_budget(self, budget: int) -> "Level":
        return replace(self, seconds=budget) if self.timed else replace(self, moves=budget)

    def moves_in(self, budget: int) -> int:
        """The moves that a bot gets from a budget. One begun before time ends still settles."""
        if not self.timed:
            return budget
        return math.ceil(budget / Fraction(str(self.rules.seconds_per_move)))

    def needed(self, objective: Objective) -> int:
        """The progress that meets an objective, as the level opens. Moss can grow past it."""
        if objective.count is not None:
            return objective.count
        match objective.type:
            case Goal.JELLY:
                return sum(self.jelly.values())
            case Goal.LOCKS:
                return len(self.locks)
            case _:
                return len(list(self.cells(CRATES if objective.type is Goal.CRATES else MOSS)))

    def stars_for(self, score: int) -> int:
        """The stars that a win with this score earns: the thresholds that it reaches."""
        return sum(score >= threshold for threshold in self.stars or ())

    def describe(self, objective: Objective) -> str:
        """What an objective counts, in the designer's words: "red leaf", "cores"."""
        if objective.kind is not None:
            return self.look(objective.kind).name or objective.kind
        return objective.type.value
