"""Edits of the refill queues, which lie in lanes round the board.

A slot is a cell whose row is -1, -2, ... and whose column is its lane's number. The lanes above
the board are numbered as its columns are.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tilewright.editor.edits.spawns import spawn_at
from tilewright.engine.classic import CORE, SUPPLIED
from tilewright.engine.flow import MAX_QUEUED, STRAIGHT
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import MAX_QUEUE, MAX_SIDE, Level
from tilewright.engine.spawning import with_spawn
from tilewright.resources.art.lanes import BESIDE, Lane, lanes
from tilewright.resources.sentences import some

Owner = int | Cell  # of a queue: a column, or a spawn point
_SIDES = (Direction.UP, *BESIDE)


def lane_number(lane: Lane) -> int:
    return _SIDES.index(lane.side) * MAX_SIDE + lane.line


def place_of(number: int) -> tuple[Direction, int]:
    """A lane's side of the board, and its column or row."""
    return _SIDES[number // MAX_SIDE], number % MAX_SIDE


def owners(level: Level) -> dict[int, Owner]:
    """Whose queue is in each lane. One that has lost its spawn point is its column's."""
    if level.flow == STRAIGHT:
        return {col: col for col in range(level.cols)}
    return {
        lane_number(lane): lane.spawn if lane.spawn in level.routes.spawns else lane.line
        for lane in lanes(level, empty=True)
    }


def queue_of(level: Level, owner: Owner) -> str:
    if isinstance(owner, Cell):
        return spawn_at(level, owner).queue
    return level.refill.queues.get(owner, "")


def name_owner(owner: Owner) -> str:
    return str(owner) if isinstance(owner, Cell) else f"c{owner + 1}"


def lane_queues(level: Level) -> dict[int, str]:
    """Those that hold anything."""
    queues = {lane: queue_of(level, owner) for lane, owner in owners(level).items()}
    return {lane: queue for lane, queue in queues.items() if queue}


def set_queue(level: Level, column: Owner, pieces: str) -> Level:
    """Raises ValueError, in words for the designer, if the level cannot hold this queue."""
    if isinstance(column, Cell) and column not in level.routes.cells:
        raise ValueError(f"There is no cell at {column}.")
    if isinstance(column, int) and not 0 <= column < level.cols:
        raise ValueError(f"There is no column {column + 1}.")
    if len(pieces) > MAX_QUEUE:
        raise ValueError(f"A queue holds at most {MAX_QUEUE:,} pieces, not {len(pieces):,}.")
    for number, piece in enumerate(pieces, 1):
        if piece not in level.kinds + CORE:
            choices, cargo = " ".join(level.kinds), some(SUPPLIED, level.rulebook)
            raise ValueError(f"Piece {number} is {piece!r}. Use {choices}, or {CORE} for {cargo}.")
    if pieces == (old := queue_of(level, column)):
        return level
    if len(pieces) - len(old) > _room(level):
        raise ValueError(f"A level's queues hold at most {MAX_QUEUED:,} pieces together.")
    if isinstance(column, Cell):
        return with_spawn(level, column, replace(spawn_at(level, column), queue=pieces))
    queues = {col: queue for col, queue in {**level.refill.queues, column: pieces}.items() if queue}
    return replace(level, refill=replace(level.refill, queues=queues))


def typed(text: str) -> str:
    """The pieces of a queue that someone wrote."""
    return re.sub(r"[\s,;]", "", text).upper()


def queued(queues: Mapping[int, str], slot: Cell) -> str:
    """The piece in a slot; "" past the queue's end."""
    return queues.get(slot.col, "")[-1 - slot.row : -slot.row]


def fill_slots(level: Level, slots: Iterable[Cell], piece: str) -> Level:
    """A queue has no gaps: slots past its end add to the end, and a piece of "" closes up."""
    columns: dict[int, set[int]] = {}
    for slot in slots:
        columns.setdefault(slot.col, set()).add(-1 - slot.row)
    whose = owners(level) if columns else {}
    for col in sorted(columns.keys() & whose.keys()):
        queue, indices = queue_of(level, whose[col]), columns[col]
        pieces = "".join(piece if i in indices else old for i, old in enumerate(queue))
        pieces += piece * sum(i >= len(queue) for i in indices)
        level = set_queue(level, whose[col], pieces[: min(MAX_QUEUE, len(queue) + _room(level))])
    return level


def _room(level: Level) -> int:
    queues = [*level.refill.queues.values(), *(it.queue for it in level.flow.spawns.values())]
    return MAX_QUEUED - sum(map(len, queues))
