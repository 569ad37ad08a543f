"""A tutorial's step on a board: the dimmed cells, the pointing hand and the caption."""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce

import qtawesome
from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFont, QPainterPath, QPixmap, QTextOption

from tilewright.editor.ui.board.animation.effects import GOLD
from tilewright.editor.ui.board.layout import BoardLayout
from tilewright.editor.ui.board.overlays import paint_swap_badge
from tilewright.editor.ui.board.stage import Stage, faded, pen
from tilewright.editor.ui.board.view import BoardView
from tilewright.engine.grid import Cell
from tilewright.engine.tutorial import TutorialStep
from tilewright.resources.art.drawing import INK, WHITE

_VEIL, _VEIL_OPACITY = "#101028", 0.68
_FADE_SECONDS, _STROKE_SECONDS, _STROKES = 0.25, 1.5, 4
_HAND, _HAND_PIXELS = "mdi6.cursor-pointer", 160
_FINGERTIP = QPointF(0.42, 0.1)  # as shares of the hand's picture
_NARROWEST, _WIDEST, _PADDING, _GAP = 360, 520, 14, 12
_SLIM = (300, 230, 170)  # widths for a caption that has to stand beside the bright cells


def caption_of(step: TutorialStep) -> str:
    unsaid = "Tap this one." if step.action.is_tap else "Swap these two."
    return " ".join(step.caption.split()) or unsaid


class Coach(QObject):
    """It only shows the step. The game is what refuses any other move."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self.step: TutorialStep | None = None
        self.heading = ""
        self.quiet = False  # the bright cells alone, with nothing in front of them
        self._board = board
        self._fades = False
        length = _STROKE_SECONDS * _STROKES
        self._age = QVariantAnimation(self, duration=round(1000 * length))
        self._age.setStartValue(0.0)
        self._age.setEndValue(length)
        self._age.valueChanged.connect(lambda _: board.update())

    def show(self, step: TutorialStep | None, number: int = 0, of: int = 0) -> None:
        heading = f"Step {number} of {of}" if step else ""
        if step is not None and (self.step is None or heading != self.heading):
            self.insist()
            self._fades = self.step is None
        if step is None:
            self._age.stop()
        if (step, heading) != (self.step, self.heading):
            told = f"{heading}. {caption_of(step)} The move is {step.action}." if step else ""
            self._board.setAccessibleDescription(told)
        self.step, self.heading = step, heading
        self._board.set_overlay("coach", self if step else None)

    def insist(self) -> None:
        """Point the move out again."""
        self._fades = False
        self._age.stop()
        if not self._board.reduced_motion:
            self._age.start()

    def paint(self, stage: Stage) -> None:
        step, painter, layout = self.step, stage.painter, stage.layout
        assert step is not None
        moving = self._age.state() is QVariantAnimation.State.Running
        age = float(self._age.currentValue()) if moving else None
        painter.save()
        if age is not None and self._fades:
            painter.setOpacity(min(1.0, age / _FADE_SECONDS))
        veil, bright = _outlines(layout, frozenset(stage.level.cells()), step.bright)
        painter.fillPath(veil, faded(_VEIL, _VEIL_OPACITY))
        painter.strokePath(bright, pen(faded(WHITE, 0.25), layout.cell * 0.12))
        painter.strokePath(bright, pen(WHITE, max(1.5, layout.cell * 0.035)))
        for cell in set(step.action):
            stage.frame(layout.rect(cell), GOLD, max(2, layout.cell * 0.06))
        if not (self.quiet or self._board.busy):
            if not step.action.is_tap:  # a tap's badge would lie under the hand
                paint_swap_badge(stage, step.action, QColor(GOLD), 1.15)
            _paint_hand(stage, step, None if age is None else age / _STROKE_SECONDS % 1)
        if not self.quiet:
            self._paint_caption(stage, step)
        painter.restore()

    def _paint_caption(self, stage: Stage, step: TutorialStep) -> None:
        painter, room, text = stage.painter, QRectF(self._board.rect()), caption_of(step)
        font, small = QFont(self._board.font()), QFont(self._board.font())
        # A long text gets smaller letters, to leave more of the board in view.
        font.setPixelSize(round(max(13, min(room.width() / 34, 20 - len(text) / 50))))
        small.setPixelSize(max(10, round(font.pixelSize() * 0.66)))
        small.setBold(True)
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        painter.setFont(font)
        across = min(room.width(), max(_NARROWEST, stage.layout.board.width()))
        head, cards = small.pixelSize() + 6, []
        for widest in (min(_WIDEST, across - 2 * _GAP), *_SLIM):
            lines = painter.boundingRect(QRectF(0, 0, widest - 2 * _PADDING, 0), text, option)
            width = min(widest, max(lines.width() + 2, 110) + 2 * _PADDING)
            cards.append(QRectF(0, 0, width, lines.height() + head + 1.6 * _PADDING))
        card = _placed(cards, stage.layout, step, room)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(_VEIL, 0.35))
        painter.drawRoundedRect(card.translated(0, 3), 13, 13)
        painter.setPen(pen(GOLD, 2))
        painter.setBrush(QColor(WHITE))
        painter.drawRoundedRect(card, 12, 12)
        inside = card.adjusted(_PADDING, 0.75 * _PADDING, -_PADDING, 0)
        painter.setPen(QColor(INK))
        painter.drawText(inside.adjusted(0, head, 0, 0), text, option)
        painter.setFont(small)
        painter.setPen(faded(INK, 0.7))
        painter.drawText(inside, self.heading, option)


def _placed(cards: list[QRectF], layout: BoardLayout, step: TutorialStep, room: QRectF) -> QRectF:
    """The first shape and place beside the bright cells that hides least of them and the move."""
    cells, board = [layout.rect(cell) for cell in step.bright], layout.board
    move = layout.rect(step.action.a).united(layout.rect(step.action.b))
    hand = move.adjusted(0, 0, 0.15 * layout.cell, 0.45 * layout.cell)
    bright = reduce(QRectF.united, cells, hand)

    def kept(start: float, length: float, whole: float) -> float:
        return max(_GAP / 2, min(start, whole - length - _GAP / 2))

    def places(card: QRectF) -> Iterator[QRectF]:
        width, height = card.width(), card.height()
        spare, off = max(0.0, (board.width() - width) / 2), bright.center() - board.center()
        left = board.center().x() + max(-spare, min(off.x(), spare)) - width / 2
        top = move.center().y() - height / 2
        above, below = (left, bright.top() - _GAP - height), (left, bright.bottom() + _GAP)
        beside = (bright.right() + _GAP, top), (bright.left() - _GAP - width, top)
        for x, y in (*((above, below) if off.y() > 0 else (below, above)), *beside):
            yield card.translated(kept(x, width, room.width()), kept(y, height, room.height()))

    def hidden(place: QRectF) -> int:
        def area(rect: QRectF) -> float:
            return rect.width() * rect.height()

        cut_off = area(place) - area(place.intersected(room))
        worst = area(place.intersected(hand)) + cut_off
        return round(100 * worst + sum(area(place.intersected(it)) for it in cells))

    return min((place for card in cards for place in places(card)), key=hidden)


def _paint_hand(stage: Stage, step: TutorialStep, stroke: float | None) -> None:
    """It presses, drags and lifts as `stroke` goes from 0 to 1. With None it rests on the move."""
    layout, painter = stage.layout, stage.painter
    start, end = (layout.centre(*cell) + QPointF(0.1, 0.16) * layout.cell for cell in step.action)
    along = float(end.y() > start.y())  # from the lower cell it hides neither
    size, opacity = 0.95 * max(layout.cell, 36), 1.0
    if stroke is not None:
        ease = QEasingCurve(QEasingCurve.Type.InOutCubic)
        along = ease.valueForProgress(max(0.0, min(1.0, (stroke - 0.25) / 0.45)))
        size *= 1 - 0.14 * max(0.0, min(1.0, 8 * (stroke - 0.12), 8 * (0.85 - stroke)))
        opacity = min(1.0, 8 * stroke, 8 * (1 - stroke))
    corner, hand = start + (end - start) * along - _FINGERTIP * size, _hand()
    painter.save()
    painter.setOpacity(painter.opacity() * opacity)
    painter.drawPixmap(QRectF(corner.x(), corner.y(), size, size), hand, QRectF(hand.rect()))
    painter.restore()


@cache
def _hand() -> QPixmap:
    """White, with an outline that shows on any tile."""
    shifts = [(x, y) for x in (-0.025, 0, 0.025) for y in (-0.025, 0, 0.025) if x or y]
    layers = [{"color": INK, "offset": shift} for shift in shifts] + [{"color": WHITE}]
    icon = qtawesome.icon(*[_HAND] * len(layers), options=layers)
    return QPixmap(icon.pixmap(_HAND_PIXELS, _HAND_PIXELS))


@lru_cache(maxsize=4)
def _outlines(
    layout: BoardLayout, cells: frozenset[Cell], bright: frozenset[Cell]
) -> tuple[QPainterPath, QPainterPath]:
    """Of what is dimmed, and of what is not."""
    lit = _around(layout, bright, 0.5)
    return _around(layout, cells, layout.rim).subtracted(lit), lit


def _around(layout: BoardLayout, cells: frozenset[Cell], margin: float) -> QPainterPath:
    """One shape, rounded only at its outer corners."""
    path, radius = QPainterPath(), layout.cell * 0.13 + margin
    path.setFillRule(Qt.FillRule.WindingFill)
    for row, col in cells:
        for down, right in ((0, 0), (0, 1), (1, 0), (1, 1)):
            block = {Cell(row + y, col + x) for y in range(down + 1) for x in range(right + 1)}
            if block <= cells:
                rect = layout.rect(min(block)).united(layout.rect(max(block)))
                path.addRoundedRect(rect.adjusted(-margin, -margin, margin, margin), radius, radius)
    return path.simplified()
