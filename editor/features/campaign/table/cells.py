"""Painting the table's cells."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from tilewright.editor.features.campaign.table.model import Column, Index, LadderModel
from tilewright.editor.features.campaign.table.thumbnails import PICTURE, Thumbnails
from tilewright.editor.frame.documents.outline import Heading
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.headings import paint_heading
from tilewright.editor.ui.widgets.tiers import TIER_TONES
from tilewright.engine.level import Level
from tilewright.levels.pack.tiers import Tier
from tilewright.resources.art.pictures import objective_sprite
from tilewright.solver import wording
from tilewright.solver.campaign.rows import Rate, Row, State
from tilewright.solver.rating.words import number

_PADDING, _ICON, _GAUGE = 7, 20, 60
_GAUGE_SPAN = 0.12  # of win rate, on each side of the target
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_STATE_TONES = {State.FRESH: "good", State.STALE: "warning", State.UNREADABLE: "error"}


def _colour(tone: str, opacity: float = 1) -> QColor:
    colour = QColor(getattr(theme.colours(), tone))
    colour.setAlphaF(opacity)
    return colour


def _write(painter: QPainter, area: QRect, text: str, tone: str = "text") -> int:
    """Gives the width that the text took."""
    metrics = painter.fontMetrics()
    fitted = widgets.fitted(metrics, text, area.width())
    painter.setPen(_colour(tone))
    painter.drawText(area, _LEFT, fitted)
    return metrics.horizontalAdvance(fitted)


def _over(painter: QPainter, area: QRect, remark: str, tone: str) -> QRect:
    """Writes a second line, and gives the room for the first."""
    line = painter.fontMetrics().height()
    _write(painter, area.adjusted(0, line, 0, 0), remark, tone)
    return area.adjusted(0, 0, 0, -line)


def _write_two_lines(painter: QPainter, area: QRect, text: str, tone: str) -> None:
    words, width_of = text[:200].split(" "), painter.fontMetrics().horizontalAdvance
    cut = len(words)
    while cut > 1 and width_of(" ".join(words[:cut])) > area.width():
        cut -= 1
    if words[cut:]:
        area = _over(painter, area, " ".join(words[cut:]), tone)
    _write(painter, area, " ".join(words[:cut]), tone)


class Cells(QStyledItemDelegate):
    def __init__(self, model: LadderModel, view: QTableView) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self._icons: dict[object, QIcon] = {}
        self.thumbnails = Thumbnails()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, cell = self._model, option.rect
        row, column = model.at(index.row()), Column(index.column())
        if isinstance(row, Heading):
            self._paint_heading(painter, option, row)
            return
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, _colour("selection"))
        painter.fillRect(cell.x(), cell.bottom(), cell.width(), 1, _colour("border", 0.5))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area = cell.adjusted(_PADDING, 0, -_PADDING, -1)
        match column:
            case Column.LEVEL:
                self._paint_level(painter, area, row)
            case Column.OBJECTIVES if row.level:
                _paint_objectives(painter, area, row.level, self._icons)
            case Column.MEASURED if row.rate:
                _paint_rate(painter, area, row.rate, row.target)
            case Column.BUDGET if row.level and row.level.budget_locked:
                _write(painter, _over(painter, area, "locked", "muted"), model.text(row, column))
            case Column.TARGET if model.is_overridden(row):
                _write(painter, area, f"{model.text(row, column)} •", "accent")
            case Column.TARGET if (meant := row.slot.tier) and row.target:
                tone = "muted" if meant is Tier.NORMAL else TIER_TONES[meant]
                _write(painter, _over(painter, area, meant, tone), model.text(row, column))
            case Column.DIFFICULTY if rating := model.rating(row):
                tier = model.pack.tiers.of(rating.difficulty)
                _write(painter, area, number(rating))
                area.adjust(painter.fontMetrics().horizontalAdvance("000"), 0, 0, 0)
                _paint_badge(painter, area, tier, TIER_TONES[tier])
            case Column.CERTIFICATE:
                word = State.RELEASED if row.as_released else row.state
                _paint_badge(painter, area, word, _STATE_TONES.get(row.state, "muted"))
            case Column.PROBLEMS:
                found = model.findings(row)
                quiet = "…" if model.problems_of(row) is None else "none"
                _write_two_lines(painter, area, found.words or quiet, found.tone)
            case _:
                text = model.text(row, column)
                tone = "muted" if column is Column.NUMBER or not text else "text"
                _write(painter, area, text or "–", tone)
        painter.restore()

    def _paint_heading(self, painter: QPainter, option: QStyleOptionViewItem, it: Heading) -> None:
        """Each cell shows its own part of one band."""
        cell, chosen = option.rect, option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setClipRect(cell)
        painter.fillRect(cell, _colour("selection" if chosen else "window"))
        painter.fillRect(cell.x(), cell.bottom(), cell.width(), 1, _colour("border", 0.5))
        band = QRect(
            self._view.columnViewportPosition(0), cell.y(), self._view.width(), cell.height()
        )
        paint_heading(painter, band, it.name, self._model.about(it), it.folded)
        painter.restore()

    def _paint_level(self, painter: QPainter, area: QRect, row: Row) -> None:
        ratio = painter.device().devicePixelRatio()
        if row.level and (picture := self.thumbnails.get(row.level, ratio)) is not None:
            painter.drawPixmap(area.left(), area.center().y() - PICTURE // 2 + 1, picture)
        words = area.adjusted(PICTURE + 8, 0, 0, 0)
        if introduced := self._model.ladder.introduced.get(row.index):
            words = _over(painter, words, "new: " + ", ".join(introduced), "accent")
        font = painter.font()
        font.setWeight(font.Weight.DemiBold)
        painter.setFont(font)
        _write(painter, words, self._model.text(row, Column.LEVEL))


def _paint_objectives(
    painter: QPainter, area: QRect, level: Level, icons: dict[object, QIcon]
) -> None:
    metrics, top = painter.fontMetrics(), area.center().y() - _ICON // 2 + 1
    for done, objective in enumerate(level.objectives):
        count, left = f"{level.needed(objective):,}", len(level.objectives) - done
        spare = metrics.horizontalAdvance(" +99") if left > 1 else 0
        if _ICON + 3 + metrics.horizontalAdvance(count) + spare >= area.width():
            _write(painter, area, f"+{left}", "muted")
            return
        key = objective_sprite(level, objective).name
        if key not in icons:
            icons[key] = art.objective_icon(level, objective)
        icons[key].paint(painter, area.left(), top, _ICON, _ICON)
        area.adjust(_ICON + 3, 0, 0, 0)
        area.adjust(_write(painter, area, count) + 7, 0, 0, 0)


def _paint_rate(painter: QPainter, area: QRect, rate: Rate, target: float | None) -> None:
    """The figures, and a gauge of the interval around the target."""
    used = _write(painter, area, wording.percent(rate.win_rate)) + 6
    _write(painter, area.adjusted(used, 0, 0, 0), wording.span(rate.interval), "muted")
    if (
        target is None
        or area.width() < painter.fontMetrics().horizontalAdvance("99% 99-100%") + _GAUGE
    ):
        return
    middle, y = area.right() - _GAUGE / 2, area.center().y() + 1

    def across(share: float) -> float:
        return middle + max(-1, min(1, (share - target) / _GAUGE_SPAN)) * (_GAUGE / 2 - 3)

    for start, end, colour in (
        (target - _GAUGE_SPAN, target + _GAUGE_SPAN, _colour("border", 0.6)),
        (*rate.interval, _colour("accent", 0.5)),
    ):
        painter.setPen(QPen(colour, 4, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(QLineF(across(start), y, across(end), y))
    painter.setPen(QPen(_colour("muted"), 1.2))
    painter.drawLine(QLineF(middle, y - 7, middle, y + 7))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_colour("accent"))
    painter.drawEllipse(QPointF(across(rate.win_rate), y), 3.5, 3.5)


def _paint_badge(painter: QPainter, area: QRect, text: str, tone: str) -> None:
    metrics = painter.fontMetrics()
    height, width = metrics.height() + 4, min(area.width(), metrics.horizontalAdvance(text) + 16)
    badge = QRectF(area.left(), area.center().y() + 1 - height / 2, width, height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_colour(tone, 0.14))
    painter.drawRoundedRect(badge, height / 2, height / 2)
    _write(painter, area.adjusted(8, 0, 0, 0), text, tone)
