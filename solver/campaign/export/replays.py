"""Recorded games, with which a studio's own runtime can prove that it plays as ours does."""

from typing import Any

from tilewright.engine.certificate import BotSpec
from tilewright.engine.game import Game, UnplayableLevel
from tilewright.engine.level import Level
from tilewright.engine.trace import trace
from tilewright.solver.batch import replay

_LONGEST = 200  # moves, or seconds


def recorded_replays(level: Level) -> list[dict[str, Any]]:
    """One game by the solver, and the pinned route if there is one."""
    try:
        Game(level)
    except UnplayableLevel:
        return []
    routes = {"solver": replay(level, BotSpec(), level.seed, min(level.budget, _LONGEST))}
    if level.route:
        routes["pinned"] = level.route
    return [
        {"source": source, "seed": level.seed, "route": list(map(str, route))} | trace(level, route)
        for source, route in routes.items()
    ]
