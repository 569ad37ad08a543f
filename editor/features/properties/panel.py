"""The Level panel: its sections, one under the other."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from tilewright.editor.features.properties.basics import Basics, Losses, Notes
from tilewright.editor.features.properties.cores import Cores
from tilewright.editor.features.properties.fields.values import StudioFields
from tilewright.editor.features.properties.kinds import Kinds
from tilewright.editor.features.properties.makers import Makers
from tilewright.editor.features.properties.objectives import Objectives
from tilewright.editor.features.properties.rules import Rules, Scoring
from tilewright.editor.features.properties.section import Section
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui.widgets.folds import Fold
from tilewright.editor.ui.widgets.layouts import settle


class LevelPanel(QScrollArea):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.setAccessibleName("Level")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        body = QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(6, 10, 8, 6)
        column.setSpacing(2)
        basics, self._objectives = Basics(bench), Objectives(bench)
        others = (
            kind(bench) for kind in (StudioFields, Makers, Kinds, Cores, Rules, Scoring, Notes)
        )
        self.sections: list[Section] = [basics, Losses(bench), self._objectives, *others]
        self._headings: dict[Section, Fold] = {}
        for section in self.sections:
            column.addWidget(section)
            if section.title:
                key = f"properties/{type(section).__name__}"
                self._headings[section] = Fold(section.title, section, bench.settings, key)
                column.insertWidget(column.indexOf(section), self._headings[section])
        column.addStretch()
        self.setWidget(body)
        self.setFocusProxy(basics.name)
        bench.level_changed.connect(self._refresh)
        bench.pack_changed.connect(self._follow_pack)
        self._follow_pack()

    def offer_objectives(self) -> None:
        self._headings[self._objectives].setChecked(True)
        self.ensureWidgetVisible(self._objectives.add)
        self._objectives.add.click()

    def go_to(self, sort: type[Section]) -> None:
        section, heading = next(it for it in self._headings.items() if isinstance(it[0], sort))
        heading.setChecked(True)
        heading.setFocus()
        # The sheet grows only once Qt has laid out what was unfolded.
        QTimer.singleShot(0, section, lambda: self.verticalScrollBar().setValue(heading.y()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        settle(*self.sections)  # they may have grown while it was hidden

    def _follow_pack(self) -> None:
        if self._bench.pack is not None:
            self._bench.pack.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for section in self.sections:
            section.refresh()
        if (document := self._bench.document) is not None:
            for section, heading in self._headings.items():
                heading.set_title(section.title_for(document.level))
                heading.setVisible(applies := section.applies(document.level))
                section.setVisible(applies and heading.isChecked())
