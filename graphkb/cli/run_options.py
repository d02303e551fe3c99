"""The options that `build` and `update` have in common."""

from pathlib import Path
from typing import Annotated, Any

import typer

from graphkb.cli.common import day, named_columns
from graphkb.store.lean import import_driver

Paths = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PATH]...", help="Files, folders or feeds."),
]
AsOf = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Advance to this date, or today. Default: newest document."),
]
Step = Annotated[
    str | None, typer.Option(metavar="SPAN", help="Record a revision every 1w, 3m, 1y, …")
]
Source = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The documents' source. It keeps their ids apart."),
]
Background = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="PATH", help="A glossary or the like: evidence, but no terms or mentions."
    ),
]
SearchAt = Annotated[
    str | None, typer.Option(metavar="URL", help="Send doubtful terms to this SearXNG instance.")
]
SearchBudget = Annotated[int, typer.Option(metavar="N", help="The most requests to make.")]
SearchRate = Annotated[float, typer.Option(metavar="N", help="The most requests a minute.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Read the documents on this Dask cluster.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen; store nothing.")]
Corrections = Annotated[
    bool, typer.Option("--corrections", help="Take every known id with new text as a correction.")
]


def shared_options(arguments: dict[str, Any]) -> Any:
    """Those of a command's arguments that `build` and `update` pass on alike."""
    import_driver()
    from graphkb.service.inputs import Options

    return {name: arguments.get(name) for name in Options.__annotations__} | {
        "as_of": day(arguments["as_of"]),
        "background": arguments["background"] or (),
        "columns": named_columns(arguments["column"]),
    }
