"""Compiled: all that a policy can observe of one board."""

from typing import Annotated

from tilewright.engine.kernel.cells import Cells, nowhere
from tilewright.engine.kernel.machine.blocks import Block, Row, erase, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.machine.lanes import left, right
from tilewright.engine.kernel.sight import Seen, see
from tilewright.engine.kernel.sorts import has, having, more_than, remaining, with_hits
from tilewright.engine.kernel.state import (
    BY_CLEAR,
    CARRIED,
    FIRST_SORT,
    GAINS,
    HITS,
    NOTHING,
    REMOVED,
    State,
    Table,
    of_kind,
    vacant,
)

_KINDS = 8
_DESTROY, _LAYERS, _DELIVER, _YIELD, _COVER = range(8, 13)  # as in Goal
_HITS, _DUE = (2, 3, 4, 6, 9), (1, 2, 3, 5, 8)  # as in traits.py


class TraitSight(Block):
    """In the order of traits.PLANES, and then of flow.WALLS."""

    empty: Cells
    having: Annotated[Row[Cells], 22]
    heights: Annotated[Row[Annotated[Row[Cells], 15]], 3]
    due: Annotated[Row[Cells], 5]
    joined_right: Cells
    joined_down: Cells
    own_kinds: Annotated[Row[Cells], 8]
    own_kind_near: Annotated[Row[Cells], 13]
    by_a_clear: Annotated[Row[Cells], 3]
    walls: Annotated[Row[Annotated[Row[Cells], 6]], 2]


class Sight(Block):
    """The planes in the order that observer.py lists, and then layout.GAUGES."""

    kinds: Annotated[Row[Cells], 8]
    worths: Annotated[Row[Cells], 3]
    charges: Annotated[Row[Cells], 4]
    charge_traits: Annotated[Row[Cells], 14]  # which `observe` fills in
    named: Annotated[Row[Cells], 10]
    cargo: Cells
    holes: Cells
    stones: Cells
    wanted: Cells
    swaps_right: Cells
    swaps_down: Cells
    same_kind: Annotated[Row[Cells], 44]
    traits: TraitSight
    blank: Cells
    gauges: Annotated[Row[float], 25]


_KIND_GAUGES, _MOVES_LEFT, _URGENCY = 15, 23, 24


@kernel
def share_left(table: Table, state: State, objective: int) -> float:
    left_over = remaining(table, state, objective)
    return left_over / (left_over + state.tally[table.tallies[objective]]) if left_over else 0.0


@routine
def urgency(table: Table, state: State, index: int) -> float:
    """1 over the moves left on a sort's lowest countdown, or 0 if none is on the board."""
    sort = table.sorts[index]
    for moves in range(1, sort.most + 1):
        if state.pool[sort.plane] & ~more_than(state, sort, moves):
            return 1 / moves
    return 0.0


@kernel
def _from_offset(cells: Cells, down: int, across: int) -> Cells:
    """In each cell, what lies this far below it and to its right."""
    for _ in range(abs(across)):
        cells = left(cells) if across > 0 else right(cells)
    return cells >> down if down > 0 else cells << -down


@kernel
def _see_tiles(sight: Sight, state: State) -> None:
    for kind in range(_KINDS):
        sight.kinds[kind] = of_kind(state, kind)
    sight.worths[0] = state.tiles & ~state.worth[0]
    sight.worths[1] = state.worth[0] & ~state.worth[1]
    sight.worths[2] = state.worth[1]
    for charge in range(4):
        sight.charges[charge] = state.charges[charge]
        for other in range(4):  # the code of a classic charge is a single bit
            sight.charges[charge] &= ~(state.charges[other] & -int(other != charge))
    plane = 0
    for down in range(-4, 5):
        for across in range(-2, 3):
            if down or across:
                differs = nowhere()
                for bit in range(3):
                    differs |= state.kind[bit] ^ _from_offset(state.kind[bit], down, across)
                both = state.tiles & _from_offset(state.tiles, down, across)
                sight.same_kind[plane] = both & ~differs
                plane += 1


@kernel
def _measure(table: Table, objective: int) -> int:
    """Its place in Goal, however it is spelt."""
    index = table.subjects[objective]
    if index == NOTHING:
        return table.goals[objective]
    counter = table.tallies[objective] - table.sorts[index].tally
    if counter == GAINS:
        return _COVER if has(table.are.extending, index) else _YIELD
    if counter == HITS:
        return _LAYERS
    return _DELIVER if has(table.are.cargo, index) else _DESTROY


@routine
def _see_element(seen: TraitSight, table: Table, state: State, index: int, wanted: int) -> None:
    are, sort = table.are, table.sorts[index]
    cells, frail = state.pool[sort.plane], with_hits(state, sort)
    making, keys, key = are.making, 0, (sort.counted_as or sort.tally) + REMOVED
    for other in range(table.sort_count):
        making |= table.sorts[other].feeders
        keys |= int(table.sorts[other].key == key) << index
    sets = (
        are.floors, are.blocks, are.pieces, are.marks, are.covers, are.by_kind, are.holding,
        are.travelling, are.hiding, are.shielding, are.stopping, are.anchored, are.unswappable,
        are.cargo, are.yielding, are.extending, are.going_off, are.leaving, are.ticking,
        are.spreading, making, keys,
    )  # fmt: skip
    for plane in range(len(sets)):
        if has(sets[plane], index):
            seen.having[plane] |= cells

    level = 1 - has(are.floors, index) + has(are.covers | are.marks, index)
    height = seen.heights[level]
    seen.by_a_clear[level] |= frail & sort.hurt_by[BY_CLEAR]
    height[0] |= cells & -(wanted >> index & 1)
    height[1] |= cells & -(are.permanent >> index & 1)
    for cause in range(5):
        height[2 + cause] |= frail & sort.hurt_by[cause]
    height[7] |= frail & -int(sort.key != 0)
    height[8] |= cells & -int(sort.end_gate > sort.first_gate)
    height[9] |= cells & -(are.buried >> index & 1)
    for step in range(5):
        if has(are.ticking, index):
            seen.due[step] |= cells & ~more_than(state, sort, _DUE[step])
        else:
            height[10 + step] |= more_than(state, sort, _HITS[step] - 1)

    for big in range(sort.first_big, sort.end_big):
        whole = table.bigs[big] & cells
        seen.joined_right |= whole & left(whole)
        seen.joined_down |= whole & whole >> 1
    for kind in range(_KINDS * has(are.by_kind, index)):
        own = cells
        for bit in range(3):
            own &= state.pool[sort.end_plane - 3 + bit] ^ ((kind >> bit & 1) - 1)
        seen.own_kinds[kind] |= own


@routine
def _see_wall(seen: TraitSight, table: Table, state: State, index: int, wanted: int) -> None:
    are, sort = table.are, table.sorts[index]
    cells, side = state.pool[sort.plane], seen.walls[int(has(are.twins, index))]
    side[0] |= cells
    side[1] |= cells & -(wanted >> (sort.tally - FIRST_SORT) // 4 & 1)
    side[2] |= cells & -(are.permanent >> index & 1)
    side[3] |= cells & -(are.splitting >> index & 1)
    side[4] |= more_than(state, sort, 1)
    side[5] |= more_than(state, sort, 2)


@routine
def _see_traits(sight: Sight, table: Table, state: State, wanted: int) -> None:
    seen = sight.traits
    seen.empty = vacant(table, state)
    for index in range(table.sort_count):
        if has(table.are.walls, index):
            _see_wall(seen, table, state, index, wanted)
        else:
            _see_element(seen, table, state, index, wanted)
        if has(table.are.ticking, index):
            sight.gauges[_URGENCY] = max(sight.gauges[_URGENCY], urgency(table, state, index))
    for kind in range(_KINDS if table.are.by_kind else 0):
        plane = 0
        for down in range(-2, 3):
            for across in range(abs(down) - 2, 3 - abs(down)):
                there = _from_offset(sight.kinds[kind], down, across)
                seen.own_kind_near[plane] |= seen.own_kinds[kind] & there
                plane += 1


@kernel
def look(sight: Sight, table: Table, state: State, by_traits: bool) -> None:
    erase(sight)
    _see_tiles(sight, state)
    seen = scratch(Seen)
    see(seen, table, state)
    for plane in range(10):
        sight.named[plane] = seen.planes[CARRIED + plane]
    sight.cargo, sight.holes = having(table, state, table.are.cargo), ~table.cells
    sight.stones = having(table, state, table.are.blocks & table.are.permanent)
    sight.swaps_right, sight.swaps_down = state.swaps_right, state.swaps_down
    wanted = 0
    for objective in range(table.objectives):
        tally, share = table.tallies[objective], share_left(table, state, objective)
        for gauge in (table.goals[objective], _measure(table, objective)):
            sight.gauges[gauge] = max(sight.gauges[gauge], share)
        if tally < _KINDS and share:
            sight.wanted |= sight.kinds[tally]
            sight.gauges[_KIND_GAUGES + tally] = max(sight.gauges[_KIND_GAUGES + tally], share)
        elif table.subjects[objective] != NOTHING and share:
            wanted |= table.families[objective] | table.sources[objective]
    sight.gauges[_MOVES_LEFT] = state.moves_left / max(1, state.moves_left + state.moves_played)
    if by_traits:
        _see_traits(sight, table, state, wanted)
