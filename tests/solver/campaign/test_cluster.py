"""A real scheduler and real worker processes, all on loopback."""

import logging
import socket
import subprocess
import sys

import pytest

from tilewright.engine.certificate import RULES_VERSION
from tilewright.levels import save
from tilewright.solver.campaign.certify import certify
from tilewright.solver.campaign.rate import rate_each
from tilewright.solver.campaign.verify import verify
from tilewright.solver.campaign.workers import Workers, cluster
from tilewright.solver.campaign.workers.cluster import ClusterError
from tilewright.solver.certificates import SOLVER_VERSION
from tilewright.solver.rating.plays import rate
from tilewright.solver.watch import Watch

from support.mill import MILL
from support.packs import contents, quick_pack
from support.studio import studio_pack

distributed = pytest.importorskip("distributed")

WORKER = """
import asyncio, sys
from distributed import Worker
{setup}
async def main():
    async with Worker(
        sys.argv[1], nthreads=1, host="127.0.0.1", local_directory=sys.argv[2],
        dashboard=False, dashboard_address="127.0.0.1:0",
    ) as worker:
        await worker.finished()
asyncio.run(main())
"""
SCHEDULER = """
import asyncio
from distributed import Scheduler
async def main():
    async with Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(main())
"""


class Site:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.cluster = distributed.LocalCluster(
            n_workers=0,
            host="127.0.0.1",
            protocol="tcp://",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        )
        self.workers = Workers(cluster=self.cluster.scheduler_address)

    def start(self, count, setup=""):
        command = [sys.executable, "-c", WORKER.format(setup=setup), self.workers.cluster]
        for _ in range(count):
            process = subprocess.Popen([*command, self.folder], stderr=subprocess.DEVNULL)
            self.processes.append(process)
        with distributed.Client(self.workers.cluster, set_as_default=False) as client:
            client.wait_for_workers(len(self.processes), timeout=300)

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
        self.cluster.close()


@pytest.fixture
def site(tmp_path):
    made = Site(tmp_path)
    yield made
    made.close()


def test_a_cluster_that_loses_a_worker_gives_the_certificates_of_threads(tmp_path, site):
    here, there = quick_pack(tmp_path / "here", 24), quick_pack(tmp_path / "there", 24)
    certify(here)
    site.start(2)
    lost = []

    def kill_midway(_, step):
        if step.startswith("6 of 24"):
            site.processes[0].kill()
            lost.append(site.processes[0].wait())

    certify(there, workers=site.workers, watch=Watch(kill_midway))
    assert lost
    assert contents(there.folder) == contents(here.folder)
    assert verify(there, plays=20, workers=site.workers) == verify(here, plays=20)


def test_a_cluster_certifies_a_pack_with_a_rulebook_and_flow_as_threads_do(tmp_path, site):
    here, there = studio_pack(tmp_path / "here"), studio_pack(tmp_path / "there")
    for pack in (here, there):
        save(MILL, pack.path_of(1))
    site.start(1)
    certify(here)
    certify(there, workers=site.workers)
    assert there.level(0).certificate and there.level(1).certificate
    rated = {}
    rate_each(2, there.level, rated.__setitem__, plays=20, workers=site.workers)
    assert rated == {index: rate(here.level(index), plays=20) for index in range(2)}
    assert contents(there.folder) == contents(here.folder)


def test_a_worker_that_lacks_a_trait_is_refused():
    assert cluster._version_check((RULES_VERSION, SOLVER_VERSION), frozenset({"glows"}))() == (
        "does not know the trait glows; install the same Tilewright on both"
    )


def test_a_worker_with_other_rules_is_refused(tmp_path, site):
    pack = quick_pack(tmp_path / "pack", 1)
    site.start(1, "from tilewright.engine import certificate; certificate.RULES_VERSION = 99")
    with pytest.raises(ClusterError, match=r"worker at tcp://127\S+ has rules version 99"):
        certify(pack, workers=site.workers)
    assert pack.level(0).certificate is None


def test_a_scheduler_without_workers_is_given_up_on(tmp_path, site, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0)
    with pytest.raises(ClusterError, match="has no workers"):
        certify(quick_pack(tmp_path / "pack", 1), workers=site.workers)


def test_the_wait_for_a_first_worker_is_told(tmp_path, site):
    steps = []

    def hire(_, step):
        if step.startswith("Waiting for a worker") and not steps:
            steps.append(step)
            site.start(1)

    pack = quick_pack(tmp_path / "pack", 1)
    certify(pack, workers=site.workers, watch=Watch(hire))
    assert steps and pack.level(0).certificate


def test_a_scheduler_lost_midway_is_a_clear_error(tmp_path, site):
    def close(_, step):
        if step.startswith("1 of"):
            site.cluster.close()

    site.start(1)
    pack = quick_pack(tmp_path / "pack", 12)
    with pytest.raises(ClusterError, match="was lost"):
        certify(pack, workers=site.workers, watch=Watch(close))
    assert any(pack.level(index).certificate for index in range(12))


def test_a_killed_scheduler_is_told_of_once(tmp_path, caplog, monkeypatch):
    pack, command = quick_pack(tmp_path / "pack", 1), [sys.executable, "-c", SCHEDULER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            address = process.stdout.readline().decode().strip()
            for name in ("distributed", "distributed.client"):  # neither passes its lines on
                monkeypatch.setattr(logging.getLogger(name), "handlers", [caplog.handler])
            watch = Watch(lambda _, step: step.startswith("Waiting") and process.kill())
            with pytest.raises(ClusterError, match="was lost"):
                certify(pack, workers=Workers(cluster=address), watch=watch)
        finally:
            process.kill()
    assert caplog.records == []


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    pack = quick_pack(tmp_path / "pack", 1)
    with socket.socket() as unused:  # ours, and not listening
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        done = cli("certify", pack.folder, "--cluster", address, "--json")
    assert done.status == 2
    assert f"no Dask scheduler answers at {address}" in done.line["error"]


@pytest.mark.parametrize("address", ["not an address", "127.0.0.1", "ftp://127.0.0.1:21"])
def test_a_malformed_address_is_refused_before_connecting(tmp_path, address):
    with pytest.raises(ClusterError, match="not a scheduler's address"):
        certify(quick_pack(tmp_path / "pack", 1), workers=Workers(cluster=address))
