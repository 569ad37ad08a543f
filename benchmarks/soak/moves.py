"""Random moves on random levels with every element, with the invariants checked after each."""

import os
import subprocess
import sys
from itertools import count

import numpy as np

from tests.support.random_levels import random_level
from tilewright.engine.kernel import state as layout
from tilewright.engine.kernel.machine.blocks import records
from tilewright.engine.mode import Mode
from tilewright.solver.batch import map_boards
from tilewright.solver.bots import make_bot

MOVES, CHECKED_MOVES = 100_000_000, 2_000_000


def _count(planes):
    return np.bitwise_count(planes).reshape(len(planes), -1).sum(axis=1, dtype=np.int64)


def _has_run(states):
    planes = [states["tiles"], *states["kind"].swapaxes(0, 1)]
    down = planes[0] & planes[0] >> 1
    across = planes[0][:, 1:] & planes[0][:, :-1]
    for bits in planes[1:]:
        down &= ~(bits ^ bits >> 1)
        across &= ~(bits[:, 1:] ^ bits[:, :-1])
    return (down & down >> 1).any() or (across[:, 1:] & across[:, :-1]).any()


def _faults(table, before, after):
    """Each invariant of a settled move, and whether it is broken."""
    tiles, cores, crates, moss = after["tiles"], after["cores"], after["crates"], after["moss"]
    filling = [tiles, cores, crates[:, 0], moss, np.broadcast_to(table["stones"], tiles.shape)]
    filled = np.bitwise_or.reduce(filling)
    empty, gained = table["cells"] & ~filled, after["tally"] - before["tally"]
    worn = np.bitwise_or.reduce(after["charges"], axis=1)
    carried = np.concatenate([after[name] for name in ("kind", "charges", "worth")], axis=1)
    grown = _count(moss) - _count(before["moss"]) + gained[:, layout.MOSS]
    arrived = _count(tiles | cores) - _count(before["tiles"] | before["cores"])
    gone = after["tiles_cleared"] - before["tiles_cleared"] + gained[:, layout.CORES] + grown
    has_swap = (after["swaps_right"] | after["swaps_down"]).any(axis=1)

    def lost(name, tally, layers=slice(None)):
        return (
            _count(before[name][:, layers]) - _count(after[name][:, layers]) != gained[:, tally]
        ).any()

    return {
        "two things in one cell": (sum(map(_count, filling)) != _count(filled)).any(),
        "something in a hole": (filled & ~table["cells"]).any(),
        "a mark without a tile": (carried & ~tiles[:, None]).any()
        or (after["locks"] & ~tiles).any(),
        "two charges on a tile": (_count(after["charges"]) != _count(worn)).any(),
        "a run left standing": _has_run(after),
        "a piece in the air": (((tiles | cores) & ~after["locks"]) << 1 & empty).any(),
        "a cell left empty": not table["slides"] and empty.any(),
        "a core left on the floor": (cores & table["floor"]).any(),
        "pieces not conserved": (arrived != after["drawn"].sum(axis=1, dtype=int) - gone).any(),
        "cores not conserved": (
            _count(cores) + after["tally"][:, layout.CORES] != after["cores_appeared"]
        ).any(),
        "jelly miscounted": lost("jelly", layout.JELLY),
        "crates miscounted": lost("crates", layout.CRATES, 0),
        "locks miscounted": lost("locks", layout.LOCKS),
        "moss grew wrongly": ((grown != 0) & ((grown != 1) | (gained[:, layout.MOSS] > 0))).any(),
        "swaps disagree with the outcome": (has_swap != (after["outcome"] == layout.PLAYING)).any(),
    }


def _soak(moves: int, seed: int, plays: int) -> str:
    played = 0
    for number in count(seed * 1_000_000):
        level = random_level(
            number, sides=(3, 16 if number % 4 == 0 else 10), kinds=(3, 8), moves=40
        )
        # The thinking bots read the board too, and big boards of few kinds are slow to settle.
        bot = make_bot({3: "solver", 7: "novice", 11: "mcts"}.get(number % 50, "random"))
        slow = bot.spec.name != "random" or len(level.kinds) < 5

        def play_out(boards, most, bot=bot, number=number):
            table = records(layout.Table, boards.table)[0]
            for _ in range(most):
                playing, before = boards.playing, boards.states.copy()
                bot.play_boards(boards, 1)
                settled = playing & (boards.states["outcome"] <= layout.STUCK)
                if not settled.any():
                    break
                faults = _faults(table, before[settled], boards.states[settled])
                assert not any(faults.values()), (number, [f for f in faults if faults[f]])
            return int(boards.rows["moves"].sum())

        batch = range(2 if slow else plays)
        played += sum(map_boards(play_out, level, Mode.CAMPAIGN, seed, batch, 1, None, plays))
        if played >= moves:
            return f"{played:,} moves on {number % 1_000_000 + 1:,} levels"
    raise AssertionError


def run(scale: float, seed: int) -> str:
    plain = _soak(int(MOVES * scale), seed, 512 if scale > 0.1 else 32)
    checked = subprocess.run(
        [sys.executable, "-m", __name__, str(int(CHECKED_MOVES * scale)), str(seed + 1)],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        check=True,
        stdout=subprocess.PIPE,
        text=True,
    )
    return f"{plain}, and {checked.stdout.strip()} with bounds checks"


if __name__ == "__main__":
    print(_soak(int(sys.argv[1]), int(sys.argv[2]), 32))
