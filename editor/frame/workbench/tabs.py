"""The centre of the window: a tab for each open level, and for each full-size view."""

from collections.abc import Callable, Mapping
from enum import Enum

import shiboken6
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QStackedWidget, QTabBar, QTabWidget, QWidget

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.ui import theme, widgets

_LONGEST_TITLE = 32


class Page(Enum):
    PAINT = "paint"
    PLAY = "play"


PageFactory = Callable[[LevelDocument], QWidget]


class LevelTab(QStackedWidget):
    """A level's pages, each built when it is first needed."""

    page_changed = Signal()

    def __init__(self, document: LevelDocument, factories: Mapping[Page, PageFactory]) -> None:
        super().__init__()
        self.document = document
        self.page = Page.PAINT
        self._factories = factories
        self._pages: dict[Page, QWidget] = {}
        document.setParent(self)

    def widget(self, page: Page) -> QWidget:  # type: ignore[override]
        if page not in self._pages:
            factory = self._factories.get(page)
            self._pages[page] = factory(self.document) if factory else QWidget()
            self.addWidget(self._pages[page])
        return self._pages[page]

    def show_page(self, page: Page) -> None:
        widget = self.widget(page)
        before, self.page = self.page, page
        self.setCurrentWidget(widget)
        self.setFocusProxy(widget)
        if page is not before:
            self.page_changed.emit()
        widget.setFocus()


class Tabs(QTabWidget):
    changed = Signal()  # the current tab, or its page
    opening = Signal(LevelDocument)  # before it has a tab
    opened = Signal(LevelDocument)
    closed = Signal(LevelDocument)
    retitled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("tabs")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setMovable(True)
        self.setTabsClosable(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setUsesScrollButtons(True)
        self.tabBar().setAccessibleName("Open tabs")
        self.tabBar().setSelectionBehaviorOnRemove(QTabBar.SelectionBehavior.SelectPreviousTab)
        self._factories: dict[Page, PageFactory] = {}
        self._views: dict[str, QWidget] = {}
        self._view_histories: dict[QWidget, QUndoStack] = {}
        self.currentChanged.connect(self.updateGeometry)
        self.currentChanged.connect(self.changed)

    def minimumSizeHint(self) -> QSize:
        """That of the tab in front: a wide view behind a level must not squeeze its panels."""
        front = self.currentWidget() if self.count() else None
        bar = QSize(0, self.tabBar().sizeHint().height())
        return bar + front.minimumSizeHint().expandedTo(QSize(0, 0)) if front else bar

    def set_page_factory(self, page: Page, factory: PageFactory) -> None:
        self._factories[page] = factory

    @property
    def current(self) -> LevelTab | None:
        widget = self.currentWidget()
        return widget if isinstance(widget, LevelTab) else None

    @property
    def levels(self) -> list[LevelTab]:
        return [tab for i in range(self.count()) if isinstance(tab := self.widget(i), LevelTab)]

    @property
    def undo_stack(self) -> QUndoStack | None:
        """The history of whatever is in front."""
        tab = self.current
        stack = tab.document.undo_stack if tab else self._view_histories.get(self.currentWidget())
        return stack if stack is not None and shiboken6.isValid(stack) else None

    def of(self, document: LevelDocument) -> LevelTab:
        return next(tab for tab in self.levels if tab.document is document)

    def add_document(self, document: LevelDocument) -> None:
        self.opening.emit(document)
        tab = LevelTab(document, self._factories)
        tab.show_page(Page.PAINT)
        tab.page_changed.connect(self.changed)
        document.title_changed.connect(self._retitle)
        self.addTab(tab, "")
        self._retitle()
        self.show_document(document)
        self.opened.emit(document)

    def show_document(self, document: LevelDocument) -> None:
        self._bring_forward(self.of(document))

    def remove_document(self, document: LevelDocument) -> None:
        """Close a level's tab without asking about unsaved edits."""
        self._remove(self.of(document), self._has_keyboard())
        self.closed.emit(document)

    def show_view(
        self,
        key: str,
        title: str,
        factory: Callable[[], QWidget],
        icon: str = "",
        undo_stack: QUndoStack | None = None,
    ) -> QWidget:
        """Bring the view with this key forward, building it if it is not open."""
        if key not in self._views:
            view = self._views[key] = factory()
            if undo_stack is not None:
                self._view_histories[view] = undo_stack
            index = self.addTab(view, widgets.menu_text(title))
            if icon:
                self.setTabIcon(index, theme.icon(icon, "muted"))
        view = self._views[key]
        self._bring_forward(view)
        return view

    def view(self, key: str) -> QWidget | None:
        return self._views.get(key)

    def has_view_of(self, document: LevelDocument) -> bool:
        return document.undo_stack in self._view_histories.values()

    @property
    def view_keys(self) -> list[str]:
        return list(self._views)

    def close_view(self, key: str) -> bool:
        """False if the view refused."""
        view = self._views.get(key)
        if view is None:
            return True
        had_keyboard = self._has_keyboard()  # closing hands it on
        if not view.close():
            return False
        del self._views[key]
        self._view_histories.pop(view, None)
        self._remove(view, had_keyboard)
        return True

    def _bring_forward(self, widget: QWidget) -> None:
        self.setCurrentWidget(widget)
        widget.setFocus()

    def _has_keyboard(self) -> bool:
        focused = self.window().focusWidget()
        return focused is None or self.isAncestorOf(focused)

    def _remove(self, widget: QWidget, had_keyboard: bool) -> None:
        self.removeTab(self.indexOf(widget))
        widget.deleteLater()
        if had_keyboard and self.count():
            self.currentWidget().setFocus()

    def _retitle(self) -> None:
        for tab in self.levels:
            document, index = tab.document, self.indexOf(tab)
            title = document.title
            if len(title) > _LONGEST_TITLE:
                title = title[: _LONGEST_TITLE - 1] + "…"
            self.setTabText(index, widgets.menu_text(title) + " •" * document.modified)
            self.setTabToolTip(index, widgets.plain_tip(str(document.path or "Not saved yet")))
        self.retitled.emit()
