"""The board's key, as docs/deals.md gives it."""

from tilewright.engine.flow import STRAIGHT
from tilewright.engine.identity import plays_classic

from .board import STRIDE, U32, holds, mix, travels
from .drawing import weights_at

CODES = {"row_beam": 1, "column_beam": 2, "burst": 4, "prism": 8}
LAYERS_SEEN = {"jelly": 3, "crate": 5, "moss": 1, "lock": 1}


def with_flow(level):
    rests = level.rules.holes == "rest" and "." in "".join(level.board)
    return bool(level.flow != STRAIGHT or level.walls or level.rules.draws != "weighted" or rests)


def _plane(cells):
    cells = list(cells)
    return [sum(1 << cell.row for cell in cells if cell.col == col) for col in range(16)]


def _bits(numbers, planes):
    return [_plane(at for at, n in numbers.items() if n >> bit & 1) for bit in range(planes)]


def _classic_planes(board):
    level, pieces = board.level, board.pieces
    tiles = {cell: it for cell, it in pieces.items() if it.kind}
    others = sorted(set(level.charge_sorts) - CODES.keys())
    codes = CODES | dict(zip(others, (n for n in range(16) if n.bit_count() > 1), strict=False))
    yield _plane(tiles)
    yield from _bits({cell: level.kinds.index(it.kind) for cell, it in tiles.items()}, 3)
    yield _plane(pieces.keys() - tiles.keys())
    yield from _bits({cell: codes[it.charge] for cell, it in pieces.items() if it.charge}, 4)
    yield from (_plane(cell for cell, it in tiles.items() if it.worth > n) for n in (1, 2))
    for name, layers in LAYERS_SEEN.items():
        things = board.things(board.book[name])
        yield from (_plane(it.cells[0] for it in things if it.hits > n) for n in range(layers))


def _loops(board):
    ways = board.ways

    def onward(cell):
        sides = (1, -1) if board.level.rules.fall == "slide" else ()
        slides = {ways.slide(cell, side, ways.lasting_walls) for side in sides}
        slides = {to for to in slides if to and not ways.leads_back(to, cell)}
        closed = set() if board.level.rules.fall == "through" else board.sealed
        return {ways.step(cell, ways.lasting_walls), *slides} - closed - {None}

    for entry in ways.portals:
        found = onward(entry) & {ways.portals[entry]}
        while more := set().union(*map(onward, found)) - found:
            found |= more
        yield entry in found


def _own_planes(board, element, things):
    timer, level = element.after_move == "counts_down", board.level
    at = {cell: it for it in things for cell in it.cells[: 1 if element.layer == "wall" else None]}
    hits = {cell: it.parts.get(cell, it.hits) for cell, it in at.items()}
    yield _plane(at)
    planes = (level.sorts[element.id] - (not timer)).bit_length()
    yield from _bits({cell: max(0, n - (not timer)) for cell, n in hits.items()}, planes)
    if element.hits_apart:
        yield _plane(cell for cell in hits if not hits[cell])
    if element.restarts:
        yield from _bits({cell: it.clock for cell, it in at.items()}, 4)
    if element.by_kind:
        yield from _bits({cell: level.kinds.index(it.kind) for cell, it in at.items()}, 3)
    if timer and any(it.element == element.id for it in board.stocks.values()):
        yield _plane(cell for cell, it in at.items() if it.just_dispensed)


def _later_planes(board):
    level, sorts = board.level, board.sorts()
    if with_flow(level):
        blank = sum(_loops(board))
        if level.rules.draws != "weighted":
            usual = tuple(level.refill.weights.get(kind, 1) for kind in level.kinds)
            mixes = {tuple(weights_at(board, point)) for point in level.routes.spawns}
            blank += 1 + len(mixes - {usual}).bit_length()
        yield from [_plane(())] * blank

    def how_fixed(it):
        if it.layer in ("piece", "mark") or travels(it):
            return 0
        return 1 if level.flow.conveyors and (it.layer == "block" or holds(it)) else 2

    for element in sorted(sorts, key=how_fixed):
        things = board.things(element)
        if element.layer == "wall":
            right = [it for it in things if it.cells[0].row == it.cells[1].row]
            yield from _own_planes(board, element, right)
            things = [it for it in things if it not in right]
        yield from _own_planes(board, element, things)
    for element in (*sorts, *(it for it in sorts if it.layer == "wall")):
        yield [board.clocks[element.id]] * 16


def board_key(board):
    planes = [
        *_classic_planes(board),
        *(() if plays_classic(board.level) else _later_planes(board)),
    ]
    key = 0
    for col in range(16):
        bits = (col + 1) * STRIDE
        for plane in planes:
            bits = mix(bits + plane[col])
        key += bits
    return key % U32
