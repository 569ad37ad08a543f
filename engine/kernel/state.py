"""What the resolver works on: a table that never changes, and a state that is one block."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells
from tilewright.engine.kernel.machine.blocks import Block, Byte, Row, planes
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import (
    Lanes,
    count,
    every_lane,
    lane_numbers,
    wide_total,
    widen,
)
from tilewright.engine.refill_hash import STRIDE, mix

# In the order of Outcome and Charge.
PLAYING, WON, LOST, STUCK, RUNAWAY, QUEUE_EMPTY = range(6)
ROW_BEAM, COLUMN_BEAM, BURST, PRISM = range(4)

# Places in the tally. The first eight count the tiles cleared of each kind that is collected.
CORES, SCORE, CHARGES, JELLY, CRATES, LOCKS, MOSS = range(8, 15)

QUEUED_CORE = 8
QUEUE_ROOM = 10_000
NONE_LEFT = -1  # in place of a count, for moss
UNLIMITED = 1 << 40  # in place of the moves left


class Table(Block):
    """A level under a mode."""

    cells: Cells  # all but holes
    stones: Cells
    floor: Cells
    dealt: Cells
    core_columns: Cells
    passable: Cells  # where an obstacle would let pieces fall through: everywhere, or nowhere
    kind_steps: Annotated[Row[Lanes], 7]  # a draw above step n is past kind n
    worth_steps: Annotated[Row[Lanes], 2]
    queue_lengths: Lanes
    odds: Annotated[Row[int], 8]
    kinds: int
    collected: int  # a bit for each kind that an objective collects
    objectives: int
    tallies: Annotated[Row[int], 16]  # for each objective, its place in the tally
    needed: Annotated[Row[int], 16]
    cores_total: int
    cores_at_once: int
    earns_charges: Byte
    swaps_cores: Byte
    has_jelly: Byte
    has_obstacles: Byte
    has_worth: Byte
    slides: Byte
    scripted: Byte  # has a queue, or stops without one
    stops: Byte
    refunds: Byte  # Endless
    plays_on: Byte  # Daily
    never_stuck: Byte  # Relaxed
    queues: Annotated[Row[Annotated[Row[Byte], QUEUE_ROOM]], 16]


# The state's first planes travel with the pieces, and its first VISIBLE are all that can be seen.
CARRIED, VISIBLE = 11, 21
VISIBLE_BYTES = 32 * VISIBLE


class State(Block):
    tiles: Cells
    kind: Annotated[Row[Cells], 3]  # the bits of each tile's kind
    cores: Cells
    charges: Annotated[Row[Cells], 4]
    worth: Annotated[Row[Cells], 2]  # worth more than 1, and more than 2

    jelly: Annotated[Row[Cells], 3]  # more than 0 layers, more than 1, more than 2
    crates: Annotated[Row[Cells], 5]  # likewise
    moss: Cells
    locks: Cells

    swaps_right: Cells  # the legal swaps, by their first cell
    swaps_down: Cells
    cleared: Cells  # in the last move
    drawn: Lanes  # by each column in this move
    dequeued: Lanes  # by each column in this game
    tally: Annotated[Row[int], 15]
    seed: int
    key: int  # of this move's random picks
    moves_played: int
    moves_left: int
    waves: int  # in the last move
    tiles_cleared: int
    worth_cleared: int
    cores_appeared: int
    reshuffles: int
    outcome: Byte
    spent_column: Byte
    imagined: Byte  # 0 in a real game; otherwise the waves after which a move is cut short
    used_chance: Byte


@kernel
def charged(state: State) -> Cells:
    return state.charges[0] | state.charges[1] | state.charges[2] | state.charges[3]


@kernel
def of_kind(state: State, kind: int) -> Cells:
    cells = state.tiles
    for bit in range(3):
        cells &= state.kind[bit] ^ ((kind >> bit & 1) - 1)
    return cells


@kernel
def blocked(table: Table, state: State) -> Cells:
    """The cells that an obstacle fills."""
    return table.stones | state.crates[0] | state.moss


@kernel
def loose(state: State) -> Cells:
    return (state.tiles | state.cores) & ~state.locks


@kernel
def empty(table: Table, state: State) -> Cells:
    return table.cells & ~(state.tiles | state.cores | blocked(table, state))


@kernel
def remove(state: State, cells: Cells) -> None:
    """Take pieces off the board, with all that they carry."""
    for plane in range(CARRIED):
        planes(state)[plane] &= ~cells


@kernel
def place(state: State, cells: Cells, kind: int) -> None:
    """Put tiles on cells that hold none."""
    state.tiles |= cells
    for bit in range(3):
        state.kind[bit] |= cells & every_lane(-(kind >> bit & 1))


@kernel
def remaining(table: Table, state: State, objective: int) -> int:
    """What an objective still needs."""
    needed = table.needed[objective]
    if needed == NONE_LEFT:
        return count(state.moss)
    return max(0, needed - state.tally[table.tallies[objective]])


@kernel
def position_key(state: State) -> int:
    """A hash of the board as a player sees it."""
    bits = widen(lane_numbers() + 1) * STRIDE
    for plane in range(VISIBLE):
        bits = mix(bits + widen(planes(state)[plane]))  # type: ignore[arg-type, assignment]
    return wide_total(bits)
