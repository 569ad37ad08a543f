"""One button that starts a view's work and then cancels it, beside its progress."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from tilewright.editor.frame.jobs import Job, Jobs, JobWatch
from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.fields import commit_typing

_Result = TypeVar("_Result")
_STEPS = 1000


class RunBar(QWidget):
    requested = Signal()  # the button was pressed with nothing running
    failed = Signal(object)  # the ValueError or OSError that ended the work
    cancelled = Signal()

    def __init__(self, jobs: Jobs, verb: str) -> None:
        super().__init__()
        self._jobs, self._verb = jobs, verb
        self._job: Job | None = None
        self.button = QPushButton(verb, autoDefault=True)
        # Taking the focus would end a typed number, whose run this very click would then cancel.
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.setMinimumWidth(96)
        self.button.clicked.connect(self._press)
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._bar.setFixedSize(96, 6)
        self._bar.setAccessibleName(f"Progress of {verb}")
        self._step = widgets.short_label(role="muted")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.button)
        row.addWidget(self._bar)
        row.addWidget(self._step, 1)
        self._show_state()

    @property
    def running(self) -> bool:
        return self._job is not None

    def start(
        self,
        title: str,
        work: Callable[[JobWatch], _Result],
        on_done: Callable[[_Result], object],
        on_partial: Callable[[Any], object] | None = None,
    ) -> None:
        """In place of whatever is running."""
        self.stop()

        def end() -> None:
            # Still the current job only if the status bar's button cancelled it.
            if self._job is job:
                self._cancel()

        def finish(deliver: Callable[[Any], object], value: object) -> None:
            self.stop()
            deliver(value)

        job = self._job = self._jobs.start(
            title,
            work,
            on_done=lambda result: finish(on_done, result),
            on_error=lambda error: finish(self._fail, error),
            on_partial=on_partial,
            on_progress=self._advance,
            on_end=end,
            owner=self,
        )
        self._advance(0, "" if self._jobs.engine.ready else "Waiting for the rules to load")
        self._show_state()

    def stop(self) -> None:
        if self._job is not None and self._job.running:
            self._job.cancel()
        self._job = None
        self._show_state()

    def _press(self) -> None:
        was_running = self.running
        commit_typing()
        if was_running:
            self._cancel()
        elif not self.running:
            self.requested.emit()

    def _cancel(self) -> None:
        self.stop()
        self.cancelled.emit()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, ValueError | OSError):
            raise error
        self.failed.emit(error)

    def _advance(self, share: float, step: str) -> None:
        self._bar.setValue(round(share * _STEPS))
        self._step.setText(step)

    def _show_state(self) -> None:
        self.button.setText("Cancel" if self.running else self._verb)
        widgets.set_role(self.button, None if self.running else "primary")
        self._bar.setVisible(self.running)
        if not self.running:
            self._step.clear()
