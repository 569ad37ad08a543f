"""Putting elements on a board within a level's limits, and saying why when they do not go."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import Any, NamedTuple

from tilewright.editor.edits.making import fitted_makes, made_in
from tilewright.editor.edits.shapes import Area
from tilewright.engine import placing
from tilewright.engine.charge_needs import charges_in
from tilewright.engine.contradictions import count_fault, subject_fault
from tilewright.engine.elements import ONE_CELL, Layer, Placed
from tilewright.engine.flow import STRAIGHT
from tilewright.engine.grid import Cell
from tilewright.engine.kinds import retied
from tilewright.engine.level import HOLE, MAX_BIG, MAX_SORTS, MAX_WALL_SORTS, Level
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.spawning import flow_errors, supply_errors
from tilewright.engine.symmetry import Symmetry
from tilewright.solver.wording import capitalised


class Painted(NamedTuple):
    level: Level
    refusal: str = ""  # why some or all of it was left out


def fitted(one: Placed, rulebook: Rulebook, kinds: str) -> Placed:
    """As near to this as the element's rules and the level's kinds allow."""
    element = rulebook[one.element]
    until = one.until
    if until and (not element.takes_own_count or count_fault(until, rulebook)):
        until = None
    one = replace(
        one,
        hits=min(one.hits, element.hits),
        kind=(one.kind or kinds[0]) if element.by_kind else None,
        size=one.size if element.big else ONE_CELL,
        until=until,
    )
    one = retied(one, kinds)
    return replace(one, until=None) if one.until == element.until else one


def adopting(
    level: Level,
    offered: Rulebook | None,
    placed: Iterable[Placed] = (),
    charges: Iterable[str] = (),
) -> Level:
    """With the rulebook that the palette offers, if the level's own cannot say these."""
    if offered is None or offered is level.rulebook:
        return level
    own = level.rulebook
    wanted = {(one.element, one.hits) for one in placed if one.element in offered}
    known = all(element in own and hits <= own[element].hits for element, hits in wanted)
    if known and offered.charges.keys() & charges <= own.charges.keys():
        return level
    return under(level, offered)


def defining(level: Level, offered: Rulebook, charge: str) -> Rulebook:
    """The rulebook by which a charge on offer would play in this level."""
    return level.rulebook if charge in level.rulebook.charges else offered


def under(level: Level, offered: Rulebook) -> Level:
    """With this rulebook, and whatever it lacks of the level's own."""
    named = [*level.sorts, *level.makes, *(each.element for each in made_in(level))]
    lacking = level.rulebook.needed_by(each for each in named if each not in offered)
    if lacking:
        offered = replace(offered.with_elements(*lacking), path=None)
    return level.under(offered)


def within_limits(before: Level, after: Level) -> Painted:
    """The edit, unless it takes the level past a limit or to a rulebook that it does not fit."""
    if len(after.sorts) > max(MAX_SORTS, len(before.sorts)):
        return Painted(before, f"A level holds at most {MAX_SORTS} sorts of element")
    if _wall_sorts(after) > max(MAX_WALL_SORTS, _wall_sorts(before)):
        return Painted(before, f"A level holds at most {MAX_WALL_SORTS} sorts of wall")
    if after.flow not in (before.flow, STRAIGHT) and (error := next(flow_errors(after), None)):
        return Painted(before, f"The level could not hold that: {error[2]}")
    if _bigs(after) > max(MAX_BIG, _bigs(before)):
        cause = f"A level holds at most {MAX_BIG} elements that are big or have their own count"
        return Painted(before, cause)
    if after.rulebook is not before.rulebook and (fault := misfit(after)):
        return Painted(before, f"The level does not fit the pack's rulebook: {fault}")
    return Painted(after)


def misfit(level: Level) -> str | None:
    """The first reason why its rulebook cannot hold or count what the level has."""
    counted = (subject_fault(each, level.rulebook) for each in level.objectives)
    lying = (cause for _, cause in placing.misplaced(level))
    given = (cause for each in level.supplies for cause in supply_errors(each, level.rulebook))
    unknown = sorted(charges_in(level) - level.rulebook.charges.keys())
    charged = (f"the rulebook has no charge {str(each)!r}" for each in unknown)
    unmade = fitted_makes(level.makes, level.rulebook) != level.makes
    made = ["a maker cannot make what the level says"] * unmade
    return next(filter(None, chain(charged, counted, given, made, lying)), None)


def lay(level: Level, placed: Sequence[Placed]) -> Painted:
    """Each that can lie where it is put. They do not overlap one another."""
    there = placing.stacks(level.placed)
    laid = within_limits(level, placing.place(level, *placed))
    if laid.refusal and 0 < (room := MAX_BIG - _bigs(level)) < len(placed):
        return Painted(lay(level, placed[:room]).level, laid.refusal)
    for one in placed:
        if not laid.refusal and (cause := placing.refusal(level, one, there)):
            name = capitalised(level.rulebook[one.element].called())
            return Painted(laid.level, f"{name} {cause}")
    return laid


def alter(level: Level, placed: Collection[Placed], **changes: Any) -> Painted:
    """Give painted elements other hits, or another kind, size or count, where they lie."""
    there = placing.stacks(one for one in level.placed if one not in placed)
    altered = []
    for old in placed:
        one = fitted(replace(old, **changes), level.rulebook, level.kinds)
        (top, left), (rows, cols) = one.cell, one.size
        one = replace(one, cell=Cell(min(top, level.rows - rows), min(left, level.cols - cols)))
        if placing.refusal(level, one, there) or placing.rivals(level, one, there) - {old}:
            return Painted(level, no_room(level, one))
        altered.append(one)
        for cell in one.cells:
            there.setdefault(cell, []).append(one)
    return within_limits(level, placing.place(placing.lift(level, *placed), *altered))


def no_room(level: Level, one: Placed) -> str:
    (rows, cols), name = one.size, level.rulebook[one.element].called()
    return f"There is no room here for a {cols}x{rows} {name}"


def along(level: Level, model: Placed, trail: Iterable[Cell], symmetry: Symmetry) -> list[Placed]:
    """Big elements side by side under a stroke, each where it does the least harm.

    On one of the same sort and size it takes that one's place exactly.
    """
    there, (rows, cols) = placing.stacks(level.placed), model.size
    taken: set[Cell] = set()
    found: list[Placed] = []

    def harm(one: Placed) -> tuple[bool, int, int]:
        rivals = placing.rivals(level, one, there)
        if any((old.element, Area.of(old)) == (one.element, Area.of(one)) for old in rivals):
            return False, -1, 0
        refused = placing.refusal(level, one, there) is not None
        holes = sum(level[cell] == HOLE for cell in one.cells)
        return refused, sum(old.size != ONE_CELL for old in rivals), holes

    for cell in dict.fromkeys(trail):
        if cell in taken or cell not in level:
            continue
        top, left = cell.row - (rows - 1) // 2, cell.col - (cols - 1) // 2
        corners = sorted(
            product(
                range(max(cell.row - rows + 1, 0), min(cell.row, level.rows - rows) + 1),
                range(max(cell.col - cols + 1, 0), min(cell.col, level.cols - cols) + 1),
            ),
            key=lambda corner: abs(corner[0] - top) + abs(corner[1] - left),
        )
        choices = (replace(model, cell=Cell(*corner)) for corner in corners)
        if free := [one for one in choices if taken.isdisjoint(one.cells)]:
            found += _with_images(level, min(free, key=harm), symmetry, taken)
    return found


def tiling(
    level: Level, model: Placed, cells: Collection[Cell], symmetry: Symmetry
) -> list[Placed]:
    """As many big elements as lie wholly within these cells, taken in reading order."""
    room = {cell for cell in cells if cell in level}
    taken: set[Cell] = set()
    found: list[Placed] = []
    for cell in sorted(room):
        one = replace(model, cell=cell)
        if room.issuperset(one.cells) and taken.isdisjoint(one.cells):
            found += _with_images(level, one, symmetry, taken)
    return found


def _with_images(
    level: Level, one: Placed, symmetry: Symmetry, taken: set[Cell]
) -> Iterator[Placed]:
    """Those that find their cells free, which they then take."""
    images = (replace(one, cell=area.first) for area, _ in Area.of(one).images(level, symmetry))
    for each in (one, *images):
        if taken.isdisjoint(each.cells):
            taken.update(each.cells)
            yield each


def _wall_sorts(level: Level) -> int:
    return sum(level.rulebook[each].layer is Layer.WALL for each in level.sorts)


def _bigs(level: Level) -> int:
    return sum(one.kept_apart for one in level.elements)
