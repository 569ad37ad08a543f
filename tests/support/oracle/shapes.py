"""A wave's shapes, and what they earn."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from tilewright.engine.events import Earned

from .ways import number, one_of


def in_a_row(run):
    return run[0].row == run[1].row


@dataclass
class Shape:
    runs: list
    squares: list

    @cached_property
    def cells(self):
        return {cell for part in (*self.runs, *self.squares) for cell in part}

    @property
    def longest(self):
        return [run for run in self.runs if len(run) == max(map(len, self.runs))]

    def middle(self, name):
        """None if it is no such shape."""
        if name == "square":
            return {cell for square in self.squares for cell in square}
        if name == "cross":
            runs = Counter(cell for run in self.runs for cell in run)
            return {cell for cell in runs if runs[cell] > 1}
        least = {"three": 3, "four": 4, "five": 5}[name]
        return {run[(len(run) - 1) // 2] for run in self.longest if len(run) >= least}

    def line(self, book):
        return next((line for line in book.shapes if self.middle(line.shape)), None)


def shapes_on(board):
    """In the reading order of their first cells."""
    shapes = []
    alone = [Shape([run], []) for run in board.runs()] + [Shape([], [it]) for it in board.squares()]
    for new in alone:
        joined = [new, *(shape for shape in shapes if shape.cells & new.cells)]
        shapes = [shape for shape in shapes if shape not in joined]
        runs = [run for shape in joined for run in shape.runs]
        shapes.append(Shape(runs, [square for shape in joined for square in shape.squares]))
    return sorted(shapes, key=lambda shape: min(shape.cells))


def before_fizzling(board, shapes):
    for place, shape in enumerate(shapes if board.book.earning.fizzles else ()):
        if any(board.charge(cell) for cell in shape.cells):
            board.met.add("fizzled")
            return shapes[:place]
    return shapes


def earned_by(board, shapes, swap, able):
    """`swap` is None after a tap and in later waves. `able` are the tiles that could be keepers."""
    earned, book = [], board.book
    for shape in shapes if board.level.rules.charges else ():
        line, free = shape.line(book), shape.cells & able
        if not (line and line.earns and free):
            continue
        if earned and book.earning.once_a_wave:
            board.met.add("once a wave")
            break
        index = 256 * board.wave + number(min(shape.cells))
        if swapped := free.intersection(swap or ()):
            keeper = min(swapped)
        elif book.earning.keeper == "random":
            keeper = one_of(free, board.pick(14, index))
            board.met.add("a random keeper")
        else:
            keeper = min(free & shape.middle(line.shape) or free)
        along_a_row = any(map(in_a_row, shape.longest))
        upright = {
            "along": not along_a_row,
            "across": along_a_row,
            "swap": not in_a_row(swap) if swap else board.pick(15, index) >> 31,
        }[line.aim]
        twin = book.charges[line.earns].turned
        board.note({f"earned by {line.shape}": True, f"aimed {line.aim}": twin})
        charge = twin if twin and upright else line.earns
        earned.append(Earned(charge, keeper, frozenset(shape.cells)))
    return earned
