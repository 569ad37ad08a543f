"""A rulebook file's charges, shapes, pairs, scoring and ways of playing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tilewright.engine.charge import (
    ChargeSort,
    Earning,
    Pair,
    Reward,
    charge_id,
    charge_order,
)
from tilewright.engine.charge_faults import pair_key
from tilewright.engine.elements import as_data
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import Rules
from tilewright.engine.scoring import EndBonus, Scoring
from tilewright.levels.errors import Problem, is_typo, quote, suggest
from tilewright.levels.rulebook_file import schema
from tilewright.levels.rulebook_file.differences import (
    differences,
    given_in,
    laid_over,
    read,
    under,
)
from tilewright.levels.text.records import as_id, field_place, folded, item_place

_SETTINGS = {"earning": Earning, "scoring": Scoring, "rules": Rules}  # given field by field


def charges_data(book: Rulebook, preset: Rulebook) -> dict[str, Any]:
    """Only the fields that differ from the preset's."""
    charges: dict[str, Any] = {}
    for name in sorted({*book.charges, *preset.charges}, key=charge_order):
        if name not in book.charges:
            charges[str(name)] = None
        elif traits := differences(book.charges[name], preset.charges.get(name)):
            charges[str(name)] = {trait: it for trait, it in traits.items() if trait != "id"}
    inherited = _inherited(preset, book.charges)
    pairs = [as_data(each) for each in book.pairs if each != inherited.get(each.halves)]
    pairs += [
        as_data(each) | {"effect": None}
        for each in inherited.values()
        if not book.pair(each.first, each.second)
    ]
    settings = {it: differences(getattr(book, it), getattr(preset, it)) for it in _SETTINGS}
    data = {key: it for key, it in {"charges": charges, "pairs": pairs, **settings}.items() if it}
    whole = (it for it in ("shapes", "bonus") if getattr(book, it) != getattr(preset, it))
    return data | {it: as_data(getattr(book, it)) for it in whole}


def _inherited(preset: Rulebook, charges: Mapping[str, Any]) -> dict[frozenset[str | None], Pair]:
    """A charge that is removed takes its pairs with it."""
    return {each.halves: each for each in preset.pairs if each.halves <= {None, *charges}}


class ChargeReader:
    """Lays a file's fields over its preset's, and notes what is wrong with them."""

    def __init__(self, preset: Rulebook, problems: list[Problem]) -> None:
        self._preset, self._problems = preset, problems
        self.unread: set[str] = set()  # the charges that could not be read

    def rulebook(self, given: schema.RulebookFields, no_bonus: bool) -> Rulebook:
        """`no_bonus` says that the file has null for it."""
        preset, charges = self._preset, self._charges(given.charges)
        parts: dict[str, Any] = {"charges": charges, "pairs": self._pairs(given.pairs, charges)}
        if given.shapes is not None:
            lines = (
                self._read(item_place("shapes", index), line, Reward)
                for index, line in enumerate(given.shapes)
            )
            parts["shapes"] = tuple(filter(None, lines))
        if no_bonus or given.bonus is not None:
            parts["bonus"] = None if no_bonus else self._read("bonus", given.bonus, EndBonus)
        for field, model in _SETTINGS.items():
            if (entry := getattr(given, field)) is not None:
                base = getattr(preset, field)
                parts[field] = self._read(field, laid_over(entry, base), model) or base
        return replace(preset, **parts)

    def _read(self, place: str, entry: object, model: Any, **more: Any) -> Any:
        """None unless all of it can be read."""
        found, faults = read(entry, schema.written(model), model, **more)
        self._problems += under(place, faults)
        return None if faults else found

    def _charges(self, entries: Mapping[str, Any]) -> dict[str, ChargeSort]:
        charges, seen = dict(self._preset.charges), set()
        for word, entry in entries.items():
            try:
                if (name := charge_id(as_id(word))) in seen:
                    raise ValueError("is given twice; keep one")
                seen.add(name)
                if entry is None and charges.pop(name, None) is None:
                    known = suggest(word, map(str, self._preset.charges))
                    raise ValueError(f"the preset has no such charge to remove; {known}")
            except ValueError as error:
                self._problems.append(Problem(field_place("charges", word), str(error)))
                continue
            if entry is not None and (found := self._charge(name, entry)):
                charges[name] = found
            elif entry is not None:
                self.unread.add(name)
        return charges

    def _charge(self, name: str, entry: object) -> ChargeSort | None:
        place, known = field_place("charges", name), self._preset.charges
        if name not in known and "effect" not in given_in(entry) and is_typo(name, known):
            cause = f"{quote(name)} is not one of the preset's, and has no effect of its own"
            self._problems.append(Problem(place, f"{cause}; {suggest(name, map(str, known))}"))
            return None
        if isinstance(whole := laid_over(entry, known.get(name)), dict):
            whole = {key: it for key, it in whole.items() if (key, it) != ("id", name)}
        found: ChargeSort | None = self._read(place, whole, ChargeSort, id=str(name))
        return found

    def _pairs(self, entries: list[Any], charges: Mapping[str, ChargeSort]) -> tuple[Pair, ...]:
        lines, seen = _inherited(self._preset, charges), set()
        for index, entry in enumerate(entries):
            removed = given_in(entry).get("effect", ...) is None
            if removed:
                entry = {key: {} if folded(key) == "effect" else it for key, it in entry.items()}
            if (pair := self._read(item_place("pairs", index), entry, Pair)) is None:
                continue
            place = f"pairs.{pair_key(pair)}"
            if pair.halves in seen:
                self._problems.append(Problem(place, "two lines are for this pair; keep one"))
            elif not removed:
                lines[pair.halves] = pair
            elif self._preset.pair(pair.first, pair.second):
                lines.pop(pair.halves, None)
            else:
                self._problems.append(Problem(place, "the preset has no such line to remove"))
            seen.add(pair.halves)
        return tuple(lines.values())
