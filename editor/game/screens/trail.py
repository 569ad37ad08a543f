"""The winding path of the level map. Only the rows in view are painted, however long the pack."""

import math
from functools import cache
from typing import cast

import qtawesome
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QIcon,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from tilewright.editor.game.progress import Progress
from tilewright.editor.game.screens.banner import paint_banner
from tilewright.editor.game.screens.trail_plan import BANNER, ROW, Row, Stretch, TrailPlan
from tilewright.editor.ui import theme
from tilewright.editor.ui.scoreboard.stars import GOLD, paint_star
from tilewright.engine.mode import Mode
from tilewright.levels.pack.tiers import Tier

# The colour and the number of flames of each tier that is marked.
HARD_MARKS = {Tier.HARD: ("#c2560c", 1), Tier.VERY_HARD: ("#b3163c", 2)}

_RADIUS, _STEP, _EDGE, _TOP = 29, 96, 90, 62
_RIBBON, _RIBBON_GAP = 78, 8
_ROW_COLOURS = ("#1f8a4c", "#2f6fe0", "#9a3fc0", "#c8402f", "#0e8288")
_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class Trail(QAbstractScrollArea):
    selected = Signal(int)
    activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.index = 0
        self._progress: Progress | None = None
        self._plan = TrailPlan(0, {}, 2)
        self._tallies: dict[int, tuple[str, float]] = {}  # of the episodes that have been in view
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QAbstractScrollArea { background: transparent; }")
        self.setAccessibleName("Level map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.verticalScrollBar().setSingleStep(ROW // 4)

    def show_progress(self, progress: Progress, index: int) -> None:
        self._progress, self._tallies = progress, {}
        self._fit()
        self.select(index)

    def select(self, index: int) -> None:
        self.index = index
        self._reveal()
        self.viewport().update()
        self.setAccessibleDescription(self._description(index))
        self.selected.emit(index)

    def centre_of(self, index: int) -> QPointF:
        """In the viewport."""
        row, col = self._plan.place(index)
        across = (self.width() - 2 * _EDGE) / (self._plan.columns - 1)
        y = _TOP + self._plan.row(row).top + 13 * math.sin(col * 1.7 + row)
        return QPointF(_EDGE + col * across, y - self.verticalScrollBar().value())

    def _description(self, index: int) -> str:
        parts = [f"Level {index + 1} of {self._plan.count}"]
        if self._progress is not None:
            slot = self._progress.pack.slot_of(index)
            parts += [slot.episode, str(slot.tier) if slot.tier in HARD_MARKS else ""]
        return ", ".join(filter(None, parts))

    def _in_view(self) -> list[Row]:
        top = self.verticalScrollBar().value()
        return self._plan.rows_between(top, top + self.height())

    def _fit(self) -> None:
        if self._progress is not None:
            columns = max(2, min(8, (self.width() - 2 * _EDGE) // _STEP + 1))
            self._plan = TrailPlan(len(self._progress), self._progress.pack.spans, columns)
        self.verticalScrollBar().setRange(0, max(0, self._plan.height - self.height()))
        self.verticalScrollBar().setPageStep(self.height())

    def _reveal(self) -> None:
        """With its episode's banner, if there is room for both."""
        if self.index < self._plan.count:
            bar, row = self.verticalScrollBar(), self._plan.row(self._plan.place(self.index)[0])
            least = row.top + ROW - self.height()
            top = row.stretch.top if row.stretch.name and row.stretch.top >= least else row.top
            bar.setValue(min(top, max(bar.value(), least)))

    def _stepped(self, down: int, right: int) -> int:
        plan, (row, col) = self._plan, self._plan.place(self.index)
        if right:  # at the end of a row, it follows the path round its bend
            return self.index + (-right if plan.row(row).backward else right)
        if row + down >= plan.rows:
            return plan.count - 1
        return self.index if row + down < 0 else plan.nearest(row + down, col)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._reveal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = Qt.Key(event.key()), self._plan.count
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.activated.emit()
        elif key in _ARROWS and count:
            self.select(max(0, min(self._stepped(*_ARROWS[key]), count - 1)))
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and count:
            self.select(0 if key == Qt.Key.Key_Home else count - 1)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in (index for row in self._in_view() for index in row.levels):
            way = self.centre_of(index) - event.position()
            if math.hypot(way.x(), way.y()) <= _RADIUS + 8:
                if index == self.index:
                    self.activated.emit()
                else:
                    self.select(index)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._progress is None:
            return
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rows = self._in_view()
            self._paint_path(painter, self._path(rows))
            for row in rows:
                # An episode has one colour. Without episodes, each row has its own.
                turn = row.stretch.number if row.stretch.name else row.number
                hue = QColor(_ROW_COLOURS[turn % len(_ROW_COLOURS)])
                if row.stretch.name and row.number == 0:
                    self._paint_banner(painter, self._progress, row.stretch, hue)
                for index in row.levels:
                    self._paint_stop(painter, self._progress, index, hue)

    def _path(self, rows: list[Row]) -> QPainterPath:
        """Between episodes it runs in under the banner, and out again to the first stop."""
        path, way = QPainterPath(), 1
        for row in rows:
            last_way, way = way, -1 if row.backward else 1
            for index in row.levels:
                start, end = path.currentPosition(), self.centre_of(index)
                if row.stretch.name and index == row.stretch.levels.start:
                    y = self._banner_box(row.stretch).center().y()
                    if path.elementCount():
                        path.lineTo(start.x(), y)
                    path.moveTo(end.x(), y)
                    path.lineTo(end)
                elif path.elementCount() == 0:
                    path.moveTo(end)
                elif index == row.levels.start:
                    reach = QPointF(80 * last_way, 0)
                    path.cubicTo(start + reach, end + reach, end)
                else:
                    path.cubicTo(start + QPointF(45 * way, 0), end - QPointF(45 * way, 0), end)
        return path

    def _banner_box(self, stretch: Stretch) -> QRectF:
        top = stretch.top + BANNER - _RIBBON - _RIBBON_GAP - self.verticalScrollBar().value()
        return QRectF(16, top, self.width() - 32, _RIBBON)

    def _paint_banner(
        self, painter: QPainter, progress: Progress, stretch: Stretch, hue: QColor
    ) -> None:
        if stretch.number not in self._tallies:
            self._tallies[stretch.number] = _tally(progress, stretch.levels)
        if not progress.is_open(stretch.levels.start):
            hue = QColor.fromHsv(hue.hue(), hue.saturation() // 3, 120)
        painter.setFont(self.font())
        box = self._banner_box(stretch)
        paint_banner(painter, box, hue, stretch.name, *self._tallies[stretch.number])

    def _paint_path(self, painter: QPainter, path: QPainterPath) -> None:
        edge, sand = ("#6b6499", "#453f70") if theme.colours().dark else ("#dcc39a", "#fff6e0")
        for colour, width in ((edge, 26), (sand, 20)):
            painter.strokePath(path, QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
        dots = QPen(QColor(edge), 4, c=Qt.PenCapStyle.RoundCap)
        dots.setDashPattern([0.01, 3])
        painter.strokePath(path, dots)

    def _paint_stop(self, painter: QPainter, progress: Progress, index: int, hue: QColor) -> None:
        """Done is filled, open is ringed, and locked is small and wears a padlock."""
        colours, centre = theme.colours(), self.centre_of(index)
        done, is_open = progress.is_done(index), progress.is_open(index)
        radius = _RADIUS if is_open else _RADIUS - 6
        if index == self.index:
            painter.setPen(QPen(QColor(colours.text), 3 if self.hasFocus() else 1.5))
            painter.setBrush(QColor(GOLD))
            painter.drawEllipse(centre + QPointF(0, 2), radius + 9, radius + 10)
        rim = hue if is_open else QColor(colours.disabled)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(rim.darker(140))
        painter.drawEllipse(centre + QPointF(0, 4), radius + 1, radius + 1)
        painter.setPen(QPen(rim, 4 if is_open else 2))
        painter.setBrush(hue if done else QColor(colours.panel if is_open else colours.hover))
        painter.drawEllipse(centre, radius - 1, radius - 1)

        number, font = str(index + 1), QFont(self.font())
        font.setPixelSize((22 if is_open else 16) * 3 // max(3, len(number) + 1))
        font.setWeight(QFont.Weight.ExtraBold)
        painter.setFont(font)
        painter.setPen(QColor("white" if done else colours.text if is_open else colours.muted))
        painter.drawText(_square(centre, 2 * radius), Qt.AlignmentFlag.AlignCenter, number)

        stars = progress.records[index].stars
        if stars and progress.mode is Mode.CAMPAIGN:
            for place in range(3):
                below = QPointF(21 * (place - 1), radius + (12 if place == 1 else 6))
                paint_star(painter, centre + below, 11, place < stars)
        badge = "lock" if not is_open else "play" if index == progress.running else "check" * done
        if badge:
            corner = centre + QPointF(radius - 6, 6 - radius)
            painter.setPen(QPen(rim, 1.5))
            painter.setBrush(QColor(colours.panel))
            painter.drawEllipse(corner, 10, 10)
            icon = theme.icon(f"mdi6.{badge}", "text" if is_open else "muted")
            icon.paint(painter, _square(corner, 14).toRect())
        if (tier := progress.pack.tier_of(index)) in HARD_MARKS:
            paint_hard_mark(painter, centre + QPointF(4 - radius, 6 - radius), tier)


def _tally(progress: Progress, levels: range) -> tuple[str, float]:
    """How far the player has come in these levels: in words, and as a share."""
    done = sum(map(progress.is_done, levels))
    text = f"{done:,} of {len(levels):,} done"
    if progress.mode is Mode.CAMPAIGN:
        text += f"   ★ {sum(progress.records[index].stars for index in levels):,}"
    return text, done / len(levels)


def paint_hard_mark(painter: QPainter, centre: QPointF, tier: Tier) -> None:
    """The flames are counted, so that colour alone does not tell the tiers apart."""
    colour, flames = HARD_MARKS[tier]
    wider = 6 * (flames - 1)
    painter.setPen(QPen(QColor("white"), 1.5))
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(_square(centre, 24).adjusted(-wider, 0, wider, 0), 12, 12)
    for flame in range(flames):
        box = _square(centre + QPointF(12 * flame - wider, 0), 18).toRect()
        _flame().paint(painter, box)


@cache
def _flame() -> QIcon:
    return cast(QIcon, qtawesome.icon("mdi6.fire", color="white"))


def _square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
