"""Scenes of deals and reshuffles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from random import Random
from typing import Any

from tilewright.engine import classic
from tilewright.engine.elements import Element, Placed
from tilewright.engine.events import Move
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Goal, Level, Objective, Refill
from tilewright.engine.placing import place
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.trace import Recording
from tilewright.solver.campaign.export.conformance.checks import both, ends, illegal, in_a_move
from tilewright.solver.campaign.export.conformance.search import Check, Scene, Stage, always
from tilewright.solver.campaign.export.conformance.staging import (
    KINDS,
    Cast,
    armed,
    blank,
    painted,
    reordered,
    ruled,
    some,
    strewn,
)

# Dealing this in two kinds comes to a dead end on these seeds.
_KNOTTED, _KNOTTED_SEEDS = ("??R??", "R???O", "R?O??", "O??R?", "??R?O"), (7, 8)
_CRAMPED = (
    "R.R.R.R.R.R.",
    ".R.R.R.R.R.R",
    "." * 12,
    *["RRO.RRY.RRO.", "." * 12, "RRY.RRO.RRY.", "." * 12] * 2,
    "RROY" + "." * 8,
)


def _undealt(dice: Random, level: Level, share: float) -> Level:
    rows = (
        "".join(DEALT if it.isalpha() and dice.random() < share else it for it in row)
        for row in level.board
    )
    return replace(level, board=tuple(rows))


def _kinded(book: Rulebook) -> list[str]:
    """The charges that lie on tiles and make no move alone."""
    return [it.id for it in book.charges.values() if it.fired_by == {"cleared"} and it.has_kind]


def _opens_reshuffled(played: Recording) -> bool:
    return played.opened.reshuffled_at_start


def _deals(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, side: int, kinds: int, share: float = 1, **fields: Any) -> Level:
        level = painted(dice, book, blank(dice, side, side, 0.05), kinds, **fields)
        return _undealt(dice, level, share)

    def crowded(dice: Random) -> Level:
        cast = Cast(book)
        return strewn(dice, stage(dice, 6, 4, 0.7), cast.holder, cast.block, cast.cargo)

    def plays(played: Recording) -> bool:
        return bool(played.moves) and played.level.board != played.opened.dealt.board

    queued = Refill(dict.fromkeys(range(5), "OY"), worth=(0.3, 0.3, 0.4))
    two = Refill(weights={"Y": 0})
    deals: dict[str, Stage] = {
        "by the seed": partial(stage, side=7, kinds=6),
        "by weight": partial(stage, side=6, kinds=5, refill=Refill(weights={"R": 3, "Y": 0})),
        "with worth": partial(stage, side=5, kinds=5, refill=Refill(worth=(0.5, 0.3, 0.2))),
        "of three kinds, among painted tiles": partial(stage, side=7, kinds=3, share=0.6),
        "among elements": crowded,
        "of kinds in the level's own order": lambda d: reordered(d, stage(d, side=6, kinds=5)),
        "with worth, queues and painted tiles": partial(
            stage, side=5, kinds=5, share=0.7, refill=queued
        ),
    }
    for name, level in deals.items():
        yield Scene("deal", level, {name: plays}, moves=1)
    knotted = Level(_KNOTTED, 1, kinds=KINDS[:3], refill=two, rulebook=book)
    for seed in _KNOTTED_SEEDS:
        dealt = {
            f"of two kinds, takes tiles back on seed {seed}": lambda it: it.opened.legal_swaps()
        }
        yield Scene("deal", always(knotted), dealt, 0, seed=always(seed), patience=0)
    for kinds in (6, 7, 8):
        one = {f"of {kinds} kinds on 3x3 has a swap": _one_swap}
        yield Scene("deal", partial(stage, side=3, kinds=kinds), one, 0)
    alike = Refill(weights={"O": 0, "Y": 0})
    stuck = {"stuck where a run cannot be avoided": lambda it: it.opened.outcome is Outcome.STUCK}
    yield Scene("deal", partial(stage, side=3, kinds=3, refill=alike), stuck)


def _one_swap(played: Recording) -> bool:
    return len(played.opened.legal_swaps()) == 1


def _moved(played: Recording) -> set[Cell]:
    return {cell for swap in played.opened.legal_swaps() for cell in swap}


def _tight(dice: Random, book: Rulebook, dealt: float, swap_cores: bool | None) -> Level:
    """So small and so cluttered that a layout seldom has a swap unless one is planted."""
    cast, size = Cast(book), (dice.randint(3, 5), dice.randint(3, 4))
    level = painted(dice, book, blank(dice, *size, 0.05), dice.randint(6, 8))
    if swap_cores is None:
        level = strewn(dice, level, *dice.sample([cast.holder, cast.block, None], 2))
    else:
        level = ruled(strewn(dice, level, cast.cargo, share=2), swap_cores=swap_cores)
    if _kinded(book) and dice.random() < 0.3:
        level = armed(dice, level, _kinded(book))
    return ruled(_undealt(dice, reordered(dice, level), dealt), dead="reshuffle")


def _planted(book: Rulebook) -> Iterator[Scene]:
    def by_a_core(played: Recording) -> bool:
        at = played.opened.position
        return _one_swap(played) and any(at[cell] == classic.CORE for cell in _moved(played))

    sorts: list[tuple[str, int, bool | None, Check]] = [
        ("has one swap", 8, None, _one_swap),
        ("has one swap, among cores that cannot be swapped", 3, False, _one_swap),
        ("has one swap, of a core", 2, True, by_a_core),
    ]
    for name, games, swap_cores, check in sorts:
        stage = partial(_tight, book=book, swap_cores=swap_cores)
        for rule in (f"{name}, {number + 1}" for number in range(games)):
            yield Scene("deal", partial(stage, dealt=0.8), {rule: check}, 0)
            shuffled = {rule: both(_opens_reshuffled, check)}
            yield Scene("reshuffle", partial(stage, dealt=0), shuffled, 0, reshuffles=True)
    if kinded := _kinded(book):

        def paired(dice: Random) -> Level:
            charges = {Cell(1, col): dice.choice(kinded) for col in (0, 1)}
            return _undealt(dice, painted(dice, book, ["???"] * 3, 8, charges=charges), 1)

        pair = {"needs no swap but of two charges": lambda it: _moved(it) == {*it.level.charges}}
        yield Scene("deal", paired, pair, 0)


def dead_end(dice: Random, book: Rulebook, side: int = 4, kinds: int = 7, **fields: Any) -> Level:
    """So few tiles of so many kinds that the moves soon run out."""
    return ruled(painted(dice, book, blank(dice, side, side), kinds, **fields), dead="reshuffle")


def _reshuffles(book: Rulebook) -> Iterator[Scene]:
    cast = Cast(book)

    def laden(dice: Random) -> Level:
        level = dead_end(dice, book, 5, refill=Refill(worth=(0.4, 0.3, 0.3)))
        level = strewn(dice, level, cast.floor, cast.holder, cast.block, cast.cargo, share=0.7)
        return armed(
            dice,
            level,
            [it.id for it in book.charges.values() if it.has_kind] or list(book.charges),
            0.1,
        )

    def after(test: Any) -> Check:
        return in_a_move(lambda it: it.reshuffled and test(it))

    def dead(move: Move) -> bool:
        probe = Level(move.end.board, 1, kinds="ROYGBPT", rulebook=book)
        return not move.end.charges and Recording(probe).opened.reshuffled_at_start

    plain = {
        "of the opening": lambda it: it.opened.reshuffled_at_start and it.moves,
        "after a move, for free": after(lambda _: True),
        "twice in a game": lambda played: sum(it.reshuffled for it in played.moves) > 1,
    }
    yield Scene("reshuffle", partial(dead_end, book=book), plain, 4, reshuffles=True)
    yield Scene(
        "reshuffle",
        partial(dead_end, book=book),
        {"does not count a rejected swap": after(lambda _: True)},
        tries=lambda game, _: illegal(game)[:1],
        reshuffles=True,
    )
    rules = {
        "elements stay": after(lambda it: it.end.placed),
        "worth moves": after(lambda it: it.end.worth),
    }
    if any(it.has_kind and it.fired_by == {"cleared"} for it in book.charges.values()):
        rules["charges move"] = after(lambda it: it.end.charges and it.end.worth)
    yield Scene("reshuffle", laden, rules, 5, reshuffles=True)
    small = partial(dead_end, book=book, side=3, kinds=8)
    rules = {
        "of a few tiles": after(lambda _: True),
        "stuck from the start": lambda it: it.opened.outcome is Outcome.STUCK,
        "stuck after a move": ends(Outcome.STUCK),
    }
    yield Scene("reshuffle", small, rules, reshuffles=True)
    last = {"none after the last move": ends(Outcome.LOST, dead)}
    yield Scene("reshuffle", partial(dead_end, book=book, moves=1), last, reshuffles=True)
    won = {"none after a win": ends(Outcome.WON, dead)}
    short = partial(
        dead_end,
        book=book,
        moves=1 if book.bonus else 5,
        objectives=(Objective(Goal.COLLECT, 1, "R"),),
    )
    yield Scene("reshuffle", short, won, reshuffles=True, patience=200)
    if spreader := cast.spreader:
        grown = {"after something has spread": after(lambda it: it.spawned)}
        yield Scene(
            "reshuffle",
            lambda dice: strewn(dice, dead_end(dice, book, 5), spreader, share=0.3),
            grown,
            5,
            reshuffles=True,
        )


def _keys(book: Rulebook) -> Iterator[Scene]:
    """Dead boards that have something in every plane of the key."""

    def stage(dice: Random) -> Level:
        rows = ["".join(KINDS[(3 * row + col) % 8] for col in range(8)) for row in range(8)]
        level = reordered(dice, painted(dice, book, rows, 8))
        apart = some(dice, [it for it in level.cells() if sum(it) % 2], 1)
        charges = dict(zip(apart, _kinded(book), strict=False))
        sorts = [(it.id, hits + 1) for it in book for hits in range(it.hits)]
        spots = apart[len(charges) :]
        placed = (Placed(name, at, hits) for at, (name, hits) in zip(spots, sorts, strict=False))
        return ruled(place(replace(level, charges=charges), *placed), dead="reshuffle")

    rule = {"its key has every kind, charge and number of hits": _opens_reshuffled}
    yield Scene("reshuffle", stage, rule, 0, reshuffles=True)


def _last_resorts(book: Rulebook) -> Iterator[Scene]:
    def apart(dice: Random, pattern: str) -> Level:
        """No three tiles are alike, so only charges can make a move: both R have one, and one O."""
        level, kinded = painted(dice, book, pattern.split("/"), 8), _kinded(book)
        cells = *level.cells("R"), min(level.cells("O"))
        charges = dict(zip(cells, cycle(dice.sample(kinded, len(kinded)))))
        return ruled(replace(reordered(dice, level), charges=charges), dead="reshuffle")

    def joins(*cells: Cell) -> Check:
        return lambda played: _opens_reshuffled(played) and _moved(played) == set(cells)

    def cramped(dice: Random, holder: Element) -> Level:
        """Every R has to go into the top rows, which a first attempt finds out too late."""
        level = painted(dice, book, _CRAMPED, 3)
        held = (Placed(holder.id, cell) for cell in level.cells("R") if cell.row > 2)
        return ruled(place(level, *held), dead="reshuffle", fall="through")

    upright = "RYO/GBP/OYR", joins(Cell(0, 0), Cell(1, 0))
    across = ".OYG/BPRO/.RBP", joins(Cell(1, 0), Cell(1, 1))
    patterns = {"one above the other": upright} | {
        f"side by side, {n}": across for n in range(1, 5)
    }
    for name, (pattern, check) in patterns.items() if _kinded(book) else ():
        rule = {f"puts two charges {name}": check}
        yield Scene("reshuffle", partial(apart, pattern=pattern), rule, 1, reshuffles=True)
    if holder := Cast(book).holder:
        stage, rule = (
            partial(cramped, holder=holder),
            {"gives up its first attempt": _opens_reshuffled},
        )
        yield Scene("reshuffle", stage, rule, 0, reshuffles=True, patience=0)


def scenes(book: Rulebook) -> Iterator[Scene]:
    for each in (_deals, _planted, _reshuffles, _keys, _last_resorts):
        yield from each(book)
