"""Edits of the refill queues. As on the screen, a queue's slots are rows -1, -2, ... of a cell."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_QUEUE, Level
from tilewright.resources.sentences import some


def set_queue(level: Level, column: int, pieces: str) -> Level:
    """Raises ValueError, in words for the designer, if the level cannot hold this queue."""
    if not 0 <= column < level.cols:
        raise ValueError(f"There is no column {column + 1}.")
    if len(pieces) > MAX_QUEUE:
        raise ValueError(f"A queue holds at most {MAX_QUEUE:,} pieces, not {len(pieces):,}.")
    for number, piece in enumerate(pieces, 1):
        if piece not in level.kinds + CORE:
            choices, cargo = " ".join(level.kinds), some(SUPPLIED, level.rulebook)
            raise ValueError(f"Piece {number} is {piece!r}. Use {choices}, or {CORE} for {cargo}.")
    queues = {col: queue for col, queue in {**level.refill.queues, column: pieces}.items() if queue}
    return replace(level, refill=replace(level.refill, queues=queues))


def queued(level: Level, slot: Cell) -> str:
    """The piece in a slot; "" past the queue's end."""
    return level.refill.queues.get(slot.col, "")[-1 - slot.row : -slot.row]


def fill_slots(level: Level, slots: Iterable[Cell], piece: str) -> Level:
    """A queue has no gaps: slots past its end add to the end, and a piece of "" closes up."""
    columns: dict[int, set[int]] = {}
    for slot in slots:
        columns.setdefault(slot.col, set()).add(-1 - slot.row)
    for col, indices in columns.items():
        queue = level.refill.queues.get(col, "")
        pieces = "".join(piece if i in indices else old for i, old in enumerate(queue))
        pieces += piece * sum(i >= len(queue) for i in indices)
        level = set_queue(level, col, pieces[:MAX_QUEUE])
    return level
