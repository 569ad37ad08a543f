"""The Difficulty panel's menu of charges to start the measured plays with."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton

from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.solver import wording

_ABOUT = "Also measure with boosters at the start. The level and its certificate stay as they are."


class BoosterButton(QToolButton):
    def __init__(self, bench: Workbench, meter: Meter) -> None:
        super().__init__()
        self._bench, self._meter, self._lit = bench, meter, False
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._list_charges)
        self.setMenu(self.choices)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Boosters")
        self.setToolTip(widgets.plain_tip(_ABOUT))
        theme.changed().connect(self._paint_icon)
        self._paint_icon()

    def light(self, lit: bool) -> None:
        if lit != self._lit:
            self._lit = lit
            self._paint_icon()

    def _paint_icon(self) -> None:
        self.setIcon(theme.icon("mdi6.rocket-launch-outline", "accent" if self._lit else "muted"))

    def _list_charges(self) -> None:
        self.choices.clear()
        if (document := self._bench.document) is None:
            return
        book, chosen = document.level.rulebook, self._meter.boosters_of(document)
        choose = partial(self._meter.choose_boosters, document)
        for charge in book.charges:
            name = widgets.menu_text(wording.capitalised(book.charge_name(charge)))
            action = self.choices.addAction(art.charge_icon(charge, book), name)
            action.setCheckable(True)
            action.setChecked(charge in chosen)
            toggled = [it for it in book.charges if (it in chosen) != (it == charge)]
            action.triggered.connect(lambda *_, toggled=toggled: choose(toggled))
        self.choices.addSeparator()
        none = self.choices.addAction("No Boosters")
        none.setEnabled(bool(chosen))
        none.triggered.connect(lambda: choose(()))
