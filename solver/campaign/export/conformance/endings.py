"""Scenes of how a game ends: objectives and budgets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from tilewright.engine.level import Goal, Level, Objective, Refill
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.solver.campaign.export.conformance.checks import both, ends, in_a_move, unlike
from tilewright.solver.campaign.export.conformance.search import Check, Scene
from tilewright.solver.campaign.export.conformance.staging import (
    NEVER,
    Cast,
    motif,
    painted,
    ruled,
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


def scenes(book: Rulebook) -> Iterator[Scene]:
    yield from _objectives(book)
    yield from _timed(book)
    yield _runaway(book)
