"""Checks that the level holds, or can bring, what its objectives ask for."""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine.charge import Shape
from tilewright.engine.elements import plural_of
from tilewright.engine.grid import name_cells
from tilewright.engine.level import DEALT, Goal, Level, Objective
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.resources.sentences import an
from tilewright.solver import wording
from tilewright.solver.checks import inlets
from tilewright.solver.checks.dispensers import more_of, runs_short
from tilewright.solver.checks.groups import anywhere
from tilewright.solver.checks.inlets import ENDLESS
from tilewright.solver.checks.masks import cells_in, mask_of
from tilewright.solver.checks.problem import Problem, Severity
from tilewright.solver.checks.reach import RUN, Reach

_SHAPES = {  # the easiest first
    Shape.THREE: "a run",
    Shape.SQUARE: "a square",
    Shape.FOUR: "a shape of four",
    Shape.CROSS: "runs that cross",
    Shape.FIVE: "a run of five",
}


def objectives(level: Level, reach: Reach) -> Iterator[Problem]:
    if not level.objectives:
        yield Problem(
            Severity.WARNING,
            "no_objectives",
            "The level has no objectives, so it is never won.",
            "Add an objective.",
        )
    for objective in level.objectives:
        if objective.measure is Goal.COVER:
            yield from _cover(level, objective, reach)
        elif objective.subject is not None:
            yield from _stock(level, objective, reach)
        elif level.needed(objective) == 0:
            continue
        elif objective.kind is not None:
            yield from _collect(level, objective.kind, level.needed(objective), reach)
        elif objective.measure in CHARGE_GOALS:
            yield from _charges(level, objective, reach)
        elif not reach.supply.most(objective):
            cause = "An objective asks for a score, but nothing on this level gives points."
            remedy = "Give points in the rulebook's scoring, or remove the objective."
            yield Problem(Severity.ERROR, "no_points", cause, remedy)


def _charges(level: Level, objective: Objective, reach: Reach) -> Iterator[Problem]:
    if level.needed(objective) <= (most := reach.supply.most(objective)):
        return
    book, asked = level.rulebook, f"An objective asks for {level.describe(objective)}"
    # Of a pair, the half that there are fewer of.
    scarce = min(
        (objective.charge, objective.partner or objective.charge),
        key=lambda it: reach.charges.count(Objective(Goal.FIRED, charge=it)),
    )
    name = book.family_name(scarce) if scarce else "charge"
    wanted = book.with_twin(scarce) if scarce else book.charges
    shapes = [it.shape for it in book.shapes if it.earns in wanted]
    if not shapes:
        why, remedy = f"no shape earns {an(name)}", "Let a shape earn it in the rulebook"
    elif not level.rules.charges:
        why, remedy = "they are turned off", "Turn them on"
    else:
        easiest = next(words for shape, words in _SHAPES.items() if shape in shapes)
        why, remedy = f"the board has no room for {easiest}", "Open up the board"
    if objective.measure is Goal.CHARGES:
        cause, remedy = f"{asked}, but {why}.", f"{remedy}, or remove the objective."
        yield Problem(Severity.ERROR, "no_charges", cause, remedy)
        return
    if shapes and not level.rules.charges:
        why = "earning charges is turned off"
        remedy = "Turn it on"
    yield Problem(
        Severity.ERROR,
        "too_few_charges",
        f"An objective asks for {wording.demand(level, objective)}, but "
        f"{f'only {int(most):,}' if most else 'none'} can be had: {why}.",
        f"{remedy}, paint {'more ' * bool(most)}{plural_of(name)}, or "
        f"{'lower the count' if most else 'remove the objective'}.",
        tuple(sorted(cell for cell, it in level.charges.items() if it in wanted)),
    )


def _collect(level: Level, kind: str, needed: int, reach: Reach) -> Iterator[Problem]:
    if (most := reach.supply.tiles(kind)) == ENDLESS:
        return
    weighted = level.refill.weight(kind) > 0
    cells = tuple(level.cells(kind + DEALT * weighted))
    supply, name = int(most), level.look(kind).name
    columns = inlets.columns_of(level, inlets.queued(level, kind))
    if level.refill.then == "stop" or not inlets.kinds_drawn(level):
        more = "Paint or queue more"
    elif weighted and kind in level.kinds:
        more = "Give it a weight above 0 at a spawn point"
    else:
        more = "Put it among the kinds with a weight above 0"
    if supply == 0:
        cause = f"An objective asks for {name}, which is never painted, queued or drawn."
        remedy = f"{more}, or collect another kind."
        yield Problem(Severity.ERROR, "goal_kind_missing", cause, remedy)
    elif reach.supply.collected(kind) < needed:
        cause = f"An objective asks for {needed:,} {name}, but at most {supply:,} can appear."
        remedy = f"{more}, or lower the count."
        yield Problem(Severity.ERROR, "goal_kind_short", cause, remedy, cells, columns)
    elif supply < RUN and not (reach.charges or any(reach.blasts.values())):
        cause = f"Only {supply} {name} can appear, and it takes three to make a run."
        yield Problem(Severity.ERROR, "goal_kind_short", cause, f"{more}.", cells, columns)


def _stock(level: Level, objective: Objective, reach: Reach) -> Iterator[Problem]:
    """Of an element. Those that are painted out of reach have a check of their own."""
    it, needed = level.rulebook[str(objective.subject)], level.needed(objective)
    groups, many = reach.supply.counted_as(it.id), it.called(2)
    if needed == 0:
        # What is yet to be made must be kept off the board while the other objectives are met.
        if objective.count is None and not (groups and len(level.objectives) > 1):
            yield Problem(
                Severity.WARNING,
                "nothing_to_clear",
                f"The board has no {many}, so that objective is met from the start.",
                f"Paint some {many}, or {'give it a count' if groups else 'remove the objective'}.",
            )
        return
    if it.cargo or runs_short(level, reach, objective):
        return
    if objective.measure not in it.measures:
        cause = f"An objective asks for {many}, which can never be destroyed."
        yield Problem(Severity.ERROR, "too_few_to_clear", cause, "Remove the objective.")
        return
    asked = f"An objective asks for {wording.demand(level, replace(objective, count=needed))}"
    if needed > (stock := reach.supply.stock(objective)) and not level.open_ended(objective):
        has = f"the board has {int(stock) if stock else f'no {many}'}"
        if any(group.parents or group.dispensers for group in groups):
            has = f"the level can supply at most {int(stock):,}"
        remedy = "Paint more, or lower the count." if stock else "Paint some, or remove it."
        remedy, cells = more_of(reach, it) or (remedy, ())
        yield Problem(Severity.ERROR, "too_few_to_clear", f"{asked}, but {has}.", remedy, cells)
    elif not level.open_ended(objective) and needed > (most := reach.supply.most(objective)):
        told = any(group.beyond_reach() for group in groups) and not (it.permanent and most)
        if not told:
            cause = f"{asked}, but {f'only {int(most):,}' if most else 'none'} can ever be had."
            remedy = f"Let shapes or blasts reach the {many}, or lower the count."
            yield Problem(Severity.ERROR, "too_few_to_clear", cause, remedy)


def _cover(level: Level, objective: Objective, reach: Reach) -> Iterator[Problem]:
    name, needed = level.describe(objective), level.needed(objective)
    laid = anywhere(reach.supply.of(objective.subject))
    bare = cells_in(reach.paths.cells & ~mask_of(level.sealed) & ~laid)
    if needed == 0:
        if objective.count is None:
            cause = f"Every cell has {name} already, so that objective is met from the start."
            yield Problem(Severity.WARNING, "nothing_to_clear", cause, "Remove some of it.")
    elif not laid:
        cause = f"An objective asks to spread {name}, but there is none to spread it from."
        yield Problem(Severity.ERROR, "nothing_to_spread", cause, "Paint it on a cell or more.")
    elif needed > (most := int(reach.supply.most(objective))):
        if objective.count is None:
            cause = f"The {name} can never spread to {name_cells(bare)}."
            remedy = "Join each to a line of three that it reaches, paint it there, or set a count."
        else:
            cause = f"An objective asks for {name} on {needed:,} more cells, but it can spread to "
            cause, remedy = cause + f"{most:,} at most.", "Open up the board, or lower the count."
        yield Problem(Severity.ERROR, "cannot_be_covered", cause, remedy, bare)
