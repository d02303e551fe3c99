"""The commands that find documents, and say what has changed."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import typer

from graphkb.cli.common import AsJson, Name, Output, connected, emit, moment, report, to_json
from graphkb.errors import InputError
from graphkb.model.periods import typed_period
from graphkb.output import watching
from graphkb.output.changes import diff_lines
from graphkb.output.progress import tell
from graphkb.output.tables import diff_csv
from graphkb.output.terminal import printable

app = typer.Typer()

Format = Literal["text", "markdown", "html", "csv"]
Chosen = Format | Literal["json"]
Written = Annotated[
    Format | None, typer.Option(help="Default: by the ending of the output file, else text.")
]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="From the first day of this on.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Up to the last day of this.")]
Faded = Annotated[
    bool, typer.Option("--faded", help="Count terms that have faded below their last parent.")
]

_ENDINGS: dict[str, Chosen] = {
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
    ".json": "json",
}


@app.command()
def documents(
    name: Name,
    terms: Annotated[list[str], typer.Argument(metavar="TERM...", help="All must be mentioned.")],
    any_of: Annotated[bool, typer.Option("--any", help="One of the terms is enough.")] = False,
    without: Annotated[
        list[str] | None,
        typer.Option("--not", metavar="TERM", help="Leave out the documents that mention this."),
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Only the terms themselves, and none below them.")
    ] = False,
    faded: Faded = False,
    since: Since = None,
    until: Until = None,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Documents on a page.")] = 20,
    page: Annotated[int, typer.Option(min=1, metavar="N", help="Which page to show.")] = 1,
    format: Annotated[
        Literal["text", "csv"] | None,
        typer.Option(help="Default: by the ending of the output file, else text."),
    ] = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """List the documents that mention terms or anything below them, newest first."""
    chosen = _chosen(format, output, as_json)
    if chosen in ("markdown", "html"):
        raise InputError("Documents are listed as text, CSV or JSON. Give another file's name.")
    with connected() as kb:
        found = kb.taxonomy(name).documents(
            *terms,
            any_of=any_of,
            without=without or (),
            below=not exact,
            faded=faded,
            since=_day(since),
            until=_day(until),
            limit=limit,
            offset=(page - 1) * limit,
        )
    if chosen == "csv":
        emit(watching.hits_csv(found), output)
    else:
        _show(found, watching.hit_lines(found), chosen, output)
    if chosen != "json" and limit and found.total > page * limit:
        tell(f"There are {found.total - page * limit:,} more: --page {page + 1}, or raise --limit.")


@app.command()
def trends(
    name: Name,
    start: Annotated[
        str | None,
        typer.Argument(
            metavar="[FROM]",
            help="Such as 2024-03-11. A month, quarter (2024-Q1) or year alone is that period. "
            "Default: the last week, month, quarter or year, whichever first has 30 documents.",
        ),
    ] = None,
    end: Annotated[
        str | None, typer.Argument(metavar="[TO]", help="Default: the taxonomy's date.")
    ] = None,
    last: Annotated[
        str | None, typer.Option(metavar="SPAN", help="The last 1w, 3m or so, in place of FROM.")
    ] = None,
    under: Annotated[
        str | None, typer.Option(metavar="TERM", help="Only this term and those below it.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Terms of each trend.")] = 20,
    quotes: Annotated[
        bool, typer.Option("--quotes", help="With --json, give each a quote, as a digest does.")
    ] = False,
    format: Written = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Show which terms are new, rising, falling or gone in a period."""
    chosen = _chosen(format, output, as_json)
    if quotes and chosen in ("text", "csv"):
        raise InputError("A table has no room for --quotes. Give --json, or --format markdown.")
    with connected() as kb:
        taxonomy, quotes = kb.taxonomy(name), quotes or chosen in ("markdown", "html")
        days = _day(start), _day(end)
        found = taxonomy.shifts(*days, last=last, under=under, limit=limit, quotes=quotes)
    if chosen == "markdown" or chosen == "html":
        emit(taxonomy.digest(found, chosen), output)
    elif chosen == "csv":
        emit(watching.shifts_csv(found), output)
    else:
        _show(found, watching.shift_lines(found), chosen, output)


@app.command()
def counts(
    name: Name,
    term: Annotated[str, typer.Argument(metavar="TERM", help="A name or an alias.")],
    since: Since = None,
    until: Until = None,
    step: Annotated[
        str | None, typer.Option(metavar="SPAN", help="Such as 1m. Default: a few dozen steps.")
    ] = None,
    members: Annotated[
        bool, typer.Option("--members", help="Count each of its children too.")
    ] = False,
    faded: Faded = False,
    format: Written = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Chart the documents of a term and all below it through time."""
    chosen = _chosen(format, output, as_json)
    with connected() as kb:
        taxonomy = kb.taxonomy(name)
        found = taxonomy.counts(
            term, since=_day(since), until=_day(until), step=step, members=members, faded=faded
        )
    if chosen == "markdown" or chosen == "html":
        emit(taxonomy.digest(found, chosen), output)
    elif chosen == "csv":
        emit(watching.counts_csv(found), output)
    else:
        _show(found, watching.count_lines(found), chosen, output)


@app.command()
def diff(
    name: Name,
    start: Annotated[
        str | None, typer.Argument(metavar="[FROM]", help="Default: before the last update.")
    ] = None,
    end: Annotated[
        str | None, typer.Argument(metavar="[TO]", help="Default: the latest revision.")
    ] = None,
    format: Written = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Show which terms are new, moved, ended or revived between two dates."""
    chosen, moments = _chosen(format, output, as_json), (moment(start), moment(end))
    with connected() as kb:
        taxonomy = kb.taxonomy(name)
        if chosen == "markdown" or chosen == "html":
            emit(taxonomy.digest(taxonomy.quoted_diff(*moments), chosen), output)
        elif chosen == "csv":
            emit(diff_csv(taxonomy.diff(*moments)), output)
        else:
            _show(found := taxonomy.diff(*moments), diff_lines(found), chosen, output)


def _chosen(format: Format | None, output: Path | None, as_json: bool) -> Chosen:
    if as_json and format not in (None, "text"):
        raise InputError(f"--json is a format of its own. Give either it or --format {format}.")
    return (
        "json"
        if as_json
        else format or _ENDINGS.get(output.suffix.lower() if output else "", "text")
    )


def _day(text: str | None) -> date | str | None:
    return typed_period(text, date.today())


def _show(result: object, lines: Iterable[str], chosen: str, output: Path | None) -> None:
    if output:
        emit((to_json(result) if chosen == "json" else printable("\n".join(lines))) + "\n", output)
    else:
        report(result, lines, chosen == "json")
