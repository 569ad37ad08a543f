"""A game in progress as JSON data, in terms that do not depend on the resolver's memory."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from tilewright.engine import level as symbols
from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.grid import Cell
from tilewright.engine.identity import play_hash
from tilewright.engine.kernel.encoding import OUTCOMES, TALLIES, Record, encode_state
from tilewright.engine.kernel.machine.blocks import Memory, records
from tilewright.engine.kernel.state import UNLIMITED, State
from tilewright.engine.level import Charge, Level
from tilewright.engine.mode import Mode
from tilewright.engine.position import Outcome, Position

if TYPE_CHECKING:
    from tilewright.engine.game import Game

FORMAT = 1
_COUNTERS = (
    "moves_played",
    "waves",
    "tiles_cleared",
    "worth_cleared",
    "cores_appeared",
    "reshuffles",
    "spent_column",
    "used_chance",
)

Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 60)]


class SavedGame(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    rules_version: int
    play_hash: str
    mode: Mode
    live_clock: bool
    seed: Annotated[int, msgspec.Meta(ge=0, le=symbols.MAX_SEED)]
    outcome: Outcome
    board: tuple[str, ...]
    charges: dict[str, Charge]
    jelly: dict[str, Annotated[int, msgspec.Meta(ge=1, le=symbols.MAX_JELLY)]]
    locks: list[str]
    worth: dict[str, Annotated[int, msgspec.Meta(ge=2, le=3)]]
    tally: dict[str, Count]  # by kind's letter and by goal
    dequeued: list[Annotated[int, msgspec.Meta(ge=0, le=symbols.MAX_QUEUE)]]
    moves_left: Count | None
    moves_played: Count
    waves: Count
    tiles_cleared: Count
    worth_cleared: Count
    cores_appeared: Count
    reshuffles: Count
    spent_column: Annotated[int, msgspec.Meta(ge=0, lt=symbols.MAX_SIDE)]
    used_chance: Annotated[int, msgspec.Meta(ge=0, le=1)]


def _places(level: Level) -> dict[str, int]:
    return {kind: index for index, kind in enumerate(level.kinds)} | {
        goal.value: place for goal, place in TALLIES.items()
    }


def write(game: "Game", state: Record) -> dict[str, Any]:
    level, position = game.level, game.position
    moves_left = int(state["moves_left"])
    return {
        "format": FORMAT,
        "rules_version": RULES_VERSION,
        "play_hash": play_hash(level),
        "mode": game.mode.value,
        "live_clock": game.live_clock,
        "seed": game.seed,
        "outcome": game.outcome.value,
        "board": list(position.board),
        "charges": {str(cell): charge.value for cell, charge in position.charges.items()},
        "jelly": {str(cell): layers for cell, layers in position.jelly.items()},
        "locks": [str(cell) for cell in sorted(position.locks)],
        "worth": {str(cell): worth for cell, worth in position.worth.items()},
        "tally": {name: int(state["tally"][place]) for name, place in _places(level).items()},
        "dequeued": state["dequeued"][: level.cols].tolist(),
        "moves_left": moves_left if moves_left < UNLIMITED // 2 else None,
    } | {name: int(state[name]) for name in _COUNTERS}


def read(saved: Mapping[str, Any]) -> SavedGame:
    version = saved.get("format") if isinstance(saved, Mapping) else None
    if isinstance(version, int) and version > FORMAT:
        raise ValueError("the game was saved by a newer version of Tilewright")
    try:
        data = msgspec.convert(saved, SavedGame)
    except msgspec.ValidationError as error:
        raise ValueError(f"the saved game is damaged: {error}") from None
    if data.rules_version != RULES_VERSION:
        raise ValueError(f"the game was saved under version {data.rules_version} of the rules")
    return data


def _position(level: Level, data: SavedGame) -> Position:
    position = Position(
        data.board,
        {Cell.parse(name): charge for name, charge in data.charges.items()},
        {Cell.parse(name): layers for name, layers in data.jelly.items()},
        frozenset(map(Cell.parse, data.locks)),
        {Cell.parse(name): worth for name, worth in data.worth.items()},
    )
    lasting = symbols.HOLE + symbols.STONE
    passing = level.kinds + symbols.CORE + symbols.EMPTY + symbols.CRATES + symbols.MOSS
    fits = [len(row) for row in data.board] == [level.cols] * level.rows and all(
        held == painted if painted in lasting else held in passing
        for held, painted in zip("".join(data.board), "".join(level.board), strict=True)
    )
    marked = {*position.charges, *position.locks, *position.worth}
    if not (
        fits
        and all(cell in level and position[cell] in level.kinds + symbols.EMPTY for cell in marked)
        and position.jelly.keys() <= level.jelly.keys()
        and data.tally.keys() == _places(level).keys()
        and len(data.dequeued) == level.cols
    ):
        raise ValueError("the saved game is damaged: it does not fit its level")
    return position


def encode(level: Level, data: SavedGame) -> Memory:
    """The saved state, all but its legal swaps."""
    if data.play_hash != play_hash(level):
        raise ValueError("the level has changed since the game was saved")
    memory = encode_state(level, _position(level, data), data.moves_left)
    state = records(State, memory)[0]
    state["seed"], state["outcome"] = data.seed, OUTCOMES.index(data.outcome)
    state["dequeued"][: level.cols] = data.dequeued
    for name, place in _places(level).items():
        state["tally"][place] = data.tally[name]
    for name in _COUNTERS:
        state[name] = getattr(data, name)
    return memory
