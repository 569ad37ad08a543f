"""What must hold of any recorded waves, for the tests and the soak alike."""

from collections import Counter
from itertools import chain, pairwise

from tilewright.engine import Cell, Outcome
from tilewright.engine.placing import stacks


def moves_of(game, dice):
    """To the end, or until elements have given so many moves that there may be none."""
    most = game.level.moves_in(game.level.budget) + 5
    while game.outcome is Outcome.PLAYING and game.moves_played < most:
        yield game.play(dice.choice(game.legal_swaps()))


def pieces(level, position):
    carried = stacks(one for one in position.placed if level.rulebook[one.element].moves)
    return {
        cell: (
            position[cell],
            position.charges.get(cell),
            position.worth.get(cell, 1),
            _whats(carried.get(cell, ())),
        )
        for cell in level.cells()
        if position[cell] in level.kinds or cell in carried or cell in position.charges
    }


def _whats(placed):
    return [(one.element, one.hits, one.kind) for one in placed]


def _as_fallen(fall):
    return fall.piece, fall.charge, fall.worth, _whats(fall.elements)


def audit_pieces(level, wave):
    """The falls account for every piece."""
    board = pieces(level, wave.after_clear)
    for fall in wave.falls:
        if not fall.drawn:
            assert board.pop(fall.path[0]) == _as_fallen(fall)
    for fall in wave.falls:
        if fall.delivered:
            assert level.rulebook[fall.elements[0].element].cargo
            assert fall.path[-1] in level.routes.exits
        else:
            assert fall.path[-1] not in board
            board[fall.path[-1]] = _as_fallen(fall)
    assert board == pieces(level, wave.after)


def _audit_ways(level, wave):
    """No piece crosses a wall, or passes a portal twice."""
    routes, walls = level.routes, {one.edge for one in wave.after_clear.placed if one.side}
    walls |= {edge[::-1] for edge in walls}
    for fall in wave.falls:
        for (a, b), times in Counter(pairwise(fall.path)).items():
            if b in routes.slides.get(a, ()) and routes.portals.get(a) != b:
                corners = Cell(a.row, b.col), Cell(b.row, a.col)
                barred = [(a, by) in walls or (by, b) in walls for by in corners]
                assert not all(barred)
                yield from ["slid beside a wall"] * any(barred)
            elif b not in routes.slides.get(a, ()):
                stream = routes.stream(a)
                assert b in stream[1 : None if level.rules.fall == "through" else 2]
                for step in pairwise(stream[: stream.index(b) + 1]):
                    assert times == 1 if step[0] in routes.portals else step not in walls
                    yield "portal" if step[0] in routes.portals else "step"


def _audit_supplies(level, wave, given):
    """Each keeps to its total and its most."""
    unlit = [charge for cell, charge in wave.after.charges.items() if cell not in wave.after.lit]
    there = Counter(one.element for one in wave.after.placed) + Counter(unlit)
    supplied = ((fall.spawn, fall.supply) for fall in wave.falls if fall.supply)
    gave = Counter((None if supply.shared else spawn, supply) for spawn, supply in supplied)
    given.update(gave)
    for (spawn, supply), times in gave.items():
        alike = 1 if supply.shared else level.flow.spawns[spawn].supplies.count(supply)
        assert times <= alike * (supply.most or len(level.routes.cells))
        assert not supply.total or given[spawn, supply] <= alike * supply.total
        yield from ["gave its total"] * (given[spawn, supply] == supply.total)
        # Another supply, a queue or the level's own cores may add to them afterwards.
        what = supply.element or supply.charge
        alone = all(it == supply for it in level.supplies if what == (it.element or it.charge))
        if supply.most and alone and what != "core":
            assert there[what] <= supply.most
            yield from ["at its most"] * (there[what] == supply.most)


def audit_flow(game, dice, most_waves):
    """Play a game with a flow at random, and count what its waves have put to the test."""
    level, given, seen = game.level, Counter(), Counter()
    for stage in chain(filter(None, [game.opening]), moves_of(game, dice)):
        for wave in stage.waves:
            audit_pieces(level, wave)
            if not level.falls_straight:
                seen.update(chain(_audit_ways(level, wave), _audit_supplies(level, wave, given)))
            seen["waves"] += 1
            if seen["waves"] == most_waves:
                return seen
    return seen
