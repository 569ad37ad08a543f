"""The problems of the levels on show in the list, found in the background as they are asked for."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer

from tilewright.editor.frame.checked import Checked
from tilewright.editor.frame.jobs import Jobs
from tilewright.engine.level import Level
from tilewright.solver.checks import Problem

_CALM_MS = 400  # so that neither a stroke nor a scroll has to share the interpreter
_SCREENFUL, _REMEMBERED = 30, 500


class Checks(Checked):
    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(jobs, parent, _REMEMBERED)
        self._wanted = dict[str, Level]()
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._calm.timeout.connect(self._check_last_wanted)
        self.found.connect(self._forget_wanted)

    def of(self, file: str, level: Level) -> Sequence[Problem]:
        """It has none until it has been checked."""
        if (problems := self.problems(file, level)) is not None:
            return problems
        if self._wanted.get(file) is not level:
            self._wanted.pop(file, None)
            self._wanted[file] = level
            self._calm.start()
        return ()

    def _check_last_wanted(self) -> None:
        self._wanted = dict(list(self._wanted.items())[-_SCREENFUL:])
        self.check(self._wanted.items())

    def _forget_wanted(self) -> None:
        self._wanted.clear()  # painting asks again for any that still lacks an answer
