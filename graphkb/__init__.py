"""Builds an is-a taxonomy from dated documents in Neo4j, and keeps it current."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` would be imported before the command line can catch Ctrl-C
if TYPE_CHECKING:
    from graphkb.errors import GraphKBError
    from graphkb.model import UNDATED, Connection, Document, Term
    from graphkb.model.progress import Progress
    from graphkb.output.frames import to_pandas
    from graphkb.runtime.server import ManagedServer
    from graphkb.service.client import GraphKB
    from graphkb.service.doctor import doctor
    from graphkb.service.suggesting import roots
    from graphkb.service.taxonomy import Taxonomy
    from graphkb.vocabulary.tagger import Tagger

__all__ = [
    "UNDATED",
    "Connection",
    "Document",
    "GraphKB",
    "GraphKBError",
    "ManagedServer",
    "Progress",
    "Tagger",
    "Taxonomy",
    "Term",
    "doctor",
    "roots",
    "to_pandas",
]

# Loaded on first use, so that `--help` and extraction workers do not import the driver.
_LAZY = {
    "UNDATED": "model",
    "Connection": "model",
    "Document": "model",
    "GraphKB": "service.client",
    "GraphKBError": "errors",
    "ManagedServer": "runtime.server",
    "Progress": "model.progress",
    "Tagger": "vocabulary.tagger",
    "Taxonomy": "service.taxonomy",
    "Term": "model",
    "doctor": "service.doctor",
    "roots": "service.suggesting",
    "to_pandas": "output.frames",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("errors", "model"):
            return import_module(f"graphkb.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'graphkb' has no attribute {name!r}")
        return getattr(import_module(f"graphkb.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
