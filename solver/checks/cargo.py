"""Checks that cargo can come, and can get out."""

from collections.abc import Iterator

from tilewright.engine import classic
from tilewright.engine.elements import Element, Prey
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.checks import inlets
from tilewright.solver.checks.dispensers import more_of, runs_short
from tilewright.solver.checks.elements import cells_of, hinders, the
from tilewright.solver.checks.problem import Problem, Severity, error_if
from tilewright.solver.checks.reach import Reach


def cargo(level: Level, reach: Reach) -> Iterator[Problem]:
    for element in level.rulebook:
        if element.cargo and element.id in level.sorts:
            yield from _Cargo(level, reach, element).problems()


class _Cargo:
    """One sort. Only one has queues and the `cores` section; any may be dispensed, made or left."""

    def __init__(self, level: Level, reach: Reach, it: Element) -> None:
        self._level, self._reach, self._it = level, reach, it
        asked = [o for o in level.objectives if o.subject == it.id and not level.open_ended(o)]
        self._told = any(runs_short(level, reach, each) for each in asked)
        self._needed = max(map(level.needed, asked), default=0)
        self._groups = reach.supply.of(it.id)
        self._painted = [one for group in self._groups for one in group.placed]
        self._dispensers = [each for g in self._groups for each in g.dispensers if each.entered]
        self._made = reach.supply.added(it.id)
        refilled = it.id == classic.SUPPLIED
        self._queued = inlets.queued(level, classic.CORE) if refilled else {}
        self._supplied = inlets.core_doors(level) if refilled else set()
        total = level.cores.total if level.cores and self._supplied else 0
        self._entering = max(0, total - len(self._painted))

    def problems(self) -> Iterator[Problem]:
        if not self._told:
            yield from self._too_few()
        level, paths, queued = self._level, self._reach.paths, self._queued
        trapped = [one for group in self._groups for one in group.beyond_reach()]
        leads_out = next((group.leads for group in self._groups if group.supplied), 0)
        doors = {*queued, *(self._supplied if self._entering else ())}
        leading_out = {door for door in doors if paths.entrances([door]) & leads_out}
        serving = [it for g in self._groups for it in g.dispensers if it.entered & g.leads]
        eaten = any(group.eaten for group in self._groups)
        crowded = level.cores is not None and len(trapped) >= level.cores.at_once and not eaten
        deliverable: float = len(self._painted) - len(trapped)
        deliverable += sum(queued.get(door, 0) for door in leading_out)
        deliverable += sum(each.most() for each in serving)
        if leading_out.intersection(self._supplied) and not crowded:
            deliverable += self._entering
        made_leaves = any(group.parents and group.gone for group in self._groups)
        short = self._needed > deliverable + (self._made if made_leaves else 0)
        severity = error_if(short or hinders(level, self._reach, self._it.id))
        name, (out, remedy) = self._it.called(), _way_out(level)
        if eaten and not short and 0 < self._needed >= deliverable + self._made:
            yield self._at_risk()
        if trapped:
            cause = f"There is no way to {out} for {the(level, trapped)}."
            yield Problem(severity, "blocked_core", cause, remedy, cells_of(trapped))
        if self._made and not made_leaves:
            makers = [one for g in self._groups for parent in g.parents for one in parent.placed]
            cause = f"No {name} that other elements bring can ever get to {out}."
            yield Problem(severity, "blocked_core", cause, remedy, cells_of(makers))
        if shut_in := self._shut_in():
            cause = f"No {name} from {wording.things_at('dispenser', shut_in)} can get to {out}."
            yield Problem(severity, "blocked_dispenser", cause, remedy, self._streams(shut_in))

        # A spawn point that never draws is harmless, unless cargo is expected from it.
        barren = {door for door in doors if not paths.entrances([door])}
        harmless = set() if short else barren.difference(queued)
        if blind := doors - leading_out - harmless:
            columns = inlets.columns_of(level, blind)
            by, way = wording.things_at("spawn point", blind), f"from there to {out}"
            cells = self._streams(blind)
            if level.falls_straight:
                by = f"column {', '.join(str(col + 1) for col in columns)}"
                way = f"from the top down to {out}"
                cells = tuple(cell for cell in level.cells() if cell.col in columns)
            yield Problem(
                severity,
                "blocked_core_column",
                f"No {name} can get in and out again by {by}.",
                f"Let {self._it.called(2)} enter elsewhere, or open a way {way}.",
                cells,
                columns,
            )

    def _at_risk(self) -> Problem:
        eaters = self._reach.having(lambda it: it.takes is Prey.ANY and it.after_move)
        eater, many = eaters[0].element.called(2), self._it.called(2)
        return Problem(
            Severity.WARNING,
            "cargo_at_risk",
            f"The {eater} can spread over {many}, and there are none to spare.",
            f"Supply more {many} than are asked for, or keep the {eater} off their way.",
            cells_of(self._painted),
        )

    def _shut_in(self) -> set[Cell]:
        """The dispensers that give it, to stay on the board for good."""
        return {
            cell
            for group in self._groups
            for each in group.dispensers
            for cell in each.spawns
            if (entered := each.entered & self._reach.paths.entrances([cell]))
            and not entered & group.leads
        }

    def _streams(self, spawns: set[Cell]) -> tuple[Cell, ...]:
        routes = self._level.routes
        return tuple(sorted({cell for it in spawns & routes.cells for cell in routes.stream(it)}))

    def _too_few(self) -> Iterator[Problem]:
        level, needed, queued, many = self._level, self._needed, self._queued, self._it.called(2)
        there = len(self._painted) + self._made + sum(each.most() for each in self._dispensers)
        in_queues, cells = sum(queued.values()), cells_of(self._painted)
        if needed <= there + max(in_queues, self._entering):
            return
        likely = int(there) + max(in_queues, self._entering)
        # Queued ones count towards the total only once drawn, so late ones can come on top of it.
        first_come = self._supplied == set(queued) and len(queued) == 1
        most = likely if first_come else int(there) + in_queues + self._entering
        section = self._it.id == classic.SUPPLIED and level.cores is not None
        if not section and (dispensing := more_of(self._reach, self._it)):
            remedy, cells = dispensing[0], tuple(sorted({*cells, *dispensing[1]}))
        elif self._it.id != classic.SUPPLIED:
            remedy = f"Paint more {many}, or lower the count."
        elif level.refill.then == "stop":
            remedy = f"Paint or queue more {many}, or lower the count."
        elif level.cores is None:
            remedy = f"Let {many} enter with the refill, paint more, or lower the count."
        elif not self._supplied:
            remedy = f"Let {many} enter in a column in which a spawn point draws tiles at random."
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
            cells,
            inlets.columns_of(level, queued),
        )


def _way_out(level: Level) -> tuple[str, str]:
    """What cargo has to get to, and how to let it."""
    if level.falls_straight:
        return "a floor", "Open a way down, through cells that a match or blast can clear."
    if not level.routes.exits:
        return "an exit", "The level has none: add one."
    return "an exit", "Put one on its way, or lead it to one through cells that can be cleared."
