"""What a spawn point gives."""

from collections import Counter

from tilewright.engine.flow import Spawn

from .board import STRIDE, Piece, Thing, by_weight, ends_of, mix, pick
from .ways import number


def settings(board, point):
    return board.level.flow.spawns.get(point, Spawn())


def _weights(board, point):
    own = settings(board, point).weights
    weights = board.level.refill.weights if own is None else own
    return [weights.get(kind, 1) for kind in board.level.kinds]


def _on_board(board, supply):
    if supply.charge:
        return sum(piece.charge == supply.charge for piece in board.pieces.values())
    carried = (thing for piece in board.pieces.values() for thing in piece.things)
    return sum(thing.element.id == supply.element for thing in carried)


def _is_due(board, stock, supply, luck):
    there, given = _on_board(board, supply), board.given_in_wave[stock]
    reasons = {
        "keep": max(there, given) < supply.keep,
        "every": stock in board.owed,
        "chance": supply.chance and luck >> 17 < max(1, int(32768 * supply.chance + 0.5)),
    }
    most = len(board.cells) if supply.most is None else supply.most
    bars = {
        "most on the board": there >= most,
        "most in a wave": given >= most,
        "total": supply.total is not None and board.given[stock] >= supply.total,
    }
    due, barred = ({name for name, so in each.items() if so} for each in (reasons, bars))
    board.met |= (barred or due) if due else set()
    return due and not barred


def draw(board, point, cell):
    """Put a spawn point's next piece, if it has one, in a cell."""
    level, spawn, top = board.level, settings(board, point), board.ways.is_top(point)
    stream = board.key if top else board.pick(11, point.row)
    bits = mix(stream + (board.drawn[point] * 16 + point.col) * STRIDE)
    queue = level.refill.queues.get(point.col, "") if top else spawn.queue
    queued = queue[board.dequeued[point] :][:1]
    due = (
        (stock, supply)
        for place, (stock, supply) in enumerate(board.stocks_at(point))
        if queued != "*" and _is_due(board, stock, supply, pick(bits, 13, place))
    )
    stock, supply = next(due, (None, None))
    element = level.rulebook[supply.element] if supply and supply.element else None
    if queued == "*":
        board.dequeued[point] += 1
        board.add_core(cell)
    elif not (element and element.layer == "piece"):
        if not (queued or spawn.tiles or supply):
            return None
        if not queued and spawn.tiles and level.refill.then == "stop":
            board.run_out.add(point)
            return None
        board.dequeued[point] += len(queued)
        kind = queued or level.kinds[by_weight(bits >> 17, _weights(board, point))]
        worth = 1 + by_weight(bits % 32768, level.refill.worth) if level.refill.worth else 1
        board.pieces[cell] = Piece(kind, supply and supply.charge, worth, at_random=not queued)
    if element:
        board.add(Thing(element, (cell,), supply.hits, just_dispensed=True))
    if supply:
        board.given[stock] += 1
        board.given_in_wave[stock] += 1
        board.owed.discard(stock)
        board.met.add(f"dispensed a {element.layer if element else 'charge'}")
    board.drawn[point] += 1
    return board.pieces[cell], supply


def avoid_runs(board, drawn_by):
    """`drawn_by` has the spawn point of each cell's tile that was drawn at random in this wave."""
    waiting = {cell: board.pieces.pop(cell) for cell in sorted(drawn_by, key=number)}
    for cell, tile in waiting.items():
        board.pieces[cell], first = tile, tile.kind
        if not board.in_run(cell):
            continue
        ends, shares = [0, *ends_of(_weights(board, drawn_by[cell]))], Counter()
        for index, kind in enumerate(board.level.kinds):
            tile.kind = kind
            if not board.in_run(cell):
                shares[kind] = ends[index + 1] - ends[index]
        roll = board.pick(12, 256 * board.wave + number(cell)) * shares.total() >> 32
        tile.kind = list(shares.elements())[roll] if shares.total() else first
        board.met.add("redrawn")
