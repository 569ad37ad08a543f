"""Scenes of how a game opens and ends: deals, reshuffles, objectives and budgets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from tilewright.engine.elements import Element, Placed
from tilewright.engine.events import Move
from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, Goal, Level, Objective, Refill
from tilewright.engine.placing import place
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.trace import Recording
from tilewright.solver.campaign.export.conformance.checks import both, ends, in_a_move, unlike
from tilewright.solver.campaign.export.conformance.search import Check, Scene, Stage
from tilewright.solver.campaign.export.conformance.staging import (
    NEVER,
    Cast,
    armed,
    blank,
    motif,
    painted,
    ruled,
    strewn,
)

_CRAMPED = (
    "R.R.R.R.R.R.",
    ".R.R.R.R.R.R",
    "." * 12,
    *["RRO.RRY.RRO.", "." * 12, "RRY.RRO.RRY.", "." * 12] * 2,
    "RROY" + "." * 8,
)


def _objectives(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, goals: tuple[Objective, ...], moves: int = 6) -> Level:
        return ruled(painted(dice, book, kinds=4, objectives=goals, moves=moves), ends="met")

    def one_more(level: Level) -> Level:
        goals = (replace(it, count=(it.count or 0) + 1) for it in level.objectives)
        return replace(level, objectives=tuple(goals))

    red, won = Objective(Goal.COLLECT, 6, "R"), partial(ends, Outcome.WON)
    exactly = {
        "collect is passed": won(lambda it: it.end.progress[0] > 6),
        "collect is just met": both(won(), unlike(one_more)),
    }
    yield Scene("objective", partial(stage, goals=(red,)), exactly, moves=6)
    three = max(1, 3 * book.scoring.tile + book.scoring.run)
    score = {"score": both(won(), unlike(one_more)) if book.bonus is None else won()}
    yield Scene("objective", partial(stage, goals=(Objective(Goal.SCORE, three),)), score)
    if book.rules.charges and any(it.earns for it in book.shapes):
        charges = (Objective(Goal.CHARGES, 2),)
        yield Scene("objective", partial(stage, goals=charges), {"charges": won()}, moves=6)
    two = (red, Objective(Goal.COLLECT, 9, "O"))
    waits = in_a_move(lambda it: it.outcome is Outcome.PLAYING and 0 in it.end.remaining)
    yield Scene("objective", partial(stage, goals=two), {"all must be met": both(waits, won())}, 6)
    last = {
        "lost with no move left": ends(Outcome.LOST),
        "won on the last move": won(lambda it: it.moves_left == 0),
    }
    yield Scene("ending", partial(stage, goals=(red,), moves=2), last)
    none = {"no objectives, so no win": ends(Outcome.LOST)}
    yield Scene("ending", partial(stage, goals=(), moves=2), none)
    met = (Objective.on(floor.id, floor.measures[0]),) if (floor := Cast(book).floor) else ()
    rule = {"an objective that is met from the start wins after a move": won()}
    yield Scene("ending", partial(stage, goals=met), rule)


def _timed(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, seconds: int, pace: float, count: int = NEVER) -> Level:
        goals = (Objective(Goal.COLLECT, count, "R"),)
        level = painted(dice, book, moves=None, seconds=seconds, objectives=goals)
        return ruled(level, seconds_per_move=pace)

    def lasts(moves: int, outcome: Outcome) -> Check:
        return lambda it: (it.game.moves_played, it.game.outcome) == (moves, outcome)

    for name, seconds, pace, moves in [
        ("the time ends with a move", 6, 3, 2),
        ("a move begun in time is played", 7, 3, 3),
        ("a move outlasts the whole time", 1, 3, 1),
        ("a move takes part of a second", 5, 1.5, 4),
        ("the seconds a move are an exact decimal", 21, 1.4, 15),
    ]:
        level = partial(stage, seconds=seconds, pace=pace)
        yield Scene("timed", level, {name: lasts(moves, Outcome.LOST)}, moves)
    late = {"won by a move that ends too late": lasts(2, Outcome.WON)}
    yield Scene("timed", partial(stage, seconds=4, pace=3, count=3), late)


def _runaway(book: Rulebook) -> Scene:
    def stage(dice: Random) -> Level:
        level = motif(dice, book, "RRo/..r/..Y", 3)
        weights, goals = {"O": 0, "Y": 0}, (Objective(Goal.COLLECT, 3, "R"),)
        return ruled(
            replace(level, refill=Refill(weights=weights), objectives=goals), draws="weighted"
        )

    return Scene("ending", stage, {"runaway": ends(Outcome.RUNAWAY)}, moves=0, patience=0)


def _deals(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, side: int, kinds: int, share: float = 1, **fields: Any) -> Level:
        level = painted(dice, book, blank(dice, side, side, 0.05), kinds, **fields)
        rows = (
            "".join(DEALT if it.isalpha() and dice.random() < share else it for it in row)
            for row in level.board
        )
        return replace(level, board=tuple(rows))

    def crowded(dice: Random) -> Level:
        cast = Cast(book)
        return strewn(dice, stage(dice, 6, 4, 0.7), cast.holder, cast.block, cast.cargo)

    def plays(played: Recording) -> bool:
        return bool(played.moves) and played.level.board != played.opened.dealt.board

    deals: dict[str, Stage] = {
        "by the seed": partial(stage, side=7, kinds=6),
        "by weight": partial(stage, side=6, kinds=5, refill=Refill(weights={"R": 3, "Y": 0})),
        "with worth": partial(stage, side=5, kinds=5, refill=Refill(worth=(0.5, 0.3, 0.2))),
        "of three kinds, among painted tiles": partial(stage, side=7, kinds=3, share=0.6),
        "among elements": crowded,
    }
    for name, level in deals.items():
        yield Scene("deal", level, {name: plays}, moves=1)
    for kinds in (6, 7, 8):
        one = {f"of {kinds} kinds on 3x3 has a swap": _one_swap}
        yield Scene("deal", partial(stage, side=3, kinds=kinds), one, 0)
    alike = Refill(weights={"O": 0, "Y": 0})
    stuck = {"stuck where a run cannot be avoided": lambda it: it.opened.outcome is Outcome.STUCK}
    yield Scene("deal", partial(stage, side=3, kinds=3, refill=alike), stuck)


def _one_swap(played: Recording) -> bool:
    return len(played.opened.legal_swaps()) == 1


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


def _last_resorts(book: Rulebook) -> Iterator[Scene]:
    def apart(dice: Random) -> Level:
        """No three tiles are alike, so only the two charges can make a move."""
        charges = {Cell(0, 0): dice.choice(kinded), Cell(2, 2): dice.choice(kinded)}
        level = painted(dice, book, ["ROY", "GBP", "ROY"], 6, charges=charges)
        return ruled(level, dead="reshuffle")

    def cramped(dice: Random, holder: Element) -> Level:
        """Every R has to go into the top rows, which a first attempt finds out too late."""
        level = painted(dice, book, _CRAMPED, 3)
        held = (Placed(holder.id, cell) for cell in level.cells("R") if cell.row > 2)
        return ruled(place(level, *held), dead="reshuffle", fall="through")

    def opens(played: Recording) -> bool:
        return played.opened.reshuffled_at_start

    if kinded := [
        it.id for it in book.charges.values() if it.fired_by == {"cleared"} and it.has_kind
    ]:
        yield Scene("reshuffle", apart, {"puts two charges together": opens}, 1, reshuffles=True)
    if holder := Cast(book).holder:
        stage, rule = partial(cramped, holder=holder), {"gives up its first attempt": opens}
        yield Scene("reshuffle", stage, rule, 0, reshuffles=True, patience=0)


def scenes(book: Rulebook) -> Iterator[Scene]:
    for each in (_objectives, _timed, _deals, _reshuffles, _last_resorts):
        yield from each(book)
    yield _runaway(book)
