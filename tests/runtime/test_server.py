"""The managed server, for real. The tests share one home, because each start takes seconds."""

import http.client
import json
import os
import socket
import stat
import subprocess
import sys
import time
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit

import neo4j
import psutil
import pytest

from graphkb.errors import ServerError
from graphkb.model import Connection
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime import processes
from graphkb.runtime.connection import connect
from graphkb.runtime.java import install_neo4j
from graphkb.runtime.layout import Layout
from graphkb.runtime.ports import Ports, free_ports
from graphkb.runtime.server import ManagedServer

START = """
import pathlib, sys
from graphkb.runtime.server import ManagedServer
print(ManagedServer(pathlib.Path(sys.argv[1])).start().uri)
"""


class Notes(Progress):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


def query(login, text):
    auth = (login.username, login.password)
    driver = neo4j.GraphDatabase.driver(login.uri, auth=auth, telemetry_disabled=True)
    with driver, driver.session() as session:
        # Unlike execute_query this does not retry, so it fails if start() returned too soon.
        return session.run(text).values()


def start_command(server):
    return subprocess.Popen(
        [sys.executable, "-c", START, str(server.home)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def kill_command_when(command, condition):
    while not condition():
        assert command.poll() is None, command.communicate()[0]
        time.sleep(0.02)
    command.kill()
    command.communicate()


def kill_server(server):
    process = psutil.Process(server.status().pid)
    process.kill()
    while processes.is_alive(process):
        time.sleep(0.02)


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    """Kill a first start while it creates the store, then run two commands at once."""
    install_neo4j(QUIET)
    server = ManagedServer(tmp_path_factory.mktemp("server") / "my hôme")
    try:
        store = Layout(server.home).data / "databases" / "system"
        kill_command_when(start_command(server), lambda: any(store.glob("neostore*")))
        kill_server(server)
        commands = [start_command(server), start_command(server)]
        # This would never end if the server held on to the commands' pipes.
        yield server, [(c.communicate(timeout=400)[0], c.returncode) for c in commands]
    finally:
        server.stop()


@pytest.fixture
def server(first_start):
    first_start[0].start()
    return first_start[0]


def test_two_commands_after_a_killed_first_start_share_one_server(first_start):
    server, outcomes = first_start
    login = server.start()
    assert outcomes == [(login.uri + "\n", 0)] * 2
    assert query(login, "RETURN 1") == [[1]]


def test_starting_a_running_server_changes_and_says_nothing(server):
    before, progress = server.status(), Notes()
    assert server.start(progress).uri == before.bolt_uri
    assert server.status() == before
    assert progress.notes == []


def test_it_listens_on_two_loopback_ports_only(server):
    status = server.status()
    sockets = psutil.Process(status.pid).net_connections("inet")
    bound = [s.laddr for s in sockets if not s.raddr]
    addresses = [ip_address(address.ip) for address in bound]
    assert all((getattr(a, "ipv4_mapped", None) or a).is_loopback for a in addresses)
    assert {address.port for address in bound} == {
        urlsplit(status.bolt_uri).port,
        urlsplit(status.browser_url).port,
    }


def test_the_settings_are_in_force(server):
    expected = {
        "dbms.usage_report.enabled": "false",
        "server.bolt.telemetry.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.security.auth_enabled": "true",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "server.memory.pagecache.size": "256.00MiB",
        "db.lock.acquisition.timeout": "10m",
    }
    settings = dict(query(server.start(), "SHOW SETTINGS YIELD name, value"))
    assert {name: settings[name] for name in expected} == expected


def test_neo4js_default_password_is_refused(server):
    with pytest.raises(neo4j.exceptions.AuthError):
        query(replace(server.start(), password="neo4j"), "RETURN 1")


def test_the_password_is_not_on_show(server):
    status, login = server.status(), server.start()
    process = psutil.Process(status.pid)
    shown = [status, login, process.cmdline(), process.environ(), status.log_file.read_text()]
    assert login.password == status.password_file.read_text().strip()
    assert login.password not in repr(shown)


def test_only_the_user_can_read_the_home(server):
    status = server.status()
    layout = Layout(server.home)
    private = [server.home, layout.root, layout.data, status.password_file, status.log_file]
    assert [path for path in private if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_it_is_detached_from_the_terminal(server):
    pid = server.status().pid
    assert os.getsid(pid) == pid


def test_browser_is_served_and_may_reach_nothing_else(server):
    status = server.status()
    url = urlsplit(status.browser_url)
    client = http.client.HTTPConnection(url.hostname, url.port)
    client.request("GET", url.path)
    response = client.getresponse()
    page, policy = response.read(), response.getheader("Content-Security-Policy")
    client.close()
    assert b"Neo4j Browser" in page
    assert "script-src 'self';" in policy
    assert status.bolt_uri.replace("bolt:", "ws:") in policy


def test_connect_uses_the_managed_server_by_default(server, monkeypatch):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    monkeypatch.setenv("GRAPHKB_HOME", str(server.home))
    assert connect() == server.start()


def test_it_recovers_from_a_crash_a_taken_port_and_a_killed_command(server):
    query(server.start(), "CREATE (:Kept)")
    before, progress = server.status(), Notes()
    kill_server(server)
    assert not server.status().running

    with socket.create_server(("127.0.0.1", urlsplit(before.bolt_uri).port)):
        kill_command_when(start_command(server), lambda: server.status().running)
        orphan = server.status().pid
        login = server.start(progress)

    after = server.status()
    assert query(login, "MATCH (n:Kept) RETURN count(n)") == [[1]]
    assert after.pid == orphan
    assert after.bolt_uri != before.bolt_uri
    assert urlsplit(after.browser_url).port == urlsplit(before.browser_url).port
    assert ["graphkb server stop" in note for note in progress.notes] == [True]


def test_stop_is_clean_without_signals_and_with_a_damaged_record(server, monkeypatch):
    monkeypatch.setattr(psutil.Process, "terminate", psutil.Process.kill)  # as on Windows
    process = psutil.Process(server.status().pid)
    Layout(server.home).state.write_text("{")
    assert server.stop()
    assert not processes.is_alive(process)
    assert "Stopped." in server.status().log_file.read_text()
    assert not server.stop()


def test_a_reused_pid_is_not_taken_for_the_server(tmp_path):
    server, layout = ManagedServer(tmp_path), Layout(tmp_path)
    layout.create()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        record = {"bolt": 0, "http": 0, "pid": other.pid, "starting": False}
        layout.state.write_text(json.dumps(record))
        assert not server.status().running
        assert not server.stop()
        other.communicate(b"\n")
    assert other.returncode == 0


def test_status_and_stop_create_no_home(tmp_path):
    server = ManagedServer(tmp_path / "home")
    assert not server.status().running
    assert not server.stop()
    assert not server.home.exists()


def test_a_lost_password_is_reported_and_the_data_kept(tmp_path):
    data = Layout(tmp_path).data
    data.mkdir(parents=True)
    with pytest.raises(ServerError, match=r"password file .* is missing"):
        ManagedServer(tmp_path).start()
    assert data.exists()


def test_a_home_that_is_a_file_is_reported(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(ServerError, match="GRAPHKB_HOME"):
        ManagedServer(tmp_path / "home").start()


def test_free_ports_are_kept():
    ports = free_ports(Ports())
    assert 0 != ports.bolt != ports.http != 0
    assert free_ports(ports) == ports


def test_connect_prefers_the_server_in_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHKB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NEO4J_URI", "bolt://example.invalid")
    monkeypatch.setenv("NEO4J_PASSWORD", "secret")
    monkeypatch.setenv("NEO4J_DATABASE", "terms")
    monkeypatch.delenv("NEO4J_USERNAME", raising=False)
    assert connect() == Connection("bolt://example.invalid", "neo4j", "secret", "terms")
    assert not (tmp_path / "home").exists()
