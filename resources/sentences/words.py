"""Lists, articles and counts."""

from collections.abc import Sequence

from tilewright.engine.elements import (
    plural_of,
)
from tilewright.engine.objectives import CHARGE_GOALS, Goal, Objective
from tilewright.engine.palette import look_of
from tilewright.engine.rulebook import Rulebook

DONE = {
    Goal.DESTROY: "destroyed",
    Goal.DELIVER: "delivered",
    Goal.LAYERS: "hit",
    Goal.YIELD: "yielded",
    Goal.COVER: "laid",
}


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some(element: str | None, rulebook: Rulebook, count: int = 1) -> str:
    """ "an egg", "3 eggs", or "jelly", which is not counted in ones."""
    if element is None or element not in rulebook:
        return "something"
    one, many = rulebook[element].called(), rulebook[element].called(2)
    if count > 1:
        return f"{count:,} {many}"
    return one if one == many else an(one)


def reached(count: Objective, rulebook: Rulebook) -> str:
    """ "20 red hexagon tiles are cleared"."""
    number = count.count or 1
    if count.measure is Goal.COLLECT:
        kind = count.kind or ""
        return f"{number:,} {look_of(kind, rulebook.kinds.get(kind)).name} tiles are cleared"
    if count.measure is Goal.SCORE:
        return f"the score reaches {number:,}"
    verb = "is" if number == 1 else "are"
    if count.measure in CHARGE_GOALS:
        done = {Goal.PAIRS: "swapped", Goal.FIRED: "fired"}.get(count.measure, "earned")
        return f"{counted(number, rulebook.counted_name(count))} {verb} {done}"
    return f"{some(count.subject, rulebook, number)} {verb} {DONE[count.measure]}"


def an(name: str) -> str:
    return f"{'an' if name[:1].lower() in tuple('aeiou') else 'a'} {name}"


def counted(count: int, name: str) -> str:
    return an(name) if count == 1 else f"{count:,} {plural_of(name)}"


def sentences(parts: Sequence[str]) -> str:
    return " ".join(f"{part[:1].upper()}{part[1:]}." for part in parts)
