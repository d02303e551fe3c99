"""Files to documents, terms and rows."""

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
