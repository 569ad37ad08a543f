"""Short messages that appear at the foot of the window and go by themselves."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QPushButton, QWidget

from tilewright.editor.ui import theme, widgets

Tone = Literal["info", "good", "warning", "error"]
Offer = tuple[str, Callable[[], object]]

_ICONS: dict[Tone, tuple[str, theme.Tone]] = {
    "info": ("mdi6.information-outline", "accent"),
    "good": ("mdi6.check-circle-outline", "good"),
    "warning": ("mdi6.alert-outline", "warning"),
    "error": ("mdi6.alert-circle-outline", "error"),
}
_LONGEST = 600
_WIDEST = 560


class Notices(QFrame):
    """Shows the newest notice. An error stays until it is dismissed or replaced."""

    def __init__(self, window: QMainWindow, over: QWidget) -> None:
        super().__init__(window)
        self.text = ""
        self._window = window
        self._over = over
        self._offer: Offer | None = None
        self._icon = widgets.Sign(20)
        self._label = widgets.label(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._button = QPushButton(flat=True)
        self._button.hide()
        self._button.clicked.connect(self._accept)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        widgets.set_role(self, "toast")
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 6, 6)
        row.addWidget(self._icon)
        row.addWidget(self._label, 1)
        row.addWidget(self._button)
        row.addWidget(widgets.icon_button("mdi6.close", "Dismiss", self.hide))
        for watched in (window.statusBar(), self._over):
            watched.installEventFilter(self)
        self.hide()

    def post(self, text: str, tone: Tone = "info", action: Offer | None = None) -> None:
        self.text, self._offer = text, action
        self._icon.show_icon(*_ICONS[tone])
        self._label.setText(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")
        self._button.setText(widgets.menu_text(action[0]) if action else "")
        self._button.setVisible(action is not None)
        self._place()
        self.show()
        self.raise_()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        if tone == "error":
            self._timer.stop()
        else:
            self._timer.start(3000 + 40 * len(text) + 4000 * (action is not None))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False

    def _accept(self) -> None:
        self.hide()
        if self._offer is not None:
            self._offer[1]()

    def _place(self) -> None:
        area, floor = self._over.geometry(), self._window.statusBar().y()
        one_line = self._label.fontMetrics().size(0, self._label.text()).width()
        controls = 90 + (self._button.sizeHint().width() if self._offer else 0)
        width = min(one_line + controls, _WIDEST, area.width() - 24)
        self.resize(width, max(self.heightForWidth(width), 38))
        self.move(area.center().x() - width // 2, floor - self.height() - 8)
