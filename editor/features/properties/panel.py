"""The Level panel: its sections, one under the other."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from tilewright.editor.features.properties.basics import Basics, Notes
from tilewright.editor.features.properties.cores import Cores
from tilewright.editor.features.properties.kinds import Kinds
from tilewright.editor.features.properties.objectives import Objectives
from tilewright.editor.features.properties.rules import Rules, Scoring
from tilewright.editor.features.properties.section import Section
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets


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
        others = (kind(bench) for kind in (Kinds, Cores, Rules, Scoring, Notes))
        self.sections = [basics, self._objectives, *others]
        self._headings: dict[Section, QToolButton] = {}
        for section in self.sections:
            if section.title:
                self._headings[section] = self._heading(section)
                column.addWidget(self._headings[section])
            column.addWidget(section)
            section.setVisible(not section.title or self._headings[section].isChecked())
        column.addStretch()
        self.setWidget(body)
        self.setFocusProxy(basics.name)
        bench.level_changed.connect(self._refresh)
        self._refresh()

    def offer_objectives(self) -> None:
        self._headings[self._objectives].setChecked(True)
        self.ensureWidgetVisible(self._objectives.add)
        self._objectives.add.click()

    def _refresh(self) -> None:
        for section in self.sections:
            section.refresh()

    def _heading(self, section: Section) -> QToolButton:
        key = f"properties/{type(section).__name__}"
        button = QToolButton()
        button.setText(section.title)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        button.setCheckable(True)
        button.setChecked(self._bench.settings.value(key) != "closed")
        widgets.set_role(button, "section")

        def point() -> None:
            direction = "down" if button.isChecked() else "right"
            button.setIcon(theme.icon(f"mdi6.chevron-{direction}", "muted"))

        def fold(opened: bool) -> None:
            self._bench.settings.setValue(key, "open" if opened else "closed")
            section.setVisible(opened)
            point()

        point()
        button.toggled.connect(fold)
        return button
