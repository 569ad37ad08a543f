"""Checks of the painted opening that need no engine."""

from collections.abc import Iterator

from tilewright.engine.grid import name_cells
from tilewright.engine.level import DEALT, EMPTY, Level
from tilewright.solver.checks import masks
from tilewright.solver.checks.charges import Charges
from tilewright.solver.checks.edges import Edges
from tilewright.solver.checks.masks import cells_in, holding
from tilewright.solver.checks.problem import Problem, Severity

STANDING_RUN = "standing_run"


def _in_view(level: Level) -> int:
    """The cells in which no cover keeps the tile out of runs, and no charge takes its place."""
    hiding = (one for one in level.placed if not level.rulebook[one.element].in_runs)
    return ~masks.mask_of({cell for one in hiding for cell in one.cells}) & ~masks.kindless(level)


def _to_runs(level: Level) -> Edges:
    stopping = (one for one in level.walls if level.rulebook[one.element].stops_runs)
    return Edges.of((one.side, masks.mask_of([one.cell])) for one in stopping)


def standing_runs(level: Level) -> Iterator[Problem]:
    seen, walls = _in_view(level), _to_runs(level)
    for kind in level.kinds:
        tiles = holding(level, kind) & seen
        if cells := cells_in(walls.shapes(tiles, level.rulebook.matches_squares)):
            shape, name = "run" if walls.runs(tiles) else "square", level.look(kind).name
            yield Problem(
                Severity.ERROR,
                STANDING_RUN,
                f"A {shape} of {name} stands in the opening at {name_cells(cells)}.",
                f"Repaint a tile of each {shape}, or make it a dealt cell.",
                cells,
            )


def colour_mix(level: Level) -> Iterator[Problem]:
    """Tiles that no order lays out with no run and with a legal swap."""
    seen, walls = _in_view(level), _to_runs(level)
    painted = {kind: holding(level, kind) & seen for kind in level.kinds}
    dealt = holding(level, DEALT) & seen
    tiles = dealt | sum(painted.values())
    drawn = [kind for kind in level.kinds if level.refill.weight(kind) > 0]

    def problem(cause: str, remedy: str, cells: int) -> Problem:
        return Problem(Severity.ERROR, "colour_mix", cause, remedy, cells_in(cells))

    room = _room_for_one_kind(tiles, walls)
    for kind, cells in painted.items():
        name = level.look(kind).name
        if cells.bit_count() > room:
            yield problem(
                f"{cells.bit_count()} of the {tiles.bit_count()} tiles are {name}: "
                "that forces a run, however they are laid out.",
                f"Repaint at least {cells.bit_count() - room} of them.",
                cells,
            )
        elif drawn == [kind] and (forced := walls.runs(cells | dealt) & dealt):
            yield problem(
                f"Only {name} has a weight above 0, so the dealt cells would form a run.",
                "Give more kinds a weight.",
                forced,
            )
    if Charges(level).make_a_move or any(each.dealt and each.charge for each in level.supplies):
        return
    most = max((cells | dealt * (kind in drawn)).bit_count() for kind, cells in painted.items())
    if most < 3:
        remedy = "Paint more tiles of one kind, or use fewer kinds."
        if holding(level, EMPTY):
            remedy = "Paint more tiles, or let the opening settle so that the empty cells fill."
        yield problem("No kind has three tiles, so no swap can make a run.", remedy, tiles)


def _room_for_one_kind(tiles: int, walls: Edges) -> int:
    """No more than this many fit without a run: a line of tiles needs a break in every three."""
    bounds = []
    for _, forth in (walls.along_rows, walls.along_columns):
        breaks, starts = 0, tiles & ~forth(tiles)
        while starts:
            thirds = forth(forth(starts) & tiles) & tiles
            breaks += thirds.bit_count()
            starts = forth(thirds) & tiles
        bounds.append(tiles.bit_count() - breaks)
    return min(bounds)
