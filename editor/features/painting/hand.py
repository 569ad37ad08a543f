"""Holds the kit, and tells the pages and panels when it changes."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from tilewright.editor.edits.inks import ChargeInk, ElementInk, Ink, SymbolInk
from tilewright.editor.edits.laying import fitted
from tilewright.editor.features.painting.swatches import CLASSIC_KEYS, SPARE_KEYS, number_kinds
from tilewright.editor.features.painting.tools import Kit, Tool
from tilewright.engine.elements import Element
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook

RECENT = 6
_RECENT, _KEY = "painting/recent", "painting/keys/{}"


class Hand(QObject):
    changed = Signal()
    offer_changed = Signal()  # the kinds, elements or keys that there are to choose from

    def __init__(self, settings: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.kit = Kit()
        self.kinds = number_kinds(Level.kinds, {})  # of the level in front, each with its key
        self._settings = settings
        self._numbered: dict[str, int] = {}
        self._ink_tool = Tool.BRUSH  # the last one that painted with an ink
        self._last: dict[ElementInk, ElementInk] = {}  # how each starts, and how it was last set
        self._recent = str(settings.value(_RECENT, "")).split()  # the latest last
        self._spare = {key: str(settings.value(_KEY.format(key), "")) for key in SPARE_KEYS}
        self._order = Level.kinds  # the first is what an element is tied to unless set

    def change(self, **parts: Any) -> None:
        kit = replace(self.kit, **parts)
        if kit.tool.uses_ink:
            self._ink_tool = kit.tool
        if isinstance(kit.ink, ElementInk):
            ink = ElementInk(fitted(kit.ink.model, kit.rulebook, self._order))
            self._last[ElementInk.fresh(kit.rulebook[ink.element])] = ink
            kit = replace(kit, ink=ink)
        if kit != self.kit or kit.rulebook is not self.kit.rulebook:
            self.kit = kit
            self.changed.emit()

    def follow(self, level: Level, rulebook: Rulebook) -> None:
        """What is in hand gives way if the level in front cannot be painted with it."""
        if level.kinds == self._order and rulebook is self.kit.rulebook:
            return
        self._order, self.kinds = level.kinds, number_kinds(level.kinds, self._numbered)
        self._numbered |= self.kinds
        ink = self.kit.ink
        if isinstance(ink, ElementInk):
            known = ink.element in rulebook
            ink = self._as_last_set(rulebook[ink.element]) if known else SymbolInk(level.kinds[0])
        elif (
            isinstance(ink, SymbolInk) and ink.symbol.isalpha() and ink.symbol not in level.kinds
        ) or (isinstance(ink, ChargeInk) and ink.charge not in rulebook.charges):
            ink = SymbolInk(level.kinds[0])
        self.change(ink=ink, rulebook=rulebook)
        self.offer_changed.emit()

    def take_ink(self, ink: Ink) -> None:
        """With a tool that paints it, and its layer in view."""
        rulebook = self.kit.rulebook
        if isinstance(ink, ElementInk):
            if ink.element not in rulebook:
                return
            self._note_use(ink.element)
        elif isinstance(ink, ChargeInk) and ink.charge not in rulebook.charges:
            return
        self.change(ink=ink, tool=self._ink_tool, hidden=self.kit.hidden - {ink.layer(rulebook)})

    def take_element(self, element: str) -> None:
        self.take_ink(self._as_last_set(self.kit.rulebook[element]))

    def resume_painting(self) -> None:
        self.change(tool=self._ink_tool)

    @property
    def recent(self) -> list[str]:
        """The latest last."""
        return [each for each in self._recent if each in self.kit.rulebook][-RECENT:]

    @property
    def keys(self) -> dict[str, str]:
        """By element."""
        return CLASSIC_KEYS | {element: key for key, element in self._spare.items() if element}

    def holder(self, key: str) -> str | None:
        """The element on offer that a spare key chooses."""
        return self._spare[key] if self._spare[key] in self.kit.rulebook else None

    def give_key(self, element: str, key: str | None) -> None:
        for each, holder in self._spare.items():
            if each == key or holder == element:
                self._spare[each] = element if each == key else ""
                self._settings.setValue(_KEY.format(each), self._spare[each])
        self.offer_changed.emit()

    def _as_last_set(self, element: Element) -> ElementInk:
        """It starts afresh once its rules give it another size."""
        fresh = ElementInk.fresh(element)
        return self._last.get(fresh, fresh)

    def _note_use(self, element: str) -> None:
        others = [each for each in self._recent if each != element]
        self._recent = [*others, element][-10 * RECENT :]  # several rulebooks share the list
        self._settings.setValue(_RECENT, " ".join(self._recent))
