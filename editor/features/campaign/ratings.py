"""The open pack's ratings. Those on screen come by themselves, and so do all of a short pack's."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice

from PySide6.QtCore import QObject, QTimer, Signal

from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.editor.frame.jobs import JobWatch, Latest
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.level import Level
from tilewright.solver.calibration.stored import Calibration
from tilewright.solver.campaign.rate import Rated, rate_each
from tilewright.solver.campaign.rows import Row, State
from tilewright.solver.campaign.workers import Workers

MOST_UNASKED = 200  # levels
_PAUSE_MS, _BATCH = 150, 8

Found = tuple[str, Level, Rated, Calibration | None]  # by its file


def can_be_rated(row: Row) -> bool:
    return row.level is not None and row.state is not State.SCRIPTED


def rate_rows(
    rows: Sequence[Row], calibration: Calibration | None, workers: Workers, watch: JobWatch
) -> list[Found]:
    """All that is found so far is published, since a window may skip a message for a later one."""
    found: list[Found] = []

    def keep(index: int, rated: Rated) -> None:
        if level := rows[index].level:
            found.append((rows[index].file, level, rated, calibration))
            watch.publish(found)

    rate_each(
        len(rows),
        lambda index: rows[index].level or "",
        keep,
        calibration=calibration,
        workers=workers,
        watch=watch,
    )
    return found


class Ratings(QObject):
    changed = Signal()

    def __init__(self, in_use: CalibrationInUse, parent: QObject) -> None:
        super().__init__(parent)
        self._in_use = in_use
        in_use.changed.connect(self._start_anew)
        self._known: dict[str, tuple[Level, Rated]] = {}
        self._telling = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._telling.timeout.connect(self.changed)

    @property
    def calibration(self) -> Calibration | None:
        return self._in_use.usable()

    def of(self, row: Row) -> Rated | None:
        level, rated = self._known.get(row.file, (None, ""))
        if level is not row.level:
            if level is None or level != row.level:
                return None
            self._known[row.file] = row.level, rated  # so as not to compare them again
        return rated

    def lacking(self, rows: Iterable[Row]) -> Iterable[Row]:
        return (row for row in rows if can_be_rated(row) and self.of(row) is None)

    def keep(self, found: Sequence[Found]) -> None:
        in_use = self.calibration
        for file, level, rated, calibration in found[:]:
            if calibration is in_use and self._known.get(file, (None, None))[1] is not rated:
                self._known[file] = level, rated
        if not self._telling.isActive():
            self._telling.start()

    def clear(self) -> None:
        self._known.clear()

    def _start_anew(self) -> None:
        self.clear()
        self.changed.emit()


class Unasked(QObject):
    """It rates on one thread while the view is on show, and gives way to a job on the pack."""

    def __init__(
        self,
        bench: Workbench,
        ratings: Ratings,
        wanted: Callable[[], tuple[Sequence[Row], Sequence[Row]]],
        parent: QObject,
    ) -> None:
        """`wanted` gives the rows on screen, and all of them."""
        super().__init__(parent)
        self._ratings, self._wanted = ratings, wanted
        self._job = Latest(bench.jobs, self)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._rate_more)
        bench.service(CalibrationInUse).changed.connect(self.look_again)

    def look_again(self) -> None:
        self._timer.start()

    def stop(self) -> None:
        self._job.cancel()

    def _rate_more(self) -> None:
        if self._job.running:
            return
        shown, rows = self._wanted()
        waiting = chain(shown, rows if len(rows) <= MOST_UNASKED else ())
        batch = {row.file: row for row in islice(self._ratings.lacking(waiting), _BATCH)}

        def done(found: list[Found]) -> None:
            self._ratings.keep(found)
            self.look_again()

        if batch:
            calibration = self._ratings.calibration
            self._job.start(
                "Rating the levels",
                lambda watch: rate_rows(list(batch.values()), calibration, Workers(1), watch),
                on_partial=self._ratings.keep,
                on_done=done,
                quiet=True,
            )
