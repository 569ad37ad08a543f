"""Where on the board things happen, and where each element is left when a play is lost."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from tilewright.engine.elements import Element
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.solver.batch.survey import Counts, Survey, is_peeled


class Heat(StrEnum):
    """The values are the keys in `analyse --json`, which are older than rulebooks."""

    CLEARED = "cleared"  # moves a play in which the cell was cleared
    FLOORS = "jelly"  # the share of a cell's floor layers left at the end
    OBSTACLES = "obstacles"  # the share of plays that end with one in the cell
    CARGO = "cores"  # moves a play that cargo spent in the cell
    EXPIRED = "expired"  # the share of plays that a countdown in the cell ended
    DEAD = "dead"  # times in 100 plays that a move cleared the cell and left the board dead

    def shows(self, level: Level) -> list[Element]:
        """The level's elements that the map is about."""
        return [it for it in map(level.rulebook.__getitem__, level.sorts) if _is_on(self, it)]

    def subject(self, level: Level) -> tuple[str, bool]:
        """Their name, or one for them all, and whether it is a plural."""
        match self.shows(level):
            case [it]:
                return it.called(2), it.called(2) != it.called()
            case _:
                return _COLLECTIVE[self], self is not Heat.CARGO


_COLLECTIVE = {
    Heat.CLEARED: "tiles",
    Heat.FLOORS: "floors",
    Heat.OBSTACLES: "obstacles",
    Heat.CARGO: "cargo",
    Heat.EXPIRED: "countdowns",
    Heat.DEAD: "boards",
}


def _is_on(heat: Heat, it: Element) -> bool:
    shown = {
        Heat.FLOORS: is_peeled(it),
        Heat.OBSTACLES: it.obstructs,
        Heat.CARGO: it.cargo,
        Heat.EXPIRED: it.counts_down,
    }
    return shown.get(heat, False)


@dataclass(frozen=True)
class Leftover:
    """One element at the end of the lost plays. Of a floor that the player spreads, its lack."""

    share: float  # of the losses, in which there was any
    cells: Mapping[Cell, float]  # the share of the losses in which one was in the cell


def _shares(level: Level, totals: Counts, of: int, also: Collection[Cell]) -> dict[Cell, float]:
    return {
        cell: float(totals[cell]) / of for cell in level.cells() if totals[cell] or cell in also
    }


def heat_maps(level: Level, seen: Survey) -> dict[Heat, dict[Cell, float]]:
    """Only those that have something to show."""

    def a_play(totals: Counts, also: Collection[Cell] = ()) -> dict[Cell, float]:
        return _shares(level, totals, seen.plays, also)

    def painted(heat: Heat) -> Iterator[tuple[Cell, int]]:
        shown = {it.id: it for it in heat.shows(level)}
        for one in (one for one in level.placed if one.element in shown):
            hits = 1 if shown[one.element].counts_down else one.hits
            yield from ((cell, hits) for cell in one.edge or one.cells)

    layers: dict[Cell, int] = {}
    for cell, hits in painted(Heat.FLOORS):
        layers[cell] = layers.get(cell, 0) + hits
    floors = a_play(seen.floors_left, layers)
    maps = {
        Heat.CLEARED: a_play(seen.cleared, set(level.cells()) - level.sealed),
        # Play may lay a floor where none was painted.
        Heat.FLOORS: {cell: min(1.0, left / layers.get(cell, 1)) for cell, left in floors.items()},
        Heat.OBSTACLES: a_play(seen.obstacles_left, dict(painted(Heat.OBSTACLES))),
        Heat.CARGO: a_play(seen.cargo_moves),
        Heat.EXPIRED: a_play(seen.expired),
        Heat.DEAD: a_play(100 * seen.dead),
    }
    return {heat: values for heat, values in maps.items() if values}


def leftovers(level: Level, seen: Survey) -> dict[str, Leftover]:
    """By element, of those that any loss left; the commonest first."""
    found = {}
    for element, losses, totals in zip(level.sorts, seen.left_in, seen.left, strict=True):
        if losses:
            fixed = not (level.rulebook[element].moves or level.rulebook[element].extends)
            own = (one for one in level.placed if fixed and one.element == element)
            cells = _shares(
                level, totals, seen.losses, {c for one in own for c in one.edge or one.cells}
            )
            found[element] = Leftover(int(losses) / seen.losses, cells)
    return dict(sorted(found.items(), key=lambda each: -each[1].share))
