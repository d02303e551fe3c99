"""Takes a managed server from any state to answering queries. The caller holds its lock."""

import re
import secrets
import shutil
import time
from pathlib import Path

import psutil

from graphkb.errors import ServerError
from graphkb.model.progress import Progress
from graphkb.runtime import java, processes
from graphkb.runtime.browser import install_browser
from graphkb.runtime.layout import Layout, State, write_private
from graphkb.runtime.ports import free_ports
from graphkb.runtime.settings import configuration

_ATTEMPTS = 3
_TIMEOUT_SECONDS = 300
# Bolt accepts connections some seconds before queries are answered; this line comes after both.
_STARTED = re.compile(rb"INFO\s+Started\.\s*$", re.MULTILINE)
_PORT_TAKEN = b"already in use"


def bring_up(layout: Layout, progress: Progress) -> State:
    """Start the server, or see through a start whose command was killed."""
    if state := _resume(layout, progress):
        return state
    jars = java.install_neo4j(progress)
    browser = install_browser(jars, layout, progress)
    with progress.task("Starting Neo4j"):
        for _ in range(_ATTEMPTS):
            if state := _launch(jars, browser, layout):
                return state
            # Another program can take a port between our choosing it and Neo4j binding it.
            if _PORT_TAKEN not in layout.log.read_bytes():
                break
    raise ServerError(f"Neo4j stopped while starting. See {layout.log} for the cause.")


def _resume(layout: Layout, progress: Progress) -> State | None:
    process = processes.find_server(layout.root)
    if process is None:
        return None
    state = layout.read_state()
    if state.starting and layout.log.exists():
        with progress.task("Starting Neo4j"):
            return _await_ready(process, layout)
    # It is half stopped, or the record of its ports is lost.
    processes.end(process, layout.stop_request)
    return None


def _launch(jars: Path, browser: Path, layout: Layout) -> State | None:
    ports = free_ports(layout.read_state().ports)
    write_private(layout.configuration, configuration(ports))
    _prepare_data(jars, layout)
    layout.write_state(State(ports, starting=True))
    return _await_ready(java.launch_server(jars, browser, layout), layout)


def _prepare_data(jars: Path, layout: Layout) -> None:
    # A first start that was killed leaves half a store, which never held any of the user's data.
    if layout.unfinished.exists() and not _has_started(layout):
        shutil.rmtree(layout.data, ignore_errors=True)
    if layout.data.exists():
        layout.unfinished.unlink(missing_ok=True)
        layout.read_password()  # if it is lost, fail now and not after a useless start
        return
    layout.log.unlink(missing_ok=True)
    layout.unfinished.touch(mode=0o600)
    if not layout.password.exists():
        write_private(layout.password, secrets.token_hex(16) + "\n")
    java.set_initial_password(jars, layout)


def _has_started(layout: Layout) -> bool:
    return layout.log.exists() and _STARTED.search(layout.log.read_bytes()) is not None


def _await_ready(process: psutil.Process, layout: Layout) -> State | None:
    """Record and return the state of the ready server, or None if it exits first."""
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while processes.is_alive(process):
        if _has_started(layout):
            layout.unfinished.unlink(missing_ok=True)
            state = State(layout.read_state().ports, process.pid)
            layout.write_state(state)
            return state
        if time.monotonic() > deadline:
            processes.end(process, layout.stop_request)
            raise ServerError(
                f"Neo4j did not start in {_TIMEOUT_SECONDS} seconds. "
                f"See {layout.log} for the cause."
            )
        time.sleep(processes.POLL_SECONDS)
    return None
