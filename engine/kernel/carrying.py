"""Moving many pieces at once, each in its own direction."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells, if_any, nowhere
from tilewright.engine.kernel.courses import CELL_ROOM, DOWN, LEFT, RIGHT, UP
from tilewright.engine.kernel.machine.blocks import Block, Row, planes
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import down, left, right, up
from tilewright.engine.kernel.state import POOL, State


class Load(Block):
    """What is about to move."""

    steps: Annotated[Row[Cells], 4]  # the cells that go to their neighbour each way
    leaping: Cells  # the others, which are also listed one by one
    starts: Annotated[Row[Cells], CELL_ROOM]
    ends: Annotated[Row[Cells], CELL_ROOM]
    leaps: int


@kernel
def unload(load: Load) -> None:
    for way in range(4):
        load.steps[way] = nowhere()
    load.leaping, load.leaps = nowhere(), 0


@kernel
def add_leap(load: Load, start: Cells, end: Cells) -> None:
    load.starts[load.leaps], load.ends[load.leaps] = start, end
    load.leaping |= start
    load.leaps += 1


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
    for each in range(own + pooled):
        plane = each if each < own else each - own + POOL
        before = planes(state)[plane]
        after = before & ~moving | stepped(before, steps)
        for leap in range(load.leaps):
            after |= load.ends[leap] & if_any(before & load.starts[leap])
        planes(state)[plane] = after
