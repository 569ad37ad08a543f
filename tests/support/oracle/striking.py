"""A wave, up to the fall."""

from collections import Counter, defaultdict
from itertools import product

from tilewright.engine.charge import Effect

from .firing import Round
from .leaving import leave, opened
from .shapes import before_fizzling, earned_by, in_a_row, shapes_on

INDIRECT = ("shape_beside", "clear_beside")  # these clear no tile


class Strike:
    def __init__(self, board, move):
        """`move` is None in any wave but the first of a move."""
        self.board, self.move, self.scoring = board, move, board.book.scoring
        self.points = Counter()  # by what they are for
        self.shapes, self.bordering, self.keepers, self.lit = [], [], {}, set()
        self.ways, self.lenders = (
            {},
            {},
        )  # of swapped pieces: how each went, and whose kind it calls
        self.blasts, self.choices, self.paired = [], 0, set()
        self.hit, self.gone, self.gone_off, self.cleared = [], [], set(), set()
        self.keys = Counter()  # for each sort, the keys that it has still to answer to

    def play(self):
        """Returns what was matched, earned, fired and cleared."""
        board, shapes = self.board, shapes_on(self.board)
        self.shapes = [shape.cells for shape in shapes]
        matched, earning = set().union(*self.shapes), before_fizzling(board, shapes)
        self.bordering = [shape.cells for shape in earning]
        for shape in self.shapes:
            self.extend([shape])
        free = {cell for cell in matched if self.follow("shape_on", cell)[0]}
        round_, due = Round(self), board.due()
        on, line = self.charges_moved() if self.move else (set(), None)
        for shape in self.shapes:
            near = {
                each for cell in shape if shape in self.bordering for each in board.beside(cell)
            }
            round_.strike_cells("shape_on", shape)
            round_.strike_cells("shape_beside", (near - matched) & board.cells)
            round_.end_blow([shape])
        going = on & free | {cell for cell in on - matched if self.follow("shape_on", cell)[0]}
        going, pair = self.set_off(on, line, going, matched) if self.move else (going, None)
        round_.strike_cells("shape_on", on - matched)
        round_.end_blow()
        round_.set_off(going | due)
        round_.spent |= on if pair else set()
        link = round_.chain(0, pair)
        swap = self.move if self.ways else None
        earned = earned_by(board, earning, swap, free - self.lit)
        self.keepers = {each.keeper: each.charge for each in earned}
        board.charged["charges"] += [[each.charge] for each in earned]
        self.clear(round_)
        self.shapes = self.bordering = []
        while True:
            self.from_afar()
            if not self.go_off(round_ := Round(self), link):
                break
            link = round_.chain(link + 1)
            self.clear(round_)
        self.score(shapes)
        leave(board, self.gone)
        return matched, earned, self.blasts, self.cleared

    def charges_moved(self):
        """Those that the move hits as if by a shape, and its line of the pair table."""
        board, (start, end) = self.board, self.move
        if start == end:
            return {end}, None
        line, charges = board.line_for(start, end), set(filter(board.armed, self.move))
        on = {it for it in charges if line or len(charges) == 2 or board.fired_by(it, "swap")}
        return on, line

    def set_off(self, on, line, going, matched):
        """Of the charges that no cover saved, those that go off singly, or else their pair."""
        board, (start, end) = self.board, self.move
        if start == end:
            board.met.add("a tap")
            return going, None
        other = {start: end, end: start}
        self.ways = {to: (to.row - at.row, to.col - at.col) for to, at in other.items()}
        if len(going) == 2:
            board.charged["pairs"].append([board.charge(cell) for cell in going])
        if not line or going != on:
            self.lenders = {cell: other[cell] for cell in going if len(on) == 1}
            board.note({"a cover took a move's hit": going != on, "fired by a swap": going})
            return going, None
        first = end if end in on and board.charge(end) == line.first else start
        second = self.lenders[first] = other[first]
        self.count_fired(*map(board.charge, on))
        board.met.add("a pair" if line.second else "a pair with a tile")
        if line.effect.waits and board.tile(second) and second not in matched:
            board.pieces[second].charge = None
            on.discard(second)
        told, self.paired = {"paired": True, "partner": line.second}, on
        return set(), (line.first, line.effect, [end if line.second else first], first, told)

    def choose(self):
        self.choices += 1
        return self.board.pick(16, 4096 * self.board.wave + self.choices - 1)

    def count_fired(self, *charges):
        self.board.charged["fired"] += [[each] for each in charges]
        self.points["fired"] += self.scoring.fired * len(charges)

    def score(self, shapes):
        board, scoring, points = self.board, self.scoring, self.points
        lines = (shape.line(board.book) for shape in shapes)
        points["shapes"] += sum(line.points for line in lines if line)
        points["shapes"] += scoring.earned * len(self.keepers)
        runs = [run for shape in shapes for run in shape.runs]
        columns = sorted((run for run in runs if not in_a_row(run)), key=lambda it: it[0][::-1])
        rows = sorted(filter(in_a_row, runs), key=lambda it: (-it[0].row, it[0].col))
        times = min(board.wave, scoring.most) if scoring.multiplier == "wave" else 1
        for run in (*columns, *rows):
            board.runs_in_move += 1
            own = min(board.runs_in_move, scoring.most) if scoring.multiplier == "run" else times
            board.done["score"] += scoring.run * (len(run) - 2) * own
        for what, amount in points.items():
            board.done["score"] += amount * (
                1 if scoring.shapes_only and what != "shapes" else times
            )

    def hurts(self, cause, thing, cell, shapes):
        board = self.board
        if cause not in thing.element.hurt_by:
            return False
        if cause == "shape_beside" and thing.element.beside_off_tiles and board.tile(cell):
            board.met.add("not hurt from beside on a tile")
            return False
        if thing.kind is None or not cause.startswith("shape"):
            return True
        if cause == "shape_on":
            return board.tile(cell) == thing.kind
        near = (each for shape in shapes for each in shape if each in board.beside(cell))
        return any(board.tile(each) == thing.kind for each in near)

    def follow(self, cause, cell, shapes=()):
        """A cause down through a cell: whether it hits the tile, and the elements that it hurts."""
        tile, hurt = cause not in INDIRECT and self.board.clearable(cell), []
        for thing in self.board.stack(cell):
            element = thing.element
            if element.needs_piece and self.board.vacant(cell):
                continue
            if element.layer == "floor" and self.board.has(cell, lambda it: it.shields_floors):
                self.board.note({"a floor was shielded": cause in element.hurt_by})
                break
            hurts = self.hurts(cause, thing, cell, shapes)
            hurt += [thing] * (hurts and thing.parts.get(cell) != 0)
            if hurts and cause in element.lets_past:
                self.board.met.add("let past")
            elif hurts or element.shields or element.layer in ("block", "piece"):
                return tile and element.layer == "floor", hurt
        return tile, hurt

    def extend(self, blasts):
        board = self.board
        for floor in (each for each in board.sorts() if each.extends):
            laid = {thing.cells[0] for thing in board.things(floor)}
            for cell in {cell for blast in blasts if blast & laid for cell in blast}:
                if board.has_room(cell, floor):
                    board.put(floor, cell)

    def clear(self, round_):
        """The end of a round."""
        board = self.board
        round_.blow["clear_beside"] = {each for cell in round_.hit for each in board.beside(cell)}
        self.land(round_.blow, self.shapes if board.level.rules.hits == "round" else [])
        for cell in round_.hit:
            by_shape = cell in round_.causes["shape_on"]
            self.hit_tile(cell, self.keepers.get(cell), by_shape)
        self.shed()

    def land(self, causes, shapes, passed=()):
        """What a blow does to the elements. `shapes` are those that it is made of."""
        board, taken = self.board, defaultdict(set)
        bordering = [shape for shape in shapes if shape in self.bordering]
        reached = causes | {"shape_beside": set().union(*bordering)}
        for wall in board.walls.values():
            for cause in wall.element.hurt_by & reached.keys():
                for cell in reached[cause].intersection(wall.cells):
                    taken[wall].add((cause, cell))
                    board.met.add(f"{cause} hurt a wall")
                    board.note({"a wall beside a hole": not board.cells.issuperset(wall.cells)})
        causes["prism"] |= {
            each
            for cell in causes["prism"]
            for each in board.beside(cell)
            if board.has(each, lambda it: it.layer in ("block", "piece"))
        }
        for cause, cells in causes.items():
            for cell in cells.difference(passed):
                for thing in self.follow(cause, cell, bordering)[1]:
                    taken[thing].add((cause, cell))
                    board.met.add(cause)
        for thing, how in taken.items():
            if thing.element.yields and thing.element.permanent:
                hitting = sum(self.is_hit_by(shape, thing, how) for shape in shapes)
                board.done["yield", thing.element.id] += max(0, hitting - 1)
        for thing, how in taken.items():
            board.note(
                {"hit by several blows": thing in self.hit and board.level.rules.hits == "each"}
            )
            by_shape = any(cause.startswith("shape") for cause, _ in how)
            self.hit_in({cell for _, cell in how}, thing, by_shape)
        self.shed()

    def hit_in(self, cells, thing, by_shape=False):
        if not thing.parts:
            self.wound(thing, by_shape=by_shape)
        for cell in filter(thing.parts.get, cells):
            thing.parts[cell] -= 1
            self.wound(thing, by_shape=by_shape)
            self.board.note({"hit apart": True, "destroyed apart": not thing.hits})

    def is_hit_by(self, shape, thing, how):
        return any(
            cell in shape
            if cause == "shape_on"
            else shape in self.bordering
            and not shape.isdisjoint(self.board.beside(cell))
            and self.hurts(cause, thing, cell, [shape])
            for cause, cell in how
            if cause.startswith("shape")
        )

    def hit_tile(self, cell, new_charge, by_shape):
        board, piece = self.board, self.board.pieces[cell]
        stays = new_charge or cell in self.lit
        in_shape = any(cell in shape for shape in self.shapes)
        for thing in list(piece.things):
            if thing.element.layer == "mark" or not stays:
                self.wound(thing, outright=True, by_shape=by_shape)
        if not stays or (new_charge and board.book.earning.keeper_cleared):
            board.done[piece.kind] += self.scoring.collects_charged or not piece.charge
            each = self.scoring.tile if in_shape else self.scoring.blasted
            self.points["shapes" if in_shape else "blasted"] += each * piece.worth
        if new_charge:
            board.arm(cell, new_charge)
            piece.lit = None
        elif not stays:
            del board.pieces[cell]
            self.cleared.add(cell)

    def shed(self):
        """A piece that was destroyed takes its covers with it."""
        for cell, piece in list(self.board.pieces.items()):
            body = any(thing.element.layer == "piece" for thing in piece.things)
            if not (body or piece.kind or piece.charge):
                for thing in list(piece.things):
                    self.wound(thing, outright=True)
                del self.board.pieces[cell]

    def wound(self, thing, outright=False, by_shape=False):
        board, element = self.board, thing.element
        timer = element.after_move == "counts_down"
        hits = (sum(thing.parts.values()) or thing.hits) if outright and not timer else 1
        names = {element.id, element.counts_as} - {None}
        board.done.update({("layers", name): hits for name in names})
        board.struck.add(thing)
        board.done["yield", element.id] += element.yields
        if by_shape or element.checked_by_blasts:
            board.hurt.add(element.id)
        self.points["elements"] += hits * element.hit_points
        self.hit.append(thing)
        if not element.permanent:
            thing.hits = max(thing.parts.values(), default=thing.hits - hits)
        if outright or timer or not thing.hits:
            board.take(thing)
            board.done.update(("destroy", name) for name in names)
            board.note({"counted as another": element.counts_as})
            self.points["elements"] += element.points
            board.gained += element.gives
            self.gone.append(thing)
            self.keys.update(each.id for each in board.sorts() if each.key in names)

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
                        self.hit_in(thing.cells, thing)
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

    def go_off(self, round_, link):
        """Says if anything was reached."""
        board = self.board
        waiting = {"hit": list(self.hit), "gone": list(self.gone)}
        for element, (why, things) in product(board.sorts(), waiting.items()):
            own = {
                each
                for each in things
                if each.element == element and (why, each) not in self.gone_off
            }
            for thing in sorted(own, key=lambda each: each.cells):
                self.gone_off.add((why, thing))
                effects = []
                if why == "gone" and element.blast:
                    effects.append(("burst", Effect(square=element.blast)))
                if charge := element.fires if why == "hit" else element.releases:
                    effects.append((charge, board.book.charges[charge].effect))
                    self.count_fired(charge)
                    board.note({"released": why == "gone"})
                for charge, effect in effects:
                    told, spared = {"element": element.id}, thing.cells if why == "hit" else ()
                    blast = round_.go_off(charge, effect, thing.cells, None, told, link, spared)
                    self.extend([blast.reached])
        return bool(round_.reached())
