"""A search of every route through a scripted puzzle. Unlike a bot, it sees the queues."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING

from tilewright import engine
from tilewright.engine.events import SpentQueue
from tilewright.engine.flow import Spawn
from tilewright.engine.grid import Swap
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver import wording
from tilewright.solver.checks import masks
from tilewright.solver.checks.inlets import brings_a_tile
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

if TYPE_CHECKING:
    from tilewright.engine.game import Game

NODES = 200_000
MOST_LISTED = 1_000  # routes of each sort; all are counted
_MOST_GAMES_KEPT = 2_000  # in a layer; the rest are replayed, which keeps memory small

Route = tuple[Swap, ...]


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class SpentRoute:
    route: Route
    queue: SpentQueue

    @property
    def ending(self) -> str:
        return f"runs out {wording.spent(self.queue)}, wave {self.queue.wave}"


@dataclass(frozen=True)
class Proof:
    """Lists are shortest first. Even an unknown verdict's winning routes win on every seed."""

    routes: tuple[Route, ...] = ()  # the winning ones
    spent: tuple[SpentRoute, ...] = ()  # those that run out of queue
    endings: Counter[Outcome] = field(default_factory=Counter)  # how many routes end each way
    by_chance: int = 0  # routes given up where chance or a reshuffle entered
    nodes: int = 0  # moves played
    doubt: str = ""  # why the search is not complete

    @property
    def complete(self) -> bool:
        return not self.doubt

    @property
    def verdict(self) -> Verdict:
        if not self.complete:
            return Verdict.UNKNOWN
        return Verdict.WINNABLE if self.routes else Verdict.UNWINNABLE

    @property
    def fewest_moves(self) -> int | None:
        return len(self.routes[0]) if self.verdict is Verdict.WINNABLE else None

    @property
    def unique(self) -> bool | None:
        """Whether exactly one route wins; None if that is not known."""
        wins = self.endings[Outcome.WON]
        return wins == 1 if self.complete or wins > 1 else None

    @property
    def headline(self) -> str:
        if not self.complete:
            return "Unknown"
        if self.fewest_moves is None:
            return "Proved unwinnable"
        return f"Proved winnable in {counted(self.fewest_moves, 'move')}"

    @property
    def summary(self) -> str:
        """How the routes end, and what is left in doubt."""
        counts = [(self.endings[outcome], words) for outcome, words in _ENDINGS.items()]
        counts.append((self.by_chance, ("meets chance", "meet chance")))
        parts = [f"{count:,} {words[count != 1]}" for count, words in counts if count]
        total = counted(sum(count for count, _ in counts), "route")
        sentences = [
            self.doubt,
            "The solution is unique." if self.unique else "",
            f"Of {total}, {', '.join(parts)}." if parts else "",
        ]
        return " ".join(filter(None, sentences)) or "The opening is stuck."


_ENDINGS = {
    Outcome.WON: ("wins", "win"),
    Outcome.LOST: ("loses", "lose"),
    Outcome.EXPIRED: ("loses to a countdown", "lose to a countdown"),
    Outcome.QUEUE_EMPTY: ("runs out of queue", "run out of queue"),
    Outcome.STUCK: ("gets stuck", "get stuck"),
    Outcome.RUNAWAY: ("never settles", "never settle"),
}


def is_scripted(level: Level) -> bool:
    """Whether every tile is painted, queued or dealt for a tutorial, and chance supplies none."""
    if not level.tutorial and (masks.dealt(level) or level.rules.boosters):
        return False
    return not any(_draws_by_luck(level, it) for it in level.routes.spawns.values())


def _draws_by_luck(level: Level, spawn: Spawn) -> bool:
    if any(0 < supply.chance < 1 or supply.rising for supply in spawn.supplies):
        return True
    if spawn.tiles:
        return level.refill.then == "random"
    return not spawn.queue and any(brings_a_tile(level, supply) for supply in spawn.supplies)


def prove(level: Level, *, nodes: int = NODES, watch: Watch | None = None) -> Proof:
    """Try every route within the level's budget, playing at most `nodes` moves in all."""
    if level.bonus and not level.bonus_decides:  # its chance comes after the verdict
        level = replace(level, rulebook=replace(level.rulebook, bonus=None))
    start = engine.Game(level)
    if not level.tutorial and (doubt := _chance_in_opening(start)):
        return Proof(doubt=doubt)
    if start.outcome not in (Outcome.PLAYING, Outcome.STUCK):
        spent = (SpentRoute((), start.spent_queue),) if start.spent_queue else ()
        return Proof(spent=spent, endings=Counter([start.outcome]))
    return _Search(start, nodes, watch or Watch()).run()


def _chance_in_opening(start: "Game") -> str:
    if start.level.rules.boosters:
        return "Boosters are placed by chance; paint them to prove it."
    if masks.dealt(start.level):
        return "The opening is dealt by chance; paint every tile to prove it."
    if start.opening is not None and start.used_chance:
        return "Chance or a reshuffle enters as the opening settles."
    return "The opening has no legal swap, so it is reshuffled." * start.reshuffled_at_start


@dataclass(slots=True)
class _Node:
    """A position, and every last step by which a route comes to it."""

    steps: list[tuple["_Node", Swap]]
    count: int  # of those routes
    game: "Game | None"

    def routes(self) -> Iterator[Route]:
        waiting: list[tuple[_Node, Route]] = [(self, ())]
        while waiting:
            node, rest = waiting.pop()
            if not node.steps:
                yield rest
            waiting += [(earlier, (swap, *rest)) for earlier, swap in reversed(node.steps)]


class _Search:
    """Breadth first, so the shortest wins are found first. Routes that meet are searched once."""

    def __init__(self, start: "Game", limit: int, watch: Watch) -> None:
        self._start, self._limit, self._watch = start, limit, watch
        self._nodes = self._by_chance = 0
        self._endings: Counter[Outcome] = Counter()
        self._won: list[Route] = []
        self._spent: list[SpentRoute] = []

    def run(self) -> Proof:
        layer: list[_Node] | None = [_Node([], 1, self._start)]
        while layer:
            layer = self._next_layer(layer)
        doubt = ""
        if layer is None:
            doubt = f"The search stopped at its limit of {counted(self._limit, 'move')}."
        elif self._by_chance:
            doubt = "Chance or a reshuffle enters on some routes."
        return Proof(
            tuple(sorted(self._won, key=lambda route: (len(route), route))),
            tuple(sorted(self._spent, key=lambda each: (len(each.route), each.route))),
            self._endings,
            self._by_chance,
            self._nodes,
            doubt,
        )

    def _next_layer(self, layer: list[_Node]) -> list[_Node] | None:
        """The positions one move on in which play goes on, or None at the limit."""
        reached: dict[bytes, _Node] = {}
        for node in layer:
            game, node.game = node.game or self._replay(node), None
            self._watch.report(self._nodes / self._limit, f"Move {game.moves_played + 1}")
            tried: dict[Swap, bytes] = {}
            for swap in [game.step.action] if game.step else game.legal_swaps():
                if self._nodes == self._limit:
                    return None
                self._nodes += 1
                after = game.copy()
                after.advance(swap)
                key = tried[swap] = hashlib.blake2b(after.key(), digest_size=16).digest()
                if not swap.is_tap and tried.get(Swap(swap.b, swap.a)) == key:
                    continue  # a pair that does the same both ways is one move
                if after.used_chance:
                    self._by_chance += node.count
                elif after.outcome is not Outcome.PLAYING:
                    self._end(node, swap, after)
                else:
                    kept = after if len(reached) < _MOST_GAMES_KEPT else None
                    child = reached.setdefault(key, _Node([], 0, kept))
                    child.steps.append((node, swap))
                    child.count += node.count
        return list(reached.values())

    def _end(self, node: _Node, swap: Swap, game: "Game") -> None:
        self._endings[game.outcome] += node.count
        routes = ((*route, swap) for route in node.routes())
        if game.outcome is Outcome.WON:
            self._won += islice(routes, MOST_LISTED - len(self._won))
        elif queue := game.spent_queue:
            room = MOST_LISTED - len(self._spent)
            self._spent += (SpentRoute(route, queue) for route in islice(routes, room))

    def _replay(self, node: _Node) -> "Game":
        game = self._start.copy()
        for swap in next(node.routes()):
            game.advance(swap)
        return game
