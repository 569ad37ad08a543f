"""Starting jobs, and stopping them all."""

import time
from collections.abc import Callable
from typing import Any, TypedDict, TypeVar, Unpack

from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.jobs.engine import EngineGate
from tilewright.editor.frame.jobs.job import Callbacks, Job, JobWatch
from tilewright.levels.errors import explain
from tilewright.solver.watch import Cancelled

_Result = TypeVar("_Result")
_SHUTDOWN_SECONDS = 20


class Options(TypedDict, total=False):
    on_partial: Callable[[Any], object] | None
    on_progress: Callable[[float, str], object] | None
    on_error: Callable[[Exception], object] | None
    on_end: Callable[[], object] | None  # called last, after a cancel too
    needs_engine: bool  # wait for the compiled rules; the default
    quiet: bool  # keep out of the status bar
    writes: bool  # files that the user asked for, so quitting asks first
    gives_way: bool  # let the window have the processor first; the default


class Jobs(QObject):
    """Callbacks run on the UI thread. A job is cancelled when its owner is destroyed."""

    changed = Signal()  # a job that is not quiet began, advanced or ended
    failed = Signal(str)  # on bad input, with no on_error of its own

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.active: list[Job] = []
        self.engine = EngineGate(self.start, self)
        self._closed = False

    def start(
        self,
        title: str,
        work: Callable[[JobWatch], _Result],
        *,
        on_done: Callable[[_Result], object] | None = None,
        owner: QObject | None = None,
        **options: Unpack[Options],
    ) -> Job:
        needs_engine = options.get("needs_engine", True)
        if needs_engine:
            self.engine.prepare()
        callbacks = Callbacks(
            options.get("on_error") or (lambda error: self._report(title, error)),
            on_done,
            options.get("on_partial"),
            options.get("on_progress"),
            options.get("on_end"),
        )
        job = Job(
            title,
            work,
            callbacks,
            owner=self if owner is None else owner,
            quiet=options.get("quiet", False),
            writes=options.get("writes", False),
            gives_way=options.get("gives_way", True),
            may_start=lambda: self._may_start(needs_engine),
            on_change=self._note,
            parent=self,
        )
        self.active.append(job)
        if job.quiet or not needs_engine:  # others start a frame later, so as not to slow this one
            job.start_if_allowed()
        if self._closed:
            job.abandon(0)
        self._note(job)
        return job

    def shutdown(self) -> None:
        """Cancel everything, wait for the threads, and start nothing more."""
        self._closed = True
        deadline = time.monotonic() + _SHUTDOWN_SECONDS
        for job in self.active:
            job.cancel()
        for job in list(self.active):
            job.abandon(max(0.0, deadline - time.monotonic()))

    def _may_start(self, needs_engine: bool) -> bool:
        if self._closed or (needs_engine and self.engine.broken):
            raise Cancelled
        return self.engine.ready or not needs_engine

    def _note(self, job: Job) -> None:
        if not job.running and job in self.active:
            self.active.remove(job)
        if not job.quiet:
            self.changed.emit()

    def _report(self, title: str, error: Exception) -> None:
        if not isinstance(error, ValueError | OSError):
            raise error
        self.failed.emit(f"{title}: {explain(error)}")


class Latest:
    """Runs one job at a time: each start cancels the one before."""

    def __init__(self, jobs: Jobs, owner: QObject | None = None) -> None:
        self._jobs = jobs
        self._owner = owner
        self._job: Job | None = None

    @property
    def running(self) -> bool:
        return self._job is not None and self._job.running and not self._job.cancelled

    def start(
        self,
        title: str,
        work: Callable[[JobWatch], _Result],
        *,
        on_done: Callable[[_Result], object] | None = None,
        **options: Unpack[Options],
    ) -> Job:
        self.cancel()
        self._job = self._jobs.start(title, work, on_done=on_done, owner=self._owner, **options)
        return self._job

    def cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()
