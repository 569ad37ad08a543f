"""The problems of the levels on show in the list, found in the background as they are asked for."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from tilewright.editor.frame.jobs import Jobs, JobWatch, Latest
from tilewright.engine.level import Level
from tilewright.solver.campaign.verdict import problems_in
from tilewright.solver.checks import Problem

_CALM_MS = 400  # so that neither a stroke nor a scroll has to share the interpreter
_SCREENFUL, _REMEMBERED = 30, 500

_Checked = dict[str, tuple[Level, Sequence[Problem]]]


class Checks(QObject):
    found = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._known, self._wanted = _Checked(), dict[str, Level]()
        self._job = Latest(jobs, self)
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._calm.timeout.connect(self._check)

    def of(self, file: str, level: Level) -> Sequence[Problem]:
        """It has none until it has been checked."""
        checked, problems = self._known.get(file, (None, ()))
        if checked is level:
            return problems
        if self._wanted.get(file) is not level:
            self._wanted.pop(file, None)
            self._wanted[file] = level
            self._calm.start()
        return ()

    def _check(self) -> None:
        levels = list(self._wanted.items())[-_SCREENFUL:]
        self._wanted = dict(levels)

        def work(watch: JobWatch) -> _Checked:
            return {file: (level, problems_in(level, watch)) for file, level in levels}

        def done(checked: _Checked) -> None:
            self._known = dict([*self._known.items(), *checked.items()][-_REMEMBERED:])
            self._wanted.clear()  # painting asks again for any that still lacks an answer
            self.found.emit()

        self._job.start("Checking the levels", work, on_done=done, quiet=True)
