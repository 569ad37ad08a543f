"""The single edits that a designer might make to a level, for the tuner to measure."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tilewright.engine.contents import content, put
from tilewright.engine.grid import Cell
from tilewright.engine.kinds import set_kinds
from tilewright.engine.level import (
    CRATES,
    DEALT,
    MAX_CRATE,
    MAX_JELLY,
    MIN_KINDS,
    MOSS,
    STONE,
    Level,
)
from tilewright.solver import wording
from tilewright.solver.tuner.dials import counted_objectives, spare_kinds, with_counts


@dataclass(frozen=True)
class Edit:
    label: str
    level: Level  # with the edit made
    cells: tuple[Cell, ...] = ()


def single_edits(level: Level, survival: Mapping[Cell, float]) -> Iterator[Edit]:
    """`survival` says how often each cell's jelly or obstacle outlasts a play: edits go there."""
    yield from _kind_edits(level)
    yield from _count_edits(level)
    yield from _jelly_edits(level, survival)
    yield from _crate_edits(level, survival)
    yield from _removals(level, survival)
    yield from _core_edits(level)


def _kind_edits(level: Level) -> Iterator[Edit]:
    for kind in spare_kinds(level.kinds)[:1]:
        label = f"Add a kind ({level.look(kind).name})"
        yield Edit(label, replace(level, kinds=level.kinds + kind))
    wanted = {objective.kind for objective in level.objectives}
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


def _jelly_edits(level: Level, survival: Mapping[Cell, float]) -> Iterator[Edit]:
    jelly = level.jelly
    if not jelly:
        return

    def relaid(label: str, cells: list[Cell], more: int) -> Iterator[Edit]:
        layers = {**jelly, **{cell: jelly[cell] + more for cell in cells}}
        if cells and any(layers.values()):
            left = {cell: count for cell, count in layers.items() if count}
            yield Edit(label, replace(level, jelly=left), tuple(cells))

    stubborn = _by_survival(list(jelly), survival)
    thin = [cell for cell in stubborn if jelly[cell] < MAX_JELLY]
    yield from relaid(f"Peel a jelly layer at {stubborn[0]}", stubborn[:1], -1)
    if thin:
        yield from relaid(f"Add a jelly layer at {thin[0]}", thin[:1], 1)
    if len(jelly) >= 12:
        yield from relaid("Peel a jelly layer from the 4 hardest cells", stubborn[:4], -1)
    if len(jelly) > 1:
        thick = [cell for cell in stubborn if jelly[cell] > 1]
        yield from relaid("Peel a layer from all thick jelly", thick, -1)
        yield from relaid("Add a layer to all jelly", thin, 1)


def _crate_edits(level: Level, survival: Mapping[Cell, float]) -> Iterator[Edit]:
    plain = set(level.cells(DEALT + level.kinds)) - level.locks - set(level.charges)
    middle = (level.cols - 1) / 2
    spots = {
        min(sorted(plain), key=lambda c: (c.row - row) ** 2 + (c.col - middle) ** 2, default=None)
        for row in ((level.rows - 1) / 2, level.rows - 1)
    }
    for cell in sorted(spot for spot in spots if spot is not None):
        yield Edit(f"Add a crate at {cell}", _painted(level, {cell: CRATES[0]}), (cell,))
    layers = {cell: int(level[cell]) for cell in level.cells(CRATES)}
    for label, more in (("Take a layer off thick crates", -1), ("Add a layer to all crates", 1)):
        changed = {c: str(n + more) for c, n in layers.items() if 1 <= n + more <= MAX_CRATE}
        if changed:
            yield Edit(label, _painted(level, changed), tuple(changed))


def _removals(level: Level, survival: Mapping[Cell, float]) -> Iterator[Edit]:
    for name, symbols in (("crate", CRATES), ("moss", MOSS), ("stone", STONE)):
        for cell in _by_survival(list(level.cells(symbols)), survival)[:1]:
            yield Edit(f"Remove the {name} at {cell}", _painted(level, {cell: DEALT}), (cell,))
    for cell in _by_survival(list(level.locks), survival)[:1]:
        unlocked = replace(level, locks=level.locks - {cell})
        yield Edit(f"Remove the lock at {cell}", unlocked, (cell,))


def _core_edits(level: Level) -> Iterator[Edit]:
    supply = level.cores
    if supply is None:
        return
    for at_once in (supply.at_once - 1, supply.at_once + 1):
        if at_once >= 1 and max(at_once, supply.at_once) <= supply.total:
            label = f"Allow {wording.counted(at_once, 'core')} at once, not {supply.at_once}"
            yield Edit(label, replace(level, cores=replace(supply, at_once=at_once)))


def _by_survival(cells: list[Cell], survival: Mapping[Cell, float]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (-survival.get(cell, 0), cell))


def _painted(level: Level, symbols: Mapping[Cell, str]) -> Level:
    return put(level, {c: replace(content(level, c), symbol=new) for c, new in symbols.items()})
