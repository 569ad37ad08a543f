"""A wave, up to the fall."""

from collections import Counter, defaultdict

from tilewright.engine import Cell

from .board import Piece, counted

CAUSES = {"row_beam": "beam", "column_beam": "beam", "burst": "burst", "prism": "prism"}


def opened(board, thing):
    until = thing.until or thing.element.until
    return until is not None and board.done[counted(until)] >= until.count


def within(board, cells, radius):
    return {
        cell
        for cell in board.cells
        if any(max(abs(cell.row - at.row), abs(cell.col - at.col)) <= radius for at in cells)
    }


class Strike:
    def __init__(self, board, wave, swapped):
        self.board, self.wave, self.swapped = board, wave, swapped
        self.points, self.keepers = 0, {}
        self.hit, self.gone, self.gone_off = [], [], set()
        self.keys = Counter()  # for each sort, the keys that it has still to answer to

    def play(self):
        board, runs = self.board, self.find_shapes()
        shapes = [{cell for run in shape for cell in run} for shape in runs]
        on = {cell for shape in shapes for cell in shape}
        near = {each for cell in on for each in board.beside(cell)} - on
        if self.swapped and all(map(board.armed, self.swapped)):
            on |= set(self.swapped)
        for shape in shapes:
            self.extend([shape])
        earned = {}
        for shape in runs if board.level.rules.charges else ():
            earned |= self.earned_by(shape)
        board.done["charges"] += len(earned)
        self.round({"shape_on": on, "shape_beside": near & board.cells}, shapes, earned)
        while True:
            self.from_afar()
            causes = self.go_off()
            if not any(causes.values()):
                break
            self.round(causes, [], {})
        board.done["score"] += (self.points + 60 * len(earned)) * min(self.wave, 6)
        self.leave()

    def find_shapes(self):
        shapes = []
        for run in self.board.runs():
            joined = [shape for shape in shapes if any(set(run) & set(each) for each in shape)]
            shapes = [shape for shape in shapes if shape not in joined]
            shapes.append([run, *(each for shape in joined for each in shape)])
        return shapes

    def earned_by(self, shape):
        longest, cells = max(map(len, shape)), Counter(cell for run in shape for cell in run)
        middles = [run[(longest - 1) // 2] for run in shape if len(run) == longest]
        if longest >= 5:
            charge, candidates = "prism", middles
        elif len(shape) > 1:
            charge, candidates = "burst", [cell for cell, runs in cells.items() if runs > 1]
        elif longest == 4:
            along_row = shape[0][0].row == shape[0][1].row
            charge, candidates = "row_beam" if along_row else "column_beam", middles
        else:
            return {}
        for choice in (self.swapped, candidates, cells):
            free = [
                cell for cell in choice if cell in cells and self.follow("shape_on", cell, [])[0]
            ]
            if free:
                return {min(free): charge}
        return {}

    def hurts(self, cause, thing, cell, shapes):
        if cause not in thing.element.hurt_by:
            return False
        if thing.kind is None or not cause.startswith("shape"):
            return True
        if cause == "shape_on":
            return self.board.tile(cell) == thing.kind
        near = (each for shape in shapes for each in shape if each in self.board.beside(cell))
        return any(self.board.tile(each) == thing.kind for each in near)

    def follow(self, cause, cell, shapes):
        """A cause down through a cell: whether it hits the tile, and the element that takes it."""
        tile = cause != "shape_beside" and bool(self.board.tile(cell))
        for thing in self.board.stack(cell):
            element = thing.element
            hurts = self.hurts(cause, thing, cell, shapes)
            if hurts or element.shields or element.layer in ("block", "piece"):
                return tile and element.layer == "floor", thing if hurts else None
        return tile, None

    def line(self, cell, down, across):
        found = set()
        while (cell := Cell(cell.row + down, cell.col + across)) in self.board.level:
            if self.board.parted(Cell(cell.row - down, cell.col - across), cell, "stops_beams"):
                self.board.met.add("a wall stopped a beam")
                break
            found.add(cell)
            if self.board.has(cell, lambda it: it.stops_beams):
                break
        return found

    def reach(self, charge, cells, kind):
        board = self.board
        if charge == "burst":
            return within(board, cells, 1)
        if charge == "prism":
            return {cell for cell in board.cells if board.tile(cell) == kind}
        ways = ((0, 1), (0, -1)) if charge == "row_beam" else ((1, 0), (-1, 0))
        return {
            *cells,
            *(c for at in cells for way in ways for c in self.line(at, *way)),
        } & board.cells

    def extend(self, blasts):
        board = self.board
        for floor in (each for each in board.sorts() if each.extends):
            laid = {thing.cells[0] for thing in board.things(floor)}
            for cell in {cell for blast in blasts if blast & laid for cell in blast}:
                if board.has_room(cell, floor):
                    board.put(floor, cell)

    def round(self, given, shapes, earned):
        board, spared = self.board, set(self.keepers)
        causes = defaultdict(set, {cause: cells - spared for cause, cells in given.items()})
        while True:
            tiles = {
                cell
                for cause in causes
                for cell in causes[cause]
                if self.follow(cause, cell, shapes)[0]
            }
            firing, blasts = [cell for cell in tiles if board.pieces[cell].charge], []
            if not firing:
                break
            for cell in firing:
                piece = board.pieces[cell]
                blasts.append(self.reach(piece.charge, [cell], piece.kind))
                causes[CAUSES[piece.charge]] |= blasts[-1] - spared
                piece.charge = None
            self.extend(blasts)
        taken = defaultdict(set)
        reached = causes | {"shape_beside": {cell for shape in shapes for cell in shape}}
        for wall in board.walls.values():
            for cause in wall.element.hurt_by & reached.keys():
                for cell in reached[cause].intersection(wall.cells):
                    taken[wall].add((cause, cell))
                    board.met.add(f"{cause} hurt a wall")
        causes["prism"] |= {
            each
            for cell in causes["prism"]
            for each in board.beside(cell)
            if board.has(each, lambda it: it.layer in ("block", "piece"))
        }
        for cause, cells in causes.items():
            for cell in cells:
                if thing := self.follow(cause, cell, shapes)[1]:
                    taken[thing].add((cause, cell))
                    board.met.add(cause)
        for thing, how in taken.items():
            if thing.element.yields and thing.element.permanent:
                hitting = sum(self.is_hit_by(shape, thing, how) for shape in shapes)
                board.done["yield", thing.element.id] += max(0, hitting - 1)
        for thing in taken:
            self.wound(thing)
        self.keepers |= earned
        for cell in tiles:
            self.hit_tile(cell, earned.get(cell))
        self.shed()

    def is_hit_by(self, shape, thing, how):
        return any(
            cell in shape
            if cause == "shape_on"
            else not shape.isdisjoint(self.board.beside(cell))
            and self.hurts(cause, thing, cell, [shape])
            for cause, cell in how
            if cause.startswith("shape")
        )

    def hit_tile(self, cell, new_charge):
        board, piece = self.board, self.board.pieces[cell]
        for thing in list(piece.things):
            if thing.element.layer == "mark" or not new_charge:
                self.wound(thing, outright=True)
        if new_charge:
            piece.charge = new_charge
        else:
            del board.pieces[cell]
            board.done[piece.kind] += 1
            self.points += 20 * piece.worth

    def shed(self):
        """A piece that was destroyed takes its covers with it."""
        for cell, piece in list(self.board.pieces.items()):
            if not piece.kind and all(thing.element.layer != "piece" for thing in piece.things):
                for thing in list(piece.things):
                    self.wound(thing, outright=True)
                del self.board.pieces[cell]

    def wound(self, thing, outright=False):
        board, element = self.board, thing.element
        timer = element.after_move == "counts_down"
        hits = thing.hits if outright and not timer else 1
        board.done["layers", element.id] += hits
        board.done["yield", element.id] += element.yields
        board.hurt.add(element.id)
        self.points += hits * element.hit_points
        self.hit.append(thing)
        if not element.permanent:
            thing.hits -= hits
        if outright or timer or not thing.hits:
            board.take(thing)
            board.done["destroy", element.id] += 1
            self.points += element.points
            self.gone.append(thing)
            self.keys.update(each.id for each in board.sorts() if each.key == element.id)

    def buried(self, thing):
        return any(
            other.element.layer == "block"
            or (other.element.layer == "floor" and not other.element.permanent)
            for cell in thing.cells
            for other in self.board.stack(cell)[: self.board.stack(cell).index(thing)]
        )

    def from_afar(self):
        board, before = self.board, None
        while before != (before := len(self.hit)):
            for element in board.sorts():
                for _ in range(self.keys.pop(element.id, 0)):
                    for thing in board.things(element):
                        self.wound(thing)
                        board.met.add("key")
                if element.hurt_by & {"count", "bare"}:
                    for thing in [
                        thing
                        for thing in board.things(element)
                        if opened(board, thing)
                        or ("bare" in element.hurt_by and not self.buried(thing))
                    ]:
                        board.met.add("count" if opened(board, thing) else "bare")
                        self.wound(thing, outright=True)
            self.shed()

    def go_off(self):
        board, causes = self.board, defaultdict(set)
        for element in board.sorts():
            for way, things in (("fires", self.hit), ("blast", self.gone)):
                own = (each for each in things if each.element == element and getattr(element, way))
                for thing in sorted(own, key=lambda each: each.cells):
                    if (way, thing) in self.gone_off:
                        continue
                    self.gone_off.add((way, thing))
                    if way == "blast":
                        cause, cells = "burst", within(board, thing.cells, element.blast)
                    else:
                        tiles = [board.tile(cell) for cell in board.cells]
                        commonest = max(board.level.kinds, key=tiles.count)
                        cause = CAUSES[element.fires]
                        cells = self.reach(element.fires, thing.cells, commonest) - {*thing.cells}
                    causes[cause] |= cells
                    self.extend([cells])
        return causes

    def leave(self):
        board = self.board
        for element in (each for each in board.sorts() if each.leaves):
            left = element.leaves
            own = {cell for thing in self.gone if thing.element == element for cell in thing.cells}
            for cell in within(board, own, int(left.around)):
                if left.element:
                    if board.has_room(cell, other := board.level.rulebook[left.element]):
                        board.put(other, cell, left.hits)
                elif board.plain(cell) or board.vacant(cell):
                    self.leave_tile(left, cell)

    def leave_tile(self, left, cell):
        board = self.board
        kind = left.kind if left.kind in tuple(board.level.kinds) else None
        if kind or not left.charge or board.vacant(cell):
            roll = board.pick(8, 256 * self.wave + 16 * cell.col + cell.row) >> 17
            board.pieces[cell] = Piece(kind or board.draw_kind(roll))
        board.pieces[cell].charge = left.charge
