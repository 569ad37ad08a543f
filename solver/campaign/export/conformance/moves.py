"""Scenes of swaps, waves and scoring."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import partial
from random import Random
from typing import Any

from tilewright.engine import classic
from tilewright.engine.game import Game
from tilewright.engine.grid import Swap
from tilewright.engine.level import HOLE, MAX_SEED, Goal, Level, Objective, Refill
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.scoring import Multiplier
from tilewright.solver.campaign.export.conformance.checks import (
    Moment,
    illegal,
    in_a_move,
    in_a_wave,
    lines_up,
    rejected,
    runs_in,
    tempting,
    unlike_under,
)
from tilewright.solver.campaign.export.conformance.search import Check, Scene, always
from tilewright.solver.campaign.export.conformance.staging import (
    armed,
    blank,
    painted,
    ruled,
    strewn,
)

_LONGEST = 12  # waves in a move that can be counted on to turn up


def _astray(game: Game, dice: Random) -> Iterator[Swap]:
    """One that makes nothing, and those that would make a run if the cells were neighbours."""
    yield dice.choice(illegal(game))
    for steps in ([(1, 1), (1, -1)], [(0, 2), (2, 0)], [(1, 1 - game.level.cols)]):
        yield from [it for it in illegal(game, steps) if lines_up(game.position, it)][:1]


def _of_every_two(game: Game, _: Random) -> Iterable[Swap]:
    """One for each two sorts of thing that lie side by side, two tiles of one kind included."""
    at = game.position
    covered = {one.cell for one in at.placed}

    def sort(swap: Swap) -> object:
        held = ((at[it].isalpha() or at[it], it in at.charges, it in covered) for it in swap)
        return frozenset(held), at[swap.a] == at[swap.b]

    return {sort(swap): swap for swap in illegal(game)}.values()


def _rejected_once(outcome: Outcome) -> Check:
    return lambda played: any(not it.accepted and it.outcome is outcome for it in played.moves)


def _run_along(axis: int) -> Check:
    return in_a_wave(lambda m: any(a[axis] == b[axis] for a, b, *_ in runs_in(m.wave.matched)))


def _parted_by_a_hole(m: Moment) -> bool:
    lines = (*m.wave.after.board, *map("".join, zip(*m.wave.after.board, strict=True)))
    last = m.wave is m.move.waves[-1]
    return last and any(f"{it}{it}{HOLE}{it}" in line for it in m.level.kinds for line in lines)


def scenes(book: Rulebook) -> Iterator[Scene]:
    yield Scene(
        "swap",
        lambda dice: painted(dice, book),
        {
            "makes a run in a row": _run_along(0),
            "makes a run in a column": _run_along(1),
            "is dragged up or to the left": in_a_move(lambda it: it.swap.b < it.swap.a),
            "makes two shapes": in_a_wave(
                lambda m: m.wave.number == 1 and m.wave.matched.issuperset(m.move.swap)
            ),
        },
    )
    yield Scene(
        "rejected swap",
        lambda dice: painted(dice, book),
        {
            "makes no run, and leaves no trace": rejected(lambda _, it: it.is_move),
            "is diagonal": rejected(lambda _, it: abs(it.a.col - it.b.col) == it.b.row - it.a.row),
            "skips a cell": rejected(lambda _, it: not it.is_move and it.a.row == it.b.row),
        },
        tries=_astray,
    )

    def cluttered(dice: Random) -> Level:
        level = painted(dice, book, [*blank(dice, 1, 8), "?**??11?", *blank(dice, 5, 8, 0.1)])
        return armed(dice, strewn(dice, level, *book, share=0.5), list(book.charges))

    every = {"of every two things": rejected(lambda at, it: at[it.a] == at[it.b] == classic.CORE)}
    yield Scene("rejected swap", cluttered, every, moves=0, tries=_of_every_two)
    endings: dict[Outcome, dict[str, Any]] = {
        Outcome.LOST: {"moves": 1},
        Outcome.WON: {"objectives": (Objective(Goal.SCORE, 1),), "moves": 3},
        Outcome.QUEUE_EMPTY: {"refill": Refill(then="stop")},
    }
    for outcome, changes in endings.items():
        late = {f"is rejected once {outcome}": _rejected_once(outcome)}
        stage = partial(painted, book=book, **changes)
        yield Scene("swap after the end", stage, late, tries=tempting)
    yield Scene(
        "hole",
        lambda dice: painted(dice, book, blank(dice, 7, 6, holes=0.15), 4),
        {
            "cannot be swapped with": rejected(lambda at, it: HOLE in (at[it.a], at[it.b])),
            "splits runs": in_a_wave(_parted_by_a_hole),
        },
        tries=tempting,
    )
    for name, seed in {"0": 0, "2 to the 31": 2**31, "the greatest": MAX_SEED}.items():
        drawn = {name: in_a_wave(lambda m: any(fall.drawn for fall in m.wave.falls))}
        yield Scene("seed", lambda dice: painted(dice, book), drawn, seed=always(seed))
    for rows, cols, kinds in ((3, 3, 3), (16, 16, 8), (3, 16, 5), (16, 3, 5)):
        yield _sized(book, rows, cols, kinds)
    yield from _scoring(book)


def _sized(book: Rulebook, rows: int, cols: int, kinds: int) -> Scene:
    def stage(dice: Random) -> Level:
        return armed(dice, painted(dice, book, blank(dice, rows, cols), kinds), list(book.charges))

    corner = in_a_wave(lambda m: any(it == (rows - 1, cols - 1) for it in m.wave.cleared))
    name = f"{rows} rows, {cols} columns and {kinds} kinds"
    return Scene("board", stage, {name: corner}, moves=2)


def _scoring(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random) -> Level:
        level = painted(dice, book, kinds=4, refill=Refill(worth=(0.4, 0.3, 0.3)))
        return armed(dice, level, list(book.charges), 0.1)

    def scored(**changes: object) -> Check:
        return unlike_under(replace(book, scoring=replace(book.scoring, **changes)))  # type: ignore[arg-type]

    scoring, earns = book.scoring, book.rules.charges and any(it.earns for it in book.shapes)
    rules = {
        f"{it.name} points": scored(**{it.name: 0})
        for it in fields(scoring)
        if it.name in ("tile", "blasted", "run", "fired", "earned" * earns)
        and getattr(scoring, it.name)
    }
    if multiplies := scoring.multiplier is not Multiplier.NONE and scoring.most > 1:
        rules[f"multiplied by the {scoring.multiplier}"] = scored(multiplier="none")
    if scoring.shapes_only and multiplies:
        rules["only shapes are multiplied"] = scored(shapes_only=False)
    collects = scoring.collects_charged
    rules[f"a charged tile is {'not ' * (not collects)}collected"] = scored(
        collects_charged=not collects
    )
    if not any(it.has_kind for it in book.charges.values()):
        rules.popitem()
    rules["worth"] = in_a_wave(lambda m: {2, 3} <= {*map(m.before.worth.get, m.wave.cleared)})
    if earns:
        rules["a keeper's worth"] = in_a_wave(
            lambda m: any(it.keeper in m.before.worth for it in m.wave.earned)
        )
    yield Scene("score", stage, rules, moves=4)
    if multiplies and scoring.most <= _LONGEST:
        yield Scene(
            "score",
            lambda dice: ruled(painted(dice, book, kinds=3), draws="weighted"),
            {"the multiplier stops rising": scored(most=scoring.most + 1)},
            moves=1,
        )
