"""Files to documents, terms and rows."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graphkb.corpus.folders import find_files
    from graphkb.corpus.formats import FileInfo, describe_file, read_file
    from graphkb.corpus.options import ReadOptions
    from graphkb.corpus.tables import Row, read_table
    from graphkb.corpus.terms import read_terms

__all__ = [
    "FileInfo",
    "ReadOptions",
    "Row",
    "describe_file",
    "find_files",
    "read_file",
    "read_table",
    "read_terms",
]

# Loaded on first use, so that a command that reads no file imports no reader.
_LAZY = {
    "FileInfo": "formats",
    "ReadOptions": "options",
    "Row": "tables",
    "describe_file": "formats",
    "find_files": "folders",
    "read_file": "formats",
    "read_table": "tables",
    "read_terms": "terms",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'graphkb.corpus' has no attribute {name!r}")
        return getattr(import_module(f"graphkb.corpus.{_LAZY[name]}"), name)
