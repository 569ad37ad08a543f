"""The centre of the window: a page for each open level, and for each tool's view."""

from collections.abc import Callable, Mapping
from enum import Enum

import shiboken6
from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QUndoStack
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench.strip import Strip
from tilewright.editor.ui import theme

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


class _Pages(QStackedWidget):
    def minimumSizeHint(self) -> QSize:
        """That of the page in front: a wide view behind a level must not squeeze its panels."""
        front = self.currentWidget()
        return front.minimumSizeHint().expandedTo(QSize(0, 0)) if front else QSize(0, 0)


class Tabs(QWidget):
    changed = Signal()  # the current tab, or its page
    opening = Signal(LevelDocument)  # before it has a tab
    opened = Signal(LevelDocument)
    closed = Signal(LevelDocument)
    retitled = Signal()
    close_requested = Signal(QWidget)

    def __init__(self, is_outside: Callable[[LevelDocument], bool]) -> None:
        """`is_outside` says whether a pack is open that a level is no part of."""
        super().__init__()
        self.strip, self._pages = Strip(), _Pages()
        self._pages.setObjectName("pages")
        self._is_outside = is_outside
        self._seen: list[QWidget] = []  # the one in front last
        self._factories: dict[Page, PageFactory] = {}
        self._views: dict[str, QWidget] = {}
        self._view_histories: dict[QWidget | None, QUndoStack] = {}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.strip)
        column.addWidget(self._pages, 1)
        for bar in (self.strip.levels, self.strip.tools):
            bar.chosen.connect(self.setCurrentWidget)
            bar.dismissed.connect(self.close_requested)

    def count(self) -> int:
        return len(self._seen)

    def currentWidget(self) -> QWidget | None:
        return self._pages.currentWidget()

    def setCurrentWidget(self, widget: QWidget) -> None:
        if self._seen[-1:] != [widget]:
            self._seen = [*(each for each in self._seen if each is not widget), widget]
            if self._pages.indexOf(widget) < 0:
                self._pages.addWidget(widget)
            self._follow_front()

    def step(self, by: int) -> None:
        """Through the levels, and then the tools."""
        if pages := self.strip.pages:
            self._bring_forward(pages[(pages.index(self._seen[-1]) + by) % len(pages)])

    def set_page_factory(self, page: Page, factory: PageFactory) -> None:
        self._factories[page] = factory

    @property
    def current(self) -> LevelTab | None:
        widget = self.currentWidget()
        return widget if isinstance(widget, LevelTab) else None

    @property
    def levels(self) -> list[LevelTab]:
        return [tab for tab in self.strip.levels.pages if isinstance(tab, LevelTab)]

    @property
    def undo_stack(self) -> QUndoStack | None:
        """The history of whatever is in front."""
        tab = self.current
        stack = tab.document.undo_stack if tab else self._view_histories.get(self.currentWidget())
        return stack if stack is not None and shiboken6.isValid(stack) else None

    @property
    def subject(self) -> LevelDocument | None:
        """The level in front, or the one that the view in front works on."""
        history = self.undo_stack
        return next((t.document for t in self.levels if t.document.undo_stack is history), None)

    def of(self, document: LevelDocument) -> LevelTab:
        return next(tab for tab in self.levels if tab.document is document)

    def add_document(self, document: LevelDocument) -> None:
        self.opening.emit(document)
        tab = LevelTab(document, self._factories)
        tab.show_page(Page.PAINT)
        tab.page_changed.connect(self.changed)
        document.title_changed.connect(self.retitle)
        self.strip.levels.add(tab)
        self.retitle()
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
        icon: str,
        undo_stack: QUndoStack | None = None,
    ) -> QWidget:
        """Bring the view with this key forward, building it if it is not open."""
        if key not in self._views:
            view = self._views[key] = factory()
            if undo_stack is not None:
                self._view_histories[view] = undo_stack
            self.strip.tools.add(view)
            self.strip.tools.label(view, title, title, theme.icon(icon, "muted"))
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
        was_in_front = widget is self.currentWidget()
        self._seen.remove(widget)
        (self.strip.levels if isinstance(widget, LevelTab) else self.strip.tools).remove(widget)
        if self._seen:  # first, or Qt would show a neighbour in passing
            self._pages.setCurrentWidget(self._seen[-1])
        self._pages.removeWidget(widget)
        widget.deleteLater()
        if was_in_front:
            self._follow_front()
        if had_keyboard and self._seen:
            self._seen[-1].setFocus()

    def _follow_front(self) -> None:
        front = self._seen[-1] if self._seen else None
        if front is not None:
            self._pages.setCurrentWidget(front)
        self.strip.levels.follow(front)
        self.strip.tools.follow(front)
        self._pages.updateGeometry()
        self.changed.emit()

    def retitle(self) -> None:
        for tab in self.levels:
            document, icon = tab.document, QIcon()
            title, tip = document.title, str(document.path or "Not saved yet")
            if len(title) > _LONGEST_TITLE:
                title = title[: _LONGEST_TITLE - 1] + "…"
            if self._is_outside(document):
                tip, icon = f"{tip}\nNot in the pack", theme.icon("mdi6.link-variant-off", "muted")
            self.strip.levels.label(tab, title + " •" * document.modified, tip, icon)
        self.retitled.emit()
