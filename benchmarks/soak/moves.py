"""Random moves on random levels and rulebooks, with the invariants checked after each."""

import os
import subprocess
import sys
from itertools import count

import numpy as np

from tests.support.random_levels import random_level
from tests.support.random_rulebooks import random_game
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.kernel import state as layout
from tilewright.engine.kernel.machine.blocks import records
from tilewright.engine.mode import Mode
from tilewright.solver.batch import map_boards
from tilewright.solver.bots import make_bot

MOVES, CHECKED_MOVES = 100_000_000, 2_000_000
_CUT_SHORT = layout.RUNAWAY, layout.QUEUE_EMPTY


def _count(planes):
    return np.bitwise_count(planes).reshape(len(planes), -1).sum(axis=1, dtype=np.int64)


def _has_run(states, hidden):
    planes = [states["tiles"] & ~hidden, *states["kind"].swapaxes(0, 1)]
    down = planes[0] & planes[0] >> 1
    across = planes[0][:, 1:] & planes[0][:, :-1]
    for bits in planes[1:]:
        down &= ~(bits ^ bits >> 1)
        across &= ~(bits[:, 1:] ^ bits[:, :-1])
    return (down & down >> 1).any() or (across[:, 1:] & across[:, :-1]).any()


def _snapshot(states, pool):
    """What the invariants read. Copying whole states would copy their unused pools."""
    used = {name: states[name].copy() for name in states.dtype.names if name not in ("pool", "")}
    return used | {"pool": states["pool"][:, : pool.planes].copy()}


def _added(table, slot, before, after):
    """How many of a sort the elements have put on the board."""
    corners = table["sorts"][slot.number]["corners"]
    was, now = (_count(each["pool"][:, slot.plane] & corners) for each in (before, after))
    removed = (after["tally"] - before["tally"])[:, slot.tally + layout.REMOVED]
    supplied = (after["cores_appeared"] - before["cores_appeared"]) * (
        slot.number == table["supplied"]
    )
    return now - was + removed - supplied


def _element_faults(level, table, before, after):
    pool, gained = Pool.of(level), after["tally"] - before["tally"]
    parents = [
        (each, child) for each in level.sorts for child, _ in level.rulebook[each].offspring()
    ]
    made = {child for _, child in parents}
    for name, slot in pool.slots.items():
        element, added = slot.element, _added(table, slot, before, after)
        cells, was = after["pool"][:, slot.plane], before["pool"][:, slot.plane]
        bits = after["pool"][:, slot.plane : slot.end_plane]
        if [each for each, child in parents if child == name] == [name] and not element.extends:
            hit = gained[:, slot.tally + layout.HITS] > 0
            yield f"{name}: spread wrongly", (added > ~hit).any()
        worn = element.moves and not element.fills
        yield f"{name}: in a hole", (cells & ~table["cells"]).any()
        yield f"{name}: hits with no cell", (bits & ~cells[:, None]).any()
        yield f"{name}: miscounted", (added < 0 if name in made else added != 0).any()
        yield f"{name}: on nothing", worn and (cells & ~(after["tiles"] | after["things"])).any()
        moved = not element.moves and name not in made and (cells & ~was).any()
        yield f"{name}: moved", moved


def _faults(level, table, before, after):
    """Each invariant of a settled move, and whether it is broken."""
    pool, tiles, things = Pool.of(level), after["tiles"], after["things"]

    def each_of(test):
        slots = (slot for slot in pool.slots.values() if test(slot.element))
        return [np.zeros_like(tiles), *(after["pool"][:, slot.plane] for slot in slots)]

    def having(test):
        return np.bitwise_or.reduce(each_of(test))

    filling = [tiles, *each_of(lambda it: it.fills)]
    filled, held = np.bitwise_or.reduce(filling), having(lambda it: it.holds)
    empty = table["cells"] & ~filled & ~held
    falling = (tiles | things) & ~held & ~having(lambda it: not it.falls)
    worn = np.bitwise_or.reduce(after["charges"], axis=1)
    carried = np.concatenate([after[name] for name in ("kind", "charges", "worth")], axis=1)
    ready = having(lambda it: it.cargo) & ~having(lambda it: it.holds or it.grip == "travels")
    has_swap = (after["swaps_right"] | after["swaps_down"]).any(axis=1)
    unions = [having(lambda it, layer=layer: it.layer == layer) for layer in ("block", "piece")]
    elements = [slot.element for slot in pool.slots.values()]
    # What is left may take a tile's place or an empty one, and cargo may be made on its floor.
    leaving = any(it.leaves for it in elements)
    makes_cargo = any(level.rulebook[child].cargo for it in elements for child, _ in it.offspring())
    arrived = _count(tiles | things) - _count(before["tiles"] | before["things"])
    gone = after["tiles_cleared"] - before["tiles_cleared"]
    for slot in pool.slots.values():
        if slot.element.layer == "piece":
            gone += (after["tally"] - before["tally"])[:, slot.tally + layout.REMOVED]
        elif slot.element.layer == "block":
            gone += _added(table, slot, before, after)
    return dict(_element_faults(level, table, before, after)) | {
        "two things in one cell": (sum(map(_count, filling)) != _count(filled)).any(),
        "a tile in a hole": (tiles & ~table["cells"]).any(),
        "a union is stale": (
            np.array([*unions, held]) != [after["blocks"], things, after["held"]]
        ).any(),
        "a charge or worth without a tile": (carried & ~tiles[:, None]).any(),
        "two charges on a tile": (_count(after["charges"]) != _count(worn)).any(),
        "a run left standing": _has_run(after, having(lambda it: not it.in_runs)),
        "a piece in the air": (falling << 1 & empty).any(),
        "a cell left empty": not table["slides"] and empty.any(),
        "cargo left on the floor": not makes_cargo and (ready & table["floor"]).any(),
        "pieces not conserved": not leaving
        and (arrived != after["drawn"].sum(axis=1, dtype=int) - gone).any(),
        "swaps disagree with the outcome": (has_swap != (after["outcome"] == layout.PLAYING)).any(),
    }


def _soak(moves: int, seed: int, plays: int) -> str:
    played = 0
    for number in count(seed * 1_000_000):
        sides = 3, 16 if number % 4 == 0 else 10
        level = random_level(number, sides, kinds=(3, 8), moves=40)
        if number % 3:
            level = random_game(number, sides, moves=40, elements=18 if number % 5 == 0 else 6)
        # The thinking bots read the board too, and big boards of few kinds are slow to settle.
        bot = make_bot(
            {3: "solver", 4: "solver", 7: "novice", 11: "mcts"}.get(number % 50, "random")
        )
        slow = bot.spec.name != "random" or len(level.kinds) < 5

        def play_out(boards, most, bot=bot, number=number):
            table, pool = records(layout.Table, boards.table)[0], Pool.of(boards.level)
            for _ in range(most):
                playing, before = boards.playing, _snapshot(boards.states, pool)
                bot.play_boards(boards, 1)
                settled = playing & ~np.isin(boards.states["outcome"], _CUT_SHORT)
                if not settled.any():
                    break
                ends = before, _snapshot(boards.states, pool)
                chosen = ({name: part[settled] for name, part in end.items()} for end in ends)
                faults = _faults(boards.level, table, *chosen)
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
