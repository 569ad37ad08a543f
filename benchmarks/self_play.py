"""Fit the solver's weights by self-play: `python -m benchmarks.self_play [STEPS] [own]`.

Each step nudges all weights both ways at random, plays a new practice level with each, and moves
toward the side that won sooner. No benchmark or campaign level is among the practice levels.
The fit starts from solver/bots/weights.json and rewrites it; raise SOLVER_VERSION afterwards.
With `own` it fits only the weights for charges that are not classic, under the other presets.
"""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from tilewright.engine.certificate import BotSpec
from tilewright.engine.grid import Cell
from tilewright.engine.level import CoreSupply, Goal, Level, Objective
from tilewright.engine.presets import PRESETS
from tilewright.solver.batch import iter_plays
from tilewright.solver.bots.built_in import WEIGHTS, BuiltInBot
from tilewright.solver.bots.worths import OWN

WEIGHTS_FILE = Path(__file__).parent.parent / "solver" / "bots" / "weights.json"
PAIRS, PLAYS, FUTURES, MOST_MOVES = 12, 40, 3, 90
NUDGE, STRIDE = 0.3, 0.05
POSITIVE = ("rate", "doubt", "horizon", "glut", "tail")
UNUSED = ("collect.awkward", "collect.low")
SMALL = {"pairs": 0.02, "clutter": 0.08, "wanted_pairs": 0.1, "own.cell": 0.02}
OWN_PRESETS = ("saga", "modern", "saga", "modern", "candy-kit", "jelly-garden")


def practice_level(dice: random.Random) -> Level:
    rows, cols = dice.randint(7, 9), dice.randint(7, 9)
    kinds = "ROYGBP"[: dice.choice([5, 6, 6])]
    grid = [["?"] * cols for _ in range(rows)]

    def scatter(pairs: int, top: int = 0) -> set[Cell]:
        cells = {Cell(dice.randrange(top, rows), dice.randrange(cols)) for _ in range(pairs)}
        cells |= {Cell(row, cols - 1 - col) for row, col in cells}
        return {cell for cell in cells if grid[cell.row][cell.col] == "?"}

    def paint(cells: set[Cell], symbols: str) -> None:
        for row, col in sorted(cells):
            grid[row][col] = dice.choice(symbols)

    paint(scatter(dice.choice([0, 0, 1, 3])), ".")
    level, objectives = Level((), MOST_MOVES, kinds=kinds), []
    goals = [Goal.COLLECT] * 3 + [Goal.CORES] * 6 + [Goal.JELLY] * 3 + [Goal.CRATES, Goal.CRATES]
    goals += [Goal.LOCKS, Goal.MOSS, Goal.SCORE, Goal.CHARGES]
    for goal in dict.fromkeys(dice.sample(goals, dice.choice([1, 1, 2]))):
        count = None
        if goal is Goal.COLLECT:
            chosen = dice.sample(kinds, dice.randint(1, 3))
            objectives += [Objective(goal, dice.randint(20, 45), kind) for kind in chosen]
            continue
        if goal is Goal.CORES:
            painted = dice.random() < 0.5
            count = dice.randint(2, 4) if painted else dice.randint(3, 9)
            paint({Cell(0, col) for col in dice.sample(range(cols), count * painted)}, "*")
            level = replace(level, cores=None if painted else CoreSupply(count))
        elif goal is Goal.JELLY:
            margin, layers = dice.choice([0, 1, 1, 2]), dice.randint(1, 2)
            inside = range(margin, rows - margin), range(margin, cols - margin)
            jelly = {Cell(r, c): dice.randint(1, layers) for r in inside[0] for c in inside[1]}
            level = replace(level, jelly=jelly)
        elif goal in (Goal.CRATES, Goal.MOSS):
            paint(scatter(dice.randint(4, 9), 3), "1123" if goal is Goal.CRATES else "%")
        elif goal is Goal.LOCKS:
            level = replace(level, locks=frozenset(scatter(dice.randint(4, 9), 2)))
        else:
            count = 8000 if goal is Goal.SCORE else 9
        objectives.append(Objective(goal, count))
    if dice.random() < 0.15:
        paint(scatter(4, 3), "12")
    level = replace(level, board=tuple(map("".join, grid)), objectives=tuple(objectives))
    jelly = {cell: layers for cell, layers in level.jelly.items() if level[cell] != "."}
    return replace(level, jelly=jelly, locks=level.locks & set(level.cells("?")))


def slowness(level: Level, weights: dict[str, float], seed: int) -> float:
    bot = BuiltInBot(BotSpec(futures=FUTURES), weights)
    rows = np.concatenate(list(iter_plays(level, plays=PLAYS, seed=seed, bot=bot, threads=1)))
    return float(np.log(np.where(rows["remaining"].any(axis=1), MOST_MOVES, rows["moves"]).mean()))


def fit(steps: int, own: bool) -> dict[str, float]:
    dice, noise = random.Random(steps), np.random.default_rng(steps)
    names = [name for name in WEIGHTS if name.startswith(OWN) == own]
    weights = np.array([WEIGHTS[name] for name in names])
    least = np.array([0.02 if own or name.endswith(POSITIVE) else -np.inf for name in names])
    floor = np.array([SMALL.get(name, 0.1 if name.endswith("rate") else 0.25) for name in names])
    floor[[name in UNUSED for name in names]] = 0
    momentum, late = np.zeros(len(names)), []

    def named(values: np.ndarray) -> dict[str, float]:
        fitted = zip(names, np.maximum(values, least).round(3).tolist(), strict=True)
        return dict(WEIGHTS) | dict(fitted)

    for step in range(steps):
        scale, slope = np.maximum(np.abs(weights), floor), np.zeros(len(names))
        for _ in range(PAIRS):
            level, seed = practice_level(dice), dice.getrandbits(32)
            if own:
                preset = PRESETS[dice.choice(OWN_PRESETS)]
                level = level.under(replace(preset, elements=level.rulebook.elements, bonus=None))
            nudge = noise.choice([-1.0, 1.0], len(names))
            more, less = (named(weights + side * NUDGE * scale * nudge) for side in (1, -1))
            gap = slowness(level, more, seed) - slowness(level, less, seed)
            slope += nudge * np.clip(gap / 0.1, -2, 2) / np.sqrt(PAIRS)
        momentum += 0.3 * (slope - momentum)
        weights = np.maximum(least, weights - STRIDE * (1.2 - step / steps) * scale * momentum)
        if step >= 0.7 * steps:
            late.append(weights)
    return named(np.mean(late, axis=0))


if __name__ == "__main__":
    fitted = fit(int(sys.argv[1]) if sys.argv[1:] else 600, sys.argv[2:] == ["own"])
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")
