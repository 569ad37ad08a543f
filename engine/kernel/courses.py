"""A level's flow as the resolver reads it. Cells are named by their numbers."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells
from tilewright.engine.kernel.machine.blocks import Block, Byte, Row
from tilewright.engine.kernel.machine.lanes import Lanes

CELL_ROOM, STOCK_ROOM, LOOP_ROOM = 256, 64, 128
UP, RIGHT, DOWN, LEFT = range(4)  # in the order of Direction
GIVEN, MOVES_WAITED, OWED = range(3)  # a stock's counters


class Leap(Block):
    """Moves to cells that are no neighbours. All from one column go the same way."""

    starts: Cells
    ends: Cells
    targets: Lanes  # for each column of `starts`, that of its ends
    origins: Lanes  # the reverse
    drop: Lanes  # for each column of `ends`: two to the power of the rows moved down, modulo 16
    rise: Lanes  # the reverse


class Mix(Block):
    """One set of weights."""

    steps: Lanes  # a draw above step n is past kind n
    odds: Annotated[Row[int], 8]


class Stock(Block):
    """A supply. Those that are shared are one."""

    sort: int
    charge: int  # its code
    twin: int  # the code that it may have instead, or else the same
    hits: int
    wraps: int
    every: int
    restarts: int
    chance: int  # out of ODDS
    rising: int
    dealt: int
    keep: int
    most: int
    total: int  # or 0
    counters: int


class Source(Block):
    """A spawn point."""

    mix: int
    queue: int  # where it starts in the table's queues
    queue_length: int
    dequeued: int  # its counter
    stock_count: int
    stocks: Annotated[Row[Byte], 16]
    tiles: Byte
    wraps: Byte  # whether any of its stocks does
    on_top: Byte  # of its column


class Courses(Block):
    stepping: Annotated[Row[Cells], 4]  # the cells whose step is to the neighbour each way
    junctions: Cells  # where the piece that may enter has to be chosen or followed singly
    leap_ends: Cells
    spawns: Cells
    dispensers: Cells
    ordinary: Cells  # the spawn points that draw as columns do, and can do so all at once
    sliding_into: Annotated[Row[Cells], 2]  # by a move to the higher numbers' side, or the other
    conveying: Annotated[Row[Cells], 4]  # as `stepping`
    conveyors: Cells
    falling: Cells  # where gravity runs down
    sideways: Cells  # where gravity runs along the row
    feeders: Annotated[Row[Cells], CELL_ROOM]  # the cells whose step leads to each
    ways: Annotated[Row[Cells], CELL_ROOM]  # what cargo in each has yet to pass
    shortcuts: Annotated[Row[Cells], CELL_ROOM]  # each cell's neighbours with fewer `detours`
    belts: Annotated[Row[Cells], CELL_ROOM // 2]
    leaps: Annotated[Row[Leap], CELL_ROOM]  # portals and steps across holes, but into junctions
    jumps: Annotated[Row[Leap], CELL_ROOM]  # of conveyors
    mixes: Annotated[Row[Mix], CELL_ROOM + 1]  # the level's first
    stocks: Annotated[Row[Stock], STOCK_ROOM]
    sources: Annotated[Row[Source], CELL_ROOM]  # by cell
    detours: Annotated[Row[int], CELL_ROOM]  # the swaps and slides on each of the `ways`
    leap_count: int
    jump_count: int
    stock_count: int
    deals: int  # whether any stock is dealt
    # The pool's first planes follow pieces through a wave, and are blank between waves: one for
    # each portal that a piece could come back to, then with `no_runs` the tiles that were drawn at
    # random, and the bits of their mixes.
    loops: int
    trails: int
    steps: Annotated[Row[Byte], CELL_ROOM]
    loop_at: Annotated[Row[Byte], CELL_ROOM]  # one more than its plane, at such a portal's entry
    slides_from: Annotated[Row[Annotated[Row[Byte], CELL_ROOM]], 2]
