"""A level for a format that has only the classic elements, and what it loses on the way."""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.elements import Element, Placed
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import name_cells
from tilewright.engine.identity import own_rules
from tilewright.engine.level import DEALT, EMPTY, CoreSupply, Level
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.placing import place, with_placed
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.errors import name_some
from tilewright.levels.formats.base import CannotHold


def stand_in(element: Element) -> Element | None:
    """The classic element that plays most like this one, if any is of its sort."""
    if element.id in classic.BY_ID:
        return classic.BY_ID[element.id]
    alike = [other for other in classic.ELEMENTS if _of_a_sort(element, other)]
    return min(alike, key=lambda other: len(_differences(element, other)), default=None)


def _of_a_sort(one: Element, other: Element) -> bool:
    shape = [(it.layer, it.permanent, it.cargo, it.holds) for it in (one, other)]
    return shape[0] == shape[1] and (one.fills or bool(one.hurt_by & other.hurt_by))


def _differences(one: Element, other: Element) -> list[str]:
    ours, theirs = replace(one, id=other.id).rules(), other.rules()
    return [trait for trait in ours | theirs if ours.get(trait) != theirs.get(trait)]


def as_classic(level: Level, warnings: list[str]) -> Level:
    """Each element as its stand-in, or else left out. Raises CannotHold if no goal is left.

    It has no flow; `kits.unheld` tells of that.
    """
    straight = replace(level, flow=STRAIGHT, cores=level.cores or _dispensed_cargo(level))
    if level.rulebook == CLASSIC and EMPTY not in "".join(level.board):
        return replace(straight, objectives=_objectives(level, straight, warnings))
    bare = with_placed(straight, ())
    if empty := list(bare.cells(EMPTY)):
        warnings.append(f"The kit has no empty cells, so these are dealt ({name_cells(empty)}).")
    board = tuple(line.replace(EMPTY, DEALT) for line in bare.board)
    flat = replace(bare, board=board, rulebook=CLASSIC)
    # What fills a cell goes first, since it decides what else can lie there.
    for element in sorted(level.rulebook, key=lambda it: (not it.fills, it.id not in CLASSIC)):
        if element.id in level.sorts:
            flat = _carry(level, element, flat, warnings)
    warnings += _changed_rules(level)
    if level.rulebook.kinds or level.rulebook.charges or any(it.pictures for it in level.rulebook):
        warnings.append("Left out, with no effect on play: the rulebook's names and pictures.")
    return replace(flat, objectives=_objectives(level, flat, warnings))


def _dispensed_cargo(level: Level) -> CoreSupply | None:
    """Cores enter in its place, or the goal could not be met."""
    given = {each.element for each in level.supplies if each.element}
    cargo = {each for each in given if level.rulebook[each].cargo}
    wanted = sum(level.needed(one) for one in level.objectives if one.subject in cargo)
    return CoreSupply(wanted) if wanted else None


def _carry(level: Level, element: Element, flat: Level, warnings: list[str]) -> Level:
    own = [one for one in level.placed if one.element == element.id]
    hits, name = {cell: one.hits for one in own for cell in one.cells}, element.called(2)
    if not own:
        if element.id not in CLASSIC:
            brought = "cores in their place" if element.cargo and flat.cores else "none there"
            warnings.append(f"The kit has no {name}, so play brings {brought}.")
        return flat
    if (other := stand_in(element)) is None:
        where = name_some([str(one.edge) for one in own if one.edge], 6) or name_cells(hits)
        warnings.append(f"The kit has no {name}; left out ({where}).")
        return flat
    taken = {one.cell for one in flat.placed if one.element == other.id}
    counted = {cell: 1 if element.counts_down else n for cell, n in hits.items()}
    wanted = (Placed(other.id, cell, min(n, other.hits)) for cell, n in counted.items())
    flat = place(flat, *(one for one in wanted if one.cell not in taken))
    carried = {one.cell for one in flat.placed if one.element == other.id} - taken
    if carried and other.id != element.id:
        how = ", by the kit's rule" * bool(element.big or _differences(element, other))
        warnings.append(
            f"The kit has no {name}; written as {other.called(2)}{how} ({name_cells(carried)})."
        )
    if lost := hits.keys() - carried:
        warnings.append(f"The kit has no room for {name} here; left out ({name_cells(lost)}).")
    if cut := [cell for cell in carried if counted[cell] > other.hits]:
        warnings.append(
            f"In the kit, {name} lose the hits beyond {other.hits} ({name_cells(cut)})."
        )
    return flat


def _changed_rules(level: Level) -> Iterator[str]:
    for each in filter(CLASSIC.__contains__, own_rules(level)):
        traits = ", ".join(_differences(level.rulebook[each], CLASSIC[each]))
        yield (
            f"The kit has its own rule for {level.rulebook[each].called(2)}, so the rulebook's "
            f"change to it ({traits}) is lost."
        )


def _objectives(level: Level, flat: Level, warnings: list[str]) -> tuple[Objective, ...]:
    """In the classic words. Two that come to count the same are added up."""
    kept: list[Objective] = []
    for objective in level.objectives:
        if objective.element is None:
            kept.append(objective)
            continue
        element, goal = level.rulebook[objective.element], level.describe(objective)
        other = stand_in(element)
        count = level.needed(objective) if element.cargo else objective.count
        there = other is not None and (count if other.cargo else other.id in flat.sorts)
        if other is None or not there or not other.measures or objective.measure is Goal.YIELD:
            warnings.append(f"The kit cannot count {goal}, so that goal is left out.")
            continue
        new = Objective.on(other.id, other.measures[0], count)
        if (new.subject, new.measure) != (objective.subject, objective.measure):
            warnings.append(f"The goal of {goal} is written as one of {flat.describe(new)}.")
        for twin in [one for one in kept if one.type is new.type]:
            kept.remove(twin)
            new = replace(new, count=new.count and twin.count and new.count + twin.count)
        kept.append(new)
    if level.objectives and not kept:
        goals = " or ".join(map(level.describe, level.objectives))
        raise CannotHold(f"the kit cannot count {goals}, and the level has no other goal")
    return tuple(kept)
