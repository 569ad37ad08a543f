"""Showing text that users wrote. It is never markup, and it never reorders the words around it."""

import html
import re
import unicodedata

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip

_STEERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_LEFT_TO_RIGHT, _ISOLATE, _END = "\u200e", "\u2068", "\u2069"


def plain(text: str) -> str:
    """Without the invisible characters that change the direction of what follows them."""
    return _STEERING.sub("", text)


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def fitted(metrics: QFontMetrics, text: str, width: int) -> str:
    return metrics.elidedText(plain(text[:400]), Qt.TextElideMode.ElideRight, width)


def plain_tip(text: str) -> str:
    """A tooltip that shows this text as it is; Qt would read tags in it as markup."""
    return f'<p style="white-space:pre-wrap">{html.escape(plain(text))}</p>' if text else ""


def menu_text(text: str) -> str:
    """Text for a menu, tab or button, where a lone & would mark a shortcut."""
    return one_line(text).replace("&", "&&")


def window_title(*parts: str) -> str:
    """A part in Hebrew or Arabic reads from the right, and the parts stay in their order."""

    def isolated(part: str) -> str:
        from_right = any(unicodedata.bidirectional(each) in ("R", "AL") for each in part)
        return f"{_LEFT_TO_RIGHT}{_ISOLATE}{part}{_END}" if from_right else part

    return " – ".join(isolated(one_line(part)) for part in parts).replace("[*]", "[*][*]")


class Label(QLabel):
    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(plain(text))


class Line(Label):
    """It never widens what it is in. What has no room ends in "…", and is whole in the tooltip."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def shortened(self) -> bool:
        return self.fontMetrics().horizontalAdvance(self.text()) > self.contentsRect().width()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.shortened:
            QToolTip.showText(event.globalPos(), plain_tip(self.text()) + self.toolTip(), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shortened:
            super().paintEvent(event)
            return
        area = self.contentsRect()
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            text = fitted(self.fontMetrics(), self.text(), area.width())
            painter.drawText(area, self.alignment(), text)
