"""A level's objectives as work that a bot can value, read off the elements' traits."""

from collections.abc import Iterator
from typing import NamedTuple

from tilewright.engine.charge import Shape
from tilewright.engine.elements import BLASTS, SHAPES, Cause, Element, Layer
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.wishes import Wish
from tilewright.solver.kernel import settings

# The work of a hit that only a shape of one kind can give, and of one that only a charge can.
ONE_KIND, CHARGES_ONLY = 1.5, 2.0
UNSEEN = 3.0  # the work of getting a dispenser to give one, beside its hits
LEFT_LAYER = 0.3  # the work of each layer that an element is yet to add to a wanted floor
# For each shape: what a position shows of it, and how much rarer it is than a run of four.
_SHAPES = {
    Shape.THREE: (0, 0.3),
    Shape.FOUR: (settings.NEXT_FOUR, 1.0),
    Shape.SQUARE: (settings.NEXT_SQUARE, 1.0),
    Shape.CROSS: (settings.NEXT_CROSS, 2.0),
    Shape.FIVE: (settings.NEXT_FIVE, 4.0),
}


class Task(NamedTuple):
    """As settings.Task has it."""

    what: int
    objective: int
    subject: int
    amount: int
    source: int = 0
    effort: float = 1.0
    unseen: float = 0.0
    charges: int = 0
    partners: int = 0
    shapes: int = 0


def tasks_of(level: Level) -> list[Task]:
    pool = Pool.of(level)
    found = [
        task._replace(unseen=task.unseen or _unseen(level, task))
        for index, objective in enumerate(level.objectives)
        for task in _for_objective(level, pool, index, objective)
    ]
    return found[: settings.TASK_ROOM]


def _unseen(level: Level, task: Task) -> float:
    """Without it, a bot gains nothing by destroying what a dispenser then replaces."""
    if task.what != settings.BREAK or not level.supplies:
        return 0.0
    subject = list(level.sorts)[task.subject]
    family = {subject, *level.sources(subject)}
    if family.isdisjoint(each.element for each in level.supplies):
        return 0.0
    return UNSEEN + sum(1 if level.rulebook[it].counts_down else level.sorts[it] for it in family)


def _for_objective(level: Level, pool: Pool, index: int, objective: Objective) -> Iterator[Task]:
    own = _to_count(level, pool, objective, index, settings.OBJECTIVE)
    yield from _with_supply(level, pool, objective, own)
    if objective.subject is None:
        return
    others, sources = _stand_ins(level, objective), sorted(level.sources(objective.subject))
    for other in others:
        yield _to_hit(pool, level.rulebook[other], index, settings.OBJECTIVE)
    for source in (level.rulebook[each] for each in sources):
        task = _to_hit(pool, source, index, settings.ALL)
        yield task._replace(effort=task.effort + LEFT_LAYER * _layers_left_by(source))
    wanted = [objective.subject, *others, *sources]
    for element in (level.rulebook[each] for each in (*wanted, *_covers_on(level, wanted))):
        yield from _from_afar(level, pool, element, index)


def _stand_ins(level: Level, count: Objective) -> list[str]:
    counted = count.measure in (Goal.DESTROY, Goal.LAYERS)
    return sorted(level.family(count.subject) - {count.subject}) if counted else []


def _layers_left_by(it: Element) -> int:
    """Unless these count against it, a bot leaves it alone so as not to add to the work."""
    if it.leaves is None or not it.leaves.up_to:
        return 0
    rows, cols = (side + 2 * it.leaves.around for side in it.size)
    return rows * cols * it.leaves.hits


def _with_supply(level: Level, pool: Pool, count: Objective, task: Task) -> Iterator[Task]:
    """An objective's own task, and those of getting what it counts onto the board."""
    elements, index = [slot.element for slot in pool.slots.values()], task.objective
    leavers = [it for it in elements if it.leaves_wanted and count in level.wishes]
    makers = [it for it in elements if any(each.element == count.subject for each in it.made)]
    steady = [it for it in makers if it.feeds or it.restarts]
    if task.what == settings.BREAK and count.count and (leavers or steady):
        ticks = level.rulebook[str(count.subject)].counts_down
        task = task._replace(unseen=UNSEEN + (1 if ticks else level.sorts[str(count.subject)]))
        for it in (it for it in steady if not (leavers or it.permanent or it.id == count.subject)):
            yield Task(settings.SPARE, index, pool.number(it.id), settings.OBJECTIVE, task.subject)
    yield task
    if leavers and not (makers or _comes_anyhow(level, level.wishes[count])):
        for it in leavers:
            yield _to_hit(pool, it, index, settings.OBJECTIVE)._replace(what=settings.DRAW_ON)


def _comes_anyhow(level: Level, wish: Wish) -> bool:
    """Whether it is drawn, dispensed or earned."""
    book = level.rulebook
    if wish.kind is not None:
        return level.refill.weight(wish.kind) > 0
    if wish.element is not None:
        return any(each.element == wish.element for each in level.supplies)
    given = [it.charge for it in level.supplies]
    given += [it.earns for it in book.shapes if level.rules.charges]
    return not set(wish.charges).isdisjoint(given)


def _covers_on(level: Level, wanted: list[str]) -> list[str]:
    """The covers that were painted over these elements."""
    cells = {cell for one in level.placed if one.element in wanted for cell in one.cells}
    over = {one.element for one in level.elements if not cells.isdisjoint(one.cells)}
    return sorted(each for each in over - {*wanted} if level.rulebook[each].layer is Layer.COVER)


def _from_afar(level: Level, pool: Pool, element: Element, index: int) -> Iterator[Task]:
    number = pool.number(element.id)
    if element.key is not None and element.key in pool.slots:
        yield _to_hit(pool, level.rulebook[element.key], index, settings.KEYS, number)
    for gate, (opened, count, _) in enumerate(pool.gates):
        if opened == element.id:
            yield _to_count(level, pool, count, index, settings.GATE, gate)
            for other in _stand_ins(level, count):
                yield _to_hit(pool, level.rulebook[other], index, settings.GATE, gate)
    if Cause.BARE in element.hurt_by:
        for slot in list(pool.slots.values())[:number]:
            over = slot.element
            if over.layer in (Layer.FLOOR, Layer.BLOCK) and not over.permanent:
                yield _to_hit(pool, over, index, settings.OVER, number)


def _to_count(
    level: Level, pool: Pool, count: Objective, index: int, amount: int, source: int = 0
) -> Task:
    if count.subject is None:
        what = {Goal.COLLECT: settings.COLLECT, Goal.SCORE: settings.SCORE_UP}
        task = Task(
            what.get(count.type, settings.EARN), index, pool.tally_of(count), amount, source
        )
        return _for_charges(level, pool, count, task) if task.what == settings.EARN else task
    task = _to_hit(pool, level.rulebook[count.subject], index, amount, source)
    # What is dispensed is work before it is on the board, as what is yielded is.
    dispensed = any(each.element == count.subject for each in level.supplies)
    unseen = count.measure is Goal.YIELD or (dispensed and task.what == settings.BREAK)
    return task._replace(what=settings.DRAW_ON) if unseen else task


def _for_charges(level: Level, pool: Pool, count: Objective, task: Task) -> Task:
    """A named charge is as much work as the easiest shape that earns it."""
    halves = (count.charge, count.partner)[: 1 + (count.type is Goal.PAIRS)]
    effort, shapes = 0.0, 0
    for half in halves:
        twins = () if half is None else level.rulebook.with_twin(half)
        earning = [_SHAPES[it.shape] for it in level.rulebook.shapes if it.earns in twins]
        effort += min((rarity for _, rarity in earning), default=1.0)
        shapes |= (
            sum(bit for bit, _ in earning) if half else settings.NEXT_FOUR | settings.NEXT_CROSS
        )
    in_hand = [pool.codes.family(it) * (count.type is not Goal.CHARGES) for it in halves]
    return task._replace(
        effort=effort, shapes=shapes, charges=in_hand[0], partners=sum(in_hand[1:])
    )


def _to_hit(pool: Pool, it: Element, index: int, amount: int, source: int = 0) -> Task:
    what = settings.PEEL if it.layer is Layer.FLOOR else settings.BREAK
    if it.cargo or it.extends:
        what = settings.DELIVER if it.cargo else settings.CARPET
    effort = ONE_KIND if it.by_kind else 1.0
    if it.hurt_by & BLASTS and not it.hurt_by & (SHAPES | {Cause.CLEAR_BESIDE}):
        effort = CHARGES_ONLY
    return Task(what, index, pool.number(it.id), amount, source, effort)
