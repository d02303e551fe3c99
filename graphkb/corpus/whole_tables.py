"""Reads the tables that would mislead with a row missing, so that a bad row stops it all."""

from collections.abc import Collection
from pathlib import Path

from graphkb.corpus.columns import Columns
from graphkb.corpus.content import UnusableFileError
from graphkb.corpus.tables import Row, read_table
from graphkb.model import Refusal

EDGE: Columns = {
    "child": ["child", "hyponym", "narrower", "term"],
    "parent": ["parent", "hypernym", "broader"],
}


def whole_rows(
    path: Path,
    required: Columns,
    optional: Columns | None = None,
    *,
    blank: Collection[str] = (),
    may_be_empty: bool = False,
) -> list[Row]:
    """With their spacing tidied. The required cells must be filled, but for those in `blank`."""
    rows = []
    for row in read_table(path, required, optional):
        if isinstance(row, Refusal):
            raise UnusableFileError(path, row.cause, row.line)
        cells = {name: " ".join(cell.split()) for name, cell in row.cells.items()}
        if empty := [name for name in required if not cells[name] and name not in blank]:
            raise UnusableFileError(path, f"the {empty[0]} is empty; fill it in", row.line)
        rows.append(Row(row.line, cells))
    if not rows and not may_be_empty:
        raise UnusableFileError(path, "it has no rows below its header; add some")
    return rows
