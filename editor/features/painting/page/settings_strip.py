"""The strip over the board, which shows what is in hand and sets its hits, kind, size and count."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QSpinBox, QWidget

from tilewright.editor.edits import objectives
from tilewright.editor.edits.inks import ChargeInk, ElementInk
from tilewright.editor.edits.laying import defining
from tilewright.editor.features.painting.icons import flow_icon, placed_icon, swatch_icon
from tilewright.editor.features.painting.page.view import PaintView
from tilewright.editor.features.painting.panels.buttons import PaletteButton
from tilewright.editor.features.painting.swatches import FEW_HITS
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.objectives import objective_choices
from tilewright.editor.ui.widgets.picker import Choice, PickerBox
from tilewright.engine.elements import Placed
from tilewright.engine.level import MAX_COUNT, MAX_KINDS, Level, Objective
from tilewright.resources.sentences import explain, explain_charge
from tilewright.solver.wording import capitalised, counted

_CHIP, _PICTURE, _NOTCH = 28, 26, 120
_DONE_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape
_IDLE = {
    Tool.SELECT: "Select an element to change its hits, kind or size where it lies.",
    Tool.ERASER: "With Shift it takes only the top thing off each cell.",
    Tool.PORTAL: "Pieces fall from its entry into its exit. Shift starts a new one on an old end.",
    Tool.CONVEYOR: "It moves one cell after each move, and jumps from its end to its start.",
    Tool.CURRENT: "Pieces fall the way that you draw.",
    Tool.SPAWN: "Pieces enter here. Choose it, and then a tile, to paint its queue.",
    Tool.DISPENSER: "It gives elements or charges. A new one gives what the chosen one does.",
    Tool.EXIT: "Cargo is delivered here. Paint > Flow restores the default ones.",
}


class _Words(QWidget):
    """Text that takes what room is left, and is whole in its tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def tell(self, text: str) -> None:
        self.text = text
        self.setToolTip(widgets.plain_tip(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = widgets.fitted(self.fontMetrics(), self.text, self.width())
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.colours().muted))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown * (len(shown) > 12))


class _Part(QWidget):
    """A caption and its fields. The wheel steps it from anywhere on it."""

    def __init__(
        self, tip: str, step: Callable[[int], object] | None, *parts: QWidget | str
    ) -> None:
        super().__init__()
        self._step, self._turned = step, 0
        self.setToolTip(widgets.plain_tip(tip))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for part in parts:
            shown = widgets.label(part, "muted") if isinstance(part, str) else part
            if isinstance(shown, QLabel):
                shown.setContentsMargins(4, 0, 5, 0)
            row.addWidget(shown)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned += event.angleDelta().y()
        if self._step and (notches := int(self._turned / _NOTCH)):
            self._turned -= notches * _NOTCH
            self._step(notches)


class SettingsStrip(QWidget):
    def __init__(self, view: PaintView) -> None:
        super().__init__()
        self._view, self._chosen = view, view.chosen
        self._shown: object = None
        self._kinds: Sequence[str] = ()
        chosen = self._chosen
        self.picture, self.name, self.words = QLabel(), widgets.label(role="heading"), _Words()
        self.name.setMaximumWidth(220)
        self.hit_chips = [
            self._chip("Hits", partial(chosen.set, hits=n + 1)) for n in range(FEW_HITS)
        ]
        self.hits = self._spin("Hits", lambda hits: chosen.set(hits=hits))
        self.kind_chips = [self._chip("Kind", partial(self._set_kind, n)) for n in range(MAX_KINDS)]
        self.wide = self._spin("Width", lambda cols: chosen.set(size=(self.high.value(), cols)))
        self.high = self._spin("Height", lambda rows: chosen.set(size=(rows, self.wide.value())))
        self.count = self._spin("Count that opens it", self._set_count, 72)
        self.counted = PickerBox(self._countable)
        self.counted.setAccessibleName("What opens it")
        self.counted.setFixedWidth(150)
        self.counted.picked.connect(self._set_counted)
        self._unit = widgets.label(role="muted")
        tip = "+ and -, the wheel here, or Shift+wheel on the board"
        self._hits = _Part(tip, chosen.step_hits, self._unit, *self.hit_chips, self.hits)
        self._kind = _Part("N, or the wheel here", chosen.step_kind, "Kind", *self.kind_chips)
        tip = "Width and height: Alt+arrows. The rectangle tool draws one of any size."
        self._size = _Part(tip, None, "Size", self.wide, "×", self.high)
        self._until = _Part(
            "It goes once this is reached", None, "Until", self.count, "×", self.counted
        )
        row = self._row = QHBoxLayout(self)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        row.setContentsMargins(10, 0, 10, 2)
        row.setSpacing(8)
        for part in (self.picture, self.name, self._hits, self._kind, self._size, self._until):
            row.addWidget(part)
        row.addWidget(self.words, 1)
        # The board must not jump, nor the window widen, with what is in hand.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(max(_CHIP, self.hits.sizeHint().height()) + 4)
        self.setAccessibleName("What is in hand")
        for changed in (view.hand.changed, view.document.changed, view.selection.changed):
            changed.connect(self._follow)
        view.selection.refused.connect(self._take_back)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and isinstance(watched, QSpinBox):
            if event.type() is QEvent.Type.ShortcutOverride:
                return event.text().isalpha()  # a number has no use for letters: they choose tools
            if event.type() is QEvent.Type.KeyPress and event.key() in _DONE_KEYS:
                watched.interpretText()
                self._view.setFocus()
                return True
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_again()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_again()

    def _chip(self, name: str, run: Callable[[], object]) -> PaletteButton:
        chip = PaletteButton(_CHIP, 6)
        chip.setAccessibleName(name)
        chip.clicked.connect(lambda: run())
        return chip

    def _spin(self, name: str, run: Callable[[int], object], width: int = 50) -> QSpinBox:
        box = QSpinBox(minimum=1, maximum=MAX_COUNT)
        box.setKeyboardTracking(False)
        box.setAccessibleName(name)
        box.setFixedWidth(width)
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # the wheel leaves the keys to the board
        box.installEventFilter(self)
        box.valueChanged.connect(run)
        return box

    def _set_kind(self, index: int) -> None:
        if len(self._kinds) == 1:
            self._chosen.step_kind(1)
        else:
            self._chosen.set(kind=self._kinds[index])

    def _set_count(self, count: int) -> None:
        if (now := self._chosen.now()) and (until := _until(*now)):
            self._chosen.set(until=objectives.recounted(until, count))

    def _set_counted(self, what: Objective) -> None:
        self._chosen.set(until=objectives.recounted(what, what.count or self.count.value()))
        self._view.setFocus()

    def _countable(self) -> list[Choice]:
        now = self._chosen.now()
        return objective_choices(now[0], now[0].rulebook) if now else []

    def _take_back(self, refusal: str) -> None:
        if refusal:  # a field may say what was asked for
            self._show_again()

    def _show_again(self) -> None:
        self._shown = None
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():  # every open level has a strip
            return
        kit, level = self._view.hand.kit, self._view.document.level
        selected = len(self._chosen.selected)
        level, one = self._chosen.now() or (level, None)
        looks = level.kinds, level.palette, level.rulebook, kit.rulebook, level.rows, level.cols
        if (shown := (kit.tool, kit.ink, selected, one, looks, level.makes)) == self._shown:
            return
        self._shown = shown
        for part in (self._hits, self._kind, self._size, self._until):
            part.setVisible(one is not None and self._has(part, level, one))
        if one is not None:
            element = level.element(one.element)
            name = element.called(selected or 1)
            name = f"{selected} selected {name}" if selected > 1 else "selected " * selected + name
            look = level.look(one.kind) if one.kind else None
            self._introduce(art.element_icon(element, look), name)
            self.words.tell(explain(replace(element, until=_until(level, one)), level.rulebook))
            self._show_settings(level, one, tight=False)
            if self._needed() > self.width():
                self._show_settings(level, one, tight=True)
        elif kit.tool.uses_ink and isinstance(kit.ink, ChargeInk):
            charge = kit.ink.charge
            book = defining(level, kit.rulebook, charge)
            self._introduce(swatch_icon(level, kit.rulebook, kit.ink), book.charge_name(charge))
            self.words.tell(explain_charge(book.charges[charge], book))
        else:
            inked = kit.tool.uses_ink
            icon = swatch_icon(level, kit.rulebook, kit.ink) if inked else QIcon()
            icon = flow_icon(kit.tool) if kit.tool.flows else icon
            self._introduce(icon, kit.ink.name(level) if inked else kit.tool.value)
            self.words.tell(_IDLE.get(kit.tool, ""))

    def _needed(self) -> int:
        for layout in self.findChildren(QHBoxLayout):
            layout.invalidate()
        return self._row.sizeHint().width()

    def _has(self, part: _Part, level: Level, one: Placed) -> bool:
        it = level.rulebook[one.element]
        has = {self._hits: it.hits > 1, self._kind: it.by_kind, self._size: it.big}
        return has.get(part, it.takes_own_count)

    def _introduce(self, icon: QIcon, name: str) -> None:
        self.picture.setPixmap(icon.pixmap(_PICTURE, _PICTURE))
        self.picture.setVisible(not icon.isNull())
        self.name.setText(capitalised(name))

    def _show_settings(self, level: Level, one: Placed, tight: bool) -> None:
        """Where room is tight, hits are a number and one button steps through the kinds."""
        element, numbers = level.rulebook[one.element], self._view.hand.kinds
        unit = "move" if element.counts_down else "hit"
        # The pictures of the others are too small here to tell apart.
        few = element.hits <= FEW_HITS and not (tight or element.big or element.counts_down)
        self._unit.setText(f"{unit.capitalize()}s")
        self.hits.setVisible(not few)
        for hits, chip in enumerate(self.hit_chips, 1):
            chip.setVisible(few and hits <= element.hits)
            chip.setChecked(hits == one.hits)
            draw = partial(placed_icon, level, ElementInk.of(replace(one, hits=hits)))
            chip.present(counted(hits, unit), draw)
        self._kinds = sorted(level.kinds, key=lambda kind: numbers.get(kind, 0))
        self._kinds = [one.kind] if tight and one.kind else self._kinds
        for index, chip in enumerate(self.kind_chips):
            chip.setVisible(index < len(self._kinds))
        for kind, chip in zip(self._kinds, self.kind_chips, strict=False):
            chip.setChecked(kind == one.kind)
            name = capitalised(level.look(kind).name or kind)
            chip.present(name, partial(art.piece_icon, level, kind))
        _show_number(self.hits, one.hits, element.hits)
        _show_number(self.high, one.size[0], max(level.rows, one.size[0]))
        _show_number(self.wide, one.size[1], max(level.cols, one.size[1]))
        if until := _until(level, one):
            _show_number(self.count, until.count or 1, MAX_COUNT)
            self.counted.show_choice(
                objectives.name(level, until), art.objective_icon(level, until)
            )


def _until(level: Level, one: Placed) -> Objective | None:
    return one.until or level.rulebook[one.element].until


def _show_number(box: QSpinBox, value: int, most: int) -> None:
    with QSignalBlocker(box):
        box.setMaximum(most)
        box.setValue(value)
