"""What is where, and what has been counted."""

from collections import Counter
from dataclasses import dataclass, field

from tilewright.engine import Cell, Swap

U32 = 2**32
LAYERS = ["floor", "block", "piece", "mark", "cover"]
SHORT = {
    "cores": ("deliver", "core"),
    "jelly": ("layers", "jelly"),
    "crates": ("destroy", "crate"),
    "locks": ("destroy", "lock"),
    "moss": ("destroy", "moss"),
}


def mix(x):
    x %= U32
    x = (x ^ x >> 16) * 0x21F0AAAD % U32
    x = (x ^ x >> 15) * 0x735A2D97 % U32
    return x ^ x >> 15


def by_weight(roll, weights):
    so_far = 0
    for index, weight in enumerate(weights):
        so_far += weight
        if roll < int(so_far / sum(weights) * 32768 + 0.5):
            return index
    raise AssertionError


def depth(element):
    return LAYERS.index(element.layer), element.height, element.id


def travels(element):
    return element.layer == "cover" and element.grip == "travels"


def holds(element):
    return element.layer == "cover" and element.grip == "holds"


def counted(objective):
    """The name under which an objective's progress is kept."""
    if objective.type in ("collect", "score", "charges"):
        return objective.kind or objective.type.value
    return SHORT.get(objective.type) or (objective.type.value, objective.element)


def view_of(position):
    """A position in the terms of `Board.view`, whichever way its elements are spelt."""
    tiles = {
        cell: (symbol, position.charges.get(cell), position.worth.get(cell, 1))
        for row, line in enumerate(position.board)
        for col, symbol in enumerate(line)
        if symbol.isalpha() and (cell := Cell(row, col))
    }
    things = {(one.element, one.cells): (one.hits, one.kind) for one in position.placed}
    empty = "".join(position.board).count("_")
    return tiles, things, empty, position.score, position.progress, position.remaining


@dataclass(eq=False)
class Thing:
    element: object
    cells: tuple
    hits: int = 1
    kind: str | None = None
    until: object = None


@dataclass
class Piece:
    kind: str | None  # None if one of its things is the piece
    charge: str | None = None
    worth: int = 1
    things: list = field(default_factory=list)


class Board:
    def __init__(self, level, seed, position):
        self.level, self.seed = level, seed
        self.cells = set(level.cells())
        self.done, self.dequeued, self.clocks = Counter(), Counter(), Counter()
        self.move, self.outcome = 0, "playing"
        self.adopt(position)
        start = self.things()
        self.appeared = sum(thing.element.id == "core" for thing in start)
        self.sealed = {
            cell
            for thing in start
            if thing.element.layer == "block" and thing.element.permanent
            for cell in thing.cells
        }
        queued = "".join(level.refill.queues.values()).count("*")
        self.all_cores = max(self.appeared + queued, level.cores.total if level.cores else 0)
        self.known = {thing.element.id for thing in start}
        self.known |= {counted(each)[1] for each in level.objectives if each.subject}
        self.known |= {"core"} if queued or level.cores else set()
        self.made = set()
        while more := {child for each in self.known for child in self.children(each)} - self.made:
            self.made |= more
            self.known |= more

    def children(self, name):
        element = self.level.rulebook[name]
        own = [name] if element.extends or element.after_move == "spreads" else []
        return [
            *own,
            *(put.element for put in (element.makes, element.leaves) if put and put.element),
        ]

    def sorts(self):
        """Topmost first."""
        return sorted((self.level.rulebook[each] for each in self.known), key=depth, reverse=True)

    def adopt(self, position):
        self.pieces = {
            cell: Piece(position[cell], position.charges.get(cell), position.worth.get(cell, 1))
            for cell in self.cells
            if position[cell] in self.level.kinds
        }
        self.fixed = {cell: [] for cell in self.cells}
        for one in sorted(position.placed, key=lambda one: depth(self.level.rulebook[one.element])):
            element = self.level.rulebook[one.element]
            self.add(Thing(element, one.cells, one.hits, one.kind, one.until))

    def add(self, thing):
        layer, cell = thing.element.layer, thing.cells[0]
        if layer in ("block", "piece"):
            self.pieces.pop(cell, None)
        if layer == "piece":
            self.pieces[cell] = Piece(None)
        if layer in ("piece", "mark") or travels(thing.element):
            self.pieces[cell].things.append(thing)
        else:
            for cell in thing.cells:
                self.fixed[cell].append(thing)

    def take(self, thing):
        for cell in thing.cells:
            if thing in self.fixed[cell]:
                self.fixed[cell].remove(thing)
            else:
                self.pieces[cell].things.remove(thing)

    def land(self, piece, cell):
        self.pieces[cell] = piece
        for thing in piece.things:
            thing.cells = (cell,)

    def stack(self, cell):
        """Topmost first."""
        carried = self.pieces[cell].things if cell in self.pieces else []
        held = [*self.fixed.get(cell, ()), *carried]
        return sorted(held, key=lambda thing: depth(thing.element), reverse=True)

    def has(self, cell, test):
        return any(test(thing.element) for thing in self.stack(cell))

    def things(self, element=None):
        """In reading order."""
        found = dict.fromkeys(thing for cell in sorted(self.cells) for thing in self.stack(cell))
        return [thing for thing in found if element in (None, thing.element)]

    def blocked(self, cell):
        return self.has(cell, lambda it: it.layer == "block")

    def vacant(self, cell):
        return cell in self.cells and cell not in self.pieces and not self.blocked(cell)

    def tile(self, cell):
        return self.pieces[cell].kind if cell in self.pieces else None

    def plain(self, cell):
        laden = self.has(cell, lambda it: it.layer == "mark" or holds(it) or travels(it))
        return bool(self.tile(cell)) and not self.pieces[cell].charge and not laden

    def has_room(self, cell, element):
        if element.layer == "floor":
            return not self.has(cell, lambda it: it.layer == "block" or it == element)
        if element.layer == "cover":
            return self.plain(cell) and not self.has(cell, lambda it: it.layer == "cover")
        return self.plain(cell) or (element.layer != "mark" and self.vacant(cell))

    def put(self, element, cell, hits=1):
        self.add(Thing(element, (cell,), hits))
        self.done["cover", element.id] += element.extends

    def pick(self, purpose, index):
        return mix(mix(self.key ^ purpose) + index * 0x61C88647)

    def draw_kind(self, roll):
        weights = [self.level.refill.weights.get(kind, 1) for kind in self.level.kinds]
        return self.level.kinds[by_weight(roll, weights)]

    def leaves_in_the_end(self, element, name):
        seen = set()
        while element.leaves and element.leaves.element and element.id not in seen:
            seen.add(element.id)
            element = self.level.rulebook[element.leaves.element]
            if element.id == name:
                return True
        return False

    def remaining(self, objective):
        done = self.done[counted(objective)]
        if objective.count is not None:
            return max(0, objective.count - done)
        measure, name = counted(objective)
        own = self.things(self.level.rulebook[name])
        if measure == "cover":
            return max(0, len(self.cells) - len(self.sealed) - len(own))
        if name == "core" and name not in self.made:
            return max(0, self.all_cores - done)
        others = (thing.element for thing in self.things() if thing not in own)
        to_come = sum(self.leaves_in_the_end(element, name) for element in others)
        return to_come + sum(thing.hits if measure == "layers" else 1 for thing in own)

    def view(self):
        objectives = self.level.objectives
        return (
            {cell: (it.kind, it.charge, it.worth) for cell, it in self.pieces.items() if it.kind},
            {(it.element.id, it.cells): (it.hits, it.kind) for it in self.things()},
            sum(map(self.vacant, self.cells)),
            self.done["score"],
            tuple(self.done[counted(each)] for each in objectives),
            tuple(map(self.remaining, objectives)),
        )

    def kind(self, cell):
        """Of a tile that counts in runs."""
        piece = self.pieces.get(cell)
        if piece is None or (
            (piece.things or self.fixed[cell]) and self.has(cell, lambda it: not it.in_runs)
        ):
            return None
        return piece.kind

    def run_from(self, cell, down, across):
        run, kind = [], self.kind(cell)
        while kind and self.kind(cell) == kind:
            run.append(cell)
            cell = Cell(cell.row + down, cell.col + across)
        return run

    def runs(self):
        return [
            run
            for cell in self.pieces
            for down, across in ((0, 1), (1, 0))
            if self.kind(Cell(cell.row - down, cell.col - across)) != self.kind(cell)
            and len(run := self.run_from(cell, down, across)) >= 3
        ]

    def in_run(self, cell):
        return any(
            len(self.run_from(cell, down, across)) + len(self.run_from(cell, -down, -across)) >= 4
            for down, across in ((0, 1), (1, 0))
        )

    def exchange(self, a, b):
        one, other = self.pieces[a], self.pieces[b]
        self.land(one, b)
        self.land(other, a)

    def armed(self, cell):
        return bool(self.kind(cell) and self.pieces[cell].charge)

    def bars_swaps(self, it):
        veils = it.layer == "cover" and it.grip == "stays" and not it.in_runs
        cargo = it.cargo and not self.level.rules.swap_cores
        return holds(it) or veils or cargo or not it.swappable

    def is_legal(self, a, b):
        if any(cell not in self.pieces or self.has(cell, self.bars_swaps) for cell in (a, b)):
            return False
        self.exchange(a, b)
        matches = self.in_run(a) or self.in_run(b)
        self.exchange(a, b)
        return matches or (self.armed(a) and self.armed(b))

    def legal_swaps(self):
        return [
            Swap(a, b)
            for a in sorted(self.pieces)
            for b in (Cell(a.row, a.col + 1), Cell(a.row + 1, a.col))
            if self.is_legal(a, b)
        ]
