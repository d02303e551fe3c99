"""The commands for the managed server."""

import os

import typer

import graphkb
from graphkb.cli.common import AsJson, report
from graphkb.output.progress import TerminalProgress, tell
from graphkb.output.terminal import columns

app = typer.Typer(help="Control the Neo4j server that graphkb manages.", no_args_is_help=True)


@app.command()
def start(as_json: AsJson = False) -> None:
    """Start the server, and fetch it first if need be."""
    graphkb.ManagedServer().start(TerminalProgress())
    status(as_json)


@app.command()
def stop(as_json: AsJson = False) -> None:
    """Stop the server. Its data stays."""
    stopped = graphkb.ManagedServer().stop()
    report({"stopped": stopped}, ["Stopped." if stopped else "It was not running."], as_json)


@app.command()
def status(as_json: AsJson = False) -> None:
    """Show whether the server runs, and how to log in."""
    if os.environ.get("NEO4J_URI"):
        tell("NEO4J_URI is set, so other commands use that server and not this one.")
    found = graphkb.ManagedServer().status()
    rows = [(key.replace("_", " "), value) for key, value in vars(found).items() if value]
    first = "The server is running." if found.running else "The server is stopped."
    report(found, [first, *columns(rows[found.running :])], as_json)
