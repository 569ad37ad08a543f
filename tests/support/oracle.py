"""A slow second reading of docs/rules.md, cell by cell, that shares no code with the resolver.

It plays one move from a position, and leaves dealing and reshuffling to the resolver.
"""

from collections import Counter
from dataclasses import dataclass

from tilewright.engine import Cell, Position, Swap

U32 = 2**32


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


@dataclass
class Piece:
    kind: str  # "*" for a core
    charge: str | None = None
    worth: int = 1


class Oracle:
    def __init__(self, level, seed, position):
        self.level, self.seed = level, seed
        self.cells = set(level.cells())
        self.done, self.dequeued = Counter(), Counter()
        self.move, self.outcome = 0, "playing"
        self.appeared = "".join(position.board).count("*")
        self.adopt(position)

    def adopt(self, position):
        held = {cell: position[cell] for cell in self.cells}
        self.pieces = {
            cell: Piece(symbol, position.charges.get(cell), position.worth.get(cell, 1))
            for cell, symbol in held.items()
            if symbol in self.level.kinds + "*"
        }
        self.blocks = {cell: symbol for cell, symbol in held.items() if symbol in "12345#%"}
        self.jelly, self.locks = dict(position.jelly), set(position.locks)

    def symbol(self, cell):
        if cell in self.pieces:
            return self.pieces[cell].kind
        return self.blocks.get(cell, "_" if cell in self.cells else ".")

    def position(self):
        level, pieces = self.level, self.pieces
        board = tuple(
            "".join(self.symbol(Cell(row, col)) for col in range(level.cols))
            for row in range(level.rows)
        )
        progress = tuple(self.done[each.kind or each.type] for each in level.objectives)
        left = {
            "jelly": sum(self.jelly.values()),
            "locks": len(self.locks),
            "moss": "".join(board).count("%"),
            "crates": sum(symbol.isdigit() for symbol in self.blocks.values()),
        }
        return Position(
            board,
            {cell: piece.charge for cell, piece in pieces.items() if piece.charge},
            dict(self.jelly),
            frozenset(self.locks),
            {cell: piece.worth for cell, piece in pieces.items() if piece.worth > 1},
            self.done["score"],
            progress,
            tuple(
                left[each.type] if each.count is None else max(0, each.count - done)
                for each, done in zip(level.objectives, progress, strict=True)
            ),
        )

    def kind(self, cell):
        piece = self.pieces.get(cell)
        return piece.kind if piece and piece.kind != "*" else None

    def run_from(self, cell, down, across):
        run = []
        while self.kind(cell) and (not run or self.kind(cell) == self.kind(run[0])):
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
        self.pieces[a], self.pieces[b] = self.pieces[b], self.pieces[a]

    def is_legal(self, a, b):
        if any(cell not in self.pieces or cell in self.locks for cell in (a, b)):
            return False
        if not self.level.rules.swap_cores and not (self.kind(a) and self.kind(b)):
            return False
        self.exchange(a, b)
        matches = self.in_run(a) or self.in_run(b)
        self.exchange(a, b)
        return matches or bool(self.pieces[a].charge and self.pieces[b].charge)

    def legal_swaps(self):
        return [
            Swap(a, b)
            for a in sorted(self.pieces)
            for b in (Cell(a.row, a.col + 1), Cell(a.row + 1, a.col))
            if self.is_legal(a, b)
        ]

    def shapes(self):
        shapes = []
        for run in self.runs():
            joined = [shape for shape in shapes if any(set(run) & set(each) for each in shape)]
            shapes = [shape for shape in shapes if shape not in joined]
            shapes.append([run, *(each for shape in joined for each in shape)])
        return shapes

    def earned_by(self, shape, swapped):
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
        for choice in (swapped, candidates, cells):
            if free := [cell for cell in choice if cell in cells and cell not in self.locks]:
                return {min(free): charge}
        return {}

    def reach(self, at):
        test = {
            "row_beam": lambda cell: cell.row == at.row,
            "column_beam": lambda cell: cell.col == at.col,
            "burst": lambda cell: abs(cell.row - at.row) <= 1 and abs(cell.col - at.col) <= 1,
            "prism": lambda cell: self.kind(cell) == self.kind(at),
        }[self.pieces[at].charge]
        return set(filter(test, self.cells))

    def strike(self, wave, swapped):
        shapes = self.shapes()
        matched = {cell for shape in shapes for run in shape for cell in run}
        hit = set(matched)
        if swapped and all(self.pieces[cell].charge for cell in swapped):
            hit |= set(swapped)
        if not hit:
            return False
        keepers = {}
        for shape in shapes if self.level.rules.charges else ():
            keepers |= self.earned_by(shape, swapped)
        knocked = {near for cell in matched for near in cell.neighbours()}
        armed = {cell for cell, piece in self.pieces.items() if piece.charge} - self.locks
        while hit & armed:
            cell = (hit & armed).pop()
            armed.remove(cell)
            hit |= self.reach(cell)
            if self.pieces[cell].charge != "prism":
                knocked |= self.reach(cell)
        points = 60 * len(keepers)
        self.done["charges"] += len(keepers)
        for cell in hit:
            if cell in self.locks:
                self.locks.remove(cell)
                self.done["locks"] += 1
            elif cell not in self.blocks and self.symbol(cell) != "*":
                points += self.hit_cell(cell, keepers.get(cell))
        for cell in knocked & set(self.blocks):
            symbol = self.blocks[cell]
            if symbol in "1%":
                del self.blocks[cell]
                self.done["moss" if symbol == "%" else "crates"] += 1
            elif symbol != "#":
                self.blocks[cell] = str(int(symbol) - 1)
        self.done["score"] += points * min(wave, 6)
        return True

    def hit_cell(self, cell, new_charge):
        if cell in self.jelly:
            self.done["jelly"] += 1
            if layers := self.jelly.pop(cell) - 1:
                self.jelly[cell] = layers
        if new_charge:
            self.pieces[cell].charge = new_charge
        elif cell in self.pieces:
            piece = self.pieces.pop(cell)
            self.done[piece.kind] += 1
            return 20 * piece.worth
        return 0

    def shafts(self, col):
        """The stretches of a column within which pieces fall, top first."""
        shafts = [[]]
        for cell in sorted(cell for cell in self.cells if cell.col == col):
            if cell not in self.blocks and cell not in self.locks:
                shafts[-1].append(cell)
            elif self.level.rules.fall == "slide":
                shafts.append([])
        return shafts

    def deliver(self, col):
        column = [cell for cell in self.cells if cell.col == col and self.symbol(cell) != "#"]
        if not column or self.symbol(max(column)) != "*":
            return False
        del self.pieces[max(column)]
        self.done.update(cores=1, score=400)
        return True

    def fall(self, col):
        for shaft in self.shafts(col):
            pieces = [self.pieces.pop(cell) for cell in shaft if cell in self.pieces]
            self.pieces.update(zip(reversed(shaft), reversed(pieces), strict=False))
        if self.deliver(col):
            self.fall(col)

    def pick(self, purpose, index):
        return mix(mix(self.key ^ purpose) + index * 0x61C88647)

    def refill(self, col):
        """Returns the last cell drawn at random."""
        refill, last = self.level.refill, None
        while waiting := [cell for cell in self.shafts(col)[0] if cell not in self.pieces]:
            bits = mix(self.key + (self.drawn[col] * 16 + col) * 0x61C88647)
            self.drawn[col] += 1
            if queue := refill.queues.get(col, "")[self.dequeued[col] :]:
                kind = queue[0]
                self.dequeued[col] += 1
                self.appeared += kind == "*"
            elif refill.then == "stop":
                self.outcome = "queue_empty"
                break
            else:
                weights = [refill.weights.get(kind, 1) for kind in self.level.kinds]
                kind, last = self.level.kinds[by_weight(bits >> 17, weights)], waiting[-1]
            worth = 1 + by_weight(bits % 32768, refill.worth) if refill.worth and kind != "*" else 1
            self.pieces[waiting[-1]] = Piece(kind, None, worth)
            self.deliver(col)
        return last

    def enter_core(self, wave, draws):
        supply = self.level.cores
        on_board = sum(piece.kind == "*" for piece in self.pieces.values())
        if not supply or self.appeared >= supply.total or on_board >= supply.at_once:
            return None
        doors = [c for c in draws if c and (supply.columns is None or c.col in supply.columns)]
        if not doors:
            return None
        door = doors[self.pick(1, wave) * len(doors) >> 32]
        self.pieces[door] = Piece("*")
        self.appeared += 1
        return door

    def slide(self, first_side):
        hungry = {cell for cell in self.cells if self.symbol(cell) == "_"}
        resting, moved = set(self.pieces) - self.locks, False
        for side in (first_side, -first_side):
            for cell in sorted(hungry):
                if (source := Cell(cell.row - 1, cell.col - side)) in resting:
                    self.pieces[cell] = self.pieces.pop(source)
                    resting.remove(source)
                    hungry.remove(cell)
                    moved = True
        return moved

    def settle(self, wave):
        columns, entered = range(self.level.cols), False
        for turn in range(4096):
            for col in columns:
                self.fall(col)
            draws = [self.refill(col) for col in columns]
            if self.outcome != "playing":
                return
            if not entered and (door := self.enter_core(wave, draws)):
                entered = True
                if self.deliver(door.col):
                    continue
            side = 1 if self.pick(2, wave * 4096 + turn) >> 31 else -1
            if self.level.rules.fall != "slide" or not self.slide(side):
                return

    def grow_moss(self):
        moss = [cell for cell, symbol in self.blocks.items() if symbol == "%"]
        near = {each for cell in moss for each in cell.neighbours()} - self.locks
        prey = [cell for cell in near if self.kind(cell) and not self.pieces[cell].charge]
        if prey:
            cell = sorted(prey, key=lambda cell: cell[::-1])[self.pick(3, 0) * len(prey) >> 32]
            del self.pieces[cell]
            self.blocks[cell] = "%"

    def play(self, swap):
        """Play a legal swap, and return the position after each finished wave."""
        self.move += 1
        self.key = mix(mix(self.seed + 0x61C88647) + self.move)
        self.drawn, moss, waves = Counter(), self.done["moss"], []
        self.exchange(*swap)
        while self.strike(len(waves) + 1, () if waves else swap):
            self.settle(len(waves) + 1)
            if self.outcome != "playing":
                return waves
            waves.append(self.position())
        if self.level.objectives and not any(waves[-1].remaining):
            self.outcome = "won"
        elif self.move == self.level.moves:
            self.outcome = "lost"
        elif self.done["moss"] == moss:
            self.grow_moss()
        return waves
