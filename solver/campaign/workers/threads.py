"""Running jobs on this machine."""

from collections.abc import Callable, Generator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from tilewright.solver.watch import Watch

Task = TypeVar("Task")
Result = TypeVar("Result")
Job = Callable[[Task, int, Watch], Result]  # given its task, its number of threads and a watch

POLL_SECONDS = 0.1


def on_threads(
    threads: int | None, job: Job[Task, Result], tasks: Mapping[int, Task], watch: Watch
) -> Generator[tuple[int, Result]]:
    """A level to a thread; when there are fewer levels than threads, they share them out."""
    from tilewright.solver.batch import all_cores  # it brings Numba with it

    threads = threads or all_cores()
    each = max(1, threads // len(tasks))
    waiting, stop = iter(tasks.items()), Watch()
    running: dict[Future[Result], int] = {}
    with ThreadPoolExecutor(threads, thread_name_prefix="campaign") as pool:
        try:
            while True:
                for key, task in islice(waiting, 2 * threads - len(running)):
                    running[pool.submit(job, task, each, stop)] = key
                if not running:
                    return
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
                watch.check()
        finally:
            stop.cancel()
            pool.shutdown(cancel_futures=True)
