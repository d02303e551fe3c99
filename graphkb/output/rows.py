"""A query's rows, and the list of queries, as text."""

import json
from collections.abc import Iterable
from textwrap import shorten

from graphkb.model.cookbook import Query
from graphkb.output.tables import to_csv
from graphkb.output.terminal import Lines, columns
from graphkb.results import Rows


def cookbook_lines(queries: Iterable[Query]) -> Lines:
    yield from columns((q.name, " ".join(q.parameters[1:]), q.question) for q in queries)
    yield ""
    yield "Run one like this: graphkb query NAME parents --param term=TERM"


def rows_csv(found: Rows) -> str:
    return to_csv(found.columns, (map(_flat, row) for row in found.rows))


def rows_lines(found: Rows) -> Lines:
    yield from columns([found.columns, *([_short(cell) for cell in row] for row in found.rows)])


def _flat(cell: object) -> object:
    if isinstance(cell, list) and all(isinstance(each, str) for each in cell):
        return " | ".join(cell)
    return (
        json.dumps(cell, default=str, ensure_ascii=False) if isinstance(cell, list | dict) else cell
    )


def _short(cell: object) -> object:
    cell = _flat(cell)
    if isinstance(cell, float):
        return f"{cell:.4g}"
    return shorten(cell, 90, placeholder="…") if isinstance(cell, str) and " " in cell else cell
