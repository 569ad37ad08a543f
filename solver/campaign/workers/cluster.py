"""Running jobs on a Dask cluster, which is an optional extra."""

import logging
import queue
import re
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.elements import Element
from tilewright.solver.campaign.workers.threads import POLL_SECONDS, Job
from tilewright.solver.certificates import SOLVER_VERSION
from tilewright.solver.extras import how_to_install
from tilewright.solver.watch import Cancelled, Watch

Task = TypeVar("Task")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 120  # with no worker at all, so that a lost one can be restarted
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):\d{1,5}")
_ROLL_CALL_SECONDS = 1
_QUEUED = 4  # tasks sent ahead for each thread of the cluster
_LOGS = "distributed", "distributed.client"  # Dask gives each a level of its own
_TRAITS = frozenset(Element.__dataclass_fields__)


class ClusterError(ValueError):
    """The cluster cannot do the work, and the message says why."""


def on_cluster(
    address: str, job: Job[Task, Result], tasks: Mapping[int, Task], watch: Watch
) -> Generator[tuple[int, Result]]:
    """Dask itself gives a lost worker's tasks to another."""
    with _connected(address) as client:
        checked = _version_check((RULES_VERSION, SOLVER_VERSION), _TRAITS)
        for worker, fault in client.run(checked).items():
            if fault:
                raise ClusterError(f"the worker at {worker} {fault}")
        waiting, crew, done = iter(tasks.items()), _Crew(client, address), 0
        running: dict[Any, int] = {}
        finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        while True:
            room = _QUEUED * max(1, crew.threads()) - len(running)
            for key, task in islice(waiting, max(0, room)):
                future = client.submit(_run, checked, job, task, pure=False)
                running[future] = key
                future.add_done_callback(finished.put)
            if not running:
                return
            watch.check()
            if not crew.threads():
                watch.report(done / len(tasks), f"Waiting for a worker at {address}")
            try:
                future = finished.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            done += 1
            yield running.pop(future), future.result(timeout=PATIENCE_SECONDS)


def _version_check(ours: tuple[int, int], traits: frozenset[str]) -> Callable[[], str]:
    # A closure travels as code, so it runs even where Tilewright is missing or differs.
    def fault() -> str:
        try:
            from tilewright.engine import certificate
            from tilewright.solver import certificates
        except ImportError:
            return "does not have Tilewright installed"
        theirs = certificate.RULES_VERSION, certificates.SOLVER_VERSION
        for part, there, here in zip(("rules", "solver"), theirs, ours, strict=True):
            if there != here:
                return (
                    f"has {part} version {there} and this machine has {here}, so its results "
                    "would differ; install the same Tilewright on both"
                )
        try:
            from tilewright.engine.elements import Element
        except ImportError:
            return "has a Tilewright from before rulebooks; install the same one on both"
        # It would unpickle a trait that it does not know, and play without it.
        if unknown := sorted(traits - Element.__dataclass_fields__.keys()):
            return f"does not know the trait {unknown[0]}; install the same Tilewright on both"
        return ""

    return fault


def _run(checked: Callable[[], str], job: Job[Task, Result], task: Task) -> Result:
    if fault := checked():  # it may have joined after the work began
        from distributed import get_worker

        raise ClusterError(f"the worker at {get_worker().address} {fault}")
    return job(task, 1, Watch())


class _Crew:
    """How many threads the cluster has, asked now and then."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads, self._asked, self._seen = 0, -float("inf"), time.monotonic()

    def threads(self) -> int:
        if time.monotonic() - self._asked > _ROLL_CALL_SECONDS:
            self._threads, self._asked = sum(self._client.nthreads().values()), time.monotonic()
            if self._threads:
                self._seen = self._asked
            elif self._asked - self._seen > PATIENCE_SECONDS:
                raise ClusterError(
                    f"the scheduler at {self._address} has no workers; "
                    f"start some with: dask worker {self._address}"
                )
        return self._threads


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise ClusterError(f"a cluster needs Dask. {how_to_install('cluster')}") from None
    if not _ADDRESS.fullmatch(address):  # Dask would leave a half-made client that hangs at exit
        raise ClusterError(
            f"{address!r} is not a scheduler's address; write it like tcp://host:8786"
        )
    connect: Callable[..., Any] = distributed.Client
    with _unlogged():
        try:
            client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterError(
                f"no Dask scheduler answers at {address} ({error}); check that it is running"
            ) from None
        try:
            yield client
        except distributed.KilledWorker:
            raise ClusterError(
                "one worker after another died on the same level; see the workers' logs"
            ) from None
        except Exception as error:
            # A client that has given up on its scheduler raises whatever it trips over.
            lost = isinstance(error, OSError | CancelledError) or client.status != "running"
            if not lost or isinstance(error, Cancelled):
                raise
            raise ClusterError(f"the scheduler at {address} was lost; start it again") from None
        finally:
            client.close()


@contextmanager
def _unlogged() -> Iterator[None]:
    """Dask logs a traceback for each thing that a lost scheduler breaks."""
    levels = {log: log.level for log in map(logging.getLogger, _LOGS)}
    for log in levels:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)
