"""What keeps a rulebook from being played or saved, whether it was read or made in code."""

import re
from collections.abc import Iterator

import msgspec

from tilewright.engine.charge import ChargeSort, Earning, Pair, Reward
from tilewright.engine.charge_faults import pair_key
from tilewright.engine.contradictions import DEFAULTS, rulebook_faults
from tilewright.engine.elements import Element, as_data
from tilewright.engine.palette import Look
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.rules import Rules
from tilewright.engine.scoring import EndBonus, Scoring
from tilewright.levels.catalogue import catalogue
from tilewright.levels.errors import Problem, quote, suggest
from tilewright.levels.looks import look_problems
from tilewright.levels.rulebook_file.differences import under
from tilewright.levels.rulebook_file.schema import KindFields, written
from tilewright.levels.text.records import field_place, item_place, mend

_UNKNOWN = re.compile(r"the rulebook has no (element|charge) (['\"])(.*)\2", re.DOTALL)
_REMEMBERED = 32

# By identity: a pack's levels share one rulebook, which is checked before every simulation.
_checked: dict[int, tuple[Rulebook, tuple[Problem, ...]]] = {}


def rulebook_problems(rulebook: Rulebook) -> tuple[Problem, ...]:
    if (known := _checked.get(id(rulebook))) is None:
        if len(_checked) >= _REMEMBERED:
            _checked.clear()
        problems = tuple(_mistyped(rulebook)) or tuple(meaning_problems(rulebook))
        known = _checked[id(rulebook)] = rulebook, problems
    return known[1]


def preset_problems(preset: str) -> Iterator[Problem]:
    if preset not in PRESETS:
        yield Problem("preset", f"{quote(preset)} is not a preset; {suggest(preset, PRESETS)}")


def meaning_problems(rulebook: Rulebook) -> Iterator[Problem]:
    """Of a rulebook whose values are all of the right type."""
    yield from preset_problems(rulebook.preset)
    yield from look_problems("kinds", rulebook.kinds)
    for element, trait, cause in rulebook_faults(rulebook):
        whole = not element and trait not in DEFAULTS
        place = trait if whole else f"{field_place('elements', element)}.{trait}"
        yield Problem(place, with_suggestion(cause, rulebook))


def unknown_in(cause: str) -> str | None:
    """The id that the engine's cause says is missing, if it says that."""
    found = _UNKNOWN.match(cause)
    return found[3] if found else None


def with_suggestion(cause: str, rulebook: Rulebook) -> str:
    if not (found := _UNKNOWN.match(cause)):
        return cause
    what, missing = found[1], found[3]
    if what == "charge":
        hint = suggest(missing, map(str, rulebook.charges))
    else:
        hint = suggest(missing, (each.id for each in rulebook))
        hint = hint * hint.endswith("?")
        if missing in catalogue() and not hint:
            hint = f"`tilewright elements PACK --add {missing}` adds it to rules/rulebook.json"
            preset = rulebook.path is None and rulebook == PRESETS.get(rulebook.preset)
            hint += ', which the level must name as its "rulebook"' * preset
    return f"the rulebook has no {what} {quote(missing)}" + f"; {hint}" * bool(hint)


def _mistyped(rulebook: Rulebook) -> Iterator[Problem]:
    if not isinstance(rulebook.name, str):
        yield Problem("name", "expected text")
    for place, part, model in _parts(rulebook):
        if not isinstance(part, model):
            yield Problem(place, f"expected {model.__name__}, found {type(part).__name__}")
            continue
        data, record = as_data(part), KindFields if model is Look else written(model)
        if model is ChargeSort:
            del data["id"]
        try:
            msgspec.convert(data, record)
        except msgspec.ValidationError as error:
            yield from under(place, mend(data, record)[1] or [Problem("", str(error))])


def _parts(book: Rulebook) -> Iterator[tuple[str, object, type]]:
    """Each with its place, and the type that it should have."""
    yield from ((field_place("elements", str(each.id)), each, Element) for each in book)
    for field, model in (("kinds", Look), ("charges", ChargeSort)):
        for key, part in getattr(book, field).items():
            yield field_place(field, str(key)), part, model
    yield from ((item_place("shapes", at), line, Reward) for at, line in enumerate(book.shapes))
    yield from ((f"pairs.{pair_key(pair)}", pair, Pair) for pair in book.pairs)
    yield "earning", book.earning, Earning
    yield "scoring", book.scoring, Scoring
    yield "rules", book.rules, Rules
    if book.bonus is not None:
        yield "bonus", book.bonus, EndBonus
