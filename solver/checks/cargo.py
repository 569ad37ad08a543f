"""Checks that cargo can come, and can get out."""

from collections.abc import Iterator

from tilewright.engine import classic
from tilewright.engine.elements import Element
from tilewright.engine.level import Level
from tilewright.solver.checks.elements import cells_of, hinders, the
from tilewright.solver.checks.problem import Problem, error_if
from tilewright.solver.checks.reach import Reach
from tilewright.solver.checks.supply import queued_cargo, supplied_columns


def cargo(level: Level, reach: Reach) -> Iterator[Problem]:
    for element in level.rulebook:
        if element.cargo and element.id in level.sorts:
            yield from _Cargo(level, reach, element).problems()


class _Cargo:
    """One sort. Only one has queues and a supply; any may be made or left by other elements."""

    def __init__(self, level: Level, reach: Reach, it: Element) -> None:
        self._level, self._reach, self._it = level, reach, it
        asked = (o for o in level.objectives if o.subject == it.id and not level.open_ended(o))
        self._needed = max(map(level.needed, asked), default=0)
        self._groups = reach.supply.of(it.id)
        self._painted = [one for group in self._groups for one in group.placed]
        self._made = reach.supply.added(it.id)
        refilled = it.id == classic.SUPPLIED
        self._queued = queued_cargo(level) if refilled else {}
        self._supplied = supplied_columns(level) if refilled else ()
        total = level.cores.total if level.cores and self._supplied else 0
        self._entering = max(0, total - len(self._painted))

    def problems(self) -> Iterator[Problem]:
        yield from self._too_few()
        level, paths, queued = self._level, self._reach.paths, self._queued
        trapped = [one for group in self._groups for one in group.beyond_reach()]
        leads_out = next((group.leads for group in self._groups if group.supplied), 0)
        doors = {*queued, *(self._supplied if self._entering else ())}
        leading_out = {col for col in doors if paths.entrances((col,)) & leads_out}
        crowded = level.cores is not None and len(trapped) >= level.cores.at_once
        deliverable: float = len(self._painted) - len(trapped)
        deliverable += sum(queued.get(col, 0) for col in leading_out)
        if leading_out.intersection(self._supplied) and not crowded:
            deliverable += self._entering
        made_leaves = any(group.parents and group.gone for group in self._groups)
        short = self._needed > deliverable + (self._made if made_leaves else 0)
        severity = error_if(short or hinders(level, self._reach, self._it.id))
        remedy = "Open a way down, through cells that a match or blast can clear."
        if trapped:
            cause = f"There is no way to a floor for {the(level, trapped)}."
            yield Problem(severity, "blocked_core", cause, remedy, cells_of(trapped))
        if self._made and not made_leaves:
            makers = [one for g in self._groups for parent in g.parents for one in parent.placed]
            cause = f"No {self._it.called()} that other elements bring can ever get to a floor."
            yield Problem(severity, "blocked_core", cause, remedy, cells_of(makers))

        # A column that never draws is harmless, unless cargo is expected from it.
        barren = {col for col in doors if not paths.entrances((col,))}
        harmless = set() if short else barren.difference(queued)
        if blind := tuple(sorted(doors - leading_out - harmless)):
            columns = ", ".join(str(col + 1) for col in blind)
            yield Problem(
                severity,
                "blocked_core_column",
                f"No {self._it.called()} can get in and out again by column {columns}.",
                f"Let {self._it.called(2)} enter elsewhere, or open a way from the top down to a "
                "floor.",
                tuple(cell for cell in level.cells() if cell.col in blind),
                blind,
            )

    def _too_few(self) -> Iterator[Problem]:
        level, needed, queued, many = self._level, self._needed, self._queued, self._it.called(2)
        there, in_queues = len(self._painted) + self._made, sum(queued.values())
        if needed <= there + max(in_queues, self._entering):
            return
        likely = int(there) + max(in_queues, self._entering)
        # Queued ones count towards the total only once drawn, so late ones can come on top of it.
        first_come = set(self._supplied) == set(queued) and len(queued) == 1
        most = likely if first_come else int(there) + in_queues + self._entering
        if self._it.id != classic.SUPPLIED:
            remedy = f"Paint more {many}, or lower the count."
        elif level.refill.then == "stop":
            remedy = f"Paint or queue more {many}, or lower the count."
        elif level.cores is None:
            remedy = f"Let {many} enter with the refill, paint more, or lower the count."
        else:
            remedy = f"Raise the total of {many} to {needed:,}, or lower the count."
        limit = f"at most {most:,} can" if most else "none can"
        if needed <= most:
            limit = f"only {likely:,} {'is' if likely == 1 else 'are'} sure to"
        yield Problem(
            error_if(needed > most),
            "too_few_cores",
            f"An objective asks for {needed:,} {self._it.called(needed)}, but {limit} come.",
            remedy,
            cells_of(self._painted),
            tuple(sorted(queued)),
        )
