"""The kit's goals, to and from objectives."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tilewright.engine.level import Goal, Level, Objective
from tilewright.levels.errors import quote
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.formats.candy_kit.names import (
    BLOCKS,
    CHOCOLATE,
    COLLECTABLES,
    COLOURS,
    ELEMENTS,
    FLOORS,
    Part,
    new_part,
    type_of,
)

_SCORE, _CANDY, _ALL_CHOCOLATE = "ReachScoreGoal", "CollectCandyGoal", "DestroyAllChocolateGoal"
# The goals that count an element: the field that names it, its words, and how it is counted.
_ON_ELEMENTS = {
    "CollectElementGoal": ("elementType", FLOORS, Goal.LAYERS),
    "CollectSpecialBlockGoal": ("specialBlockType", BLOCKS, Goal.DESTROY),
    "CollectCollectableGoal": ("collectableType", COLLECTABLES, Goal.DELIVER),
}
_NO_CHOCOLATE = Objective.on(CHOCOLATE, Goal.DESTROY)

TYPES: dict[str, dict[str, Sequence[str] | None]] = {
    _SCORE: {"score": None},
    _ALL_CHOCOLATE: {},
    _CANDY: {"candyType": tuple(COLOURS.values()), "amount": None},
    **{
        goal: {field: ELEMENTS if words is FLOORS else tuple(words), "amount": None}
        for goal, (field, words, _) in _ON_ELEMENTS.items()
    },
}


def _meaning(goal: Part) -> Objective | None:
    """None for one that a studio added."""
    name = type_of(goal)
    if name == _ALL_CHOCOLATE:
        return _NO_CHOCOLATE
    if name == _SCORE:
        return Objective(Goal.SCORE, goal["score"])
    if name == _CANDY and goal["candyType"] in COLOURS.values():
        return Objective(Goal.COLLECT, goal["amount"], goal["candyType"][0])
    if name in _ON_ELEMENTS:
        field, words, measure = _ON_ELEMENTS[name]
        if goal[field] in words:
            return Objective.on(words[goal[field]], measure, goal["amount"])
    return None


def _label(goal: Part) -> str:
    name = type_of(goal)
    return quote(next((goal[field] for field, words in TYPES.get(name, {}).items() if words), name))


def unknown(goals: Sequence[Part | None]) -> list[str]:
    return [f"goal {_label(goal)}" for goal in goals if goal and _meaning(goal) is None]


def asked(goals: Sequence[Part | None], warnings: list[str]) -> tuple[Objective, ...]:
    """Those that ask for something. Of two that count the same, the greater holds."""
    found: dict[object, Objective] = {}
    for goal in filter(None, goals):
        if (one := _meaning(goal)) is None:
            warnings.append(f"The goal {_label(goal)} is not the kit's own, and is not played.")
        elif one.count is not None and one.count < 1:
            warnings.append(f"The goal {_label(goal)} asks for nothing, and is left out.")
        else:
            key = replace(one, count=one.count and 1)
            found[key] = max(one, found.get(key, one), key=lambda each: each.count or 0)
    return tuple(found.values())


def read(goals: Sequence[Part | None], warnings: list[str]) -> tuple[Objective, ...]:
    if (found := asked(goals, warnings)) or not all(map(_meaning, filter(None, goals))):
        return found
    warnings.append(kits.ASKS_NOTHING)
    return (kits.ANY_MOVE,)


def write(
    level: Level, kept: Sequence[Part | None] | None, colours: Mapping[str, str], namespace: str
) -> list[Part | None]:
    """The level's objectives as goals. Each of the kit's file stays for as long as it is meant."""
    if kept is not None and read(kept, []) == level.objectives:
        return list(kept)
    if not level.objectives:
        raise CannotHold("the level has no objectives, and the kit needs a goal")
    old = [(_meaning(goal), goal) for goal in filter(None, kept or ())]
    same = dict(old)
    goals = [same.get(one) or _goal(one, level, colours, namespace) for one in level.objectives]
    return [*goals, *(goal for meaning, goal in old if meaning is None)]


def _goal(objective: Objective, level: Level, colours: Mapping[str, str], namespace: str) -> Part:
    count = level.needed(objective)
    if objective == _NO_CHOCOLATE:
        return new_part(namespace, _ALL_CHOCOLATE)
    if objective.measure is Goal.SCORE:
        return new_part(namespace, _SCORE, score=count)
    if objective.kind is not None:
        return new_part(namespace, _CANDY, candyType=colours[objective.kind], amount=count)
    for name, (field, words, _) in _ON_ELEMENTS.items():
        for word in (word for word, it in words.items() if it == objective.subject):
            return new_part(namespace, name, **{field: word}, amount=count)
    raise CannotHold(f"the kit has no goal for {level.describe(objective)}")
