"""The command that finds terms in new texts."""

import typer

app = typer.Typer()
