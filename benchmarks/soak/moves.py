"""Random moves on random levels, rulebooks, flows and charges, with invariants checked."""

import faulthandler
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import count

import numpy as np

from tests.support.audits import audit_flow
from tests.support.random_charges import random_preset, with_random_charges
from tests.support.random_flows import with_random_flow
from tests.support.random_levels import random_level
from tests.support.random_rulebooks import random_game
from tests.support.random_twists import with_random_twists
from tests.support.tutorials import taught
from tilewright.engine import Game, Outcome
from tilewright.engine.encoding.planes import grid_of, plane_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.kernel import state as layout
from tilewright.engine.kernel.courses import GIVEN
from tilewright.engine.kernel.machine.blocks import records
from tilewright.engine.kernel.resolver import MOST_WAVES
from tilewright.engine.mode import Mode
from tilewright.engine.presets import PRESETS
from tilewright.solver.batch import map_boards
from tilewright.solver.bots import make_bot
from tilewright.solver.bots.boards import Boards

MOVES, CHECKED_MOVES = 15_000_000, 1_000_000
HANG_SECONDS = 900  # for one level, compiling included
_CUT_SHORT = layout.RUNAWAY, layout.QUEUE_EMPTY


def _count(planes):
    return np.bitwise_count(planes).reshape(len(planes), -1).sum(axis=1, dtype=np.int64)


def _walls(pool, states, test=lambda it: True):
    """The cells with such a wall to their right, and those with one below."""
    none = np.zeros_like(states["tiles"])
    return [
        np.bitwise_or.reduce(
            [
                none,
                *(
                    states["pool"][:, it.plane]
                    for it in pool.sorts
                    if it.side == side and test(it.element)
                ),
            ]
        )
        for side in ("right", "down")
    ]


def _has_shape(states, hidden, splits, squares):
    planes = [states["tiles"] & ~hidden, *states["kind"].swapaxes(0, 1)]
    down = planes[0] & planes[0] >> 1 & ~splits[1]
    across = planes[0][:, 1:] & (planes[0] & ~splits[0])[:, :-1]
    for bits in planes[1:]:
        down &= ~(bits ^ bits >> 1)
        across &= ~(bits[:, 1:] ^ bits[:, :-1])
    if squares and (across & across >> 1 & down[:, 1:] & down[:, :-1]).any():
        return True
    return (down & down >> 1).any() or (across[:, 1:] & across[:, :-1]).any()


def _snapshot(states, pool):
    """What the invariants read. Copying whole states would copy their unused pools."""
    used = {name: states[name].copy() for name in states.dtype.names if name not in ("pool", "")}
    return used | {"pool": states["pool"][:, : pool.planes].copy()}


def _given(level, states):
    """Each supply that has a total, with how many it has given."""
    counters = states["pool"].reshape(len(states["pool"]), -1).astype(np.int64)
    stocks = zip(level.supplies, Pool.of(level).stocked, strict=True)
    return [(supply, counters[:, first + GIVEN]) for supply, first in stocks if supply.total]


def _own_count(level, slot, counter, before, after):
    """A sort's tally also holds those of the sorts that count as it."""
    gained, slots = after["tally"] - before["tally"], Pool.of(level).slots
    others = level.family(slot.element.id) - {slot.element.id}
    theirs = sum(gained[:, slots[each].tally + counter] for each in others)
    return gained[:, slot.tally + counter] - theirs


def _added(level, table, slot, before, after):
    """How many of a sort the elements, and the supplies with no total, have put on the board."""
    corners = table["sorts"][slot.number]["corners"]
    planes = [each.plane for each in Pool.of(level).sorts if each.element is slot.element]
    was, now = (
        _count(each["pool"][:, planes] & corners)
        - sum(given for supply, given in _given(level, each) if supply.element == slot.element.id)
        for each in (before, after)
    )
    removed = _own_count(level, slot, layout.REMOVED, before, after)
    supplied = (after["cores_appeared"] - before["cores_appeared"]) * (
        slot.number == table["supplied"]
    )
    return now - was + removed - supplied


def _eats(level):
    """Whether something that spreads takes any piece, which then counts for nothing."""
    return any(level.rulebook[each].takes == "any" for each in level.sorts)


def _charge_faults(level, after, kindless):
    codes, planes = Pool.of(level).codes, after["charges"].swapaxes(0, 1)

    def wearing(test):
        found = np.zeros_like(kindless)
        for code in (code for name, code in codes.items() if test(level.rulebook.charges[name])):
            bits = [plane if code >> bit & 1 else ~plane for bit, plane in enumerate(planes)]
            found |= np.bitwise_and.reduce(bits)
        return found

    yield "a charge unknown, or left lit", (wearing(bool) != np.bitwise_or.reduce(planes)).any()
    yield "a charge with the wrong kind", (wearing(lambda it: not it.has_kind) != kindless).any()
    yield "a tap on nothing", (after["taps"] & ~wearing(lambda it: "tap" in it.fired_by)).any()


def _parents(level):
    """Each element that play can add, after the one that adds it, or None if it is wanted."""
    found = [(each, child) for each in level.sorts for child, _ in level.element(each).offspring()]
    return found + [(None, wish.element) for wish in level.wishes.values() if wish.element]


def _element_faults(level, table, before, after):
    pool, parents = Pool.of(level), _parents(level)
    parents += [(None, each.element) for each in level.supplies if not each.total]
    made, belts = {child for _, child in parents}, np.uint16(plane_of(level.flow.conveyors))
    for name, slot in pool.slots.items():
        eaten = slot.element.moves and _eats(level)
        element, added = slot.element, _added(level, table, slot, before, after)
        cells, was = after["pool"][:, slot.plane], before["pool"][:, slot.plane]
        bits = after["pool"][:, slot.plane : slot.end_plane]
        alone = [each for each, child in parents if child == name] == [name]
        if alone and element.after_move == "spreads" and not element.extends:
            hits = _own_count(level, slot, layout.HITS, before, after)
            hit = (hits > 0) & element.checked_by_blasts
            yield f"{name}: spread wrongly", (added > ~hit).any()
        worn = element.moves and not element.fills
        room = table["grid" if element.layer == "wall" else "cells"]
        yield f"{name}: in a hole", (cells & ~room).any()
        yield f"{name}: hits with no cell", (bits & ~cells[:, None]).any()
        yield f"{name}: went uncounted", (added < 0).any() and not eaten
        yield f"{name}: multiplied", (added > 0).any() and name not in made
        yield f"{name}: on nothing", worn and (cells & ~(after["tiles"] | after["things"])).any()
        came = cells & ~was & ~(belts * element.conveyed)
        yield f"{name}: moved", not element.moves and name not in made and came.any()


def _flow_faults(level, after, falling, empty):
    routes, walls = level.routes, _walls(Pool.of(level), after)
    swaps = after["swaps_right"] & walls[0] | after["swaps_down"] & walls[1]
    yield "a swap across a wall", swaps.any()
    yield "past its total", any((given > it.total).any() for it, given in _given(level, after))
    falling, empty, *walls = (grid_of(each).astype(bool) for each in (falling, empty, *walls))
    fed = (cell for cell, spawn in routes.spawns.items() if spawn.tiles)
    yield "a spawn point left empty", any(empty[:, *cell].any() for cell in fed)
    in_the_air = False
    for a, b in routes.steps.items():
        stopped = a in routes.looping
        if a not in routes.portals and b in a.neighbours():
            stopped = walls[a.col == b.col][:, *min(a, b)]
        in_the_air |= (falling[:, *a] & empty[:, *b] & np.logical_not(stopped)).any()
    yield "a piece in the air", in_the_air


def _faults(level, table, before, after):
    """Each invariant of a settled move, and whether it is broken."""
    pool, tiles, things = Pool.of(level), after["tiles"], after["things"]

    def each_of(test):
        slots = (slot for slot in pool.slots.values() if test(slot.element))
        return [np.zeros_like(tiles), *(after["pool"][:, slot.plane] for slot in slots)]

    def having(test):
        return np.bitwise_or.reduce(each_of(test))

    kindless = np.bitwise_or.reduce(after["charges"], axis=1) & ~tiles
    filling = [tiles, kindless, *each_of(lambda it: it.fills)]
    filled, held = np.bitwise_or.reduce(filling), having(lambda it: it.holds)
    empty = table["cells"] & ~filled & ~held
    falling = (tiles | things) & ~held & ~having(lambda it: not it.falls)
    ready = having(lambda it: it.cargo) & ~having(lambda it: it.holds or it.grip == "travels")
    has_swap = (after["swaps_right"] | after["swaps_down"] | after["taps"]).any(axis=1)
    unions = [having(lambda it, layer=layer: it.layer == layer) for layer in ("block", "piece")]
    unions[1] |= kindless
    elements = [slot.element for slot in pool.slots.values()]
    # What is left may take a tile's place or an empty one, and cargo may be made on an exit.
    uncounted = any(it.leaves for it in elements) or _eats(level)
    uncounted |= level.rulebook.earning.keeper_cleared
    uncounted |= level.rules.dead == "deal" and bool(level.refill.worth)  # which draws the worth
    makes_cargo = any(level.rulebook[child].cargo for _, child in _parents(level))
    arrived = _count(tiles | things) - _count(before["tiles"] | before["things"])
    gone = after["tiles_cleared"] - before["tiles_cleared"]
    for slot in pool.slots.values():
        if slot.element.layer == "piece":
            gone += _own_count(level, slot, layout.REMOVED, before, after)
        elif slot.element.layer == "block":
            gone += _added(level, table, slot, before, after)
    straight, splits = level.falls_straight, _walls(pool, after, lambda it: it.stops_runs)
    return {
        **dict(_element_faults(level, table, before, after)),
        **dict(_flow_faults(level, after, falling, empty)),
        **dict(_charge_faults(level, after, kindless)),
        "two things in one cell": (sum(map(_count, filling)) != _count(filled)).any(),
        "a tile in a hole": (tiles & ~table["cells"]).any(),
        "a union is stale": (
            np.array([*unions, held]) != [after["blocks"], things, after["held"]]
        ).any(),
        "a kind without a tile": (after["kind"] & ~tiles[:, None]).any(),
        "worth on nothing": (after["worth"] & ~(tiles | kindless)[:, None]).any(),
        "a shape left standing": _has_shape(
            after, having(lambda it: not it.in_runs), splits, level.rulebook.matches_squares
        ),
        "a cell left empty": straight and level.rules.fall == "through" and empty.any(),
        "cargo left on an exit": level.rules.exits == "open"
        and not makes_cargo
        and (ready & table["exits"]).any(),
        # A flow keeps no count of its draws, so `audit_flow` follows its pieces instead.
        "pieces not conserved": straight
        and not uncounted
        and (arrived != after["drawn"].sum(axis=1, dtype=int) - gone).any(),
        "swaps disagree with the outcome": (has_swap != (after["outcome"] == layout.PLAYING)).any(),
    }


def _level(number):
    sides = 3, 16 if number % 4 == 0 else 10
    if number % 11 == 1:
        return random_preset(number, list(PRESETS)[1 + number // 11 % 5], sides, moves=40)
    level = random_level(number, sides, kinds=(3, 8), moves=40)
    if number % 3:
        level = random_game(number, sides, moves=40, elements=18 if number % 5 == 0 else 6)
    if number % 7 < 3 and len(level.sorts) <= 16:  # which leaves room for a flow's own
        level = with_random_flow(level, number // 7)
    level = with_random_charges(level, number) if number % 11 % 2 == 0 else level
    level = with_random_twists(level, number) if number % 13 < 6 else level
    return taught(level, 1 + number % 5) if number % 17 < 3 else level


def _settled(level, states):
    """The end bonus wins a game even if its waves are cut short."""
    cut_short = np.isin(states["outcome"], _CUT_SHORT) | (states["waves"] >= MOST_WAVES)
    may_run_out = bool(level.bonus and level.refill.then == "stop")
    return ~(cut_short | may_run_out & (states["outcome"] != layout.PLAYING))


def _walk(level, dice):
    """One game, now and then saved and restored. Says whether it was given extra moves."""
    level, extended = level if level.tutorial else level.with_budget(3), False
    game = Game(level, dice.randrange(1000))
    for _ in range(10):
        if game.can_extend:
            game.extend(dice.randint(1, 3))
            extended = True
            assert game.outcome is Outcome.PLAYING, "extra moves gave no move"
        if game.outcome is not Outcome.PLAYING:
            break
        swap = dice.choice(game.legal_swaps())
        twin = Game.restore(level, game.save()) if dice.random() < 0.15 else game.copy()
        if game.moves_played < len(level.tutorial):
            step = level.tutorial[game.moves_played].action
            assert {it.ordered() for it in game.legal_swaps()} == {step.ordered()}, "off the script"
        before = Boards.of_game(game)
        game.advance(swap)
        twin.play(swap)
        assert twin.position == game.position, "saving changed it"
        if _settled(level, (after := Boards.of_game(game)).states).all():
            ends = (_snapshot(it.states, Pool.of(level)) for it in (before, after))
            faults = _faults(level, records(layout.Table, after.table)[0], *ends)
            assert not any(faults.values()), [each for each in faults if faults[each]]
    return extended


def _soak(moves: int, seed: int, plays: int) -> str:
    played, tally = 0, Counter[str]()
    for number in count(seed * 1_000_000):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=sys.__stderr__)
        level = _level(number)
        tally["with taps"] += level.has_taps
        tally["with an end bonus"] += bool(level.bonus)
        tally["with boosters"] += bool(level.rules.boosters)
        tally["with a tutorial"] += bool(level.tutorial)
        tally["with a flow"] += not level.falls_straight
        if level.tutorial or number % 19 < 6:  # each choice has its own prime, so that all meet
            try:
                tally["given extra moves"] += _walk(level, random.Random(number))
            except AssertionError as error:
                raise AssertionError(number) from error
        if not level.falls_straight:
            audit_flow(Game(level), random.Random(number), most_waves=40)
        # The thinking bots read the board too, and big boards of few kinds are slow to settle.
        bot = make_bot(
            {3: "solver", 4: "solver", 7: "novice", 11: "mcts"}.get(number % 50, "random")
        )
        slow = bot.spec.name != "random" or len(level.kinds) < 5

        def play_out(boards, most, bot=bot, number=number):
            table, pool = records(layout.Table, boards.table)[0], Pool.of(boards.level)
            # Elements may give moves without end, and a search through long chains is slow.
            for _ in range(min(most, 5 if bot.spec.name == "mcts" else 40)):
                playing, before = boards.playing, _snapshot(boards.states, pool)
                bot.play_boards(boards, 1)
                settled = playing & _settled(boards.level, boards.states)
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
            sorts = ", ".join(f"{levels:,} {what}" for what, levels in tally.items())
            return f"{played:,} moves on {number % 1_000_000 + 1:,} levels ({sorts})"
    raise AssertionError


def run(scale: float, seed: int) -> str:
    moves = int(MOVES * scale)
    with subprocess.Popen(
        [sys.executable, "-m", __name__, str(min(moves, CHECKED_MOVES)), str(seed + 1)],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        stdout=subprocess.PIPE,
        text=True,
    ) as checking:
        try:
            plain = _soak(moves, seed, 512 if scale > 0.1 else 32)
        except BaseException:
            checking.kill()
            raise
        finally:
            faulthandler.cancel_dump_traceback_later()
        checked = checking.communicate()[0].partition(" (")[0]
    assert not checking.returncode, "it failed with bounds checks"
    return f"{plain}, and {checked} with bounds checks"


if __name__ == "__main__":
    print(_soak(int(sys.argv[1]), int(sys.argv[2]), 32))
