"""Checks that cores can come, and can get out."""

from collections.abc import Iterator

from tilewright.engine.grid import name_cells
from tilewright.engine.level import CORE, Goal, Level
from tilewright.solver.checks.masks import cells_in, holding
from tilewright.solver.checks.problem import Problem, error_if
from tilewright.solver.checks.reach import Reach, supplied_columns
from tilewright.solver.checks.shape import most_needed
from tilewright.solver.wording import counted


def cores(level: Level, reach: Reach) -> Iterator[Problem]:
    needed, painted = most_needed(level, Goal.CORES), holding(level, CORE)
    queued = {col: queue.count(CORE) for col, queue in level.refill.queues.items() if CORE in queue}
    supplied = supplied_columns(level)
    total = level.cores.total if level.cores and supplied else 0
    entering = max(0, total - painted.bit_count())
    yield from _too_few(level, needed, painted, queued, entering)

    trapped = painted & ~reach.leads_out
    doors = {*queued, *(supplied if entering else ())}
    leading_out = {col for col in doors if reach.entrances((col,)) & reach.leads_out}
    crowded = level.cores is not None and trapped.bit_count() >= level.cores.at_once
    deliverable = (painted & ~trapped).bit_count() + sum(queued.get(col, 0) for col in leading_out)
    if leading_out.intersection(supplied) and not crowded:
        deliverable += entering
    severity = error_if(needed > deliverable)
    if trapped:
        where = cells_in(trapped)
        cause = f"A core can never get from {name_cells(where)} to a floor."
        remedy = "Open a way down, through cells that a match or blast can clear."
        yield Problem(severity, "blocked_core", cause, remedy, where)

    # A column that never draws is harmless, unless cores are expected from it.
    barren = {col for col in doors if not reach.entrances((col,))}
    harmless = set() if needed > deliverable else barren.difference(queued)
    if blind := tuple(sorted(doors - leading_out - harmless)):
        yield Problem(
            severity,
            "blocked_core_column",
            f"No core can get in and out again by column {', '.join(str(c + 1) for c in blind)}.",
            "Let cores enter elsewhere, or open a way from the top down to a floor.",
            tuple(cell for cell in level.cells() if cell.col in blind),
            blind,
        )


def _too_few(
    level: Level, needed: int, painted: int, queued: dict[int, int], entering: int
) -> Iterator[Problem]:
    in_queues = sum(queued.values())
    likely = painted.bit_count() + max(in_queues, entering)
    if needed <= likely:
        return
    # Queued cores count towards the total only once drawn, so late ones can come on top of it.
    first_come = set(supplied_columns(level)) == set(queued) and len(queued) == 1
    most = likely if first_come else painted.bit_count() + in_queues + entering
    if level.refill.then == "stop":
        remedy = "Paint or queue more cores, or lower the count."
    elif level.cores is None:
        remedy = "Let cores enter with the refill, paint more, or lower the count."
    else:
        remedy = f"Raise the cores' total to {needed:,}, or lower the count."
    limit = f"at most {most:,} can" if most else "none can"
    if needed <= most:
        limit = f"only {likely:,} {'is' if likely == 1 else 'are'} sure to"
    yield Problem(
        error_if(needed > most),
        "too_few_cores",
        f"An objective asks for {counted(needed, 'core')}, but {limit} come.",
        remedy,
        cells_in(painted),
        tuple(sorted(queued)),
    )
