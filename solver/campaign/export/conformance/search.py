"""Playing a scene's levels until each of its rules has been seen at work."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TypeVar

from tilewright.engine.events import Move
from tilewright.engine.game import Game, UnplayableLevel
from tilewright.engine.grid import Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.engine.trace import Recording
from tilewright.levels import validate

Value = TypeVar("Value")
Check = Callable[[Recording], object]  # true if the game shows the rule at work
Stage = Callable[[Random], Level]
Tries = Callable[[Game, Random], Iterable[Swap]]


@dataclass(frozen=True)
class Scene:
    """Small levels of one sort, and the rules that playing them should bring out."""

    subject: str
    stage: Stage
    rules: Mapping[str, Check]  # a game goes to the last that it shows, so list the rarest last
    moves: int = 3  # after the level's pinned route, if it has one
    tries: Tries | None = None  # swaps to be rejected, before each move and after the last
    seed: Callable[[Random], int] = lambda dice: dice.getrandbits(32)
    reshuffles: bool = False  # otherwise a game with one is passed over
    patience: int = 60  # games in a row that show nothing new


class _Trial(Recording):
    """Most are thrown away, so a wave is read from the journal only if a check looks at it."""

    def _kept(self, move: Move) -> Move:
        return move


def always(value: Value) -> Callable[[Random], Value]:
    return lambda _: value


def _liveliest(game: Game, dice: Random) -> Swap:
    """Any legal move, but mostly one with charges in it, and dragged either way."""
    legal, charges = game.legal_swaps(), game.position.charges
    odds = [4 ** len(charges.keys() & set(swap)) for swap in legal]
    swap = dice.choices(legal, odds)[0]
    return swap if dice.random() < 0.5 else Swap(swap.b, swap.a)


def _play(scene: Scene, dice: Random) -> Recording | None:
    level = scene.stage(dice)
    if validate(level):  # a rulebook's own ways may not go with the scene's
        return None
    try:
        played = _Trial(level, scene.seed(dice), level.route)
    except UnplayableLevel:
        return None
    for left in range(scene.moves, -1, -1):
        for swap in scene.tries(played.game, dice) if scene.tries else ():
            played.play(swap)
        if not left or played.game.outcome is not Outcome.PLAYING:
            break
        played.play(_liveliest(played.game, dice))
    shuffled = played.opened.reshuffled_at_start or any(it.reshuffled for it in played.moves)
    return played if scene.reshuffles or not shuffled else None


def search(scene: Scene) -> Iterator[tuple[str, Recording | None]]:
    """Each rule with a game that shows it, or None. Rules share a game only for want of others."""
    found: dict[str, Recording] = {}
    sharing: list[str] = []
    fruitful = 0
    for attempt in count():
        if len(found) == len(scene.rules) or attempt - fruitful > scene.patience:
            break
        if (
            played := _play(scene, Random(f"{scene.subject} {[*scene.rules][:1]} {attempt}"))
        ) is None:
            continue
        wanted = (name for name in scene.rules if name not in found)
        if shown := [name for name in wanted if scene.rules[name](played)]:
            found |= dict.fromkeys(shown, played)
            sharing += shown[:-1]
            fruitful = attempt
        elif own := next((name for name in sharing if scene.rules[name](played)), None):
            found[own] = played
            sharing.remove(own)
    return ((f"{scene.subject}: {name}", found.get(name)) for name in scene.rules)
