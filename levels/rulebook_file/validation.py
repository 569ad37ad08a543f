"""What keeps a rulebook from being played or saved, whether it was read or made in code."""

import re
from collections.abc import Iterator

import msgspec

from tilewright.engine.contradictions import rulebook_faults
from tilewright.engine.elements import as_data
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.levels.errors import Problem, quote, suggest
from tilewright.levels.looks import look_problems
from tilewright.levels.rulebook_file.schema import ElementFields, KindFields
from tilewright.levels.text.records import field_place, mend

_UNKNOWN = re.compile(r"the rulebook has no element (['\"])(.*)\1", re.DOTALL)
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


def meaning_problems(rulebook: Rulebook) -> Iterator[Problem]:
    """Of a rulebook whose values are all of the right type."""
    if rulebook.preset not in PRESETS:
        cause = f"{quote(rulebook.preset)} is not a preset; {suggest(rulebook.preset, PRESETS)}"
        yield Problem("preset", cause)
    yield from look_problems("kinds", rulebook.kinds)
    for element, trait, cause in rulebook_faults(rulebook):
        place = trait if trait == "elements" else f"{field_place('elements', element)}.{trait}"
        yield Problem(place, with_suggestion(cause, rulebook))


def unknown_in(cause: str) -> str | None:
    """The id that the engine's cause says is missing, if it says that."""
    found = _UNKNOWN.match(cause)
    return found[2] if found else None


def with_suggestion(cause: str, rulebook: Rulebook) -> str:
    if (missing := unknown_in(cause)) is None:
        return cause
    hint = suggest(missing, (each.id for each in rulebook))
    hint = hint * hint.endswith("?")
    if missing in catalogue() and not hint:
        hint = f"`tilewright elements PACK --add {missing}` adds it to rules/rulebook.json"
        hint += ', which the level must name as its "rulebook"' * (rulebook == CLASSIC)
    return f"the rulebook has no element {quote(missing)}" + f"; {hint}" * bool(hint)


def _mistyped(rulebook: Rulebook) -> Iterator[Problem]:
    if not isinstance(rulebook.name, str):
        yield Problem("name", "expected text")
    parts: list[tuple[str, str, object, type]] = [
        *(("elements", each.id, each, ElementFields) for each in rulebook),
        *(("kinds", kind, look, KindFields) for kind, look in rulebook.kinds.items()),
    ]
    for field, key, part, record in parts:
        try:
            msgspec.convert(data := as_data(part), record)
        except msgspec.ValidationError as error:
            place = field_place(field, str(key))
            for trait, cause in mend(data, record)[1] or [Problem("", str(error))]:
                yield Problem(f"{place}.{trait}".rstrip("."), cause)
