"""What a wave does to jelly and obstacles, and how moss grows."""

from tilewright.engine.kernel.cells import Cells, any_one, beside, nowhere
from tilewright.engine.kernel.journal import MOSS_GREW, note
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.machine.compiler import kernel
from tilewright.engine.kernel.machine.lanes import count
from tilewright.engine.kernel.state import CRATES, JELLY, LOCKS, MOSS, State, charged, remove
from tilewright.engine.refill_hash import MOSS_CELL, pick


@kernel
def peel(state: State, struck: Cells) -> None:
    jelly = state.jelly
    state.tally[JELLY] += count(jelly[0] & struck)
    for layer in range(2):
        jelly[layer] &= ~struck | jelly[layer + 1]
    jelly[2] &= ~struck


@kernel
def damage(state: State, matched: Cells, hit: Cells, blasted: Cells) -> None:
    knocked, crates = beside(matched) | blasted, state.crates
    state.tally[CRATES] += count(crates[0] & ~crates[1] & knocked)
    for layer in range(4):
        crates[layer] &= ~knocked | crates[layer + 1]
    crates[4] &= ~knocked

    state.tally[MOSS] += count(state.moss & knocked)
    state.moss &= ~knocked

    state.tally[LOCKS] += count(state.locks & hit)
    state.locks &= ~hit


@kernel
def grow_moss(state: State, journal: Memory | None) -> None:
    prey = beside(state.moss) & state.tiles & ~(charged(state) | state.locks)
    if prey:
        cell = any_one(prey, pick(state.key, MOSS_CELL, 0))
        remove(state, cell)
        state.moss |= cell
        if prey & ~cell:
            state.used_chance = True
        note(journal, MOSS_GREW, 0, cell, nowhere(), state)
