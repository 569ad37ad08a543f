"""What elements do after a move."""


def _awake(board, element):
    return [
        thing
        for thing in board.things(element)
        if not any(
            over.element.layer == "cover" and over.element.shields
            for cell in thing.cells
            for over in board.stack(cell)[: board.stack(cell).index(thing)]
        )
    ]


def count_down(board):
    """Says if one ran out."""
    timers = [each for each in board.sorts() if each.after_move == "counts_down"]
    ticking = [thing for element in timers for thing in _awake(board, element)]
    for thing in ticking:
        thing.hits -= 1
    return any(thing.hits == 0 for thing in ticking)


def _due(board, element):
    board.clocks[element.id] = (board.clocks[element.id] + 1) % element.every
    return board.clocks[element.id] == 0


def spread_and_make(board):
    taken = 0

    def take(sources, reach, element, hits):
        nonlocal taken
        steps = {
            cell: max(1, min(abs(cell.row - at.row) + abs(cell.col - at.col) for at in sources))
            for cell in board.cells
            if sources and board.plain(cell) and board.has_room(cell, element)
        }
        nearest = min([*steps.values(), reach])
        prey = sorted((cell for cell in steps if steps[cell] == nearest), key=lambda c: c[::-1])
        if prey:
            board.put(element, prey[board.pick(3, taken) * len(prey) >> 32], hits)
            taken += 1

    for element in (each for each in board.sorts() if each.after_move == "spreads"):
        if element.id in board.hurt:
            board.clocks[element.id] = 0
        elif _due(board, element):
            take([thing.cells[0] for thing in _awake(board, element)], 1, element, 1)
    for element in (each for each in board.sorts() if each.after_move == "makes"):
        made = element.makes
        for thing in _awake(board, element) if _due(board, element) else ():
            for _ in range(made.amount):
                take(thing.cells, made.reach, board.level.rulebook[made.element], made.hits)
