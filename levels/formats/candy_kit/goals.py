"""The kit's goals, to and from objectives."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tilewright.engine.level import Goal, Level, Objective
from tilewright.levels.errors import quote
from tilewright.levels.formats.base import CannotHold
from tilewright.levels.formats.candy_kit.names import (
    BLOCK_GOALS,
    BLOCKS,
    COLLECTABLES,
    COLOURS,
    ELEMENTS,
    ICE,
    JELLY,
    Part,
    new_part,
    type_of,
)

_SCORE, _CANDY, _ELEMENT = "ReachScoreGoal", "CollectCandyGoal", "CollectElementGoal"
_BLOCK, _COLLECTABLE = "CollectSpecialBlockGoal", "CollectCollectableGoal"
_ALL_CHOCOLATE, _CHOCOLATE = "DestroyAllChocolateGoal", BLOCK_GOALS["Chocolate"]

# What each counting goal counts: the field that says so, and its words.
_COUNTED: dict[str, tuple[str, Sequence[str]]] = {
    _CANDY: ("candyType", tuple(COLOURS.values())),
    _ELEMENT: ("elementType", ELEMENTS),
    _BLOCK: ("specialBlockType", tuple(BLOCKS)),
    _COLLECTABLE: ("collectableType", COLLECTABLES),
}
_MEANINGS = {
    (_ELEMENT, ICE): Goal.LOCKS,
    **{(_BLOCK, name): goal for name, goal in BLOCK_GOALS.items()},
    **{(_ELEMENT, name): Goal.JELLY for name in JELLY},
    **{(_COLLECTABLE, name): Goal.CORES for name in COLLECTABLES},
    **{(_CANDY, name): Goal.COLLECT for name in COLOURS.values()},
}

TYPES: dict[str, dict[str, Sequence[str] | None]] = {
    _SCORE: {"score": None},
    _ALL_CHOCOLATE: {},
    **{goal: {field: words, "amount": None} for goal, (field, words) in _COUNTED.items()},
}


def read(goals: Sequence[Part | None], level: Level, warnings: list[str]) -> tuple[Objective, ...]:
    """The objectives that these goals are on the level's board."""
    # The kit counts each sort of jelly and of collectable apart, and we count them together.
    sorts: dict[tuple[Goal, str | None], dict[str, int]] = {}
    for goal in filter(None, goals):
        name = type_of(goal)
        what = goal[_COUNTED[name][0]] if name in _COUNTED else name
        meaning = {_SCORE: Goal.SCORE, _ALL_CHOCOLATE: _CHOCOLATE}.get(name) or _MEANINGS.get(
            (name, what)
        )
        if meaning is None:
            warnings.append(f"The goal {quote(what)} cannot be met here, and is left out.")
            continue
        amount = 1 if name == _ALL_CHOCOLATE else goal["score" if name == _SCORE else "amount"]
        if amount < 1:
            warnings.append(f"The goal {quote(what)} asks for nothing, and is left out.")
            continue
        amounts = sorts.setdefault((meaning, what[0] if meaning is Goal.COLLECT else None), {})
        amounts[what] = max(amount, amounts.get(what, 0))
    return tuple(_objective(*key, amounts, level, warnings) for key, amounts in sorts.items())


def _objective(
    goal: Goal, kind: str | None, amounts: dict[str, int], level: Level, warnings: list[str]
) -> Objective:
    if _ALL_CHOCOLATE in amounts:
        if len(amounts) > 1:
            warnings.append("The goal to collect chocolate is left to the one to destroy it all.")
        return Objective(goal)
    if len(amounts) > 1:
        warnings.append(f"The goals {' and '.join(amounts)} are counted together, as {goal}.")
    count = sum(amount * JELLY.get(what, 1) for what, amount in amounts.items())
    if goal not in (Goal.JELLY, Goal.LOCKS):
        return Objective(goal, count, kind)
    present = level.needed(Objective(goal))
    if 0 < present < count:
        warnings.append(
            f"The {goal} goal asks for {count} where the board has {present}; it now asks for all."
        )
    elif goal is Goal.JELLY and count < present:
        warnings.append(f"The goal {' and '.join(amounts)} is met by any jelly, {count} in all.")
    return Objective(goal, None if 0 < present <= count else count)


def write(
    level: Level,
    tiles: Sequence[Part | None],
    colours: Mapping[str, str],
    namespace: str,
    warnings: list[str],
) -> list[Part | None]:
    """The level's objectives as the kit's goals, for these tiles."""
    if not level.objectives:
        raise CannotHold("the level has no objectives, and the kit needs a goal")
    goals: list[Part | None] = []
    for objective in level.objectives:
        count = level.needed(objective)
        if objective.type is Goal.SCORE:
            goals.append(new_part(namespace, _SCORE, score=count))
        elif objective == Objective(_CHOCOLATE):
            goals.append(new_part(namespace, _ALL_CHOCOLATE))
        else:
            goals += [
                new_part(namespace, name, **{_COUNTED[name][0]: what}, amount=amount)
                for name, what, amount in _counts(objective, level, tiles, colours, warnings)
            ]
    return goals


def _counts(
    objective: Objective,
    level: Level,
    tiles: Sequence[Part | None],
    colours: Mapping[str, str],
    warnings: list[str],
) -> Iterator[tuple[str, str, int]]:
    count = level.needed(objective)
    present = Counter(
        str(tile.get(f)) for tile in filter(None, tiles) for f in ("type", "elementType")
    )
    match objective.type:
        case Goal.COLLECT:
            yield _CANDY, colours[objective.kind or ""], count
        case Goal.CORES:
            melons = min(count, present["Watermelon"])
            wanted = zip(COLLECTABLES, (count - melons, melons), strict=True)
            yield from ((_COLLECTABLE, name, amount) for name, amount in wanted if amount)
        case Goal.JELLY:
            sorts = [name for name in JELLY if present[name]]
            if count >= sum(level.jelly.values()) and sorts:
                yield from ((_ELEMENT, name, present[name]) for name in sorts)
            elif sorts in (["Honey"], ["Syrup1"]):
                yield _ELEMENT, sorts[0], count
            else:
                raise CannotHold("the kit cannot ask for a number of jelly layers on this board")
            if "Syrup2" in sorts:
                warnings.append("Two layers of jelly are written as Syrup2, counted by the cell.")
        case Goal.CHARGES:
            raise CannotHold("the kit has no goal for earning charges")
        case _:
            name, what = next(key for key, goal in _MEANINGS.items() if goal is objective.type)
            yield name, what, count
