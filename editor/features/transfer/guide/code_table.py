"""The codes that the files use, and the picking of a meaning for each."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from tilewright.editor.features.transfer.guide import meanings
from tilewright.editor.features.transfer.guide.session import Session
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.editor.ui.widgets.picker import Choice, Picker
from tilewright.engine.elements import Element
from tilewright.levels.formats.mapping.codes import NUMBER
from tilewright.levels.formats.mapping.drafting import Place, Use

Row = tuple[Place, Use]
_MEANING, _ICON = 2, 26


def shown_code(code: str) -> str:
    return " ".join(code.split())[:60] or "(blank)"


class _Tree(widgets.Tree):
    typed = Signal(str)  # a letter, + or nothing, for Enter and Space
    cleared = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        command = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
        if event.modifiers() & command:
            event.ignore()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.cleared.emit()
        elif event.text().isalnum() or event.text() in ("+", " ", "\r"):
            self.typed.emit(event.text().strip())
        else:
            super().keyPressEvent(event)


class CodeTable(QWidget):
    pointed = Signal(object)  # the current Row, or None

    def __init__(self, session: Session, name: str, shows: Callable[[Place], bool]) -> None:
        super().__init__()
        self._session, self._shows = session, shows
        self.rows: dict[QTreeWidgetItem, Row] = {}
        self.tree = tree = _Tree()
        tree.setIndentation(0)
        tree.setAccessibleName(name)
        tree.setHeaderLabels(["Code", "Times", "Meaning"])
        tree.setIconSize(QSize(_ICON, _ICON))
        tree.setItemsExpandable(False)
        tree.setAllColumnsShowFocus(True)
        tree.header().setSectionsMovable(False)
        tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        tree.setColumnWidth(0, 150)
        tree.setColumnWidth(1, 80)
        tree.currentItemChanged.connect(self._point)
        tree.itemClicked.connect(lambda _, at: self.pick() if at == _MEANING else None)
        tree.itemDoubleClicked.connect(lambda _, at: self.pick() if at != _MEANING else None)
        tree.typed.connect(lambda key: self.pick(adding=True) if key == "+" else self.pick(key))
        tree.cleared.connect(self.clear)
        self.choose = widgets.button("Choose…", self.pick, tip="Enter, or start typing its name")
        several = "For a code that means several things, such as a tile under a lock (+)"
        self.add = widgets.button("Add Another…", lambda: self.pick(adding=True), tip=several)
        self.drop = widgets.button("Clear", self.clear, tip="Delete")
        self._left = widgets.label(role="muted")
        self.setLayout(column(tree, row(self.choose, self.add, self.drop, None, self._left)))
        self.setFocusProxy(tree)
        session.counted.connect(self.fill)
        theme.changed().connect(self.fill)

    @property
    def current(self) -> Row | None:
        item = self.tree.currentItem()
        return None if item is None else self.rows.get(item)

    def select(self, wanted: Callable[[Place, Use], bool]) -> bool:
        item = next((item for item, one in self.rows.items() if wanted(*one)), None)
        if item is not None:
            self.tree.setCurrentItem(item)
        return item is not None

    def fill(self) -> None:
        was, scrolled = self.current, self.tree.verticalScrollBar().value()
        tables = {at: it for at, it in self._session.filled.uses.items() if it and self._shows(at)}
        self.tree.blockSignals(True)
        self.rows = {}
        self.tree.clear()
        for place, uses in tables.items():
            if len(tables) > 1:
                self._add_heading(place)
            self._add_rows(place, uses)
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scrolled)
        if not (was and self.select(lambda at, use: (at, use.code) == (was[0], was[1].code))):
            _ = self.select(lambda _, use: not use.meaning) or self.select(lambda *_: True)
        self.tree.blockSignals(False)
        left = sum(not use.meaning for _, use in self.rows.values())
        self._left.setText(f"{left:,} of {len(self.rows):,} to go" if left else "")
        self._point()

    def _add_heading(self, place: Place) -> None:
        mapping = self._session.filled.mapping
        path = mapping.kinds if place.sort == "kinds" else mapping.layers[place.number].path
        item, font = QTreeWidgetItem(self.tree, [path or "The grid"]), self.font()
        font.setWeight(QFont.Weight.DemiBold)
        item.setFont(0, font)
        item.setSizeHint(0, QSize(0, _ICON + 2))
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setForeground(0, QColor(theme.colours().muted))
        item.setFirstColumnSpanned(True)

    def _add_rows(self, place: Place, uses: Sequence[Use]) -> None:
        known, goal = self._session.known, place.sort == "goals"
        name = meanings.goal_name if goal else meanings.cell_name
        icon = meanings.goal_icon if goal else meanings.cell_icon
        shown: dict[str | None, tuple[str, QIcon]] = {
            text: (name(text, known), icon(text, known))
            for text in {use.meaning for use in uses}
            if text
        }
        blank = "Choose…", theme.icon("mdi6.help-circle-outline", "warning")
        for use in uses:
            text, picture = shown.get(use.meaning, blank)
            item = QTreeWidgetItem(self.tree, [shown_code(use.code), f"{use.times:,}", text])
            item.setSizeHint(0, QSize(0, _ICON + 6))
            item.setToolTip(0, widgets.plain_tip(", ".join(sorted(use.spellings))[:300]))
            item.setForeground(1, QColor(theme.colours().muted))
            item.setIcon(_MEANING, picture)
            if not use.meaning:
                item.setForeground(_MEANING, QColor(theme.colours().warning))
            self.rows[item] = place, use

    def _point(self) -> None:
        now = self.current
        self.choose.setEnabled(now is not None)
        self.drop.setEnabled(bool(now and now[1].meaning))
        self.add.setEnabled(bool(now and now[1].meaning and now[0].sort == "layers"))
        self.pointed.emit(now)

    def clear(self) -> None:
        if now := self.current:
            self._session.give(now[0], {now[1].code: None})

    def pick(self, typed: str = "", adding: bool = False) -> None:
        if (now := self.current) is None or (adding and not self.add.isEnabled()):
            return
        (place, use), known = now, self._session.known

        def give(word: str) -> None:
            blank = [it.code for at, it in self.rows.values() if at == place and not it.meaning]
            given = {use.code: f"{use.meaning} + {word}" if adding else word}
            alike = {} if adding else meanings.numbered_alike(use.code, word, blank, known)
            self._session.give(place, alike | given)
            if not use.meaning:
                self._move_on(alike)

        def ask_hits(chosen: str | Element) -> None:
            if isinstance(chosen, str):
                give(chosen)
            elif chosen.hits > 1 or chosen.counts_down:
                hits = meanings.hit_choices(chosen, known, NUMBER in use.code)
                self._offer("Hits", hits, lambda word: ask_kind(chosen, word))
            else:
                ask_kind(chosen, chosen.id)

        def ask_kind(element: Element, word: str) -> None:
            if element.by_kind:
                words = [word, *(f"{word} {it}" for it in meanings.kind_words(known).values())]
                self._offer("Kind", [meanings.cell_choice(it, known) for it in words], give)
            else:
                give(word)

        offered = {
            "layers": meanings.cell_choices,
            "goals": meanings.goal_choices,
            "kinds": meanings.kind_choices,
        }[place.sort](known)
        self._offer(f"Meaning of {shown_code(use.code)}", offered, ask_hits).search.setText(typed)

    def _offer(self, name: str, choices: Sequence[Choice], take: Callable[..., object]) -> Picker:
        tree = self.tree
        tree.setFocus()
        picker, rect = Picker(tree, name, choices, take), tree.visualRect(tree.currentIndex())
        at = tree.viewport().mapToGlobal(
            QPoint(tree.columnViewportPosition(_MEANING), rect.bottom())
        )
        picker.move(at.x(), min(at.y(), tree.screen().geometry().bottom() - picker.height()))
        return picker

    def _move_on(self, filled: Collection[str]) -> None:
        """To the next code that has no meaning."""
        items = list(self.rows)
        at = next(at for at, it in enumerate(items) if it is self.tree.currentItem())
        blank = (
            it
            for it in items[at + 1 :] + items[:at]
            if not (use := self.rows[it][1]).meaning and use.code not in filled
        )
        self.tree.setCurrentItem(next(blank, items[at]))
