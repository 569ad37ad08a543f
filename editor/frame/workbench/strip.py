"""The strip above the centre: the levels' tabs on the left, and the open tools on the right."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QTabBar, QWidget

from tilewright.editor.ui import widgets

_RIGHT = QTabBar.ButtonPosition.RightSide


class Bar(QTabBar):
    """Each tab stands for a page. Qt always selects one, so a role says when none is in front."""

    chosen = Signal(QWidget)
    dismissed = Signal(QWidget)

    def __init__(self, name: str) -> None:
        super().__init__(movable=True, expanding=False, usesScrollButtons=True)
        self.setAccessibleName(name)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabBarClicked.connect(self._choose)
        self.currentChanged.connect(self._choose)

    @property
    def pages(self) -> list[QWidget]:
        return [self.tabData(index) for index in range(self.count())]

    def add(self, page: QWidget) -> None:
        close = widgets.icon_button("mdi6.close", "Close", lambda: self.dismissed.emit(page))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.setFixedSize(20, 20)
        widgets.set_role(close, "close")
        self.blockSignals(True)
        index = self.addTab("")
        self.blockSignals(False)
        self.setTabData(index, page)
        self.setTabButton(index, _RIGHT, close)

    def remove(self, page: QWidget) -> None:
        self.blockSignals(True)
        self.removeTab(self.pages.index(page))
        self.blockSignals(False)

    def label(self, page: QWidget, text: str, tip: str, icon: QIcon) -> None:
        index = self.pages.index(page)
        self.setTabText(index, widgets.menu_text(text))
        self.setTabToolTip(index, widgets.plain_tip(tip))
        self.setTabIcon(index, icon)

    def follow(self, front: QWidget | None) -> None:
        widgets.set_role(self, None if front in self.pages else "behind")
        if front in self.pages:
            self.blockSignals(True)
            self.setCurrentIndex(self.pages.index(front))
            self.blockSignals(False)
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.MiddleButton:
            index = self.tabAt(event.position().toPoint())
            if event.type() == QEvent.Type.MouseButtonRelease and index >= 0:
                self.dismissed.emit(self.tabData(index))
            return True
        return super().event(event)

    def _choose(self, index: int) -> None:
        if index >= 0:
            self.chosen.emit(self.tabData(index))


class ToolBar(Bar):
    """A tool that is not in front is only its icon, which leaves the room to the levels."""

    def __init__(self) -> None:
        super().__init__("Open tools")
        self.setObjectName("tools")
        self.setMovable(False)
        self.setUsesScrollButtons(False)
        self._closers: dict[QWidget, tuple[str, QWidget]] = {}

    def label(self, page: QWidget, text: str, tip: str, icon: QIcon) -> None:
        super().label(page, text, tip, icon)
        index = self.pages.index(page)
        self.setAccessibleTabName(index, text)
        self._closers[page] = self.tabText(index), self.tabButton(index, _RIGHT)

    def remove(self, page: QWidget) -> None:
        self._closers.pop(page)[1].deleteLater()
        super().remove(page)

    def follow(self, front: QWidget | None) -> None:
        for index, page in enumerate(self.pages):
            text, close = self._closers[page]
            self.setTabText(index, text if page is front else "")
            self.setTabButton(index, _RIGHT, close if page is front else None)
            close.setVisible(page is front)
        super().follow(front)


class Strip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("strip")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.levels, self.tools = Bar("Open levels"), ToolBar()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(self.levels, 1, Qt.AlignmentFlag.AlignBottom)
        row.addWidget(self.tools, 0, Qt.AlignmentFlag.AlignBottom)
        self.setFixedHeight(max(32, self.fontMetrics().height() + 16))

    @property
    def pages(self) -> list[QWidget]:
        return self.levels.pages + self.tools.pages
