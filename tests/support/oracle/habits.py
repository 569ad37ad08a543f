"""What elements do after a move."""

from .ways import one_of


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
    awake = [thing for element in timers for thing in _awake(board, element)]
    ticking = [thing for thing in awake if not thing.just_dispensed]
    board.note({"a new countdown was spared": len(ticking) < len(awake)})
    for thing in ticking:
        thing.hits -= 1
    return any(thing.hits == 0 for thing in ticking)


def _due(board, element):
    board.clocks[element.id] = (board.clocks[element.id] + 1) % element.every
    return board.clocks[element.id] == 0


def _steps_from(board, sources, reach):
    """To each cell within reach, across holes and whatever is in the cells."""
    steps = dict.fromkeys(sources, 0)
    for step in range(1, reach + 1):
        for cell in [cell for cell in steps if steps[cell] == step - 1]:
            for each in cell.neighbours():
                if board.parted(cell, each, "stops_spreading"):
                    board.met.add("a wall stopped spreading")
                elif each in board.level:
                    steps.setdefault(each, step)
    return steps


def spread_and_make(board):
    taken = 0

    def take(sources, reach, element, hits):
        nonlocal taken
        steps = {
            cell: max(1, far)
            for cell, far in _steps_from(board, sources, reach).items()
            if board.plain(cell) and board.has_room(cell, element)
        }
        if prey := [cell for cell in steps if steps[cell] == min(steps.values())]:
            board.put(element, one_of(prey, board.pick(3, taken)), hits)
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
