"""Levers: the ways in which a designer changes a board, each as edits that go ever further."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from tilewright.engine import classic
from tilewright.engine.elements import Element, Layer, Placed
from tilewright.engine.flow import Supply
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.level import Level
from tilewright.engine.placing import lift, place, with_placed
from tilewright.engine.spawning import resupplied, supply_errors
from tilewright.resources.sentences import some
from tilewright.solver import shippable, wording
from tilewright.solver.checks.elements import cells_of, the
from tilewright.solver.tuner.dials import whole_counts, with_counts
from tilewright.solver.tuner.figures import SHIFTS, Figure, Survival, shifts
from tilewright.solver.tuner.mirrors import Symmetries
from tilewright.solver.tuner.needs import most_of, until

_LAYERS = (Layer.BLOCK, Layer.PIECE, Layer.COVER, Layer.MARK, Layer.FLOOR, Layer.WALL)
_MOST_LAYERS, _FURTHEST_MOVE = 2, 2
_MOST_SCALED = 2  # a number on the board is at most halved or doubled


@dataclass(frozen=True)
class Edit:
    label: str
    level: Level  # with the edit made
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Lever:
    about: tuple[object, ...]  # the same for those that would undo each other
    pull: Callable[[Level], Iterator[Edit]]  # each edit is the whole change from that level

    def edits(self, level: Level) -> Iterator[Edit]:
        """A count that asked for all that there is still does."""
        whole = whole_counts(level)
        for edit in self.pull(level):
            counts = {i: most_of(edit.level, level.objectives[i]) or 1 for i in whole}
            yield replace(edit, level=with_counts(edit.level, counts))


def painted_sorts(level: Level) -> list[Element]:
    used = {one.element for one in level.placed}
    painted = [level.element(it.id) for it in level.rulebook if it.id in used]
    return sorted(painted, key=lambda it: (_LAYERS.index(it.layer), it.permanent))


def levers(level: Level, survival: Survival) -> Iterator[Lever]:
    """Those that alter the picture least come first. Which way each works is left to measuring."""
    sorts = {it: Symmetries.of(level, it.id) for it in painted_sorts(level)}
    for way in (-1, 1):
        for it, symmetries in sorts.items():
            if it.counts_down:
                yield Lever((it.id, "hits"), partial(_countdowns, it, way))
            elif it.hits > 1:
                yield Lever((it.id, "hits"), partial(_layers, it, symmetries, survival, way))
            if it.takes_own_count:
                yield Lever((it.id, "count"), partial(_gates, it, way))
        if level.cores is not None:
            yield Lever(("cores",), partial(_cores_at_once, way))
        # Equal supplies change together, so that mirrored ones stay alike and shared ones one.
        for supply in dict.fromkeys(level.supplies):
            for setting in _SETTINGS:
                yield Lever((supply,), partial(_dispensers, supply, setting, way))
    for it, symmetries in sorts.items():
        if it.id != classic.SUPPLIED or level.cores is None:
            yield Lever((it.id, "place"), partial(_fewer, it, symmetries, survival))
            yield Lever((it.id, "place"), partial(_more, it, symmetries))
    for it, symmetries in sorts.items():
        for words in shifts(symmetries):
            yield Lever((it.id, "place"), partial(_moves, it, symmetries, words))


def with_hits(level: Level, these: Sequence[Placed], more: int) -> Level:
    chosen = set(these)
    changed = (replace(o, hits=o.hits + more) if o in chosen else o for o in level.placed)
    return with_placed(level, changed)


def _layers(
    it: Element, symmetries: Symmetries, survival: Survival, way: int, level: Level
) -> Iterator[Edit]:
    """A layer at a time, thickening from the heart of a figure and thinning from its thickest."""
    changed = level
    for done in range(_MOST_LAYERS):
        figure = Figure(changed, it.id, symmetries)

        def turn(these: list[Placed], figure: Figure = figure) -> tuple[float, ...]:
            one = max(these, key=lambda one: one.hits)
            inner = figure.company(one), -symmetries.remoteness(one)
            stubborn = sum(survival.get(each.cell, 0) for each in these) / len(these)
            return -one.hits, -stubborn, *(-way * part for part in inner)

        # What lies alike changes together, so that the layers form bands.
        bands: dict[tuple[float, ...], list[Placed]] = {}
        for these in figure.sets():
            if able := [one for one in these if 1 <= one.hits + way <= it.hits]:
                bands.setdefault(turn(able), []).extend(able)
        start, so_far, every = changed, [], sum(map(len, bands.values()))
        for key in sorted(bands):
            so_far += bands[key]
            changed = with_hits(start, so_far, way)
            whom = the(level, so_far)
            if len(so_far) == every > 1:
                some_only = ("thick " if way < 0 else "thin ") * (every < len(figure.own))
                whom = f"all {some_only}{it.called(2)}"
            verb = "Add {} to {}" if way > 0 else "Take {} off {}"
            label = verb.format("a layer", whom)
            if done:
                label = verb.format("a layer", f"all {it.called(2)}, and a second ")
                label += f"{'to' if way > 0 else 'off'} {whom}"
                if len(so_far) == len(figure.own):
                    label = verb.format("2 layers", whom)
            yield Edit(label, changed, _differing(level, changed))


def _differing(before: Level, after: Level) -> tuple[Cell, ...]:
    return cells_of(list(set(before.placed) ^ set(after.placed)))


def _other_numbers(now: int, way: int, least: int = 1, most: int | None = None) -> list[int]:
    """Round ones, the nearest first, and each a tenth or more from the one before."""
    top = min(_MOST_SCALED * now, most or _MOST_SCALED * now)
    ladder = [n for n in shippable.round_counts(top) if n >= max(least, now / _MOST_SCALED)]
    found = [now]
    for number in ladder[::way]:
        if way * (number - found[-1]) >= found[-1] / 10:
            found.append(number)
    return found[1:]


def _countdowns(it: Element, way: int, level: Level) -> Iterator[Edit]:
    own = [one for one in level.placed if one.element == it.id]
    shortest, longest = min(one.hits for one in own), max(one.hits for one in own)
    most = it.hits - (longest - shortest)
    for moves in _other_numbers(shortest, way, shippable.SHORTEST_COUNTDOWN, most):
        by = wording.counted(abs(moves - shortest), "move")
        label = f"Give {it.called(2)} {by} {'more' if way > 0 else 'fewer'}"
        yield Edit(label, with_hits(level, own, moves - shortest), cells_of(own))


def _gates(it: Element, way: int, level: Level) -> Iterator[Edit]:
    """All move along the round numbers together, so that they still open in the same order."""
    counts = {
        o: c for o in level.placed if o.element == it.id and (c := until(level, o)) and c.count
    }
    ladders = {c: _other_numbers(c.count or 1, way) for c in counts.values()}
    for numbers in zip(*ladders.values(), strict=False):
        new = {old: replace(old, count=n) for old, n in zip(ladders, numbers, strict=True)}
        placed = (replace(o, until=new[counts[o]]) if o in counts else o for o in level.placed)
        said = (f"{wording.demand(level, now)}, not {old.count:,}" for old, now in new.items())
        label = f"Open {it.called(2)} at {'; '.join(said)}"
        yield Edit(label, with_placed(level, placed), cells_of(list(counts)))


def _cores_at_once(way: int, level: Level) -> Iterator[Edit]:
    if (supply := level.cores) is not None and supply.at_once <= supply.total:
        for at_once in _other_numbers(supply.at_once, way, most=supply.total):
            name = level.rulebook[classic.SUPPLIED].called(at_once)
            label = f"Allow {at_once:,} {name} at once, not {supply.at_once}"
            yield Edit(label, replace(level, cores=replace(supply, at_once=at_once)))


_SETTINGS = {
    "every": "give one every {} moves, not every {}",
    "chance": "give one in {}% of draws, not {}%",
    "keep": "keep {} at once, not {}",
    "most": "stop at {} on the board, not {}",
}


def _dispensers(supply: Supply, setting: str, way: int, level: Level) -> Iterator[Edit]:
    cells = tuple(cell for cell, spawn in level.flow.spawns.items() if supply in spawn.supplies)
    scale = 100 if setting == "chance" else 1
    now = scale * (getattr(supply, setting) or 0)
    for number in _other_numbers(round(now), way) if round(now) else ():
        values: dict[str, object] = {setting: number / scale if scale > 1 else number}
        changed = replace(supply, **values)  # type: ignore[arg-type]
        if any(supply_errors(changed, level.rulebook)):
            return
        does = _SETTINGS[setting].format(number, f"{now:g}").replace("every 1 moves", "a move")
        label = f"Let {wording.supply(level, supply, cells)} {does}"
        yield Edit(label, resupplied(level, supply, changed), cells)


def _fewer(it: Element, symmetries: Symmetries, survival: Survival, level: Level) -> Iterator[Edit]:
    figure, gone = Figure(level, it.id, symmetries), list[Placed]()
    most = shippable.MOST_REMOVED * len(figure.own)
    while (more := figure.with_fewer(survival)) and len(gone := gone + more) <= most:
        figure = Figure(lift(figure.level, *more), it.id, symmetries)
        yield Edit(f"Remove {the(level, gone)}", figure.level, cells_of(gone))


def _more(it: Element, symmetries: Symmetries, level: Level) -> Iterator[Edit]:
    figure, added = Figure(level, it.id, symmetries), list[Placed]()
    most = shippable.MOST_ADDED * len(figure.own)
    while (more := figure.with_more()) and len(added := added + more) <= most:
        figure = Figure(place(figure.level, *more), it.id, symmetries)
        yield addition(figure.level, added)


def addition(level: Level, added: Sequence[Placed]) -> Edit:
    """`level` has them already."""
    it, first = level.rulebook[added[0].element], added[0]
    what = some(it.id, level.rulebook) if len(added) == 1 else it.called(2)
    where = f"at {name_cells(one.cell for one in added)}"
    if first.edge:
        where = the(level, added).removeprefix(f"the {it.called(len(added))} ")
    return Edit(f"Add {what} {where}", level, cells_of(added))


def _moves(it: Element, symmetries: Symmetries, words: str, level: Level) -> Iterator[Edit]:
    def further(moved: Level | None) -> Iterator[Level]:
        while moved and (moved := Figure(moved, it.id, symmetries).moved(SHIFTS[words])):
            yield moved

    for steps, moved in enumerate(islice(further(level), _FURTHEST_MOVE), 1):
        own = [one for one in moved.placed if one.element == it.id]
        label = f"Move the {it.called(len(own))} {wording.counted(steps, 'cell')} {words}"
        yield Edit(label, moved, cells_of(own))
