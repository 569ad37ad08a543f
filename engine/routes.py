"""Where each cell's piece goes next: the one answer that play, checks, bots and pictures read.

Only what is permanent counts as in the way. What can be broken is for the reader to add.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from tilewright.engine.flow import Flow, Spawn
from tilewright.engine.grid import Cell, Direction, Swap, name_cells

Links = Mapping[Cell, Iterable[Cell]]

# What cargo's way costs, in steps: a slide needs an empty cell, and a swap a run beside it.
# A cell that a spawn point keeps full is empty only while something blocks its stream.
_SLIDE_COST, _SWAP_COST, _RARE_SLIDE_COST = 3, 4, 12


class FlowFault(NamedTuple):
    """Something that keeps a level from being played, though it can be painted and saved."""

    what: Literal["circle", "portal", "merge", "leak"]
    cells: tuple[Cell, ...]
    cause: str


@dataclass(frozen=True)
class Routes:
    flow: Flow
    cells: frozenset[Cell]  # all but holes
    sealed: frozenset[Cell]
    fenced: frozenset[Swap]  # the edges with a permanent wall, each in reading order
    queues: Mapping[int, str]  # the columns'
    fall: str
    crosses_holes: bool
    own_portals: bool = False  # nothing else falls into a portal's exit

    def line(self, cell: Cell, way: Direction) -> Iterator[Cell]:
        """The board's cells in the straight line from this one, nearest first."""
        for _ in range(15):
            if (cell := cell.towards(way)) in self.cells:
                yield cell

    @cached_property
    def portals(self) -> dict[Cell, Cell]:
        """From the entry to the exit, for those that have both."""
        return {a: b for a, b in self.flow.portals if a and b and {a, b} <= self.cells}

    @cached_property
    def _entries(self) -> set[Cell | None]:
        return {portal.entry for portal in self.flow.portals}

    @cached_property
    def _bare_steps(self) -> dict[Cell, Cell]:
        steps, kept = {}, set(self.portals.values() if self.own_portals else ())
        for cell in sorted(self.cells - self._entries):
            way = self.flow.gravity_at(cell)
            ahead = next(self.line(cell, way), None)
            if ahead and ahead not in kept and (self.crosses_holes or ahead == cell.towards(way)):
                steps[cell] = ahead
        return steps | self.portals

    @cached_property
    def steps(self) -> dict[Cell, Cell]:
        """Where each cell's piece falls to. One that falls nowhere is left out."""
        stops = frozenset() if self.fall == "through" else self.sealed
        return {
            a: b
            for a, b in self._bare_steps.items()
            if a not in stops and b not in stops and (a in self.portals or not self.walled(a, b))
        }

    def walled(self, a: Cell, b: Cell) -> bool:
        return bool(self.fenced) and Swap(a, b).ordered() in self.fenced

    @cached_property
    def tops(self) -> dict[int, Cell]:
        """The top cell of each column that has one."""
        return {cell.col: cell for cell in sorted(self.cells, reverse=True)}

    @cached_property
    def default_spawns(self) -> frozenset[Cell]:
        def heads_a_stream(cell: Cell) -> bool:
            back = self.flow.gravity_at(cell).opposite
            behind = next(self.line(cell, back), None)
            return behind is None or self.flow.gravity_at(behind) is back

        return frozenset(filter(heads_a_stream, self.cells - set(self._bare_steps.values())))

    @cached_property
    def spawns(self) -> dict[Cell, Spawn]:
        """Every spawn point that is not closed, in reading order, with a column's queue in it."""
        found = {}
        for cell in sorted(self.default_spawns | self.cells.intersection(self.flow.spawns)):
            spawn = self.flow.spawns.get(cell, Spawn())
            if cell == self.tops[cell.col] and not spawn.queue and cell.col in self.queues:
                spawn = replace(spawn, queue=self.queues[cell.col])
            if not spawn.closed:
                found[cell] = spawn
        return found

    @cached_property
    def default_exits(self) -> frozenset[Cell]:
        return frozenset(
            cell
            for cell in self.cells - self.sealed - self._entries
            if all(each in self.sealed for each in self.line(cell, self.flow.gravity_at(cell)))
        )

    @cached_property
    def exits(self) -> frozenset[Cell]:
        return self.default_exits if self.flow.exits is None else self.flow.exits & self.cells

    @cached_property
    def slides(self) -> dict[Cell, tuple[Cell, ...]]:
        """Where each cell's piece could slide to, if that cell were empty."""
        room = self.cells - self.sealed if self.fall == "slide" else frozenset()
        found = {cell: tuple(self._corners(cell, room)) for cell in sorted(room)}
        if self.flow.currents:  # or every slide and step leads the same way
            falls = {a: (b,) for a, b in self.steps.items() if a not in self.portals}
            circuit = _circuits(_joined(falls, found))
            found = {a: tuple(b for b in to if circuit[a] != circuit[b]) for a, to in found.items()}
        return {cell: to for cell, to in found.items() if to}

    def _corners(self, cell: Cell, room: Collection[Cell]) -> Iterator[Cell]:
        way = self.flow.gravity_at(cell)
        for side in way.sides:
            ahead, aside = cell.towards(way), cell.towards(side)
            target = ahead.towards(side)
            barred = (self.walled(cell, by) or self.walled(by, target) for by in (ahead, aside))
            if target in room and self.flow.gravity_at(target) is way and not all(barred):
                yield target

    @cached_property
    def looping(self) -> tuple[Cell, ...]:
        """The entries of the portals that a piece could come back to within a wave."""
        if not self.portals:
            return ()
        circuit = _circuits(_joined({a: (b,) for a, b in self.steps.items()}, self.slides))
        return tuple(
            a for a, b in self.portals.items() if a in self.steps and circuit[a] == circuit[b]
        )

    @cached_property
    def belts(self) -> tuple[tuple[Cell, ...], ...]:
        """Each closed conveyor, in the order in which it carries."""
        return tuple(_loops(self.flow.conveyors))

    @cached_property
    def faults(self) -> tuple[FlowFault, ...]:
        flow, found = self.flow, []
        falls = (
            {a: b for a, b in self.steps.items() if a not in self.portals} if flow.currents else {}
        )
        for loop in _loops(falls):
            cause = f"gravity runs in a circle through {name_cells(loop)}"
            found.append(FlowFault("circle", loop, cause))
        for entry, exit_ in flow.portals:
            if lone := None if entry and exit_ else entry or exit_:
                cause = f"the portal at {lone} has no {'exit' if entry else 'entry'}"
                found.append(FlowFault("portal", (lone,), cause))
        for cell, times in Counter(flow.conveyors.values()).items():
            sources = tuple(a for a, b in flow.conveyors.items() if b == cell)
            if times > 1:
                cause = f"conveyors from {name_cells(sources)} merge at {cell}"
                found.append(FlowFault("merge", (*sources, cell), cause))
            if cell not in flow.conveyors:
                cause = (
                    f"the conveyor at {name_cells(sources)} leaks into {cell}, which leads nowhere"
                )
                found.append(FlowFault("leak", (*sources, cell), cause))
        return tuple(found)

    def stream(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells that a piece falls through from this one on, each once."""
        found = {cell: None}
        while cell in self.steps and (cell := self.steps[cell]) not in found:
            found[cell] = None
        return tuple(found)

    @cached_property
    def fed_by(self) -> dict[Cell, frozenset[Cell]]:
        """The spawn points that feed each cell by falling or, where none does, in any other way.

        A cell that nothing feeds is left out.
        """
        fed: dict[Cell, set[Cell]] = defaultdict(set)
        sources = self.spawns.keys() - (() if self.fall == "through" else self.sealed)
        for spawn in sources:
            for cell in self.stream(spawn):
                fed[cell].add(spawn)
        direct, waiting = set(fed), list(fed)
        steps, belts = (
            {a: (b,) for a, b in it.items()} for it in (self.steps, self.flow.conveyors)
        )
        links = _joined(steps, belts, self.slides)
        while waiting:
            cell = waiting.pop()
            for target in links.get(cell, ()):
                if target not in direct and not fed[cell] <= fed[target]:
                    fed[target] |= fed[cell]
                    waiting.append(target)
        return {cell: frozenset(by) for cell, by in fed.items() if cell not in self.sealed}

    @property
    def unfed(self) -> frozenset[Cell]:
        return self.cells - self.sealed - self.fed_by.keys()

    def way(self, cell: Cell, swaps: bool = True) -> tuple[Cell, ...] | None:
        """Cargo's easiest way from a cell to an exit, both included, or None if it has none.

        It falls, rides conveyors and slides, and with `swaps` it may be swapped to a neighbour.
        """
        onward = self._onward_with_swaps if swaps else self._onward
        if cell not in onward:
            return None
        found = [cell]
        while (ahead := onward[found[-1]]) is not None:
            found.append(ahead)
        return tuple(found)

    @cached_property
    def _onward(self) -> dict[Cell, Cell | None]:
        return self._towards_exits(())

    @cached_property
    def _onward_with_swaps(self) -> dict[Cell, Cell | None]:
        room = self.cells - self.sealed
        pairs = ((a, b) for a in room for b in a.neighbours() if b in room)
        return self._towards_exits(pair for pair in pairs if not self.walled(*pair))

    def _towards_exits(self, swaps: Iterable[tuple[Cell, Cell]]) -> dict[Cell, Cell | None]:
        endless = (cell for cell, spawn in self.spawns.items() if spawn.tiles)
        full = {cell for spawn in endless for cell in self.stream(spawn)}
        slides = [(a, b) for a, targets in self.slides.items() for b in targets]
        usual, rare = ([it for it in slides if (it[1] in full) is kept] for kept in (False, True))
        free = (*self.steps.items(), *self.flow.conveyors.items())
        leading_to = defaultdict(list)
        priced = (1, free), (_SLIDE_COST, usual), (_SWAP_COST, swaps), (_RARE_SLIDE_COST, rare)
        for cost, links in priced:
            for a, b in links:
                leading_to[b].append((cost, a))
        onward: dict[Cell, Cell | None] = {}
        waiting = sorted((0, cell, cell) for cell in self.exits - self.sealed)
        while waiting:
            so_far, cell, ahead = heapq.heappop(waiting)
            if cell not in onward:
                onward[cell] = ahead if so_far else None
                for cost, behind in leading_to[cell]:
                    heapq.heappush(waiting, (so_far + cost, behind, cell))
        return onward


def _joined(*graphs: Links) -> dict[Cell, list[Cell]]:
    found: dict[Cell, list[Cell]] = defaultdict(list)
    for graph in graphs:
        for cell, targets in graph.items():
            found[cell] += targets
    return dict(found)


def _circuits(links: Links) -> dict[Cell, Cell]:
    """A label for each cell. Two share one if each leads to the other."""
    finished: list[Cell] = []
    seen: set[Cell] = set()

    def visit(cell: Cell) -> None:
        if cell not in seen:
            seen.add(cell)
            for target in links.get(cell, ()):
                visit(target)
            finished.append(cell)

    behind = defaultdict(list)
    for cell, targets in links.items():
        visit(cell)
        for target in targets:
            behind[target].append(cell)
    # Kosaraju's method: going back from the last cell to finish stays within its circuit.
    labels: dict[Cell, Cell] = {}
    for label in reversed(finished):
        waiting = [label]
        while waiting:
            if (cell := waiting.pop()) not in labels:
                labels[cell] = label
                waiting += behind[cell]
    return labels


def _loops(links: Mapping[Cell, Cell]) -> Iterator[tuple[Cell, ...]]:
    seen: set[Cell] = set()
    for cell in links:
        trail = []
        while cell in links and cell not in seen:
            seen.add(cell)
            trail.append(cell)
            cell = links[cell]
        if cell in trail:
            yield tuple(trail[trail.index(cell) :])
