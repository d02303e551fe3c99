"""Finds the command that was typed, runs it, and turns its errors into exit statuses."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from graphkb.errors import BusyError, GraphKBError, UnreachableError
from graphkb.output.progress import tell
from graphkb.output.terminal import tolerate_any_encoding

_EXIT_STATUS: dict[type, int] = {BusyError: 4, UnreachableError: 5}

# Each module's commands, in the order of the help. A run imports only the one that it needs.
COMMANDS = {
    "writing": "demo build update rebuild drop",
    "sources": "sources",
    "roots": "roots",
    "reading": "tree why history export terms list",
    "watching": "documents trends counts diff",
    "tagging": "tag",
    "serving": "serve mcp",
    "report": "report",
    "curating": "retract pin reject merge rename add undo decisions review",
    "proposing": "propose",
    "exploring": "query browse",
    "judging": "score fit",
    "care": "backup restore check doctor",
    "dates": "dates",
    "tempo": "tempo",
    "server": "server",
}
_GROUPS = "tempo", "server"


def application(command: str = "") -> typer.Typer:
    """With all the commands, unless a known one is named."""
    app = typer.Typer(
        help="Build an is-a taxonomy from dated documents in Neo4j, and keep it current.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for name in [name for name in COMMANDS if command in COMMANDS[name].split()] or COMMANDS:
        commands = import_module(f"graphkb.cli.{name}").app
        app.add_typer(commands, name=name if name in _GROUPS else None)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"graphkb {version('graphkb')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def run() -> None:
    # The work is spread over processes, from which BLAS's idle threads would only take time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # spares a last collection of what is about to go anyway
    tolerate_any_encoding()
    try:
        application("".join(sys.argv[1:2]))()
    except GraphKBError as error:
        tell(f"Error: {error}")
        sys.exit(_EXIT_STATUS.get(type(error), 1))
    except OSError as error:
        tell(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}")
        sys.exit(1)
