"""The docks around the board: where they go, when they show, and how they are remembered."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from enum import Enum

from PySide6.QtCore import (
    QByteArray,
    QEvent,
    QObject,
    QPoint,
    QSettings,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QMainWindow,
    QTabBar,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.frame.workbench.tabs import Page, Tabs
from tilewright.editor.ui import widgets

_Area = Qt.DockWidgetArea
_LAYOUT_VERSION = 1


class Place(Enum):
    """An area, and the first width and height there. 0 takes what is left."""

    LEFT_TOP = _Area.LeftDockWidgetArea, 250, 300
    LEFT_BOTTOM = _Area.LeftDockWidgetArea, 250, 0
    RIGHT_TOP = _Area.RightDockWidgetArea, 330, 150
    RIGHT = _Area.RightDockWidgetArea, 330, 0
    BOTTOM = _Area.BottomDockWidgetArea, 0, 112


@dataclass(frozen=True)
class Panel:
    id: str
    title: str
    factory: Callable[[], QWidget]  # called when the panel is first seen
    place: Place
    page: Page | None = None  # the only page on which it shows
    shown_if: Callable[[], bool] | None = None  # by default, while a level is in front


class _Dock(QDockWidget):
    dismissed = Signal()

    def __init__(self, panel: Panel, window: QMainWindow) -> None:
        super().__init__(panel.title, window)
        self.panel = panel
        self.wanted = True
        _, self.kept_width, self.kept_height = panel.place.value
        self.setObjectName(panel.id)
        self.setAccessibleName(panel.title)
        self._content: QWidget | None = None
        self._no_title = QWidget(self)
        self._no_title.hide()
        frame = QFrame()
        widgets.set_role(frame, "panel")
        self._layout = QVBoxLayout(frame)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.setWidget(frame)
        self.visibilityChanged.connect(self._build_if_seen)

    @property
    def content(self) -> QWidget:
        if self._content is None:
            self._content = self.panel.factory()
            self._layout.addWidget(self._content)
        return self._content

    def show_title(self, shown: bool) -> None:
        if shown != (self.titleBarWidget() is None):
            self.setTitleBarWidget(None if shown else self._no_title)  # type: ignore[arg-type]

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.wanted = False
        self.dismissed.emit()

    def _build_if_seen(self, seen: bool) -> None:
        if seen:
            self.content.show()


class Panels(QObject):
    def __init__(self, window: QMainWindow, tabs: Tabs) -> None:
        super().__init__(window)
        self._window = window
        self._tabs = tabs
        self._docks: dict[str, _Dock] = {}
        self._last_seen: list[_Dock] = []  # the latest first
        self._arranging = False
        self._sizes_at_press: list[QSize] = []
        self._first_layout = QByteArray()
        # Sizes hold only once Qt has laid the window out, so they are set again afterwards.
        self._resizer = QTimer(self, singleShot=True, interval=0)
        self._resizer.timeout.connect(self._restore_sizes)
        window.installEventFilter(self)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)

    def __iter__(self) -> Iterator[Panel]:
        """Place by place."""
        panels = [dock.panel for dock in self._docks.values()]
        return (panel for place in Place for panel in panels if panel.place is place)

    def add(self, panel: Panel) -> None:
        dock = self._docks[panel.id] = _Dock(panel, self._window)
        dock.hide()
        dock.dismissed.connect(self._retitle)
        dock.topLevelChanged.connect(self._retitle)

    def widget(self, panel_id: str) -> QWidget:
        return self._docks[panel_id].content

    def show(self, panel_id: str) -> QWidget:
        dock = self._docks[panel_id]
        dock.wanted = True
        self.update()
        dock.raise_()
        return dock.content

    def applies(self, panel: Panel) -> bool:
        if panel.shown_if is not None:
            return panel.shown_if()
        tab = self._tabs.current
        return tab is not None and panel.page in (None, tab.page)

    def set_title(self, panel_id: str, title: str) -> None:
        self._docks[panel_id].setWindowTitle(title)

    def set_arranging(self, arranging: bool) -> None:
        """Docks in tabs save the room of a title bar, which is also what they are dragged by."""
        self._arranging = arranging
        self._retitle()

    def lay_out(self, settings: QSettings) -> None:
        """Once every panel is added: put each in its place, or where the user last left it."""
        firsts: dict[Place, _Dock] = {}
        for panel in self:
            dock = self._docks[panel.id]
            if firsts.setdefault(panel.place, dock) is dock:
                self._window.addDockWidget(panel.place.value[0], dock)
            else:
                self._window.tabifyDockWidget(firsts[panel.place], dock)
        self._first_layout = self._window.saveState(_LAYOUT_VERSION)
        if isinstance(state := settings.value("window/docks"), QByteArray):
            self._window.restoreState(state, _LAYOUT_VERSION)
        for key, dock in self._docks.items():
            match str(settings.value(f"panels/{key}")).split():
                case [wanted, width, height] if (width + height).isdecimal():
                    dock.wanted = wanted == "open"
                    dock.kept_width, dock.kept_height = int(width), int(height)
            dock.hide()
        self.update()

    def remember(self, settings: QSettings) -> None:
        settings.setValue("window/docks", self._window.saveState(_LAYOUT_VERSION))
        for key, dock in self._docks.items():
            wanted = "open" if dock.wanted else "closed"
            settings.setValue(f"panels/{key}", f"{wanted} {dock.kept_width} {dock.kept_height}")

    def reset(self) -> None:
        self._window.restoreState(self._first_layout, _LAYOUT_VERSION)
        self._last_seen.clear()
        for dock in self._docks.values():
            dock.hide()
            dock.wanted = True
            _, dock.kept_width, dock.kept_height = dock.panel.place.value
        self.update()

    def update(self) -> None:
        """Show the panels that apply to what is in front, and hide the others."""
        docks = [self._docks[panel.id] for panel in self]
        due = [dock for dock in docks if dock.wanted and self.applies(dock.panel)]
        arriving = [dock for dock in due if dock.isHidden()]
        leaving = [dock for dock in docks if dock not in due and not dock.isHidden()]
        if not arriving and not leaving:
            return
        seen = [dock for dock in docks if not dock.visibleRegion().isEmpty()]
        self._last_seen = list(dict.fromkeys([*seen, *self._last_seen]))
        with ExitStack() as quietly:  # Qt brings each forward in passing, which would build it
            for dock in docks:
                quietly.enter_context(QSignalBlocker(dock))
                dock.setVisible(dock in due)
            # A page's own panel comes to the front, and afterwards the one that it covered.
            own = [dock for dock in arriving if dock.panel.page]
            fronts: list[_Dock] = []
            for dock in (*own, *self._last_seen, *due):
                if dock in due and not any(each in fronts for each in (dock, *self._beside(dock))):
                    fronts.append(dock)
                    dock.raise_()
        for dock in fronts:
            dock.content.show()
        self._retitle()
        self._restore_sizes()
        self._resizer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A separator is dragged through the window, but so is any click that nothing else takes.
        if event.type() == QEvent.Type.MouseButtonPress:
            self._sizes_at_press = self._sizes()
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if self._sizes() != self._sizes_at_press:
                self._keep_sizes()
        elif event.type() == QEvent.Type.Resize:
            self._resizer.start()
        return False

    def _sizes(self) -> list[QSize]:
        return [dock.size() for dock in self._docks.values()]

    def _beside(self, dock: _Dock) -> list[QDockWidget]:
        return self._window.tabifiedDockWidgets(dock)

    def _retitle(self) -> None:
        for dock in self._docks.values():
            in_tabs = any(not other.isHidden() for other in self._beside(dock))
            dock.show_title(self._arranging or dock.isFloating() or not in_tabs)

    def _keep_sizes(self) -> None:
        """Qt forgets a size while its dock is hidden, so what the user chose is kept here."""
        bars = [bar for bar in self._window.children() if isinstance(bar, QTabBar)]
        for dock in self._docks.values():
            if dock.isFloating() or dock.visibleRegion().isEmpty():
                continue
            above = dock.pos() - QPoint(0, 1)
            tabs = (bar for bar in bars if bar.isVisible() and bar.geometry().contains(above))
            height = dock.height() + sum(bar.height() for bar in tabs)
            for same in (dock, *self._beside(dock)):
                if isinstance(same, _Dock) and same.kept_width:
                    same.kept_width = dock.width()
                if isinstance(same, _Dock) and same.kept_height and height < self._tabs.height():
                    same.kept_height = height

    def _restore_sizes(self) -> None:
        docks = [d for d in self._docks.values() if not d.isHidden() and not d.isFloating()]
        wide = [dock for dock in docks if dock.kept_width]
        self._window.resizeDocks(wide, [d.kept_width for d in wide], Qt.Orientation.Horizontal)
        heights = [dock.kept_height or self._height_left(dock, docks) for dock in docks]
        self._window.resizeDocks(docks, heights, Qt.Orientation.Vertical)

    def _height_left(self, dock: _Dock, docks: list[_Dock]) -> int:
        area = self._window.dockWidgetArea
        taken = max(other.kept_height for other in docks if area(other) == area(dock))
        bars = self._window.statusBar().height() + self._tabs.y()
        return max(1, self._window.height() - bars - taken)
