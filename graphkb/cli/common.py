"""What the commands share: arguments, the connection, and printing."""

import dataclasses
import json
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import graphkb
from graphkb.errors import InputError
from graphkb.model import Refusal
from graphkb.model.periods import typed_day, typed_moment
from graphkb.output.progress import TerminalProgress, tell
from graphkb.output.terminal import printable
from graphkb.results import Moment
from graphkb.runtime.files import write_whole
from graphkb.store.lean import import_driver

Name = Annotated[str, typer.Argument(metavar="NAME", help="The taxonomy.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ReadAsOf = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Read the last revision on or before this date."),
]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None, typer.Option(help="How to read dates such as 03/04/2025.")
]
Undated = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help="The date of documents that have none.")
]
Columns = Annotated[
    list[str] | None, typer.Option(metavar="FIELD=NAME", help="The column that holds a field.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
]

PARTIAL_INPUT = 3
_MOST_REFUSALS = 20


def connected() -> "graphkb.GraphKB":
    import_driver()
    return graphkb.GraphKB(progress=TerminalProgress())


def day(text: str | None) -> date | None:
    return typed_day(text, date.today())


def named_columns(options: list[str] | None) -> dict[str, str]:
    columns = {}
    for option in options or ():
        field, _, name = option.partition("=")
        if not name:
            raise InputError(f"{option!r} names no column. Write it like --column text=Summary.")
        columns[field.strip().lower()] = name
    return columns


def moment(text: str | None) -> Moment:
    return typed_moment(text, date.today())


def say(lines: Iterable[str]) -> None:
    typer.echo(printable("\n".join(lines)))


def report(result: object, lines: Iterable[str], as_json: bool) -> None:
    if as_json:
        typer.echo(to_json(result))
    else:
        say(lines)


def to_json(result: object) -> str:
    return json.dumps(result, default=_plain)


def emit(content: str, output: Path | None) -> None:
    """The same bytes to a file as to standard output, on any system."""
    if output:
        write_whole(output, content)
    else:
        typer.echo(content.encode(), nl=False)


def conclude(refusals: Sequence[Refusal]) -> None:
    """Name what was not taken, and end with the status that says so."""
    for refusal in refusals[:_MOST_REFUSALS]:
        tell(f"Not loaded: {refusal}")
    if (more := len(refusals) - _MOST_REFUSALS) > 0:
        tell(f"{more:,} more were not loaded.")
    if refusals:
        raise typer.Exit(PARTIAL_INPUT)


def _plain(value: Any) -> object:
    return vars(value) if dataclasses.is_dataclass(value) else str(value)
