"""The conveyors' step."""

from .board import holds


def _belts(conveyors):
    belts = []
    for cell in conveyors:
        if not any(cell in belt for belt in belts):
            belts.append([cell])
            while (cell := conveyors[cell]) != belts[-1][0]:
                belts[-1].append(cell)
    return belts


def _rides(element):
    """Of those that no piece carries."""
    return element.layer == "block" or holds(element)


def _jams(element):
    return _rides(element) and (element.size != (1, 1) or "count" in element.hurt_by)


def convey(board):
    """Returns the steps of the belts that moved."""
    conveyors, steps = board.level.flow.conveyors, {}
    for belt in _belts(conveyors):
        if any(board.has(cell, _jams) for cell in belt):
            board.met.add("a belt waited")
        else:
            steps |= {cell: conveyors[cell] for cell in belt}
    pieces = {steps[cell]: board.pieces.pop(cell) for cell in steps if cell in board.pieces}
    riders = [thing for cell in steps for thing in board.fixed[cell] if _rides(thing.element)]
    for thing in riders:
        lasting = thing.element.layer == "block" and thing.element.permanent
        floored = board.has(thing.cells[0], lambda it: it.layer == "floor")
        board.note({"a floor under a permanent block": lasting and floored})
        board.take(thing)
        thing.cells = (steps[thing.cells[0]],)
        board.add(thing)
        board.met.add(f"conveyed a {thing.element.layer}")
    for cell, piece in pieces.items():
        board.land(piece, cell)
    return steps
