"""The commands that compare a taxonomy with a gold one."""

import json
from pathlib import Path
from typing import Annotated

import typer

from graphkb.cli.common import AsJson, Name, Output, ReadAsOf, connected, emit, moment, report
from graphkb.output.summaries import evaluation_lines

app = typer.Typer()

GoldFile = Annotated[
    Path, typer.Argument(metavar="GOLD", help="A table of child and parent, or SKOS, OWL or OBO.")
]


@app.command()
def score(
    name: Name,
    gold: GoldFile,
    trend: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of each date's leading terms.")
    ] = None,
    as_of: ReadAsOf = None,
    as_json: AsJson = False,
) -> None:
    """Measure a taxonomy against your own gold."""
    with connected() as kb:
        found = kb.taxonomy(name).score(gold, trend=trend, as_of=moment(as_of))
    report(found, evaluation_lines(found), as_json)


@app.command()
def fit(name: Name, gold: GoldFile, output: Output = None) -> None:
    """Fit the signals' weights on your own gold, for `build --weights`."""
    with connected() as kb:
        weights = kb.taxonomy(name).fit(gold)
    emit(json.dumps(weights, indent=1) + "\n", output)
