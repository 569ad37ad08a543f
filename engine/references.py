"""What is wrong with the elements and charges that a trait, a count or a level's `makes` names."""

import re
from collections.abc import Iterator

from tilewright.engine import elements as limits
from tilewright.engine.charge_faults import (
    Fault,
    broken,
    counting_faults,
    out_of_range,
    unknown_charges,
)
from tilewright.engine.elements import Element, Habit, Layer, Leaving, Making
from tilewright.engine.objectives import CHARGE_GOALS, Goal, Objective
from tilewright.engine.rulebook import Rulebook

_MAKING_RANGES = {"amount": (1, limits.MAX_AMOUNT), "reach": (1, limits.MAX_REACH)}


def count_fault(count: Objective, rulebook: Rulebook) -> str | None:
    """What is wrong with a count that opens an element."""
    if count.count is None or count.count < 1:
        return "the count that opens it needs a number"
    if (count.measure is Goal.COLLECT) != (count.kind is not None):
        return "a count of tiles names their kind, and no other count does"
    return _kind_fault(count.kind) or subject_fault(count, rulebook)


def _kind_fault(kind: str | None) -> str | None:
    if kind is None or re.fullmatch("[A-Z]", kind):
        return None
    return f"a kind is one letter from A to Z, not {kind[:20]!r}"


def subject_fault(objective: Objective, rulebook: Rulebook) -> str | None:
    """What is wrong with the element or the charges that an objective names, or does not."""
    for _, cause in counting_faults(objective, rulebook):
        return cause
    measure, subject = objective.measure, objective.subject
    if measure in (Goal.COLLECT, Goal.SCORE, *CHARGE_GOALS) or objective.type is not measure:
        if objective.element is not None:
            return f"a {objective.type} objective names no element"
    elif subject is None:
        return f"a {objective.type} objective needs an element"
    if subject is None:
        return None
    if subject not in rulebook:
        return f"the rulebook has no element {subject!r}"
    element = rulebook[subject]
    if measure in element.measures:
        return None
    if element.counts_as and measure in (Goal.DESTROY, Goal.LAYERS):
        return f"{element.called()} counts as {element.counts_as!r}; count that instead"
    if element.seals and measure is Goal.DESTROY and objective.count:
        return None  # a game's own level may ask this; the checks say that it is never won
    can = " or ".join(f"'{each}'" for each in element.measures)
    return f"{element.called()} cannot be counted by '{measure}'" + f"; use {can}" * bool(can)


def reference_faults(element: Element, rulebook: Rulebook) -> Iterator[Fault]:
    if element.key is not None:
        if element.key not in rulebook:
            yield "key", f"the rulebook has no element {element.key!r}"
        elif Goal.DESTROY not in (key := rulebook[element.key]).measures or key.id == element.id:
            yield "key", f"{key.called()} cannot be its key: a key is another element, destroyed"
    if element.until is not None and (fault := count_fault(element.until, rulebook)):
        yield "until", fault
    if element.counts_as is not None and (fault := _standing_in(element, rulebook)):
        yield "counts_as", fault
    yield from unknown_charges("fires", [element.fires], rulebook)
    yield from unknown_charges("releases", [element.releases], rulebook)
    if element.makes is not None:
        yield from making_faults(element, element.makes, rulebook)
    if element.leaves is not None:
        yield from _leaving(element.leaves, rulebook)


def making_faults(maker: Element, making: Making, rulebook: Rulebook) -> Iterator[Fault]:
    yield from ((f"makes.{part}", cause) for part, cause in out_of_range(making, _MAKING_RANGES))
    if (length := len(making.in_turn)) > limits.MAX_MADE:
        yield "makes.then", f"it makes {length:,} things in turn: the limit is {limits.MAX_MADE}"
        return
    for each in dict.fromkeys(making.in_turn):
        if fault := _adding(each.element, each.hits, rulebook):
            yield "makes" if each == making.in_turn[0] else "makes.then", fault
    if maker.after_move is Habit.FEEDS and making.element in rulebook:
        if (fed := rulebook[making.element]).after_move is not Habit.SPREADS:
            yield "makes", f"{fed.called()} does not spread, so it cannot be fed"
        if making != Making(making.element, making.hits):
            yield "makes", "it feeds what spreads, so it names only that and its hits"


def _adding(element: str, hits: int, rulebook: Rulebook) -> str | None:
    if element not in rulebook:
        return f"the rulebook has no element {element!r}"
    if (other := rulebook[element]).big or other.by_kind:
        return f"{other.called()} is big or tied to a kind, so it can only be painted"
    if other.layer is Layer.WALL:
        return f"{other.called()} is a wall, so it can only be painted"
    if not 1 <= hits <= other.hits:
        return f"{other.called()} has at most {other.hits}, not {hits} hits"
    return None


def _leaving(left: Leaving, rulebook: Rulebook) -> Iterator[Fault]:
    yield from unknown_charges("leaves", [left.charge], rulebook)
    if fault := _kind_fault(left.kind):
        yield "leaves", fault
    tile = left.charge or left.kind
    yield from broken(
        [
            (left.element and tile, "leaves", "it leaves an element or a tile, not both"),
            (
                left.wanted and (left.element or tile),
                "leaves",
                "it leaves what is wanted, so it names nothing else",
            ),
        ]
    )
    other = rulebook[str(left.element)] if left.element in rulebook else None
    if left.element is not None and (fault := _adding(left.element, left.hits, rulebook)):
        yield "leaves", fault
    elif left.up_to and (other is None or other.layer is not Layer.FLOOR or other.counts_down):
        yield "leaves.up_to", "only a floor's hits can be added to"
    elif left.up_to and other is not None:
        for part, cause in out_of_range(left, {"up_to": (left.hits, other.hits)}):
            yield f"leaves.{part}", cause


def _standing_in(it: Element, rulebook: Rulebook) -> str | None:
    if it.counts_as not in rulebook:
        return f"the rulebook has no element {it.counts_as!r}"
    if (other := rulebook[str(it.counts_as)]).id == it.id:
        return "it counts as itself already"
    if other.counts_as:
        return f"{other.called()} counts as another element itself; name that one"
    if any(each.permanent or each.cargo for each in (it, other)):
        return "both it and what it counts as have to be elements that can be destroyed"
    if (it.layer, it.counts_down) != (other.layer, other.counts_down):
        return f"it and {other.called()} need the same layer, and both or neither to count down"
    return f"nothing can count as {other.called()}, which gives moves" if other.gives else None
