"""The planes that show an element by its traits, so that a policy can meet one that is new to it.

`sight.TraitSight` holds them in this order.
"""

from collections.abc import Callable, Iterator

from tilewright.engine.elements import Cause, Element, Grip, Habit, Layer
from tilewright.engine.level import MAX_KINDS, Level

Test = Callable[[Element, Level], object]

HAVING: dict[str, Test] = {
    "floor": lambda it, _: it.layer is Layer.FLOOR,
    "block": lambda it, _: it.layer is Layer.BLOCK,
    "piece": lambda it, _: it.layer is Layer.PIECE,
    "mark": lambda it, _: it.layer is Layer.MARK,
    "cover": lambda it, _: it.layer is Layer.COVER,
    "by kind": lambda it, _: it.by_kind,
    "holds": lambda it, _: it.holds,
    "travels": lambda it, _: it.grip is Grip.TRAVELS,
    "hides its tile": lambda it, _: not it.in_runs,
    "shields": lambda it, _: it.shields and it.layer is Layer.COVER,
    "stops beams": lambda it, _: it.stops_beams,
    "does not fall": lambda it, _: not it.falls,
    "bars swaps": lambda it, level: (
        not it.swappable
        or (it.grip is Grip.STAYS and not it.in_runs)
        or (it.cargo and not level.rules.swap_cores)
    ),
    "cargo": lambda it, _: it.cargo,
    "yields": lambda it, _: it.yields,
    "extends": lambda it, _: it.extends,
    "goes off": lambda it, _: it.fires or it.blast or it.releases,
    "leaves something": lambda it, _: it.leaves,
    "counts down": lambda it, _: it.counts_down,
    "spreads": lambda it, _: it.after_move is Habit.SPREADS,
    "makes": lambda it, _: it.makes,
    "key": lambda it, level: any(
        it.id in level.family(level.rulebook[each].key) for each in level.sorts
    ),
}

# A cell can hold something at each height, so each has planes of its own.
_LOW, _MIDDLE, _HIGH = HEIGHTS = ("floor", "block or piece", "cover or mark")
HITS = (2, 3, 4, 6, 9)
_CAUSES = [cause for cause in Cause if cause is not Cause.CLEAR_BESIDE]
BY_A_CLEAR = tuple(f"{height}: hurt by clear beside" for height in HEIGHTS)
_AT_A_HEIGHT = (
    "wanted",
    "permanent",
    *(f"hurt by {cause.replace('_', ' ')}" for cause in _CAUSES),
    *(f"{hits} hits or more" for hits in HITS),
)
DUE = (1, 2, 3, 5, 8)
_DUE = tuple(f"countdown at {moves} or less" for moves in DUE)
JOINS = ("joined right", "joined down")  # to another cell of the same big element
OWN_KINDS = tuple(f"own kind {n + 1}" for n in range(MAX_KINDS))
# For those that are blind to colour: is the tile there of the kind that this element is tied to?
# Two steps reach every tile that one swap can bring beside it.
NEAR = tuple((d, r) for d in range(-2, 3) for r in range(-2, 3) if abs(d) + abs(r) <= 2)
OWN_KIND_NEAR = tuple(f"own kind at {down:+} {right:+}" for down, right in NEAR)
PLANES = (
    "empty",
    *HAVING,
    *(f"{height}: {what}" for height in HEIGHTS for what in _AT_A_HEIGHT),
    *_DUE,
    *JOINS,
    *OWN_KINDS,
    *OWN_KIND_NEAR,
    *BY_A_CLEAR,
)
URGENCY = "urgency"  # a gauge: 1 over the moves left on the lowest countdown


def occurring(level: Level) -> Iterator[str]:
    """The planes that can be lit on a level, and the gauge."""
    yield "empty"
    subjects = [each.subject for each in level.objectives if each.subject is not None]
    wanted = set[str]().union(*map(level.family, subjects), *map(level.sources, subjects))
    for name, most in level.sorts.items():
        it = level.rulebook[name]
        if it.layer is Layer.WALL:  # which has planes of its own
            continue
        yield from (plane for plane, test in HAVING.items() if test(it, level))
        lit = (
            name in wanted,
            it.permanent,
            *(cause in it.hurt_by for cause in _CAUSES),
            *(most >= hits and not it.counts_down for hits in HITS),
        )
        height = _MIDDLE if it.fills else _LOW if it.layer is Layer.FLOOR else _HIGH
        yield from (f"{height}: {what}" for what, on in zip(_AT_A_HEIGHT, lit, strict=True) if on)
        yield from [BY_A_CLEAR[HEIGHTS.index(height)]] * (Cause.CLEAR_BESIDE in it.hurt_by)
        yield from (*_DUE, URGENCY) * it.counts_down
        yield from JOINS * it.big
        yield from OWN_KINDS[: len(level.kinds)] * it.by_kind
