"""These harm their server, so they have one of their own."""

import random
import threading
import time
from contextlib import contextmanager
from http.server import HTTPServer
from socketserver import BaseRequestHandler
from urllib.parse import urlsplit

import kills
import neo4j
import psutil
import pytest
from serving import Caller, serving

from graphkb import GraphKB, ManagedServer
from graphkb.errors import ServerError
from graphkb.model.statements import statement
from graphkb.runtime import processes, settings
from graphkb.serve.keeping import PATIENCE

_TRIES = range(5)  # a kill can come too late, and then another is tried


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    own = ManagedServer(tmp_path_factory.mktemp("faults"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(settings._FIXED, "db.lock.acquisition.timeout", "3s")
        try:
            yield own
        finally:
            own.stop()


@pytest.fixture(scope="module")
def trial(server):
    return kills.Trial(server.start(), server.home)


@pytest.mark.parametrize("seed", [1, 5])
def test_a_killed_client_loses_nothing(trial, seed):
    rng = random.Random(seed)
    assert any(trial.kill_client(rng) != "finished" for _ in _TRIES)


def test_a_busy_taxonomy_exits_with_4(cli, trial):
    name, login = trial.copy(), trial.connection
    auth = login.username, login.password
    with (
        neo4j.GraphDatabase.driver(login.uri, auth=auth, telemetry_disabled=True) as driver,
        driver.session() as session,
        session.begin_transaction() as holder,
    ):
        holder.run(statement("update/lock"), taxonomy=name).consume()
        done = cli("update", name, status=4, NEO4J_URI=login.uri, NEO4J_PASSWORD=login.password)
    assert "Try again" in done.stderr


@pytest.mark.parametrize("seed", [1])
def test_a_killed_server_loses_nothing(server, trial, seed):
    rng = random.Random(seed)
    assert any(trial.kill_server(server, rng, together=1) != ["finished"] for _ in _TRIES)


def test_a_server_that_cannot_write_says_so_and_loses_nothing(server, trial):
    name = trial.copy()
    log = max((server.home / "neo4j/data/transactions/neo4j").glob("neostore.transaction.db.*"))
    room = log.stat().st_size + 30_000
    psutil.Process(server.status().pid).rlimit(psutil.RLIMIT_FSIZE, (room, room))
    with GraphKB(trial.connection) as kb, pytest.raises(ServerError, match="disk may be full"):
        kb.taxonomy(name).update(kills.NEW, corrections=True)
    server.stop()
    trial.connection = server.start()
    assert trial.recover(name) != "finished"


@contextmanager
def hanging_up(port):
    with HTTPServer(("127.0.0.1", port), BaseRequestHandler) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        yield
        other.shutdown()


def settled(listener):
    listener.bench.keeper._seeking.join()
    return Caller(listener.address).ask("/taxonomies")


def test_the_workbench_starts_a_server_that_died_and_leaves_one_that_was_stopped(server):
    """It comes last, since the server ends on another port."""
    with GraphKB(first := server.start(), patience=PATIENCE) as kb, serving(kb) as listener:
        caller = Caller(listener.address)
        assert caller.ask("/taxonomies").ok

        (process := psutil.Process(server.status().pid)).kill()
        while processes.is_alive(process):
            time.sleep(processes.POLL_SECONDS)
        with hanging_up(urlsplit(first.uri).port):
            with server._turn(kb._progress):  # as a purge holds it, while it restarts Neo4j
                reply = caller.ask("/taxonomies")
                assert reply.status_code == 503 and "goes on when" in reply.text
                assert not server.status().running
            assert settled(listener).ok
        assert server.status().bolt_uri != first.uri

        server.stop()
        assert caller.ask("/taxonomies").status_code == 503
        reply = settled(listener)
        assert reply.status_code == 503 and "graphkb server start" in reply.text
        assert not server.status().running
