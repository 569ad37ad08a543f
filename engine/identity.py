"""A hash of everything in a level that affects play."""

import hashlib
import json
from dataclasses import fields, replace
from typing import Any

from tilewright.engine import classic
from tilewright.engine.charge import (
    CLASSIC_CHARGES,
    CLASSIC_SHAPES,
    ChargeSort,
    Earning,
    Reward,
    Shape,
)
from tilewright.engine.elements import as_data, playing_traits
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.level import EMPTY, Level, Rules
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.rulebook import CLASSIC
from tilewright.engine.scoring import Scoring

_LATER_RULES = [each.name for each in fields(Rules) if each.kw_only]


def own_rules(level: Level) -> dict[str, dict[str, Any]]:
    """The rules of the elements that the level uses, but for those that are the classic ones."""
    if level.rulebook.elements is classic.ELEMENTS:
        return {}
    used = {each: level.element(each).rules() for each in level.sorts}
    return {
        each: rules
        for each, rules in used.items()
        if each not in classic.BY_ID or classic.BY_ID[each].rules() != rules
    }


def own_sorts(level: Level) -> list[ChargeSort]:
    """The charges that it can meet, but for those that play as their classic namesakes."""
    met = (level.rulebook.charges[each] for each in level.charge_sorts)
    return [
        it
        for it in met
        if it.id not in CLASSIC_CHARGES
        or playing_traits(it) != playing_traits(CLASSIC_CHARGES[it.id])
    ]


def own_charges(level: Level) -> dict[str, Any]:
    """What it uses of the charges, shapes, pairs and scoring that is not classic, as JSON data."""
    book = level.rulebook
    if book is CLASSIC:
        return {}
    shapes, usual = (
        it if level.rules.charges else _unearning(it) for it in (book.shapes, CLASSIC_SHAPES)
    )
    earning, scoring = book.earning, book.scoring
    if not any(each.earns for each in shapes):
        earning, scoring = Earning(fizzles=earning.fizzles), replace(scoring, earned=Scoring.earned)
    if not level.charge_sorts:
        earning, scoring = Earning(), replace(scoring, fired=0, collects_charged=True)
    found = {
        "charges": {str(each.id): playing_traits(each) for each in own_sorts(level)},
        "shapes": shapes != usual and [as_data(shapes)],
        "pairs": sorted(json.dumps(as_data(each)) for each in level.pairs),
        "earning": as_data(earning),
        "scoring": as_data(scoring),
        "bonus": level.bonus and [as_data(level.bonus)],
    }
    return {name: part for name, part in found.items() if part}


def _unearning(shapes: tuple[Reward, ...]) -> tuple[Reward, ...]:
    """What is left of the table where no charge is earned: points, and that squares match."""
    counts = any(each.points or each.shape is Shape.SQUARE for each in shapes)
    return tuple(Reward(each.shape, points=each.points) for each in shapes if counts)


def own_flow(level: Level) -> dict[str, Any]:
    """How its pieces come and go, less all that format 1 could say, as JSON data."""
    rules = level.rules
    found = {name: getattr(rules, name) for name in _LATER_RULES}
    found = {name: way for name, way in found.items() if way != getattr(Rules, name)}
    found |= {"fall": rules.fall} if rules.fall == "rest" else {}
    if level.flow != STRAIGHT:
        found |= as_data(level.flow)
        for cell, spawn in level.flow.spawns.items():
            if spawn.weights is not None:
                weights = [float(spawn.weights.get(kind, 1)) for kind in level.kinds]
                found["spawns"][str(cell)]["weights"] = weights
    return found


def plays_classic(level: Level) -> bool:
    """Whether format 1 can say its board and rules. Names, pictures and a tutorial may differ."""
    spelt = not level.elements and EMPTY not in "".join(level.board)
    named = any(each.element or _on_charges(each) for each in level.objectives)
    return spelt and not (named or own_flow(level) or own_rules(level) or own_charges(level))


def _on_charges(objective: Objective) -> tuple[str | None, ...]:
    """The charges that it names, unless format 1 can say it."""
    later = objective.charge or objective.type in (Goal.FIRED, Goal.PAIRS)
    return (objective.charge, objective.partner) if later else ()


def play_hash(level: Level) -> str:
    """Names, looks, stars, captions and the pinned route are left out; with no tutorial, the seed.

    Stored certificates and saves hold this hash. A part that is unset adds nothing to it, so a
    new element changes only the hashes of the levels that use it.
    """
    refill, rules, supply = level.refill, level.rules, level.cores
    wished = (each.element for each in level.wishes.values())
    parts = {
        "board": level.board,
        "kinds": level.kinds,
        "charges": sorted(level.charges.items()),
        "jelly": sorted(level.jelly.items()),
        "locks": sorted(level.locks),
        "elements": as_data(level.elements),
        "traits": own_rules(level),
        # These depend on an element's `size` and `hits`, which otherwise only guide painting.
        "wishes": {each: level.sorts[each] for each in wished if each},
        "charge_rules": own_charges(level),
        "flow": own_flow(level),
        "queues": sorted(item for item in refill.queues.items() if item[1]),
        "then": refill.then,
        "weights": [float(refill.weight(kind)) for kind in level.kinds],
        "worth": refill.worth and [float(chance) for chance in refill.worth],
        "cores": supply and [supply.total, supply.at_once],
        "core_columns": supply
        and sorted(set(range(level.cols) if supply.columns is None else supply.columns)),
        "rules": [rules.charges, rules.swap_cores, rules.fall],
        "objectives": [
            (each.type, each.kind or each.element, each.count, *_on_charges(each))
            for each in level.objectives
        ],
        "moves": level.moves,
        "seconds": level.timed and [level.seconds, float(rules.seconds_per_move)],
        "tutorial": level.tutorial and [level.seed, [str(it.action) for it in level.tutorial]],
    }
    text = json.dumps({name: part for name, part in parts.items() if part}, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:24]
