"""A game in progress: the typed face of the resolver."""

import copy
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from tilewright.engine import saved_game
from tilewright.engine.encoding.blocks import OUTCOMES, decode_position, encode_state, encode_table
from tilewright.engine.encoding.planes import Record, cells_of
from tilewright.engine.encoding.playback import Waves, after_the_waves, bonus_in, conveyed_in
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.encoding.recording import Entries, Journal
from tilewright.engine.encoding.swaps import swap_number, swaps_of
from tilewright.engine.events import Move, Opening, SpentQueue
from tilewright.engine.grid import Cell, Swap, name_cells
from tilewright.engine.kernel import entries, journal
from tilewright.engine.kernel.machine.blocks import Memory, allocate, records
from tilewright.engine.kernel.matching import GO_ON, OPENING
from tilewright.engine.kernel.sight import Seen
from tilewright.engine.kernel.state import CARRIED, LOST, REMOVED, WON, State, Table
from tilewright.engine.level import MAX_SEED, Level
from tilewright.engine.mode import Mode, under_mode
from tilewright.engine.position import Outcome, Position
from tilewright.engine.tutorial import TutorialStep

_JOURNAL_ROOM = 256, 48  # for entries and for states: enough for most moves


class UnplayableLevel(ValueError):
    """A run stands in the painted board, or its flow has a fault."""


def _scan(table: Memory, state: Memory) -> frozenset[Cell]:
    """Find the legal swaps of a state written in Python, and return the cells of its runs."""
    found = allocate(Seen)
    entries.scan_board(table, state, found)
    return frozenset(cells_of(records(Seen, found)[0]["planes"][0]))


def standing_runs(level: Level) -> frozenset[Cell]:
    """The painted tiles that already form a run. That is no fault in a settled opening."""
    state = encode_state(level, Position.painted(level), None)
    return _scan(encode_table(level), state)


def encode_level(level: Level, mode: Mode, moves: int | None) -> tuple[Memory, Memory]:
    """The table, and the painted state that every play of a level starts from."""
    if not level.falls_straight and level.routes.faults:
        raise UnplayableLevel(level.routes.faults[0].cause)
    table = encode_table(level, mode)
    if moves is not None and not level.timed:
        records(Table, table)[0]["budget"] = moves
    state = encode_state(level, Position.painted(level), moves)
    if (standing := _scan(table, state)) and level.rules.opening != "settled":
        raise UnplayableLevel(
            f"a run stands in the opening at {name_cells(standing)}; change one of those tiles"
        )
    return table, state


class Game:
    """One play of a level.

    `seed` defaults to the level's, and counts from the end of any tutorial. With `live_clock`, a
    timed game lasts until `time_up` is called; without it, each move takes the level's
    seconds_per_move.
    """

    def __init__(
        self,
        level: Level,
        seed: int | None = None,
        mode: Mode = Mode.CAMPAIGN,
        live_clock: bool = False,
    ) -> None:
        self.mode, self.live_clock = Mode(mode), live_clock
        self.level = level = under_mode(level, self.mode)
        self.seed = level.seed if seed is None else int(seed)
        if not 0 <= self.seed <= MAX_SEED:
            raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}, not {self.seed}")
        unlimited = self.mode is Mode.RELAXED or (level.timed and live_clock)
        moves = None if unlimited else level.moves_in(level.budget)
        self._table, self._memory = encode_level(level, self.mode, moves)
        self._dealt = allocate(State)
        entries.open_game(self._table, self._memory, self.seed, self._dealt)
        self._state: Record = records(State, self._memory)[0]
        self._no_journal = Journal().memory
        self._position: Position | None = None
        self.extra = 0  # the moves, or on a timed level the seconds, that `extend` has added
        self.opening: Opening | None = None
        if level.rules.opening == "settled" and self.outcome is Outcome.PLAYING:
            self._open_settled()
        self.reshuffled_at_start = bool(self._state["reshuffles"])

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = decode_position(self.level, self._state)
        return self._position

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[int(self._state["outcome"])]

    @property
    def moves_played(self) -> int:
        return int(self._state["moves_played"])

    @property
    def moves_left(self) -> int | None:
        """None in a game that does not count moves."""
        counted = self.mode is not Mode.RELAXED and not self.level.timed
        return int(self._state["moves_left"]) if counted else None

    @property
    def seconds_left(self) -> float | None:
        """On the clock that bots play by; None in a game that has no such clock."""
        if self.level.seconds is None or self.live_clock or self.mode is Mode.RELAXED:
            return None
        spent = self.moves_played * self.level.rules.seconds_per_move
        return max(0.0, self.level.seconds + self.gained + self.extra - spent)

    @property
    def gained(self) -> int:
        """The moves, or on a timed level the seconds, that elements have given so far."""
        slots, tally = Pool.of(self.level).slots.values(), self._state["tally"]
        return sum(it.element.gives * int(tally[it.tally + REMOVED]) for it in slots)

    @property
    def step(self) -> TutorialStep | None:
        """The step of the tutorial that has to be played next, if any."""
        due = self.moves_played + 1 < self._state["free_from"] and self.outcome is Outcome.PLAYING
        return self.level.tutorial[self.moves_played] if due else None

    @property
    def used_chance(self) -> bool:
        """Whether a random pick or a reshuffle has had a part since the start, or the tutorial."""
        return bool(self._state["used_chance"])

    @property
    def spent_queue(self) -> SpentQueue | None:
        if self.outcome is not Outcome.QUEUE_EMPTY:
            return None
        column, row = divmod(int(self._state["spent_at"]), 16)
        below_top = row > self.level.routes.tops[column].row
        return SpentQueue(
            column, int(self._state["waves"]), Cell(row, column) if below_top else None
        )

    @cached_property
    def dealt(self) -> Position:
        """The opening, settled if the level asks for that, before any reshuffle."""
        return decode_position(self.level, records(State, self._dealt)[0])

    @cached_property
    def dealt_swaps(self) -> list[Swap]:
        """Those that the board has, whatever a tutorial allows."""
        dealt = records(State, self._dealt)[0]
        if self.opening is not None and dealt["free_from"]:
            dealt["free_from"] = 0
            _scan(self._table, self._dealt)
        return swaps_of(dealt)

    def legal_swaps(self) -> list[Swap]:
        """Taps too, in reading order; none once the game is over. A pair is listed both ways."""
        return swaps_of(self._state)

    def advance(self, swap: Swap | str) -> bool:
        """Play a swap without recording it. Says whether it was accepted."""
        return self._try(swap_number(_as_swap(swap)), self._no_journal)

    def play(self, swap: Swap | str) -> Move:
        """Play a swap. One that is rejected changes nothing."""
        swap, before, moves_left = _as_swap(swap), self.position, self.moves_left
        if (step := self.step) and swap.ordered() == step.action.ordered():
            swap = step.action
        reshuffles, gained = int(self._state["reshuffles"]), self.gained
        noted = self._record(swap_number(swap))
        accepted, died = len(noted) > 0, noted.of(journal.DIED)
        settled = decode_position(self.level, died[0].state) if died else self.position
        ticked, spawned = after_the_waves(self.level, noted, settled)
        refunded = accepted and self.mode is Mode.ENDLESS
        return Move(
            swap=swap,
            accepted=accepted,
            before=before,
            swapped=decode_position(self.level, noted[0].state) if accepted else before,
            waves=Waves(self.level, noted),
            settled=settled,
            reshuffled=bool(self._state["reshuffles"] > reshuffles),
            end=self.position,
            refund=(self.moves_left or 0) - (moves_left or 0) + 1 if refunded else 0,
            moves_left=self.moves_left,
            outcome=self.outcome,
            spent_queue=self.spent_queue if accepted else None,
            ticked=ticked,
            spawned=spawned,
            conveyed=conveyed_in(self.level, noted),
            bonus=bonus_in(self.level, noted),
            gained=self.gained - gained,
        )

    def time_up(self) -> None:
        """End a game on the live clock. It is won only if it was playing on to its limit."""
        if self.outcome is Outcome.PLAYING:
            met = self.level.objectives and not any(self.position.remaining)
            self._state["outcome"] = WON if met and self.level.rules.ends == "limit" else LOST
            self._state["swaps_right"] = self._state["swaps_down"] = self._state["taps"] = 0

    @property
    def can_extend(self) -> bool:
        """Whether it was lost only for want of moves or time, so that more might still win it."""
        return self._extended(1) is not None

    def extend(self, extra: int) -> bool:
        """Go on with so many more moves, or seconds. Says whether the board was reshuffled."""
        if extra < 1:
            raise ValueError(f"a game is extended by at least 1, not {extra}")
        if (extended := self._extended(extra)) is None:
            raise ValueError("only a campaign game that has run out of moves or time can go on")
        reshuffled = extended._state["reshuffles"] > self._state["reshuffles"]
        self._memory[:], self._position = extended._memory, None
        self.extra += extra
        return bool(reshuffled)

    def _extended(self, extra: int) -> Self | None:
        on_clock = self.level.timed and self.live_clock
        ran_out = self.outcome is Outcome.LOST and (on_clock or self._state["moves_left"] <= 0)
        if not (ran_out and self.mode is Mode.CAMPAIGN and self.level.objectives):
            return None
        twin = self.copy()
        twin._state["moves_left"] += 0 if on_clock else self.level.moves_in(extra)
        twin._try(GO_ON, self._no_journal)
        return twin if twin.outcome is Outcome.PLAYING else None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._memory = self._memory.copy()
        twin._state = records(State, twin._memory)[0]
        return twin

    def blocks(self) -> tuple[Memory, Memory]:
        """The resolver's table and a copy of its state, for compiled bots. Not public API."""
        return self._table, self._memory.copy()

    def key(self) -> bytes:
        """Equal for two games of one level that will play alike from here."""
        state, pool = self._state, Pool.of(self.level)
        parts = [self._memory[: 32 * CARRIED], state["pool"][: pool.planes]]
        parts += [state[name] for name in ("dequeued", "moves_left", "outcome")]
        parts.append(np.int64(max(0, int(state["free_from"]) - 1 - self.moves_played)))
        return b"".join(part.tobytes() for part in (*parts, state["tally"][pool.telling]))

    def save(self) -> dict[str, Any]:
        """The game as JSON data, from which `restore` goes on exactly as this game would."""
        return saved_game.write(self.level, self.mode, self.live_clock, self.extra, self._state)

    @classmethod
    def restore(cls, level: Level, saved: Mapping[str, Any]) -> Self:
        """Raises ValueError if `saved` is damaged, or belongs to another level or other rules."""
        data = saved_game.read(saved)
        game = cls(level, data.seed, data.mode, data.live_clock)
        game._memory[:], game.extra = saved_game.encode(game.level, data), data.extra
        game._position = None
        if _scan(game._table, game._memory) and game.outcome is Outcome.PLAYING:
            raise ValueError("the saved game is damaged: a run stands on its board")
        return game

    def _open_settled(self) -> None:
        before, noted = self.position, self._record(OPENING)
        self.opening = Opening(before, Waves(self.level, noted))
        self._dealt = self._memory.copy()
        for died in noted.of(journal.DIED):
            dead = np.frombuffer(died.state.tobytes(), np.uint8)
            self._dealt[: len(dead)] = dead

    def _try(self, number: int | None, memory: Memory) -> bool:
        if number is None or not entries.try_swap(self._table, self._memory, number, memory):
            return False
        self._position = None
        return True

    def _record(self, number: int | None) -> Entries:
        start, noted = self._memory.copy(), Journal(*_JOURNAL_ROOM, Pool.of(self.level).planes)
        self._try(number, noted.memory)
        if noted.overflowed:
            self._memory[:], noted = start, noted.enlarged()
            self._try(number, noted.memory)
        return noted.entries()


def _as_swap(swap: Swap | str) -> Swap:
    return Swap.parse(swap) if isinstance(swap, str) else swap
