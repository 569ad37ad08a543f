"""What a level's makers make, in place of what its rulebook says. No Qt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tilewright.engine.elements import Element, Habit, Layer, Made, Making
from tilewright.engine.level import Level
from tilewright.engine.references import making_faults
from tilewright.engine.rulebook import Rulebook


def addable(rulebook: Rulebook) -> list[Element]:
    """What play can put on a board."""
    return [each for each in rulebook if not (each.big or each.by_kind or each.layer is Layer.WALL)]


def fresh(element: Element) -> Made:
    """A countdown of 1 would end the game at once."""
    return Made(element.id, element.hits if element.counts_down else 1)


def makers(level: Level) -> list[str]:
    """Those that play can meet."""
    return [each for each in level.sorts if level.rulebook[each].after_move is Habit.MAKES]


def with_turns(makes: Making, turns: Sequence[Made]) -> Making:
    first, *others = turns
    return replace(makes, element=first.element, hits=first.hits, then=tuple(others))


def with_making(level: Level, maker: str, makes: Making | None) -> Level:
    """None, like the rulebook's own, leaves it to the rulebook."""
    own = {each: its for each, its in level.makes.items() if each != maker}
    if makes is not None and makes != level.rulebook[maker].makes:
        own[maker] = makes
    return replace(level, makes=own)


def made_in(level: Level) -> list[Made]:
    """All that the level's own lists name."""
    return [each for makes in level.makes.values() for each in makes.in_turn]


def fitted_makes(makes: Mapping[str, Making], rulebook: Rulebook) -> dict[str, Making]:
    """With as much as these rules allow. A list of which nothing is left goes."""
    most = {each.id: each.hits for each in addable(rulebook)} if makes else {}
    kept = {}
    for maker, its in makes.items():
        able = (it for it in its.in_turn if it.element in most)
        turns = [Made(it.element, min(it.hits, most[it.element])) for it in able]
        if turns and maker in rulebook and rulebook[maker].makes is not None:
            fitted = with_turns(its, turns)
            if not any(making_faults(rulebook[maker], fitted, rulebook)):
                kept[maker] = fitted
    return kept
