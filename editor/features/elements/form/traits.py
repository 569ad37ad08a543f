"""What the cards of an element's form share."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout

from tilewright.editor.features.elements import steering
from tilewright.editor.features.elements.form.records import RecordSheet
from tilewright.editor.features.elements.form.sheet import Option
from tilewright.editor.features.elements.icons import element_icon, kind_icon
from tilewright.engine.elements import Element
from tilewright.engine.palette import BUILT_IN, look_of
from tilewright.engine.rulebook import Rulebook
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
    "shields_floors": "ways",
    "stops_beams": "ways",
    "stops_runs": "ways",
    "stops_spreading": "ways",
    "extends": "ways",
    "needs_piece": "ways",
    "hit_points": "points",
}


class TraitSheet(RecordSheet[Element]):
    """One card. Its rows show where their traits apply."""

    def show_record(self, it: Element, rulebook: Rulebook, faults: dict[str, str]) -> None:
        super().show_record(it, rulebook, {_ROW_OF.get(t, t): why for t, why in faults.items()})

    def _fill(self, it: Any) -> None:
        applies, fixed = steering.applies(it), steering.fixed(it)
        for trait, box in self._switches.items():
            box.setVisible(trait in applies)
            box.setEnabled(trait not in fixed)
        super()._fill(it)

    def _idle(self, it: Element) -> set[str]:
        rows = {_ROW_OF.get(trait, trait) for trait in steering.applies(it) - steering.fixed(it)}
        return self._rows.keys() - rows - {"layer"}

    def _listed(
        self, elements: Iterable[Element], wrap: Callable[[str], Any] = str
    ) -> list[Option]:
        return [(capitalised(e.called()), wrap(e.id), element_icon(e)) for e in elements]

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
