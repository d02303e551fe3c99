"""The commands that serve the workbench, and AI assistants."""

import getpass
import signal
from contextlib import ExitStack, suppress
from typing import Annotated

import typer

import graphkb
from graphkb.cli.common import connected
from graphkb.output.progress import TerminalProgress, tell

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
    from graphkb.serve.keeping import PATIENCE
    from graphkb.serve.listening import Listener
    from graphkb.serve.opening import opened

    def ready() -> None:
        typer.echo(listener.address)
        tell("If no page opens, open this address. Ctrl-C stops the workbench.")
        if not no_browser:
            stack.enter_context(opened(listener.address))

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # to end as on Ctrl-C
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        kb = stack.enter_context(graphkb.GraphKB(progress=TerminalProgress(), patience=PATIENCE))
        listener = Listener(kb, who or getpass.getuser(), port)
        listener.run(ready)


@app.command()
def mcp(
    write: Annotated[
        bool, typer.Option("--write", help="Also let the assistant record decisions.")
    ] = False,
    who: Annotated[
        str, typer.Option(metavar="NAME", help="In whose name it decides.")
    ] = "assistant",
) -> None:
    """Serve an AI assistant by the Model Context Protocol, on standard input and output."""
    from graphkb.serve.mcp import mcp_server

    with suppress(KeyboardInterrupt):
        mcp_server(connected, who if write else None).run()
