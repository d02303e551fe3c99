"""Runs the web application on loopback."""

import secrets
import socket

import uvicorn

from graphkb import GraphKB
from graphkb.errors import InputError
from graphkb.runtime.ports import LOOPBACK, bind
from graphkb.serve.app import application
from graphkb.serve.bench import Workbench

USUAL_PORT = 8474


class Listener:
    """Takes connections from the moment it is made, and answers them once it `run`s."""

    def __init__(self, kb: GraphKB, who: str, port: int | None = None) -> None:
        try:
            self._socket = (
                bind(USUAL_PORT) if port is None else socket.create_server((LOOPBACK, port))
            )
        except OSError as error:
            raise InputError(f"Port {port} is not free. Give another --port.") from error
        self.token, self.bench = secrets.token_urlsafe(32), Workbench(kb, who)
        self.origin = f"http://{LOOPBACK}:{self._socket.getsockname()[1]}"
        self.address = f"{self.origin}/?token={self.token}"
        config = uvicorn.Config(
            application(self.bench, self.token),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until `stop`, or Ctrl-C."""
        with self._socket, self.bench.closing:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
