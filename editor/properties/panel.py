"""The Level panel: its sections, one under the other."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from tilewright.editor import theme, widgets
from tilewright.editor.properties.basics import Basics, Notes
from tilewright.editor.properties.cores import Cores
from tilewright.editor.properties.kinds import Kinds
from tilewright.editor.properties.objectives import Objectives
from tilewright.editor.properties.rules import Rules, Scoring
from tilewright.editor.properties.section import Section
from tilewright.editor.workbench import Workbench

_SECTIONS = (Basics, Objectives, Kinds, Cores, Rules, Scoring, Notes)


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
        self.sections = [kind(bench) for kind in _SECTIONS]
        for section in self.sections:
            heading = self._heading(section) if section.title else None
            if heading is not None:
                column.addWidget(heading)
            column.addWidget(section)
            section.setVisible(heading is None or heading.isChecked())
        column.addStretch()
        self.setWidget(body)
        self.setFocusProxy(body.findChild(Basics).name)  # type: ignore[union-attr]
        bench.level_changed.connect(self._refresh)
        self._refresh()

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
