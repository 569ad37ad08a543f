"""A game in progress as JSON data, in terms that do not depend on the resolver's memory."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import msgspec

from tilewright.engine import classic
from tilewright.engine import level as symbols
from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.charge import charge_id
from tilewright.engine.elements import MAX_RESTARTING, ONE_CELL, Placed, as_data
from tilewright.engine.encoding.blocks import OUTCOMES, decode_position, encode_state
from tilewright.engine.encoding.planes import Record, cells_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.grid import Cell, Direction
from tilewright.engine.identity import play_hash, plays_classic
from tilewright.engine.kernel import state as layout
from tilewright.engine.kernel.courses import GIVEN, MOVES_WAITED, OWED
from tilewright.engine.kernel.machine.blocks import Memory, records
from tilewright.engine.kernel.state import UNLIMITED, State
from tilewright.engine.level import Level
from tilewright.engine.mode import Mode
from tilewright.engine.objectives import SHORT_GOALS, Objective
from tilewright.engine.position import Outcome, Position

# A game of a classic level, with no tutorial and no extra moves, is still written as 1.
FORMAT = 2
_PER_SORT = {
    "removed": layout.REMOVED,
    "hits": layout.HITS,
    "gains": layout.GAINS,
    "clock": layout.CLOCK,
}
_PER_SUPPLY = {"given": GIVEN, "waited": MOVES_WAITED, "owed": OWED}
_COUNTERS = (
    "moves_played",
    "waves",
    "tiles_cleared",
    "worth_cleared",
    "cores_appeared",
    "reshuffles",
    "used_chance",
)
_UNFIT = "the saved game is damaged: it does not fit its level"

Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 60)]


class SavedElement(msgspec.Struct, forbid_unknown_fields=True):
    element: str
    cell: str
    hits: int = 1
    kind: str | None = None
    size: tuple[int, int] = ONE_CELL
    until: Objective | None = None
    side: Direction | None = None
    parts: tuple[int, ...] | None = None


class SavedGame(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    rules_version: int
    play_hash: str
    mode: Mode
    live_clock: bool
    seed: Annotated[int, msgspec.Meta(ge=0, le=symbols.MAX_SEED)]
    outcome: Outcome
    board: tuple[str, ...]
    charges: dict[str, str]
    jelly: dict[str, Annotated[int, msgspec.Meta(ge=1, le=classic.MAX_JELLY)]]
    locks: list[str]
    worth: dict[str, Annotated[int, msgspec.Meta(ge=2, le=3)]]
    tally: dict[str, Count]  # by kind's letter, and by goal or by element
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
    elements: list[SavedElement] = []
    spent_row: Annotated[int, msgspec.Meta(ge=0, lt=symbols.MAX_SIDE)] = 0
    flow: dict[str, Annotated[int, msgspec.Meta(ge=0, le=symbols.MAX_QUEUE)]] = {}
    clocks: dict[str, dict[str, Annotated[int, msgspec.Meta(ge=1, le=MAX_RESTARTING)]]] = {}
    steps: Count | None = None  # of the tutorial, but for any from one that was not legal
    extra: Count = 0


def _places(level: Level) -> dict[str, int | None]:
    """The counts that are saved, with their places in the tally if the level has use for them."""
    pool = Pool.of(level)
    places: dict[str, int | None] = {kind: index for index, kind in enumerate(level.kinds)}
    for goal in symbols.Goal:
        own = goal in SHORT_GOALS and plays_classic(level)
        if own or goal in (symbols.Goal.SCORE, symbols.Goal.CHARGES):
            count = Objective(goal)
            places[goal.value] = pool.tally_of(count) if pool.counts(count) else None
    for name, slot in {} if plays_classic(level) else pool.slots.items():
        places |= {f"{name}.{what}": slot.tally + place for what, place in _PER_SORT.items()}
    for count, place in pool.charge_counts.items():
        places[":".join((count.type, count.charge or "", count.partner or ""))] = place
    return places


def _flow_counters(level: Level) -> dict[str, int]:
    """What spawn points and makers keep count of, with the number of each counter in the pool."""
    pool = Pool.of(level)
    counters = {f"{cell}.dequeued": number for cell, number in pool.dequeued.items()}
    counters |= {f"{maker}.next": number for maker, number in pool.made_next.items()}
    return counters | {
        f"supply{index}.{what}": first + place
        for index, first in enumerate(pool.stocked, 1)
        for what, place in _PER_SUPPLY.items()
    }


def _clocks(level: Level, state: Record) -> dict[str, dict[str, int]]:
    """For each maker that counts its own moves, the cells in which that count is not 0."""
    found: dict[str, dict[str, int]] = {}
    for name, slot in Pool.of(level).slots.items():
        for bit in range(layout.CLOCK_BITS if slot.clock else 0):
            for cell in map(str, cells_of(state["pool"][slot.clock + bit])):
                found[name][cell] = found.setdefault(name, {}).get(cell, 0) | 1 << bit
    return found


def _set_clocks(level: Level, state: Record, data: SavedGame) -> None:
    for name, clocks in data.clocks.items():
        slot = Pool.of(level).slots.get(name)
        for cell, moves in ((Cell.parse(it), moves) for it, moves in clocks.items()):
            if not (slot and slot.clock and cell in cells_of(state["pool"][slot.plane])):
                raise ValueError(_UNFIT)
            for bit in range(layout.CLOCK_BITS):
                state["pool"][slot.clock + bit, cell.col] |= (moves >> bit & 1) << cell.row


def write(level: Level, mode: Mode, live_clock: bool, extra: int, state: Record) -> dict[str, Any]:
    position = decode_position(level, state)
    spent_column, spent_row = divmod(int(state["spent_at"]), 16)
    beyond: dict[str, Any] = (
        {} if plays_classic(level) else {"format": 2, "elements": as_data(position.elements)}
    )
    if level.tutorial:
        beyond |= {"format": 2, "steps": int(state["free_from"]) - 1}
    if extra:
        beyond |= {"format": 2, "extra": extra}
    if clocks := _clocks(level, state):
        beyond["clocks"] = clocks
    if not level.falls_straight or Pool.of(level).made_next:
        counted = {name: int(state["pool"].flat[at]) for name, at in _flow_counters(level).items()}
        beyond |= {"spent_row": spent_row, "flow": counted}
    tally = {
        name: 0 if at is None else int(state["tally"][at]) for name, at in _places(level).items()
    }
    moves_left = int(state["moves_left"])
    return (
        {
            "format": 1,
            "rules_version": RULES_VERSION,
            "play_hash": play_hash(level),
            "mode": mode.value,
            "live_clock": live_clock,
            "seed": int(state["seed"]),
            "outcome": OUTCOMES[int(state["outcome"])].value,
            "board": list(position.board),
            "charges": {str(cell): str(charge) for cell, charge in position.charges.items()},
            "jelly": {str(cell): layers for cell, layers in position.jelly.items()},
            "locks": [str(cell) for cell in sorted(position.locks)],
            "worth": {str(cell): worth for cell, worth in position.worth.items()},
            "tally": tally,
            "dequeued": state["dequeued"][: level.cols].tolist(),
            "moves_left": moves_left if moves_left < UNLIMITED // 2 else None,
            "spent_column": spent_column,
        }
        | {name: int(state[name]) for name in _COUNTERS}
        | beyond
    )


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
        {Cell.parse(name): charge_id(charge) for name, charge in data.charges.items()},
        {Cell.parse(name): layers for name, layers in data.jelly.items()},
        frozenset(map(Cell.parse, data.locks)),
        {Cell.parse(name): worth for name, worth in data.worth.items()},
        elements=tuple(
            Placed(
                it.element,
                Cell.parse(it.cell),
                it.hits,
                it.kind,
                it.size,
                it.until,
                it.side,
                it.parts,
            )
            for it in data.elements
        ),
    )
    counted = data.tally.keys() == _places(level).keys() and len(data.dequeued) == level.cols
    counted &= data.flow.keys() == _flow_counters(level).keys()
    counted &= all(
        data.flow.get(f"{maker}.next", 0) < len(level.element(maker).made)
        for maker in Pool.of(level).made_next
    )
    counted &= data.outcome is not Outcome.QUEUE_EMPTY or data.spent_column in level.routes.tops
    counted &= (data.steps is None) != bool(level.tutorial)
    counted &= (data.steps or 0) <= min(len(level.tutorial), layout.STEP_ROOM)
    over = data.outcome is not Outcome.PLAYING
    if not (counted and _tiles_fit(level, position, over) and _elements_fit(level, position)):
        raise ValueError(_UNFIT)
    return position


def _tiles_fit(level: Level, position: Position, over: bool) -> bool:
    passing = {*level.kinds, symbols.DEALT, symbols.EMPTY, symbols.FILLED, *classic.SYMBOLS}
    if [len(row) for row in position.board] != [level.cols] * level.rows:
        return False
    if not {*position.charges.values()} <= {*level.charge_sorts} or (
        position.worth and not level.refill.worth
    ):
        return False
    alone = {cell for cell in level.cells() if position[cell] == symbols.DEALT}
    kindless = {cell for cell, it in position.charges.items() if level.rulebook.kindless(it)}
    # A game that ended between two waves may hold a lit piece, which is shown as its charge.
    if not (alone <= position.charges.keys() if over else alone == kindless):
        return False
    worn = {*position.charges.keys() - alone, *position.worth}
    return all(
        held == painted if painted == symbols.HOLE else held in passing
        for held, painted in zip("".join(position.board), "".join(level.board), strict=True)
    ) and all(cell in level and position[cell] in level.kinds for cell in worn)


def _elements_fit(level: Level, position: Position) -> bool:
    """All that the resolver relies on. Play can pile up what painting would not."""
    pool, filled = Pool.of(level), list[Cell]()
    walls = {wall.order() for wall in level.walls}
    for one in position.placed:
        if (slot := pool.slots.get(one.element)) is None:
            return False
        element, painted = slot.element, pool.fixtures.get((one.element, one.cell))
        usual = Placed(one.element, one.cell, one.hits, one.kind, side=one.side)
        if one.parts is not None:
            sound = element.hits_apart and len(one.parts) == len(one.cells) and min(one.parts) >= 0
            if not (sound and one == one.with_parts(one.parts)):
                return False
        if not (
            slot.least <= one.hits <= slot.most
            and one == (replace(painted, hits=one.hits, parts=one.parts) if painted else usual)
            and (one.order() in walls or not (one.side or slot.side))
            and one.kind in (tuple(level.kinds) if element.by_kind else (None,))
            and all(cell in level and position[cell] != symbols.HOLE for cell in one.cells)
        ):
            return False
        if element.fills:
            filled += one.cells
        elif element.moves and position[one.cell] == symbols.EMPTY:
            return False
    free = level.kinds + symbols.EMPTY + symbols.DEALT
    taken = [cell for cell in level.cells() if position[cell] not in free]
    lasting = {one for one in level.placed if not level.sealed.isdisjoint(one.cells)}
    lasting = {one for one in lasting if level.rulebook[one.element].seals}
    lasting |= {one for one in level.walls if level.rulebook[one.element].permanent}
    return sorted(filled) == taken and lasting <= set(position.placed)


def encode(level: Level, data: SavedGame) -> Memory:
    """The saved state, all but its legal swaps."""
    if data.play_hash != play_hash(level):
        raise ValueError("the level has changed since the game was saved")
    memory = encode_state(level, _position(level, data), data.moves_left)
    state = records(State, memory)[0]
    state["seed"], state["outcome"] = data.seed, OUTCOMES.index(data.outcome)
    state["free_from"] = 0 if data.steps is None else data.steps + 1
    state["dequeued"][: level.cols] = data.dequeued
    for name, place in _places(level).items():
        if place is not None:
            state["tally"][place] = data.tally[name]
    state["spent_at"] = 16 * data.spent_column + data.spent_row
    for name, number in _flow_counters(level).items():
        state["pool"].flat[number] = data.flow[name]
    _set_clocks(level, state, data)
    for name in _COUNTERS:
        state[name] = getattr(data, name)
    return memory
