"""The command that suggests changes to a taxonomy that a person keeps."""

from pathlib import Path
from typing import Annotated

import typer

from graphkb.cli.common import AsJson, Name, Output, connected, report
from graphkb.cli.curating import Who, Why, decide
from graphkb.errors import InputError
from graphkb.output.proposals import proposal_lines

app = typer.Typer()


@app.command()
def propose(
    name: Name,
    output: Output = None,
    apply: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the decisions marked in this file.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="Show this many. The file has all.")] = 25,
    why: Why = "",
    who: Who = None,
    as_json: AsJson = False,
) -> None:
    """List the new terms, aliases, moves and quiet terms that the documents suggest."""
    if apply and output:
        raise InputError("--apply reads a marked file, and -o writes a new one. Give one of them.")
    if apply:
        decide(name, who, as_json, lambda curator: curator.apply(apply, why=why))
        return
    with connected() as kb:
        found = kb.taxonomy(name).propose(output)
    report(found, proposal_lines(found, limit, output), as_json)
