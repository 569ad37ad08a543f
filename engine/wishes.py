"""What an element that leaves what is wanted can leave for a count."""

from typing import NamedTuple

from tilewright.engine.charge import charge_order
from tilewright.engine.elements import Layer
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.rulebook import Rulebook


class Wish(NamedTuple):
    """A tile of a kind, an element, or any one of some charges."""

    kind: str | None = None
    element: str | None = None
    charges: tuple[str, ...] = ()


def wish_for(count: Objective, rulebook: Rulebook, kinds: str) -> Wish | None:
    if count.count is None:
        return None
    if count.measure is Goal.COLLECT:
        return Wish(count.kind) if count.kind in tuple(kinds) else None
    if count.charge is not None:
        halves = (each for each in (count.charge, count.partner) if each in rulebook.charges)
        twins = {twin for each in halves for twin in rulebook.with_twin(str(each))}
        return Wish(charges=tuple(sorted(twins, key=charge_order)))
    if count.measure not in (Goal.DESTROY, Goal.LAYERS) or count.subject not in rulebook:
        return None
    it = rulebook[str(count.subject)]
    barred = it.layer in (Layer.FLOOR, Layer.WALL) or it.big or it.by_kind or it.permanent
    return None if barred else Wish(element=it.id)
