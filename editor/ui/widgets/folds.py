"""A heading that folds away what is under it."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import settle


class Fold(QToolButton):
    """Checked while it is open, which `key` remembers. The body must already have a parent."""

    def __init__(self, title: str, body: QWidget, settings: QSettings, key: str) -> None:
        super().__init__()
        self._body = body
        self.set_title(title)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCheckable(True)
        self.setChecked(settings.value(key) != "closed")
        widgets.set_role(self, "section")
        self.toggled.connect(lambda opened: settings.setValue(key, "open" if opened else "closed"))
        self.toggled.connect(self._fold)
        self.toggled.connect(self._settle)
        self._fold()

    def set_title(self, title: str) -> None:
        self.setText(widgets.menu_text(title))

    def _fold(self) -> None:
        self._body.setVisible(self.isChecked())
        self.setIcon(theme.icon(f"mdi6.chevron-{'down' if self.isChecked() else 'right'}", "muted"))

    def _settle(self) -> None:
        settle(self._body)
