"""Where pieces may fall, slide and be carried: the level's routes, less what stays in the way."""

from collections.abc import Iterable

from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.solver.checks import masks
from tilewright.solver.checks.edges import NO_WALLS, Edges
from tilewright.solver.checks.links import Links
from tilewright.solver.checks.masks import mask_of


class Paths:
    """Masks of cells. `Reach` changes them as it finds that more is possible."""

    def __init__(self, level: Level) -> None:
        routes = self._routes = level.routes
        self.cells, self.exits = masks.on_board(level), mask_of(routes.exits)
        self.spawns = mask_of(routes.spawns)
        self.free = 0  # no obstacle holds it for good
        self.vacant = 0  # may be empty for a moment, for a piece to enter
        self.belts = Links({})  # of the conveyors that may ever move
        self.carried = 0  # their cells

        steps = routes.steps.items()
        self._falls = Links.of(step for step in steps if step[0] not in routes.portals)
        self._portals = Links.of(step for step in steps if step[0] in routes.portals)
        self._corners = Links.of((a, b) for a, targets in routes.slides.items() for b in targets)
        self._walls, self._slides = NO_WALLS, self._corners
        self._steps = self._every_step = self._falls | self._portals
        self._belts = {mask_of(belt): belt for belt in routes.belts}

        self._sheltered = 0  # may stay empty after a turn, and so be fed by a slide
        painted = Edges.of((one.side, mask_of([one.cell])) for one in level.walls)
        unwalled = self._falls.barred(painted) | self._portals
        endless = mask_of(cell for cell, spawn in routes.spawns.items() if spawn.tiles)
        loops = mask_of({routes.portals[entry] for entry in routes.looping})
        self._shelter(self.cells & ~(unwalled.onward(self.cells) | endless) | loops)

    def obstruct(self, obstacles: int, walls: Edges, jams: int) -> None:
        """Where an obstacle may ever be; the walls, and what jams a belt, that stay for good."""
        self._shelter(self._every_step.onward(obstacles))
        if walls != self._walls:
            self._walls, self._slides = walls, self._corners.barred(walls)
            self._steps = self._falls.barred(walls) | self._portals
        moving = [cells for cells in self._belts if not cells & jams]
        if self.carried != sum(moving):
            self.carried, onward = sum(moving), self._routes.flow.conveyors
            self.belts = Links.of((a, onward[a]) for cells in moving for a in self._belts[cells])

    def entrances(self, spawns: Iterable[Cell] | None = None) -> int:
        """Where a piece drawn at these spawn points, or at any, may come onto the board."""
        chosen = self.spawns if spawns is None else self.spawns & mask_of(spawns)
        return self._past_obstacles(chosen, self._steps.onward) & self.vacant

    def landings(self, pieces: int) -> int:
        """Where pieces in these cells may fall, slide or be carried next."""
        loose = pieces & self.free
        fallen = self._past_obstacles(self._steps.onward(loose), self._steps.onward)
        slid = self._slides.onward(loose) & self._sheltered
        return self.vacant & (fallen | slid) | self.belts.onward(pieces)

    def origins(self, vacant: int) -> int:
        """From where a piece may fall or slide into these cells."""
        aslant = self._slides.back(vacant & self._sheltered)
        return self._past_obstacles(self._steps.back(vacant), self._steps.back) | aslant & self.free

    def _shelter(self, cells: int) -> None:
        if cells & ~self._sheltered:
            self._sheltered |= masks.grown(cells, self._every_step.onward)

    def _past_obstacles(self, cells: int, step: masks.Step) -> int:
        return (masks.grown(cells, step) if self._routes.fall == "through" else cells) & self.free
