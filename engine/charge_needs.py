"""The charges that a level names, and what they need of a rulebook."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element
from tilewright.engine.level import Level
from tilewright.engine.objectives import Objective
from tilewright.engine.rulebook import Rulebook


def counted_charges(count: Objective | None) -> set[str]:
    return {each for each in (count.charge, count.partner) if each} if count else set()


def charges_in(level: Level) -> frozenset[str]:
    """Those that it paints, supplies, starts with or counts."""
    counts = [*level.objectives, *(one.until for one in level.elements)]
    named = {*level.charges.values(), *level.rules.boosters}
    named |= {each.charge for each in level.supplies if each.charge}
    return frozenset(named.union(*map(counted_charges, counts)))


def charges_of(element: Element) -> set[str]:
    """Those that it fires, leaves or waits for."""
    return {*element.charges(), *counted_charges(element.until)}


def needed_charges(
    rulebook: Rulebook, charges: Iterable[str], elements: Iterable[Element] = ()
) -> tuple[ChargeSort, ...]:
    """These, those of these elements, and all that their traits name."""
    found, waiting = set(), [*charges, *(each for it in elements for each in charges_of(it))]
    while waiting:
        if (one := waiting.pop()) in rulebook.charges and one not in found:
            found.add(one)
            it = rulebook.charges[one]
            waiting += [*rulebook.with_twin(one), *it.effect.mentions(), it.counts_as or one]
    return tuple(each for each in rulebook.charges.values() if each.id in found)


def bringing(
    rulebook: Rulebook, old: Rulebook, charges: Iterable[str], elements: Iterable[Element]
) -> Rulebook:
    """With what it lacks of the `old` one's `needed_charges`. Its own charges gain no twins."""
    own = rulebook.charges
    lacking = (it for it in needed_charges(old, charges, elements) if it.id not in own)
    return rulebook.with_charges(
        *(replace(it, turned=None) if it.turned in own else it for it in lacking)
    )


def with_known_charges(level: Level) -> Level:
    """Without the painted charges and the boosters that its rulebook lacks."""
    known = level.rulebook.charges
    boosters = tuple(each for each in level.rules.boosters if each in known)
    charges = {cell: each for cell, each in level.charges.items() if each in known}
    return replace(level, charges=charges, rules=replace(level.rules, boosters=boosters))
