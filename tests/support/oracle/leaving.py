"""What destroyed elements leave."""

from .board import Piece
from .firing import within
from .ways import nth, number

CLASSIC_FIRST = {"row_beam": 0, "column_beam": 1, "burst": 2, "prism": 3}


def opened(board, thing):
    until = thing.until or thing.element.until
    return until is not None and board.progress(until) >= until.count


def leave(board, gone):
    for element in (each for each in board.sorts() if each.leaves):
        left = element.leaves
        own = [thing.cells for thing in gone if thing.element == element]
        areas = [within(board, cells, int(left.around)) for cells in sorted(own)]
        if left.up_to:
            for cell in (cell for area in areas for cell in area if not _sealed(board, cell)):
                _add_to_floor(board, left, cell)
            continue
        for cell in sorted(set().union(*areas)):
            if left.wanted:
                if board.vacant(cell):
                    _leave_wanted(board, cell)
            elif left.element:
                if board.has_room(cell, other := board.book[left.element]):
                    board.put(other, cell, left.hits)
            elif board.plain(cell) or board.vacant(cell):
                _leave_tile(board, cell, left.kind, left.charge)


def _sealed(board, cell):
    """By a block that play has added, too."""
    lasting = board.has(cell, lambda it: it.layer == "block" and it.permanent)
    return lasting and cell not in board.level.flow.conveyors


def _add_to_floor(board, left, cell):
    floor = board.book[left.element]
    if there := next((it for it in board.stack(cell) if it.element == floor), None):
        board.note({"added to a floor": there.hits < left.up_to})
        there.hits = max(there.hits, min(left.up_to, there.hits + left.hits))
    else:
        board.put(floor, cell, left.hits)


def _leave_tile(board, cell, kind=None, charge=None):
    kind = kind if kind in tuple(board.level.kinds) else None
    if kind or not charge or board.vacant(cell):
        roll = board.pick(8, 256 * board.wave + number(cell)) >> 17
        board.pieces[cell] = Piece(kind or board.draw_kind(roll))
    board.arm(cell, charge)


def _choices(board):
    unmet = [each for each in board.level.objectives if each.count and board.remaining(each)]
    shut = [
        thing.until or element.until
        for element in board.sorts()
        if element.until and element.layer != "wall"
        for thing in board.things(element)
        if not opened(board, thing)
    ]
    return [
        each
        for each in (*unmet, *shut)
        if each.kind in tuple(board.level.kinds) or each.charge or board.element_for(each)
    ]


def _leave_wanted(board, cell):
    index, choices = 256 * board.wave + number(cell), _choices(board)
    if not choices:
        _leave_tile(board, cell)
    elif (count := nth(choices, board.pick(20, index))).kind:
        _leave_tile(board, cell, count.kind)
        board.met.add("left a wanted kind")
    elif count.charge:
        halves = {count.charge, count.partner} - {None}
        charges = halves | {board.book.charges[each].turned for each in halves} - {None}
        in_order = sorted(charges, key=lambda each: (CLASSIC_FIRST.get(each, 4), each))
        _leave_tile(board, cell, charge=nth(in_order, board.pick(21, index)))
        board.met.add("left a wanted charge")
    else:
        element = board.book[board.element_for(count)]
        if element.layer in ("mark", "cover"):
            _leave_tile(board, cell)
        if board.has_room(cell, element):
            board.put(element, cell, _first_hits(board, element))
            board.met.add("left a wanted element")


def _first_hits(board, element):
    if element.after_move != "counts_down":
        return 1
    puts = [it for each in board.sorts() for it in (*board.made_by(each), each.leaves) if it]
    given = (*board.level.placed, *board.stocks.values(), *puts)
    return max((it.hits for it in given if it.element == element.id), default=element.hits)
