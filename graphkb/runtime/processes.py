"""Recognises and ends the Java process of a managed server."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

_GRACE_SECONDS = 60
POLL_SECONDS = 0.05
LAUNCHER = "Stoppable"  # the Java class in launcher/


def home_argument(root: Path) -> str:
    """The argument that gives Neo4j its folder, and so tells its process from all others."""
    return f"--home-dir={root}"


def server_process(root: Path, pid: int | None) -> psutil.Process | None:
    """Process ``pid`` if it is the server of ``root``; the number may have been reused."""
    if pid:
        with suppress(psutil.Error, ValueError):
            process = psutil.Process(pid)
            if home_argument(root) in process.cmdline():
                return process
    return None


def find_server(root: Path) -> psutil.Process | None:
    """The server of ``root``, even if its pid was never recorded or the record is lost."""
    return next(filter(None, (server_process(root, pid) for pid in psutil.pids())), None)


def is_alive(process: psutil.Process) -> bool:
    """Whether ``process`` runs. In a container, a dead one may stay a zombie for good."""
    try:
        if not process.is_running():
            return False
        # The first thread turns zombie while others still hold the ports and the store's lock.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def end(process: psutil.Process, request: Path) -> None:
    """Ask ``process`` to shut down by making the file ``request``, and kill it if it does not."""

    def ask() -> None:
        if LAUNCHER in process.cmdline():
            with suppress(OSError):  # on a full disk
                return request.touch()
        return process.terminate()

    for signal in (ask, process.kill):
        with suppress(psutil.NoSuchProcess):
            signal()
        deadline = time.monotonic() + _GRACE_SECONDS
        while time.monotonic() < deadline:
            if not is_alive(process):
                return
            time.sleep(POLL_SECONDS)
