import random
from collections import Counter
from dataclasses import replace

from tilewright.engine import Cell, Game, Level, Outcome, Position
from tilewright.engine.level import Charge, Refill, Rules

from support.oracle import Oracle
from support.random_levels import random_level


def tiles(level, position):
    return Counter(
        (position[cell], position.charges.get(cell), position.worth.get(cell))
        for cell in level.cells()
        if position[cell] in level.kinds
    )


def fixtures(level, position):
    loose = {cell for cell in level.cells() if position[cell] in level.kinds} - position.locks
    held = {c: (position[c], position.charges.get(c)) for c in level.cells() if c not in loose}
    return held, position.jelly, position.locks, position.score, position.progress


def assert_reshuffled(level, dead, after):
    assert tiles(level, after) == tiles(level, dead)
    assert fixtures(level, after) == fixtures(level, dead)
    oracle = Oracle(level, 0, after)
    assert oracle.legal_swaps() and not oracle.runs()


def can_be_laid_out(level):
    """Brute force: every arrangement of the loose tiles."""
    oracle = Oracle(level, 0, Position.painted(level))
    cells = [cell for cell in level.cells(level.kinds) if cell not in level.locks]

    def lay(depth, stock):
        if depth == len(cells):
            return bool(oracle.legal_swaps())
        for index, piece in enumerate(stock):
            if vars(piece) not in map(vars, stock[:index]):
                oracle.pieces[cells[depth]] = piece
                if not oracle.in_shape(cells[depth]) and lay(
                    depth + 1, stock[:index] + stock[index + 1 :]
                ):
                    return True
                del oracle.pieces[cells[depth]]
        return False

    return lay(0, [oracle.pieces.pop(cell) for cell in cells])


def small_dead_levels(count, most_tiles, symbols):
    dice = random.Random(most_tiles)
    while count:
        rows, cols = dice.randint(3, 4), dice.randint(3, 5)
        level = Level(tuple("".join(dice.choices(symbols, k=cols)) for _ in range(rows)), 5)
        cells = list(level.cells("RGB"))
        level = replace(
            level,
            charges={cell: Charge.BURST for cell in cells if dice.random() < 0.1},
            locks=frozenset(cell for cell in cells if dice.random() < 0.12),
            rules=Rules(swap_cores=dice.random() < 0.5),
        )
        oracle = Oracle(level, 0, Position.painted(level))
        sized = most_tiles - 3 <= len(cells) - len(level.locks) <= most_tiles
        if sized and not oracle.runs() and not oracle.legal_swaps():
            count -= 1
            yield level


def test_small_boards_are_stuck_exactly_when_no_layout_exists():
    verdicts = Counter()
    for level in [*small_dead_levels(200, 7, "RRGB....*"), *small_dead_levels(30, 12, "RRRGG....")]:
        game = Game(level)
        verdicts[game.outcome] += 1
        assert (game.outcome is Outcome.PLAYING) == can_be_laid_out(level), level
        if game.outcome is Outcome.PLAYING:
            assert_reshuffled(level, game.dealt, game.position)
        else:
            assert game.position == game.dealt
    assert min(verdicts[Outcome.PLAYING], verdicts[Outcome.STUCK]) > 40


def test_a_reshuffle_in_play_keeps_tiles_charges_cores_and_obstacles():
    reshuffles = 0
    for seed in range(150):
        level = random_level(seed, sides=(5, 7), kinds=(6, 8), moves=20)
        game, dice = Game(level), random.Random(seed)
        while game.outcome is Outcome.PLAYING:
            moves_left, move = game.moves_left, game.play(dice.choice(game.legal_swaps()))
            if move.reshuffled:
                reshuffles += 1
                assert_reshuffled(level, move.settled, move.end)
                assert move.moves_left == moves_left - 1
    assert reshuffles > 100


def test_two_rows_that_nothing_joins_are_stuck():
    assert Game(Level(("RGB", "...", "RGR"), 5)).outcome is Outcome.STUCK


def test_two_charges_side_by_side_are_a_way_out():
    charges = {Cell(0, 0): Charge.BURST, Cell(2, 2): Charge.PRISM}
    game = Game(Level(("ROY", "GBP", "TVR"), 5, kinds="ROYGBPTV", charges=charges))
    assert game.reshuffled_at_start
    assert [set(swap) for swap in game.legal_swaps()] == [set(game.position.charges)]


def test_a_large_dead_board_reopens_the_same_way_for_every_seed():
    level = Level(tuple(("RGB" * 7)[row % 3 :][:16] for row in range(16)), 5)
    games = [Game(level, seed) for seed in range(3)]
    assert games[0].dealt_swaps == []
    assert_reshuffled(level, games[0].dealt, games[0].position)
    assert games[0].position == games[1].position == games[2].position


def test_a_crowded_kind_is_still_laid_out():
    # Most of the reds fit only where they are, in cells that stand alone.
    lone = ("R.R.R.R.R.R.R.R.", ".R.R.R.R.R.R.R.R") * 5
    level = Level((*lone, "." * 16, *(("RGB" * 7)[row:][:16] for row in range(3))), 5)
    game = Game(level)
    assert game.reshuffled_at_start
    assert_reshuffled(level, game.dealt, game.position)


def test_one_kind_cannot_be_dealt():
    level = Level(("?" * 8,) * 8, 5, kinds="RGB", refill=Refill(weights={"G": 0, "B": 0}))
    assert Game(level).outcome is Outcome.STUCK


def test_two_kinds_can_be_dealt_and_then_never_settle():
    level = Level(("?" * 16,) * 16, 5, kinds="RGB", refill=Refill(weights={"B": 0}))
    game = Game(level)
    move = game.play(game.legal_swaps()[0])
    assert (move.outcome, len(move.waves)) == (Outcome.RUNAWAY, 1000)
    assert game.legal_swaps() == []
