"""Where a pack's levels are played: on this machine's threads, or on a Dask cluster.

A job is a pure function of its task, so where it ran never shows in its result.
"""

import time
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from tilewright.solver.campaign.workers.threads import Job, on_threads
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    threads: int | None = None  # None is every core
    cluster: str | None = None  # a Dask scheduler's address
    prepare: Callable[[], object] | None = None  # called before this machine plays anything

    def run(
        self,
        job: Job[Task, Result],
        tasks: Mapping[int, Task],
        on_result: Callable[[int, Result], object],
        watch: Watch,
    ) -> None:
        """Hand over each task's result as it finishes, on the calling thread."""
        if not tasks:
            return
        watch.report(0, f"0 of {counted(len(tasks), 'level')}")
        with closing(self._results(job, tasks, watch)) as results:
            started = time.monotonic()
            for done, (key, result) in enumerate(results, 1):
                on_result(key, result)
                step = f"{done:,} of {counted(len(tasks), 'level')}"
                if done < len(tasks):
                    left = (time.monotonic() - started) / done * (len(tasks) - done)
                    watch.report(done / len(tasks), f"{step}, {time_left(left)}")

    def _results(
        self, job: Job[Task, Result], tasks: Mapping[int, Task], watch: Watch
    ) -> Generator[tuple[int, Result]]:
        if self.cluster:
            from tilewright.solver.campaign.workers.cluster import on_cluster

            return on_cluster(self.cluster, job, tasks, watch)
        if self.prepare is not None:
            self.prepare()
        return on_threads(self.threads, job, tasks, watch)


def time_left(seconds: float) -> str:
    if seconds < 57.5:
        return f"about {max(5, 5 * round(seconds / 5))} s left"
    if seconds < 90 * 60:
        return f"about {round(seconds / 60)} min left"
    return f"about {seconds / 3600:.1f} h left"
