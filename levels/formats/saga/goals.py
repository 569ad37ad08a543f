"""The game's modes and orders, to and from objectives."""

from dataclasses import replace

from tilewright.engine.level import MAX_COUNT, MAX_OBJECTIVES, Level
from tilewright.engine.objectives import Goal, Objective
from tilewright.levels.formats import kits
from tilewright.levels.formats.saga import codes
from tilewright.levels.formats.saga.fields import Data, Fields

MODE, ORDERS, SCORED = "gameModeName", "_itemsToOrder", "Classic moves"

_JELLY, _ORDER, _DROP = "jelly", "order", "drop"
_MODES: dict[str, set[str]] = {
    "Light up": {_JELLY},
    "Order": {_ORDER},
    "Drop down": {_DROP},
    "Jelly Drop down": {_JELLY, _DROP},
    "Jelly Order": {_JELLY, _ORDER},
    "Order Drop Down": {_ORDER, _DROP},
    SCORED: set(),
}
_RAPIDS_MODES = {
    SCORED: "Rainbow Rapids",
    "Light up": "Rainbow Rapids Jelly",
    "Order": "Rainbow Rapids Order",
    "Drop down": "Rainbow Rapids Drop Down",
}
_FOLDED = {mode.lower(): parts for mode, parts in _MODES.items()}


def read(fields: Fields, lost: list[str], warnings: list[str]) -> tuple[Objective, ...]:
    mode, missing = fields.game_mode_name.strip(), list[str]()
    if (parts := _FOLDED.get(mode.lower())) is None:
        parts = {part for part in (_JELLY, _ORDER, _DROP) if part in mode.lower()}
        missing.append(codes.RAPIDS if mode in _RAPIDS_MODES.values() else f"mode {mode[:40]!r}")
    found = [Objective(Goal.JELLY)] if _JELLY in parts else []
    if _DROP in parts and (wanted := sum(fields.ingredients)) > 0:
        found.append(Objective(Goal.CORES, min(wanted, MAX_COUNT)))
    most: dict[int, int] = {}
    for order in fields.orders if _ORDER in parts else ():
        most[order.item] = max(order.quantity, most.get(order.item, 0))
    found += filter(None, (counted(item, number, missing) for item, number in most.items()))
    lost += missing + [f"goals beyond {MAX_OBJECTIVES}"] * (len(found) > MAX_OBJECTIVES)
    if found:
        return tuple(found[:MAX_OBJECTIVES])
    if missing:
        warnings.append("None of its goals can be played, so here it asks for its first star.")
    if (missing or not parts) and (star := min(fields.score_targets, default=0)) > 0:
        return (Objective(Goal.SCORE, star),)
    if not missing:
        warnings.append("It asks for nothing, so its goal here is one point.")
    return (kits.ANY_MOVE,)


def counted(item: int, quantity: int, lost: list[str]) -> Objective | None:
    """What an order, or an order lock, counts."""
    if quantity > 0 and item not in codes.ORDERS:
        lost.append(codes.UNPLAYED_ORDERS.get(item, f"order item {item}"))
    elif quantity > 0:
        return replace(codes.ORDERS[item], count=quantity)
    return None


def _subject(objective: Objective) -> tuple[object, ...]:
    if objective.subject:
        return (objective.subject,)
    halves = (objective.charge or "", objective.partner or "")
    charges = sorted(codes.ROW if it == codes.COLUMN else it for it in halves)
    return objective.measure, objective.kind, *charges


_ITEMS = {_subject(objective): item for item, objective in codes.ORDERS.items()}


def order_for(objective: Objective, level: Level) -> tuple[int, int] | None:
    """The item and its quantity. The game has one way to count each element."""
    item = _ITEMS.get(_subject(objective))
    if item is None or objective.measure in (Goal.YIELD, Goal.COVER):
        return None
    return item, level.needed(replace(codes.ORDERS[item], count=objective.count))


def _part(objective: Objective, level: Level) -> str | None:
    if objective.subject == "jelly" and objective.measure is not Goal.COVER:
        return _JELLY
    if objective.subject == codes.CORE:
        return _DROP
    return order_for(objective, level) and _ORDER


def mode_of(level: Level) -> str | None:
    """None if the game has no mode for it."""
    parts = {_part(each, level) for each in level.objectives} - {None}
    if not parts and all(each.measure is not Goal.SCORE for each in level.objectives):
        return None
    return next((mode for mode, its in _MODES.items() if its == parts), None)


def write(level: Level) -> Data:
    orders = filter(None, (order_for(each, level) for each in level.objectives))
    cargo = [level.needed(each) for each in level.objectives if each.subject == codes.CORE]
    return {
        MODE: mode_of(level),
        ORDERS: [{"item": item, "quantity": quantity} for item, quantity in orders],
        "ingredients": [0, max(cargo)] if cargo else [],
    }


def mode_after(given: str, edited: str) -> str:
    """Rapids stay in a level for as long as the game has a mode for them with its goals."""
    return _RAPIDS_MODES.get(edited, edited) if given in _RAPIDS_MODES.values() else edited
