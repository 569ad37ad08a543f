"""Levels under another rulebook than the one that they were painted with. No Qt."""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.editor.edits.laying import misfit
from tilewright.editor.edits.making import fitted_makes, made_in
from tilewright.editor.edits.spawns import fitted_spawn
from tilewright.engine import classic
from tilewright.engine.charge import CLASSIC_CHARGES
from tilewright.engine.charge_needs import (
    charges_in,
    counted_charges,
    needed_charges,
    with_known_charges,
)
from tilewright.engine.contradictions import count_fault, subject_fault
from tilewright.engine.elements import ONE_CELL, Cause, Element, Placed, playing_traits
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.engine.objectives import COUNTED_GOALS, Objective
from tilewright.engine.placing import is_tile, place, with_placed
from tilewright.engine.rulebook import Rulebook


def named_by(level: Level) -> frozenset[str]:
    """The elements that a level paints, supplies, has made or counts."""
    counts = [*level.objectives, *(one.until for one in level.placed if one.until)]
    named = {one.element for one in level.placed} | {each.subject or "" for each in counts}
    named |= {each.element or "" for each in level.supplies}
    named |= {*level.makes, *(each.element for each in made_in(level))}
    return frozenset(named - {""} | level.sorts.keys() & {classic.SUPPLIED})


def narrowed(old: Rulebook, new: Rulebook) -> set[str]:
    """The elements that a sound level may no longer hold or count as it did."""

    def footing(it: Element) -> object:
        lying = it.layer, it.big, it.by_kind, it.tiles_only, it.moves, it.seals, it.after_move
        return lying, it.measures, Cause.COUNT in it.hurt_by, set(dict(it.offspring()))

    return {
        was.id
        for was in old
        if was.id not in new or new[was.id].hits < was.hits or footing(new[was.id]) != footing(was)
    }


def fits(level: Level, rulebook: Rulebook) -> bool:
    return misfit(level.under(rulebook)) is None


def fit(level: Level, rulebook: Rulebook) -> Level:
    """The level under this rulebook, changed as little as lets it be played."""
    moved = level.under(rulebook)
    if misfit(moved) is None:
        return moved
    moved = replace(with_known_charges(moved), makes=fitted_makes(level.makes, rulebook))
    placed = [new for one in moved.placed for new in _fitted(one, moved)]
    objectives = dict.fromkeys(
        filter(None, (_counted(each, rulebook) for each in level.objectives))
    )
    spawns = {c: fitted_spawn(it, rulebook, level.kinds) for c, it in level.flow.spawns.items()}
    flow = replace(level.flow, spawns=spawns)
    return _laid(replace(moved, objectives=tuple(objectives), flow=flow), placed)


def refit(level: Level, was: Level, became: Level) -> Level:
    """Take back the fitting that made `became` of `was`, in a level that may have changed since."""
    if level == became.under(level.rulebook):
        return was
    added, lost = set(became.placed) - set(was.placed), set(was.placed) - set(became.placed)
    objectives = [o for o in level.objectives if o in was.objectives or o not in became.objectives]
    objectives += [o for o in was.objectives if o not in (*became.objectives, *objectives)]
    spawns = dict(level.flow.spawns)
    for cell in spawns.keys() & was.flow.spawns.keys() & became.flow.spawns.keys():
        if spawns[cell].supplies == became.flow.spawns[cell].supplies:
            spawns[cell] = replace(spawns[cell], supplies=was.flow.spawns[cell].supplies)
    flow = replace(level.flow, spawns=spawns)
    gone = was.charges.keys() - became.charges.keys()
    charges = {cell: was.charges[cell] for cell in gone if cell in level and is_tile(level[cell])}
    level = replace(
        level,
        objectives=tuple(objectives),
        rulebook=was.rulebook,
        rules=level.rules.following(became.rules, was.rules),
        charges={**charges, **level.charges},
        flow=flow,
        makes=was.makes if level.makes == became.makes else level.makes,
    )
    placed = [*(one for one in level.placed if one not in added), *lost]
    placed = [new for one in placed for new in _fitted(one, level)]
    return fit(_laid(level, placed), was.rulebook)


def joined(shared: Rulebook, level: Level) -> Rulebook:
    """`shared` with what it lacks of a level's own rules. Raises ValueError if they disagree."""
    own, used = level.rulebook, {each.id for each in level.rulebook.needed_by(named_by(level))}
    for element in (each for each in own if each.id in used and each.id in shared):
        if shared[element.id].rules() != element.rules():
            raise ValueError(f"its {element.called()} plays differently from the pack's")
    unnamed = {each.id for each in classic.ELEMENTS if shared[each.id] == each}
    brought = [
        each
        for each in own
        if each.id not in shared or (each.id in unnamed and each.rules() == shared[each.id].rules())
    ]
    sorts = needed_charges(own, [*charges_in(level), *level.charge_sorts], brought)
    named = [
        each
        for each in own.charges.values()
        if shared.charges.get(each.id) == CLASSIC_CHARGES.get(each.id, each)
        and playing_traits(each) == playing_traits(shared.charges[each.id])
    ]
    both = replace(shared.with_elements(*brought), kinds={**own.kinds, **shared.kinds})
    both = both.with_charges(*named, *(each for each in sorts if each.id not in shared.charges))
    if not fits(level, both):
        raise ValueError("the pack's elements cannot be painted as its own are")
    if play_hash(replace(level, rulebook=both)) != play_hash(level):
        raise ValueError("its charges, shapes, pairs or scoring differ from the pack's")
    return both


def _laid(level: Level, placed: list[Placed]) -> Level:
    """Blocks and pieces first, since they decide what else a cell can hold."""
    order = sorted(placed, key=lambda one: not level.rulebook[one.element].fills)
    return place(with_placed(level, ()), *order)


def _fitted(one: Placed, level: Level) -> Iterator[Placed]:
    if one.element not in level.rulebook:
        return
    it = level.rulebook[one.element]
    kind = (one.kind if one.kind in tuple(level.kinds) else level.kinds[0]) if it.by_kind else None
    until = one.until
    if until and (not it.takes_own_count or count_fault(until, level.rulebook)):
        until = None
    one = replace(one, hits=min(one.hits, it.hits), kind=kind, until=until)
    if it.big or one.side:
        yield one
    else:
        yield from (replace(one, cell=cell, size=ONE_CELL) for cell in one.cells)


def _counted(objective: Objective, rulebook: Rulebook) -> Objective | None:
    if not counted_charges(objective) <= rulebook.charges.keys():
        return None
    if (subject := objective.subject) is None or not subject_fault(objective, rulebook):
        return objective
    if subject in rulebook and (namesake := rulebook[subject].counts_as) is not None:
        return _counted(Objective.on(namesake, objective.measure, objective.count), rulebook)
    if subject not in rulebook or not (measures := rulebook[subject].measures):
        return None
    count = objective.count or (1 if measures[0] in COUNTED_GOALS else None)
    return Objective.on(subject, measures[0], count)
