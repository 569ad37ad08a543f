"""Which charges a level can ever have, and how far their effects reach, at the very most."""

from collections import Counter
from collections.abc import Iterator

from tilewright.engine.charge import RUN_LENGTHS, Aim, Effect, Reward, Shape, Trigger
from tilewright.engine.elements import Cause
from tilewright.engine.level import Goal, Level, Objective
from tilewright.solver.checks import masks
from tilewright.solver.checks.edges import NO_WALLS, Edges
from tilewright.solver.checks.inlets import ENDLESS


class Charges:
    """It starts from those that are painted and the boosters. `Reach` adds to it."""

    def __init__(self, level: Level) -> None:
        self._book = level.rulebook
        self._rewards = [it for it in self._book.shapes if it.earns and level.rules.charges]
        self.most: dict[str, float] = dict(  # of each that may ever be on the board
            Counter([*level.charges.values(), *level.rules.boosters])
        )
        self.earned: set[str] = set()
        self._lent: set[str] = set()  # go off for an element or a seeker, and are never on a cell

    def __bool__(self) -> bool:
        return bool(self.most)

    def known(self) -> tuple[object, ...]:
        return tuple(self.most.items()), len(self.earned), len(self._lent)

    def give(self, *charges: str) -> None:
        """Any number of each."""
        self.most.update(dict.fromkeys(charges, ENDLESS))

    def lend(self, charge: str) -> Effect:
        self._lent.add(charge)
        return self._book.charges[charge].effect

    def earn(self, tiles: int, walls: Edges) -> None:
        """What the shapes that these cells have room for earn, whichever line they would take."""
        for reward in self._rewards:
            twins = self._book.with_twin(str(reward.earns))
            if not self.earned.issuperset(twins):
                in_rows, in_columns = _pointing(reward, tiles, walls)
                self.earned.update(twins[:1] * in_rows, twins[-1:] * in_columns)
        self.give(*sorted(self.earned))

    def effects(self) -> list[Effect]:
        """Of each of them, and of each pair that they make."""
        pairs = (it for it in self._book.pairs if it.second is None or self._meet(*it.halves))
        own = [self._book.charges[each].effect for each in self.most]
        return own + [it.effect for it in pairs if it.first in self.most]

    def fired_by(self, trigger: Trigger) -> bool:
        return any(trigger in self._book.charges[each].fired_by for each in self.most)

    @property
    def swapped(self) -> bool:
        """Whether one may be swapped with no shape made."""
        with_a_tile = any(self._book.pair(each, None) for each in self.most)
        return sum(self.most.values()) > 1 or with_a_tile or self.fired_by(Trigger.SWAP)

    @property
    def make_a_move(self) -> bool:
        return self.swapped or self.fired_by(Trigger.TAP)

    def count(self, objective: Objective) -> float:
        """How far play can take one of the CHARGE_GOALS."""
        these, others = self._family(objective.charge), self._family(objective.partner)
        if objective.measure is Goal.CHARGES:
            return ENDLESS if these & self.earned else 0
        if objective.measure is Goal.FIRED:
            return ENDLESS if these & self._lent else self._total(these)
        both = self._total(these | others)
        return min(self._total(these), self._total(others), both if both == ENDLESS else both // 2)

    def _meet(self, one: str | None, other: str | None = None) -> bool:
        if other is None:  # two of a sort
            return self.most.get(str(one), 0) > 1
        return one in self.most and other in self.most

    def _family(self, charge: str | None) -> set[str]:
        return set(self._book.charges if charge is None else self._book.counted_as(charge))

    def _total(self, charges: set[str]) -> float:
        return sum(self.most.get(each, 0) for each in charges)


def _pointing(reward: Reward, tiles: int, walls: Edges) -> tuple[bool, bool]:
    """Whether the tiles have room to earn it along a row, and along a column."""
    length = RUN_LENGTHS.get(reward.shape, 3)
    rows, columns = (masks.lines(tiles, way, length) for way in walls.ways)
    if reward.shape is Shape.SQUARE:
        rows = columns = walls.squares(tiles)
    elif reward.shape is Shape.CROSS:
        rows = columns = rows & columns
    elif reward.aim is Aim.SWAP:
        rows = columns = rows | columns
    elif reward.aim is Aim.ACROSS:
        rows, columns = columns, rows
    return bool(rows), bool(columns)


def areas(effect: Effect, cells: int, walls: Edges, ends: int) -> Iterator[tuple[Cause, int]]:
    """What its rows, columns, square and diamond reach from any of these cells."""
    for lines, way, across in zip(
        (effect.rows, effect.columns), walls.ways, reversed(NO_WALLS.ways), strict=True
    ):
        if lines:
            starts = masks.widened(cells, across, lines // 2)
            yield Cause.BEAM, masks.whole_lines(starts, way, ends & ~starts)
    if effect.square:
        yield Cause.BURST, masks.around(cells, effect.square)
    if effect.diamond:
        for _ in range(effect.diamond):
            cells |= NO_WALLS.beside(cells)
        yield Cause.BURST, cells


def causes_of(effect: Effect) -> set[Cause]:
    """The ways in which it hits."""
    parts = {
        Cause.BEAM: effect.rows or effect.columns,
        Cause.BURST: effect.square or effect.diamond or effect.seekers,
        Cause.PRISM: effect.calls and not effect.waits,
    }
    return {cause for cause, part in parts.items() if part}
