"""The single edits that a designer might make to a level, for the tuner to measure."""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine.elements import Cause, Element, Layer
from tilewright.engine.identity import play_hash
from tilewright.engine.kinds import set_kinds
from tilewright.engine.level import Level
from tilewright.engine.placing import lift, place
from tilewright.solver import shippable, wording
from tilewright.solver.checks.elements import cells_of, the
from tilewright.solver.tuner.dials import (
    counted_objectives,
    round_choices,
    spare_kinds,
    with_counts,
)
from tilewright.solver.tuner.figures import Figure, Survival
from tilewright.solver.tuner.levers import Edit, addition, levers, painted_sorts, with_hits
from tilewright.solver.tuner.mirrors import Symmetries
from tilewright.solver.tuner.needs import wanted_kinds
from tilewright.solver.tuner.vetting import Vetting, without_stale_route


def single_edits(level: Level, survival: Survival) -> Iterator[Edit]:
    """`survival` says how often what is in each cell outlasts a play: edits go there.

    All keep the board's symmetry, and none takes away what something depends on.
    """
    vetting, seen = Vetting(level), {play_hash(level)}
    for edit in _every_edit(level, survival):
        if (played := play_hash(edit.level)) not in seen and vetting.passes(edit.level):
            seen.add(played)
            edited = without_stale_route(edit.level)
            note = ", and unpin the route" * (edited.route != level.route)
            yield Edit(edit.label + note, edited, edit.cells)


def _every_edit(level: Level, survival: Survival) -> Iterator[Edit]:
    yield from kind_edits(level)
    yield from _count_edits(level)
    yield from _whole_layers(level)
    for lever in levers(level, survival):
        if (first := next(lever.edits(level), None)) is not None:
            yield first
    yield from _lone_removals(level)
    if not level.placed and (plain := next(filter(_is_plain_block, level.rulebook), None)):
        figure = Figure(level, plain.id, Symmetries.of(level, plain.id)).at_the_middle()
        if figure:
            yield addition(place(level, *figure), figure)


def _lone_removals(level: Level) -> Iterator[Edit]:
    """A sort that is one and its mirror images cannot be trimmed, only done without."""
    for it in painted_sorts(level):
        figure = Figure(level, it.id, Symmetries.of(level, it.id))
        if len(figure.sets()) == 1 and not it.cargo:
            own = figure.own
            yield Edit(f"Remove {the(level, own)}", lift(level, *own), cells_of(own))


def _is_plain_block(it: Element) -> bool:
    special = it.big or it.by_kind or it.after_move or it.leaves or it.blast or it.releases
    return (
        it.layer is Layer.BLOCK
        and it.obstructs
        and Cause.SHAPE_BESIDE in it.hurt_by
        and not special
    )


def kind_edits(level: Level) -> Iterator[Edit]:
    """One more and one fewer. A kind with no weight is never drawn, and does not count."""
    drawn = {kind: weight for kind in level.kinds if (weight := level.refill.weight(kind))}
    if len(drawn) < shippable.MOST_KINDS:
        for kind in spare_kinds(level.kinds)[:1]:
            usual = sorted(drawn.values())[len(drawn) // 2]
            weights = {**level.refill.weights, **({} if usual == 1 else {kind: usual})}
            refill = replace(level.refill, weights=weights)
            label = f"Add a kind ({level.look(kind).name})"
            yield Edit(label, replace(level, kinds=level.kinds + kind, refill=refill))
    unwanted = [kind for kind in reversed(drawn) if kind not in wanted_kinds(level)]
    if unwanted and len(drawn) > shippable.FEWEST_KINDS:
        kind = min(unwanted, key=level.refill.weight)
        label = f"Remove a kind ({level.look(kind).name})"
        yield Edit(label, set_kinds(level, level.kinds.replace(kind, "")))


def _count_edits(level: Level) -> Iterator[Edit]:
    for index in counted_objectives(level):
        objective = level.objectives[index]
        count, choices = level.needed(objective), round_choices(level, objective)
        for way in (-1, 1):
            if others := [other for other in choices if way * (other - count) > 0]:
                other = min(others, key=lambda other: abs(other - count * (1 + way / 10)))
                wanted = wording.demand(level, replace(objective, count=other))
                yield Edit(f"Ask for {wanted}, not {count:,}", with_counts(level, {index: other}))


def _whole_layers(level: Level) -> Iterator[Edit]:
    for it in (it for it in painted_sorts(level) if not it.counts_down):
        own = [one for one in level.placed if one.element == it.id]
        for way, words in ((-1, "Take a layer off all thick"), (1, "Add a layer to all")):
            if able := [one for one in own if 1 <= one.hits + way <= it.hits]:
                yield Edit(f"{words} {it.called(2)}", with_hits(level, able, way), cells_of(able))
