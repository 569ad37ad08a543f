"""Labels and buttons. A role names a look in resources/themes/style.qss."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QPushButton, QToolBar, QToolButton, QWidget

from tilewright.editor.ui import theme
from tilewright.editor.ui.widgets.text import Label, Line, plain_tip


def set_role(widget: QWidget, role: str | None) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def label(text: str = "", role: str | None = None, wrap: bool = False) -> QLabel:
    made = Label(text)
    made.setWordWrap(wrap)
    set_role(made, role)
    return made


def short_label(text: str = "", role: str | None = None) -> QLabel:
    """For a text that may be longer than its room."""
    made = Line(text)
    set_role(made, role)
    return made


def tool_button(action: QAction, *, text: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setAccessibleName(action.iconText())
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def icon_button(icon: str, name: str, run: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setIcon(theme.icon(icon, "muted"))
    button.setAccessibleName(name)
    button.setToolTip(plain_tip(name))
    button.clicked.connect(lambda: run())
    return button


def show_overflow(bar: QToolBar) -> None:
    """Qt's button for what a narrow bar has no room for is a speck with no name."""
    more = bar.findChild(QToolButton, "qt_toolbar_ext_button")
    assert more is not None
    more.setAccessibleName("More tools")
    more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    more.setIcon(theme.icon("mdi6.chevron-double-right"))
    more.setStyleSheet("padding: 0")


def button(text: str, run: Callable[[], object], icon: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text)
    if icon:
        made.setIcon(theme.icon(icon, "muted"))
    made.setToolTip(plain_tip(tip))
    made.clicked.connect(lambda: run())
    return made
