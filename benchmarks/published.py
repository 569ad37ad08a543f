"""Our rules against the figures published for the browser game Match-3 Adventure."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.figure import LEVELS, Figure
from tilewright.engine.level import MAX_COUNT, CoreSupply, Goal, Objective
from tilewright.levels import load
from tilewright.solver import simulate
from tilewright.solver.batch import iter_plays


def measure() -> Iterator[Figure]:
    plain, charges = load(LEVELS / "bench-plain.json"), load(LEVELS / "bench-charges.json")
    rows = np.concatenate(list(iter_plays(plain, plays=10_000, bot="random")))
    for name, field in (
        ("tiles", "tiles"),
        ("legal swaps", "choices"),
        ("dead boards", "reshuffles"),
    ):
        yield Figure(f"{name} a move, no charges", rows[field].sum() / rows["moves"].sum())
    short = simulate(charges, plays=100_000, bot="random", budget=30)
    yield Figure("tiles a move, with charges", short.tiles_cleared / short.moves_played)

    blind, peek = (simulate(charges, plays=2000, bot=bot, budget=30) for bot in ("solver", "peek"))
    yield Figure("score gained by peeking", 100 * (peek.mean_score / blind.mean_score - 1), "%")

    for at_once in (1, 2, 3, 4, 5):
        supply, goal = CoreSupply(MAX_COUNT, at_once), Objective(Goal.CORES, 1000)
        level = replace(charges, cores=supply, objectives=(goal,), moves=300)
        rows = np.concatenate(list(iter_plays(level, plays=200)))
        moves = rows["moves"].sum() / rows["progress"][:, 0].sum()
        yield Figure(
            f"moves for a core, {at_once} at once", moves, at_most=7 if at_once == 3 else None
        )
