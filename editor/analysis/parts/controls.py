"""Fields and layout that the views have in common."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor import theme, widgets
from tilewright.levels.errors import FileError
from tilewright.solver.wording import sentence

Part = QWidget | QLayout | str | None  # a string is a caption; None is stretchy space

USUAL_PLAYS = 1000
_PLAYS = (40, 200, 1000, 5000, 20_000)


def row(*parts: Part, grow: Part = None) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, grow)
    return layout


def column(*parts: Part, grow: Part = None) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, grow)
    return layout


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        elif isinstance(part, str):
            layout.addWidget(widgets.label(part, "muted"))
        else:
            layout.addWidget(part, int(part is grow))


def holder(layout: QLayout, *, card: bool = False, width: int = 0) -> QFrame:
    frame = QFrame()
    frame.setLayout(layout)
    if card:
        widgets.set_role(frame, "card")
        layout.setContentsMargins(12, 10, 12, 10)
    if width:
        frame.setFixedWidth(width)
    return frame


def scrolled(content: QWidget, name: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    widgets.set_role(content, "panel")
    area.setWidget(content)
    return area


def titled(widget: QWidget) -> QWidget:
    """A plot or table under its accessible name."""
    layout = column(widgets.label(widget.accessibleName(), "heading"), widget, grow=widget)
    layout.setSpacing(4)
    frame = holder(layout)
    frame.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # share room evenly
    return frame


def button(text: str, run: Callable[[], object], icon: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text)
    if icon:
        made.setIcon(theme.icon(icon, "muted"))
    made.setToolTip(widgets.plain_tip(tip))
    made.clicked.connect(lambda: run())
    return made


def spin(name: str, least: int, most: int, value: int, suffix: str = "") -> QSpinBox:
    made = QSpinBox(minimum=least, maximum=most, suffix=suffix)
    made.setKeyboardTracking(False)
    made.setValue(value)
    made.setAccessibleName(name)
    return made


def choice(name: str, options: Iterable[str] = ()) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.addItems(list(options))
    return made


class RateField(QSpinBox):
    def __init__(self, name: str, rate: float) -> None:
        super().__init__(minimum=1, maximum=99, suffix="%")
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self.set_rate(rate)

    def set_rate(self, rate: float) -> None:
        self._given = rate
        self.setValue(round(100 * rate))
        self._shown = self.value()

    def rate(self) -> float:
        """A pack's curve sets targets between whole percents, and those stand until changed."""
        return self._given if self.value() == self._shown else self.value() / 100


class PlaysField(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Plays")
        for plays in _PLAYS:
            self.addItem(f"{plays:,} plays", plays)
        self.setCurrentIndex(self.findData(USUAL_PLAYS))

    def plays(self) -> int:
        return int(self.currentData())


class Remark(QLabel):
    """A line or two about the state of a view. It takes no room while it is empty."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.say("")

    def say(self, text: str, role: str | None = "muted") -> None:
        self.setText(text)
        widgets.set_role(self, role)
        self.setHidden(not text)

    def complain(self, error: Exception) -> None:
        lines = str(error).splitlines()
        shown = "\n".join(lines[:5] + ["…"] * (len(lines) > 5))
        self.say(shown if isinstance(error, FileError) else sentence(shown), "error")
