"""Changing which kinds a level plays with."""

from dataclasses import replace

from tilewright.engine.classic import CORE
from tilewright.engine.elements import Placed
from tilewright.engine.level import DEALT, MAX_KINDS, MIN_KINDS, Level


def set_kinds(level: Level, kinds: str) -> Level:
    """The tiles of a kind that goes are left to the deal, and all else that names it goes too.

    An element that was tied to it is tied to the first kind.
    """
    if not MIN_KINDS <= len(set(kinds)) == len(kinds) <= MAX_KINDS:
        raise ValueError(f"A level uses {MIN_KINDS} to {MAX_KINDS} different kinds.")
    gone = set(level.kinds) - set(kinds)
    undealt = str.maketrans(dict.fromkeys(gone, DEALT))
    queues = {
        col: "".join(piece for piece in queue if piece in kinds + CORE)
        for col, queue in level.refill.queues.items()
    }
    weights = {kind: weight for kind, weight in level.refill.weights.items() if kind in kinds}
    return replace(
        level,
        kinds=kinds,
        board=tuple(line.translate(undealt) for line in level.board),
        palette={kind: look for kind, look in level.palette.items() if kind not in gone},
        elements=tuple(retied(one, kinds) for one in level.elements),
        objectives=tuple(one for one in level.objectives if one.kind not in gone),
        refill=replace(
            level.refill,
            queues={col: queue for col, queue in queues.items() if queue},
            weights=weights if any(weights.get(kind, 1) for kind in kinds) else {},
        ),
    )


def retied(one: Placed, kinds: str) -> Placed:
    """With the first of these kinds for any other that it, or its own count, is tied to."""
    if one.kind is not None and one.kind not in kinds:
        one = replace(one, kind=kinds[0])
    if one.until is not None and one.until.kind is not None and one.until.kind not in kinds:
        one = replace(one, until=replace(one.until, kind=kinds[0]))
    return one
