"""The Elements editor: a list, a form, and a board on which to try the result."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QHideEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QStackedWidget, QTabBar, QTabWidget

from tilewright.editor.features.elements import changes, charge_changes, game_pages
from tilewright.editor.features.elements.charge_page import ChargePage
from tilewright.editor.features.elements.element_page import ElementPage
from tilewright.editor.features.elements.form.heading import Heading
from tilewright.editor.features.elements.form.sheet import Sheet
from tilewright.editor.features.elements.gallery import Gallery
from tilewright.editor.features.elements.kinds_page import KindsPage
from tilewright.editor.features.elements.pages import Drafting, Entry, Listing, Page
from tilewright.editor.features.elements.shelf import Shelf
from tilewright.editor.features.elements.table_pages import PairsPage, ShapesPage
from tilewright.editor.features.elements.trial.board import Trial
from tilewright.editor.features.elements.usage import UsageCard
from tilewright.editor.frame.documents.rulebook import RulebookDocument
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.layouts import column, holder, row, scrolled
from tilewright.editor.ui.widgets.picker import Choice, Picker
from tilewright.engine.charge import ChargeSort
from tilewright.engine.palette import Picture
from tilewright.resources.art.charges import charge_icon
from tilewright.resources.sentences import explain_charge, listed
from tilewright.solver.wording import capitalised

_SHELF_WIDTH = 240
_FORM_WIDTHS = 440, 720


class ElementsView(QFrame):
    def __init__(self, bench: Workbench, book: RulebookDocument) -> None:
        super().__init__()
        widgets.set_role(self, "panel")
        self.book, self._engine, self._seen = book, bench.jobs.engine, book.rulebook
        self.elements, self.charges = ElementPage(book, self), ChargePage(book, self)
        self.preset = game_pages.PresetPage(book, self)
        self.shapes, self.pairs = ShapesPage(book, self), PairsPage(book, self)
        self._parts: dict[str, list[Page]] = {
            "Elements": [self.elements],
            "Kinds": [KindsPage(book, self)],
            "Charges": [self.charges],
            "Game": [
                self.preset,
                self.shapes,
                game_pages.EarningPage(book, self),
                self.pairs,
                game_pages.ScoringPage(book, self),
                game_pages.BonusPage(book, self),
                game_pages.WaysPage(book, self),
            ],
        }
        self.pages = [page for part in self._parts.values() for page in part]
        self._shown = [part[0] for part in self._parts.values()]  # for each part
        self.parts = QTabBar(expanding=True, usesScrollButtons=False)
        self.parts.setAccessibleName("Parts of the rulebook")
        self.parts.setStyleSheet("QTabBar::tab { padding: 5px 4px; }")
        self.forms = QStackedWidget()
        self._built: dict[Page, QTabWidget] = {}
        for title in self._parts:
            self.parts.addTab(title)
        for page in self.pages:
            page.changed.connect(self._refresh)
        self.shelf, self.heading = Shelf(), Heading()
        self.trial, self.usage = Trial(bench.jobs), UsageCard(bench, book)
        self._lay_out()
        self.parts.currentChanged.connect(self._refresh)
        self.parts.tabBarClicked.connect(self._flush)
        self.shelf.chosen.connect(self._choose)
        self.heading.name.typed.connect(lambda name: self.page.rename(name))
        self.heading.name.editingFinished.connect(self._follow_name)
        self.heading.picture.given.connect(self._draw)
        book.changed.connect(self._follow_rulebook)
        self.setFocusProxy(self.shelf.list)
        self._refresh()

    @property
    def page(self) -> Page:
        return self._shown[self.parts.currentIndex()]

    def show_page(self, page: Page, key: str | None = None) -> None:
        self._flush()
        self.shelf.search.clear()
        page.key = key or page.key
        self._turn_to(page)

    def show_element(self, element: str) -> None:
        self.show_page(self.elements, element)

    def new_element(self, search: str = "") -> None:
        self._flush()
        gallery = Gallery(self, self.book.rulebook, can_deal=self._engine.ready)
        gallery.search.setText(search)
        if gallery.exec():
            rulebook, template = self.book.rulebook, gallery.chosen
            made = changes.from_template(template, rulebook) if template else []
            named = template is not None and made[0] == template.elements[0]
            self.elements.add(made or [changes.blank(rulebook)])
            self._begin(naming=not named)
        gallery.deleteLater()

    def new_charge(self) -> None:
        def add(model: ChargeSort) -> None:
            self.charges.add(model)
            self._begin(naming=True)

        self._flush()
        choices = [
            Choice(
                each,
                "From nothing" if each is charge_changes.BLANK else capitalised(each.called()),
                partial(art.sprite_icon, charge_icon(each)),
                tip=explain_charge(each, self.book.rulebook),
            )
            for each in (charge_changes.BLANK, *charge_changes.templates())
        ]
        Picker(self.new, "Charge to start from", choices, add)

    def discard_drafts(self) -> None:
        for page in self._drafting():
            page.drafts.clear()

    def hideEvent(self, event: QHideEvent) -> None:
        self._flush()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._flush()
        entries = (each for page in self._drafting() if page.drafts for each in page.entries())
        if drafts := [each.name or each.usual.lower() for each in entries if each.unsaved]:
            text = f"The latest changes to the {listed(drafts)} contradict each other."
            if widgets.ask(self, "Not Saved", text, ["Discard", "Cancel"]) == "Cancel":
                event.ignore()

    def _drafting(self) -> list[Drafting[Any]]:
        return [page for page in self.pages if isinstance(page, Drafting)]

    def _lay_out(self) -> None:
        self.new = widgets.button("", self._new)
        self.new.setIcon(theme.icon("mdi6.plus", "on_accent"))
        widgets.set_role(self.new, "primary")
        self.duplicate = widgets.button("Duplicate", self._duplicate, "mdi6.content-copy")
        self.delete = widgets.button("Delete", self._delete, "mdi6.trash-can-outline")
        tip = "Back to how the preset has it."
        self.reset = widgets.button("Reset", lambda: self.page.reset(), "mdi6.backup-restore", tip)
        self._home = widgets.label(self.book.whereabouts, "muted", wrap=True)
        actions = column(row(self.duplicate, self.delete), self.reset)
        actions.setSpacing(4)
        side = column(self.parts, self.new, self.shelf, actions, self._home, grow=self.shelf)
        self.warning = widgets.label(role="error", wrap=True)
        self.warning.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.discard = widgets.button("Discard Draft", self._discard)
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

    def _part(self) -> list[Page]:
        return list(self._parts.values())[self.parts.currentIndex()]

    def _turn_to(self, page: Page) -> None:
        index = next(n for n, part in enumerate(self._parts.values()) if page in part)
        self._shown[index] = page
        if index == self.parts.currentIndex():
            self._refresh()
        else:
            self.parts.setCurrentIndex(index)

    def _follow_rulebook(self) -> None:
        """Turn to what has changed, so that an undo is seen."""
        old, self._seen = self._seen, self.book.rulebook
        changed = [page for page in self.pages if page.turn_to_change(old, self._seen)]
        if self.preset in changed:
            changed = [self.preset]
        self._turn_to(self.page if self.page in changed or not changed else changed[0])

    def _refresh(self) -> None:
        page = self.page
        listing = {each: each.entries() for each in self._part()}
        entry = next((each for each in listing[page] if each.key == page.key), listing[page][0])
        page.key = entry.key
        self.shelf.show_entries([each for held in listing.values() for each in held], page.key)
        if page not in self._built:
            self.forms.addWidget(self._built.setdefault(page, _tabs(page)))
        self.forms.setCurrentWidget(self._built[page])
        fixed = page.pictures is None
        self.heading.show_thing(entry.icon, entry.name, entry.usual, entry.sentence, fixed=fixed)
        page.fill_form()
        self.trial.show_level(page.sample())
        self.usage.show_reach(page.reaches)
        self._show_actions(page, entry)

    def _show_actions(self, page: Page, entry: Entry) -> None:
        fault, lists = self.book.fault, isinstance(page, Listing)
        if isinstance(page, Listing):
            self.new.setText(f"New {page.noun.capitalize()}…")
        self.new.setVisible(lists)
        self.duplicate.setVisible(lists)
        self.delete.setVisible(isinstance(page, Listing) and page.can_delete())
        self.reset.setVisible(page.can_reset())
        for part in (self.heading, self.forms, self.new, self.duplicate, self.delete, self.reset):
            part.setEnabled(not fault)
        if fault:
            self.warning.setText(f"The rulebook cannot be read, so it cannot be edited.\n{fault}")
        elif entry.unsaved and isinstance(page, Drafting):
            why = next(iter(page.faults.values()), "Change it again to save it.")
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
        page = next((each for each in self._part() if each.key == key), self.page)
        page.key = page.key if renamed else key
        self._turn_to(page)

    def _follow_name(self) -> None:
        if isinstance(self.page, Listing) and self.usage.ready:
            self.page.follow_name()

    def _draw(self, given: list[Picture]) -> None:
        if self.page.pictures is not None:
            self.page.pictures.put(given)

    def _new(self) -> None:
        (self.new_charge if self.page is self.charges else self.new_element)()

    def _duplicate(self) -> None:
        self._flush()
        if isinstance(self.page, Listing):
            self.page.duplicate()
            self._begin(naming=True)

    def _delete(self) -> None:
        if isinstance(self.page, Listing):
            self.page.delete()

    def _discard(self) -> None:
        if isinstance(self.page, Drafting):
            self.page.discard_draft()

    def _begin(self, *, naming: bool) -> None:
        self.shelf.search.clear()
        if naming:
            self.heading.name.setFocus()
            self.heading.name.selectAll()


def _tabs(page: Page) -> QTabWidget:
    tabs = QTabWidget(tabBarAutoHide=True)
    tabs.tabBar().setAccessibleName(f"Parts of the form for {page.title.lower()}")
    for title, sheets in page.build().items():
        cards = column(*sheets, None)
        cards.setContentsMargins(0, 6, 0, 0)
        tabs.addTab(scrolled(holder(cards), title), title)
    return tabs
