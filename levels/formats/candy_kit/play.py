"""How the kit opens a level, and how its collectables come and go."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tilewright.engine.flow import MAX_SUPPLY_TOTAL, Supply
from tilewright.engine.grid import Cell, Direction, name_cells
from tilewright.engine.level import Level
from tilewright.levels.formats.candy_kit.names import COLLECTABLES
from tilewright.levels.formats.kit_play import with_inflow

_DOWN = Direction.DOWN


def set_up(level: Level, chance: int, warnings: list[str]) -> Level:
    """A level with the kit's elements and goals, given its dispensers, exits and opening."""
    totals = shortfall(level)
    level = with_inflow(level, _supplies(totals, chance), _exits(level))
    if level.supplies and len(totals) > 1:
        warnings.append(
            "The kit draws cherries and watermelons from one supply. Here each has its own, and "
            "the last of them comes as soon on average."
        )
    if standing := set(_painted_runs(level)):
        level = replace(level, rules=replace(level.rules, opening="settled"))
        warnings.append(
            "Painted runs are cleared before the first move; in the kit they go with it "
            f"({name_cells(standing)})."
        )
    return level


def shortfall(level: Level) -> dict[str, int]:
    """How many of each collectable the goals need beyond those that are painted."""
    painted = Counter(one.element for one in level.placed)
    wanted = {one.subject: level.needed(one) for one in level.objectives}
    more = {it: wanted.get(it, 0) - painted[it] for it in COLLECTABLES.values()}
    return {it: min(number, MAX_SUPPLY_TOTAL) for it, number in more.items() if number > 0}


def chance_of(level: Level, kept: int | None) -> int | None:
    """The kit's `collectableChance` for a level whose dispensers give cargo by chance."""
    book = level.rulebook
    given = [it for it in level.supplies if it.chance and it.element and book[it.element].cargo]
    totals = {str(it.element): it.total or 1 for it in given}
    if not given:
        return None
    if kept is not None and _supplies(totals, kept) == given:
        return kept
    either = 1 - math.prod(1 - it.chance for it in given)
    return max(0, round(100 * either / _haste(totals)) - 1)


def _supplies(totals: Mapping[str, int], chance: int) -> list[Supply]:
    """Each takes its share of the chance. One is only tried if those before it did not come."""
    either, supplies, none_yet = min(1, (chance + 1) / 100 * _haste(totals)), [], 1.0
    for element, total in totals.items() if either > 0 else ():
        share = either * total / sum(totals.values())
        own = min(1, max(round(share / none_yet, 4), 0.0001))
        supplies.append(Supply(element, chance=own, total=total, shared=True))
        none_yet -= share
    return supplies


def _haste(totals: Mapping[str, int]) -> float:
    """How much longer two supplies take to run out than one that has the whole of their chance.

    In the kit the sort that is left gets the other's share. With a and b of them, the mean wait
    here grows by the chance of just a firsts in a + b draws.
    """
    if len(totals) != 2:
        return 1
    a, b = totals.values()
    ways = math.lgamma(a + b + 1) - math.lgamma(a + 1) - math.lgamma(b + 1)
    return 1 + math.exp(ways + a * math.log(a / (a + b)) + b * math.log(b / (a + b)))


def _exits(level: Level) -> set[Cell]:
    """Wherever a piece can rest on the floor or on an Unbreakable."""
    routes, sealed = level.routes, level.sealed
    below = {cell: next(routes.line(cell, _DOWN), None) for cell in routes.cells - sealed}
    return {cell for cell, under in below.items() if under is None or under in sealed}


def _painted_runs(level: Level) -> Iterator[Cell]:
    kinds = {
        cell: level[cell]
        for cell in level.cells(level.kinds)
        if not level.rulebook.kindless(level.charges.get(cell))
    }
    for cell, kind in kinds.items():
        for way in (Direction.RIGHT, _DOWN):
            run = cell, cell.towards(way), cell.towards(way).towards(way)
            if all(kinds.get(it) == kind for it in run):
                yield from run
