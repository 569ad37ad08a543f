"""Where a seeker may fly."""

from .board import counted, counts_for


def targets(round_, own):
    """The cells of the first line that has any. `own` are those of an element that fires."""
    board, strike = round_.board, round_.strike
    names = [counted(each) for each in round_.unmet]
    subjects = {each.subject for each in round_.unmet} - {None}

    def wanted(it):
        leaves = any(board.leaves_in_the_end(it, name) for name in subjects)
        return (any(counts_for(it, name) for name in subjects) or leaves) and not it.extends

    def worth_it(cell):
        tile, things = strike.follow("burst", cell)
        acts = (not it.element.permanent or it.element.yields or it.element.fires for it in things)
        return tile or any(acts)

    def in_the_way(it):
        return it.layer in ("block", "piece", "cover") and not (it.permanent or it.cargo)

    free = board.cells - round_.reached().union(own)
    free = {cell for cell in free if not (round_.spares(cell) or round_.shuns(cell))}
    free = set(filter(worth_it, free))
    cargo = (it.cells[0] for it in board.things() if it.element.cargo and wanted(it.element))
    ahead = {board.ways.step(cell, board.ways.lasting_walls) for cell in cargo} - board.sealed
    lines = (
        lambda cell: board.has(cell, lambda it: it.layer == "floor" and wanted(it)),
        lambda cell: (
            cell in ahead
            or board.has(cell, lambda it: wanted(it) or it.after_move == "counts_down")
        ),
        lambda cell: board.tile(cell) in names,
        lambda cell: board.has(cell, in_the_way),
        lambda cell: True,
    )
    for line, test in enumerate(lines, 1):
        if found := set(filter(test, free)):
            board.met.add(f"sought by line {line}")
            return found
    return set()
