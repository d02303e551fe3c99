"""Chooses the loopback ports of the managed server."""

import socket
from contextlib import ExitStack
from typing import NamedTuple

LOOPBACK = "127.0.0.1"


class Ports(NamedTuple):
    """The ports for queries and for Neo4j Browser. Zero means none chosen yet."""

    bolt: int = 0
    http: int = 0


def free_ports(preferred: Ports) -> Ports:
    """Keep each preferred port that is free, so that bookmarks last, and replace the others."""
    with ExitStack() as stack:  # all stay bound until the end, so that they differ
        bound = [stack.enter_context(bind(port)) for port in preferred]
        return Ports(*(listener.getsockname()[1] for listener in bound))


def bind(port: int) -> socket.socket:
    """On this port if it is free, and else on any."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        return socket.create_server((LOOPBACK, 0))
