"""A route played step by step, as the JSON data that `tilewright trace` prints."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from tilewright.engine.elements import as_data
from tilewright.engine.events import Move, SpentQueue, Wave
from tilewright.engine.game import Game
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.identity import plays_classic
from tilewright.engine.level import Level
from tilewright.engine.position import Position
from tilewright.engine.trace_events import move_events, wave_events

_Snapshot = Callable[[Position], dict[str, Any]]


def _snapshot(level: Level, classic: bool, position: Position) -> dict[str, Any]:
    def digits(amounts: Mapping[Cell, int], otherwise: Mapping[str, int]) -> list[str]:
        return [
            "".join(
                str(amounts.get(Cell(row, col), otherwise.get(held, 0)))
                for col, held in enumerate(line)
            )
            for row, line in enumerate(position.board)
        ]

    data: dict[str, Any] = {
        "board": list(position.board),
        "charges": {str(cell): str(charge) for cell, charge in position.charges.items()},
        "score": position.score,
        "progress": list(position.progress),
    }
    if level.jelly or position.jelly:
        data["jelly"] = digits(position.jelly, {})
    if level.locks or position.locks:
        data["locks"] = [str(cell) for cell in sorted(position.locks)]
    if not classic:
        data["elements"] = as_data(position.elements)
    if position.lit:
        data["lit"] = [str(cell) for cell in sorted(position.lit)]
    if level.refill.worth is not None:
        data["worth"] = digits(position.worth, dict.fromkeys(level.kinds, 1))
    return data


def _waves(snapshot: _Snapshot, waves: Iterable[Wave]) -> list[dict[str, Any]]:
    return [snapshot(wave.after) for wave in waves if wave.finished]


def _run_out(spent: SpentQueue | None) -> dict[str, Any]:
    if spent is None:
        return {}
    spawn = {"spawn": str(spent.spawn)} if spent.spawn else {}
    return {"queue_empty": {"column": spent.column + 1, "wave": spent.wave} | spawn}


def _step(snapshot: _Snapshot, move: Move, due: int | None) -> dict[str, Any]:
    step = {
        "swap": str(move.swap),
        "accepted": move.accepted,
        "waves": _waves(snapshot, move.waves),
        "reshuffled": move.reshuffled,
        "end": snapshot(move.end),
        "moves_left": move.moves_left,
        "outcome": move.outcome.value,
    }
    if due:
        step["tutorial_step"] = due
    if (belts := move.conveyed) is not None:
        step["conveyed"] = {"after_waves": belts.after_waves} | snapshot(belts.after)
    if move.bonus:
        step["bonus"] = [
            {"after_waves": each.after_waves, "moves": each.moves} | snapshot(each.after)
            for each in move.bonus
        ]
    return step | _run_out(move.spent_queue)


class Recording:
    """A game, and the moves that were tried in it."""

    def __init__(
        self, level: Level, seed: int | None = None, route: Iterable[Swap] | None = ()
    ) -> None:
        """A seed or a route of None is the level's own."""
        self.level, self.game = level, Game(level, seed)
        self.opened = self.game.copy()
        self.moves: list[Move] = []
        self.route: list[Swap] = []  # as it was dragged, which a tutorial may turn round
        self._due: list[int | None] = []  # the number of the tutorial's step at each
        for swap in level.own_route if route is None else route:
            self.play(swap)

    def play(self, swap: Swap) -> None:
        self._due.append(self.game.moves_played + 1 if self.game.step else None)
        self.route.append(swap)
        self.moves.append(self._kept(self.game.play(swap)))

    def _kept(self, move: Move) -> Move:
        """With its waves read, so that a long route does not hold every move's journal."""
        return replace(move, waves=tuple(move.waves))

    def trace(self) -> dict[str, Any]:
        snapshot, game = partial(_snapshot, self.level, plays_classic(self.level)), self.opened
        start = snapshot(game.position) | {"outcome": game.outcome.value}
        if game.reshuffled_at_start:
            start["reshuffled"] = True
        if (opening := game.opening) is not None:
            dealt, waves = snapshot(opening.before), _waves(snapshot, opening.waves)
            start |= {"opening": {"dealt": dealt, "waves": waves}} | _run_out(game.spent_queue)
        steps = [_step(snapshot, *each) for each in zip(self.moves, self._due, strict=True)]
        return {"start": start, "steps": steps}

    def replay(self) -> dict[str, Any]:
        """The trace, after what it takes to play it again."""
        return {"seed": self.game.seed, "route": list(map(str, self.route))} | self.trace()

    def events(self) -> dict[str, Any]:
        opening = self.opened.opening
        return {
            "opening": [wave_events(wave) for wave in (opening.waves if opening else ())],
            "steps": [move_events(move) for move in self.moves],
        }


def trace(
    level: Level, route: Iterable[Swap] | None = None, seed: int | None = None
) -> dict[str, Any]:
    """The route and the seed default to the level's own."""
    return Recording(level, seed, route).trace()
