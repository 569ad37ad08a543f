"""Cards, buttons and pictures in the game's style."""

from collections.abc import Callable
from dataclasses import asdict
from importlib.resources import files
from string import Template

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.ui import art, theme, widgets
from tilewright.engine.level import Level
from tilewright.engine.position import Position


def style_sheet() -> str:
    colours = theme.colours()
    text = (files("tilewright.resources") / "themes" / "player.qss").read_text(encoding="utf-8")
    return Template(text).substitute(
        asdict(colours), under=QColor(colours.accent).darker(140).name()
    )


def button(
    text: str, run: Callable[[], object], icon: str = "", primary: bool = False
) -> QPushButton:
    made = QPushButton(widgets.menu_text(text))
    made.setAutoDefault(True)  # Enter presses it, as Space does
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if icon:
        made.setIcon(theme.icon(icon, "on_accent" if primary else "text"))
        made.setIconSize(QSize(20, 20))
    widgets.set_role(made, "primary" if primary else None)
    made.clicked.connect(lambda: run())
    return made


def centred(text: str = "", role: str | None = None) -> QLabel:
    made = widgets.label(text, role, wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def header(back: Callable[[], object], title: QLabel, *others: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(16)
    row.addWidget(button("Back", back, "mdi6.arrow-left"))
    title.setMinimumWidth(1)
    row.addWidget(title, 1)
    for other in others:
        row.addWidget(other)
    return row


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def bare_column(widget: QWidget, spacing: int = 10) -> QVBoxLayout:
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(spacing)
    return column


class Card(QFrame):
    def __init__(self, *contents: QWidget) -> None:
        super().__init__()
        widgets.set_role(self, "card")
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(20, 16, 20, 16)
        self.column.setSpacing(10)
        for widget in contents:
            self.column.addWidget(widget)


def section(title: str, text: str = "") -> Card:
    card = Card(widgets.label(title, "heading"))
    if text:
        card.column.addWidget(widgets.label(text, wrap=True))
    return card


class Picture(QWidget):
    """An SVG drawing at a fixed size."""

    def __init__(self, svg: str, side: int) -> None:
        super().__init__()
        self._svg = svg
        self.setFixedSize(side, side)

    def show_svg(self, svg: str) -> None:
        self._svg = svg
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            art.paint_svg(painter, QRectF(self.rect()), self._svg)


class BoardPicture(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self._side = side
        self._shown: tuple[Level, Position | None] | None = None
        self.setMinimumWidth(side)
        self.setFixedHeight(side)

    def show_level(self, level: Level | None, position: Position | None = None) -> None:
        self._shown = None if level is None else (level, position)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is not None:
            level, position = self._shown
            dark, ratio = theme.colours().dark, self.devicePixelRatioF()
            picture = art.thumbnail(level, self._side, dark=dark, ratio=ratio, position=position)
            with QPainter(self) as painter:
                painter.drawPixmap((self.width() - self._side) // 2, 0, picture)
