"""What a wave keeps in mind until its pieces fall."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells, first, nowhere
from tilewright.engine.kernel.machine.blocks import Block, Row
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import count
from tilewright.engine.kernel.matching import shape_at
from tilewright.engine.kernel.state import SORT_ROOM, State, Table
from tilewright.engine.refill_hash import EFFECT, pick


class Wounds(Block):
    """What a wave has done to one sort so far."""

    hurt: Cells
    gone: Cells
    fired: Cells  # the part of `hurt` that has gone off
    blown: Cells  # and of `gone`
    due: Annotated[Row[Cells], 2]  # the parts of those two that go off in this round
    keys: int  # the tally of its keys when it last answered to them


class Strike(Block):
    """What goes off in one round of a wave hits in the next."""

    row_threes: Cells
    column_threes: Cells
    squares: Cells
    swapped: Cells  # or tapped; in wave 1
    kept: Cells  # keepers and lit pieces, which are spared
    spent: Cells  # charges that have fired
    forced: Cells  # those that fire whatever they are fired by
    borrower: Cells  # a charge that calls the kind of the tile that it was swapped with
    matched: Cells  # from here on, this round's causes
    bordering: Cells  # the shapes that hurt what is beside them
    on: Cells
    beam: Cells
    burst: Cells
    prism: Cells
    hit: Cells  # where they get as far as the piece
    live: Cells  # the part of that in which a charge fires
    struck: Cells  # the tiles and charges that they reached
    lost: Cells  # pieces that are going, and with them what they carry
    passed: Cells  # the charges that are firing, whose cells their own blows pass over
    wounds: Annotated[Row[Wounds], SORT_ROOM]
    points: int
    shape_points: int
    run_points: int  # multiplied already
    link: int
    picks: int
    runs: int  # these three last for a move
    spare: int  # the moves that the end bonus has yet to spend, or NOTHING until it begins
    bonus_due: int


@kernel
def next_shape(strike: Strike, waiting: Cells) -> Cells:
    """The shape of the first of these matched cells."""
    if count(strike.matched) < 6:  # too few for two
        return strike.matched
    return shape_at(first(waiting), (strike.row_threes, strike.column_threes, strike.squares))


@kernel
def begin_round(strike: Strike, matched: Cells) -> None:
    strike.matched = strike.bordering = strike.on = matched
    strike.beam = strike.burst = strike.prism = strike.hit = strike.live = nowhere()
    strike.struck = strike.lost = strike.passed = nowhere()


@kernel
def begin(strike: Strike, table: Table, state: State) -> None:
    strike.points = strike.shape_points = strike.run_points = strike.link = strike.picks = 0
    strike.kept = strike.spent = strike.borrower = nowhere()
    for index in range(table.sort_count):
        wounds = strike.wounds[index]
        wounds.hurt = wounds.gone = wounds.fired = wounds.blown = nowhere()
        wounds.keys = state.tally[table.sorts[index].key]


@kernel
def choice(state: State, strike: Strike, choices: int) -> int:
    """The bits of an effect's next choice."""
    strike.picks += 1
    state.used_chance |= choices > 1
    return pick(state.key, EFFECT, 4096 * state.waves + strike.picks - 1)
