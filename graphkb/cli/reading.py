"""The commands that only read."""

import shlex
from functools import partial
from typing import Annotated

import typer

from graphkb.cli.common import (
    AsJson,
    Name,
    Output,
    ReadAsOf,
    connected,
    emit,
    moment,
    report,
    to_json,
)
from graphkb.output.explanations import history_lines, why_lines
from graphkb.output.exports import Format
from graphkb.output.objections import why_not_lines
from graphkb.output.progress import tell
from graphkb.output.summaries import list_lines
from graphkb.output.tables import terms_csv
from graphkb.output.terminal import counted
from graphkb.output.trees import ONE_SCREEN, tree_lines

app = typer.Typer()

TermName = Annotated[str, typer.Argument(metavar="TERM", help="A term's name or alias.")]

_ENDINGS: dict[str, Format] = {
    ".ttl": "skos",
    ".owl": "owl",
    ".nt": "owl",
    ".graphml": "graphml",
    ".json": "json",
    ".mmd": "mermaid",
}


@app.command()
def tree(
    name: Name,
    term: Annotated[str | None, typer.Argument(help="Show only what is below this term.")] = None,
    as_of: ReadAsOf = None,
    depth: Annotated[int | None, typer.Option(min=1, help="Show this many levels.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Fold nothing away.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the tree, heaviest terms first."""
    with connected() as kb:
        taxonomy, room = kb.taxonomy(name), None if everything or depth else ONE_SCREEN
        found = taxonomy.tree(term, as_of=moment(as_of))
        trends = partial(taxonomy.trends, as_of=found.revision)
        report(found, tree_lines(found, depth, room, trends), as_json)
        if as_of is None and (pending := taxonomy.pending()):
            update = shlex.join(["graphkb", "update", name, "--no-sources"])
            tell(
                f"Not in this tree yet: {counted(len(pending), 'decision')}. `{update}` catches up."
            )


@app.command()
def why(
    name: Name,
    term: TermName,
    parent: Annotated[
        str | None, typer.Option(metavar="OTHER", help="Show why this is not its parent.")
    ] = None,
    as_of: ReadAsOf = None,
    quotes: Annotated[int, typer.Option(min=0, help="Show this many quotes.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Show a term's parent, the runners-up, and the evidence."""
    with connected() as kb:
        if parent is None:
            found = kb.taxonomy(name).why(term, as_of=moment(as_of))
            report(found, why_lines(found, quotes), as_json)
        else:
            answer = kb.taxonomy(name).why_not(term, parent, as_of=moment(as_of))
            report(answer, why_not_lines(answer, quotes), as_json)


@app.command()
def history(name: Name, term: TermName, as_json: AsJson = False) -> None:
    """Show a term's parents and weight through time."""
    with connected() as kb:
        found = kb.taxonomy(name).history(term)
    report(found, history_lines(found), as_json)


@app.command()
def export(
    name: Name,
    format: Annotated[
        Format | None, typer.Option(help="Default: by the ending of the output file, else csv.")
    ] = None,
    as_of: ReadAsOf = None,
    history: Annotated[bool, typer.Option("--history", help="Write every date's tree.")] = False,
    base_uri: Annotated[
        str | None, typer.Option(metavar="URI", help="What the URIs of skos and owl begin with.")
    ] = None,
    output: Output = None,
) -> None:
    """Write the tree for other programs."""
    format = format or _ENDINGS.get(output.suffix.lower() if output else "", "csv")
    with connected() as kb:
        taxonomy = kb.taxonomy(name)
        content = taxonomy.export(format, as_of=moment(as_of), history=history, base_uri=base_uri)
    emit(content, output)


@app.command()
def terms(name: Name, output: Output = None, as_json: AsJson = False) -> None:
    """List the terms with their scores, as a table that --terms takes."""
    with connected() as kb:
        found = kb.taxonomy(name).terms()
    scored = [vars(term) | {"score": term.score} for term in found]
    emit(to_json(scored) + "\n" if as_json else terms_csv(found), output)


@app.command("list")
def list_taxonomies(as_json: AsJson = False) -> None:
    """List the stored taxonomies."""
    with connected() as kb:
        found = kb.list()
    report(found, list_lines(found), as_json)
