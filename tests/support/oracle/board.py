"""What is where, and what has been counted."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from math import ceil

from tilewright.engine import Cell

from .ways import Ways, edge

U32, STRIDE = 2**32, 0x61C88647
LAYERS = ["floor", "block", "piece", "mark", "cover", "wall"]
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


def pick(key, purpose, index):
    return mix(mix(key ^ purpose) + index * STRIDE)


def ends_of(weights):
    """Where each choice's share of the 32,768 values ends."""
    ends = [0]
    for place, so_far in enumerate(accumulate(weights)):
        end = max(int(so_far / sum(weights) * 32768 + 0.5), ends[-1] + (weights[place] > 0))
        ends.append(min(end, 32768 - sum(later > 0 for later in weights[place + 1 :])))
    return ends[1:]


def by_weight(roll, weights):
    return next(index for index, end in enumerate(ends_of(weights)) if roll < end)


def depth(element):
    return LAYERS.index(element.layer), element.height, element.id


def travels(element):
    return element.layer == "cover" and element.grip == "travels"


def holds(element):
    return element.layer == "cover" and element.grip == "holds"


def counts_for(element, name):
    return name in (element.id, element.counts_as)


def counted(objective):
    """The name under which an objective's progress is kept."""
    if objective.type in ("collect", "score", "charges", "fired", "pairs"):
        return objective.kind or objective.type.value
    return SHORT.get(objective.type) or (objective.type.value, objective.element)


def view_of(position):
    """A position in the terms of `Board.view`, whichever way its elements are spelt."""
    tiles = {
        cell: (symbol, position.charges.get(cell), position.worth.get(cell, 1))
        for row, line in enumerate(position.board)
        for col, symbol in enumerate(line)
        if (symbol.isalpha() or symbol == "?") and (cell := Cell(row, col))
    }
    things = {
        (one.element, one.edge or one.cells): (one.hits, one.kind, one.parts)
        for one in position.placed
    }
    empty = "".join(position.board).count("_")
    counts = position.score, position.progress, position.remaining
    return tiles, things, empty, position.lit, *counts


@dataclass(eq=False)
class Thing:
    element: object
    cells: tuple  # for a wall, the two that it parts
    hits: int = 1
    kind: str | None = None
    until: object = None
    just_dispensed: bool = False
    parts: dict = field(default_factory=dict)  # with `hits_apart`, the hits left in each cell
    clock: int = 0  # of a maker that restarts

    def view(self):
        uneven = len(set(self.parts.values())) > 1
        return self.hits, self.kind, tuple(self.parts.values()) if uneven else None


@dataclass(eq=False)
class Piece:
    kind: str | None  # None if its charge, or one of its things, is the piece
    charge: str | None = None
    worth: int = 1
    things: list = field(default_factory=list)
    at_random: bool = False  # drawn so, and not yet looked at for `rules.draws`
    lit: object = None  # the effect with which it goes off again
    ordered_off: bool = False  # by the end bonus


class Board:
    def __init__(self, level, seed, position):
        self.level, self.book, self.seed = level, level.rulebook, seed
        self.steps = [step.action for step in level.tutorial]
        self.cells = set(level.cells())
        self.done, self.dequeued, self.clocks = Counter(), Counter(), Counter()
        self.charged = {"charges": [], "fired": [], "pairs": []}  # the charges of each such event
        self.move, self.gained, self.outcome = 0, 0, "playing"
        self.eaten = []  # the things that went with a piece that something spread over
        self.adopt(position)
        start = self.things()
        self.appeared = sum(thing.element.id == "core" for thing in start)
        self.sealed = {
            cell
            for thing in start
            if thing.element.layer == "block" and thing.element.permanent
            for cell in thing.cells
            if cell not in level.flow.conveyors
        }
        lasting = {at for at, wall in self.walls.items() if wall.element.permanent}
        self.ways = Ways(level, self.sealed, lasting)
        self.stocks = dict(each for point in level.flow.spawns for each in self.stocks_at(point))
        self.given, self.last_given, self.owed = Counter(), Counter(), set()  # of the stocks
        self.tries = Counter()  # to make something, by each sort of maker
        queues = [*level.refill.queues.values(), *(it.queue for it in level.flow.spawns.values())]
        queued = "".join(queues).count("*")
        self.all_cores = max(self.appeared + queued, level.cores.total if level.cores else 0)
        self.known = {thing.element.id for thing in start}
        self.known |= {counted(each)[1] for each in level.objectives if each.subject}
        self.known |= {"core"} if queued or level.cores else set()
        self.known |= {each.element for each in self.stocks.values() if each.element}
        self.made, before = set(), None
        while before != (before := (len(self.known), len(self.made))):
            self.made |= {child for each in self.known for child in self.children(each)}
            self.known |= self.made | {it.counts_as for it in self.sorts() if it.counts_as}

    def stocks_at(self, point):
        """A spawn point's supplies, each after the name under which it keeps count."""
        spawn = self.level.flow.spawns.get(point)
        supplies = enumerate(spawn.supplies if spawn else ())
        return [(each if each.shared else (point, place), each) for place, each in supplies]

    def note(self, events):
        self.met |= {name for name, happened in events.items() if happened}

    def children(self, name):
        element = self.level.rulebook[name]
        own = [name] if element.extends or element.after_move == "spreads" else []
        if element.leaves and element.leaves.wanted:
            opening = (it.until for it in (*self.level.placed, *self.sorts()) if it.until)
            own += filter(None, map(self.element_for, (*self.level.objectives, *opening)))
        puts = (*self.made_by(element), element.leaves)
        return [*own, *(put.element for put in puts if put and put.element)]

    def element_for(self, count):
        """The id of the element that could be left as wanted for a count, if any."""
        if count.count is None or not count.subject:
            return None
        measure, name = counted(count)
        it = self.book[name]
        fit = it.layer not in ("floor", "wall") and it.size == (1, 1) and not it.by_kind
        return name if fit and measure in ("destroy", "layers") and not it.permanent else None

    def made_by(self, element):
        """Its list in this level. The first also says how many, and how far."""
        making = self.level.makes.get(element.id, element.makes)
        return [making, *making.then] if making else []

    def sorts(self):
        """Topmost first."""
        return sorted((self.level.rulebook[each] for each in self.known), key=depth, reverse=True)

    def adopt(self, position):
        self.pieces = {
            cell: Piece(None if symbol == "?" else symbol, charge, worth)
            for cell, (symbol, charge, worth) in view_of(position)[0].items()
            if symbol != "?" or charge
        }
        self.fixed, self.walls = {cell: [] for cell in self.cells}, {}
        for one in sorted(position.placed, key=lambda one: depth(self.level.rulebook[one.element])):
            element = self.level.rulebook[one.element]
            self.add(thing := Thing(element, one.edge or one.cells, one.hits, one.kind, one.until))
            if element.hits_apart:
                parts = one.parts or [one.hits] * len(one.cells)
                thing.parts = dict(zip(one.cells, parts, strict=True))

    def add(self, thing):
        layer, cell = thing.element.layer, thing.cells[0]
        if layer in ("block", "piece"):
            self.pieces.pop(cell, None)
        if layer == "piece":
            self.pieces[cell] = Piece(None)
        if layer == "wall":
            self.walls[thing.cells] = thing
        elif layer in ("piece", "mark") or travels(thing.element):
            self.pieces[cell].things.append(thing)
        else:
            for cell in thing.cells:
                self.fixed[cell].append(thing)

    def add_core(self, cell):
        self.add(Thing(self.level.rulebook["core"], (cell,)))
        self.appeared += 1

    def take(self, thing):
        if thing.element.layer == "wall":
            del self.walls[thing.cells]
            return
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
        return sorted(held, key=lambda it: depth(it.element), reverse=True) if held[1:] else held

    def has(self, cell, test):
        return any(test(thing.element) for thing in self.stack(cell))

    def things(self, element=None):
        """In reading order."""
        found = dict.fromkeys(thing for cell in sorted(self.cells) for thing in self.stack(cell))
        return [it for it in (*found, *self.walls.values()) if element in (None, it.element)]

    def parted(self, a, b, trait):
        """Whether a wall with a trait lies between two cells."""
        wall = self.walls and self.walls.get(edge(a, b))
        acts = wall and (trait == "stops_beams" or {a, b} <= self.cells)
        return bool(acts and getattr(wall.element, trait))

    def beside(self, cell):
        return [each for each in cell.neighbours() if not self.parted(cell, each, "stops_runs")]

    def blocked(self, cell):
        return self.has(cell, lambda it: it.layer == "block")

    def vacant(self, cell):
        return cell in self.cells and cell not in self.pieces and not self.blocked(cell)

    def tile(self, cell):
        return self.pieces[cell].kind if cell in self.pieces else None

    def charge(self, cell):
        return self.pieces[cell].charge if cell in self.pieces else None

    def clearable(self, cell):
        """Whether it holds a tile, or a charge with no kind."""
        return bool(self.tile(cell) or self.charge(cell))

    def arm(self, cell, charge):
        piece = self.pieces[cell]
        piece.charge = charge
        if charge and not self.book.charges[charge].has_kind:
            piece.kind, piece.worth = None, 1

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
        return pick(self.key, purpose, index)

    def draw_kind(self, roll):
        weights = [self.level.refill.weights.get(kind, 1) for kind in self.level.kinds]
        return self.level.kinds[by_weight(roll, weights)]

    def leaves_in_the_end(self, element, name):
        seen = set()
        while element.leaves and element.leaves.element and element.id not in seen:
            seen.add(element.id)
            element = self.level.rulebook[element.leaves.element]
            if counts_for(element, name):
                return True
        return False

    def progress(self, objective):
        if objective.type not in self.charged:
            return self.done[counted(objective)]

        def fits(charge, named):
            if named is None:
                return True
            twins, other = (named, self.book.charges[named].turned), self.book.charges[charge]
            stands_in = bool(other.counts_as and other.counts_as in twins)
            self.note({"a charge counted as another": stands_in})
            return charge in twins or stands_in

        return sum(
            (fits(charges[0], objective.charge) and fits(charges[-1], objective.partner))
            or (fits(charges[-1], objective.charge) and fits(charges[0], objective.partner))
            for charges in self.charged[objective.type]
        )

    def remaining(self, objective):
        done = self.progress(objective)
        if objective.count is not None:
            return max(0, objective.count - done)
        measure, name = counted(objective)
        own = self.things(self.level.rulebook[name])
        if measure == "cover":
            return max(0, len(self.cells) - len(self.sealed) - len(own))

        def amount(element, hits):
            if not counts_for(element, name):
                return self.leaves_in_the_end(element, name)
            return hits if measure == "layers" else 1

        supplies = [
            (each, supply.total, self.given[stock])
            for stock, supply in self.stocks.items()
            if supply.element and (each := amount(self.level.rulebook[supply.element], supply.hits))
        ]
        there = sum(amount(it.element, sum(it.parts.values()) or it.hits) for it in self.things())
        endless = any(total is None for _, total, _ in supplies)
        regrowing = (it.id for it in self.sorts() if it.after_move == "regrows")
        added_to = (*self.made, *(regrowing if measure == "layers" else ()))
        if not (endless or any(counts_for(self.book[each], name) for each in added_to)):
            there += sum(amount(thing.element, thing.hits) for thing in self.eaten)
        if name == "core" and name not in self.made and not endless:
            return max(0, self.all_cores + sum(total for _, total, _ in supplies) - done)
        return there + sum(each * (total - given) for each, total, given in supplies if total)

    def view(self):
        objectives = self.level.objectives
        return (
            {
                cell: (it.kind or "?", it.charge, it.worth)
                for cell, it in self.pieces.items()
                if it.kind or it.charge
            },
            {(it.element.id, it.cells): it.view() for it in self.things()},
            sum(map(self.vacant, self.cells)),
            self.lit(),
            self.done["score"],
            tuple(map(self.progress, objectives)),
            tuple(map(self.remaining, objectives)),
        )

    def lit(self):
        return {cell for cell, piece in self.pieces.items() if piece.lit}

    def due(self):
        """The charges that go off in the next wave, whatever else happens."""
        return {cell for cell, piece in self.pieces.items() if piece.lit or piece.ordered_off}

    def moves_left(self):
        level = self.level
        if level.seconds is None:
            return level.moves + self.gained - self.move
        pace = Fraction(str(level.rules.seconds_per_move))
        return ceil(level.seconds / pace) + self.gained // pace - self.move
