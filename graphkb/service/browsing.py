"""How to look at a taxonomy in Neo4j Browser."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from graphkb.model import Connection
from graphkb.model.cookbook import cookbook
from graphkb.runtime.browser import point_guide
from graphkb.runtime.layout import Layout
from graphkb.runtime.server import ManagedServer


@dataclass(frozen=True)
class Browsing:
    """`url` and `password_file` are known only for the managed server."""

    address: str
    username: str
    query: str
    url: str | None = None
    password_file: Path | None = None


def browsing(connection: Connection, name: str) -> Browsing:
    # A taxonomy's name can hold no quote or backslash, so it is safe as a literal.
    query = cookbook()["picture_of_tree"].cypher.replace("$taxonomy", f"'{name}'")
    managed = ManagedServer().status()
    if managed.bolt_uri != connection.uri:
        address = urlsplit(connection.uri)
        return Browsing(
            f"{address.scheme}://{address.netloc.rpartition('@')[2]}", connection.username, query
        )
    point_guide(Layout(managed.home), name)
    url = f"{managed.browser_url}&cmd=edit&arg={quote(query, safe='')}"
    return Browsing(connection.uri, managed.username, query, url, managed.password_file)
