"""The Elements editor: a list, a form, and a board on which to try the result."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QHideEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QStackedWidget, QTabBar, QTabWidget

from tilewright.editor.features.elements import changes
from tilewright.editor.features.elements.element_page import ElementPage
from tilewright.editor.features.elements.form.heading import Heading
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.gallery import Gallery
from tilewright.editor.features.elements.pages import ChargesPage, KindsPage, Page
from tilewright.editor.features.elements.shelf import Shelf
from tilewright.editor.features.elements.trial.board import Trial
from tilewright.editor.features.elements.usage import UsageCard
from tilewright.editor.frame.documents.rulebook import RulebookDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import column, holder, row, scrolled
from tilewright.resources.sentences import listed

_SHELF_WIDTH = 226
_FORM_WIDTHS = 440, 720


class ElementsView(QFrame):
    def __init__(self, bench: Workbench, book: RulebookDocument) -> None:
        super().__init__()
        widgets.set_role(self, "panel")
        self.book, self._engine = book, bench.jobs.engine
        self.elements = ElementPage(book, self)
        self.pages: list[Page] = [self.elements, KindsPage(book, self), ChargesPage(book, self)]
        self.parts = QTabBar(expanding=True, usesScrollButtons=False)
        self.parts.setAccessibleName("Parts of the rulebook")
        self.forms = QStackedWidget()
        for page in self.pages:
            self.parts.addTab(page.title)
            self.forms.addWidget(_tabs(page))
            page.changed.connect(self._refresh)
        self.shelf, self.heading = Shelf(), Heading()
        self.trial, self.usage = Trial(bench.jobs), UsageCard(bench, book)
        self._lay_out()
        self.parts.currentChanged.connect(self._refresh)
        self.parts.tabBarClicked.connect(self._flush)
        self.shelf.chosen.connect(self._choose)
        self.heading.name.typed.connect(lambda name: self.page.rename(name))
        self.heading.name.editingFinished.connect(self._follow_name)
        self.heading.picture.given.connect(lambda pictures: self.page.pictures.put(pictures))
        book.changed.connect(self._refresh)
        self.setFocusProxy(self.shelf.list)
        self._refresh()

    @property
    def page(self) -> Page:
        return self.pages[self.parts.currentIndex()]

    def show_element(self, element: str) -> None:
        self._flush()
        self.shelf.search.clear()
        self.elements.key = element
        self.parts.setCurrentIndex(self.pages.index(self.elements))
        self._refresh()

    def new_element(self) -> None:
        self._flush()
        gallery = Gallery(self, self.book.rulebook, can_deal=self._engine.ready)
        if gallery.exec():
            rulebook, template = self.book.rulebook, gallery.chosen
            made = changes.from_template(template, rulebook) if template else []
            named = template is not None and made[0] == template.elements[0]
            self.elements.add(made or [changes.blank(rulebook)], named=named)
            self._begin(naming=not named)
        gallery.deleteLater()

    def hideEvent(self, event: QHideEvent) -> None:
        self._flush()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._flush()
        if drafts := [each.called() for each in self.elements.drafts.values()]:
            text = f"The latest changes to the {listed(drafts)} contradict each other."
            if widgets.ask(self, "Not Saved", text, ["Discard", "Cancel"]) == "Cancel":
                event.ignore()

    def _lay_out(self) -> None:
        self.new = widgets.button("New Element…", self.new_element)
        self.new.setIcon(theme.icon("mdi6.plus", "on_accent"))
        widgets.set_role(self.new, "primary")
        self.duplicate = widgets.button("Duplicate", self._duplicate, "mdi6.content-copy")
        self.delete = widgets.button("Delete", self.elements.delete, "mdi6.trash-can-outline")
        tip = "Back to how it is built in."
        self.reset = widgets.button("Reset", lambda: self.page.reset(), "mdi6.backup-restore", tip)
        self._home = widgets.label(self.book.whereabouts, "muted", wrap=True)
        actions = row(self.duplicate, self.delete, self.reset)
        side = column(self.parts, self.new, self.shelf, actions, self._home, grow=self.shelf)
        self.warning = widgets.label(role="error", wrap=True)
        self.warning.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.discard = widgets.button("Discard Draft", self.elements.discard_draft)
        self._banner = holder(row(self.warning, self.discard, grow=self.warning), card=True)
        middle = holder(column(self.heading, self.forms, self._banner, grow=self.forms))
        middle.setMinimumWidth(_FORM_WIDTHS[0])
        middle.setMaximumWidth(_FORM_WIDTHS[1])
        line = QHBoxLayout(self)
        line.setContentsMargins(10, 10, 14, 10)
        line.setSpacing(14)
        line.addWidget(holder(side, width=_SHELF_WIDTH))
        line.addWidget(middle, 3)
        line.addLayout(column(self.trial, self.usage, grow=self.trial), 2)

    def _refresh(self) -> None:
        page, fault = self.page, self.book.fault
        entries = page.entries()
        entry = next((each for each in entries if each.key == page.key), entries[0])
        page.key, editing = entry.key, page is self.elements
        self.shelf.show_entries(entries, page.key)
        self.heading.show_thing(entry.icon, entry.name, entry.usual, entry.sentence)
        self.forms.setCurrentIndex(self.parts.currentIndex())
        page.fill_form()
        self.trial.show_level(page.sample())
        self.usage.show_element(page.key if editing else None)
        deletable = editing and self.elements.can_delete()
        self.new.setVisible(editing)
        self.duplicate.setVisible(editing)
        self.delete.setVisible(deletable)
        self.reset.setVisible(not deletable)
        self.reset.setEnabled(not fault and page.can_reset())
        for part in (self.heading, self.forms, self.new, self.duplicate, self.delete):
            part.setEnabled(not fault)
        if fault:
            self.warning.setText(f"The rulebook cannot be read, so it cannot be edited.\n{fault}")
        elif entry.unsaved:
            why = next(iter(self.elements.faults.values()), "Change it again to save it.")
            self.warning.setText(f"A draft, which is not saved or played. {why}")
        self.discard.setVisible(entry.unsaved)
        self._banner.setVisible(bool(fault) or entry.unsaved)

    def _flush(self) -> None:
        self.heading.flush()
        for sheet in self.forms.findChildren(Sheet):
            sheet.flush()
        self._follow_name()

    def _choose(self, key: str) -> None:
        renamed = self.page.key == key
        self._flush()
        self.page.key = self.page.key if renamed else key
        self._refresh()

    def _follow_name(self) -> None:
        if self.page is self.elements and self.usage.ready:
            self.elements.follow_name()

    def _duplicate(self) -> None:
        self._flush()
        self.elements.duplicate()
        self._begin(naming=True)

    def _begin(self, *, naming: bool) -> None:
        self.shelf.search.clear()
        if naming:
            self.heading.name.setFocus()
            self.heading.name.selectAll()


def _tabs(page: Page) -> QTabWidget:
    tabs = QTabWidget(tabBarAutoHide=True)
    tabs.tabBar().setAccessibleName(f"Parts of the form for {page.title.lower()}")
    for title, sheets in page.sheets.items():
        cards = column(*sheets, None)
        cards.setContentsMargins(0, 6, 0, 0)
        tabs.addTab(scrolled(holder(cards), title), title)
    return tabs
