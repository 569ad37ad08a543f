"""Finds the text and the controls that a window has no room for."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QDockWidget,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QTableView,
    QTreeView,
    QWidget,
)

_SLACK = 1  # fonts measure in fractions of a pixel
_CONTROLS = QLabel | QAbstractButton | QComboBox | QLineEdit | QAbstractSpinBox | QTabBar


def clipped(window):
    """A sentence for each. What can be scrolled to, up or down, counts as seen."""
    return [
        f"{type(widget).__name__} {_name(widget)!r} {fault}"
        for widget in window.findChildren(QWidget)
        if widget.window() is window and _shows(widget)
        for fault in _faults(widget)
    ]


def _name(widget):
    text = widget.currentText() if isinstance(widget, QComboBox) else ""
    text = text or (widget.text() if hasattr(widget, "text") and callable(widget.text) else "")
    return text or widget.accessibleName()


def _ancestors(widget):
    while widget is not None:
        yield widget
        widget = None if widget.isWindow() else widget.parentWidget()


def _shows(widget):
    """Qt keeps a panel that is behind another's tab visible, but off the window."""
    frames = (it for it in _ancestors(widget) if isinstance(it, QDockWidget | QTabBar))
    return widget.isVisible() and not any(it.visibleRegion().isEmpty() for it in frames)


def _faults(widget):
    lacking = max(_lacks(widget), default=0)
    if lacking > _SLACK:
        yield f"lacks {lacking} px"
    if isinstance(widget, _CONTROLS) and (beyond := _sticks_out(widget)) > _SLACK:
        yield f"sticks out by {beyond} px"
    wide = isinstance(widget, QScrollArea | QTableView | QTreeView)
    if wide and (more := widget.horizontalScrollBar().maximum()):
        yield f"scrolls sideways by {more}"


def _lacks(widget):
    width_of = widget.fontMetrics().horizontalAdvance
    if isinstance(widget, QLabel) and widget.text():
        if widget.wordWrap():
            yield widget.heightForWidth(widget.width()) - widget.height()
        else:
            text = widget.text().replace("&", "") if widget.buddy() else widget.text()
            yield max(map(width_of, text.splitlines())) - widget.contentsRect().width()
            yield widget.fontMetrics().height() - widget.height()
    elif isinstance(widget, QComboBox):
        widget.initStyleOption(option := QStyleOptionComboBox())
        parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        icon = 0 if option.currentIcon.isNull() else option.iconSize.width() + 4
        room = widget.style().subControlRect(*parts, widget).width() - icon
        yield width_of(widget.currentText()) - room
        yield widget.minimumSizeHint().height() - widget.height()
    elif isinstance(widget, QLineEdit):
        typed = widget.text() and not isinstance(widget.parentWidget(), QAbstractSpinBox)
        yield 0 if typed else width_of(widget.text() or widget.placeholderText()) - widget.width()
    elif isinstance(widget, QAbstractButton) and widget.text():
        style = getattr(widget, "toolButtonStyle", lambda: None)()
        if style is not Qt.ToolButtonStyle.ToolButtonIconOnly:
            beside = style is not Qt.ToolButtonStyle.ToolButtonTextUnderIcon
            icon = widget.iconSize().width() * (beside and not widget.icon().isNull())
            text = max(map(width_of, widget.text().replace("&", "").splitlines()))
            yield (text + icon if style else widget.sizeHint().width() - 8) - widget.width()
            yield widget.fontMetrics().height() - widget.height()
    elif isinstance(widget, QHeaderView) and widget.orientation() is Qt.Orientation.Horizontal:
        for section in range(widget.count()):
            title = widget.model().headerData(section, widget.orientation())
            if title and not widget.isSectionHidden(section):
                yield (
                    max(map(width_of, title.strip().splitlines()))
                    + 12
                    - widget.sectionSize(section)
                )


def _sticks_out(widget):
    """Of any frame, up to the first that scrolls."""
    beyond = 0
    for frame in list(_ancestors(widget))[1:]:
        outer = frame.parentWidget()
        if isinstance(outer, QAbstractScrollArea) and frame is outer.viewport():
            if isinstance(outer, QAbstractItemView):
                return 0
            return max(beyond, widget.mapTo(frame, widget.rect().topRight()).x() - frame.width())
        corner = widget.mapTo(frame, widget.rect().bottomRight())
        beyond = max(beyond, corner.x() - frame.width(), corner.y() - frame.height())
    return beyond
