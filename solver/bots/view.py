"""A game as a blind bot may know it."""

import random
import zlib
from dataclasses import replace
from functools import cached_property

import numpy as np

from tilewright.engine import refill_hash
from tilewright.engine.encoding.blocks import OUTCOMES, decode_position, encode_table
from tilewright.engine.encoding.swaps import swap_number, swaps_of
from tilewright.engine.grid import Swap
from tilewright.engine.kernel.machine.blocks import Memory
from tilewright.engine.kernel.resolver import IMAGINED_WAVES
from tilewright.engine.kernel.state import UNLIMITED
from tilewright.engine.level import CoreSupply, Level
from tilewright.engine.position import Outcome, Position
from tilewright.solver.bots.boards import Boards


def _blindfolded(level: Level) -> Level:
    refill = replace(level.refill, queues={}, then="random")
    blind = replace(level, refill=refill, seed=0, route=(), route_outcome=None, certificate=None)
    if blind.sorts != level.sorts:  # its cargo was all in the queues, and still needs its planes
        blind = replace(blind, cores=CoreSupply(0))
    objectives = tuple(
        each
        if blind.needed(each) == level.needed(each)
        else replace(each, count=level.needed(each))
        for each in level.objectives
    )
    return blind if objectives == level.objectives else replace(blind, objectives=objectives)


class View:
    """What a bot chooses from. It holds no seed, no queue and no count of the moves left."""

    def __init__(self, level: Level, boards: Boards, dice: int) -> None:
        self.level = level
        self._boards, self._dice = boards, dice

    @classmethod
    def of_boards(cls, boards: Boards) -> "list[View | None]":
        """A view of each board that is still in play."""
        level, size = _blindfolded(boards.level), boards.states.itemsize
        table = encode_table(level, boards.mode)

        def blind(memory: Memory) -> "View":
            copy = Boards(level, boards.mode, table, memory.copy())
            state = copy.states[0]
            dice = refill_hash.pick(
                int(state["seed"]), refill_hash.DICE, int(state["moves_played"])
            )
            for hidden in ("seed", "key", "drawn", "dequeued", "moves_played"):
                state[hidden] = 0
            state["moves_left"], state["imagined"] = UNLIMITED, IMAGINED_WAVES
            return cls(level, copy, dice)

        states = boards.memory.reshape(-1, size)
        return [
            blind(each) if on else None for each, on in zip(states, boards.playing, strict=True)
        ]

    @cached_property
    def position(self) -> Position:
        return decode_position(self.level, self._boards.states[0])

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
        copy = Boards(self.level, mine.mode, mine.table, mine.memory.copy())
        copy.states[0]["seed"] = self._dice
        return copy
