"""What a stroke of each flow tool does to a level. No Qt here."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from tilewright.editor.edits import belts, flows, shapes
from tilewright.editor.edits.exits import with_exits
from tilewright.editor.edits.laying import Painted, within_limits
from tilewright.editor.edits.shapes import Area
from tilewright.editor.edits.spawns import (
    CLOSED,
    first_supply,
    own_spawns,
    with_spawns,
    without_spawns,
)
from tilewright.editor.features.painting.tools import Stroke, Tool
from tilewright.engine.flow import Portal, Spawn, Supply
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.level import Level

Trail = Sequence[Cell]

_PARTS = {
    Tool.PORTAL: "a portal",
    Tool.CONVEYOR: "a conveyor",
    Tool.CURRENT: "a current",
    Tool.SPAWN: "a spawn point",
    Tool.DISPENSER: "a dispenser",
    Tool.EXIT: "an exit",
}


@dataclass(frozen=True)
class FlowStroke(Stroke):
    """`varied` makes a new portal from an old one's end, a ring of belt, or a sheet of current."""

    like: Cell | None = None  # a new dispenser gives what the one here does

    @property
    def label(self) -> str:
        verb = "Erase" if self.removing else "Move" if self._moves(self.trail) else "Paint"
        return f"{verb} {_PARTS[self.kit.tool]}"

    @cached_property
    def spots(self) -> Collection[Cell]:
        return {cell for trail in self._trails for cell in self._crossed(trail)}

    @cached_property
    def result(self) -> Painted:
        base, level, tool = self.base, self.base, self.kit.tool
        if self.trail[0].row < 0:
            return Painted(base)
        if self.removing:
            return Painted(_ERASERS[tool](base, self.spots))
        if refusal := self._refusal(self.trail):
            return Painted(base, refusal)
        for trail in self._trails:
            if not self._refusal(trail) and self._moves(trail) == self._moves(self.trail):
                level = self._applied(level, trail)
        return within_limits(base, level)

    @cached_property
    def _trails(self) -> list[Trail]:
        """Its mirror images, and last itself. A belt's image gives way where they would meet."""
        found: list[Trail] = [list(self.trail)]
        for image in shapes.images(self.base, self.trail, self.kit.symmetry):
            taken = {cell for trail in found for cell in self._reach(trail)}
            if taken.isdisjoint(self._reach(image)) and image not in found:
                found.append(image)
        return found[::-1]

    def _reach(self, trail: Trail) -> Collection[Cell]:
        if self.kit.tool is not Tool.CONVEYOR or self.removing:
            return ()
        if len(path := self._path(trail)) == 1:
            return [*path, *belts.onward(self.base.flow.conveyors, path[0])]
        return path

    def _crossed(self, trail: Trail) -> list[Cell]:
        return [cell for cell in shapes.walk(trail) if cell in self.base.routes.cells]

    def _moves(self, trail: Trail) -> bool:
        """Whether it takes along something that lay where it began."""
        first, tool = trail[0], self.kit.tool
        if tool is Tool.PORTAL:
            held = flows.portal_at(self.base, first)
            return held is not None and None not in held and not self.varied
        own = tool.sets_spawns and own_spawns(self.base).get(first, CLOSED)
        return bool(own and not own.closed and len(trail) > 1)

    def _refusal(self, trail: Trail) -> str:
        first, last, cells = trail[0], trail[-1], self.base.routes.cells
        name = _PARTS[self.kit.tool].capitalize()
        pointed = self.kit.tool is Tool.PORTAL or self._moves(trail)
        if not (cells.issuperset((first, last)) if pointed else self._crossed(trail)):
            return f"{name} cannot lie on a hole"
        if first == last or not self._moves(trail):
            return ""
        if self.kit.tool.sets_spawns:
            taken = not own_spawns(self.base).get(last, CLOSED).closed
            return f"There is a spawn point at {last} already" * taken
        held = flows.portal_at(self.base, first)
        assert held is not None
        if last in held:
            return "A portal's ends lie in two cells"
        taken = held.entry == first and any(it.entry == last for it in self.base.flow.portals)
        return f"A portal has its entry at {last} already" * taken

    def _applied(self, level: Level, trail: Trail) -> Level:
        match self.kit.tool:
            case Tool.PORTAL:
                return self._portal(level, trail)
            case Tool.CONVEYOR:
                return self._conveyor(level, trail)
            case Tool.CURRENT:
                return flows.with_currents(level, self._currents(trail))
            case Tool.EXIT:
                return with_exits(level, level.routes.exits.union(self._crossed(trail)))
        return self._spawns(level, trail)

    def _portal(self, level: Level, trail: Trail) -> Level:
        first, last = trail[0], trail[-1]
        held = None if self.varied else flows.portal_at(self.base, first)
        if first == last:
            return level
        if held is None:
            ends = (Portal(first, last), Portal(None, last))
            return flows.with_portal(level, *ends)
        if None in held:
            return flows.with_portal(level, Portal(held.entry or last, held.exit or last), held)
        return flows.with_portal(level, Portal(*(last if e == first else e for e in held)), held)

    def _conveyor(self, level: Level, trail: Trail) -> Level:
        links, path = level.flow.conveyors, self._path(trail)
        if len(trail) == 1:
            return flows.with_flow(level, conveyors=belts.turned_round(links, trail[0]))
        if len(path) < 2:
            return level
        links = belts.without(links, path) if self.varied else links
        return flows.with_flow(level, conveyors=belts.drawn(links, path))

    def _currents(self, trail: Trail) -> dict[Cell, Direction]:
        first, last = trail[0], trail[-1]
        if len(trail) == 1:
            turned = self.base.flow.gravity_at(first).turned
            return {first: turned(1 if first == self.trail[0] else self._handedness(first))}
        if self.varied and first != last:
            down, right = last.row - first.row, last.col - first.col
            ahead = (
                Cell(last.row, first.col) if abs(down) >= abs(right) else Cell(first.row, last.col)
            )
            way = first.direction_to(shapes.line(first, ahead)[1])
            return dict.fromkeys(Area.between(first, last).cells(), way) if way else {}
        path = shapes.untangled(shapes.walk(trail))
        ways = [way for a, b in pairwise(path) if (way := a.direction_to(b))]
        return dict(zip(path, ways + ways[-1:], strict=False))

    def _handedness(self, image: Cell) -> int:
        """A single flip makes clockwise anticlockwise."""
        own = self.trail[0]
        return -1 if (image.row == own.row) != (image.col == own.col) else 1

    def _path(self, trail: Trail) -> list[Cell]:
        first, last = trail[0], trail[-1]
        if self.varied and first.row != last.row and first.col != last.col:
            trail = first, Cell(first.row, last.col), last, Cell(last.row, first.col), first
        cells = self.base.routes.cells
        return [cell for cell in shapes.untangled(shapes.walk(trail)) if cell in cells]

    def _spawns(self, level: Level, trail: Trail) -> Level:
        first, last, there = trail[0], trail[-1], self.base.routes.spawns
        if self._moves(trail):
            return with_spawns(without_spawns(level, [first]), {last: there[first]})
        given: tuple[Supply, ...] = ()
        if self.kit.tool is Tool.DISPENSER:
            given = there.get(self.like or first, CLOSED).supplies or (first_supply(level),)
        spawns = {cell: there.get(cell, Spawn()) for cell in self._crossed(trail)}
        new = {
            cell: replace(spawn, supplies=given)
            for cell, spawn in spawns.items()
            if cell not in there or (given and not spawn.supplies)
        }
        return with_spawns(level, new)


def _without_currents(level: Level, cells: Collection[Cell]) -> Level:
    kept = {cell: way for cell, way in level.flow.currents.items() if cell not in cells}
    return flows.with_flow(level, currents=kept)


_ERASERS: dict[Tool, Callable[[Level, Collection[Cell]], Level]] = {
    Tool.PORTAL: flows.without_portals,
    Tool.CONVEYOR: lambda level, cells: flows.with_flow(
        level, conveyors=belts.without(level.flow.conveyors, cells)
    ),
    Tool.CURRENT: _without_currents,
    Tool.SPAWN: lambda level, cells: with_spawns(
        level, dict.fromkeys(sorted(level.routes.spawns.keys() & cells), CLOSED)
    ),
    Tool.DISPENSER: lambda level, cells: without_spawns(
        level,
        [cell for cell, spawn in level.flow.spawns.items() if spawn.supplies and cell in cells],
    ),
    Tool.EXIT: lambda level, cells: with_exits(level, level.routes.exits.difference(cells)),
}
