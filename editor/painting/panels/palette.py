"""The panel of inks."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QToolButton, QVBoxLayout, QWidget

from tilewright.editor import art, theme, widgets
from tilewright.editor.board.stage import pen
from tilewright.editor.painting.edits.inks import Ink
from tilewright.editor.painting.hand import Hand
from tilewright.editor.painting.swatches import sections
from tilewright.editor.workbench import Workbench
from tilewright.engine.level import DEALT, Level
from tilewright.engine.palette import Look
from tilewright.resources.art import jelly_svg, piece_svg

_ICON, _BUTTON, _ACROSS = 28, 37, 6
_BEARER = Look(shape="hexagon", colour="#8d99b5")  # a tile of no kind, to show a charge on


def ink_icon(level: Level, ink: Ink) -> QIcon:
    match ink.part:
        case "symbol":
            return art.piece_icon(level, ink.value)
        case "charge":
            return art.svg_icon(piece_svg("X", _BEARER, charge=ink.value))
        case "jelly":
            return art.svg_icon(jelly_svg(ink.value))
        case "locked":
            return art.svg_icon(piece_svg(DEALT, locked=True))


class InkButton(QToolButton):
    """Shows its key in a corner."""

    def __init__(self, level: Level, ink: Ink, key: str, first: bool) -> None:
        super().__init__()
        self.ink = ink
        self._key = key if first else ""
        name = ink.name(level)
        name = name[:1].upper() + name[1:]
        self.setCheckable(True)
        self.setIcon(ink_icon(level, ink))
        self.setIconSize(QSize(_ICON, _ICON))
        self.setFixedSize(_BUTTON, _BUTTON)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(name)
        self.setToolTip(widgets.plain_tip(f"{name} ({key}{'' if first else ' again'})"))

    def nextCheckState(self) -> None:
        """The hand decides which is checked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked():
                painter.setPen(pen(colours.accent, 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 5, 5)
            if self._key:
                font = painter.font()
                font.setPixelSize(9)
                font.setBold(True)
                painter.setFont(font)
                chip = self.rect().adjusted(_BUTTON - 12, _BUTTON - 12, 0, 0)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.accent if self.isChecked() else colours.hover))
                painter.drawRoundedRect(chip, 3, 3)
                painter.setPen(QColor(colours.on_accent if self.isChecked() else colours.muted))
                painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, self._key)


class Palette(QScrollArea):
    def __init__(self, bench: Workbench, hand: Hand) -> None:
        super().__init__()
        self._bench, self._hand = bench, hand
        self._built_for: object = None
        self.buttons: list[InkButton] = []
        self.setAccessibleName("Palette")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bench.level_changed.connect(self._follow_level)
        hand.changed.connect(self._follow_hand)
        self._follow_level()

    def _follow_level(self) -> None:
        if self._bench.document is None:
            return
        level = self._bench.document.level
        if (level.kinds, level.palette) != self._built_for:
            self._built_for = level.kinds, level.palette
            self.setWidget(self._build(level))
            self._follow_hand()

    def _build(self, level: Level) -> QWidget:
        sheet = QWidget()
        column = QVBoxLayout(sheet)
        column.setContentsMargins(8, 6, 4, 4)
        column.setSpacing(2)
        self.buttons = []
        for title, swatches in sections(level).items():
            buttons = [
                InkButton(level, ink, swatch.key, ink == swatch.inks[0])
                for swatch in swatches
                for ink in swatch.inks
            ]
            grid = QGridLayout()
            grid.setSpacing(1)
            grid.setColumnStretch(_ACROSS, 1)
            for index, button in enumerate(buttons):
                button.clicked.connect(partial(self._choose, button.ink))
                grid.addWidget(button, *divmod(index, _ACROSS))
            column.addWidget(widgets.label(title, "muted"))
            column.addLayout(grid)
            column.addSpacing(3)
            self.buttons += buttons
        column.addStretch()
        return sheet

    def _choose(self, ink: Ink) -> None:
        self._hand.take_ink(ink)
        if (tab := self._bench.tabs.current) is not None:
            tab.setFocus()

    def _follow_hand(self) -> None:
        kit = self._hand.kit
        for button in self.buttons:
            button.setChecked(kit.tool.uses_ink and button.ink == kit.ink)
