"""The commands that find documents, and say what has changed."""

from typing import Annotated, Literal

import typer

from graphkb.cli.common import (
    AsJson,
    Name,
    connected,
    emit,
    moment,
    report,
)
from graphkb.errors import InputError
from graphkb.output.changes import diff_lines, diff_markdown
from graphkb.output.tables import diff_csv

app = typer.Typer()


@app.command()
def diff(
    name: Name,
    start: Annotated[
        str | None, typer.Argument(metavar="[FROM]", help="Default: before the last update.")
    ] = None,
    end: Annotated[
        str | None, typer.Argument(metavar="[TO]", help="Default: the latest revision.")
    ] = None,
    format: Annotated[
        Literal["text", "markdown", "csv"], typer.Option(help="How to write the changes.")
    ] = "text",
    as_json: AsJson = False,
) -> None:
    """Show which terms are new, moved, ended or revived between two dates."""
    if as_json and format != "text":
        raise InputError(f"--json is a format of its own. Give either it or --format {format}.")
    with connected() as kb:
        found = kb.taxonomy(name).diff(moment(start), moment(end))
    if format == "text":
        report(found, diff_lines(found), as_json)
    else:
        emit(diff_csv(found) if format == "csv" else diff_markdown(name, found), None)
