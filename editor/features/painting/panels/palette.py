"""The panel of inks and stamps."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import quote

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.edits.inks import ChargeInk, ElementInk, Ink, SymbolInk
from tilewright.editor.edits.laying import defining
from tilewright.editor.features.elements.service import Elements
from tilewright.editor.features.painting import swatches
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.icons import swatch_icon
from tilewright.editor.features.painting.panels.buttons import ButtonGrid, PaletteButton
from tilewright.editor.features.painting.panels.flow_shelf import FlowShelf
from tilewright.editor.features.painting.panels.stamp_shelf import StampShelf
from tilewright.editor.features.painting.swatches import Swatch, swatch_of
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.folds import Fold
from tilewright.editor.ui.widgets.picker import Choice, ChoiceList
from tilewright.engine.level import EMPTY, Level
from tilewright.resources.sentences import KIND_WORDS, explain, explain_charge, trade_words
from tilewright.solver.wording import capitalised

_BUTTON = 37


class _Group(QWidget):
    def __init__(self, palette: "Palette", title: str, bench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self.swatches: Sequence[Swatch] = ()
        self._palette = palette
        self.grid = ButtonGrid(_BUTTON)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.grid)
        if title:
            key = f"painting/groups/{quote(title, '')}"
            self.fold = Fold(title, self.grid, bench.settings, key)
            self.fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            column.insertWidget(0, self.fold)

    def hold(self, held: Sequence[Swatch]) -> None:
        self.swatches = held
        self.grid.hold(len(held), self._wire)
        for swatch, button in zip(held, self.grid.buttons, strict=True):
            choice = self._palette.choices[swatch_of(swatch.ink)]
            button.present(choice.name, choice.draw, swatch.key, choice.tip)

    def _wire(self, button: PaletteButton, index: int) -> None:
        button.clicked.connect(lambda: self._palette.choose(self.swatches[index].ink))
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.customContextMenuRequested.connect(
            lambda at: self._palette.show_menu(self.swatches[index].ink, button.mapToGlobal(at))
        )


class Palette(QWidget):
    def __init__(self, bench: Workbench, hand: Hand) -> None:
        super().__init__()
        self._bench, self._hand = bench, hand
        self._built_for: object = None
        self._ringed: list[PaletteButton] = []
        self._in_hand: object = None
        self.choices: dict[object, Choice] = {}  # like `buttons`, by `swatch_of` their ink
        self.buttons: dict[object, PaletteButton] = {}
        self.groups: dict[str, _Group] = {}
        self.setAccessibleName("Palette")

        self.search = QLineEdit(placeholderText="Find (/)", clearButtonEnabled=True)
        self.search.setAccessibleName("Find in the palette")
        self.found = ChoiceList("Found in the palette", self.search)
        self.found.chosen.connect(self.choose)
        self.found.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.found.customContextMenuRequested.connect(self._show_found_menu)
        self.search.installEventFilter(self)
        tip = "Define an element, from a template or from nothing."
        self.new = widgets.button("New element", bench.service(Elements).new, tip=tip)
        self.new.setIcon(theme.icon("mdi6.plus", "accent"))
        self.new.setFlat(True)
        self.new.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self._sheet = QWidget()
        self._column = QVBoxLayout(self._sheet)
        self._column.setContentsMargins(6, 0, 2, 4)
        self._column.setSpacing(0)
        self.shelf = StampShelf(bench, hand)
        self.flow = FlowShelf(bench, hand, self._sheet)
        self._column.addWidget(self.flow)
        self._column.addWidget(self.shelf)
        self._column.addStretch()
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self._sheet)
        self.recent = _Group(self, "", bench, self)
        self.recent.setContentsMargins(6, 0, 2, 3)
        self.recent.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        widgets.set_role(self.recent, "ruled")
        self.recent.grid.hint = "Recent elements appear here"
        self.recent.hide()
        self._lay_out()

        bench.level_changed.connect(self._follow_level)
        hand.offer_changed.connect(self._follow_level)
        hand.changed.connect(self._follow_hand)
        self._follow_level()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.setContentsMargins(8, 2, 4, 2)
        top.setSpacing(2)
        top.addWidget(self.search, 1)
        top.addWidget(self.new)
        pages = QStackedWidget()
        pages.addWidget(self.scroller)
        pages.addWidget(self.found)
        self.search.textChanged.connect(lambda text: pages.setCurrentIndex(bool(text.strip())))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(self.recent)
        column.addWidget(pages, 1)

    def choose(self, ink: Ink | str) -> None:
        if isinstance(ink, str):
            self.flow.take(ink)
        elif isinstance(ink, ElementInk):
            self._hand.take_element(ink.element)
        else:
            self._hand.take_ink(ink)
        self._leave()

    def show_menu(self, ink: Ink, where: QPoint) -> None:
        if not isinstance(ink, ElementInk | ChargeInk):
            return
        hand, editor = self._hand, self._bench.service(Elements)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        edit = menu.addAction(theme.icon("mdi6.pencil-outline"), "")
        if isinstance(ink, ChargeInk):
            name = hand.kit.rulebook.charge_name(ink.charge)
            edit.triggered.connect(lambda: editor.open_charge(ink.charge))
        else:
            name = hand.kit.rulebook[ink.element].called()
            edit.triggered.connect(lambda: editor.open(ink.element))
        edit.setText(f"Edit the rules of {widgets.menu_text(name)}…")
        if isinstance(ink, ElementInk) and (element := ink.element) not in swatches.CLASSIC_KEYS:
            keys = menu.addMenu(theme.icon("mdi6.keyboard-outline"), "Choose it with the key")
            for key in (*swatches.SPARE_KEYS, None):
                holder = hand.holder(key) if key else None
                now = hand.kit.rulebook[holder].called() if holder and holder != element else ""
                action = keys.addAction(f"{key or 'None'}\t{widgets.menu_text(now)}")
                action.setCheckable(True)
                action.setChecked(hand.keys.get(element) == key)
                action.triggered.connect(partial(self._give_key, element, key))
        menu.popup(where)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self._leave()
            return True
        return False

    def _give_key(self, element: str, key: str | None) -> None:
        self._hand.give_key(element, key)

    def _show_found_menu(self, at: QPoint) -> None:
        index = self.found.indexAt(at)
        if index.isValid() and isinstance(row := self.found.rows[index.row()], Choice):
            self.show_menu(row.value, self.found.viewport().mapToGlobal(at))

    def _leave(self) -> None:
        self.search.clear()
        if (tab := self._bench.tabs.current) is not None:
            tab.setFocus()

    def _follow_level(self) -> None:
        if self._bench.document is None:
            return
        level, hand = self._bench.document.level, self._hand
        looks = level.kinds, level.palette, level.rulebook.kinds, level.rulebook.charges
        if (offer := (looks, hand.kinds, hand.kit.rulebook, hand.keys)) != self._built_for:
            self._built_for = offer
            self._build(level)

    def _build(self, level: Level) -> None:
        hand = self._hand
        groups = swatches.groups(hand.kinds, hand.kit.rulebook, hand.keys)
        self.choices = {
            swatch_of(swatch.ink): self._choice(level, title, swatch)
            for title, held in groups.items()
            for swatch in held
        }
        self.found.offer([*self.choices.values(), *self.flow.choices])
        for button in self._ringed:
            button.setChecked(False)
        self._ringed, self.buttons = [], {}
        for title in self.groups.keys() - groups.keys():
            self.groups[title].hide()
            self.groups.pop(title).deleteLater()
        for index, (title, held) in enumerate(groups.items()):
            if title not in self.groups:
                self.groups[title] = _Group(self, title, self._bench, self._sheet)
            group = self.groups[title]
            self._column.removeWidget(group)
            self._column.insertWidget(index + (title == swatches.WALLS), group)
            group.hold(held)
            self.buttons |= zip((swatch_of(s.ink) for s in held), group.grid.buttons, strict=True)
        self._show_recent(again=True)
        self._follow_hand()

    def _choice(self, level: Level, group: str, swatch: Swatch) -> Choice:
        ink, rulebook, tip = swatch.ink, self._hand.kit.rulebook, ""
        words = KIND_WORDS * (isinstance(ink, SymbolInk) and ink.symbol in level.kinds)
        if isinstance(ink, ElementInk):
            name, tip = rulebook[ink.element].called(), explain(rulebook[ink.element], rulebook)
            words = trade_words(rulebook[ink.element])
        elif isinstance(ink, ChargeInk):
            own = defining(level, rulebook, ink.charge)
            name, tip = own.charge_name(ink.charge), explain_charge(own.charges[ink.charge], own)
            words = trade_words(own.charges[ink.charge])
        else:
            name = ink.name(level)
            if ink == SymbolInk(EMPTY):
                tip = "A cell that starts with nothing in it, and fills when a piece can reach it."
        draw = partial(swatch_icon, level, rulebook, ink)
        return Choice(ink, capitalised(name), draw, group, tip=tip, words=words)

    def _show_recent(self, again: bool = False) -> None:
        """One that stays in the row keeps its place, so that the row can be clicked blind."""
        rulebook, recent = self._hand.kit.rulebook, self._hand.recent
        shown = [str(swatch_of(swatch.ink)) for swatch in self.recent.swatches]
        new = (each for each in recent if each not in shown)
        row = [kept for each in shown if (kept := each if each in recent else next(new, None))]
        row += new
        if again or row != shown:
            keys = self._hand.keys
            self.recent.hold([Swatch(ElementInk.fresh(rulebook[e]), keys.get(e, "")) for e in row])
        self.recent.setVisible(len(rulebook.elements) > swatches.FEW_ELEMENTS)

    def _follow_hand(self) -> None:
        kit = self._hand.kit
        for button in self._ringed:
            button.setChecked(False)
        if any(each not in self.choices for each in self._hand.recent):
            return  # it is about to be built again
        self._ringed = []
        self._show_recent()
        in_hand = swatch_of(kit.ink) if kit.tool.uses_ink else None
        recent = zip(self.recent.swatches, self.recent.grid.buttons, strict=True)
        self._ringed = [button for swatch, button in recent if swatch_of(swatch.ink) == in_hand]
        if (own := self.buttons.get(in_hand)) is not None:
            by_recent = any(button.underMouse() for button in self._ringed)
            if in_hand != self._in_hand and not by_recent and own.isVisibleTo(self._sheet):
                self.scroller.ensureWidgetVisible(own, 0, 4)
            self._ringed.append(own)
        self._in_hand = in_hand
        for button in self._ringed:
            button.setChecked(True)
