"""How fast the game's levels play, show a win rate, and are rated."""

import subprocess
import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median, quantiles

from benchmarks.balance import timed_command
from benchmarks.commercial.game import Game
from benchmarks.editor_process import in_new_process
from benchmarks.figure import LEVELS, Figure
from tilewright.engine import Level
from tilewright.levels import load
from tilewright.solver import warmup
from tilewright.solver.batch import iter_plays
from tilewright.solver.launch import module_command
from tilewright.solver.rating.plays import rate

PLAYED, EDITED, RATED = 200, 25, 100  # levels, unless a sample is asked for
FEW_PLAYS = "--plays", "50"  # so that what grows with the number of levels would show


def _sampled(game: Game, size: int) -> Game:
    return replace(game, sample=game.sample or size)


def _seconds_a_move(level: Level, bot: str, plays: int) -> float:
    began = time.perf_counter()
    moves = sum(rows["moves"].sum() for rows in iter_plays(level, plays=plays, bot=bot, threads=1))
    return (time.perf_counter() - began) / max(1, int(moves))


def pace(game: Game) -> Iterator[Figure | str]:
    """Each level takes turns with the benchmark's own, so that both meet the same clock."""
    charges, collect = load(LEVELS / "bench-charges.json"), load(LEVELS / "bench-collect.json")
    shares, times = [], []
    warmup.load()
    for _, level in _sampled(game, PLAYED).levels():
        shares.append(
            _seconds_a_move(charges, "random", 400) / _seconds_a_move(level, "random", 2_000)
        )
        times.append(_seconds_a_move(level, "solver", 30) / _seconds_a_move(collect, "solver", 100))
    for name, each, bound in (
        ("random moves a second / bench-charges", shares, {"at_least": 0.1}),
        ("the solver's time a move / bench-collect", times, {"at_most": 10}),
    ):
        low, middle, high = quantiles(each, n=4)
        yield Figure(f"{name}, median of {len(each)}", middle, **bound)
        yield f"the middle half: {low:.3g} to {high:.3g}"


def live(game: Game) -> Iterator[Figure | str]:
    paths = [line.path for line in _sampled(game, EDITED).lines()]
    for bot, waits in in_new_process("benchmarks.live", *paths).items():
        name = f"edit to first estimate by the {bot}, median of {len(waits)}"
        yield Figure(name, median(waits), "ms", at_most=300)
        yield Figure("the slowest", max(waits), "ms")


def speed(game: Game) -> Iterator[Figure | str]:
    warmup.load()
    seconds = []
    for _, level in _sampled(game, RATED).levels():
        began = time.perf_counter()
        rate(level, threads=2)
        seconds.append(time.perf_counter() - began)
    yield Figure(f"rating on 2 threads, median of {len(seconds)}", median(seconds), "s", at_most=1)
    yield Figure("the slowest", max(seconds), "s")


def _ratings(command: list[str]) -> set[bytes]:
    return set(subprocess.run(command, capture_output=True, check=True).stdout.splitlines())


def scale(game: Game) -> Iterator[Figure | str]:
    """`tilewright rate` on the whole pack, and on every tenth level of it."""
    from distributed import LocalCluster

    paths = [str(line.path) for line in game.imported]
    tenth, whole = paths[::10], str(game.imported[0].path.parent)
    warmup.load()
    few, many = (timed_command("rate", *it, *FEW_PLAYS, runs=1) for it in (tenth, [whole]))
    yield Figure(f"rating all {len(paths):,} on {FEW_PLAYS[1]} plays", many[0], "s")
    yield Figure("its memory", many[1], "MB")
    yield Figure(f"its time / that of {len(tenth):,}", many[0] / few[0], at_most=11)
    yield Figure(f"its memory / that of {len(tenth):,}", many[1] / few[1], at_most=1.25)
    command = module_command("tilewright.editor", "rate", *tenth, *FEW_PLAYS, "--json")
    here = _ratings(command)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        command += ["--cluster", cluster.scheduler_address]
        there = _ratings(command)
    alike = len(here & there)
    yield Figure("of those, the same on Dask", alike, "levels", at_least=len(tenth))
