"""The command line. A command parses its arguments, calls the public API, and prints."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from graphkb.cli import (
    care,
    curating,
    dates,
    exploring,
    judging,
    proposing,
    reading,
    report,
    roots,
    server,
    serving,
    sources,
    tagging,
    tempo,
    watching,
    writing,
)
from graphkb.errors import BusyError, GraphKBError, UnreachableError
from graphkb.output.progress import tell
from graphkb.output.terminal import tolerate_any_encoding

_EXIT_STATUS: dict[type, int] = {BusyError: 4, UnreachableError: 5}

app = typer.Typer(
    help="Build an is-a taxonomy from dated documents in Neo4j, and keep it current.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(writing.app)
app.add_typer(sources.app)
app.add_typer(roots.app)
app.add_typer(reading.app)
app.add_typer(watching.app)
app.add_typer(tagging.app)
app.add_typer(serving.app)
app.add_typer(report.app)
app.add_typer(curating.app)
app.add_typer(proposing.app)
app.add_typer(exploring.app)
app.add_typer(judging.app)
app.add_typer(care.app)
app.add_typer(dates.app)
app.add_typer(tempo.app, name="tempo")
app.add_typer(server.app, name="server")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"graphkb {version('graphkb')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # The work is spread over processes, from which BLAS's idle threads would only take time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # spares a last collection of what is about to go anyway
    tolerate_any_encoding()
    try:
        app()
    except GraphKBError as error:
        tell(f"Error: {error}")
        sys.exit(_EXIT_STATUS.get(type(error), 1))
    except OSError as error:
        tell(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}")
        sys.exit(1)
