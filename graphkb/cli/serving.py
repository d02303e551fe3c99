"""The commands that serve the workbench, and AI assistants."""

import getpass
from contextlib import suppress
from typing import Annotated

import typer

from graphkb.cli.common import connected
from graphkb.output.progress import tell

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Default: 8474, if free.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    who: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who decides. Default: your login name.")
    ] = None,
) -> None:
    """Open the workbench: browse, review and build in a web page, with an HTTP API."""
    import webbrowser

    from graphkb.serve.listening import Listener

    with connected() as kb:
        listener = Listener(kb, who or getpass.getuser(), port)
        typer.echo(listener.address)
        tell("Ctrl-C stops the workbench.")
        if not no_browser:
            webbrowser.open(listener.address)
        with suppress(KeyboardInterrupt):
            listener.run()
