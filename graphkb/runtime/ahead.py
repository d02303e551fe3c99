"""Fetches the models of a first build while Neo4j is fetched and started."""

import threading
from collections.abc import Callable
from contextlib import suppress

from graphkb.errors import SetupError
from graphkb.runtime.encoder import encoder_path
from graphkb.runtime.parser import parser_path
from graphkb.runtime.wordnet import wordnet_path


def fetch_ahead(*, with_parser: bool = True, with_encoder: bool = True) -> None:
    """Whoever needs one meanwhile waits for its lock, and tries again if it has failed."""
    for fetch in (wordnet_path, *[parser_path] * with_parser, *[encoder_path] * with_encoder):
        threading.Thread(target=_quietly, args=[fetch], daemon=True).start()


def _quietly(fetch: Callable[[], object]) -> None:
    with suppress(SetupError):
        fetch()
