"""The single edits that a designer might make to a level, for the tuner to measure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tilewright.engine import classic
from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.identity import own_rules
from tilewright.engine.kinds import set_kinds
from tilewright.engine.level import DEALT, MIN_KINDS, Level
from tilewright.engine.placing import lift, misplaced, place, with_placed
from tilewright.engine.spawning import resupplied, supply_errors
from tilewright.resources.sentences import an, some
from tilewright.solver import wording
from tilewright.solver.checks.elements import cells_of, the
from tilewright.solver.tuner.dials import counted_objectives, spare_kinds, with_counts
from tilewright.solver.tuner.needs import lacks, wanted_kinds

Survival = Mapping[Cell, float]

_LAYERS = (Layer.BLOCK, Layer.PIECE, Layer.COVER, Layer.MARK, Layer.FLOOR, Layer.WALL)


@dataclass(frozen=True)
class Edit:
    label: str
    level: Level  # with the edit made
    cells: tuple[Cell, ...] = ()


def single_edits(level: Level, survival: Survival) -> Iterator[Edit]:
    """`survival` says how often what is in each cell outlasts a play: edits go there.

    None takes away what an element or an objective depends on, such as the last key.
    """
    known = set(lacks(level))
    return (edit for edit in _every_edit(level, survival) if _sound(edit.level, known))


def _sound(level: Level, known: set[tuple[str, str]]) -> bool:
    return known.issuperset(lacks(level)) and not (level.routes.faults or any(misplaced(level)))


def _every_edit(level: Level, survival: Survival) -> Iterator[Edit]:
    used = {one.element for one in level.placed}
    painted = [it for it in level.rulebook if it.id in used]
    painted.sort(key=lambda it: (_LAYERS.index(it.layer), it.permanent))
    yield from _kind_edits(level)
    yield from _count_edits(level)
    for it in filter(_peels, painted):
        yield from _floor_edits(level, it, _by_survival(level, it, survival))
    for it in _to_add(level, painted):
        yield from _additions(level, it)
    # The supply's cargo has edits of its own.
    others = [it for it in painted if not _peels(it) and it.id != classic.SUPPLIED]
    for it in others:
        yield from (_countdown_edits if it.counts_down else _hit_edits)(level, it)
    for it in others:
        one = _by_survival(level, it, survival)[0]
        yield Edit(f"Remove {the(level, [one])}", lift(level, one), cells_of([one]))
    yield from _supply_edits(level)
    yield from _dispenser_edits(level)


def _peels(it: Element) -> bool:
    """Whether it is a floor that is thought of in layers."""
    return it.layer is Layer.FLOOR and it.hits > 1 and not (it.big or it.counts_down)


def _kind_edits(level: Level) -> Iterator[Edit]:
    for kind in spare_kinds(level.kinds)[:1]:
        label = f"Add a kind ({level.look(kind).name})"
        yield Edit(label, replace(level, kinds=level.kinds + kind))
    wanted = wanted_kinds(level)
    unwanted = [kind for kind in reversed(level.kinds) if kind not in wanted]
    if unwanted and len(level.kinds) > MIN_KINDS:
        kind = min(unwanted, key=level.refill.weight)
        yield Edit(
            f"Remove a kind ({level.look(kind).name})",
            set_kinds(level, level.kinds.replace(kind, "")),
        )


def _count_edits(level: Level) -> Iterator[Edit]:
    for index in counted_objectives(level):
        objective = level.objectives[index]
        count = level.needed(objective)
        step = max(1, int(float(f"{count / 10:.1g}")))
        for other in (count - step, count + step):
            if other > 0:
                wanted = wording.demand(level, replace(objective, count=other))
                yield Edit(f"Ask for {wanted}, not {count:,}", with_counts(level, {index: other}))


def _floor_edits(level: Level, it: Element, stubborn: list[Placed]) -> Iterator[Edit]:
    name, every = it.called(), it.called(2)
    layer = an(f"{name} layer")
    thin = [one for one in stubborn if one.hits < it.hits]
    yield from _changed(level, f"Peel {layer} at {stubborn[0].cell}", stubborn[:1], -1)
    if thin:
        yield from _changed(level, f"Add {layer} at {thin[0].cell}", thin[:1], 1)
    if len(stubborn) >= 12:
        yield from _changed(level, f"Peel {layer} from the 4 hardest cells", stubborn[:4], -1)
    if len(stubborn) > 1:
        thick = [one for one in stubborn if one.hits > 1]
        yield from _changed(level, f"Peel a layer from all thick {every}", thick, -1)
        yield from _changed(level, f"Add a layer to all {every}", thin, 1)


def _hit_edits(level: Level, it: Element) -> Iterator[Edit]:
    own, every = _painted(level, it), it.called(2)
    thick, thin = [o for o in own if o.hits > 1], [o for o in own if o.hits < it.hits]
    yield from _changed(level, f"Take a layer off thick {every}", thick, -1)
    yield from _changed(level, f"Add a layer to all {every}", thin, 1)


def _countdown_edits(level: Level, it: Element) -> Iterator[Edit]:
    own, every = _painted(level, it), it.called(2)
    step = max(1, round(min(one.hits for one in own) / 5))
    for more, word in ((step, "more"), (-step, "fewer")):
        able = [one for one in own if 1 <= one.hits + more <= it.hits]
        label = f"Give {every} {wording.counted(step, 'move')} {word}"
        yield from _changed(level, label, able, more)


def _changed(level: Level, label: str, these: Sequence[Placed], more: int) -> Iterator[Edit]:
    """With more hits on each of these. The last of a sort is never worn away."""
    placed = [replace(one, hits=one.hits + more) if one in these else one for one in level.placed]
    left = [one for one in placed if one.hits]
    if these and any(one.element == these[0].element for one in left):
        cells = tuple(cell for one in these for cell in one.edge or one.cells)
        yield Edit(label, with_placed(level, left), cells)


def _to_add(level: Level, painted: list[Element]) -> list[Element]:
    """The level's own elements. The plainest obstacle too, if it has that or none of its own."""
    own = [it for it in painted if it.id in own_rules(level) and not _peels(it)]
    own = [it for it in own if it.layer is not Layer.WALL]
    plainest = level.rulebook[next(it.id for it in classic.ELEMENTS if it.obstructs)]
    return [plainest] * (plainest not in own and (plainest in painted or not own)) + own


def _additions(level: Level, it: Element) -> Iterator[Edit]:
    """One like those that are there, in the middle and downstream; cargo upstream."""
    model = next(iter(_painted(level, it)), Placed(it.id, Cell(0, 0)))
    if not (it.big or it.counts_down):
        model = replace(model, hits=1)
    if it.layer is Layer.FLOOR:
        room = set(level.cells()) - level.sealed
        room -= {cell for one in _painted(level, it) for cell in one.cells}
    else:
        above = (
            one for one in level.placed if level.rulebook[one.element].layer is not Layer.FLOOR
        )
        room = set(level.cells(DEALT + level.kinds)) - set(level.charges)
        room -= {cell for one in above for cell in one.cells}
    moved = (replace(model, cell=cell) for cell in sorted(room))
    fitting = [one for one in moved if room.issuperset(one.cells)]
    if it.cargo and not level.falls_straight:
        fitting = [one for one in fitting if len(level.way_out(one.cell, it.id) or ()) > 1]
    down, across = level.flow.gravity.shift
    known, spots = set(lacks(level)), {}
    for downstream in (-1,) if it.cargo else (0, 1):
        row = (level.rows - model.size[0]) * (1 + downstream * down) / 2
        col = (level.cols - model.size[1]) * (1 + downstream * across) / 2
        away = {one: (one.cell.row - row) ** 2 + (one.cell.col - col) ** 2 for one in fitting}
        for one in sorted(fitting, key=away.__getitem__):
            if _sound(added := place(level, one), known):
                spots[one] = added
                break
    for one in sorted(spots, key=Placed.order):
        yield Edit(f"Add {some(it.id, level.rulebook)} at {one.cell}", spots[one], one.cells)


def _supply_edits(level: Level) -> Iterator[Edit]:
    supply = level.cores
    if supply is None:
        return
    for at_once in (supply.at_once - 1, supply.at_once + 1):
        if at_once >= 1 and max(at_once, supply.at_once) <= supply.total:
            name = level.rulebook[classic.SUPPLIED].called(at_once)
            label = f"Allow {at_once:,} {name} at once, not {supply.at_once}"
            yield Edit(label, replace(level, cores=replace(supply, at_once=at_once)))


def _dispenser_edits(level: Level) -> Iterator[Edit]:
    """Equal supplies change together, so that those that are shared stay one."""
    for supply in dict.fromkeys(level.supplies):
        spawns = level.flow.spawns.items()
        cells = tuple(cell for cell, spawn in spawns if supply in spawn.supplies)
        name = wording.supply(level, supply, cells)
        for setting, words in (("every", "give one every {} moves"), ("keep", "keep {} at once")):
            now = getattr(supply, setting)
            for other in (now - 1, now + 1) if now else ():
                changed = replace(supply, **{setting: other})
                if other and not any(supply_errors(changed, level.rulebook)):
                    does = words.format(other).replace("every 1 moves", "a move")
                    label = f"Let {name} {does}, not {'every ' * (setting == 'every')}{now}"
                    yield Edit(label, resupplied(level, supply, changed), cells)


def _painted(level: Level, it: Element) -> list[Placed]:
    return [one for one in level.placed if one.element == it.id]


def _by_survival(level: Level, it: Element, survival: Survival) -> list[Placed]:
    return sorted(_painted(level, it), key=lambda one: (-survival.get(one.cell, 0), one.cell))
