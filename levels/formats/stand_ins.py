"""A level with only the elements that a kit can be given, and what it loses on the way.

Those are the kit's own and the classic ones, for which each kit has words.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tilewright.engine.elements import Element, Placed
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import name_cells
from tilewright.engine.level import Level
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.placing import place, with_placed
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.errors import name_some
from tilewright.levels.formats.base import CannotHold


def with_stand_ins(level: Level, kit: Rulebook, warnings: list[str]) -> Level:
    """Each element as its stand-in, or else left out. Raises CannotHold if no goal is left.

    It has no flow; `kit_losses` tells of that.
    """
    book = level.rulebook
    held = CLASSIC.with_elements(*(it for it in kit if it.id not in CLASSIC))
    charges = {cell: it for cell, it in level.charges.items() if it in held.charges}
    for charge in sorted(set(level.charges.values()) - held.charges.keys()):
        where = name_cells([cell for cell, it in level.charges.items() if it == charge])
        warnings.append(f"The kit has no {book.charge_name(charge)}; left out ({where}).")
    flat = replace(
        with_placed(level, ()), rulebook=held, rules=held.rules, flow=STRAIGHT, charges=charges
    )
    # What fills a cell goes first, since it decides what else can lie there.
    for element in sorted(book, key=lambda it: (not it.fills, it.id not in held)):
        if element.id in level.sorts:
            flat = _carry(level, element, flat, warnings)
    warnings += _changed_rules(level, kit)
    drawn = [*(it.pictures for it in book), *(it.picture for it in book.charges.values())]
    if book.kinds or any(drawn):
        warnings.append("Left out, with no effect on play: the rulebook's names and pictures.")
    return replace(flat, objectives=_objectives(level, flat, warnings))


def added_up(objectives: Iterable[Objective]) -> tuple[Objective, ...]:
    """Two that have come to count the same element are one."""
    found: dict[object, Objective] = {}
    for one in objectives:
        key = (one.measure, one.subject, one.count is None) if one.subject else one
        before = (found[key].count or 0) if one.subject and key in found else 0
        found[key] = replace(one, count=one.count and one.count + before)
    return tuple(found.values())


def stand_in(element: Element, held: Rulebook) -> Element | None:
    """The one that plays most like it, if any is of its sort."""
    if element.id in CLASSIC or (element.id in held and _of_a_sort(element, held[element.id])):
        return held[element.id]
    alike = [other for other in held if _of_a_sort(element, other)]
    return min(alike, key=lambda other: len(_differences(element, other)), default=None)


def _of_a_sort(one: Element, other: Element) -> bool:
    shape = [(it.layer, it.permanent, it.cargo, it.holds) for it in (one, other)]
    hurt_alike = one.fills or one.id == other.id or bool(one.hurt_by & other.hurt_by)
    return shape[0] == shape[1] and hurt_alike


def _differences(one: Element, other: Element) -> list[str]:
    ours, theirs = replace(one, id=other.id).rules(), other.rules()
    return [trait for trait in ours | theirs if ours.get(trait) != theirs.get(trait)]


def _carry(level: Level, element: Element, flat: Level, warnings: list[str]) -> Level:
    own = [one for one in level.placed if one.element == element.id]
    hits, name = {cell: one.hits for one in own for cell in one.cells}, element.called(2)
    other = stand_in(element, flat.rulebook)
    if not own:
        if other is None or other.id != element.id:
            brought = "its own cargo in their place" if element.cargo else "none there"
            warnings.append(f"The kit has no {name}, so play brings {brought}.")
        return flat
    if other is None:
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


def _changed_rules(level: Level, kit: Rulebook) -> Iterator[str]:
    """A studio's own changes. How one preset differs from another is told once, elsewhere."""
    preset = PRESETS.get(level.rulebook.preset, CLASSIC)
    for it in (level.rulebook[each] for each in level.sorts if each in kit):
        traits = _differences(it, (preset if it.id in preset else kit)[it.id])
        if traits and _differences(it, kit[it.id]):
            yield (
                f"The kit has its own rule for {it.called(2)}, so the rulebook's "
                f"change to it ({', '.join(traits)}) is lost."
            )


def _objectives(level: Level, flat: Level, warnings: list[str]) -> tuple[Objective, ...]:
    kept: list[Objective] = []
    for objective in level.objectives:
        if objective.element is None:
            kept.append(objective)
            continue
        element, goal = level.rulebook[objective.element], level.describe(objective)
        other = stand_in(element, flat.rulebook)
        count = level.needed(objective) if element.cargo else objective.count
        same = other is not None and other.id == element.id
        if same and element.seals and objective.measure is Goal.DESTROY:
            kept.append(objective)
            continue
        there = other is not None and (count if other.cargo else same or other.id in flat.sorts)
        if other is None or not there or not other.measures or objective.measure is Goal.YIELD:
            warnings.append(f"The kit cannot count {goal}, so that goal is left out.")
            continue
        kept.append(new := Objective.on(other.id, other.measures[0], count))
        if not same or (new.measure is not objective.measure and element.hits > 1):
            warnings.append(f"The goal of {goal} is written as one of {flat.describe(new)}.")
    if level.objectives and not kept:
        goals = " or ".join(map(level.describe, level.objectives))
        raise CannotHold(f"the kit cannot count {goals}, and the level has no other goal")
    return added_up(kept)
