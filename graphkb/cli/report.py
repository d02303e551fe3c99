"""The command that writes the web page."""

from pathlib import Path
from typing import Annotated

import typer

from graphkb.cli.common import Name, connected, emit
from graphkb.output.progress import tell

app = typer.Typer()


@app.command()
def report(
    name: Name,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")
    ],
) -> None:
    """Write one web page that shows the taxonomy through time, and works offline."""
    with connected() as kb:
        page = kb.taxonomy(name).report()
    emit(page, output)
    tell(f"Wrote {output}. Open it in a web browser.")
