"""Where a piece goes, and where pieces enter and leave."""

from functools import cached_property

from tilewright.engine import Cell

SHIFTS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def number(cell):
    return 16 * cell.col + cell.row


def nth(choices, bits):
    return choices[bits * len(choices) >> 32]


def one_of(cells, bits):
    return nth(sorted(cells, key=number), bits)


def edge(a, b):
    return min(a, b), max(a, b)


class Ways:
    """`walls`, wherever it is asked for, holds the edges that have one."""

    def __init__(self, level, sealed, lasting_walls):
        self.level, self.cells = level, set(level.cells())
        self.sealed, self.lasting_walls = sealed, lasting_walls
        self.portals = dict(level.flow.portals)
        self.ahead = {cell: self.line(cell, 1) for cell in self.cells}

    def gravity(self, cell):
        return SHIFTS[self.level.flow.currents.get(cell, self.level.flow.gravity)]

    def line(self, cell, sign):
        """The cells ahead of one, or with -1 behind it, nearest first."""
        down, across = self.gravity(cell)
        line = (
            Cell(cell.row + sign * n * down, cell.col + sign * n * across) for n in range(1, 16)
        )
        return [each for each in line if each in self.cells]

    def step(self, cell, walls):
        if cell in self.portals:
            return self.portals[cell]
        if not self.ahead[cell] or edge(cell, to := self.ahead[cell][0]) in walls:
            return None
        if self.level.rules.portals == "own" and to in self.portals.values():
            return None
        return to if self.level.rules.holes == "cross" or to in cell.neighbours() else None

    def slide(self, cell, side, walls):
        """`side` is 1 for to the right or down, and -1 for the other."""
        down, across = self.gravity(cell)
        to = Cell(cell.row + (down or side), cell.col + (across or side))
        if to not in self.cells or self.gravity(to) != (down, across):
            return None
        corners = {Cell(cell.row, to.col), Cell(to.row, cell.col)}
        clear = any(edge(cell, at) not in walls and edge(at, to) not in walls for at in corners)
        return to if clear else None

    def leads_back(self, start, goal):
        """Whether slides and steps, without portals, could bring a piece from one to the other."""
        found, waiting = {start}, [start]
        while waiting:
            cell = waiting.pop()
            onward = {self.slide(cell, side, self.lasting_walls) for side in (1, -1)}
            if cell not in self.portals:
                onward.add(self.step(cell, self.lasting_walls))
            waiting += (new := onward - found - self.sealed - {None})
            found |= new
        return goal in found

    def is_top(self, cell):
        return not any(Cell(row, cell.col) in self.cells for row in range(cell.row))

    @cached_property
    def spawn_points(self):
        """In order of number, the closed ones too."""
        fed = {self.step(cell, ()) for cell in self.cells}
        usual = {
            cell
            for cell in self.cells - fed
            if not (behind := self.line(cell, -1))
            or self.gravity(behind[0]) == tuple(-each for each in self.gravity(cell))
        }
        return sorted(usual | set(self.level.flow.spawns), key=number)

    @cached_property
    def exits(self):
        if self.level.flow.exits is not None:
            return self.level.flow.exits
        free = self.cells - self.sealed - set(self.portals)
        return {cell for cell in free if self.sealed.issuperset(self.ahead[cell])}
