"""The command that finds terms in new texts."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from graphkb.cli.common import (
    AsJson,
    Columns,
    Name,
    ReadAsOf,
    conclude,
    connected,
    moment,
    named_columns,
)
from graphkb.errors import InputError
from graphkb.model import Refusal
from graphkb.output import tags
from graphkb.output.progress import tell
from graphkb.results import TaggedDocument

app = typer.Typer()

_WRITERS = {"table": tags.tags_text, "csv": tags.tags_csv, "json": tags.tags_json}


@app.command()
def tag(
    name: Name,
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH...", help="Files or folders, or - for standard input."),
    ] = None,
    as_of: ReadAsOf = None,
    column: Columns = None,
    input_format: Annotated[
        str, typer.Option(metavar="SUFFIX", help="The format of standard input, such as csv.")
    ] = "",
    format: Annotated[Literal["table", "csv", "json"], typer.Option(help="The output.")] = "table",
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a tagger that needs no server.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the terms in new texts, with their places and ancestors. Nothing is stored."""
    if not (paths or save):
        raise InputError("There is nothing to tag. Give a file, a folder, or - for standard input.")
    with connected() as kb:
        taxonomy, when = kb.taxonomy(name), moment(as_of)
        if save:
            (tagger := taxonomy.tagger(as_of=when)).save(save)
            tell(f"Wrote {len(tagger.terms):,} terms, as of {tagger.as_of}, to {save}.")
        if not paths:
            return
        results = taxonomy.tag(
            [sys.stdin.buffer if path == "-" else Path(path) for path in paths],
            as_of=when,
            columns=named_columns(column),
            input_format=input_format,
        )
    refusals: list[Refusal] = []
    for piece in _WRITERS["json" if as_json else format](_documents(results, refusals)):
        typer.echo(piece, nl=False)
    conclude(refusals)


def _documents(
    results: Iterable[TaggedDocument | Refusal], refusals: list[Refusal]
) -> Iterator[TaggedDocument]:
    for result in results:
        if isinstance(result, Refusal):
            refusals.append(result)
        else:
            yield result
