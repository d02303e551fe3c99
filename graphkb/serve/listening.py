"""Runs the web application on loopback."""

import asyncio
import logging
import secrets
import socket
from collections.abc import Callable

import uvicorn

from graphkb import GraphKB
from graphkb.errors import InputError
from graphkb.runtime.ports import LOOPBACK, bind
from graphkb.serve.app import application
from graphkb.serve.bench import Workbench

USUAL_PORT = 8474


class _Server(uvicorn.Server):
    ready: Callable[[], object]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.ready()


class Listener:
    """Takes connections from the moment it is made, and answers them once it `run`s."""

    def __init__(self, kb: GraphKB, who: str, port: int | None = None) -> None:
        self._socket = _listening(port)
        self.token, self.bench = secrets.token_urlsafe(32), Workbench(kb, who)
        self.origin = f"http://{LOOPBACK}:{self._socket.getsockname()[1]}"
        self.address = f"{self.origin}/?token={self.token}"
        config = uvicorn.Config(
            application(self.bench, self.token),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=1,
        )
        logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
        self._server = _Server(config)

    def run(self, ready: Callable[[], object] = lambda: None) -> None:
        """Until `stop`, or Ctrl-C. `ready` is called once requests are answered."""
        self._server.ready = ready
        with self._socket, self.bench.closing:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listening(port: int | None) -> socket.socket:
    try:
        bound = bind(USUAL_PORT) if port is None else socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"Port {port} cannot be used. Give another --port.") from error
    # asyncio sets TCP_NODELAY only where the protocol is named. Without it an answer waits 40 ms.
    return socket.socket(bound.family, bound.type, socket.IPPROTO_TCP, bound.detach())


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """uvicorn would print a traceback for each request that it cuts off at the end."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
