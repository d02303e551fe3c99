"""The command that says what a folder could be a taxonomy of."""

from typing import Annotated, Any

import typer

from graphkb.cli.common import AsJson, Columns, DateOrder, Undated, named_columns, report
from graphkb.output.progress import TerminalProgress
from graphkb.output.suggestions import suggestion_lines
from graphkb.service import suggesting

app = typer.Typer()


@app.command()
def roots(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders or feeds.")],
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Show this many.")] = 10,
    date_order: DateOrder = None,
    date: Undated = None,
    column: Columns = None,
    as_json: AsJson = False,
) -> None:
    """Suggest roots: the classes with most members in some documents."""
    columns = named_columns(column)
    show_roots(paths, as_json, limit=limit, date_order=date_order, date=date, columns=columns)


def show_roots(paths: list[str], as_json: bool, **options: Any) -> None:
    found = suggesting.roots(paths, progress=TerminalProgress(), **options)
    report(found, suggestion_lines(found), as_json)
