"""A real Neo4j for the tests: the one at NEO4J_URI, else a managed one for each worker."""

import os
import subprocess
import sys
import uuid
from dataclasses import replace

import pytest
from chromium import chromium, page_in_chromium  # noqa: F401

import graphkb
from graphkb.language.lexicon import load_lexicon
from graphkb.runtime import settings
from graphkb.runtime.connection import connect
from graphkb.store.lean import import_driver

import_driver()  # as the command line does, so that no query here can be given a numpy value


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers():
    """Some tests list or change all that a server holds, so a given server gets one process."""
    return 0 if os.environ.get("NEO4J_URI") else None


@pytest.fixture(scope="session", autouse=True)
def _lasting_plans():
    """The tests' databases fill and empty all the time, and each plan would be made anew."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(settings._FIXED, "dbms.cypher.min_replan_interval", "1h")
        yield


@pytest.fixture(scope="session", autouse=True)
def _empty_home(tmp_path_factory):
    """A purge restarts a server that it finds in the home, and the tests share theirs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHKB_HOME", str(tmp_path_factory.mktemp("empty")))
        yield


@pytest.fixture(scope="session")
def connection(tmp_path_factory):
    if os.environ.get("NEO4J_URI"):
        yield connect()
        return
    server = graphkb.ManagedServer(tmp_path_factory.mktemp("home"))
    try:
        yield replace(server.start(), home=None)  # or each purge would restart it
    finally:
        server.stop()


@pytest.fixture(scope="session")
def kb(connection):
    with graphkb.GraphKB(connection) as opened:
        yield opened


@pytest.fixture(scope="session")
def cypher(connection):
    """Runs a query as a user would, and returns its rows as tuples."""
    import neo4j

    auth = connection.username, connection.password
    with neo4j.GraphDatabase.driver(
        connection.uri, auth=auth, telemetry_disabled=True, notifications_min_severity="OFF"
    ) as driver:

        def run(query, **parameters):
            result = driver.execute_query(query, parameters, database_=connection.database)
            return [tuple(record.values()) for record in result.records]

        yield run


@pytest.fixture
def new_name(kb):
    """Hands out unused names, and drops what was built under them."""
    prefix = f"test-{uuid.uuid4().hex[:8]}"
    numbers = iter(range(1000))
    yield lambda: f"{prefix}-{next(numbers)}"
    for info in kb.list():
        if info.name.startswith(prefix) and "~" not in info.name:  # those go with their owner
            kb.drop(info.name)


@pytest.fixture
def build(kb, new_name):
    def run(documents=(), *, root="threat", **options):
        name = new_name()
        kb.build(name, documents, root=root, **options)
        return kb.taxonomy(name)

    return run


@pytest.fixture(scope="session")
def environment(connection):
    login = {
        "NEO4J_URI": connection.uri,
        "NEO4J_USERNAME": connection.username,
        "NEO4J_PASSWORD": connection.password,
    }
    return os.environ | login


@pytest.fixture(scope="session")
def cli(environment):
    """Runs the real command in a process of its own, and checks its exit status."""

    def run(*arguments, status=0, **variables):
        done = subprocess.run(
            [sys.executable, "-m", "graphkb", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
            env=environment | variables,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()
