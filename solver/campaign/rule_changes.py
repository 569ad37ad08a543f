"""What changed between two versions of a rulebook, in words."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import fields, replace
from functools import partial
from typing import Any

from tilewright.engine.charge import Pair
from tilewright.engine.elements import as_data, playing_traits, plural_of
from tilewright.engine.identity import own_charges
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import Rules
from tilewright.resources import sentences
from tilewright.resources.sentences import listed

_TABLES = ("shapes", "earning", "scoring", "bonus")


def changes_for(old: Level, new: Level) -> Iterator[str]:
    """The changed rules that both versions of a level use."""
    was, now = old.rulebook, new.rulebook
    if was == now:
        return
    if was.preset != now.preset:  # nearly every rule would be told, again for each level
        yield f"preset {was.preset} → {now.preset}"
        return
    told = _Telling(was, now)
    for each in filter(old.sorts.__contains__, new.sorts):
        yield from told.element(each)
    charges = [each for each in new.charge_sorts if each in old.charge_sorts]
    for each in charges:
        yield from told.charge(each)
    yield from told.pairs(charges)
    before, after = own_charges(old), own_charges(new)
    yield from told.tables(each for each in _TABLES if before.get(each) != after.get(each))


def changed_makes(old: Level, new: Level) -> Iterator[str]:
    """What a maker makes, where either version of a level has its own say."""
    for maker in sorted({*old.makes, *new.makes} & old.sorts.keys() & new.sorts.keys()):
        was, now = (it.element(maker).makes for it in (old, new))
        if was and now and was != now:
            then = sentences.describe_making(was, old.rulebook)
            today = sentences.describe_making(now, new.rulebook)
            yield f"{new.rulebook[maker].called(2)} make {then} → {today}"


def changes(old: Rulebook, new: Rulebook) -> Iterator[str]:
    """Names and pictures too, and the elements and charges that no level uses."""
    if old.preset != new.preset:
        yield f"preset {old.preset} → {new.preset}"
    for word, ours, theirs in (("added", new, old), ("removed", old, new)):
        names = [it.called() for it in ours if it.id not in theirs]
        names += [ours.charge_name(it) for it in ours.charges if it not in theirs.charges]
        if names:
            yield f"{word} {listed(names)}"
    told = _Telling(old, new)
    for was, now in ((old[it.id], it) for it in new if it.id in old):
        yield from _renamed(was.called(), now.called())
        if (was.art, was.pictures) != (now.art, now.pictures):
            yield f"another picture of {now.called(2)}"
        if (was.hits, was.size) != (now.hits, now.size):
            yield f"{now.called(2)} can be painted with other hits or another size"
        yield from told.element(now.id)
    if old.kinds != new.kinds:
        yield "other names or pictures of the kinds"
    for name, after in new.charges.items():
        if (before := old.charges.get(name)) is not None:
            yield from _renamed(before.called(), after.called())
            if (before.art, before.picture) != (after.art, after.picture):
                yield f"another picture of {plural_of(after.called())}"
            yield from told.charge(name)
    yield from told.pairs(new.charges)
    yield from told.tables(_TABLES)
    yield from changed_ways(old.rules, new.rules)


def changed_ways(old: Rules, new: Rules) -> Iterator[str]:
    for each in fields(Rules):
        ways = [getattr(it, each.name) for it in (old, new)]
        if ways[0] != ways[1]:
            words = (", ".join(it) or "none" if isinstance(it, tuple) else str(it) for it in ways)
            yield f"rules.{each.name} {' → '.join(words)}".lower()


def _renamed(was: str, now: str) -> Iterator[str]:
    if was != now:
        yield f'"{was}" is now called "{now}"'


class _Telling:
    """Both versions are told under the new names, so that only the rule shows."""

    def __init__(self, old: Rulebook, new: Rulebook) -> None:
        self._old, self._new = old, new
        both = old.with_elements(*new).with_charges(*new.charges.values())
        self._names = replace(new, elements=both.elements, charges=both.charges)

    def element(self, name: str) -> Iterator[str]:
        was, now = self._old[name], self._new[name]
        explain = partial(sentences.explain, rulebook=self._names)
        return _rule(f"rule of {now.called(2)}", was, now, explain)

    def charge(self, name: str) -> Iterator[str]:
        was, now = self._old.charges[name], self._new.charges[name]
        explain = partial(sentences.explain_charge, rulebook=self._names)
        return _rule(f"rule of {plural_of(now.called())}", was, now, explain)

    def pairs(self, charges: Collection[str]) -> Iterator[str]:
        """The lines for any two of these."""
        before, after = ({it.halves: it for it in book.pairs} for book in (self._old, self._new))
        for halves, pair in (before | after).items():
            was, now = before.get(halves), after.get(halves)
            if was != now and halves <= {None, *charges}:
                yield from self._pair(pair, was, now)

    def _pair(self, pair: Pair, was: Pair | None, now: Pair | None) -> Iterator[str]:
        explain = partial(sentences.explain_pair, rulebook=self._names)
        return _rule(self._names.pair_name(pair.first, pair.second), was, now, explain)

    def tables(self, parts: Iterable[str]) -> Iterator[str]:
        explainers: dict[str, Callable[[Any], str]] = {
            "earning": sentences.explain_earning,
            "scoring": sentences.explain_scoring,
            "bonus": partial(sentences.explain_bonus, rulebook=self._names),
        }
        for part in parts:
            was, now = getattr(self._old, part), getattr(self._new, part)
            if was != now:
                yield from (
                    self._shapes() if part == "shapes" else _rule(part, was, now, explainers[part])
                )

    def _shapes(self) -> Iterator[str]:
        before, after = ({it.shape: it for it in book.shapes} for book in (self._old, self._new))
        explain = partial(sentences.explain_reward, rulebook=self._names)
        for shape in before | after:
            yield from _rule("shapes", before.get(shape), after.get(shape), explain)
        if [it for it in before if it in after] != [it for it in after if it in before]:
            yield f"order of shapes: {', '.join(before)} → {', '.join(after)}"


def _rule(subject: str, was: Any, now: Any, explain: Callable[[Any], str]) -> Iterator[str]:
    """How one record plays otherwise than another of its type. Either may be None."""

    def said(record: Any) -> list[str]:
        return explain(record).removesuffix(".").split(". ") if record else []

    def with_old(*changed: str) -> list[str]:
        return said(replace(now, **{trait: getattr(was, trait) for trait in changed}))

    if was is None or now is None:
        yield f"{subject}: {_contrast(said(was), said(now))}"
        return
    before, after = playing_traits(was), playing_traits(now)
    traits = [it.name for it in fields(now) if before.get(it.name) != after.get(it.name)]
    if not traits:
        return
    then, today = with_old(*traits), said(now)
    parts = [_contrast(then, today)] if then != today else []
    # A sentence leaves out some detail, such as which of two floors is on top.
    for trait in (one for one in traits if with_old(one) == today):
        values = (json.dumps(as_data(getattr(it, trait))) for it in (was, now))
        parts.append(f"{trait} {' → '.join(values)}")
    yield f"{subject}: {', '.join(parts)}"


def _contrast(then: list[str], today: list[str]) -> str:
    """The sentences that went, and those that came."""
    sides = (then, today), (today, then)
    gone, come = (". ".join(one for one in ours if one not in theirs) for ours, theirs in sides)
    if gone and come:
        return f'"{gone}" → "{come}"'
    return f'now "{come}"' if come else f'no longer "{gone}"'
