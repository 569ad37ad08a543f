"""Today's Daily, and the results of the last month."""

from datetime import date, timedelta

from PySide6.QtCore import QDate, QLocale, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tilewright import engine  # its Game brings in Numba, so that waits until it is used
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.game.dress import dressed
from tilewright.editor.game.host import Host
from tilewright.editor.game.look.controls import BoardPicture, Card, button, centred, header
from tilewright.editor.ui import theme, widgets
from tilewright.editor.ui.scoreboard.objectives import ObjectiveList
from tilewright.editor.ui.scoreboard.stars import paint_star
from tilewright.engine import Level, Position
from tilewright.engine.daily import utc_day
from tilewright.engine.mode import Mode
from tilewright.levels.saves import DAYS_KEPT, DailyResult

_ENGLISH = QLocale(QLocale.Language.English)


def day_name(day: date, pattern: str = "dddd d MMMM") -> str:
    return _ENGLISH.toString(QDate(day.year, day.month, day.day), pattern)


class DailyScreen(QWidget):
    chosen = Signal(object, object)  # the level, and its day
    left = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._today: date | None = None
        self._sized: tuple[date, Level, Position] | None = None
        self._offered: tuple[Level, date] | None = None
        self._sizing = Latest(host.jobs, self)
        self._midnight = QTimer(self, interval=1000)
        self._midnight.timeout.connect(self._follow_date)
        self.day = widgets.label(role="heading")
        self.picture = BoardPicture(200)
        self.objectives = ObjectiveList(32)
        self.note = widgets.label(role="muted", wrap=True)
        self.play = button("Play", self._choose, "mdi6.play", primary=True)
        self.days = [DayTile() for _ in range(DAYS_KEPT)]
        self._calendar = QGridLayout()
        self._calendar.setSpacing(6)
        for weekday in range(7):
            name = _ENGLISH.dayName(weekday + 1, QLocale.FormatType.ShortFormat)
            self._calendar.addWidget(centred(name, "muted"), 0, weekday)
            self._calendar.setColumnStretch(weekday, 1)

        today = Card(self.day, self.picture, self.objectives, self.note)
        today.column.addStretch()
        today.column.addWidget(self.play)
        today.setFixedWidth(320)
        month = Card(widgets.label("The last month", "heading"))
        month.column.addLayout(self._calendar, 1)
        legend = "A star for each objective met. A new day begins at midnight UTC."
        month.column.addWidget(widgets.label(legend, "muted", wrap=True))
        middle = QHBoxLayout()
        middle.addWidget(today)
        middle.addWidget(month, 1)
        page = QVBoxLayout(self)
        page.setContentsMargins(24, 18, 24, 24)
        page.setSpacing(14)
        page.addLayout(header(self.left.emit, widgets.label("Daily", "title")))
        page.addLayout(middle, 1)
        self.setFocusProxy(self.play)

    def refresh(self) -> None:
        self._today = today = utc_day(self._host.world.now())
        self._midnight.start()
        run = self._host.saves.run(Mode.DAILY)
        results = self._host.saves.records().daily
        self._show_month(today, results)
        if run is not None and run.day is not None:
            late = " It still counts for that day, and today's opens after it." * (run.day != today)
            self._offer(run.level, None, run.day, "Continue", f"You have begun this one.{late}")
        elif self._sized is None or self._sized[0] != today:
            self._offer(None, None, today, "Play", "The solver is sizing today's objectives…")
            self._sizing.start("Daily", lambda watch: _size(today, watch), on_done=self._take)
        elif (result := results.get(today)) is not None:
            note = (
                f"Your result: {result.met} of {result.objectives} met, {result.score:,} points. "
                "Playing again does not change it."
            )
            self._offer(*self._sized[1:], today, "Play again for fun", note)
        else:
            self._offer(*self._sized[1:], today, "Play", "Your first go is the one that counts.")

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._midnight.stop()

    def _take(self, sized: tuple[date, Level, Position]) -> None:
        self._sized = sized
        if self.isVisible():
            self.refresh()

    def _follow_date(self) -> bool:
        """True if the day has turned since the screen was drawn."""
        if turned := self._today != utc_day(self._host.world.now()):
            self.refresh()
        return turned

    def _choose(self) -> None:
        offered = self._offered
        self._follow_date()
        if offered is not None and offered == self._offered:
            self.chosen.emit(*offered)

    def _offer(
        self, level: Level | None, opening: Position | None, day: date, action: str, note: str
    ) -> None:
        level = level and dressed(level, self._host.rulebook)
        self._offered = None if level is None else (level, day)
        self.day.setText(day_name(day))
        self.picture.show_level(level, opening)
        self.picture.setVisible(opening is not None)
        if level is None:
            self.objectives.hide()
        else:
            self.objectives.show_objectives(level, level.objectives)
        self.note.setText(note)
        self.play.setText(action)
        self.play.setEnabled(level is not None)
        if not self._host.sheet.isVisible():
            self.play.setFocus()

    def _show_month(self, today: date, results: dict[date, DailyResult]) -> None:
        first = today - timedelta(DAYS_KEPT - 1)
        for offset, tile in enumerate(self.days):
            day = first + timedelta(offset)
            week, weekday = divmod(first.weekday() + offset, 7)
            self._calendar.removeWidget(tile)
            self._calendar.addWidget(tile, week + 1, weekday)
            self._calendar.setRowStretch(week + 1, 1)
            tile.show_day(day, results.get(day), day == today, named=day.day == 1 or not offset)


class DayTile(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.result: DailyResult | None = None
        self._label, self._today = "", False
        self.setMinimumSize(48, 54)

    def show_day(self, day: date, result: DailyResult | None, today: bool, named: bool) -> None:
        self.result, self._today = result, today
        self._label = day_name(day, "d MMM" if named else "d")
        said = result and f"{result.met} of {result.objectives} met, {result.score:,} points"
        self.setAccessibleName(f"{day_name(day)}: {said or 'not played'}")
        self.setToolTip(self.accessibleName())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, result = theme.colours(), self.result
        inner, font = self.rect().adjusted(7, 4, -7, -4), self.font()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.text), 2) if self._today else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.selection if result else colours.window))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 10, 10)
            font.setPixelSize(12)
            painter.setFont(font)
            painter.setPen(QColor(colours.text if result or self._today else colours.muted))
            painter.drawText(inner, Qt.AlignmentFlag.AlignLeft, self._label)
            if result is None:
                return
            foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(self.rect().adjusted(0, 0, 0, -4), foot, f"{result.score:,}")
            count = min(result.objectives, 5)
            radius = min(11, inner.width() / max(1, 2 * count), self.height() / 7)
            for place in range(count):
                x = self.width() / 2 + (2 * place - count + 1) * radius * 1.08
                paint_star(painter, QPointF(x, self.height() / 2 + 1), radius, place < result.met)


def _size(day: date, watch: JobWatch) -> tuple[date, Level, Position]:
    from tilewright.solver.generator.daily import daily_level

    level = daily_level(day, watch)
    return day, level, engine.Game(level).position
