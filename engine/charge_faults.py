"""Faults in charges, shapes, pairs and scoring. The resolver relies on there being none."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tilewright.engine import charge as limits
from tilewright.engine.charge import Call, Charge, ChargeSort, Effect, Pair, Shape, Trigger
from tilewright.engine.elements import MAX_POINTS
from tilewright.engine.objectives import CHARGE_GOALS, Goal, Objective
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import MAX_BOOSTERS, Rules
from tilewright.engine.scoring import MAX_MULTIPLIER

Fault = tuple[str, str]  # the trait, and the cause
Checks = list[tuple[object, str, str]]  # whether it is broken, the trait, and the cause

ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
ID_RULE = "an id is up to 40 small letters, digits and _, and starts with a letter"

_POINTS = (0, MAX_POINTS)
EFFECT_RANGES = {
    **dict.fromkeys(("rows", "columns"), (0, 2 * limits.WHOLE_BOARD + 1)),
    **dict.fromkeys(("square", "diamond"), (0, limits.WHOLE_BOARD)),
    "count": (0, limits.MAX_CALLED),
    "seekers": (0, limits.MAX_SEEKERS),
}
SCORING_RANGES = {
    **dict.fromkeys(("tile", "blasted", "run", "earned", "fired"), _POINTS),
    "most": (1, MAX_MULTIPLIER),
}


class ChargeFault(NamedTuple):
    part: str  # the rulebook's field: charges, shapes, pairs, scoring, bonus or rules
    key: str  # a charge's id, a line's shape or its `pair_key`; empty for the part as a whole
    trait: str  # such as "effect.rows"; may be empty
    cause: str

    @property
    def place(self) -> str:
        return ".".join(filter(None, self[:3]))


def charge_faults(rulebook: Rulebook) -> Iterator[ChargeFault]:
    for classic in Charge:
        if classic not in rulebook.charges:
            cause = "every rulebook has the classic charges, and this one is missing"
            yield ChargeFault("charges", str(classic), "", cause)
    if (taken := sorts_taken(rulebook)) > limits.MAX_CHARGE_SORTS:
        counted = "where each effect that goes off again counts as one more"
        cause = f"has {taken:,}, {counted}: the limit is {limits.MAX_CHARGE_SORTS}"
        yield ChargeFault("charges", "", "", cause)
    for name, charge in rulebook.charges.items():
        yield from _at("charges", str(name), _charge(name, charge, rulebook))
    yield from _shapes(rulebook)
    lines = Counter(each.halves for each in rulebook.pairs)
    for pair in rulebook.pairs:
        if lines.pop(pair.halves, 1) > 1:
            yield ChargeFault("pairs", pair_key(pair), "", "two lines are for this pair; keep one")
        yield from _at("pairs", pair_key(pair), _pair(pair, rulebook))
    yield from _at("scoring", "", out_of_range(rulebook.scoring, SCORING_RANGES))
    yield from _at("bonus", "", _bonus(rulebook))
    yield from _at("rules", "", booster_faults(rulebook.rules, rulebook))


def sorts_taken(rulebook: Rulebook) -> int:
    """Of MAX_CHARGE_SORTS. A piece that waits to go off again needs a code of its own."""
    return len(rulebook.charges) + sum(effect.again for effect in _effects(rulebook))


def pair_key(pair: Pair) -> str:
    return f"{pair.first}+{pair.second or 'tile'}"


def unknown_charges(
    trait: str, charges: Iterable[str | None], rulebook: Rulebook
) -> Iterator[Fault]:
    for charge in dict.fromkeys(charges):
        if charge is not None and charge not in rulebook.charges:
            yield trait, f"the rulebook has no charge {str(charge)!r}"


def out_of_range(record: object, ranges: Mapping[str, tuple[int, int]]) -> Iterator[Fault]:
    for trait, (low, high) in ranges.items():
        if not low <= (value := getattr(record, trait)) <= high:
            yield trait, f"must be from {low:,} to {high:,}, not {value:,}"


def broken(checks: Checks) -> Iterator[Fault]:
    return ((trait, cause) for fails, trait, cause in checks if fails)


def effect_faults(it: Effect, rulebook: Rulebook) -> Iterator[Fault]:
    """The trait is empty for the effect as a whole."""
    if unfit := list(out_of_range(it, EFFECT_RANGES)):
        yield from unfit
        return
    idle = not (_has_area(it) or it.calls or it.seekers)
    counts = it.calls in (Call.RANDOM, Call.PATH)
    even = "it reaches as far on each side of its own, so the number is odd"
    yield from broken(
        [
            (idle, "", "it does nothing; give it rows, columns, an area, a call or seekers"),
            (it.rows and it.rows % 2 == 0, "rows", even),
            (it.columns and it.columns % 2 == 0, "columns", even),
            (it.count and not counts, "count", "only a call at random or on a path has a count"),
            (
                it.calls is Call.RANDOM and not it.count,
                "count",
                "it calls tiles at random, so say how many",
            ),
            (
                it.turns and not it.calls,
                "turns",
                "it turns the tiles that it calls, but calls none",
            ),
            (it.waits and not it.turns, "waits", "only turned tiles can wait, and it turns none"),
            (it.carries and not it.seekers, "carries", "only seekers carry, and it has none"),
        ]
    )
    yield from _listed("turns", it.turns, limits.MAX_TURNS, rulebook)
    yield from unknown_charges("carries", [it.carries], rulebook)
    carried = rulebook.charges.get(it.carries or "")
    if carried and not _has_area(carried.effect):
        cause = "has no rows, columns, square or diamond, which are all that a seeker carries"
        yield "carries", f"{carried.called()} {cause}"


def booster_faults(rules: Rules, rulebook: Rulebook) -> Iterator[Fault]:
    return _listed("boosters", rules.boosters, MAX_BOOSTERS, rulebook)


def counting_faults(objective: Objective, rulebook: Rulebook) -> Iterator[Fault]:
    """What is wrong with the charges that an objective names."""
    charge, partner = objective.charge, objective.partner
    if charge is not None and objective.measure not in CHARGE_GOALS:
        yield "charge", f"a {objective.type} objective names no charge"
    elif partner is not None and objective.measure is not Goal.PAIRS:
        yield "partner", "only a pairs objective has a partner"
    elif partner is not None and charge is None:
        yield "charge", "it names a partner, so name the charge too"
    else:
        yield from unknown_charges("charge", [charge], rulebook)
        yield from unknown_charges("partner", [partner], rulebook)


def _at(part: str, key: str, faults: Iterable[Fault]) -> Iterator[ChargeFault]:
    return (ChargeFault(part, key, trait, cause) for trait, cause in faults)


def _effects(book: Rulebook) -> list[Effect]:
    return [it.effect for it in book.charges.values()] + [it.effect for it in book.pairs]


def _has_area(effect: Effect) -> bool:
    return bool(effect.rows or effect.columns or effect.square or effect.diamond)


def _listed(trait: str, charges: tuple[str, ...], most: int, rulebook: Rulebook) -> Iterator[Fault]:
    if len(charges) > most:
        yield trait, f"has {len(charges):,} charges: the limit is {most}"
    else:
        yield from unknown_charges(trait, charges, rulebook)


def _effect(effect: Effect, rulebook: Rulebook) -> Iterator[Fault]:
    for trait, cause in effect_faults(effect, rulebook):
        yield f"effect.{trait}".rstrip("."), cause


def _charge(name: str, it: ChargeSort, rulebook: Rulebook) -> Iterator[Fault]:
    if name != it.id:
        yield "id", f"it is listed as {str(name)!r}, but its id is {str(it.id)!r}"
    elif not ID.fullmatch(it.id):
        yield "id", ID_RULE
    yield from _effect(it.effect, rulebook)
    yield from unknown_charges("turned", [it.turned], rulebook)
    twin = rulebook.charges.get(it.turned or "")
    if twin is it:
        yield "turned", "a charge that is the same after a turn has no twin"
    elif twin and twin.turned != it.id:
        yield "turned", f"its twin is {twin.called()}, so it must be that one's twin too"
    yield from unknown_charges("counts_as", [it.counts_as], rulebook)
    if (other := rulebook.charges.get(it.counts_as or "")) is it:
        yield "counts_as", "it counts as itself already"
    elif other and other.counts_as:
        yield "counts_as", f"{other.called()} counts as another charge itself; name that one"
    if not _has_a_use(it, rulebook):
        why = "it is in no run and blasts spare it, so " * bool(it.fired_by)
        yield "fired_by", f"{why}nothing sets it off; choose what does, or give it a pair"


def _has_a_use(it: ChargeSort, rulebook: Rulebook) -> bool:
    """An element that fires it does not count, since a level travels without those it lacks."""
    never_cleared = {Trigger.CLEARED} if it.spared and not it.has_kind else set()
    return (
        bool(it.fired_by - never_cleared)
        or any(it.id in pair.halves for pair in rulebook.pairs)
        or any(it.id in effect.mentions() for effect in _effects(rulebook))
        or it.id in (rulebook.bonus.charges if rulebook.bonus else ())
    )


def _shapes(rulebook: Rulebook) -> Iterator[ChargeFault]:
    above: set[Shape] = set()
    for line in rulebook.shapes:
        faults = [*unknown_charges("earns", [line.earns], rulebook)]
        faults += out_of_range(line, {"points": _POINTS})
        if line.shape in above:
            faults.append(("", "two lines are for this shape; keep one"))
        elif wider := next((it for it in limits.WIDER.get(line.shape, ()) if it in above), None):
            faults.append(("", f"every such shape takes the line for '{wider}' first; move it up"))
        above.add(line.shape)
        yield from _at("shapes", str(line.shape), faults)


def _pair(pair: Pair, rulebook: Rulebook) -> Iterator[Fault]:
    yield from unknown_charges("first", [pair.first], rulebook)
    yield from unknown_charges("second", {pair.second} - {pair.first}, rulebook)
    yield from _effect(pair.effect, rulebook)


def _bonus(rulebook: Rulebook) -> Iterator[Fault]:
    if (bonus := rulebook.bonus) is None:
        return
    yield from out_of_range(bonus, {"points": _POINTS})
    yield from _listed("charges", bonus.charges, limits.MAX_TURNS, rulebook)
    if not (bonus.points or bonus.charges or bonus.wins):
        yield "", "it gives neither points nor charges; give it some, or have no bonus"
