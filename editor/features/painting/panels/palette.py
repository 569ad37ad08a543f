"""The panel of inks and stamps."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from tilewright.editor.edits.inks import Ink
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.panels.buttons import PaletteButton, button_grid
from tilewright.editor.features.painting.panels.stamp_shelf import StampShelf
from tilewright.editor.features.painting.swatches import Swatch, sections
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, widgets
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.palette import Look
from tilewright.resources.art import jelly_svg, piece_svg
from tilewright.solver.wording import capitalised

_BUTTON, _ACROSS = 37, 6
_BEARER = Look(shape="hexagon", colour="#8d99b5")  # a tile of no kind, to wear a charge


def ink_icon(level: Level, ink: Ink) -> QIcon:
    match ink.part:
        case "symbol":
            return art.piece_icon(level, ink.value)
        case "charge":
            return art.svg_icon(piece_svg("X", _BEARER, charge=ink.value))
        case "jelly":
            return art.svg_icon(jelly_svg(ink.value))
        case "locked":
            return art.objective_icon(level, Objective(Goal.LOCKS))


class Palette(QScrollArea):
    def __init__(self, bench: Workbench, hand: Hand) -> None:
        super().__init__()
        self._bench, self._hand = bench, hand
        self._built_for: object = None
        self._inks = QWidget()
        self.buttons: dict[Ink, PaletteButton] = {}
        self.shelf = StampShelf(bench, hand)
        sheet = QWidget()
        self._column = QVBoxLayout(sheet)
        self._column.setContentsMargins(8, 2, 4, 4)
        self._column.setSpacing(0)
        self._column.addWidget(self.shelf)
        self._column.addStretch()
        self.setWidget(sheet)
        self.setWidgetResizable(True)
        self.setAccessibleName("Palette")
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
            self._inks.hide()
            self._inks.deleteLater()
            self._inks = self._build(level)
            self._column.insertWidget(0, self._inks)
            self._follow_hand()

    def _build(self, level: Level) -> QWidget:
        sheet = QWidget()
        column = QVBoxLayout(sheet)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        self.buttons = {}
        for title, swatches in sections(level).items():
            buttons = [self._button(level, one, ink) for one in swatches for ink in one.inks]
            column.addWidget(widgets.label(title, "muted"))
            column.addWidget(button_grid(buttons, _ACROSS))
        return sheet

    def _button(self, level: Level, swatch: Swatch, ink: Ink) -> PaletteButton:
        name, first = ink.name(level), ink == swatch.inks[0]
        key, keys = (swatch.key, swatch.key) if first else ("", f"{swatch.key} again")
        button = PaletteButton(ink_icon(level, ink), capitalised(name), _BUTTON, key, keys)
        button.clicked.connect(partial(self._choose, ink))
        self.buttons[ink] = button
        return button

    def _choose(self, ink: Ink) -> None:
        self._hand.take_ink(ink)
        if (tab := self._bench.tabs.current) is not None:
            tab.setFocus()

    def _follow_hand(self) -> None:
        kit = self._hand.kit
        for ink, button in self.buttons.items():
            button.setChecked(kit.tool.uses_ink and ink == kit.ink)
