"""Reads an existing taxonomy: a thesaurus, an ontology or a table."""

from pathlib import Path

from graphkb.corpus.aliases import ALIASES, split_aliases
from graphkb.corpus.concepts import Hierarchy
from graphkb.corpus.content import UnusableFileError, format_suffix
from graphkb.corpus.edge_tables import edge_rows
from graphkb.corpus.names import require_few, require_short
from graphkb.corpus.nesting import require_shallow
from graphkb.corpus.published import PUBLISHED_SUFFIXES, read_published
from graphkb.corpus.tables import Row
from graphkb.errors import InputError
from graphkb.model.progress import QUIET, Progress
from graphkb.model.settings import parse_day

__all__ = ["Hierarchy", "read_taxonomy"]

_EXTRA = {"aliases": ALIASES, "as_of": ["as_of"], "basis": ["basis"]}


def read_taxonomy(path: Path, progress: Progress = QUIET) -> Hierarchy:
    """Raises `InputError` if any part is malformed, since part of a taxonomy would mislead."""
    read = read_published if format_suffix(path) in PUBLISHED_SUFFIXES else _from_table
    found = read(path, progress)
    require_shallow(path, found.edges)
    return found


def _from_table(path: Path, progress: Progress) -> Hierarchy:
    aliases: dict[str, set[str]] = {}
    edges = set()
    rows = _latest(path, edge_rows(path, _EXTRA))
    for row, others in zip(rows, split_aliases(path, rows, "child", progress.note), strict=True):
        child, parent = row.cells["child"], row.cells["parent"]
        require_short(path, [child, parent, *others], row.line)
        aliases.setdefault(child, set()).update(others)
        if parent:
            aliases.setdefault(parent, set())
        if parent and row.cells["basis"].strip() != "unplaced":
            edges.add((child, parent))
    require_few(path, len(aliases))
    return Hierarchy.of(aliases, edges)


def _latest(path: Path, rows: list[Row]) -> list[Row]:
    """An export with history holds a tree for each date. A row added without a date stays."""
    lines = {row.cells["as_of"].strip(): row.line for row in reversed(rows)}
    lines.pop("", None)
    if len(lines) < 2:
        return rows
    days = {}
    for text, line in lines.items():
        try:
            days[text] = parse_day(text)
        except InputError as error:
            raise UnusableFileError(path, str(error), line) from error
    last = max(days.values())
    return [row for row in rows if days.get(row.cells["as_of"].strip(), last) == last]
