"""The problems of a pack's levels, found in the background and remembered by file."""

import math
import time
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.jobs import Jobs, JobWatch, Latest
from tilewright.engine.level import Level
from tilewright.solver.campaign.verdict import problems_in
from tilewright.solver.checks import Problem

_Found = dict[str, tuple[Level, Sequence[Problem]]]


class Checked(QObject):
    found = Signal()

    def __init__(self, jobs: Jobs, parent: QObject, remembered: float = math.inf) -> None:
        super().__init__(parent)
        self._known, self._remembered = _Found(), remembered
        self._job = Latest(jobs, self)

    @property
    def running(self) -> bool:
        return self._job.running

    def problems(self, file: str, level: Level) -> Sequence[Problem] | None:
        """None until this very level has been checked."""
        checked, problems = self._known.get(file, (None, ()))
        return problems if checked is level else None

    def check(self, levels: Iterable[tuple[str, Level]], seconds: float = math.inf) -> None:
        """In place of any that are being checked. It begins no other once the time is up."""
        waiting = list(levels)

        def work(watch: JobWatch) -> _Found:
            found, until = _Found(), time.monotonic() + seconds
            for file, level in waiting:
                found[file] = level, problems_in(level, watch)
                if time.monotonic() > until:
                    break
            return found

        self._job.start("Checking the levels", work, on_done=self._take, quiet=True)

    def _take(self, found: _Found) -> None:
        self._known.update(found)
        while len(self._known) > self._remembered:
            del self._known[next(iter(self._known))]
        self.found.emit()
