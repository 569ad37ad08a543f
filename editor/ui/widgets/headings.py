"""An episode's heading in a list of levels."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter

from tilewright.editor.ui import theme, widgets

_CHEVRON, _MARGIN = 18, 6


def fold_by_key(event: QKeyEvent, folded: bool) -> bool | None:
    """Whether the heading is to be folded after this key, if the key is for that."""
    keys = Qt.Key
    toggles = dict.fromkeys((keys.Key_Return, keys.Key_Enter, keys.Key_Space), not folded)
    return {keys.Key_Left: True, keys.Key_Right: False, **toggles}.get(keys(event.key()))


def chevron(folded: bool) -> QIcon:
    return theme.icon(f"mdi6.chevron-{'right' if folded else 'down'}", "muted")


def paint_heading(painter: QPainter, area: QRect, name: str, about: str, folded: bool) -> None:
    colours, line = theme.colours(), painter.fontMetrics().height()
    painter.save()
    chevron(folded).paint(painter, area.left() + _MARGIN, area.center().y() - 8, _CHEVRON, _CHEVRON)
    words = area.adjusted(_CHEVRON + 2 * _MARGIN, 0, -_MARGIN, 0)
    top, font = area.center().y() - line + 1, painter.font()
    for text, colour, bold in ((name, colours.text, True), (about, colours.muted, False)):
        font.setBold(bold)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        metrics = painter.fontMetrics()
        fitted = widgets.fitted(metrics, " ".join(text.split()), words.width())
        painter.drawText(words.left(), top + metrics.ascent(), fitted)
        top += line
    painter.restore()
