"""A card whose fields show and change the traits of one record."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox

from tilewright.editor.features.elements.form.sheet import Choice, Option, Sheet, show_number
from tilewright.editor.ui import art
from tilewright.editor.ui.widgets.charges import ChargeList
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.solver.wording import capitalised

_Record = TypeVar("_Record")


class RecordSheet(Sheet, Generic[_Record]):
    """Its rows are named for their traits."""

    edited = Signal(object)  # a dict of new values, by trait

    record: _Record

    def __init__(self) -> None:
        super().__init__()
        self.rulebook = CLASSIC
        self._showers: list[Callable[[Any], object]] = []
        self._switches: dict[str, QCheckBox] = {}
        self._numbers: dict[str, QSpinBox] = {}

    def show_record(self, it: _Record, rulebook: Rulebook, faults: dict[str, str]) -> None:
        self.record, self.rulebook = it, rulebook
        self._fill(it)
        idle = self._idle(it)
        self.show_rows(lambda name: name not in idle, faults)

    def typed(self, trait: str) -> str | None:
        """The trait, if its value passes through others on its way."""
        return trait if trait in self._numbers else None

    def _idle(self, it: _Record) -> set[str]:
        """The rows that mean nothing, given the other traits."""
        return set()

    def _fill(self, it: object) -> None:
        for trait, box in self._switches.items():
            box.setChecked(getattr(it, trait))
        for trait, number in self._numbers.items():
            show_number(number, getattr(it, trait))
        for show in self._showers:
            show(it)

    def _set(self, **changes: Any) -> None:
        self.edited.emit(changes)

    def _setter(self, trait: str) -> Callable[[Any], None]:
        return lambda value: self._set(**{trait: value})

    def _part_setter(self, trait: str, part: str) -> Callable[[Any], None]:
        return lambda value: self._set(
            **{trait: replace(getattr(self.record, trait), **{part: value})}
        )

    def _switch(self, trait: str, words: str, tip: str = "") -> QCheckBox:
        return self._switches.setdefault(trait, self.switch(words, self._setter(trait), tip))

    def _number(self, trait: str, name: str, low: int, high: int, tip: str = "") -> QSpinBox:
        made = self.number(name, low, high, self._setter(trait), tip)
        return self._numbers.setdefault(trait, made)

    def _choice(
        self, trait: str, name: str, options: Callable[[Any], Iterable[Option]], tip: str = ""
    ) -> Choice:
        """`options` is given the record."""
        made = self.choice(name, self._setter(trait), tip)
        self._showers.append(lambda it: made.show_options(options(it), getattr(it, trait)))
        return made

    def _charge_list(self, trait: str, name: str, most: int) -> ChargeList:
        made = ChargeList(name, most)
        made.changed.connect(self._setter(trait))
        self._showers.append(lambda it: made.show_charges(getattr(it, trait), self.rulebook))
        return made

    def _charges(self, words: str, wrap: Callable[[str], Any] = str) -> list[Option]:
        """`words` has {} for the charge's name."""
        book = self.rulebook
        return [
            (capitalised(words.format(it.called())), wrap(it.id), art.charge_icon(it.id, book))
            for it in book.charges.values()
        ]
