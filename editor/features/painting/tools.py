"""The tools, and what a stroke of each does to a level. No Qt here."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import chain, pairwise
from typing import Self

from tilewright.editor.edits import inks, laying, shapes
from tilewright.editor.edits.exits import keeping_exits
from tilewright.editor.edits.inks import ChargeInk, ElementInk, Ink, SymbolInk
from tilewright.editor.edits.laying import Painted
from tilewright.editor.edits.patches import Patch, place
from tilewright.editor.edits.shapes import Area
from tilewright.engine.elements import Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.engine.symmetry import Symmetry
from tilewright.resources.art.layers import Layer


class Tool(Enum):
    BRUSH = "Brush"
    LINE = "Line"
    RECTANGLE = "Rectangle"
    FILL = "Fill"
    ERASER = "Eraser"
    EYEDROPPER = "Eyedropper"
    SELECT = "Select"
    STAMP = "Stamp"
    PORTAL = "Portal"
    CONVEYOR = "Conveyor"
    CURRENT = "Current"
    SPAWN = "Spawn point"
    DISPENSER = "Dispenser"
    EXIT = "Exit"

    @property
    def command(self) -> str:
        return f"paint.{self.name.lower()}"

    @property
    def flows(self) -> bool:
        return self in (Tool.PORTAL, Tool.CONVEYOR, Tool.CURRENT, Tool.EXIT) or self.sets_spawns

    @property
    def sets_spawns(self) -> bool:
        return self in (Tool.SPAWN, Tool.DISPENSER)

    @property
    def uses_ink(self) -> bool:
        return self in (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL)


@dataclass(frozen=True)
class Kit:
    """What the designer has in hand. All open levels share one."""

    tool: Tool = Tool.BRUSH
    ink: Ink = SymbolInk("R")  # noqa: RUF009 - it is immutable
    stamp: Patch | None = None
    symmetry: Symmetry = Symmetry.NONE
    hidden: frozenset[Layer] = frozenset()
    shows_swaps: bool = False
    rulebook: Rulebook = CLASSIC  # what the palette offers for the level in front
    maps_flow: bool = False
    maps_tools: bool = True  # it takes the place of `maps_flow` while a flow tool is in hand

    @property
    def shows_map(self) -> bool:
        return self.maps_tools if self.tool.flows else self.maps_flow

    @property
    def holds_wall(self) -> bool:
        return self.tool.uses_ink and self.ink.layer(self.rulebook) is Layer.WALLS

    @property
    def aims_at_edges(self) -> bool:
        """A rectangle or a fill puts walls round cells instead."""
        return self.holds_wall and self.tool in (Tool.BRUSH, Tool.LINE)

    def readied(self, level: Level) -> tuple[Level, Ink]:
        """The level with rules that have the ink, and the ink as that level can take it."""
        if isinstance(self.ink, ChargeInk):
            return laying.adopting(level, self.rulebook, charges=[self.ink.charge]), self.ink
        if not isinstance(self.ink, ElementInk):
            return level, self.ink
        level = laying.adopting(level, self.rulebook, [self.ink.model])
        return level, ElementInk(laying.fitted(self.ink.model, level.rulebook, level.kinds))

    def ink_name(self, level: Level) -> str:
        level, ink = self.readied(level)
        return ink.name(level)

    def filled(self, level: Level, area: Area) -> Painted:
        first, last = area.first, area.last
        return Stroke(replace(self, tool=Tool.RECTANGLE), level, (first, last), tiles=True).result


@dataclass(frozen=True)
class Stroke:
    """One drag. Its result is always worked out afresh from the level that it began on."""

    kit: Kit
    base: Level
    trail: tuple[Cell, ...]  # the cells and slots that the pointer has been on
    removing: bool = False  # takes the ink's part out, where it would have painted
    # A rectangle's outline alone, or big elements side by side in it; a fill of like cells
    # everywhere; the eraser on the top thing alone.
    varied: bool = False
    tiles: bool = False  # a rectangle is filled with big elements, varied or not

    def to(self, spot: Cell, varied: bool) -> Self:
        trail = self.trail if spot == self.trail[-1] else (*self.trail, spot)
        return replace(self, trail=trail, varied=varied)

    @property
    def label(self) -> str:
        tool = self.kit.tool
        if not tool.uses_ink:
            return "Stamp" if tool is Tool.STAMP else "Erase"
        level, ink = self._ready
        if self.removing:
            return f"Erase {ink.part(level)}"
        if tool is Tool.RECTANGLE and self._bigs:
            ink = ElementInk.of(self._bigs[0])
        if tool in (Tool.LINE, Tool.RECTANGLE):
            return f"{tool.value} of {ink.name(level)}"
        return f"{'Fill with' if tool is Tool.FILL else 'Paint'} {ink.name(level)}"

    @cached_property
    def spots(self) -> Collection[Cell]:
        return shapes.mirrored(self.base, self._own_spots(), self.kit.symmetry)

    @property
    def areas(self) -> list[Area]:
        """Where its big elements land, if it paints any."""
        return [Area.of(one) for one in self._bigs or ()]

    @cached_property
    def result(self) -> Painted:
        kit, last = self.kit, self.trail[-1]
        if kit.tool is Tool.STAMP and kit.stamp is not None and last.row >= 0:
            corner = kit.stamp.centred_on(last)
            return place(self.base, kit.stamp, corner, kit.symmetry, kit.rulebook)
        level, refusal = self._painted()
        return Painted(keeping_exits(self.base, level), refusal)

    def _painted(self) -> Painted:
        kit, base = self.kit, self.base
        if kit.tool.uses_ink:
            level, ink = self._ready
            if self.removing:
                removed = inks.remove(level, self.spots, ink)
                return Painted(replace(removed, rulebook=base.rulebook, rules=base.rules))
            if self._bigs is not None and isinstance(ink, ElementInk):
                painted, refusal = ink.laid(level, self._bigs)
            else:
                painted, refusal = inks.paint(level, self.spots, ink)
            kept = laying.within_limits(base, base if painted == level else painted)
            return Painted(kept.level, kept.refusal or refusal)
        if kit.tool is Tool.ERASER:
            return Painted(inks.erase(base, self.spots, kit.hidden, self.varied))
        return Painted(base)

    @cached_property
    def _ready(self) -> tuple[Level, Ink]:
        return self.kit.readied(self.base)

    @cached_property
    def _bigs(self) -> list[Placed] | None:
        """The big elements that it lays; None if it is not that sort of stroke."""
        tool, first, last = self.kit.tool, self.trail[0], self.trail[-1]
        if not tool.uses_ink or self.removing or first.row < 0:
            return None
        (level, ink), symmetry = self._ready, self.kit.symmetry
        if not (isinstance(ink, ElementInk) and level.rulebook[ink.element].big):
            return None
        if tool is Tool.RECTANGLE and (first != last or self.tiles):
            area = Area.between(first, last)
            model = ink.model if self.varied or self.tiles else replace(ink.model, size=area.size)
            return laying.tiling(level, model, area.cells(), symmetry)
        fit = laying.tiling if tool is Tool.FILL else laying.along
        return fit(level, ink.model, self._own_spots(), symmetry)

    def _own_spots(self) -> list[Cell]:
        first, last, stamp = self.trail[0], self.trail[-1], self.kit.stamp
        match self.kit.tool:
            case Tool.LINE:
                return shapes.line(first, last)
            case Tool.RECTANGLE:
                area = Area.between(first, last)
                return area.edge() if self.varied and not self.kit.holds_wall else area.cells()
            case Tool.FILL:
                level, ink = self._ready
                return list(shapes.flood(level, last, ink.likeness(level), self.varied))
            case Tool.STAMP if stamp is not None:
                covered = Area.at(stamp.centred_on(last), stamp.rows, stamp.cols).on(self.base)
                return covered.cells() if covered and last.row >= 0 else []
            case _:
                steps = (shapes.line(a, b) for a, b in dict.fromkeys(pairwise(self.trail)))
                return list(dict.fromkeys(chain([first], *steps)))
