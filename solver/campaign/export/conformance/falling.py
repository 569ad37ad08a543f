"""Scenes of falling, refills and cores."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from tilewright.engine import classic, refill_hash
from tilewright.engine.elements import Element, Placed
from tilewright.engine.events import Fall
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import EMPTY, HOLE, CoreSupply, Goal, Level, Objective, Refill
from tilewright.engine.placing import place
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.solver.campaign.export.conformance.checks import (
    Moment,
    both,
    ends,
    in_a_move,
    in_a_wave,
    lines_up,
    rejected,
    tempting,
    unlike,
    unlike_with,
)
from tilewright.solver.campaign.export.conformance.search import Check, Scene, Stage
from tilewright.solver.campaign.export.conformance.staging import (
    COUNTERS,
    KINDS,
    NEVER,
    Cast,
    armed,
    blank,
    motif,
    painted,
    reordered,
    ruled,
    strewn,
)


def falls(test: Callable[[Moment, Fall], object]) -> Check:
    return in_a_wave(lambda m: any(test(m, fall) for fall in m.wave.falls))


def sideways(fall: Fall) -> list[int]:
    return [b.col - a.col for a, b in pairwise(fall.path) if a.col != b.col]


def obstructed(dice: Random, book: Rulebook, **ways: Any) -> Level:
    cast, level = Cast(book), painted(dice, book, blank(dice, 7, 6, holes=0.06))
    level = strewn(dice, level, cast.seal, cast.block, cast.holder, share=0.6)
    return ruled(armed(dice, level, list(book.charges), 0.1), **ways)


def roofed(dice: Random, book: Rulebook, floor: Element | None) -> Level:
    """Under permanent blocks, so that cells stay empty."""
    seal, level = Cast(book).seal, ruled(painted(dice, book), fall="slide")
    roof = [Placed(seal.id, Cell(1, col)) for col in range(4) if seal]
    level = place(strewn(dice, level, floor, share=1.6), *roof)
    return armed(dice, level, list(book.charges), 0.25)


def _falling(book: Rulebook) -> Iterator[Scene]:
    def over_a_hole(m: Moment, fall: Fall) -> bool:
        start, end = fall.path[0], fall.path[-1]
        return HOLE in (row[end.col] for row in m.level.board[start.row : end.row])

    def on_a_floor(m: Moment) -> bool:
        return any(m.before[it.placed.cell] == EMPTY for it in m.wave.damage)

    def both_ways(m: Moment) -> bool:
        return len({way for fall in m.wave.falls for way in sideways(fall)}) > 1

    slide = {
        "pieces cross holes": falls(over_a_hole),
        "to the right": falls(lambda _, it: 1 in sideways(it)),
        "to the left": falls(lambda _, it: -1 in sideways(it)),
        "both ways in a wave": in_a_wave(both_ways),
        "in a later wave": falls(lambda m, it: m.wave.number > 1 and sideways(it)),
        "a piece that was just drawn": falls(lambda _, it: it.drawn and sideways(it)),
        "in several turns": falls(lambda _, it: sideways(it)[1:]),
        "a charge goes along": falls(lambda _, it: it.charge and sideways(it)),
        "a cell stays empty": in_a_move(lambda it: EMPTY in "".join(it.end.board)),
    }
    yield Scene("slide", partial(obstructed, book=book, fall="slide", holes="cross"), slide, 5)
    hollow = {
        "cannot be swapped with": rejected(
            lambda at, it: EMPTY in (at[it.a], at[it.b]) and lines_up(at, it)
        )
    }
    if (floor := Cast(book).floor) and not floor.needs_piece:
        hollow["its floor is hit"] = in_a_wave(on_a_floor)
    yield Scene("empty cell", partial(roofed, book=book, floor=floor), hollow, 4, tempting)
    through = partial(obstructed, book=book, fall="through")
    yield Scene("rules.fall", through, {"through": unlike_with("rules", fall="slide")}, 6)


def _rolling(roll: int, shift: int) -> Callable[[Random], int]:
    """A seed on which the first draw of the middle one of three columns is just this."""

    def seed(dice: Random) -> int:
        while True:
            seeds: Any = np.arange(1 << 15) + dice.getrandbits(31)
            bits: Any = refill_hash.draw(refill_hash.move_key(seeds, 1), 1, 0)
            if len(found := seeds[(bits >> shift) % refill_hash.ODDS == roll]):
                return int(found[0])

    return seed


def _turning(dice: Random, side: int) -> int:
    """A seed on which the first wave slides to this side in its second turn, but not its first."""
    while True:
        key = refill_hash.move_key(seed := dice.getrandbits(32), 1)
        first, second = (refill_hash.pick(key, refill_hash.SLIDE_SIDE, 4096 + it) for it in (0, 1))
        if first >> 31 != second >> 31 == side:
            return seed


def _chance(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, refill: Refill) -> Level:
        level = motif(dice, book, "RRo/??r/???/???", 6)
        return ruled(replace(level, refill=refill), draws="weighted")

    drawn = falls(lambda m, it: it.drawn and it.path[-1] == (0, 1) and m.wave.number == 1)
    # A third of 32,768 rounds up, and two thirds down. Two of six kinds are a third too.
    thirds, slight = Refill(worth=(1 / 3, 1 / 3, 1 / 3)), Refill(weights={"R": 1e-6, "P": 1e-6})
    edges = {
        "a share is rounded up": (thirds, 10922),
        "the first value of a share": (thirds, 10923),
        "a share is rounded down": (thirds, 21845),
    }
    for name, (refill, roll) in edges.items():
        for subject, shift in {"weights": 17, "worth": 0}.items():
            seed = _rolling(roll, shift)
            yield Scene(subject, partial(stage, refill=refill), {name: drawn}, 0, seed=seed)
    rule = {"a share of 0 keeps no value": drawn}
    for subject, shift in {"weights": 17, "worth": 0}.items():
        none = partial(stage, refill=Refill(weights={"R": 0}, worth=(0, 0.5, 0.5)))
        yield Scene(subject, none, rule, 0, seed=_rolling(0, shift))
    for name, roll in {"first": 0, "last": refill_hash.ODDS - 1}.items():
        rule = {f"the {name} kind keeps a value however light": drawn}
        yield Scene("weights", partial(stage, refill=slight), rule, 0, seed=_rolling(roll, 17))
    for name, weights in {"uneven": {"R": 2.5, "Y": 0.4}, "of 0": {"R": 0.0, "G": 0.0}}.items():
        level = partial(painted, book=book, kinds=6, refill=Refill(weights=weights))
        yield Scene("weights", level, {name: unlike_with("refill", weights={})})
    yield Scene(
        "weights",
        lambda dice: reordered(dice, painted(dice, book, refill=Refill(weights={"R": 2}))),
        {"go by the level's order of kinds": unlike(lambda it: replace(it, kinds=KINDS[:5]))},
    )


def _queues(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, longest: int = 4, cores: int = 0, **refill: Any) -> Level:
        level = painted(dice, book)
        pieces = level.kinds + classic.CORE * cores
        queues = {
            col: "".join(dice.choices(pieces, k=dice.randint(1, longest)))
            for col in range(level.cols)
        }
        return replace(level, refill=Refill(queues, **refill))

    def runs_on(m: Moment) -> bool:
        first = m.wave.number == 1 and m.move.before.score == 0
        drawn = [it.path[0].col for it in m.wave.falls if it.drawn]
        return first and any(drawn.count(c) > len(it) for c, it in m.level.refill.queues.items())

    queued = unlike_with("refill", queues={})
    rules = {"is drawn first": queued, "counts as drawn": in_a_wave(runs_on)}
    yield Scene("queue", stage, rules, moves=4)
    worth = both(queued, falls(lambda m, it: it.drawn and it.worth > 1))
    yield Scene("queue", partial(stage, longest=9, worth=(0.2, 0.4, 0.4)), {"has worth": worth})
    cores = {"holds a core": falls(lambda _, it: it.drawn and it.piece == classic.CORE)}
    yield Scene("queue", partial(stage, cores=2), cores)
    weightless = {"holds a kind of no weight": falls(lambda _, it: it.drawn and it.piece == "R")}
    yield Scene("queue", partial(stage, weights={"R": 0}), weightless)
    spent = partial(ends, Outcome.QUEUE_EMPTY)
    only = Refill({2: "ROYGB" * 9}, then="stop")
    none = {"a column with none runs out at once": spent()}
    yield Scene("queue", partial(painted, book=book, refill=only), none)
    stops = {
        "runs out": spent(),
        "runs out in a later wave": spent(lambda it: it.waves[1:]),
        "several run out at once": spent(lambda it: it.end.board[0].count(EMPTY) > 1),
    }
    yield Scene("queue", partial(stage, then="stop"), stops, moves=6)
    yield Scene(
        "queue",
        lambda d: replace(stage(d, 1, then="stop"), objectives=(Objective(Goal.SCORE, 1),)),
        {"runs out on a move that would win": spent()},
    )


def _cores(book: Rulebook) -> Iterator[Scene]:
    core, cast = book[classic.SUPPLIED], Cast(book)
    counted = (*COUNTERS, Objective(Goal.CORES, NEVER))

    def supplied(dice: Random, supply: CoreSupply, pattern: str = "", **fields: Any) -> Level:
        rows = pattern.split("/") if pattern else blank(dice, 4, 6)
        return painted(dice, book, rows, cores=supply, objectives=counted, **fields)

    def enters(test: Callable[[Moment, Fall], object]) -> Check:
        return falls(lambda m, it: it.drawn and it.piece == classic.CORE and test(m, it))

    more = partial(unlike_with, "cores")
    rules = {
        "enter with the refill": enters(lambda *_: True),
        "enter in a later wave": enters(lambda m, _: m.wave.number > 1),
        "enter a column that drew several": enters(
            lambda m, it: sum(o.drawn and o.path[0].col == it.path[0].col for o in m.wave.falls) > 1
        ),
    }
    yield Scene("cores", partial(supplied, supply=CoreSupply(9, 4)), rules, moves=5)
    queues = Refill({col: "*ROY"[col % 4] + "G" for col in range(6)})
    holes = ".????./??????/.????./.????."
    supplies: list[tuple[str, Stage, Check]] = [
        ("at_once", partial(supplied, supply=CoreSupply(9, 1)), more(at_once=2)),
        ("at_once by default", partial(supplied, supply=CoreSupply(9)), more(at_once=4)),
        ("total", partial(supplied, supply=CoreSupply(2, 5)), more(total=3)),
        ("columns", partial(supplied, supply=CoreSupply(9, 4, (1, 4))), more(columns=None)),
        (
            "painted ones count toward the total",
            partial(supplied, supply=CoreSupply(3, 5), pattern="?*??*?/??????/??????/??????"),
            both(enters(lambda *_: True), more(total=4)),
        ),
        (
            "queued ones count once they are drawn",
            partial(supplied, supply=CoreSupply(3, 5), refill=queues),
            both(more(total=4), more(total=0)),
        ),
        (
            "one enters onto the floor",
            partial(supplied, supply=CoreSupply(9, 3, (0, 5)), pattern=holes),
            enters(lambda _, it: it.delivered),
        ),
        (
            "a queued one is drawn onto the floor",
            partial(
                supplied, supply=CoreSupply(0), pattern=holes, refill=Refill({0: "**", 5: "*"})
            ),
            enters(lambda _, it: it.delivered),
        ),
        (
            "one enters while pieces slide",
            lambda d: replace(obstructed(d, book, fall="slide"), cores=CoreSupply(9, 9)),
            enters(lambda m, _: any(sideways(it)[1:] for it in m.wave.falls)),
        ),
    ]
    for name, stage, check in supplies:
        yield Scene("cores", stage, {name: check}, moves=5)

    def beside_a_slide(dice: Random) -> Level:
        level = supplied(dice, CoreSupply(9, 3, (0,)), ".????/.????/RRO??/.?R??/.????")
        level = place(level, *[Placed(cast.seal.id, Cell(1, 2))] if cast.seal else [])
        return ruled(replace(level, route=(Swap(Cell(2, 2), Cell(3, 2)),)), fall="slide")

    for way, side in {"right": 1, "left": 0}.items():
        waits = enters(lambda m, it: it.delivered and any(map(sideways, m.wave.falls)))
        rule = {f"one enters onto the floor, and pieces slide {way} a turn later": waits}
        yield Scene("cores", beside_a_slide, rule, moves=0, seed=partial(_turning, side=side))

    def laden(dice: Random, **ways: Any) -> Level:
        level = painted(dice, book, [*blank(dice, 4, 6), "?.??.?"], 4)
        level = strewn(dice, strewn(dice, level, cast.seal, cast.block, share=0.7), core, share=1.7)
        return ruled(level, **ways)

    def delivered(test: Callable[[Moment, Fall], object]) -> Check:
        return falls(lambda m, it: it.delivered and test(m, it))

    def above(*held: str) -> Check:
        return delivered(
            lambda m, it: any(
                row[it.path[-1].col] in held for row in m.level.board[it.path[-1].row + 1 :]
            )
        )

    rules = {
        "is delivered in a later wave": delivered(lambda m, _: m.wave.number > 1),
        "is delivered above a hole": above(HOLE),
        "is delivered above a permanent block": above(classic.STONE),
        "follows another out": delivered(
            lambda m, it: sum(o.delivered and o.path[-1] == it.path[-1] for o in m.wave.falls) > 1
        ),
        "slides": falls(lambda _, it: it.piece == classic.CORE and sideways(it)),
    }
    yield Scene("core", partial(laden, fall="slide", exits="open"), rules, moves=5)

    def scoring(dice: Random) -> Level:
        goals = (Objective(Goal.SCORE, core.points),)
        return replace(laden(dice, exits="open"), objectives=goals, moves=1)

    if core.points:
        short = delivered(lambda m, _: m.wave.after.score < 2 * core.points)
        yield Scene("core", scoring, {"meets a score": both(ends(Outcome.WON), short)})
    for allowed in (True, False):
        check = unlike(partial(ruled, swap_cores=not allowed))
        stage = partial(laden, swap_cores=allowed)
        yield Scene("rules.swap_cores", stage, {("off", "on")[allowed]: check}, tries=tempting)


def scenes(book: Rulebook) -> Iterator[Scene]:
    for each in (_falling, _chance, _queues, _cores):
        yield from each(book)
