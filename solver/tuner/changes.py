"""What the tuner has changed in a level, in words.

`edits` are those of the board and the kinds. The numbers are read off the two levels.
"""

from collections.abc import Iterator, Sequence

from tilewright.engine import classic
from tilewright.engine.level import Goal, Level, Objective
from tilewright.resources.sentences import listed
from tilewright.solver import wording
from tilewright.solver.tuner.levers import Edit


def changes(before: Level, after: Level, edits: Sequence[Edit]) -> Iterator[str]:
    """A line for each: "red hexagon: 50 → 38"."""
    yield from (edit.label for edit in edits)
    for old, new in _counts(before, after):
        yield f"{before.describe(old)}: {old.count:,} → {new.count:,}"
    if before.cores and after.cores and before.cores.total != after.cores.total:
        cargo = after.rulebook[classic.SUPPLIED].called(2)
        yield f"{cargo} supplied: {before.cores.total} → {after.cores.total}"
    for name, was, now in _weights(before, after):
        yield f"weight of {name}: {was:g} → {now:g}"
    if _weights(before, after):
        spawns = after.flow.spawns.items()
        if cells := [cell for cell, it in spawns if it.weights != before.flow.spawns[cell].weights]:
            yield f"weights of {wording.things_at('spawn point', cells)}: changed in proportion"
    if before.route != after.route:
        yield "the pinned route: unpinned, since it no longer plays"


def advice(before: Level, after: Level, edits: Sequence[Edit]) -> str:
    """As one phrase: "collect 38 red hexagon in place of 50"."""
    clauses = [edit.label[0].lower() + edit.label[1:] for edit in edits]
    if counts := _counts(before, after):
        verb = "collect" if all(new.measure is Goal.COLLECT for _, new in counts) else "ask for"
        now = listed([wording.demand(after, new) for _, new in counts])
        clauses.append(f"{verb} {now} in place of {listed([f'{it.count:,}' for it, _ in counts])}")
    if weights := _weights(before, after):
        clauses.append(f"weight {listed([f'{name} at {now:g}' for name, _, now in weights])}")
    return ", then ".join(clauses)


def _counts(before: Level, after: Level) -> list[tuple[Objective, Objective]]:
    pairs = zip(before.objectives, after.objectives, strict=True)
    return [(old, new) for old, new in pairs if old.count != new.count]


def _weights(before: Level, after: Level) -> list[tuple[str, float, float]]:
    old, new = before.refill.weight, after.refill.weight
    kept = (kind for kind in after.kinds if kind in before.kinds)
    return [(after.look(it).name or it, old(it), new(it)) for it in kept if old(it) != new(it)]
