"""Training runs in processes of their own, so that no crash of one reaches the caller.

Closing a process's standard input asks it to save a checkpoint and leave. The same happens by
itself if the caller dies, so no training is ever left running unseen.
"""

import os
import subprocess
import time
from collections import Counter
from collections.abc import Sequence

from tilewright.levels.atomic import write_atomic
from tilewright.solver.launch import start_module
from tilewright.solver.learning import warmup
from tilewright.solver.learning.runs import Report, Run, State
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_POLL_SECONDS = 0.25
_GRACE_SECONDS = 20


def train(
    runs: Sequence[Run],
    *,
    at_once: int | None = None,
    watch: Watch | None = None,
) -> list[Report]:
    """Train the unfinished runs, each on one thread. Cancelling stops them at a checkpoint."""
    from tilewright.solver.batch import all_cores

    watch = watch or Watch()
    reports = {run: run.report() for run in runs}
    waiting = list(reports)
    active: list[_Trainer] = []
    warmup.prepare(watch)  # once for all, and outside their budgets
    try:
        while waiting or active:
            while waiting and len(active) < (at_once or all_cores()):
                run = waiting.pop(0)
                reports[run] = run.report()  # another process may have finished it meanwhile
                if reports[run].state is not State.FINISHED:
                    active.append(_Trainer(run))
            time.sleep(_POLL_SECONDS)
            for trainer in list(active):
                if trainer.ended():
                    active.remove(trainer)
                reports[trainer.run] = trainer.run.report()
            spent = sum(report.spent for report in reports.values()) / len(reports)
            watch.report(spent, _standing(list(reports.values())))
    finally:
        for trainer in active:
            trainer.ask_to_stop()
        for trainer in active:
            trainer.wait()
    return list(reports.values())


def _standing(reports: Sequence[Report]) -> str:
    states = Counter(report.state for report in reports)
    if not states[State.TRAINING]:
        return "starting"
    if len(reports) == 1 and reports[0].curve:
        return f"episode reward {reports[0].last.reward:.3g}"
    return f"{states[State.FINISHED]} of {counted(len(reports), 'run')} finished"


class _Trainer:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._log = run.folder / "log.txt"
        run.failure_path.unlink(missing_ok=True)
        settings = os.environ | {"OMP_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"}
        with self._log.open("wb") as log:
            folder = str(run.folder.resolve())
            self._process = start_module(
                f"{__package__}.training", folder, output=log, env=settings
            )

    def ended(self) -> bool:
        status = self._process.poll()
        if status is None:
            return False
        self.ask_to_stop()
        if status != 0:
            said = self._log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
            cause = said[-1] if said and status > 0 else f"the process died with status {status}"
            write_atomic(self.run.failure_path, cause)
        return True

    def ask_to_stop(self) -> None:
        if self._process.stdin is not None:
            self._process.stdin.close()

    def wait(self) -> None:
        # One that has not taken its lock is still loading torch, and has nothing to save.
        try:
            self._process.wait(_GRACE_SECONDS if self.run.is_training() else 0)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
