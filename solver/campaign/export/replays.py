"""Recorded games, with which a studio's own runtime can prove that it plays as ours does."""

from dataclasses import replace

from tilewright.engine.certificate import BotSpec
from tilewright.engine.game import Game, UnplayableLevel
from tilewright.engine.grid import Swap
from tilewright.engine.level import MAX_SEED, Level
from tilewright.engine.trace import Recording
from tilewright.solver.batch import replay

_LONGEST = 200  # moves, or seconds


def recorded_replays(level: Level) -> dict[str, Recording]:
    """By source: a game by the solver, the pinned route if there is one, and any tutorial."""
    try:
        Game(level)
    except UnplayableLevel:
        return {}
    routes = {"solver": replay(level, BotSpec(), level.seed, min(level.budget, _LONGEST))}
    if level.route:
        routes["pinned"] = level.route
    games = [(source, level.seed, route) for source, route in routes.items()]
    if level.tutorial:
        games.append(("tutorial", *_past_the_tutorial(level)))
    return {source: Recording(level, seed, route) for source, seed, route in games}


def _past_the_tutorial(level: Level) -> tuple[int, tuple[Swap, ...]]:
    """On another seed than the level's, and opening with a move that only the tutorial refuses."""
    seed, first = (level.seed + 1) % (MAX_SEED + 1), level.tutorial[0].action.ordered()
    free = Game(replace(level, tutorial=())).legal_swaps()
    refused = [swap for swap in free if swap.ordered() != first][: first in free]
    return seed, (*refused, *replay(level, BotSpec(), seed, min(level.budget, _LONGEST)))
