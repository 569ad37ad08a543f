"""What the tools paint with. An ink sets one part of a cell and leaves the others."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from tilewright.editor.edits.queues import fill_slots, queued
from tilewright.engine.contents import Content, content, put
from tilewright.engine.grid import Cell
from tilewright.engine.level import CORE, DEALT, Charge, Level
from tilewright.resources.art.layers import Layer
from tilewright.resources.art.words import name_charge, name_symbol
from tilewright.solver.wording import counted

Part = Literal["symbol", "charge", "jelly", "locked"]  # the fields of Content
_TOP_FIRST: tuple[Part, ...] = ("locked", "charge", "symbol", "jelly")


@dataclass(frozen=True)
class Ink:
    part: Part
    value: Any

    @classmethod
    def of(cls, held: Content, part: Part) -> "Ink":
        return cls(part, getattr(held, part))

    @property
    def remover(self) -> "Ink":
        """The ink that takes this one's part out of a cell."""
        return Ink.of(Content(), self.part)

    @property
    def layer(self) -> Layer:
        if self.part == "symbol":
            return Layer.BLOCKS if self.value in "12345#%" else Layer.TILES
        return {"charge": Layer.CHARGES, "jelly": Layer.FLOORS, "locked": Layer.COVERS}[self.part]

    @property
    def can_queue(self) -> bool:
        """In a queue, a dealt cell's ink takes the piece out."""
        return self.part == "symbol" and (self.value.isalpha() or self.value in CORE + DEALT)

    def name(self, level: Level) -> str:
        match self.part:
            case "symbol":
                return name_symbol(level, self.value)
            case "charge":
                return name_charge(Charge(self.value))
            case "jelly":
                return f"jelly of {counted(self.value, 'layer')}"
            case "locked":
                return "lock"

    def on(self, held: Content) -> Content:
        return replace(held, **{self.part: self.value}).settled()


def paint(level: Level, spots: Collection[Cell], ink: Ink) -> Level:
    """`spots` are cells and queue slots. An ink is left out wherever it cannot lie."""
    on = cache(ink.on)  # a stroke covers many cells, but few that differ
    level = put(level, {cell: on(content(level, cell)) for cell in spots if cell in level})
    if ink.can_queue and ink.value in level.kinds + CORE + DEALT:
        return fill_slots(level, _slots(level, spots), "" if ink.value == DEALT else ink.value)
    return level


def erase(level: Level, spots: Collection[Cell], hidden: Collection[Layer] = ()) -> Level:
    """Back to plain dealt cells, but for what the hidden layers hold."""
    cleared = {}
    for cell in (spot for spot in spots if spot in level):
        cleared[cell] = content(level, cell)
        for ink in _shown(cleared[cell], hidden):
            cleared[cell] = ink.remover.on(cleared[cell])
    return fill_slots(put(level, cleared), _slots(level, spots), "")


def pick(level: Level, spot: Cell, current: Ink, hidden: Collection[Layer] = ()) -> Ink | None:
    """The topmost ink that shows, or the next one down if `current` is among them."""
    if spot.row < 0:
        return Ink("symbol", piece) if (piece := queued(level, spot)) else None
    inks = _shown(content(level, spot), hidden) or [Ink("symbol", DEALT)]
    return inks[(inks.index(current) + 1) % len(inks) if current in inks else 0]


def _shown(held: Content, hidden: Collection[Layer]) -> list[Ink]:
    inks = (Ink.of(held, part) for part in _TOP_FIRST)
    return [ink for ink in inks if ink != ink.remover and ink.layer not in hidden]


def _slots(level: Level, spots: Iterable[Cell]) -> list[Cell]:
    return [spot for spot in spots if spot.row < 0 and 0 <= spot.col < level.cols]
