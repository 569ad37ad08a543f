"""Boosters as a condition of a measurement: the level and its certificate stay as they are."""

from collections.abc import Iterable

from tilewright.engine.level import Level
from tilewright.engine.rules import MAX_BOOSTERS
from tilewright.levels.errors import quote, suggest
from tilewright.levels.text.charge_words import charge_words
from tilewright.levels.text.records import folded


def boosters_named(level: Level, names: Iterable[str]) -> tuple[str, ...]:
    """The ids of charges that are given by id or by name."""
    book, known = level.rulebook, charge_words(level.rulebook)
    found = []
    for name in [names] if isinstance(names, str) else names:
        if folded(name) not in known:
            cause = f"the level's rulebook has no charge {quote(name)} to start with"
            raise ValueError(f"{cause}; {suggest(name, map(book.charge_name, book.charges))}")
        found.append(known[folded(name)])
    if (count := len(found) + len(level.rules.boosters)) > MAX_BOOSTERS and found:
        raise ValueError(f"a player starts with at most {MAX_BOOSTERS} boosters, not {count}")
    return tuple(found)


def boosted(level: Level, names: Iterable[str]) -> Level:
    boosters = boosters_named(level, names)
    return level.with_boosters(*boosters) if boosters else level
