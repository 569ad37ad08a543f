"""Checks of the flow: what keeps it from being played, and the parts of it that do nothing."""

from collections.abc import Iterator

from tilewright.engine.grid import name_cells
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.checks.elements import cells_of, the
from tilewright.solver.checks.groups import anywhere
from tilewright.solver.checks.inlets import columns_of, queues_of
from tilewright.solver.checks.masks import cells_in, mask_of
from tilewright.solver.checks.problem import Problem, Severity
from tilewright.solver.checks.reach import Reach

_FAULTS = {
    "circle": ("gravity_circle", "Turn one of its cells so that it leads out."),
    "portal": ("lone_portal", "Give it its other end, or remove it."),
    "merge": ("conveyor_merges", "Redraw it so that just one conveyor leads into each cell."),
    "leak": ("conveyor_leaks", "Lead it on, or by a jump, back to where it starts."),
}


def faults(level: Level) -> Iterator[Problem]:
    for fault in level.routes.faults:
        code, remedy = _FAULTS[fault.what]
        cells = tuple(sorted(set(fault.cells)))
        yield Problem(Severity.ERROR, code, wording.sentence(fault.cause), remedy, cells)


def spawn_points(level: Level, reach: Reach) -> Iterator[Problem]:
    """Those that were set up and never draw. A dispenser has a check of its own."""
    routes = level.routes
    set_up = (cell for cell in level.flow.spawns if cell in routes.spawns)
    plain = (cell for cell in set_up if not routes.spawns[cell].supplies)
    if idle := tuple(cell for cell in plain if not reach.paths.entrances([cell])):
        yield Problem(
            Severity.WARNING,
            "idle_spawn",
            f"No cell ever empties for {wording.things_at('spawn point', idle)} to draw into.",
            "Move it to a cell that a match can clear or that pieces fall out of, or remove it.",
            idle,
        )
    if astray := tuple(sorted(routes.cells.intersection(queues_of(level)) - routes.spawns.keys())):
        yield Problem(
            Severity.WARNING,
            "idle_queue",
            f"There is no spawn point at {name_cells(astray)}, so the queue above is never drawn.",
            "Put a spawn point there, or move the queue to one.",
            astray,
            columns_of(level, astray),
        )


def conveyors(level: Level, reach: Reach) -> Iterator[Problem]:
    jammers = reach.having(lambda it: it.jams)
    for belt in level.routes.belts:
        cells = mask_of(belt)
        if stuck := next((group for group in jammers if group.lasting & cells), None):
            placed = [one for one in stuck.placed if mask_of(one.cells) & stuck.lasting & cells]
            yield Problem(
                Severity.WARNING,
                "jammed_conveyor",
                f"The conveyor through {name_cells(belt, most=3)} can never move: it waits for "
                f"{the(level, placed)} to go.",
                f"Take the {stuck.element.called()} off it, or let that be broken.",
                tuple(sorted({*belt, *cells_of(placed)})),
            )


def exits(level: Level, reach: Reach) -> Iterator[Problem]:
    """Of those that were added: a default exit that no cargo uses is usual."""
    added = level.routes.exits - level.routes.default_exits
    cargo = anywhere(reach.having(lambda it: it.cargo))
    if cargo and (idle := cells_in(mask_of(added) & ~cargo)):
        yield Problem(
            Severity.WARNING,
            "idle_exit",
            f"No cargo can ever get to {wording.things_at('exit', idle)}.",
            "Move it onto the cargo's way, or remove it.",
            idle,
        )
