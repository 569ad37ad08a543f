"""Finding a seed for a tutorial: one whose deal has a move to teach, or on which its steps work."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tilewright.engine.events import Move
from tilewright.engine.game import Game, UnplayableLevel
from tilewright.engine.grid import Swap
from tilewright.engine.level import MAX_SEED, Level
from tilewright.engine.position import Outcome
from tilewright.solver.checks.tutorial import tutorial_errors
from tilewright.solver.watch import Watch

DEALS_TRIED, SEEDS_TRIED = 500, 5000


class Lesson(NamedTuple):
    """What the taught move does. With neither, it is a plain match."""

    earns: str | None = None  # a charge
    hits: str | None = None  # an element

    def shown_by(self, move: Move) -> bool:
        """And nothing else happens: a cascade would hide what is being taught."""
        if len(move.waves) != 1 or move.reshuffled or move.outcome is not Outcome.PLAYING:
            return False
        wave = move.waves[0]
        hit = self.hits is None or any(it.placed.element == self.hits for it in wave.damage)
        earned = [it.charge for it in wave.earned]
        alone = self.hits is not None or not wave.blasts
        return hit and alone and earned == [self.earns] * (self.earns is not None)


def find_deal(level: Level, lesson: Lesson, after: int, watch: Watch) -> tuple[int, Swap] | None:
    """The next seed whose opening has such a move, and the move."""
    level = replace(level, tutorial=())
    for seed in _seeds(after, DEALS_TRIED, watch):
        try:
            game = Game(level, seed)
        except UnplayableLevel:
            continue
        for swap in game.legal_swaps():
            if lesson.shown_by(game.copy().play(swap)):
                return seed, swap
    return None


def find_seed_for_steps(level: Level, watch: Watch) -> int | None:
    """Another seed on which every step is legal; if there is one, with its shapes all bright."""
    legal = None
    for seed in _seeds(level.seed, SEEDS_TRIED, watch):
        tried = replace(level, seed=seed)
        try:
            game = Game(tried)
        except UnplayableLevel:
            continue
        if game.step is not None and not tutorial_errors(tried):
            if _stays_bright(game):
                return seed
            legal = seed if legal is None else legal
    return legal


def _stays_bright(game: Game) -> bool:
    while (step := game.step) is not None:
        waves = game.play(step.action).waves
        shows_a_shape = step.bright > set(step.action)
        if shows_a_shape and waves and not waves[0].matched <= step.bright:
            return False
    return True


def _seeds(after: int, count: int, watch: Watch) -> Iterator[int]:
    for done in range(count):
        watch.report(done / count)
        yield (after + 1 + done) % (MAX_SEED + 1)
