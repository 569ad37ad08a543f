"""Batch play on worker threads.

Play number i has its own seed, so no result depends on threads, chunks or machines.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import TypeVar

import numpy as np

from tilewright.engine import refill_hash
from tilewright.engine.certificate import BotSpec
from tilewright.engine.game import Game, encode_level
from tilewright.engine.grid import Swap
from tilewright.engine.kernel.machine.blocks import allocate
from tilewright.engine.kernel.state import State
from tilewright.engine.level import MAX_SEED, Level
from tilewright.engine.mode import Mode, under_mode
from tilewright.engine.position import Outcome
from tilewright.levels.level_file.validation import level_problems
from tilewright.solver.batch.results import OPEN_ENDED_MOVES, Simulation, longest_play
from tilewright.solver.boosters import boosted
from tilewright.solver.bots.advice import next_swap
from tilewright.solver.bots.boards import Boards, Rows
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.warmup import load
from tilewright.solver.watch import Watch

T = TypeVar("T")

DEFAULT_PLAYS = 1_000
_CHUNK_SECONDS, _LARGEST_CHUNK = 0.04, 512


def all_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def play_seed(seed: int, index: int) -> int:
    """The game seed of a batch's play. Those of one batch are all different."""
    return refill_hash.pick(seed, refill_hash.PLAY, index)


def _as_played(level: Level, budget: int | None, mode: Mode) -> Level:
    if budget is not None and budget < 1:
        raise ValueError(f"a budget must be at least 1, not {budget}")
    level = under_mode(level if budget is None else level.with_budget(budget), mode)
    if problems := "; ".join(map(str, level_problems(level))):
        raise ValueError(f"the level is malformed: {problems}")
    return level


def map_boards(
    work: Callable[[Boards, int], T],
    level: Level,
    mode: Mode,
    seed: int,
    plays: range,
    threads: int | None,
    watch: Watch | None,
    least: int = 1,
) -> Iterator[T]:
    """Call `work(boards, moves)` on freshly opened boards, chunk by chunk, and yield in order."""
    if not plays or not 0 <= seed <= MAX_SEED or (threads is not None and threads < 1):
        raise ValueError(f"plays and threads must be at least 1, and the seed from 0 to {MAX_SEED}")
    watch, threads = watch or Watch(), min(threads or all_cores(), len(plays))
    budget = None if mode is Mode.RELAXED else level.moves_in(level.budget)
    table, painted = encode_level(level, mode, budget)
    moves = OPEN_ENDED_MOVES if budget is None or mode is Mode.ENDLESS else longest_play(level)
    stop, least = np.zeros(1, np.uint8), min(least, len(plays) // threads)

    def run(chunk: range) -> tuple[T, int, float]:
        began = time.perf_counter()
        # Opening writes all that the level uses, which is a small part of a state.
        boards = Boards(level, mode, table, allocate(State, len(chunk), zeroed=False), stop)
        boards.rows["index"] = indices = np.arange(chunk.start, chunk.stop)
        boards.open(painted, play_seed(seed, indices))  # type: ignore[arg-type]
        return work(boards, moves), len(chunk), time.perf_counter() - began

    waiting, done, size = plays, 0, 2
    running: deque[Future[tuple[T, int, float]]] = deque()
    with ThreadPoolExecutor(threads, thread_name_prefix="plays") as pool:
        try:
            while waiting or running:
                while waiting and len(running) < 2 * threads + 1:
                    # Chunks shrink toward the end, so that the threads finish together.
                    take = max(least, min(size, max(size // 8, len(waiting) // (2 * threads))))
                    running.append(pool.submit(run, waiting[:take]))
                    waiting = waiting[take:]
                while not wait([running[0]], timeout=0.02).done:
                    watch.check()
                result, played, seconds = running.popleft().result()
                size = min(
                    _LARGEST_CHUNK, 4 * size, int(played * _CHUNK_SECONDS / (seconds + 1e-6)) + 1
                )
                done += played
                watch.report(done / len(plays), f"{done:,} of {len(plays):,} plays")
                yield result
        finally:
            stop[0] = 1
            pool.shutdown(cancel_futures=True)


def iter_plays(
    level: Level,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    budget: int | None = None,
    mode: Mode = Mode.CAMPAIGN,
    first: int = 0,
    threads: int | None = None,
    watch: Watch | None = None,
) -> Iterator[Rows]:
    """Chunks of kernel.entries.Play records, one for each play, in order."""
    level, player = _as_played(level, budget, mode), make_bot(bot)
    player.check_level(level)

    def play_out(boards: Boards, moves: int) -> Rows:
        player.play_boards(boards, moves)
        return boards.rows

    numbers = range(first, first + plays)
    return map_boards(play_out, level, mode, seed, numbers, threads, watch, player.least_batch)


def simulate(
    level: Level,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    bot: BotSpec | Bot | str = "solver",
    budget: int | None = None,
    mode: Mode = Mode.CAMPAIGN,
    first: int = 0,
    threads: int | None = None,
    watch: Watch | None = None,
    boosters: Sequence[str] = (),
) -> Simulation:
    """Let a bot play a level: plays number `first` onward of `seed`.

    `budget` replaces the level's moves or seconds. `boosters` are charges, by id or by name, that
    each play starts with. Raises Cancelled if `watch` is cancelled.
    """
    level = boosted(level, boosters)
    load()
    level, bot, began = _as_played(level, budget, Mode(mode)), make_bot(bot), time.perf_counter()
    total = Simulation(level)
    for rows in iter_plays(
        level,
        plays=plays,
        seed=seed,
        bot=bot,
        mode=Mode(mode),
        first=first,
        threads=threads,
        watch=watch,
    ):
        total += Simulation.of_rows(level, rows)
    return replace(total, seconds=time.perf_counter() - began)


def replay(
    level: Level, bot: BotSpec | Bot | str, game_seed: int, budget: int | None = None
) -> tuple[Swap, ...]:
    """The swaps that the bot makes in the play with this seed."""
    game, player = Game(_as_played(level, budget, Mode.CAMPAIGN), game_seed), make_bot(bot)
    route: list[Swap] = []
    while game.outcome is Outcome.PLAYING and len(route) < longest_play(game.level):
        route.append(next_swap(player, game))
        game.advance(route[-1])
    return tuple(route)
