"""The command that shows and forgets the places that `update` reads."""

from typing import Annotated

import typer

from graphkb.cli.common import AsJson, Name, connected, report
from graphkb.output.progress import tell
from graphkb.output.summaries import source_lines
from graphkb.output.terminal import counted

app = typer.Typer()


@app.command()
def sources(
    name: Name,
    forget: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="Stop reading this path or address.")
    ] = None,
    forget_missing: Annotated[
        bool, typer.Option("--forget-missing", help="Forget the paths that are no longer there.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the files, folders and feeds that `update` reads when it is given no path."""
    with connected() as kb:
        taxonomy = kb.taxonomy(name)
        if forget or forget_missing:
            gone = taxonomy.forget(forget or (), missing=forget_missing)
            tell(f"Forgot {counted(len(gone), 'source')}. The documents stay.")
        found = taxonomy.sources()
    report(found, source_lines(found), as_json)
