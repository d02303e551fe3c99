"""The commands by which a person corrects a taxonomy."""

import getpass
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphkb.cli.common import AsJson, Name, Output, connected, emit, report
from graphkb.errors import InputError
from graphkb.model import Term
from graphkb.output import curation
from graphkb.output.changes import diff_lines
from graphkb.output.progress import TerminalProgress
from graphkb.output.terminal import counted
from graphkb.results import Decided

if TYPE_CHECKING:
    from graphkb.service.curator import Curator

app = typer.Typer()

Why = Annotated[str, typer.Option(metavar="TEXT", help="The reason, for the record.")]
Who = Annotated[str | None, typer.Option(metavar="NAME", help="Default: your login name.")]


def decide(name: str, who: str | None, as_json: bool, act: Callable[["Curator"], Decided]) -> None:
    with connected() as kb:
        decided = act(kb.taxonomy(name).curator(who or getpass.getuser(), datetime.now(UTC)))
    report(decided, curation.decided_lines(decided), as_json)


@app.command()
def pin(
    name: Name, child: str, parent: str, why: Why = "", who: Who = None, as_json: AsJson = False
) -> None:
    """Put a term under a parent, whatever the evidence says."""
    decide(name, who, as_json, lambda curator: curator.pin(child, parent, why=why))


@app.command()
def reject(
    name: Name,
    term: str,
    parent: Annotated[str, typer.Argument(help="Reject only the edge to this parent.")] = "",
    why: Why = "",
    who: Who = None,
    as_json: AsJson = False,
) -> None:
    """Forbid an edge, or take a term out."""
    decide(name, who, as_json, lambda curator: curator.reject(term, parent, why=why))


@app.command()
def merge(
    name: Name, term: str, into: str, why: Why = "", who: Who = None, as_json: AsJson = False
) -> None:
    """Make one term another name for a second."""
    decide(name, who, as_json, lambda curator: curator.merge(term, into, why=why))


@app.command()
def rename(
    name: Name, term: str, to: str, why: Why = "", who: Who = None, as_json: AsJson = False
) -> None:
    """Rename a term. Its history and URI stay."""
    decide(name, who, as_json, lambda curator: curator.rename(term, to, why=why))


@app.command()
def add(
    name: Name,
    term: Annotated[list[str] | None, typer.Argument(metavar="[TERM]...")] = None,
    terms: Annotated[Path | None, typer.Option(metavar="FILE", help="A term list.")] = None,
    why: Why = "",
    who: Who = None,
    as_json: AsJson = False,
) -> None:
    """Add terms, or aliases to known ones."""
    from graphkb.corpus import read_terms

    wanted = [*map(Term, term or ()), *(read_terms(terms, TerminalProgress()) if terms else ())]
    if not wanted:
        raise InputError("Name the terms to add, or give a list with --terms.")
    decide(name, who, as_json, lambda curator: curator.add(wanted, why=why))


@app.command()
def undo(
    name: Name, decision: str, why: Why = "", who: Who = None, as_json: AsJson = False
) -> None:
    """Take back a decision, by its id."""
    decide(name, who, as_json, lambda curator: curator.undo(decision, why=why))


@app.command()
def decisions(
    name: Name,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="Take this file's.")] = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """List the decisions, write them to a file, or load them from one."""
    if load:
        decide(name, None, as_json, lambda curator: curator.load(load))
    with connected() as kb:
        taxonomy = kb.taxonomy(name)
        log, replaced = taxonomy.decisions(), taxonomy.replaced()
    if output:
        emit(curation.decisions_csv(log), output)
    elif not load:
        report(log, curation.log_lines(log, replaced), as_json)


@app.command()
def review(
    name: Name,
    limit: Annotated[int, typer.Option(min=1, help="Show this many.")] = 25,
    as_json: AsJson = False,
) -> None:
    """List what most needs a person: doubtful edges, unplaced terms, likely duplicates."""
    with connected() as kb:
        doubts = kb.taxonomy(name).review()
    report(doubts, curation.review_lines(doubts, limit), as_json)


@app.command()
def retract(
    name: Name,
    ids: Annotated[list[str] | None, typer.Argument(metavar="[DOCUMENT_ID]...")] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Their source. Alone, all its documents.")
    ] = None,
    purge: Annotated[bool, typer.Option("--purge", help="Erase their text and quotes.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Let them be loaded again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take documents out, and keep them from being loaded again."""
    with connected() as kb:
        done = kb.taxonomy(name).retract(ids or (), source=source, purge=purge, undo=undo)
    verb = "The next update may load" if undo else "Purged" if purge else "Retracted"
    report(
        done, [f"{verb} {counted(done.documents, 'document')}.", *diff_lines(done.diff)], as_json
    )
