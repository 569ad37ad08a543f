"""Choosing among a rulebook's charges."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.picker import Choice, Picker
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.resources.sentences import explain_charge
from tilewright.solver.wording import capitalised

_IN_A_ROW = 5


def charge_choices(rulebook: Rulebook) -> list[Choice]:
    return [
        Choice(
            each,
            capitalised(each.called()),
            partial(art.charge_icon, each.id, rulebook),
            heading="Charges",
            tip=explain_charge(each, rulebook),
        )
        for each in rulebook.charges.values()
    ]


class ChargeList(QWidget):
    """A few charges in a row. A click takes one out, and the last button adds one."""

    changed = Signal(tuple)  # of their ids

    def __init__(self, name: str, most: int) -> None:
        super().__init__()
        self._held: tuple[str, ...] = ()
        self._most, self._rulebook = most, CLASSIC
        self.buttons: list[QToolButton] = []
        self.add = widgets.icon_button("mdi6.plus", f"Add to {name}", self._offer)
        self.add.setIcon(theme.icon("mdi6.plus", "accent"))
        self.add.setIconSize(QSize(22, 22))
        widgets.set_role(self.add, "slot")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        self._grid.setColumnStretch(_IN_A_ROW, 1)
        self._grid.addWidget(self.add, 0, 0)

    def show_charges(self, charges: Sequence[str], rulebook: Rulebook) -> None:
        self._held, self._rulebook = tuple(charges), rulebook
        for index in range(len(self.buttons), len(charges)):
            self.buttons.append(widgets.icon_button("mdi6.close", "", partial(self._drop, index)))
            self.buttons[index].setIconSize(self.add.iconSize())
            widgets.set_role(self.buttons[index], "picture")
            self._grid.addWidget(self.buttons[index], *divmod(index, _IN_A_ROW))
            self.setTabOrder(self.buttons[index], self.add)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(charges))
        for button, charge in zip(self.buttons, charges, strict=False):
            button.setIcon(art.charge_icon(charge, rulebook))
            button.setAccessibleName(f"Remove the {rulebook.charge_name(charge)}")
            button.setToolTip(widgets.plain_tip(button.accessibleName()))
        self._grid.removeWidget(self.add)
        self._grid.addWidget(self.add, *divmod(len(charges), _IN_A_ROW))
        self.add.setVisible(len(charges) < self._most)

    def _drop(self, index: int) -> None:
        self.changed.emit(self._held[:index] + self._held[index + 1 :])

    def _offer(self) -> None:
        Picker(
            self.add,
            self.add.accessibleName(),
            charge_choices(self._rulebook),
            lambda charge: self.changed.emit((*self._held, charge.id)),
        )
