"""The most that any count can come to. Every figure errs on the side of too many."""

from functools import cached_property

from tilewright.engine.elements import ONE_CELL, Habit, Placed
from tilewright.engine.level import DEALT, Goal, Level, Objective
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.solver.checks.charges import Charges
from tilewright.solver.checks.groups import Group, anywhere
from tilewright.solver.checks.inlets import ENDLESS, kinds_drawn, queued
from tilewright.solver.checks.masks import mask_of


class Supply:
    """It reads the groups as they stand. With `moves`, no game is longer than that."""

    def __init__(
        self, level: Level, groups: list[Group], charges: Charges, moves: float = ENDLESS
    ) -> None:
        self._level, self._groups, self._moves = level, groups, moves
        self._charges = charges
        self._counted: dict[Group, float] = {}

    def of(self, element: str | None) -> list[Group]:
        return [group for group in self._groups if group.element.id == element]

    def counted_as(self, element: str | None) -> list[Group]:
        groups = self._groups if element else []
        return [it for it in groups if element in (it.element.id, it.element.counts_as)]

    def most(self, count: Objective) -> float:
        """How far play can take a count."""
        measure, groups = count.measure, self.counted_as(count.subject)
        if measure is Goal.COLLECT:
            return self.collected(count.kind or "")
        if measure in CHARGE_GOALS:
            return self._charges.count(count)
        if measure is Goal.SCORE:
            return ENDLESS if self._gives_points() else 0
        if measure is Goal.COVER:
            return (anywhere(groups) & ~sum(group.painted for group in groups)).bit_count()
        if measure in (Goal.DESTROY, Goal.DELIVER):
            return self.removed(count.subject)
        return sum(map(self._hits, groups))

    def falls_short(self, objective: Objective) -> bool:
        """Whether it is certain never to be met."""
        level = self._level
        if not level.open_ended(objective):
            return level.needed(objective) > self.most(objective)
        named = (*level.family(objective.subject), *level.sources(objective.subject))
        groups = (group for each in named for group in self.of(each))
        return any(group.painted & ~group.leads and not group.eaten for group in groups)

    def stock(self, count: Objective) -> float:
        """How much there ever is of what an objective counts, within reach or not."""
        by_hits, total = count.measure in (Goal.LAYERS, Goal.YIELD), 0.0
        for group in self.counted_as(count.subject):
            each = self._added(group) * (group.hits if by_hits else 1)
            each += sum(one.hits * _parts(group, one) if by_hits else 1 for one in group.placed)
            endless = group.element.permanent or (by_hits and group.element.regrows)
            total += ENDLESS if each and endless else each
        return total

    def removed(self, element: str | None) -> float:
        return sum(self._removed(group) for group in self.counted_as(element))

    def added(self, element: str) -> float:
        """How many other elements spread, make or leave."""
        return sum(self._brought(group) for group in self.of(element))

    def collected(self, kind: str) -> float:
        """A keeper that counts as cleared counts again later, and its shape took two others."""
        tiles, book = self.tiles(kind), self._level.rulebook
        twice = book.earning.keeper_cleared and not all(map(book.kindless, self._charges.earned))
        return tiles + tiles // 2 if twice and tiles != ENDLESS else tiles

    def tiles(self, kind: str) -> float:
        level = self._level
        if kind not in tuple(level.kinds):
            return 0
        if kind in self._drawn:
            return ENDLESS
        board, weighted = "".join(level.board), level.refill.weight(kind) > 0
        total: float = board.count(kind) + board.count(DEALT) * weighted
        total += sum(queued(level, kind).values())
        for group in self._groups:
            if (left := group.element.leaves) and left.element is None:
                drawn = left.kind not in tuple(level.kinds)
                wished = left.wanted and any(it.kind == kind for it in level.wishes.values())
                if left.kind == kind or wished or (drawn and weighted):
                    total += self._left(group)
        return total

    @cached_property
    def _drawn(self) -> set[str]:
        return kinds_drawn(self._level)

    def _gives_points(self) -> bool:
        level, scoring, charges = self._level, self._level.rulebook.scoring, self._charges
        elements = [group.element for group in self._groups]
        blasts = charges or any(it.fires or it.releases or it.blast for it in elements)
        bonus = level.bonus if level.bonus and level.bonus.wins else None
        return bool(
            scoring.tile
            or scoring.run
            or (scoring.earned and charges.earned)
            or ((scoring.blasted or scoring.fired) and (blasts or (bonus and bonus.charges)))
            or (bonus and bonus.points)
            or any(each.points for each in level.rulebook.shapes)
            or any(it.points or it.hit_points for it in elements)
        )

    def _hits(self, group: Group) -> float:
        it = group.element
        keys = self.removed(it.key) if it.key else 0

        def taken(hits: int, within_reach: int) -> float:
            most = ENDLESS if it.permanent or it.regrows else hits
            return most if within_reach else min(most, keys)

        total = sum(
            taken(one.hits, mask_of([one.cell]) & group.leads) * _parts(group, one)
            for one in group.placed
        )
        return total + _times(self._added(group), taken(group.hits, group.leads))

    def _removed(self, group: Group) -> float:
        if not group.gone:
            return 0
        leaving = (each for each in group.dispensers if each.entered & group.leads)
        added = group.supplied + self._brought(group) + sum(it.most(self._moves) for it in leaving)
        return len(group.placed) - len(group.beyond_reach()) + added

    def _added(self, group: Group) -> float:
        dispensed = sum(each.most(self._moves) for each in group.dispensers)
        return group.supplied + dispensed + self._brought(group)

    def _brought(self, group: Group) -> float:
        if group not in self._counted:
            self._counted[group] = ENDLESS  # if it comes round to itself
            self._counted[group] = sum(self._from(it, group.element.id) for it in group.parents)
        return self._counted[group]

    def _from(self, parent: Group, element: str) -> float:
        it, total = parent.element, 0.0
        # What is put after the last move comes too late to count.
        turns = ENDLESS if self._moves == ENDLESS else (self._moves - 1) // it.every
        if it.id == element and it.after_move is Habit.SPREADS:
            total += turns
        if it.feeds == element:
            total += self._moves
        elif it.makes and any(each.element == element for each in it.made):
            makers = len(parent.placed) + self._added(parent)
            total += _times(makers * it.makes.amount, turns)
        if it.leaves and (it.leaves.element == element or it.leaves.wanted):
            total += self._left(parent)
        return ENDLESS if it.id == element and it.extends else total

    def _left(self, parent: Group) -> float:
        """One in each cell of each that is destroyed, and perhaps around it."""
        rim = 2 * bool(parent.element.leaves and parent.element.leaves.around)
        sizes = {one.size for one in parent.placed} or {ONE_CELL}
        return self._removed(parent) * max((r + rim) * (c + rim) for r, c in sizes)


def _parts(group: Group, one: Placed) -> int:
    """How many times over it has its hits."""
    return len(one.cells) if group.element.hits_apart else 1


def _times(one: float, other: float) -> float:
    """Endless times none is none."""
    return one and other and one * other
