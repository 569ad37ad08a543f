"""What the cards of an element's form share."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox

from tilewright.editor.features.elements import steering
from tilewright.editor.features.elements.form.sheet import Option, Sheet, show_number
from tilewright.editor.features.elements.icons import element_icon, kind_icon
from tilewright.editor.ui import art
from tilewright.engine.charge import Charge
from tilewright.engine.elements import Element
from tilewright.engine.palette import BUILT_IN, look_of
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.solver.wording import capitalised

# A row is named for the trait that decides whether it shows. These share another's row.
_ROW_OF = {
    "permanent": "hits",
    "yields": "fires",
    "swappable": "ways",
    "reshuffled": "ways",
    "falls": "ways",
    "cargo": "ways",
    "in_runs": "ways",
    "tiles_only": "ways",
    "shields": "ways",
    "stops_beams": "ways",
    "stops_runs": "ways",
    "stops_spreading": "ways",
    "extends": "ways",
    "hit_points": "points",
}


class TraitSheet(Sheet):
    """One card. Its rows are named for their traits, and show where those apply."""

    edited = Signal(dict)  # new values, by trait

    def __init__(self) -> None:
        super().__init__()
        self.element, self.rulebook = CLASSIC.elements[0], CLASSIC
        self._showers: list[Callable[[Element], object]] = []
        self._switches: dict[str, QCheckBox] = {}
        self._numbers: dict[str, QSpinBox] = {}

    def show_element(self, it: Element, rulebook: Rulebook, faults: dict[str, str]) -> None:
        self.element, self.rulebook = it, rulebook
        applies, fixed = steering.applies(it), steering.fixed(it)
        for trait, box in self._switches.items():
            box.setChecked(getattr(it, trait))
            box.setVisible(trait in applies)
            box.setEnabled(trait not in fixed)
        for trait, number in self._numbers.items():
            show_number(number, getattr(it, trait))
        for show in self._showers:
            show(it)
        rows = {_ROW_OF.get(trait, trait) for trait in applies - fixed} | {"layer"}
        self.show_rows(rows.__contains__, {_ROW_OF.get(t, t): why for t, why in faults.items()})

    def _set(self, **changes: Any) -> None:
        self.edited.emit(changes)

    def _setter(self, trait: str) -> Callable[[Any], None]:
        return lambda value: self._set(**{trait: value})

    def _part_setter(self, trait: str, part: str) -> Callable[[Any], None]:
        return lambda value: self._set(
            **{trait: replace(getattr(self.element, trait), **{part: value})}
        )

    def _switch(self, trait: str, words: str, tip: str = "") -> QCheckBox:
        return self._switches.setdefault(trait, self.switch(words, self._setter(trait), tip))

    def _number(self, trait: str, name: str, low: int, high: int, tip: str = "") -> QSpinBox:
        made = self.number(name, low, high, self._setter(trait), tip)
        return self._numbers.setdefault(trait, made)

    def _listed(
        self, elements: Iterable[Element], wrap: Callable[[str], Any] = str
    ) -> list[Option]:
        return [(capitalised(e.called()), wrap(e.id), element_icon(e)) for e in elements]

    def _charges(self, words: str, wrap: Callable[[Charge], Any]) -> list[Option]:
        book = self.rulebook
        return [
            (f"{words} {book.charge_name(each)}", wrap(each), art.charge_icon(each, book))
            for each in Charge
        ]

    def _kinds(self, words: str, wrap: Callable[[str], Any], named: str | None) -> list[Option]:
        own = self.rulebook.kinds
        kinds = dict.fromkeys([*BUILT_IN, *own, *filter(None, [named])])
        looks = {kind: look_of(kind, own.get(kind)) for kind in kinds}
        return [
            (words.format(look.name), wrap(kind), kind_icon(kind, self.rulebook))
            for kind, look in looks.items()
        ]


def pairs(boxes: Iterable[QCheckBox]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(0, 1)
    grid.setColumnStretch(1, 1)
    for index, box in enumerate(boxes):
        grid.addWidget(box, *divmod(index, 2))
    return grid


def arrange(grid: QGridLayout, boxes: Iterable[QCheckBox], shown: list[QCheckBox]) -> None:
    """Two to a line, with no gaps."""
    for box in boxes:
        grid.removeWidget(box)
        if box not in shown:
            box.hide()
    for index, box in enumerate(shown):
        grid.addWidget(box, *divmod(index, 2))
        box.show()
