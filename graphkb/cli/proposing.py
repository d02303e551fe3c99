"""The command that suggests changes to a taxonomy that a person keeps."""

import typer

app = typer.Typer()
