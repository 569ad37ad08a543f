"""Runs, squares and the legal moves."""

from functools import cached_property
from itertools import product

from tilewright.engine import Cell, Swap

from .board import Board, holds


class Matching(Board):
    def in_view(self, cell):
        """Its piece, unless a cover keeps that out of runs."""
        piece = self.pieces.get(cell)
        laden = piece and (piece.things or self.fixed[cell])
        return None if laden and self.has(cell, lambda it: not it.in_runs) else piece

    def kind(self, cell):
        """Of a tile that counts in runs."""
        return (piece := self.in_view(cell)) and piece.kind

    def armed(self, cell):
        """Its charge, if that counts for a move."""
        return (piece := self.in_view(cell)) and piece.charge

    def kinds(self):
        return {cell: kind for cell in self.pieces if (kind := self.kind(cell))}

    def run_from(self, cell, down, across, kind_at):
        run, kind = [], kind_at(cell)
        while kind and kind_at(cell) == kind:
            run.append(cell)
            cell = Cell(cell.row + down, cell.col + across)
            if self.parted(run[-1], cell, "stops_runs"):
                break
        return run

    def runs(self):
        kinds = self.kinds()
        return [
            run
            for cell, kind in kinds.items()
            for down, across in ((0, 1), (1, 0))
            if kinds.get((cell.row + down, cell.col + across)) == kind
            and len(run := self.run_from(cell, down, across, kinds.get)) >= 3
            and self.run_from(cell, -down, -across, kinds.get) == [cell]
        ]

    def square_from(self, cell, down, across, kind_at):
        """Its cells, round the clock or against it, if it matches."""
        ring, kind = [cell], kind_at(cell)
        for rows, cols in ((0, across), (down, across), (down, 0)):
            ring.append(Cell(cell.row + rows, cell.col + cols))
            if not kind or kind_at(ring[-1]) != kind:
                return None
        parted = any(self.parted(ring[n - 1], ring[n], "stops_runs") for n in range(4))
        return None if parted else ring

    def squares(self):
        kinds = self.kinds() if self.squares_match else {}
        return [square for cell in kinds if (square := self.square_from(cell, 1, 1, kinds.get))]

    @cached_property
    def squares_match(self):
        return any(line.shape == "square" for line in self.book.shapes)

    def any_shape(self):
        return bool(self.runs() or self.squares())

    def in_shape(self, cell, kind_at=None):
        kind_at = kind_at or self.kind
        if kind_at(cell) not in map(kind_at, cell.neighbours()):
            return False
        corners = product((1, -1), repeat=2) if self.squares_match else ()
        return any(self.square_from(cell, *corner, kind_at) for corner in corners) or any(
            sum(len(self.run_from(cell, n * down, n * across, kind_at)) for n in (1, -1)) >= 4
            for down, across in ((0, 1), (1, 0))
        )

    def exchange(self, a, b):
        one, other = self.pieces[a], self.pieces[b]
        self.land(one, b)
        self.land(other, a)

    def bars_swaps(self, it):
        veils = it.layer == "cover" and it.grip == "stays" and not it.in_runs
        cargo = it.cargo and not self.level.rules.swap_cores
        return holds(it) or veils or cargo or not it.swappable

    def loose(self, cell):
        return cell in self.pieces and not self.has(cell, self.bars_swaps)

    def fired_by(self, cell, trigger):
        return bool(self.armed(cell)) and trigger in self.book.charges[self.armed(cell)].fired_by

    def line_for(self, a, b):
        """Of the pair table."""
        if not all(self.armed(cell) or self.kind(cell) for cell in (a, b)):
            return None
        halves = {self.armed(a), self.armed(b)}
        return next((it for it in self.book.pairs if {it.first, it.second} == halves), None)

    def fires(self, a, b):
        """Whether a swap is legal for its charges."""
        by_swap = self.fired_by(a, "swap") or self.fired_by(b, "swap")
        return by_swap or self.line_for(a, b) or (self.armed(a) and self.armed(b))

    def legal_swaps(self):
        """Taps too, and both directions where those can differ."""
        loose, kinds = set(filter(self.loose, self.pieces)), self.kinds()
        armed = set(filter(self.armed, loose))
        moves = [Swap(cell, cell) for cell in armed if self.fired_by(cell, "tap")]
        for a in loose:
            for b in {Cell(a.row, a.col + 1), Cell(a.row + 1, a.col)} & loose:
                swapped = kinds | {a: kinds.get(b), b: kinds.get(a)}
                matches = self.in_shape(a, swapped.get) or self.in_shape(b, swapped.get)
                if (matches or ({a, b} & armed and self.fires(a, b))) and (a, b) not in self.walls:
                    moves += [Swap(a, b), Swap(b, a)][
                        : 1 + bool({a, b} <= armed and self.level.pairs)
                    ]
        return sorted(moves)
