"""A workbench in a thread or a process, for tests and benchmarks."""

import subprocess
import sys
import threading
from contextlib import contextmanager

import requests

from graphkb.serve.listening import Listener


@contextmanager
def serving(kb):
    listener = Listener(kb, "tests", port=0)
    (thread := threading.Thread(target=listener.run)).start()
    try:
        yield listener
    finally:
        listener.stop()
        thread.join()


class Caller:
    """Of the workbench at an address with its token. Each thread needs its own."""

    def __init__(self, address, process=None):
        self.address, self.process = address, process
        self._origin, _, self.token = address.partition("/?token=")
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.headers["Authorization"] = f"Bearer {self.token}"

    def ask(self, path, body=None, **query):
        return self.send("POST" if body else "GET", path, params=query, json=body)

    def send(self, method, path, **options):
        return self._session.request(method, f"{self._origin}/api{path}", timeout=600, **options)


@contextmanager
def served(environment, *options, stderr=None):
    command = [sys.executable, "-m", "graphkb", "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=stderr, text=True
    ) as process:
        try:
            yield Caller(process.stdout.readline().strip(), process)
        finally:
            process.terminate()
