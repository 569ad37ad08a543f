"""Changing which kinds a level plays with."""

from collections.abc import Mapping
from dataclasses import replace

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
    unqueued = str.maketrans(dict.fromkeys(gone))
    queues = {col: queue.translate(unqueued) for col, queue in level.refill.queues.items()}
    spawns = {
        cell: replace(
            spawn,
            queue=spawn.queue.translate(unqueued),
            weights=spawn.weights and _weights_among(spawn.weights, kinds),
        )
        for cell, spawn in level.flow.spawns.items()
    }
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
            weights=_weights_among(level.refill.weights, kinds),
        ),
        flow=replace(level.flow, spawns=spawns),
    )


def _weights_among(weights: Mapping[str, float], kinds: str) -> dict[str, float]:
    kept = {kind: weight for kind, weight in weights.items() if kind in kinds}
    return kept if any(kept.get(kind, 1) for kind in kinds) else {}


def retied(one: Placed, kinds: str) -> Placed:
    """With the first of these kinds for any other that it, or its own count, is tied to."""
    if one.kind is not None and one.kind not in kinds:
        one = replace(one, kind=kinds[0])
    if one.until is not None and one.until.kind is not None and one.until.kind not in kinds:
        one = replace(one, until=replace(one.until, kind=kinds[0]))
    return one
