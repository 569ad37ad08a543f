"""The status bar's report of background work."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from tilewright.editor.frame.jobs import Job, Jobs
from tilewright.editor.ui import widgets

_STEPS = 1000
_LONGEST = 80


class Activity(QWidget):
    """The newest job with its progress and a way to cancel it, or the wait for the rules."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._label = widgets.label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(140, 6)
        self._bar.setAccessibleName("Progress")
        self._cancel = widgets.icon_button("mdi6.close", "Cancel this work", self.cancel)
        self._cancel.setFixedSize(20, 20)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 4, 0)
        row.addStretch()
        for widget in (self._label, self._bar, self._cancel):
            row.addWidget(widget)
        self.setFixedHeight(20)
        jobs.changed.connect(self._refresh)
        jobs.engine.changed.connect(self._refresh)
        self._refresh()

    def cancel(self) -> None:
        if shown := self._shown():
            shown[-1].cancel()
            self._refresh()

    def _shown(self) -> list[Job]:
        return [job for job in self._jobs.active if not job.quiet and not job.cancelled]

    def _refresh(self) -> None:
        shown = self._shown()
        text = self._jobs.engine.status
        if shown:
            job = shown[-1]
            detail = text or job.step
            text = f"{job.title}: {detail}" if detail else job.title
            text = text[:_LONGEST] + (f" (and {len(shown) - 1} more)" if len(shown) > 1 else "")
            self._bar.setMaximum(0 if job.share is None else _STEPS)
            self._bar.setValue(round((job.share or 0) * _STEPS))
        self._label.setText(text)
        self._bar.setVisible(bool(shown))
        self._cancel.setVisible(bool(shown))
