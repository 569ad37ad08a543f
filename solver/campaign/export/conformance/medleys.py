"""Longer games in which a rulebook's parts meet, for the faults that no single rule shows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from tilewright.engine.level import CoreSupply, Level, Refill
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.trace import Recording
from tilewright.solver.campaign.export.conformance.checks import tempting
from tilewright.solver.campaign.export.conformance.flow import flows
from tilewright.solver.campaign.export.conformance.search import Scene
from tilewright.solver.campaign.export.conformance.staging import (
    armed,
    blank,
    painted,
    reordered,
    ruled,
    strewn,
)

_GAMES, _MOVES, _SORTS = 12, 10, 5


def _stage(dice: Random, book: Rulebook, later: bool) -> Level:
    level = painted(dice, book, blank(dice, 7, 7, dice.choice([0, 0.1])), dice.choice([4, 5]))
    elements = dice.sample(book.elements, _SORTS)
    level = armed(dice, strewn(dice, level, *elements, share=0.6), list(book.charges), 0.15)
    queues = {col: "".join(dice.choices(level.kinds * 2 + "*", k=4)) for col in (1, 4)}
    weights = dice.choice([{}, {"O": 1.5, "G": 0.5}])
    worth = dice.choice([None, (0.6, 0.3, 0.1)])
    level = replace(
        reordered(dice, level),
        refill=Refill({} if later else queues, weights=weights, worth=worth),
        cores=dice.choice([None, CoreSupply(12, 6), CoreSupply(8, columns=(1, 2, 5))]),
    )
    if dice.random() < 0.25:
        level = replace(level, moves=None, seconds=25)
    off = dice.choice([{}, {}, {"swap_cores": False}, {"charges": False}])
    level = ruled(level, **off)
    if later:
        return replace(level, flow=flows(dice))
    return ruled(level, fall=dice.choice(["slide", "slide", "through"]))


def _mingles(played: Recording) -> bool:
    waves = [wave for move in played.moves for wave in move.waves]
    hit = {each.placed.element for wave in waves for each in wave.damage}
    return len(hit) > 1 and any(wave.blasts for wave in waves)


def scenes(book: Rulebook, later: bool) -> Iterator[Scene]:
    subject = "elements, charges and flow" if later else "elements and charges"
    for number in range(1, _GAMES + 1):
        stage = partial(_stage, book=book, later=later)
        yield Scene(subject, stage, {f"together {number}": _mingles}, _MOVES, tempting)
