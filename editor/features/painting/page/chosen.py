"""The element whose hits, kind, size and count are being set: the selected ones, or the ink."""

from dataclasses import replace
from typing import Any

from tilewright.editor.edits.inks import ElementInk, touching
from tilewright.editor.edits.laying import alter
from tilewright.editor.edits.shapes import Area
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.page.selection import Selection
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.documents import LevelDocument
from tilewright.engine.elements import Element, Placed
from tilewright.engine.level import Level


def adjustable(element: Element) -> bool:
    return element.hits > 1 or element.by_kind or element.big or element.takes_own_count


class Chosen:
    def __init__(self, document: LevelDocument, hand: Hand, selection: Selection) -> None:
        self._document, self._hand, self._selection = document, hand, selection

    @property
    def selected(self) -> list[Placed]:
        """Of one sort: that in hand if it is among them, or else the topmost that can be set."""
        kit, area, level = self._hand.kit, self._selection.area, self._document.level
        if kit.tool is not Tool.SELECT or area is None:
            return []
        there = touching(level, area.cells())
        sorts = {one.element for one in there if adjustable(level.rulebook[one.element])}
        sort = max(sorts, key=level.rulebook.depth, default=None)
        if isinstance(kit.ink, ElementInk) and kit.ink.element in sorts:
            sort = kit.ink.element
        return [one for one in there if one.element == sort]

    def now(self) -> tuple[Level, Placed] | None:
        """How it is set, and the level under rules that have it."""
        kit, level = self._hand.kit, self._document.level
        if selected := self.selected:
            return level, selected[0]
        level, ink = kit.readied(level)
        return (level, ink.model) if kit.tool.uses_ink and isinstance(ink, ElementInk) else None

    def set(self, **changes: Any) -> None:
        level = self._document.level
        if selected := self.selected:
            altered, refusal = alter(level, selected, **changes)
            if refusal:
                self._selection.refused.emit(refusal)
            name = level.rulebook[selected[0].element].called(len(selected))
            # Turning a wheel is one undo step.
            run = (self, name, *changes, *(one.cell for one in selected))
            self._document.edit(f"Change the {name}", altered, merge=run)
            if "size" in changes and (new := set(altered.placed) - set(level.placed)):
                self._selection.select(Area.around([cell for one in new for cell in one.cells]))
        elif now := self.now():
            self._hand.change(ink=ElementInk(replace(now[1], **changes)))

    def step_hits(self, by: int) -> None:
        if now := self.now():
            self.set(hits=max(1, now[1].hits + by))

    def step_kind(self, by: int) -> None:
        if (now := self.now()) and (kind := now[1].kind):
            kinds = sorted(now[0].kinds, key=lambda each: self._hand.kinds.get(each, 0))
            self.set(kind=kinds[(kinds.index(kind) + by) % len(kinds)])

    def step_size(self, down: int, right: int) -> None:
        if now := self.now():
            level, (rows, cols) = now[0], now[1].size
            rows, cols = min(rows + down, level.rows), min(cols + right, level.cols)
            self.set(size=(max(1, rows), max(1, cols)))
