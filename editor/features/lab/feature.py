"""The command that opens the lab, or says how to install it."""

import textwrap

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from tilewright.editor.frame.workbench import Command, Menu, Workbench
from tilewright.editor.ui import widgets
from tilewright.solver.extras import where_to_install

ICON = "mdi6.flask-outline"
_LINE = 80  # characters


def install(bench: Workbench) -> None:
    bench.commands.add(
        Command(
            "lab.open",
            "Learning Lab",
            lambda: bench.tabs.show_view("lab", "Learning Lab", lambda: _build(bench), icon=ICON),
            menu=Menu.MEASURE,
            section="lab",
            shortcut="F12",
            icon=ICON,
            tip="Train agents, compare them, and let the best one rate levels.",
        )
    )


def _build(bench: Workbench) -> QWidget:
    from tilewright.solver.learning import extra

    if missing := extra.missing_packages():
        return _how_to_install(missing, extra.INSTALL_COMMAND)
    from tilewright.editor.features.lab.view import LabView

    return LabView(bench)


def _how_to_install(missing: list[str], command: str) -> QWidget:
    page = QWidget()
    shown = widgets.label(command, "heading")
    shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    copy = QPushButton("Copy the Command")
    copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(command))
    column = QVBoxLayout(page)
    column.setSpacing(12)
    column.addStretch(1)
    for part in (
        widgets.label("The learning lab is an optional extra", "title"),
        widgets.label(f"It needs {', '.join(missing)}.", "muted"),
        widgets.label(textwrap.fill(where_to_install(), _LINE)),
        shown,
        copy,
    ):
        column.addWidget(part, alignment=Qt.AlignmentFlag.AlignHCenter)
    column.addStretch(2)
    return page
