"""A game as a blind bot may know it."""

import random
import zlib
from dataclasses import replace
from functools import cached_property

import numpy as np

from tilewright.engine import refill_hash
from tilewright.engine.encoding.blocks import OUTCOMES, decode_position, encode_table
from tilewright.engine.encoding.planes import Record
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.encoding.swaps import swap_number, swaps_of
from tilewright.engine.grid import Swap
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.resolver import IMAGINED_WAVES
from tilewright.engine.kernel.state import UNLIMITED
from tilewright.engine.level import CoreSupply, Level
from tilewright.engine.position import Outcome, Position
from tilewright.solver.bots.boards import Boards


def _blindfolded(level: Level, stand_in: str = "") -> Level:
    """With `stand_in` for each queue. With none, a spawn point that had one draws at random."""
    queues = {col: stand_in for col, queue in level.refill.queues.items() if queue and stand_in}
    spawns = dict(level.flow.spawns)
    for cell, spawn in level.flow.spawns.items():
        if cell in level.routes.spawns and level.routes.spawns[cell].queue:
            tiles = spawn.tiles or not stand_in
            spawns[cell] = replace(spawn, queue=spawn.queue and stand_in, tiles=tiles)
    blind = replace(
        level,
        refill=replace(level.refill, queues=queues, then="random"),
        flow=replace(level.flow, spawns=spawns),
        seed=0,
        tutorial=(),
        route=(),
        route_outcome=None,
        certificate=None,
    )
    if blind.sorts != level.sorts:  # its cargo was all in the queues, and still needs its planes
        blind = replace(blind, cores=CoreSupply(0))
    objectives = tuple(
        each
        if blind.needed(each) == level.needed(each)
        else replace(each, count=level.needed(each))
        for each in level.objectives
    )
    return blind if objectives == level.objectives else replace(blind, objectives=objectives)


def _forget_queues(level: Level, state: Record) -> None:
    """All that is left is whether a spawn point with no other tiles has run dry."""
    for cell, counter in Pool.of(level).dequeued.items():
        spawn, lane = level.routes.spawns[cell], divmod(counter, 16)
        state["pool"][lane] = not spawn.tiles and state["pool"][lane] >= len(spawn.queue)


class View:
    """What a bot chooses from. It holds no seed, no queue and no count of the moves left."""

    def __init__(self, level: Level, boards: Boards, dice: int) -> None:
        self.level = level
        self._boards, self._dice = boards, dice

    @classmethod
    def of_boards(cls, boards: Boards) -> "list[View | None]":
        """A view of each board that is still in play."""
        level, size = _blindfolded(boards.level), boards.states.itemsize
        played = level
        if Pool.of(boards.level).dequeued:  # the states have a counter for each queue
            played = _blindfolded(boards.level, level.kinds[0])
        table = encode_table(played, boards.mode)

        def blind(memory: Memory) -> "View":
            copy = Boards(played, boards.mode, table, memory.copy())
            state = copy.states[0]
            dice = refill_hash.pick(
                int(state["seed"]), refill_hash.DICE, int(state["moves_played"])
            )
            for hidden in ("seed", "key", "drawn", "dequeued", "moves_played", "free_from"):
                state[hidden] = 0
            _forget_queues(boards.level, state)
            state["moves_left"], state["imagined"] = UNLIMITED, IMAGINED_WAVES
            return cls(level, copy, dice)

        states = boards.memory.reshape(-1, size)
        return [
            blind(each) if on else None for each, on in zip(states, boards.playing, strict=True)
        ]

    @cached_property
    def position(self) -> Position:
        return decode_position(self._boards.level, self._boards.states[0])

    @cached_property
    def legal_swaps(self) -> list[Swap]:
        return swaps_of(self._boards.states[0])

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[int(self._boards.states[0]["outcome"])]

    @cached_property
    def random(self) -> random.Random:
        """The bot's own dice, the same whenever this play reaches this move."""
        return random.Random(self._dice)

    def imagine(self, swap: Swap | str, future: int = 0) -> "View":
        """The view after a legal swap. Swaps tried with the same `future` meet the same luck."""
        swap = Swap.parse(swap) if isinstance(swap, str) else swap
        if swap.ordered() not in self.legal_swaps:
            raise ValueError(f"{swap} is not a legal swap")
        after = self.boards()
        seen = zlib.crc32(after.seen())
        after.states[0]["seed"] = refill_hash.pick(seen, refill_hash.FUTURE, future)
        after.step(np.array([swap_number(swap)]))
        return View(self.level, after, refill_hash.mix(self._dice + 1))

    def boards(self) -> Boards:
        """A copy for compiled bots, whose dice it seeds. Not public API."""
        mine = self._boards
        copy = Boards(mine.level, mine.mode, mine.table, mine.memory.copy())
        copy.states[0]["seed"] = self._dice
        return copy
