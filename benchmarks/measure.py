"""Runs a command and watches its time and memory."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from graphkb import ManagedServer


class Cost(NamedTuple):
    """Peaks of resident memory, in GB. The client's includes its workers."""

    seconds: float
    client: float
    total: float
    output: str


@contextmanager
def scratch_server() -> Iterator[int]:
    """Points graphkb at a new, running server, and yields its process id."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NEO4J_URI", None)
        os.environ["GRAPHKB_HOME"] = home
        server = ManagedServer(Path(home))
        server.start()
        try:
            yield server.status().pid or 0
        finally:
            server.stop()


def graphkb(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "graphkb", *map(str, arguments)]


@contextmanager
def watched(pid: int, server: int | None = None) -> Iterator[list[tuple[float, float]]]:
    """A process's memory, alone and with the server's: at first, and ten times a second."""
    peaks, over = list[tuple[float, float]](), threading.Event()

    def look() -> None:
        peaks.append((own := _resident(pid), own + (_resident(server) if server else 0)))

    def watch() -> None:
        while not over.wait(0.1):
            look()

    look()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peaks
    finally:
        over.set()


def measure(command: Sequence[object], server: int | None = None) -> Cost:
    arguments, start = list(map(str, command)), time.perf_counter()
    with (
        subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as process,
        watched(process.pid, server) as peaks,
    ):
        output, _ = process.communicate()
        seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"{' '.join(arguments)} ended with status {process.returncode}")
    return Cost(seconds, max(own for own, _ in peaks), max(both for _, both in peaks), output)


def _resident(pid: int) -> float:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        # A server that this process has started is counted apart.
        workers = [p for p in process.children(True) if p.name() != "java"]
        return sum(p.memory_info().rss for p in [process, *workers]) / 1e9
    return 0.0
