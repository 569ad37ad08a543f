"""The heat maps in a level's own words. No Qt; importing it imports Numba."""

from collections.abc import Mapping
from typing import NamedTuple

from tilewright.engine.elements import Layer
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.resources.sentences import listed, some
from tilewright.solver import wording
from tilewright.solver.analysis.places import Heat, Leftover


class Map(NamedTuple):
    title: str
    meaning: str
    format: str
    values: Mapping[Cell, float]

    @property
    def top(self) -> str:
        return self.format.format(max(self.values.values())) if self.values else ""


# A title takes a name and its verb's ending, and a meaning the elements' names.
_WORDS = {
    Heat.CLEARED: ("Where {} clear{}", "Moves a play in which the cell cleared.", "{:.1f}"),
    Heat.FLOORS: ("Where {} survive{}", "The share of layers left at the end.", "{:.0%}"),
    Heat.OBSTACLES: ("Where {} survive{}", "Plays that ended with {} there.", "{:.0%}"),
    Heat.CARGO: ("Where {} stall{}", "Moves a play that began with {} there.", "{:.1f}"),
    Heat.EXPIRED: ("Where {} run{} out", "Plays that were lost to {} there.", "{:.0%}"),
    Heat.DEAD: (
        "Where {} go dead",
        "Times in 100 plays that a move cleared the cell and left no legal swap.",
        "{:.1f}",
    ),
}


def applies(heat: Heat, level: Level) -> bool:
    return heat in (Heat.CLEARED, Heat.DEAD) or bool(heat.shows(level))


def heat_map(level: Level, heat: Heat, values: Mapping[Cell, float]) -> Map:
    (title, meaning, figure), (name, plural) = _WORDS[heat], heat.subject(level)
    names = listed([some(it.id, level.rulebook) for it in heat.shows(level)], "or")
    return Map(title.format(name, "s" * (not plural)), meaning.format(names), figure, values)


def leftover_map(level: Level, element: str, left: Leftover) -> Map:
    it = level.rulebook[element]
    what = f"no {it.called()}" if it.extends else some(it.id, level.rulebook)
    where = "on an edge of the cell" if it.layer is Layer.WALL else "there"
    title = f"{wording.capitalised(it.called(2))}: {wording.percent(left.share)}"
    return Map(title, f"Losses that ended with {what} {where}.", "{:.0%}", left.cells)
