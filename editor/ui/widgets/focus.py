"""Where Tab goes: through every control that shows, in reading order.

Qt goes by the order in which controls were made, jumps past those before a page's focus proxy,
and visits panels that lie behind another's tab.
"""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QTabBar, QWidget


def focus_next(window: QWidget, forward: bool) -> bool:
    current = window.focusWidget()
    stops = _stops(window, current)
    if stops in ([], [current]):
        return False
    place = stops.index(current) if current in stops else -forward
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    stops[(place + (1 if forward else -1)) % len(stops)].setFocus(reason)
    return True


def _stops(widget: QWidget, current: QWidget | None) -> list[QWidget]:
    if not _is_live(widget):
        # Qt also asks when the focused control goes away, and the next one is then its neighbour.
        return [current] if current and (widget is current or widget.isAncestorOf(current)) else []
    inside = {
        child: stops
        for child in widget.children()
        if isinstance(child, QWidget) and not child.isWindow() and (stops := _stops(child, current))
    }
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None
    own = [widget] if takes_tab or widget is current else []
    return own + [stop for child in _in_reading_order(list(inside)) for stop in inside[child]]


def _is_live(widget: QWidget) -> bool:
    covered = isinstance(widget, QDockWidget | QTabBar) and widget.visibleRegion().isEmpty()
    return widget.isVisible() and widget.isEnabled() and not covered


def _in_reading_order(siblings: list[QWidget]) -> list[QWidget]:
    """Cut them at the first gap that runs right across, or else right down."""
    for start, size in ((QWidget.y, QWidget.height), (QWidget.x, QWidget.width)):
        siblings = sorted(siblings, key=start)
        for cut in range(1, len(siblings)):
            before, after = siblings[:cut], siblings[cut:]
            if all(start(each) + size(each) <= start(after[0]) for each in before):
                return _in_reading_order(before) + _in_reading_order(after)
    return siblings
