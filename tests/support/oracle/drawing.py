"""What a spawn point gives."""

from collections import Counter
from fractions import Fraction

from tilewright.engine import Cell
from tilewright.engine.flow import Spawn

from .board import STRIDE, Piece, Thing, by_weight, ends_of, mix, pick
from .ways import nth, number


def settings(board, point):
    return board.level.flow.spawns.get(point, Spawn())


def weights_at(board, point):
    own = settings(board, point).weights
    weights = board.level.refill.weights if own is None else own
    return [weights.get(kind, 1) for kind in board.level.kinds]


def _ways(board, supply):
    twin = supply.either_way and board.book.charges[supply.charge].turned
    return supply.charge, twin or supply.charge


def _on_board(board, supply):
    if supply.charge:
        return sum(it.charge in _ways(board, supply) and not it.lit for it in board.pieces.values())
    carried = (thing for piece in board.pieces.values() for thing in piece.things)
    return sum(thing.element.id == supply.element for thing in carried)


def _odds(board, supply):
    """In 32,768."""
    level = board.level
    if not supply.rising:
        return supply.chance and max(1, int(32768 * supply.chance + 0.5))
    spent = board.move * (Fraction(str(level.rules.seconds_per_move)) if level.timed else 1)
    return max(1, 32768 // max(1, int(level.budget + board.gained - spent)))


def _is_due(board, stock, supply, luck, dealing=False):
    there, given = _on_board(board, supply), board.given_in_wave[stock]
    reasons = {
        "keep": max(there, given) < supply.keep and not dealing,
        "every": stock in board.owed,
        "rising" if supply.rising else "chance": luck >> 17 < _odds(board, supply),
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

    def due(wraps):
        return [
            (stock, supply)
            for place, (stock, supply) in enumerate(board.stocks_at(point))
            if supply.wraps == wraps and _is_due(board, stock, supply, pick(bits, 13, place))
        ]

    choices = (queued != "*" and due(wraps=False)) or [(None, None)]
    stock, supply = nth(choices, pick(bits, 22, 0) if level.rules.dispenses == "random" else 0)
    board.note({"dispensed at random": (stock, supply) != choices[0]})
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
        kind = queued or level.kinds[by_weight(bits >> 17, weights_at(board, point))]
        worth = 1 + by_weight(bits % 32768, level.refill.worth) if level.refill.worth else 1
        board.pieces[cell] = Piece(kind, None, worth, at_random=not queued)
    if supply:
        _give(board, stock, supply, cell, bits)
    if not (element and element.layer == "cover") and (covers := due(wraps=True)):
        _give(board, *covers[0], cell, bits)
        board.note({"wrapped": True, "wrapped a supply": supply})
        supply = supply or covers[0][1]
    board.drawn[point] += 1
    return board.pieces[cell], supply


def _give(board, stock, supply, cell, bits):
    element = supply.element and board.book[supply.element]
    if element:
        board.add(Thing(element, (cell,), supply.hits, just_dispensed=True))
    else:
        board.arm(cell, _ways(board, supply)[pick(bits, 23, 0) >> 31])
        board.note({"came as its twin": board.charge(cell) != supply.charge})
    board.last_given[stock] = board.move
    board.given[stock] += 1
    board.given_in_wave[stock] += 1
    board.owed.discard(stock)
    board.met.add(f"dispensed a {element.layer if element else 'charge'}")


def deal_supplies(board):
    board.given_in_wave = Counter()
    for cell in sorted(filter(board.plain, board.level.cells("?")), key=number):
        for place, (stock, supply) in enumerate(board.stocks.items()):
            if supply.element and board.book[supply.element].cargo and cell in board.ways.exits:
                continue
            bits = board.pick(19, number(cell))
            if supply.dealt and _is_due(board, stock, supply, pick(bits, 13, place), dealing=True):
                _give(board, stock, supply, cell, bits)
                board.met.add("a supply was dealt")
                break


def _ruled_out(board, cell, before):
    """Whether a tile may not have its kind. `before` is that of the last one looked at."""
    kind, draws = board.tile(cell), board.level.rules.draws
    if draws == "no_third":
        return any(
            all(board.kind(Cell(cell.row - n * up, cell.col - n * left)) == kind for n in (1, 2))
            for up, left in ((0, 1), (1, 0))
        )
    return kind == before if draws == "no_repeats" else board.in_shape(cell)


def draw_again(board, drawn_by):
    """`drawn_by` has the spawn point of each cell's tile that was drawn at random in this wave."""
    tiles = sorted(filter(board.kind, drawn_by), key=number)
    waiting, before = {cell: board.pieces.pop(cell) for cell in tiles}, None
    for cell, tile in waiting.items():
        board.pieces[cell], first = tile, tile.kind
        if _ruled_out(board, cell, before):
            ends, shares = [0, *ends_of(weights_at(board, drawn_by[cell]))], Counter()
            for index, kind in enumerate(board.level.kinds):
                tile.kind = kind
                if not _ruled_out(board, cell, before):
                    shares[kind] = ends[index + 1] - ends[index]
            roll = board.pick(12, 256 * board.wave + number(cell)) * shares.total() >> 32
            tile.kind = list(shares.elements())[roll] if shares.total() else first
            board.met |= {"redrawn", board.level.rules.draws}
        before = tile.kind
