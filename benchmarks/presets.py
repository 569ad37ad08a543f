"""One level under three presets: the moves that each bot needs, and how often it plays a pair."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.figure import LEVELS, Figure
from tilewright.engine import Game, Level, Outcome
from tilewright.engine.presets import PRESETS
from tilewright.levels import load
from tilewright.solver.bots.advice import next_swap
from tilewright.solver.bots.loading import make_bot

PLAYS, MOST_MOVES = 400, 300


def moves_and_pairs(level: Level, name: str) -> tuple[float, float]:
    """The mean moves to win, and the swaps of two charges in a hundred moves."""
    bot, moves, pairs = make_bot(name), 0, 0
    for seed in range(PLAYS):
        game = Game(level, seed)
        while game.outcome is Outcome.PLAYING:
            swap = next_swap(bot, game)
            pairs += not swap.is_tap and game.position.charges.keys() >= set(swap)
            game.advance(swap)
        moves += game.moves_played
    return moves / PLAYS, 100 * pairs / moves


def measure() -> Iterator[Figure]:
    level = replace(load(LEVELS / "bench-jelly.json"), moves=MOST_MOVES)
    for preset in ("classic", "saga", "modern"):
        for bot in ("solver", "random"):
            moves, pairs = moves_and_pairs(level.under(PRESETS[preset]), bot)
            yield Figure(f"bench-jelly under {preset}, {bot}", moves, "moves")
            yield Figure(f"bench-jelly under {preset}, {bot}: pairs in 100 moves", pairs)
