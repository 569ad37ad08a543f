"""Resolved moves a second under random legal play, beside two other engines."""

import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks.figure import LEVELS, Figure
from tilewright.engine import Cell, Flow, Level, Portal, Spawn, Supply
from tilewright.engine.elements import Placed
from tilewright.engine.placing import place
from tilewright.engine.presets import PRESETS
from tilewright.levels import load
from tilewright.levels.catalogue import catalogue
from tilewright.solver import simulate

ROUNDS, MOVES, SHORT = 7, 3_000_000, 20

# Twenty of its 81 cells. Long games wear most of them away, so short ones are measured too.
OBSTACLES = Level(
    (
        "?????????",
        "?????????",
        "?#?????#?",
        "????5????",
        "??5???5??",
        "?????????",
        "#???#???#",
        "?5?????5?",
        "55%5?5%55",
    ),
    moves=500,
    locks=frozenset({Cell(5, 3), Cell(5, 5)}),
)


def _at(element: str, cells: str, **more: object) -> list[Placed]:
    return [Placed(element, Cell.parse(cell), **more) for cell in cells.split()]


# A floor, a cover, a piece that stops beams, and three sorts of block.
SIX_SORTS = place(
    Level(("?????????",) * 9, moves=500, rulebook=catalogue()),
    *_at("turf", "r4c4 r4c5 r4c6 r5c4 r5c5 r5c6 r6c4 r6c5 r6c6 r7c4 r7c5 r7c6", hits=2),
    *_at("chain", "r5c2 r5c8 r7c3 r7c7", hits=2),
    *_at("sponge", "r2c2 r2c8 r3c5 r6c1 r6c9"),
    *_at("fireworks_crate", "r8c1 r8c8", hits=4, size=(2, 2)),
    *_at("colour_box", "r9c3 r9c7", hits=3, kind="R"),
    *_at("colour_box", "r9c4 r9c6", hits=3, kind="B"),
    *_at("steel_box", "r9c5 r4c1 r4c9", hits=3),
)

# Three columns go on through portals, a belt runs along a row, and a dispenser keeps eggs coming.
FLOWING = Level(
    ("?????????",) * 9,
    moves=500,
    rulebook=catalogue(),
    flow=Flow(
        portals=tuple(Portal(Cell(8, col), Cell(0, col + 6)) for col in range(3)),
        conveyors={Cell(4, col): Cell(4, (col + 1) % 9) for col in range(9)},
        spawns={Cell(0, 4): Spawn(supplies=(Supply("egg", every=2, most=3),))},
    ),
)

OPEN_UNDER = ("saga", "modern")


def _rate(level: Level, threads: int = 1) -> float:
    result = simulate(level, plays=threads * MOVES // level.budget, bot="random", threads=threads)
    return result.resolved_moves / result.seconds


def _build_ceiling(folder: str) -> Path | None:
    program, source = Path(folder, "ceiling"), Path(__file__).with_name("ceiling.c")
    command = ["gcc", "-O3", "-march=native", str(source), "-o", str(program)]
    built = shutil.which("gcc") and subprocess.run(command, capture_output=True).returncode == 0
    return program if built else None


def _tile_match_gym(moves: int = 3000) -> float:
    from tile_match_gym.tile_match_env import TileMatchEnv

    specials = ["vertical_laser", "horizontal_laser", "bomb"]
    game, dice = TileMatchEnv(8, 8, 6, 2 * moves, ["cookie"], specials), random.Random(0)
    info = game.reset()[1]
    for warming in (100, moves):
        began = time.perf_counter()
        for _ in range(warming):
            info = game.step(dice.choice(info["effective_actions"]))[4]
    return moves / (time.perf_counter() - began)


def measure() -> Iterator[Figure]:
    plain, charges = load(LEVELS / "bench-plain.json"), load(LEVELS / "bench-charges.json")
    others = [charges, OBSTACLES, charges.with_budget(SHORT), OBSTACLES.with_budget(SHORT)]
    others += [SIX_SORTS, SIX_SORTS.with_budget(SHORT), FLOWING]
    others += [replace(charges, board=("?" * 9,) * 9).under(PRESETS[it]) for it in OPEN_UNDER]
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        ceiling = _build_ceiling(folder)
        for _ in range(ROUNDS):  # in turns, so that a change of clock speed touches all alike
            top = float(subprocess.check_output([ceiling]).split()[0]) if ceiling else 0.0
            rounds.append((top, _rate(plain), _rate(plain, 2), *map(_rate, others)))
    top, one, two, charged, *rates = map(median, zip(*rounds, strict=True))
    obstructed, short, short_obstructed, six, short_six, flow, *presets = rates

    yield Figure("bench-plain, one thread", one, "moves/s")
    if top:
        yield Figure("ceiling.c", top, "moves/s")
        yield Figure("bench-plain / ceiling.c", one / top, at_least=0.25)
    else:
        print("  (ceiling.c needs gcc and an x86-64 processor with BMI2)")
    if find_spec("tile_match_gym"):
        theirs = _tile_match_gym()
        yield Figure("tile-match-gym", theirs, "moves/s")
        yield Figure("bench-plain / tile-match-gym", one / theirs, at_least=2000)
    else:
        print("  (to compare: pip install --no-deps tile-match-gym==1.0.6 pygame)")
    yield Figure("two threads / one", two / one, at_least=1.8)
    yield Figure("bench-charges / bench-plain", charged / one, at_least=0.7)
    yield Figure("9x9, a quarter obstacles / bench-charges", obstructed / charged, at_least=0.333)
    yield Figure(f"the same, both in {SHORT}-move games", short_obstructed / short, at_least=0.333)
    yield Figure("9x9, six sorts of element / bench-charges", six / charged, at_least=0.25)
    yield Figure(f"those too in {SHORT}-move games", short_six / short, at_least=0.25)
    yield Figure(
        "9x9, portals, a conveyor, a dispenser / bench-charges", flow / charged, at_least=0.2
    )
    for name, rate in zip(OPEN_UNDER, presets, strict=True):
        yield Figure(f"an open 9x9 under {name} / bench-charges", rate / charged, at_least=0.333)
    largest = _rate(replace(plain, board=("?" * 16,) * 16))
    yield Figure("16x16, no charges", largest, "moves/s")
