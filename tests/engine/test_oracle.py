"""The resolver against the slow second reading, on seeded random levels."""

import random
from collections import Counter

import pytest

from tilewright.engine import Game, Outcome

from support.oracle import Oracle
from support.random_levels import random_level


def compare(level, seen):
    game, dice = Game(level), random.Random(level.seed)
    oracle = Oracle(level, game.seed, game.position)
    while game.outcome is Outcome.PLAYING:
        assert game.legal_swaps() == oracle.legal_swaps()
        swap = dice.choice(game.legal_swaps())
        move = game.play(swap)
        assert [wave.after for wave in move.waves if wave.finished] == oracle.play(swap)
        assert move.settled == oracle.position()
        dead = oracle.outcome == "playing" and not oracle.legal_swaps()
        assert dead == (move.reshuffled or move.outcome is Outcome.STUCK)
        assert dead or move.outcome == oracle.outcome
        oracle.adopt(move.end)
        falls = [fall for wave in move.waves for fall in wave.falls]
        seen.update(
            slide=any(fall.path[0].col != fall.path[-1].col for fall in falls),
            delivery=any(fall.delivered for fall in falls),
            unlock=any(wave.unlocked for wave in move.waves),
            moss=move.moss_grew is not None,
            reshuffle=move.reshuffled,
        )


@pytest.mark.parametrize("first", [0, 1000])
def test_every_wave_agrees(first):
    seen = Counter()
    for seed in range(first, first + 150):
        compare(random_level(seed, sides=(4, 9)), seen)
    assert min(seen.values()) >= 10, seen


def test_the_largest_boards_agree_too():
    seen = Counter()
    for seed in range(8):
        compare(random_level(seed, sides=(15, 16), kinds=(6, 8), moves=6), seen)
    assert seen["slide"]
