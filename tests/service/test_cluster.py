"""A real Dask scheduler and two workers, on loopback."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client
from samples import TERMS, random_corpus, write_jsonl

from graphkb import GraphKB, Progress
from graphkb.errors import InputError, SetupError, UnreachableError
from graphkb.runtime.ports import Ports, free_ports
from graphkb.service import cluster, workers

DOCUMENTS = random_corpus(5, size=150)
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    def __init__(self, stack, folder):
        self._stack, self._folder, self.workers = stack, folder, {}
        self.address = f"tcp://127.0.0.1:{free_ports(Ports(0, 0)).bolt}"
        self._start("scheduler", "--port", self.address.rpartition(":")[2])
        self.client = stack.enter_context(Client(self.address, timeout=60, set_as_default=False))

    def _start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        process = subprocess.Popen(command, cwd=self._folder, stderr=subprocess.DEVNULL)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def with_two_workers(self):
        for name in {"a", "b"} - {n for n, p in self.workers.items() if p.poll() is None}:
            options = ["--name", name, "--nthreads", "2", "--no-nanny"]
            self.workers[name] = self._start("worker", self.address, *options)
        self.client.wait_for_workers(2, timeout=60)
        return self.address

    def kill(self, name):
        self.workers[name].kill()
        self.workers[name].wait()

    def tasks(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)

    def busiest(self):
        def load(dask_scheduler):
            every = dask_scheduler.workers.values()
            return max((len(w.processing) + len(w.has_what), w.name) for w in every)

        return self.client.run_on_scheduler(load)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(stack, tmp_path_factory.mktemp("dask"))


class Midway(Progress):
    """Does something once, when a third of the documents are stored."""

    def __init__(self, act):
        self._act, self._done = act, 0

    @contextmanager
    def task(self, description, total=None):
        def advance(done):
            before, self._done = self._done, self._done + done
            if before < len(DOCUMENTS) / 3 <= self._done:
                self._act()

        yield advance if description == "Extracting evidence" else lambda done: None


def test_a_cluster_gives_the_export_of_a_local_run(dask, build, cli, new_name, tmp_path):
    name, file = new_name(), write_jsonl(tmp_path / "news.jsonl", DOCUMENTS)
    local = build(file, root="malware")
    before = dask.tasks()
    cli("build", name, file, "--root", "malware", "--scheduler", dask.with_two_workers())
    assert cli("export", name, "--history").stdout == cli("export", local.name, "--history").stdout
    assert dask.tasks() >= before + 3  # for the annotations, the counts and the findings


def test_a_worker_that_is_killed_midway_changes_nothing(
    dask, build, connection, new_name, monkeypatch
):
    local, name, lost = build(DOCUMENTS, terms=TERMS), new_name(), []
    monkeypatch.setattr(workers, "_BATCH_DOCUMENTS", 5)

    def kill():
        batches, worker = dask.busiest()
        dask.kill(worker)
        lost.append(batches)

    with GraphKB(connection, progress=Midway(kill)) as kb:
        kb.build(name, DOCUMENTS, root="threat", terms=TERMS, scheduler=dask.with_two_workers())
        assert kb.taxonomy(name).export(history=True) == local.export(history=True)
        assert lost[0] > 0


def test_workers_of_another_release_are_refused(dask, build, monkeypatch):
    monkeypatch.setattr(cluster, "EXTRACTOR_VERSION", -1)
    with pytest.raises(SetupError, match=r"Install .* \(extractor -1\) on all"):
        build(DOCUMENTS, terms=TERMS, scheduler=dask.with_two_workers())


def test_a_run_that_loses_all_workers_stops_and_can_be_resumed(
    dask, build, connection, new_name, monkeypatch
):
    local, name = build(DOCUMENTS, terms=TERMS), new_name()
    for module, setting, value in (
        (workers, "_BATCH_DOCUMENTS", 5),
        (cluster, "_PATIENCE_SECONDS", 1),
        (cluster, "_POLL_SECONDS", 1),
    ):
        monkeypatch.setattr(module, setting, value)
    with GraphKB(connection, progress=Midway(lambda: [*map(dask.kill, "ab")])) as kb:
        with pytest.raises(UnreachableError, match="has no workers"):
            kb.build(name, DOCUMENTS, root="threat", terms=TERMS, scheduler=dask.with_two_workers())
        assert 0 < kb.build(name, DOCUMENTS, root="threat", terms=TERMS).new < len(DOCUMENTS)
        assert kb.taxonomy(name).export(history=True) == local.export(history=True)


@pytest.mark.parametrize(
    ("address", "error"),
    [("tcp://127.0.0.1:{port}", UnreachableError), ("http://127.0.0.1:{port}", InputError)],
)
def test_a_wrong_address_stores_nothing(kb, new_name, monkeypatch, address, error):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 1)
    name, address = new_name(), address.format(port=free_ports(Ports(0, 0)).bolt)
    with pytest.raises(error, match="scheduler"):
        kb.build(name, DOCUMENTS, root="threat", terms=TERMS, scheduler=address)
    assert name not in [info.name for info in kb.list()]
