"""What holds for every level, tried on seeded random ones."""

import json
import random
from collections import Counter

import pytest

from tilewright.engine import Cell, Game, Level, Outcome, Swap
from tilewright.engine.level import Refill

from support.oracle import Oracle
from support.random_levels import random_level


def moves_of(game, dice):
    while game.outcome is Outcome.PLAYING:
        yield game.play(dice.choice(game.legal_swaps()))


def pieces(level, position):
    return {
        cell: (position[cell], position.charges.get(cell), position.worth.get(cell, 1))
        for cell in level.cells()
        if position[cell] in level.kinds + "*"
    }


def test_a_rejected_swap_changes_nothing():
    for seed in range(60):
        game, dice = Game(random_level(seed)), random.Random(seed)
        for _ in moves_of(game, dice):
            before, legal = game.blocks()[1].tobytes(), game.legal_swaps()
            cell = Cell(dice.randint(-1, 10), dice.randint(-1, 10))
            for other in (*cell.neighbours(), cell, Cell(cell.row + 1, cell.col + 1), Cell(99, 99)):
                if Swap(cell, other).ordered() not in legal:
                    assert not game.advance(Swap(cell, other))
            assert game.blocks()[1].tobytes() == before


def test_the_recorded_falls_account_for_every_piece():
    for seed in range(100):
        level = random_level(seed)
        for move in moves_of(Game(level), random.Random(seed)):
            before = move.swapped
            for wave in move.waves:
                board = pieces(level, wave.after_clear)
                assert board.keys() == pieces(level, before).keys() - wave.cleared
                for fall in wave.falls:
                    if not fall.drawn:
                        assert board.pop(fall.path[0]) == (fall.piece, fall.charge, fall.worth)
                for fall in wave.falls:
                    assert fall.piece == "*" or not fall.delivered
                    if not fall.delivered:
                        assert fall.path[-1] not in board
                        board[fall.path[-1]] = fall.piece, fall.charge, fall.worth
                assert board == pieces(level, wave.after)
                before = wave.after


def test_a_restored_game_continues_identically():
    for seed in range(60):
        level = random_level(seed)
        reloaded = Game(level)
        for move in moves_of(Game(level), random.Random(seed)):
            reloaded = Game.restore(level, json.loads(json.dumps(reloaded.save())))
            again = reloaded.play(move.swap)
            assert (again.end, again.outcome, again.moves_left) == (
                move.end,
                move.outcome,
                move.moves_left,
            )


def test_a_copy_and_an_unrecorded_move_play_as_the_original_does():
    for seed in range(40):
        game = Game(random_level(seed))
        twin, untouched, start = game.copy(), game.copy(), game.save()
        for move in moves_of(game, random.Random(seed)):
            assert twin.advance(move.swap)
            assert twin.save() == game.save()
        assert untouched.save() == start


def test_a_deal_keeps_painted_cells_and_opens_without_a_run():
    playable = 0
    for seed in range(150):
        level = random_level(seed, sides=(4, 12))
        game = Game(level)
        for cell in level.cells():
            dealt = level[cell] == "?"
            assert game.dealt[cell] in (level.kinds if dealt else level[cell])
            assert not dealt or level.refill.weight(game.dealt[cell]) > 0
        assert game.dealt.charges == level.charges
        assert not Oracle(level, 0, game.dealt).runs()
        playable += bool(game.dealt_swaps)
    assert playable > 145


def test_a_deal_follows_the_seed_and_the_weights():
    level = Level(("?" * 16,) * 16, 1, kinds="ROYGBPTV", refill=Refill(weights={"R": 0.25}))
    boards = [Game(level, seed).position.board for seed in range(40)]
    assert len(set(boards)) == 40
    assert boards[7] == Game(level, 7).position.board
    counts = Counter("".join(row for board in boards for row in board))
    assert counts["R"] / counts["G"] == pytest.approx(0.25, abs=0.05)
