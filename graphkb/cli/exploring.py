"""The commands that lead into Cypher and Neo4j Browser."""

import re
import sys
import webbrowser
from pathlib import Path
from typing import Annotated, Literal

import typer

from graphkb.cli.common import AsJson, Name, connected, emit, moment, report
from graphkb.errors import InputError
from graphkb.model.cookbook import QUERY_SECONDS, cookbook
from graphkb.output.rows import cookbook_lines, rows_csv, rows_lines

app = typer.Typer()


@app.command()
def query(
    name: Annotated[str | None, typer.Argument(help="The taxonomy.")] = None,
    query: Annotated[str | None, typer.Argument(help="A cookbook query, or Cypher.")] = None,
    param: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE")] = None,
    format: Literal["table", "csv", "json"] = "table",
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="End the query after this long.")
    ] = QUERY_SECONDS,
    as_json: AsJson = False,
) -> None:
    """List the cookbook, or run one of its queries or your own read-only Cypher."""
    as_json = as_json or format == "json"
    if name is None or query is None:
        report(list(cookbook().values()), cookbook_lines(cookbook().values()), as_json)
        return
    with connected() as kb:
        found = kb.taxonomy(name).query(query, timeout, **dict(map(_parameter, param or ())))
    if format == "csv":
        emit(rows_csv(found), None)
    else:
        records = [dict(zip(found.columns, row, strict=True)) for row in found.rows]
        report(records, rows_lines(found), as_json)


def _parameter(option: str) -> tuple[str, object]:
    key, equals, value = option.partition("=")
    if not equals:
        raise InputError(f"{option!r} has no value. Write it like --param term=cholera.")
    if key in ("as_of", "start", "end"):
        return key, moment(value)
    is_number = key not in ("term", "parent", "source") and re.fullmatch(
        r"-?[1-9]\d{0,15}|0", value
    )
    return key, int(value) if is_number else value


@app.command()
def browse(
    name: Name,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also write the style sheet and guide.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Open Neo4j Browser on the top of the tree."""
    with connected() as kb:
        found = kb.taxonomy(name).browse()
    if save:
        from graphkb.runtime.browser import extras

        save.mkdir(parents=True, exist_ok=True)
        for file, text in extras(name).items():
            emit(text, save / file)
    if not found.url:
        lines = [
            f"In Neo4j Browser, connect to {found.address} as {found.username}, and run:",
            "",
            found.query,
        ]
    else:
        lines = [
            found.url,
            "",
            f"Log in as {found.username}, with the password in {found.password_file}",
            "Then run the query that waits in the editor.",
        ]
    report(found, lines, as_json)
    if found.url and sys.stdout.isatty() and not as_json:
        webbrowser.open(found.url)
