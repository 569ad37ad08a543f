"""One round of a wave, as far as what it reaches: effects, and the chain of them."""

from collections import defaultdict
from dataclasses import replace

from tilewright.engine import Cell
from tilewright.engine.events import Blast, Flight

from .seeking import targets
from .ways import SHIFTS, nth, number, one_of

WAYS = [SHIFTS[name] for name in ("up", "right", "down", "left")]


def within(board, cells, radius, metric=max):
    return {
        cell
        for cell in board.cells
        if any(metric((abs(cell.row - at.row), abs(cell.col - at.col))) <= radius for at in cells)
    }


def beam(board, cell, down, across):
    found = {cell}
    while (cell := Cell(cell.row + down, cell.col + across)) in board.level:
        if board.parted(Cell(cell.row - down, cell.col - across), cell, "stops_beams"):
            board.met.add("a wall stopped a beam")
            break
        found.add(cell)
        if board.has(cell, lambda it: it.stops_beams):
            break
    return found


def areas(board, effect, cells):
    """What an effect reaches as a beam, and as a burst."""
    beamed, burst = set(), set()
    for lines, (down, across) in ((effect.rows, (0, 1)), (effect.columns, (1, 0))):
        for at in cells:
            for aside in range(-(lines // 2), lines // 2 + 1) if lines else ():
                start = Cell(at.row + aside * across, at.col + aside * down)
                beamed |= beam(board, start, down, across) | beam(board, start, -down, -across)
    for radius, metric in ((effect.square, max), (effect.diamond, sum)):
        burst |= within(board, cells, radius, metric) if radius else set()
    return beamed & board.cells, burst


class Round:
    def __init__(self, strike):
        self.strike, self.board = strike, strike.board
        self.causes = defaultdict(set)
        self.hit, self.loudly = set(), set()  # tiles and charges; by anything that is not quiet
        self.spent, self.sure = set(), set()  # charges; those that fire whatever they are fired by
        self.blow = defaultdict(set)  # the causes that have yet to hurt anything
        self.passed = set()  # the cells that an effect's blows pass over
        self.unmet = list(filter(self.board.remaining, self.board.level.objectives))

    def end_blow(self, shapes=()):
        """Unless all of a round is one blow."""
        if self.board.level.rules.hits == "each":
            self.strike.land(self.blow, shapes, self.passed)
            self.blow = defaultdict(set)
            self.unmet = list(filter(self.board.remaining, self.board.level.objectives))

    def shuns(self, cell):
        """Whether it has a charge that effects spare."""
        charge = self.board.charge(cell)
        return charge and self.board.book.charges[charge].spared and not self.board.pieces[cell].lit

    def spares(self, cell):
        bare = self.shuns(cell) and not self.board.has(cell, lambda it: it.layer == "cover")
        return bare or cell in self.strike.keepers or cell in self.strike.lit

    def strike_cells(self, cause, cells, quiet=False):
        by_effect = not cause.startswith("shape")
        for cell in [cell for cell in cells if not (by_effect and self.spares(cell))]:
            self.causes[cause].add(cell)
            self.blow[cause].add(cell)
            if self.strike.follow(cause, cell)[0] and not (by_effect and self.shuns(cell)):
                self.hit.add(cell)
                self.loudly |= set() if quiet else {cell}

    def set_off(self, cells):
        for each in (self.hit, self.loudly, self.sure):
            each |= cells

    def struck(self):
        return set().union(*(it for cause, it in self.causes.items() if cause != "shape_beside"))

    def reached(self):
        return self.hit | self.struck()

    def next_link(self):
        board = self.board
        return sorted(
            cell
            for cell in self.loudly - self.spent
            if (charge := board.charge(cell))
            and (cell in self.sure or "cleared" in board.book.charges[charge].fired_by)
        )

    def chain(self, link, pair=None):
        """Returns the number of the link after its last."""
        board, strike = self.board, self.strike
        while (firing := self.next_link()) or pair:
            self.spent |= set(firing)
            blasts = [self.go_off(*pair, link)] if pair else []
            for cell in firing:
                piece = board.pieces[cell]
                if not piece.lit:
                    strike.count_fired(piece.charge)
                effect, piece.ordered_off = (
                    piece.lit or board.book.charges[piece.charge].effect,
                    False,
                )
                told = {"again": bool(piece.lit)}
                blasts.append(self.go_off(piece.charge, effect, [cell], cell, told, link))
            strike.extend([blast.reached for blast in blasts])
            pair, link = None, link + 1
        return link

    def go_off(self, charge, effect, cells, own, told, link, but=()):
        """`own` is the cell of the charge, or of a pair's first, and None for an element."""
        board, strike = self.board, self.strike

        def reach(cause, found):
            self.strike_cells(cause, found := frozenset(found).difference(but), effect.quiet)
            return found

        if board.level.rules.hits == "each":
            self.passed = self.struck() & (strike.paired if told.get("paired") else {own})
        beamed, burst = areas(board, effect, cells)
        beamed = reach("beam", beamed)
        reached = beamed | reach("burst", burst)
        self.end_blow()
        way = effect.calls == "path" and (strike.ways.get(own) or nth(WAYS, strike.choose()))
        called = frozenset(self.call(effect, min(cells), own, way, but))
        reached |= frozenset() if effect.waits else reach("prism", called)
        turned, flights = self.turn(effect, called, way), []
        self.end_blow()
        while len(flights) < effect.seekers and (found := targets(self, but)):
            target = one_of(found, strike.choose())
            landed = reach("burst", {target})
            if effect.carries:
                lines, area = areas(board, board.book.charges[effect.carries].effect, [target])
                landed |= reach("beam", lines) | reach("burst", area)
            flights.append(Flight(target, landed))
            reached |= landed
            self.end_blow()
        self.passed = set()
        if effect.again and own:
            strike.lit.add(cells[0])
            piece = board.pieces[cells[0]]
            piece.charge, piece.lit = charge, replace(effect, again=False)
        parts = {"beamed": beamed, "called": called, "turned": turned, "flights": tuple(flights)}
        strike.blasts.append(
            Blast(charge, min(cells), reached, link, effect=effect, **parts, **told)
        )
        return strike.blasts[-1]

    def call(self, effect, start, own, way, but):
        board, strike = self.board, self.strike
        cells = board.cells.difference(but) if effect.calls else ()
        if effect.calls == "kind":
            kinds = [board.tile(cell) for cell in board.cells]
            kind = board.tile(strike.lenders.get(own)) or board.tile(own)
            kind = kind or max(board.level.kinds, key=kinds.count)
            return [cell for cell in cells if board.tile(cell) == kind]
        if effect.calls == "all":
            return filter(board.clearable, cells)
        fresh, called = {cell for cell in cells if board.plain(cell)} - self.hit, []
        if effect.calls == "path":
            line = (Cell(start.row + n * way[0], start.col + n * way[1]) for n in range(1, 16))
            return [cell for cell in line if cell in fresh][: effect.count or None]
        while fresh and len(called) < effect.count:
            called.append(one_of(fresh, strike.choose()))
            fresh.remove(called[-1])
        return called

    def turn(self, effect, called, way):
        board, strike, turned = self.board, self.strike, {}
        for cell in sorted(called, key=number) if effect.turns else ():
            if not (board.plain(cell) and strike.follow("prism", cell)[0]):
                continue
            if way:
                turned[cell] = effect.turns[0 if way[0] else -1]
            else:
                turned[cell] = nth(effect.turns, strike.choose() if effect.turns[1:] else 0)
            if effect.waits and cell not in self.hit:
                board.arm(cell, turned[cell])
            else:
                board.pieces[cell].charge = turned[cell]
                self.sure |= set() if effect.waits else {cell}
        return turned
