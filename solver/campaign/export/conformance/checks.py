"""Ways to tell that a game shows a rule: by its events, or since without the rule it differs."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from random import Random
from typing import Any

from tilewright.engine.events import Move, Wave
from tilewright.engine.game import Game, UnplayableLevel
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome, Position
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.trace import Recording
from tilewright.levels import validate
from tilewright.solver.campaign.export.conformance.search import Check

_AXES = (0, 1), (1, 0)


@dataclass(frozen=True)
class Moment:
    """A wave, with the position that it found."""

    level: Level
    move: Move
    wave: Wave
    before: Position

    @property
    def reached(self) -> frozenset[Cell]:
        return frozenset().union(*(blast.reached for blast in self.wave.blasts))

    def cells_of(self, element: str) -> set[Cell]:
        return {cell for one in self.before.placed if one.element == element for cell in one.cells}


def _moments(played: Recording) -> Iterator[Moment]:
    for move in played.moves:
        stirred = {it.after_waves: it.after for it in (move.conveyed, *move.bonus) if it}
        before = move.swapped
        for place, wave in enumerate(move.waves):
            yield Moment(played.level, move, wave, stirred.get(place, before))
            before = wave.after


def in_a_wave(test: Callable[[Moment], object]) -> Check:
    return lambda played: any(map(test, _moments(played)))


def in_a_move(test: Callable[[Move], object]) -> Check:
    return lambda played: any(move.accepted and test(move) for move in played.moves)


def rejected(test: Callable[[Position, Swap], object]) -> Check:
    """While the game was still on."""
    return lambda played: any(
        not move.accepted and move.outcome is Outcome.PLAYING and test(move.before, move.swap)
        for move in played.moves
    )


def ends(outcome: Outcome, test: Callable[[Move], object] = lambda _: True) -> Check:
    return in_a_move(lambda move: move.outcome is outcome and test(move))


def both(*checks: Check) -> Check:
    return lambda played: all(check(played) for check in checks)


def _state(position: Position, outcome: Outcome, moves_left: int | None) -> tuple[object, ...]:
    """As much as a trace shows."""
    held = position.board, position.charges, position.placed, position.worth
    return *held, position.score, position.progress, outcome, moves_left


def unlike(change: Callable[[Level], Level]) -> Check:
    """The same route plays differently on the level once it is changed, short of any reshuffle."""

    def check(played: Recording) -> bool:
        if validate(level := change(played.level)):
            return False
        try:
            twin = Game(level, played.game.seed)
        except UnplayableLevel:
            return False
        for move in played.moves:
            if twin.advance(move.swap) != move.accepted:
                return True
            own = _state(move.end, move.outcome, move.moves_left)
            if own != _state(twin.position, twin.outcome, twin.moves_left):
                return not move.reshuffled
        return False

    return check


def unlike_under(rulebook: Rulebook) -> Check:
    return unlike(lambda level: replace(level, rulebook=rulebook))


def unlike_with(part: str, **changes: Any) -> Check:
    """With other values in one of the level's records, such as `rules`."""
    return unlike(lambda it: replace(it, **{part: replace(getattr(it, part), **changes)}))


def runs_in(cells: Collection[Cell]) -> list[list[Cell]]:
    """The lines of three or more among some cells."""
    runs = []
    for first, (down, across) in product(sorted(cells), _AXES):
        if Cell(first.row - down, first.col - across) not in cells:
            run = [first]
            while (cell := Cell(run[-1].row + down, run[-1].col + across)) in cells:
                run.append(cell)
            runs += [run] * (len(run) > 2)
    return runs


def lines_up(position: Position, swap: Swap) -> bool:
    """Whether it would put three alike in a line, going by the letters alone."""
    rows = [list(row) for row in position.board]
    (a, b), (c, d) = swap
    rows[a][b], rows[c][d] = rows[c][d], rows[a][b]
    return position[swap.a] != position[swap.b] and any(
        rows[row][col].isalpha() and rows[row][col] * 3 in "".join(line)
        for row, col in swap
        for line in (
            rows[row][max(0, col - 2) : col + 3],
            [each[col] for each in rows[max(0, row - 2) : row + 3]],
        )
    )


def illegal(game: Game, steps: Collection[tuple[int, int]] = _AXES) -> list[Swap]:
    """The swaps of cells that lie so far apart, less the legal ones."""
    level, legal = game.level, {swap.ordered() for swap in game.legal_swaps()}
    swaps = (
        Swap(cell, Cell(cell.row + down, cell.col + across))
        for cell, (down, across) in product(level.every_cell(), steps)
    )
    return [swap for swap in swaps if swap.b in level and swap not in legal]


def tempting(game: Game, dice: Random) -> list[Swap]:
    """A few illegal moves that a careless runtime might accept, also once the game is over."""
    position, swaps = game.position, illegal(game, (*_AXES, (0, 0))[: 2 + game.level.has_taps])
    dice.shuffle(swaps)
    lining = (swap for swap in swaps if lines_up(position, swap))
    if game.outcome is not Outcome.PLAYING:
        return list(islice(lining, 1))
    charged = (swap for swap in swaps if swap.a in position.charges or swap.b in position.charges)
    return [*islice(lining, 3), *islice(charged, 1)]
