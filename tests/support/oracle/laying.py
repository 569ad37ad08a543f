"""Deals and reshuffles, as docs/deals.md gives them."""

from collections import Counter
from itertools import count, pairwise, product
from math import inf

from tilewright.engine import Cell
from tilewright.engine.flow import Spawn

from .board import STRIDE, by_weight, ends_of, holds, mix, pick, travels
from .sight import board_key, with_flow
from .ways import nth, number, one_of

SIDES = (0, -1), (-1, 0), (0, 1), (1, 0)
LINES = [(-1, 1, side) for side in SIDES] + [(1, 2, side) for side in SIDES]


def _off(cell, side, times=1):
    return Cell(cell.row + times * side[0], cell.col + times * side[1])


class Spent(Exception):
    """An attempt has taken all of its steps."""


class Laying:
    def __init__(self, board, cells, key, stock, odds):
        self.board, self.cells, self.stock, self.odds = board, sorted(cells), stock, odds
        self.rolls = (pick(key, 4, n) for n in count(1))
        self.staying = {cell: kind for cell, kind in board.kinds().items() if cell not in cells}
        self.most, self.allowance = (3000, 150_000) if len(cells) > 12 else (inf, inf)
        self.cautious = {}

    def in_shape(self, cell, kind):
        def kind_at(at):
            return kind if at == cell else self.laid.get(at)

        return self.board.in_shape(cell, kind_at)

    def spend(self):
        if self.steps == self.most:
            raise Spent
        self.steps += 1
        self.allowance -= 1

    def lay(self):
        self.spend()
        kinds = [kind for kind in self.board.level.kinds if self.left[kind]]
        fitting = {
            cell: [kind for kind in kinds if not self.in_shape(cell, kind)]
            for cell in self.cells
            if cell not in self.laid
        }
        if not fitting:
            return True
        cell = min(fitting, key=lambda cell: min(2, len(fitting[cell])))
        untried = fitting[cell]
        while untried:
            if (kind := self.cautious.get(cell)) not in untried:
                odds = [self.odds(kind, self.left[kind]) for kind in untried]
                roll = next(self.rolls) * sum(odds) >> 32
                kind = next(it for n, it in enumerate(untried) if roll < sum(odds[: n + 1]))
            untried.remove(kind)
            self.laid[cell] = kind
            self.left[kind] -= 1
            if self.lay():
                return True
            self.spend()
            self.board.met.add("a tile was taken back")
            self.left[self.laid.pop(cell)] += 1
        return False

    def attempt(self, planted=()):
        """The kind for each open cell, or None."""
        planted = dict(planted)
        self.laid, self.steps = self.staying | planted, 0
        self.left = self.stock - Counter(planted.values())
        try:
            done = not any(self.in_shape(*each) for each in planted.items()) and self.lay()
        except Spent:
            done = False
        return {cell: self.laid[cell] for cell in self.cells} if done else None

    def plant(self, choices):
        for planted in choices:
            if (layout := self.attempt(planted)) is not None:
                return layout, planted
            if self.allowance <= 0:
                break
        return None, None

    def can_swap(self, a, b):
        board = self.board
        return board.loose(a) and board.loose(b) and (min(a, b), max(a, b)) not in board.walls

    def swaps(self):
        board, offset = self.board, next(self.rolls)
        gaps = (Cell(*divmod((offset + i) % 256, 16)[::-1]) for i in range(256))
        kinds = [kind for i in range(8) for kind in board.level.kinds[(offset + i) % 8 :][:1]]
        for gap, (*far, way), side in product(filter(board.loose, gaps), LINES, SIDES):
            line, mover = [_off(gap, way, each) for each in far], _off(gap, side)
            parted = any(board.parted(*it, "stops_runs") for it in pairwise(sorted([gap, *line])))
            if parted or mover in line or not self.can_swap(gap, mover):
                continue
            for kind in kinds:
                new = [cell for cell in (mover, *line) if self.staying.get(cell) != kind]
                if set(new) <= set(self.cells) and len(new) <= self.stock[kind]:
                    board.met.add("a swap was planted")
                    yield dict.fromkeys(new, kind)

    def charges(self):
        board = self.board
        armed = Counter(board.tile(cell) for cell in self.cells if board.charge(cell))
        for one, other in product(board.level.kinds, repeat=2):
            for cell, side in product(sorted(self.cells, key=number), SIDES[:2]):
                beside = _off(cell, side)
                enough = Counter([one, other]) <= armed
                if enough and beside in self.cells and self.can_swap(cell, beside):
                    board.met.add("charges were planted")
                    yield {cell: one, beside: other}


def _counts(board, a, b):
    """As a move, though a settled opening may have a shape standing."""
    return a == b or board.kind(a) != board.kind(b) or board.fires(a, b)


def _draws_on(board, point):
    """Whether a deal goes on from this spawn point's draws."""
    level = board.level
    usual = level.routes.spawns[point] == Spawn() and board.ways.is_top(point)
    simple = level.refill.then != "stop" and level.rules.fall != "through"
    return not with_flow(level) or (usual and simple)


def deal(board, cells):
    """Says whether a run could be avoided."""
    level = board.level
    ends = [0, *ends_of([level.refill.weights.get(kind, 1) for kind in level.kinds])]
    shares = {kind: ends[n + 1] - ends[n] for n, kind in enumerate(level.kinds)}
    stock = Counter({kind: 999 for kind in shares if shares[kind]})
    laying = Laying(board, cells, board.key, stock, lambda kind, _: shares[kind])

    def write(layout):
        for cell, kind in layout.items():
            board.pieces[cell].kind = kind

    for _ in range(20 if level.rules.dead == "deal" else 1):
        if (layout := laying.attempt()) is None:
            return False
        write(layout)
        if any(_counts(board, *swap) for swap in board.legal_swaps()):
            break
    else:
        write(laying.plant(laying.swaps())[0] or {})
    drawn = Counter({at.col: n for at, n in board.drawn.items() if _draws_on(board, at)})
    for cell in sorted(cells, reverse=True) if level.refill.worth else ():
        bits = mix(board.key + (16 * drawn[cell.col] + cell.col) * STRIDE)
        board.pieces[cell].worth = 1 + by_weight(bits % 32768, level.refill.worth)
        drawn[cell.col] += 1
    return True


def _free(board):
    def keeps(it):
        return holds(it) or travels(it) or not it.in_runs

    return [cell for cell in sorted(board.pieces) if not board.has(cell, keeps)]


def _restore(board, pieces):
    for cell, piece in pieces.items():
        board.land(piece, cell)


def _deal_again(board):
    cells = list(filter(board.plain, _free(board)))
    was = {cell: (board.pieces[cell].kind, board.pieces[cell].worth) for cell in cells}
    if deal(board, cells) and board.legal_swaps():
        board.met.add("dealt again")
        return True
    for cell, (kind, worth) in was.items():
        board.pieces[cell].kind, board.pieces[cell].worth = kind, worth
    return False


def _rearrange(board, key):
    dead = {cell: board.pieces[cell] for cell in _free(board) if board.tile(cell)}
    stock = Counter(tile.kind for tile in dead.values())
    laying = Laying(board, dead, key, stock, lambda _, left: left * left)

    def move(layout, paired=()):
        unmoved = dict(dead)
        for cell in sorted(layout, key=lambda cell: (cell not in paired, cell)):
            fit = [
                at
                for at, tile in unmoved.items()
                if tile.kind == layout[cell] and (tile.charge or cell not in paired)
            ]
            board.land(unmoved.pop(one_of(fit, next(laying.rolls))), cell)
        if not (legal := board.legal_swaps()):
            _restore(board, dead)
        return bool(legal)

    if (layout := laying.attempt()) is None:
        laying.cautious = {cell: tile.kind for cell, tile in dead.items()}
        board.met.add("cautious")
    elif move(layout):
        return True
    if (layout := laying.plant(laying.swaps())[0]) is not None:
        return move(layout)
    laying.allowance = max(laying.allowance, 150_000)
    layout, paired = laying.plant(laying.charges())
    return layout is not None and move(layout, paired)


def _would_fall(board, cell):
    def empty(at):
        return board.vacant(at) and not board.has(at, holds)

    def obstacle(at):
        return board.blocked(at) or board.has(at, lambda it: holds(it) or not it.falls)

    near = product((-1, 0, 1), repeat=2) if with_flow(board.level) else ((1, -1), (1, 1))
    passed, to = set(), board.ways.step(cell, board.ways.lasting_walls)
    while board.level.rules.fall == "through" and to and to not in passed and obstacle(to):
        passed.add(to)
        to = board.ways.step(to, board.ways.lasting_walls)
    return any(map(empty, [to, *(_off(cell, side) for side in near)]))


def _trade(board, key):
    """Says whether any piece took part."""
    sorts = (cell for cell in _free(board) if board.has(cell, lambda it: it.reshuffled))
    waiting = [cell for cell in sorts if not _would_fall(board, cell)]
    for done, cell in enumerate(waiting):
        barred = board.ways.exits if board.has(cell, lambda it: it.cargo) else ()
        if tiles := [at for at in _free(board) if board.tile(at) and at not in barred]:
            bits = pick(key, 4, 2**32 - len(waiting) + done)
            board.exchange(cell, nth(sorted(tiles, key=number), bits))
            board.met.add("a piece was reshuffled")
    return bool(waiting)


def revive(board):
    """Lay a dead board out again. Says whether that could be done."""
    if board.level.rules.dead == "deal" and _deal_again(board):
        return True
    key, dead = board_key(board) + board.move, dict(board.pieces)
    if _trade(board, key) and _rearrange(board, key):
        return True
    _restore(board, dead)
    return _rearrange(board, key)
