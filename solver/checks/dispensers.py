"""Checks that the dispensers give something, and enough for the objectives."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tilewright.engine.elements import Element
from tilewright.engine.flow import can_be_supplied
from tilewright.engine.grid import Cell
from tilewright.engine.level import MAX_MOVES, Goal, Level, Objective
from tilewright.solver import wording
from tilewright.solver.checks.groups import anywhere
from tilewright.solver.checks.inlets import ENDLESS, Dispenser
from tilewright.solver.checks.problem import Problem, Severity, error_if
from tilewright.solver.checks.reach import Reach

TOO_SLOW = "dispenser_too_slow"


def dispensers(level: Level, reach: Reach) -> Iterator[Problem]:
    told: set[Dispenser] = set()
    for objective in level.objectives:
        for each in _awaited_in_vain(level, reach, objective):
            told.add(each)
            limit, remedy = _limit(level, each)
            cause = f"An objective waits for all that a dispenser has to give, but {limit}."
            yield Problem(Severity.ERROR, "dispenser_short", cause, remedy, tuple(each.spawns))
        if not (serving := _serving(level, reach, objective)):
            continue
        if runs_short(level, reach, objective):
            told.update(serving)
            yield _too_few(level, reach, objective, serving)
        elif slow := [each for each in serving if each.by_the_clock and each.entered]:
            yield from _too_slow(level, reach, objective, slow)
    for each in reach.dispensers:
        if not each.entered and each not in told:
            limit, remedy = _limit(level, each)
            cause = wording.sentence(limit)
            yield Problem(Severity.WARNING, "idle_dispenser", cause, remedy, tuple(each.spawns))


def runs_short(level: Level, reach: Reach, objective: Objective) -> bool:
    """Whether an objective that dispensers serve asks for more than there can ever be."""
    serving = _serving(level, reach, objective)
    if not serving or any(each.most() == ENDLESS for each in serving):
        return False
    return level.needed(objective) > reach.supply.stock(objective)


def more_of(reach: Reach, it: Element) -> tuple[str, tuple[Cell, ...]] | None:
    """The remedy for too few of an element, with its cells, if dispensers could give it."""
    if not (reach.dispensers and can_be_supplied(it)):
        return None
    remedy = f"Give a dispenser a supply of {it.called(2)}, paint more, or lower the count."
    return remedy, _cells(reach.dispensers)


def _cells(some: Iterable[Dispenser]) -> tuple[Cell, ...]:
    return tuple(sorted({cell for each in some for cell in each.spawns}))


def _serving(level: Level, reach: Reach, objective: Objective) -> list[Dispenser]:
    """Those that give what a closed count asks for, or what leaves it."""
    subject = objective.subject
    if not (reach.dispensers and subject) or objective.measure is Goal.COVER:
        return []
    if level.open_ended(objective):
        return []
    # A source that is never destroyed leaves nothing, however many are given.
    sources = (each for each in level.sources(subject) if not _only_lingers(reach, each))
    family = {*level.family(subject), *sources}
    return [each for each in reach.dispensers if each.supply.element in family]


def _awaited_in_vain(level: Level, reach: Reach, objective: Objective) -> list[Dispenser]:
    """Where none may be left, the rest of a total counts as left: those that never give theirs."""
    stalled = [each for each in reach.dispensers if each.supply.total and not each.entered]
    if not (stalled and objective.subject and level.open_ended(objective)):
        return []
    family = {*level.family(objective.subject), *level.sources(objective.subject)}
    return [each for each in stalled if each.supply.element in family]


def _only_lingers(reach: Reach, element: str) -> bool:
    groups = reach.supply.of(element)
    return bool(anywhere(groups)) and not any(group.gone for group in groups)


def _asked(level: Level, objective: Objective) -> str:
    counted = replace(objective, count=level.needed(objective))
    return f"An objective asks for {wording.demand(level, counted)}"


def _too_few(level: Level, reach: Reach, objective: Objective, serving: list[Dispenser]) -> Problem:
    stock = int(reach.supply.stock(objective))
    limit, remedy = _limit(level, min(serving, key=Dispenser.most))
    can = f"at most {stock:,} can" if stock else "none can"
    cause = f"{_asked(level, objective)}, but {can} come: {limit}."
    return Problem(Severity.ERROR, "dispenser_short", cause, remedy, _cells(serving))


def _too_slow(
    level: Level, reach: Reach, objective: Objective, slow: list[Dispenser]
) -> Iterator[Problem]:
    def suffices(moves: int) -> bool:
        return not reach.supply_within(moves).falls_short(objective)

    moves = level.moves_in(level.budget)
    if suffices(moves) or reach.supply.falls_short(objective):
        return
    most = int(reach.supply_within(moves).most(objective))
    least = bisect_left(range(MAX_MOVES), True, lo=min(moves, MAX_MOVES), key=suffices)
    slowest = max(slow, key=lambda each: each.supply.every or 0)
    pace = "a move" if slowest.supply.every == 1 else f"every {slowest.supply.every} moves"
    yield Problem(
        error_if(not (level.timed or level.has_gifts)),  # or a player may get more moves
        TOO_SLOW,
        f"{_asked(level, objective)}, but {f'at most {most:,}' if most else 'none'} can come in "
        f"{wording.counted(moves, 'move')}: "
        f"{wording.supply(level, slowest.supply, slowest.spawns)} gives one {pace}.",
        f"Let it give more often, lower the count, or allow at least {least:,} moves.",
        _cells(slow),
    )


def _limit(level: Level, dispenser: Dispenser) -> tuple[str, str]:
    """Why it gives no more than it does, and the remedy."""
    supply, spawns = dispenser.supply, dispenser.spawns
    it = wording.supply(level, supply, spawns)
    if not supply.ever_due:
        return f"{it} is never due", "Set how often it gives, its chance, or how many it keeps."
    if not dispenser.entered:
        why = "is sealed in" if level.sealed.issuperset(spawns) else "never has room to give"
        remedy = "Move the dispenser to a cell that a match can clear or that pieces fall out of."
        return f"{it} {why}", remedy
    return f"{it} gives {supply.total:,} in all", "Raise its total, or lower the count."
