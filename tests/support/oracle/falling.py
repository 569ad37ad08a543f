"""A wave's second half: falling, sliding, refill and delivery."""

from tilewright.engine import Cell

from .board import Piece, Thing, by_weight, holds, mix, travels


def _fixed(board, cell):
    return board.has(cell, lambda it: it.layer == "block" or holds(it) or not it.falls)


def _shafts(board, col):
    """The stretches of a column within which pieces fall, top first."""
    shafts = [[]]
    for cell in sorted(cell for cell in board.cells if cell.col == col):
        if not _fixed(board, cell):
            shafts[-1].append(cell)
        elif board.level.rules.fall == "slide":
            shafts.append([])
    return shafts


def _floor(board, col):
    return max((cell for cell in board.cells - board.sealed if cell.col == col), default=None)


def _ready(board, col):
    """The cargo that can leave a column."""
    floor = _floor(board, col)
    if floor is None or board.has(floor, lambda it: holds(it) or travels(it)):
        return None
    return next((thing for thing in board.stack(floor) if thing.element.cargo), None)


def _deliver(board, col):
    if not (cargo := _ready(board, col)):
        return False
    del board.pieces[cargo.cells[0]]
    board.done["deliver", cargo.element.id] += 1
    board.done["score"] += cargo.element.points
    return True


def _fall(board, col):
    for shaft in _shafts(board, col):
        pieces = [board.pieces.pop(cell) for cell in shaft if cell in board.pieces]
        for cell, piece in zip(reversed(shaft), reversed(pieces), strict=False):
            board.land(piece, cell)
    if _deliver(board, col):
        _fall(board, col)


def _add_core(board, cell):
    board.add(Thing(board.level.rulebook["core"], (cell,)))
    board.appeared += 1


def _refill(board, col):
    """Returns the last cell drawn at random."""
    refill, last, shaft = board.level.refill, None, _shafts(board, col)[0]
    while waiting := [cell for cell in shaft if cell not in board.pieces]:
        bits = mix(board.key + (board.drawn[col] * 16 + col) * 0x61C88647)
        board.drawn[col] += 1
        if queue := refill.queues.get(col, "")[board.dequeued[col] :]:
            kind = queue[0]
            board.dequeued[col] += 1
        elif refill.then == "stop":
            board.outcome = "queue_empty"
            break
        else:
            kind, last = board.draw_kind(bits >> 17), waiting[-1]
        if kind == "*":
            _add_core(board, waiting[-1])
            _deliver(board, col)
        else:
            worth = 1 + by_weight(bits % 32768, refill.worth) if refill.worth else 1
            board.pieces[waiting[-1]] = Piece(kind, None, worth)
    return last


def _enter_core(board, wave, draws):
    supply = board.level.cores
    if not supply or board.appeared >= supply.total:
        return False
    doors = [c for c in draws if c and (supply.columns is None or c.col in supply.columns)]
    if not doors or len(board.things(board.level.rulebook["core"])) >= supply.at_once:
        return False
    _add_core(board, doors[board.pick(1, wave) * len(doors) >> 32])
    return True


def _slide(board, first_side):
    hungry = {cell for cell in board.cells if board.vacant(cell) and not _fixed(board, cell)}
    if not hungry:
        return False
    resting, moved = {cell for cell in board.pieces if not _fixed(board, cell)}, False
    for side in (first_side, -first_side):
        for cell in sorted(hungry):
            if (source := Cell(cell.row - 1, cell.col - side)) in resting:
                board.land(board.pieces.pop(source), cell)
                resting.remove(source)
                hungry.remove(cell)
                moved = True
    return moved


def settle(board, wave):
    columns, entered = range(board.level.cols), False
    for turn in range(4096):
        for col in columns:
            _fall(board, col)
        draws = [_refill(board, col) for col in columns]
        if board.outcome != "playing":
            return
        if not entered and _enter_core(board, wave, draws):
            entered = True
            if any(_ready(board, col) for col in columns):
                continue
        side = 1 if board.pick(2, wave * 4096 + turn) >> 31 else -1
        if board.level.rules.fall != "slide" or not _slide(board, side):
            return
