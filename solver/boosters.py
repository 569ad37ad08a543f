"""Boosters as a condition of a measurement: the level and its certificate stay as they are."""

from collections.abc import Iterable

from tilewright.engine.level import Level
from tilewright.engine.rules import MAX_BOOSTERS
from tilewright.levels.errors import quote, suggest


def boosters_named(level: Level, names: Iterable[str]) -> tuple[str, ...]:
    """The ids of charges that are given by id or by name. "rocket" is the first of two twins."""
    book = level.rulebook
    spellings = (str, book.charge_name, book.family_name)
    known: dict[str, str] = {}
    for spelling in spellings:
        for charge in book.charges:
            known.setdefault(_fold(spelling(charge)), charge)
    found = []
    for name in [names] if isinstance(names, str) else names:
        if _fold(name) not in known:
            cause = f"the level's rulebook has no charge {quote(name)} to start with"
            raise ValueError(f"{cause}; {suggest(name, map(book.charge_name, book.charges))}")
        found.append(known[_fold(name)])
    if (count := len(found) + len(level.rules.boosters)) > MAX_BOOSTERS and found:
        raise ValueError(f"a player starts with at most {MAX_BOOSTERS} boosters, not {count}")
    return tuple(found)


def boosted(level: Level, names: Iterable[str]) -> Level:
    boosters = boosters_named(level, names)
    return level.with_boosters(*boosters) if boosters else level


def _fold(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
