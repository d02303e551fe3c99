"""The command that shows how text is dated."""

from pathlib import Path
from typing import Annotated

import typer

from graphkb.cli.common import AsJson, Columns, DateOrder, Undated, conclude, named_columns, report
from graphkb.model import DateRule, Refusal
from graphkb.output.dates import dated_lines
from graphkb.output.progress import TerminalProgress

app = typer.Typer()


@app.command()
def dates(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")],
    dating: Annotated[DateRule, typer.Option(help="How sentences are dated.")] = "default",
    date_order: DateOrder = None,
    date: Undated = None,
    column: Columns = None,
    as_json: AsJson = False,
) -> None:
    """Show the date expressions in documents, and each sentence's date."""
    from graphkb.corpus import ReadOptions
    from graphkb.temporal.documents import date_documents

    refusals = []
    options = ReadOptions(None, date_order, date, named_columns(column))
    for result in date_documents(paths, dating, options, TerminalProgress()):
        if isinstance(result, Refusal):
            refusals.append(result)
        else:
            report(result, dated_lines(result), as_json)
    conclude(refusals)
