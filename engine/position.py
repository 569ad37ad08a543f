"""What a player can see at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Self

from tilewright.engine import classic
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Level
from tilewright.engine.objectives import Objective


class Outcome(StrEnum):
    """The resolver stores an outcome as its index in this order."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    STUCK = "stuck"
    RUNAWAY = "runaway"
    QUEUE_EMPTY = "queue_empty"
    EXPIRED = "expired"  # a countdown reached 0


@dataclass(frozen=True)
class Position:
    board: tuple[str, ...]  # in a level's symbols
    charges: Mapping[Cell, str] = field(default_factory=dict)
    jelly: Mapping[Cell, int] = field(default_factory=dict)
    locks: frozenset[Cell] = frozenset()
    worth: Mapping[Cell, int] = field(default_factory=dict)  # only tiles worth 2 or 3
    score: int = 0
    progress: tuple[int, ...] = ()  # for each objective, not capped
    remaining: tuple[int, ...] = ()  # what each objective still needs; 0 once it is met
    elements: tuple[Placed, ...] = ()  # those that board, jelly and locks cannot spell
    # How far each count that opens an element has come, once it has begun.
    counted: Mapping[Objective, int] = field(default_factory=dict)
    lit: frozenset[Cell] = frozenset()  # the charges that go off again in the next wave

    @classmethod
    def painted(cls, level: Level) -> Self:
        """The level as it is painted, before anything is dealt."""
        rows = [list(row) for row in level.board]
        for cell, charge in level.charges.items():
            if level.rulebook.kindless(charge) and cell in level and level[cell] in level.kinds:
                rows[cell.row][cell.col] = DEALT
        position = cls(
            tuple(map("".join, rows)),
            level.charges,
            level.jelly,
            level.locks,
            progress=(0,) * len(level.objectives),
            remaining=tuple(map(level.needed, level.objectives)),
            elements=level.elements,
        )
        vars(position)["placed"] = level.placed  # no need to read them again
        return position

    @cached_property
    def placed(self) -> tuple[Placed, ...]:
        """Every element on the board, however it is spelt, in reading order."""
        return classic.read(self.board, self.jelly, self.locks, self.elements)

    def __getitem__(self, cell: Cell) -> str:
        return self.board[cell.row][cell.col]

    def __str__(self) -> str:
        return "\n".join(self.board)
