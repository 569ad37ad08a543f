"""Rows, columns and the frames around them."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tilewright.editor.ui import widgets

Part = QWidget | QLayout | str | None  # a string is a caption; None is stretchy space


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


def settle(*grown: QWidget) -> None:
    """Make room for these neighbours now.

    Qt takes a turn of its loop for each widget around them, and paints them squeezed meanwhile.
    """
    waiting = list(grown)
    while (around := waiting[-1].parentWidget()) is not None:
        waiting.append(around)
    for each in waiting:
        QCoreApplication.sendPostedEvents(each, QEvent.Type.LayoutRequest)


def titled(widget: QWidget) -> QWidget:
    """A plot or table under its accessible name."""
    layout = column(widgets.label(widget.accessibleName(), "heading"), widget, grow=widget)
    layout.setSpacing(4)
    frame = holder(layout)
    frame.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # share room evenly
    return frame
