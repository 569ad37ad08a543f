"""Checks of the painted elements: which can never go, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright.engine.elements import (
    BLASTS,
    Cause,
    Element,
    Habit,
    Layer,
    Placed,
    plural_of,
)
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import Level
from tilewright.resources.sentences import an, listed, some
from tilewright.solver import wording
from tilewright.solver.checks.charges import causes_of
from tilewright.solver.checks.groups import Group, anywhere
from tilewright.solver.checks.masks import mask_of
from tilewright.solver.checks.problem import Problem, Severity, error_if
from tilewright.solver.checks.reach import RUN, Reach, stops

_OUT_OF_REACH = _ON_FLOOR, _ABOVE_FLOOR = "unreachable_jelly", "unreachable_obstacles"


class _Reason(NamedTuple):
    code: str
    because: str  # the start of a sentence; empty if nothing gets to its cell
    remedy: str


def the(level: Level, placed: Sequence[Placed]) -> str:
    """ "the steel boxes at r1c1, r1c2"."""
    name = level.rulebook[placed[0].element].called(len(placed))
    if len(placed) == 1 and (edge := placed[0].edge):
        return f"the {name} between {edge.a} and {edge.b}"
    if placed[0].side:
        return f"the {name} among {name_cells(cells_of(placed))}"
    return f"the {name} at {name_cells(one.cell for one in placed)}"


def cells_of(placed: Sequence[Placed]) -> tuple[Cell, ...]:
    """A wall has the two that it parts."""
    return tuple(sorted({cell for one in placed for cell in one.edge or one.cells}))


def hinders(level: Level, reach: Reach, element: str, counted: bool = True) -> bool:
    """Whether an objective that depends on this element can never be met."""
    return any(
        reach.supply.falls_short(each)
        for each in level.objectives
        if (element in level.family(each.subject) and (counted or each.count is None))
        or (level.open_ended(each) and element in level.sources(each.subject))
    )


def beyond_reach(level: Level, reach: Reach) -> Iterator[Problem]:
    """What should go and never can, and sources that nothing ever hits."""
    for it in (each for each in level.rulebook if each.id in level.sorts):
        if it.cargo or (it.permanent and (not it.yields or reach.supply.removed(it.key))):
            continue
        found = defaultdict(list)
        for group in reach.supply.of(it.id):
            for one in () if group.eaten and not _counted(level, it) else group.beyond_reach():
                found[_reason(level, reach, group, one)].append(one)
        for (code, because, remedy), placed in _merged(found).items():
            them = the(level, placed)
            if because:
                cause = f"{wording.capitalised(because)}, so {them} can never {_fate(it)}."
            elif it.layer is Layer.FLOOR:
                cause = f"No match or blast can ever reach {them}."
            else:
                cause = f"Nothing can ever hit {them}{', so nothing is yielded' * it.permanent}."
            # A count of what spreads does not hang on where the painted ones lie.
            strays = code in _OUT_OF_REACH and it.after_move is Habit.SPREADS
            severity = error_if(hinders(level, reach, it.id, counted=not strays))
            yield Problem(severity, code, cause, remedy, cells_of(placed))


def _counted(level: Level, it: Element) -> bool:
    """Whether an objective needs it destroyed, and not merely gone."""
    closed = (each for each in level.objectives if not level.open_ended(each))
    return any(it.id in level.family(each.subject) for each in closed)


def _merged(found: dict[_Reason, list[Placed]]) -> dict[_Reason, list[Placed]]:
    """Being out of reach is one problem, even if some of them are also under something."""
    alike = [reason for reason in found if reason.code in _OUT_OF_REACH]
    if len(alike) < 2:
        return found
    plainest = min(alike, key=lambda reason: reason.because)._replace(because="")
    others = {reason: placed for reason, placed in found.items() if reason not in alike}
    return others | {plainest: [one for reason in alike for one in found[reason]]}


def _fate(it: Element) -> str:
    if it.permanent:
        return f"yield {plural_of(it.product) if it.product else 'anything'}"
    if it.hurt_by & {Cause.KEY, Cause.COUNT}:
        return "open"
    if Cause.BARE in it.hurt_by:
        return "be freed"
    return "be cleared" if it.layer in (Layer.FLOOR, Layer.MARK) else "break"


def _reason(level: Level, reach: Reach, group: Group, one: Placed) -> _Reason:
    it, cells = group.element, mask_of(one.cells)
    if it.key:
        return _too_few_keys(level, reach, group, level.rulebook[it.key])
    for count in group.counts:
        most = int(reach.supply.most(count))
        because = f"play can bring {f'only {most:,}' if most else 'none'} of the "
        because += f"{wording.demand(level, count)} needed"
        return _Reason("count_out_of_reach", because, "Lower the count, or supply more.")
    if Cause.BARE in it.hurt_by:
        on_top = next(each for each in reach.burying(group) if each.lasting & cells)
        return _under("stays_buried", on_top.element)
    if group.kind and reach.supply.tiles(group.kind) < RUN:
        return _kind_missing(level, reach, group.kind)
    code = _ON_FLOOR if it.layer is Layer.FLOOR else _ABOVE_FLOOR
    code = "idle_source" if it.permanent else code
    causes = it.hurt_by or BLASTS | {Cause.SHAPE_ON}  # a mark goes with its tile
    if causes <= BLASTS and not any(reach.blasts[cause] for cause in causes):
        return _no_charge(level, reach, it)
    for over in () if group.side else reach.above(group):
        if over.lasting & cells == cells and all(stops(over.element, each) for each in causes):
            return _under(code, over.element)
    if it.layer is Layer.FLOOR:
        return _Reason(code, "", "Remove it, or join its cell to a line of three.")
    if causes <= BLASTS:
        return _Reason(code, "", "Move it to where a charge can reach, or remove it.")
    where = "there" if Cause.SHAPE_ON in causes else "beside it"
    return _Reason(code, "", f"Make room for a line of three tiles {where}, or remove it.")


def _under(code: str, over: Element) -> _Reason:
    name = over.called()
    return _Reason(
        code, f"the {name} on top never goes", f"Remove the {name}, or let it be broken."
    )


def _too_few_keys(level: Level, reach: Reach, group: Group, key: Element) -> _Reason:
    keys, needed = int(reach.supply.removed(key.id)), group.keys_needed
    if keys:
        because = f"only {keys:,} of the {needed} {key.called(needed)} needed can be cleared"
    elif anywhere(reach.supply.counted_as(key.id)):
        because = f"no {key.called()} can ever be cleared"
    else:
        because = f"the level has no {key.called()}"
    more = some(key.id, level.rulebook, needed - keys)
    remedy = f"Paint {more} within reach{', or lower the hits' * bool(keys)}."
    return _Reason("too_few_keys", because, remedy)


def _kind_missing(level: Level, reach: Reach, kind: str) -> _Reason:
    name, tiles = level.look(kind).name, int(reach.supply.tiles(kind))
    because = f"only {tiles} {name} can appear" if tiles else f"no {name} ever falls"
    return _Reason("kind_never_falls", because, f"Let {name} fall, or paint another kind there.")


def _no_charge(level: Level, reach: Reach, it: Element) -> _Reason:
    what, book = "charge", level.rulebook
    if reach.charges or any(reach.blasts.values()):
        hurting = (each for each in book.charges.values() if causes_of(each.effect) & it.hurt_by)
        names = dict.fromkeys(book.family_name(each.id) for each in hurting)
        what = listed(list(names), "or") or "charge that hurts it"
    mend = "Open up the board" if level.rules.charges else "Turn charges on"
    if not any(each.earns for each in book.shapes):
        mend = "Let a shape earn one in the rulebook"
    remedy = f"{mend}, or paint {an(what)}."
    return _Reason("needs_charge", f"no {what} can be earned here", remedy)


def weakened(level: Level, reach: Reach) -> Iterator[Problem]:
    """What does go, but not as its painter meant."""
    bare = defaultdict(list)
    for group in reach.groups:
        if group.kind and reach.supply.tiles(group.kind) < RUN:
            never = group.beyond_reach()
            if placed := [one for one in group.placed if one not in never]:
                code, because, remedy = _kind_missing(level, reach, group.kind)
                cause = (
                    f"{wording.capitalised(because)}, so no shape can hurt {the(level, placed)}."
                )
                yield Problem(Severity.WARNING, code, cause, remedy, cells_of(placed))
        if Cause.BARE in group.element.hurt_by:
            over = [each.painted for each in reach.burying(group)]
            for one in group.placed:
                if not any(mask_of(one.cells) & cells for cells in over):
                    bare[one.element].append(one)
    for placed in bare.values():
        yield Problem(
            Severity.WARNING,
            "bare_at_start",
            f"Nothing lies on {the(level, placed)}, so the first move frees "
            f"{'it' if len(placed) == 1 else 'them'}.",
            "Paint a higher floor or a block on top.",
            cells_of(placed),
        )


def countdowns(level: Level, reach: Reach) -> Iterator[Problem]:
    """The first of the countdowns that nothing can stop or pause."""
    running = []
    for group in reach.having(lambda it: it.counts_down):
        paused = anywhere(reach.shielding(group))
        for one in () if group.eaten else group.beyond_reach():
            moves = group.element.moves or mask_of(one.cells) & group.shifted
            if not paused & (group.at if moves else mask_of(one.cells)):
                running.append(one)
    if not running:
        return
    first = min(running, key=lambda one: one.hits)
    placed = [one for one in running if (one.element, one.hits) == (first.element, first.hits)]
    sooner = reach.supply_within(first.hits)
    late = [each for each in level.objectives if sooner.falls_short(each)]
    late = [each for each in late if not reach.supply.falls_short(each)]
    if late or first.hits < level.moves_in(level.budget):
        too_soon = f": too soon for {wording.demand(level, late[0])}" if late else ""
        yield Problem(
            error_if(bool(late)),
            "countdown_runs_out",
            f"Nothing can stop {the(level, placed)}, so every game ends by move {first.hits}"
            f"{too_soon}.",
            "Move it within reach, or start it at a higher number.",
            cells_of(placed),
        )
