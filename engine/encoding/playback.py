"""Reading a move's journal as the events that are animated and explained."""

from collections.abc import Iterable, Sequence
from typing import overload

import numpy as np

from tilewright.engine.elements import Placed
from tilewright.engine.encoding.blasts import blasts_of
from tilewright.engine.encoding.blocks import decode_position
from tilewright.engine.encoding.falls import falls_of
from tilewright.engine.encoding.planes import cells_of
from tilewright.engine.encoding.pool import Pool
from tilewright.engine.encoding.recording import Entries, Noted
from tilewright.engine.events import Bonus, Conveyed, Damage, Earned, Wave
from tilewright.engine.grid import Cell
from tilewright.engine.kernel import journal
from tilewright.engine.kernel.state import QUEUE_EMPTY, SCORE
from tilewright.engine.level import Level
from tilewright.engine.position import Position


def newcomers(before: Iterable[Placed], after: Iterable[Placed]) -> tuple[Placed, ...]:
    """The elements that have appeared or grown, between two moments in which nothing moved."""
    known = {one.order(): one.hits for one in before}
    return tuple(one for one in after if one.hits > known.get(one.order(), -1))


def _damage(
    level: Level, hurt: Iterable[Noted], before: Sequence[Placed], after: Sequence[Placed]
) -> tuple[Damage, ...]:
    left, sorts = {one.order(): (one.hits, one.parts) for one in after}, Pool.of(level).sorts
    hit = {
        (cell, sorts[each.value].element.id, sorts[each.value].side or "")
        for each in hurt
        for cell in cells_of(each.cells)
    }
    found = sorted((one for one in before if one.order() in hit), key=Placed.order)
    return tuple(Damage(one, *left.get(one.order(), (0, None))) for one in found)


def _wave(level: Level, number: int, entries: Entries) -> Wave:
    clearing = entries.of(journal.CLEARED)[0]
    leaving = entries.of(journal.LEFT)
    start, end, pool = entries[0].state, entries[-1].state, Pool.of(level)
    after_clear = decode_position(level, (leaving[0] if leaving else clearing).state)
    after, found = decode_position(level, end), pool.read(start)
    struck = pool.read(clearing.state) if leaving else after_clear.placed
    damage = _damage(level, entries.of(journal.HURT), found, struck)

    def marks(event: int) -> list[tuple[int, Cell, frozenset[Cell]]]:
        return [
            (each.value, cells_of(each.cells)[0], frozenset(cells_of(each.others)))
            for each in entries.of(event)
        ]

    return Wave(
        number=number,
        multiplier=clearing.value,
        matched=frozenset(cells_of(entries[0].cells)),
        earned=tuple(
            Earned(pool.codes.meanings[value][0], keeper, shape)
            for value, keeper, shape in marks(journal.EARNED)
        ),
        blasts=blasts_of(level, entries),
        cleared=frozenset(cells_of(clearing.cells)),
        points=after.score - int(start["tally"][SCORE]),
        after_clear=after_clear,
        falls=falls_of(level, entries, after),
        after=after,
        finished=bool(end["outcome"] != QUEUE_EMPTY),
        damage=damage,
        spawned=newcomers(found, struck) + newcomers(struck, after_clear.placed),
        left_tiles=frozenset(cell for each in leaving for cell in cells_of(each.cells)),
    )


def _idle(entries: Entries) -> bool:
    return not entries.records["cells"].any() and entries[-1].state["outcome"] != QUEUE_EMPTY


class Waves(Sequence[Wave]):
    """A move's waves, each read from the journal when it is first asked for."""

    def __init__(self, level: Level, entries: Entries) -> None:
        self._level, self._entries = level, entries
        starts = entries.places(journal.MATCHED)
        spans = map(slice, starts, (end + 1 for end in entries.places(journal.SETTLED)))
        shapes = np.count_nonzero(entries.records["cells"][starts], axis=1)
        self._spans = [
            span
            for span, shape in zip(spans, shapes, strict=True)
            if shape or not _idle(entries.part(span))
        ]
        self._read: dict[int, Wave] = {}

    def __len__(self) -> int:
        return len(self._spans)

    @overload
    def __getitem__(self, index: int) -> Wave: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Wave]: ...
    def __getitem__(self, index: int | slice) -> Wave | Sequence[Wave]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index not in self._read:
            self._read[index] = _wave(
                self._level, index + 1, self._entries.part(self._spans[index])
            )
        return self._read[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


def conveyed_in(level: Level, entries: Entries) -> Conveyed | None:
    for index in entries.places(journal.CONVEYED):
        # Belts move just after a wave has settled.
        before, entry = entries[index - 1], entries[index]
        return Conveyed(
            int(before.state["waves"]),
            {cell: level.flow.conveyors[cell] for cell in cells_of(entry.cells)},
            decode_position(level, before.state),
            decode_position(level, entry.state),
        )
    return None


def bonus_in(level: Level, entries: Entries) -> tuple[Bonus, ...]:
    rounds = []
    for index in entries.places(journal.SPENT):
        # A round begins when the board has come to rest.
        before, entry = entries[index - 1].state, entries[index]
        after = decode_position(level, entry.state)
        given = {cell: after.charges[cell] for cell in cells_of(entry.cells)}
        points = after.score - int(before["tally"][SCORE])
        rounds.append(Bonus(int(before["waves"]), entry.value, points, given, after))
    return tuple(rounds)


def after_the_waves(
    level: Level, entries: Entries, settled: Position
) -> tuple[tuple[Placed, ...], tuple[Placed, ...]]:
    """The countdowns that went down at the end of a move, and what then grew or was made."""
    ends = entries.places(journal.SETTLED, journal.CONVEYED)
    if not ends or not any(level.rulebook[each].after_move for each in level.sorts):
        return (), ()
    before = Pool.of(level).read(entries[ends[-1]].state)
    hits = {one.order(): one.hits for one in before}
    ticked = tuple(one for one in settled.placed if one.hits < hits.get(one.order(), 0))
    return ticked, newcomers(before, settled.placed)
