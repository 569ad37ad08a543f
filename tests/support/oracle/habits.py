"""What elements do after a move."""

from itertools import product

from tilewright.engine import Cell

from .board import holds
from .ways import SHIFTS, one_of


def _is_awake(board, thing):
    shields = [
        over.element
        for cell in thing.cells
        for over in board.stack(cell)[: board.stack(cell).index(thing)]
        if over.element.layer == "cover" and over.element.shields
    ]
    awake = all(thing.element.after_move in each.lets_act for each in shields)
    board.note({"acted under a shield": awake and shields})
    return awake


def _awake(board, element):
    return [thing for thing in board.things(element) if _is_awake(board, thing)]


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


def _left_alone(board, element):
    if element.id in board.hurt:
        board.clocks[element.id] = 0
        return False
    return _due(board, element)


def grow_back(board):
    for element in (each for each in board.sorts() if each.after_move == "regrows"):
        waited = board.clocks[element.id]
        board.note({"a hit put off growing back": waited and element.id in board.hurt})
        if _left_alone(board, element):
            for thing in board.things(element):
                worn, awake = thing.hits < element.regrows_to, _is_awake(board, thing)
                thing.hits += worn and awake
                board.note({"grew back": worn and awake, "fully grown": awake and not worn})
                board.note({"a big one grew back": worn and awake and thing.cells[1:]})
                board.note({"kept from growing back": worn and not awake})


def _steps_from(board, sources, reach):
    """To each cell within reach, across holes and whatever is in the cells."""
    steps = dict.fromkeys(sources, 0)
    for step in range(1, reach + 1):
        for cell in [cell for cell in steps if steps[cell] == step - 1]:
            for each in cell.neighbours():
                if reach < 30 and board.parted(cell, each, "stops_spreading"):
                    board.met.add("a wall stopped spreading")
                elif each in board.level:
                    steps.setdefault(each, step)
    return steps


def _is_prey(board, cell, element, takes):
    if takes == "any":
        return cell in board.pieces and not board.has(cell, lambda it: holds(it) or it == element)
    if takes == "bare" and board.has(cell, lambda it: it.layer == "floor"):
        return False
    return board.plain(cell) and board.has_room(cell, element)


def _nearest(board, sources, reach, element, takes="plain"):
    """Each cell that may be picked, with the one that is then taken."""
    steps = {
        cell: max(1, far)
        for cell, far in _steps_from(board, sources, reach).items()
        if _is_prey(board, cell, element, takes)
    }
    return {cell: cell for cell in steps if steps[cell] == min(steps.values())}


def _by_sides(board, sources, element):
    """As `_nearest`."""
    prey = {}
    for cell, side in product(sources, element.spreads_to):
        to = Cell(cell.row + SHIFTS[side][0], cell.col + SHIFTS[side][1])
        if not board.parted(cell, to, "stops_spreading") and _is_prey(
            board, to, element, element.takes
        ):
            prey.setdefault(cell, to)
            board.met.add("spread to a side")
    return prey


def _feeders(board, element):
    """The hits of what would spread from each."""
    return {
        thing: made.hits
        for feeder in board.sorts()
        if feeder.after_move == "feeds" and (made := board.made_by(feeder)[0]).element == element.id
        for thing in _awake(board, feeder)
    }


def _could_spread(board, sources, to, element):
    if not element.spreads_to:
        return to in _steps_from(board, sources, 1)
    return any(
        (to.row - cell.row, to.col - cell.col) == SHIFTS[side]
        and not board.parted(cell, to, "stops_spreading")
        for cell, side in product(sources, element.spreads_to)
    )


def _due_makers(board, element):
    if not element.restarts:
        return _awake(board, element) if _due(board, element) else []
    due = []
    for thing in board.things(element):
        acts = thing not in board.struck and _is_awake(board, thing)
        board.note({"a maker restarted": thing.clock and not acts})
        thing.clock = (thing.clock + 1) % element.every if acts else 0
        due += [thing] * (acts and not thing.clock)
    return due


def spread_and_make(board):
    taken = 0

    def take(prey, element, hits, feeders=()):
        nonlocal taken
        if prey:
            cell = prey[one_of(prey, board.pick(3, taken))]
            fed = [feeders[it] for it in feeders if _could_spread(board, it.cells, cell, element)]
            hits = max([hits, *fed])
            board.note({"fed": fed, "fed more than one hit": fed and hits > 1})
            board.note({"took what is not plain": not board.plain(cell)})
            board.eaten += board.pieces[cell].things if element.fills else ()
            board.put(element, cell, hits)
            taken += 1

    for element in (each for each in board.sorts() if each.after_move == "spreads"):
        if _left_alone(board, element):
            feeders = _feeders(board, element)
            sources = [cell for it in (*_awake(board, element), *feeders) for cell in it.cells]
            if element.spreads_to:
                take(_by_sides(board, sources, element), element, 1, feeders)
            else:
                take(_nearest(board, sources, 1, element, element.takes), element, 1, feeders)
    for element in (each for each in board.sorts() if each.after_move == "makes"):
        in_turn = board.made_by(element)
        for thing, _ in product(_due_makers(board, element), range(in_turn[0].amount)):
            made = in_turn[board.tries[element.id] % len(in_turn)]
            board.tries[element.id] += 1
            sort, before = board.book[made.element], taken
            take(_nearest(board, thing.cells, in_turn[0].reach, sort), sort, made.hits)
            if taken > before:
                own = element.id in board.level.makes
                board.note({"made in turn": made is not in_turn[0], "the level's own makes": own})
