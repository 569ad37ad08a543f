"""The planes that show a charge by what it does, so that a policy can meet a new one."""

from collections.abc import Callable, Iterator

from tilewright.engine.charge import Call, ChargeSort, Trigger
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.identity import own_sorts
from tilewright.engine.level import Level

TAPS = "charge: fired by a tap"  # a layout with this plane has an action for each cell

HAVING: dict[str, Callable[[ChargeSort], object]] = {
    "charge": lambda _: True,
    "charge: no kind": lambda it: not it.has_kind,
    "charge: fired by a clear": lambda it: Trigger.CLEARED in it.fired_by,
    "charge: fired by a swap": lambda it: Trigger.SWAP in it.fired_by,
    TAPS: lambda it: Trigger.TAP in it.fired_by,
    "charge: rows": lambda it: it.effect.rows,
    "charge: columns": lambda it: it.effect.columns,
    "charge: area": lambda it: it.effect.square or it.effect.diamond,
    "charge: wide": lambda it: (
        max(it.effect.rows, it.effect.columns, it.effect.square, it.effect.diamond) > 1
    ),
    "charge: calls a kind": lambda it: it.effect.calls is Call.KIND,
    "charge: calls other tiles": lambda it: it.effect.calls not in (None, Call.KIND),
    "charge: turns tiles": lambda it: it.effect.turns,
    "charge: seeks": lambda it: it.effect.seekers,
    "charge: goes off again": lambda it: it.effect.again,
}
PLANES = tuple(HAVING)


def occurring(level: Level) -> Iterator[str]:
    """The planes that can be lit on a level. The classic four as they come need none."""
    sorts = [level.rulebook.charges[each] for each in level.charge_sorts]
    if own_sorts(level):
        yield from (plane for plane, test in HAVING.items() if any(map(test, sorts)))


def code_sets(level: Level) -> list[int]:
    """For each plane, the set of the resolver's codes that light it."""
    charges, codes = level.rulebook.charges, Pool.of(level).codes
    return [sum(1 << codes[it] for it in codes if test(charges[it])) for test in HAVING.values()]
