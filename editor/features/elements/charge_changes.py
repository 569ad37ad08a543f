"""Changes to a rulebook's charges and tables, and what follows from each. No Qt."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from tilewright.editor.features.elements.changes import free_id, free_name
from tilewright.engine.charge import CLASSIC_CHARGES, Call, ChargeSort, Effect, Pair, Reward, Shape
from tilewright.engine.charge_faults import charge_faults, pair_key
from tilewright.engine.charge_needs import charges_of
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.sentences import SHAPE_NAMES

BLANK = ChargeSort("new_charge", Effect(diamond=2))
_FIRST_COUNT = 3
_NARROWEST_FIRST = [Shape.FIVE, Shape.CROSS, Shape.FOUR, Shape.SQUARE, Shape.THREE]


def templates() -> list[ChargeSort]:
    """The presets' charges beyond the classic four."""
    found = {each.id: each for preset in PRESETS.values() for each in preset.charges.values()}
    return [each for each in found.values() if each.id not in CLASSIC_CHARGES]


def copy_of(charge: ChargeSort, rulebook: Rulebook) -> ChargeSort:
    name = free_name(charge.called(), rulebook.charges.values())
    return replace(charge, id=free_id(name, rulebook.charges, "charge"), name=name, turned=None)


def with_charge(rulebook: Rulebook, it: ChargeSort) -> Rulebook:
    """Twins name each other, so a new twin frees the old ones of both."""
    parted = (each for each in rulebook.charges.values() if each.turned in (it.id, it.turned))
    rulebook = rulebook.with_charges(*(replace(each, turned=None) for each in parted), it)
    if it.turned is None or it.turned not in rulebook.charges:
        return rulebook
    return rulebook.with_charges(replace(rulebook.charges[it.turned], turned=it.id))


def without_charge(rulebook: Rulebook, charge: str) -> Rulebook:
    """Its pairs go with it."""
    rulebook = with_charge(rulebook, replace(rulebook.charges[charge], turned=None))
    return replace(
        rulebook,
        charges={name: each for name, each in rulebook.charges.items() if name != charge},
        pairs=tuple(each for each in rulebook.pairs if charge not in each.halves),
    )


def needing(rulebook: Rulebook, charge: str) -> Iterator[str]:
    """In words, each other part of the rulebook that names the charge."""
    rest = without_charge(rulebook, charge)
    yield from (SHAPE_NAMES[each.shape] for each in rest.shapes if each.earns == charge)
    for it in rest.charges.values():
        yield from [f"the {it.called()}"] * (_names(it.effect, charge) or it.counts_as == charge)
    yield from (pair_name(each, rulebook) for each in rest.pairs if _names(each.effect, charge))
    yield from (f"the {each.called()}" for each in rest if charge in charges_of(each))
    yield from ["the end bonus"] * bool(rest.bonus and charge in rest.bonus.charges)
    yield from ["the boosters"] * (charge in rest.rules.boosters)


def with_id(rulebook: Rulebook, old: str, new: str) -> Rulebook:
    """Unchanged if anything else names it."""
    it = rulebook.charges[old]
    paired = any(old in each.halves for each in rulebook.pairs)
    if paired or _names(it.effect, old) or any(needing(rulebook, old)):
        return rulebook
    return with_charge(without_charge(rulebook, old), replace(it, id=new))


def steer(old: Effect, **changes: Any) -> Effect:
    """Change these parts, drop what then means nothing, and fill in what is then needed."""
    it = replace(old, **changes)
    counts = {Call.RANDOM: it.count or _FIRST_COUNT, Call.PATH: it.count}
    turns = it.turns if it.calls else ()
    return replace(
        it,
        count=counts.get(it.calls, 0) if it.calls else 0,
        turns=turns,
        waits=it.waits and bool(turns),
        carries=it.carries if it.seekers else None,
    )


def first_pair(rulebook: Rulebook, first: str, second: str | None) -> Pair:
    """A line to start from, which does what both halves do."""
    effects = [rulebook.charges[each].effect for each in (first, second) if each is not None]
    lead = max(effects, key=lambda it: it.calls is not None)
    sizes: dict[str, Any] = {
        part: max(getattr(it, part) for it in effects)
        for part in ("rows", "columns", "square", "diamond", "seekers")
    }
    if second is not None and lead is not effects[0]:
        first, second = second, first
    return Pair(first, second, replace(lead, **sizes, again=False))


def pair_name(pair: Pair, rulebook: Rulebook) -> str:
    return rulebook.pair_name(pair.first, pair.second)


def with_shape(shapes: tuple[Reward, ...], shape: Shape) -> tuple[Reward, ...]:
    """A new line goes above those that would take its shapes."""
    rank: Callable[[Shape], int] = _NARROWEST_FIRST.index
    at = next((n for n, it in enumerate(shapes) if rank(it.shape) > rank(shape)), len(shapes))
    return (*shapes[:at], Reward(shape), *shapes[at:])


def faults(rulebook: Rulebook, part: str, key: str, elsewhere: str) -> dict[str, str]:
    """By trait, for one line of a part. Any other fault is named, and goes under `elsewhere`."""
    names = {("charges", it.id): f"the {it.called()}" for it in rulebook.charges.values()}
    names |= {("pairs", pair_key(it)): pair_name(it, rulebook) for it in rulebook.pairs}
    names |= {("shapes", shape): words for shape, words in SHAPE_NAMES.items()}
    found: dict[str, str] = {}
    for fault in charge_faults(rulebook):
        trait, words = fault.trait.removeprefix("effect.") or elsewhere, fault.cause
        if fault[:2] != (part, key):
            trait = elsewhere
            words = f"{names.get(fault[:2], f'the list of {fault.part}')}: {words}"
        found.setdefault(trait, f"{words[:1].upper()}{words[1:]}.")
    return found


def _names(effect: Effect, charge: str) -> bool:
    return charge in effect.mentions()
