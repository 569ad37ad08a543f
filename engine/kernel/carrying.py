"""Moving many pieces at once, each in its own direction."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells, nowhere, only
from tilewright.engine.kernel.courses import CELL_ROOM, DOWN, LEFT, RIGHT, UP, Leap
from tilewright.engine.kernel.machine.blocks import Block, Row, planes
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import down, every_lane, gather, left, right, rotate, up
from tilewright.engine.kernel.state import POOL, TIERS, State


class Load(Block):
    """What is about to move."""

    steps: Annotated[Row[Cells], 4]  # the cells that go to their neighbour each way
    leaping: Cells  # the others
    leaps: Annotated[Row[Leap], CELL_ROOM]
    leap_count: int


@kernel
def unload(load: Load) -> None:
    for way in range(4):
        load.steps[way] = nowhere()
    load.leaping, load.leap_count = nowhere(), 0


@kernel
def add_one(load: Load, start: int, end: int) -> None:
    leap = load.leaps[load.leap_count]
    leap.starts, leap.ends, leap.origins = only(start), only(end), every_lane(start >> 4)
    leap.drop = every_lane(1 << (end - start & 15))
    load.leaping |= only(start)
    load.leap_count += 1


@kernel
def add_part(load: Load, whole: Leap, cells: Cells) -> None:
    """The moves of a leap that start in these cells."""
    leap = load.leaps[load.leap_count]
    leap.starts, leap.ends, leap.origins = whole.starts & cells, whole.ends, whole.origins
    leap.drop = whole.drop
    load.leaping |= whole.starts & cells
    load.leap_count += bool(whole.starts & cells)


@kernel
def leapt(cells: Cells, leap: Leap) -> Cells:
    return rotate(gather(cells & leap.starts, leap.origins), leap.drop) & leap.ends


@kernel
def leaping_into(cells: Cells, leap: Leap) -> Cells:
    return gather(rotate(cells & leap.ends, leap.rise), leap.targets) & leap.starts


@kernel
def stepped(cells: Cells, steps: Row[Cells]) -> Cells:
    """Where those of these cells go that have a step."""
    upright = up(cells & steps[UP]) | down(cells & steps[DOWN])
    return upright | right(cells & steps[RIGHT]) | left(cells & steps[LEFT])


@routine
def carry(state: State, load: Load, own: int, pooled: int) -> None:
    """Move the first `own` planes of the state, and the first `pooled` of its pool."""
    steps = load.steps
    moving = steps[UP] | steps[RIGHT] | steps[DOWN] | steps[LEFT] | load.leaping
    if not moving & ~steps[DOWN] | load.leaping:  # as most do, and then no plane is worth a test
        for each in range(own + pooled):
            plane = each if each < own else each - own + POOL
            before = planes(state)[plane]
            planes(state)[plane] = before & ~moving | down(before & moving)
        return
    # The tiles and their kinds always move, and do so side by side.
    tiles, ones, twos, fours = state.tiles, state.kind[0], state.kind[1], state.kind[2]
    for plane in range(TIERS[0]):
        before = planes(state)[plane]
        planes(state)[plane] = before & ~moving | stepped(before, steps)
    for leap in range(load.leap_count):
        state.tiles |= leapt(tiles, load.leaps[leap])
        state.kind[0] |= leapt(ones, load.leaps[leap])
        state.kind[1] |= leapt(twos, load.leaps[leap])
        state.kind[2] |= leapt(fours, load.leaps[leap])
    for each in range(TIERS[0], own + pooled):
        plane = each if each < own else each - own + POOL
        before = planes(state)[plane]
        if before & moving:
            after = before & ~moving | stepped(before, steps)
            for leap in range(load.leap_count):
                after |= leapt(before, load.leaps[leap])
            planes(state)[plane] = after
