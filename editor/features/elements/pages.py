"""The parts of a rulebook, each with its list, its form and a level on which to try it."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QIcon

from tilewright.editor.features.elements.changes import with_look
from tilewright.editor.features.elements.form.looks import LookForm
from tilewright.editor.features.elements.form.pictures import Pictures
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.icons import kind_icon
from tilewright.editor.features.elements.trial import samples
from tilewright.editor.frame.documents.rulebook import RulebookDocument
from tilewright.editor.ui import art
from tilewright.engine.charge import Charge
from tilewright.engine.level import Level
from tilewright.engine.palette import BUILT_IN, Look, look_of
from tilewright.engine.rulebook import CLASSIC, Rulebook

_EARNED = {
    Charge.ROW_BEAM: "A charge that clears its row.",
    Charge.COLUMN_BEAM: "A charge that clears its column.",
    Charge.BURST: "A charge that clears the cells around it.",
    Charge.PRISM: "A charge that clears every tile of one kind.",
}


class Entry(NamedTuple):
    key: str
    name: str  # as it was given
    usual: str  # what it is called without one
    icon: QIcon
    sentence: str
    group: str = ""
    unsaved: bool = False


class Page(QObject):
    changed = Signal()  # though the rulebook may not have

    title: str
    sheets: dict[str, list[Sheet]]  # by the title of their tab
    pictures: Pictures

    def __init__(self, book: RulebookDocument, parent: QObject) -> None:
        super().__init__(parent)
        self.book = book
        self.key = ""  # of the entry that is shown

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def fill_form(self) -> None:
        raise NotImplementedError

    def sample(self) -> Level:
        raise NotImplementedError

    def rename(self, name: str) -> None:
        raise NotImplementedError

    def can_reset(self) -> bool:
        raise NotImplementedError

    def reset(self) -> None:
        raise NotImplementedError


class _Looks(Page):
    part: str  # of a Rulebook

    def __init__(self, book: RulebookDocument, parent: QObject) -> None:
        super().__init__(book, parent)
        self.form = LookForm()
        self.form.edited.connect(self._restyle)
        self.sheets, self.pictures = {"How it looks": [self.form]}, self.form.pictures

    def look(self, key: str) -> Look:
        found: Look = getattr(self.book.rulebook, self.part).get(key, Look())
        return found

    def rename(self, name: str) -> None:
        self._restyle({"name": name or None})

    def can_reset(self) -> bool:
        return self.look(self.key) != Look()

    def reset(self) -> None:
        self._restyle(vars(Look()))

    def _restyle(self, parts: dict[str, Any]) -> None:
        entry = next(each for each in self.entries() if each.key == self.key)
        key, look = entry.key, replace(self.look(entry.key), **parts)
        what = next(iter(parts)) if len(parts) == 1 else "look"

        def change(old: Rulebook) -> Rulebook:
            looks: dict[str, Any] = {self.part: with_look(getattr(old, self.part), key, look)}
            return replace(old, **looks)

        merge = (self.part, key) if what == "name" else None
        self.book.edit(f"Change the {what} of the {entry.usual}", change, merge)
        self.changed.emit()


class KindsPage(_Looks):
    title, part = "Kinds", "kinds"

    def entries(self) -> list[Entry]:
        rulebook = self.book.rulebook
        return [
            Entry(
                kind,
                self.look(kind).name or "",
                look_of(kind).name or kind,
                kind_icon(kind, rulebook),
                f"A kind of tile, {kind} on a board. A level can still give it a look of its own.",
            )
            for kind in dict.fromkeys([*BUILT_IN, *rulebook.kinds])
        ]

    def fill_form(self) -> None:
        icon = kind_icon(self.key, self.book.rulebook)
        self.form.show_look(self.look(self.key), icon, self.key)

    def sample(self) -> Level:
        return samples.of_kind(self.key, self.book.rulebook)


class ChargesPage(_Looks):
    title, part = "Charges", "charges"

    def entries(self) -> list[Entry]:
        return [
            Entry(
                charge,
                self.look(charge).name or "",
                CLASSIC.charge_name(charge),
                art.charge_icon(charge, self.book.rulebook),
                f"{_EARNED[charge]} Its picture is drawn over the tile that carries it.",
            )
            for charge in Charge
        ]

    def fill_form(self) -> None:
        icon = art.charge_icon(Charge(self.key), self.book.rulebook)
        self.form.show_look(self.look(self.key), icon, None)

    def sample(self) -> Level:
        return samples.of_charge(Charge(self.key), self.book.rulebook)
