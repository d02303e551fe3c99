"""Chooses the Neo4j server to work with."""

import os

from graphkb.model import Connection
from graphkb.model.progress import QUIET, Progress


def connect(progress: Progress = QUIET) -> Connection:
    """The server that ``NEO4J_URI`` names, else the managed one, started if need be."""
    if uri := os.environ.get("NEO4J_URI"):
        return Connection(
            uri=uri,
            username=os.environ.get("NEO4J_USERNAME") or "neo4j",
            password=os.environ.get("NEO4J_PASSWORD", ""),
            database=os.environ.get("NEO4J_DATABASE") or None,
        )
    from graphkb.runtime.server import ManagedServer

    return ManagedServer().start(progress)
