"""What the tuner has changed in a level, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright.engine import classic
from tilewright.engine.level import Goal, Level
from tilewright.solver import wording
from tilewright.solver.tuner.levers import Edit


class Change(NamedTuple):
    line: str  # for a list: "red hexagon: 50 → 38"
    advice: str = ""  # for a sentence; none if it only follows from another change


def changes(before: Level, after: Level, edits: Sequence[Edit]) -> Iterator[Change]:
    """`edits` are those of the board and the kinds. The numbers are read off the levels."""
    for edit in edits:
        yield Change(edit.label, edit.label[0].lower() + edit.label[1:])
    for old, new in zip(before.objectives, after.objectives, strict=True):
        if old.count != new.count:
            verb = "collect" if new.measure is Goal.COLLECT else "ask for"
            yield Change(
                f"{before.describe(old)}: {old.count:,} → {new.count:,}",
                f"{verb} {wording.demand(after, new)} in place of {old.count:,}",
            )
    if before.cores and after.cores and before.cores.total != after.cores.total:
        cargo = after.rulebook[classic.SUPPLIED].called(2)
        yield Change(f"{cargo} supplied: {before.cores.total} → {after.cores.total}")
    for kind in after.kinds:
        name, was, now = (
            after.look(kind).name,
            before.refill.weight(kind),
            after.refill.weight(kind),
        )
        if kind in before.kinds and now != was:
            yield Change(
                f"weight of {name}: {was:g} → {now:g}",
                f"weight {name} {now:g} in place of {was:g}",
            )
    spawns = after.flow.spawns.items()
    if cells := [cell for cell, it in spawns if it.weights != before.flow.spawns[cell].weights]:
        yield Change(f"weights of {wording.things_at('spawn point', cells)}: changed in proportion")
    if before.route != after.route:
        yield Change("the pinned route: unpinned, since it no longer plays")
