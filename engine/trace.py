"""A route played step by step, as the JSON data that `tilewright trace` prints."""

from collections.abc import Iterable, Mapping
from typing import Any

from tilewright.engine.elements import as_data
from tilewright.engine.events import SpentQueue, Wave
from tilewright.engine.game import Game
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.identity import plays_classic
from tilewright.engine.level import Level
from tilewright.engine.position import Position


def snapshot(level: Level, position: Position) -> dict[str, Any]:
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
    if not plays_classic(level):
        data["elements"] = as_data(position.elements)
    if position.lit:
        data["lit"] = [str(cell) for cell in sorted(position.lit)]
    if level.refill.worth is not None:
        data["worth"] = digits(position.worth, dict.fromkeys(level.kinds, 1))
    return data


def _waves(level: Level, waves: Iterable[Wave]) -> list[dict[str, Any]]:
    return [snapshot(level, wave.after) for wave in waves if wave.finished]


def _run_out(spent: SpentQueue | None) -> dict[str, Any]:
    if spent is None:
        return {}
    spawn = {"spawn": str(spent.spawn)} if spent.spawn else {}
    return {"queue_empty": {"column": spent.column + 1, "wave": spent.wave} | spawn}


def _step(game: Game, swap: Swap) -> dict[str, Any]:
    level, due = game.level, game.step and game.moves_played + 1
    move = game.play(swap)
    step = {
        "swap": str(move.swap),
        "accepted": move.accepted,
        "waves": _waves(level, move.waves),
        "reshuffled": move.reshuffled,
        "end": snapshot(level, move.end),
        "moves_left": move.moves_left,
        "outcome": move.outcome.value,
    }
    if due:
        step["tutorial_step"] = due
    if (belts := move.conveyed) is not None:
        step["conveyed"] = {"after_waves": belts.after_waves} | snapshot(level, belts.after)
    if move.bonus:
        step["bonus"] = [
            {"after_waves": each.after_waves, "moves": each.moves} | snapshot(level, each.after)
            for each in move.bonus
        ]
    return step | _run_out(move.spent_queue)


def trace(
    level: Level, route: Iterable[Swap] | None = None, seed: int | None = None
) -> dict[str, Any]:
    """The route and the seed default to the level's own."""
    game = Game(level, seed)
    start = snapshot(level, game.position) | {"outcome": game.outcome.value}
    if game.reshuffled_at_start:
        start["reshuffled"] = True
    if (opening := game.opening) is not None:
        dealt, waves = snapshot(level, opening.before), _waves(level, opening.waves)
        start |= {"opening": {"dealt": dealt, "waves": waves}} | _run_out(game.spent_queue)
    swaps = level.own_route if route is None else route
    return {"start": start, "steps": [_step(game, swap) for swap in swaps]}
