"""Where a seeker flies."""

from tilewright.engine.kernel.cells import Cells, any_one, nowhere, only, take
from tilewright.engine.kernel.falling import dropped
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import count, lowest_bit
from tilewright.engine.kernel.sorts import has, having, remaining, with_hits
from tilewright.engine.kernel.state import BY_BURST, SCORE, State, Table, charged, of_kind, vacant
from tilewright.engine.kernel.strike import Strike, choice


@kernel
def _worth_a_burst(table: Table, state: State) -> Cells:
    cells = (state.tiles | charged(state)) & ~having(table, state, table.are.sheltering[BY_BURST])
    going_on, sorts = table.cells, table.are.struck & ~table.are.walls
    while sorts:
        index = lowest_bit(sorts)
        sorts &= sorts - 1
        sort = table.sorts[index]
        there = state.pool[sort.plane] & going_on & ~(vacant(table, state) & sort.needs_piece)
        if has(table.are.floors, index):
            there &= ~having(table, state, table.are.roofing)
        if has(~table.are.permanent | table.are.yielding | table.are.going_off, index):
            cells |= there & with_hits(state, sort) & sort.hurt_by[BY_BURST]
        going_on &= ~(there & sort.stops[BY_BURST])
    return cells


@kernel
def _ahead_of(table: Table, cargo: Cells) -> Cells:
    if not table.flows:
        return dropped(cargo, ~table.cells)
    ahead = nowhere()
    while cargo:
        cell, cargo = take(cargo)
        ahead |= only(table.flow.steps[cell]) & ~only(cell)
    return ahead


@routine
def target(table: Table, state: State, strike: Strike, free: Cells) -> Cells:
    """One of the `free` cells, or none."""
    free &= _worth_a_burst(table, state)
    if not free:
        return free
    wanted, tiles = 0, nowhere()
    for objective in range(table.objectives):
        if remaining(table, state, objective):
            wanted |= table.sought[objective]
            if table.tallies[objective] < SCORE:
                tiles |= of_kind(state, table.tallies[objective])
    are = table.are
    best = free & having(table, state, wanted & are.floors)
    if not best:
        best = _ahead_of(table, having(table, state, wanted & are.cargo)) & table.ground
        best = free & (best | having(table, state, wanted | are.ticking))
    if not best:
        best = free & tiles
    if not best:
        best = free & having(table, state, are.obstacles & ~are.walls)
    if not best:
        best = free
    return any_one(best, choice(state, strike, count(best)))
