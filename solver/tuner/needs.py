"""What a level's elements and objectives depend on, so that a change does not take it away."""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.elements import Cause, Layer, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Goal, Level, Objective


def most_of(level: Level, objective: Objective) -> int | None:
    """The highest count that the level can supply, or None if play brings ever more."""
    subject = objective.subject
    if subject is None or (subject == classic.SUPPLIED and level.cores is not None):
        return None
    if objective.measure is Goal.COVER:
        return level.needed(replace(objective, count=None))
    if _bred(level, subject) or _dispensed(level, subject):
        return None
    it = level.rulebook[subject]
    by_hits = objective.measure in (Goal.LAYERS, Goal.YIELD)
    if by_hits and (it.permanent or it.regrows):
        return None if _held(level, objective) else 0
    if objective.measure is Goal.YIELD:
        return _held(level, Objective.on(subject, Goal.LAYERS))
    whole = replace(objective, count=None)
    return _held(level, whole) if level.open_ended(whole) else level.needed(whole)


def _held(level: Level, objective: Objective) -> int:
    """How much of it is painted, or in supplies that have a total."""
    supplied = level.to_come(objective, [0] * len(level.supplies))
    return level.left_of(objective, level.placed) + supplied


def _dispensed(level: Level, element: str | None) -> bool:
    """Whether a dispenser gives it, or what leaves it, for ever."""
    endless = {it.element for it in level.supplies if it.element and it.ever_due and not it.total}
    return bool(endless) and not endless.isdisjoint({element, *level.sources(element)})


def _bred(level: Level, element: str) -> bool:
    family = {element, *level.sources(element)}
    # An objective makes its element one of the level's sorts, even if none can appear.
    sorts = map(level.element, replace(level, objectives=()).sorts)
    return any(
        not family.isdisjoint([each.element for each in it.made] or [it.id])
        for it in sorts
        if it.after_move and not (it.counts_down or it.regrows)
    )


def is_made(level: Level, element: str | None) -> bool:
    """Whether something on the board makes it, or a dispenser gives it, for ever."""
    if _dispensed(level, element):
        return True
    sorts = (level.element(one.element) for one in level.placed)
    return any(each.element == element for it in sorts if it.permanent for each in it.made)


def wanted_kinds(level: Level) -> set[str]:
    """Those that an objective counts, that an element is tied to, or that open one."""
    counts = [*level.objectives, *(count for one in level.placed if (count := until(level, one)))]
    named = {*(count.kind for count in counts), *(one.kind for one in level.placed)}
    return {kind for kind in level.kinds if kind in named}


def until(level: Level, one: Placed) -> Objective | None:
    return one.until or level.rulebook[one.element].until


def keys_for(level: Level, one: Placed) -> int | None:
    """How many keys it can get; None if it takes none, or they never run out."""
    key = level.rulebook[one.element].key
    return None if key is None else most_of(level, Objective.on(key, Goal.DESTROY))


def bare_cells(level: Level, buried: Placed) -> set[Cell]:
    rulebook = level.rulebook
    over = (
        one
        for one in level.placed
        if (it := rulebook[one.element]).layer is Layer.BLOCK
        or (it.layer is Layer.FLOOR and not it.permanent)
        if rulebook.depth(it.id) > rulebook.depth(buried.element)
    )
    return set(buried.cells).difference(*(one.cells for one in over))


def lacks(level: Level) -> Iterator[tuple[str, str]]:
    """Each element that misses something that it depends on, with what that is."""
    for one in level.placed:
        it = level.rulebook[one.element]
        if (keys := keys_for(level, one)) is not None:
            only_keys = it.hurt_by == {Cause.KEY} and not it.counts_down
            if keys < (one.hits if only_keys else 1):
                yield it.id, "keys"
        if (count := until(level, one)) is not None and _short(level, count):
            yield it.id, "its count"
        if Cause.BARE in it.hurt_by and bare_cells(level, one) == set(one.cells):
            yield it.id, "something over it"
    painted = {one.element for one in level.placed}
    for objective in level.objectives:
        subject = objective.subject
        if objective.measure is Goal.COVER and subject not in painted:
            yield str(subject), "a seed"
        # Clearing the last classic element has always been offered, and the checks warn of it.
        elif subject and (objective.count or objective.element) and _short(level, objective):
            yield subject, "enough for its objective"


def _short(level: Level, count: Objective) -> bool:
    if count.kind is not None:
        return count.kind not in level.kinds
    most = most_of(level, count)
    return most is not None and most < (count.count or 1)
