"""The commands that change what is stored."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import graphkb
from graphkb import demo as demo_corpus
from graphkb.cli.common import (
    AsJson,
    Columns,
    DateOrder,
    Name,
    Undated,
    conclude,
    connected,
    day,
    report,
)
from graphkb.cli.roots import show_roots
from graphkb.cli.run_options import (
    AsOf,
    Background,
    Corrections,
    DryRun,
    Paths,
    Scheduler,
    SearchAt,
    SearchBudget,
    SearchRate,
    Source,
    Step,
    shared_options,
)
from graphkb.errors import InputError
from graphkb.model import DateRule, Method
from graphkb.model.settings import DEFAULT_HALF_LIFE, RATE, SEARCH_BUDGET, SEARCH_RATE, SIGNALS
from graphkb.output.changes import diff_lines
from graphkb.output.explanations import why_lines
from graphkb.output.summaries import summary_lines
from graphkb.output.trees import tree_lines
from graphkb.results import Summary
from graphkb.store.lean import import_driver

app = typer.Typer()


@app.command()
def demo(as_json: AsJson = False) -> None:
    """Build a small made-up taxonomy and show how it changes."""
    with _connected_for_a_build() as kb:
        taxonomy = kb.demo()
        tree, why = taxonomy.tree(), taxonomy.why(demo_corpus.MOVER)
        diff = taxonomy.diff(demo_corpus.MIDWAY)
    lines = [
        demo_corpus.NOTICE,
        *("", "$ graphkb tree demo", *tree_lines(tree)),
        *("", f"$ graphkb diff demo {demo_corpus.MIDWAY}", *diff_lines(diff)),
        *("", f"$ graphkb why demo {demo_corpus.MOVER}", *why_lines(why, 2)),
    ]
    report({"tree": tree, "diff": diff, "why": why}, lines, as_json)


@app.command()
def build(
    name: Name,
    paths: Paths = None,
    *,
    root: Annotated[
        str | None,
        typer.Option(metavar="TERM", help="The term at the top. Leave it out for ideas."),
    ] = None,
    terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A term list. Default: discover the terms.")
    ] = None,
    discover: Annotated[
        bool, typer.Option("--discover", help="Discover terms beside the listed ones.")
    ] = False,
    start_from: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="A taxonomy to start from.")
    ] = None,
    half_life: Annotated[
        str, typer.Option(metavar="SPAN", help="How fast evidence ages, or none.")
    ] = DEFAULT_HALF_LIFE,
    step: Step = None,
    as_of: AsOf = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="SIGNAL", help=f"Leave out: {', '.join(SIGNALS)}.")
    ] = None,
    method: Annotated[Method, typer.Option(help="How evidence becomes a weight.")] = "default",
    threshold: Annotated[
        float | None, typer.Option(help="What an edge needs. Default: 0.25, or the paper's 2.2.")
    ] = None,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Weights from `graphkb fit`.")
    ] = None,
    dating: Annotated[
        DateRule | None, typer.Option(help="How sentences are dated. Default: the method's rule.")
    ] = None,
    xi: Annotated[float, typer.Option(help="The paper method's control rate.")] = RATE,
    time_unit: Annotated[
        str | None, typer.Option(metavar="SPAN", help="The paper method's unit of time.")
    ] = None,
    source: Source = None,
    date_order: DateOrder = None,
    date: Undated = None,
    column: Columns = None,
    corrections: Corrections = False,
    background: Background = None,
    search: SearchAt = None,
    search_budget: SearchBudget = SEARCH_BUDGET,
    search_rate: SearchRate = SEARCH_RATE,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Build a new taxonomy from dated documents."""
    options = shared_options(locals())
    if root is None:
        if paths and not (terms or start_from):
            show_roots(paths, as_json, **options)
        raise typer.BadParameter(
            "Nothing was built. Name the term at the top.", param_hint="--root"
        )
    compares = method == "default" and "similarity" not in (without or ())
    with _connected_for_a_build(with_parser=bool(paths), with_encoder=compares) as kb:
        summary = kb.build(
            name,
            paths or (),
            root=root,
            terms=terms,
            discover=discover,
            start_from=start_from,
            half_life=half_life,
            step=step,
            without=without or (),
            threshold=threshold,
            method=method,
            weights=weights,
            dating=dating,
            xi=xi,
            time_unit=time_unit,
            **options,
        )
    _conclude(summary, as_json)


@app.command()
def update(
    name: Name,
    paths: Paths = None,
    as_of: AsOf = None,
    step: Step = None,
    source: Source = None,
    date_order: DateOrder = None,
    date: Undated = None,
    column: Columns = None,
    corrections: Corrections = False,
    background: Background = None,
    search: SearchAt = None,
    search_budget: SearchBudget = SEARCH_BUDGET,
    search_rate: SearchRate = SEARCH_RATE,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    no_sources: Annotated[
        bool, typer.Option("--no-sources", help="With no PATH, read nothing: only time passes.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add documents. With no PATH, read what is new in the files and feeds given before."""
    options = shared_options(locals())
    with connected() as kb:
        summary = kb.taxonomy(name).update(
            paths or (() if no_sources else None), step=step, **options
        )
    _conclude(summary, as_json)


@app.command()
def rebuild(
    name: Name,
    terms: Annotated[Path | None, typer.Option(metavar="FILE", help="Another term list.")] = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="End at this date, which may be earlier.")
    ] = None,
    half_life: Annotated[str | None, typer.Option(metavar="SPAN")] = None,
    step: Step = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="SIGNAL", help="As for build; none uses all.")
    ] = None,
    method: Method | None = None,
    threshold: float | None = None,
    weights: Annotated[Path | None, typer.Option(metavar="FILE")] = None,
    dating: DateRule | None = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Recompute all history from the stored documents. Settings stay unless you give others."""
    with connected() as kb:
        summary = kb.taxonomy(name).rebuild(
            terms=terms,
            as_of=day(as_of),
            half_life=half_life,
            step=step,
            without=without or None,
            method=method,
            threshold=threshold,
            weights=weights,
            dating=dating,
            scheduler=scheduler,
        )
    _conclude(summary, as_json)


@app.command()
def drop(
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    as_json: AsJson = False,
) -> None:
    """Delete a taxonomy with its documents and history."""
    if not yes:
        if not sys.stdin.isatty():
            raise InputError(f"This deletes {name!r} for good. Add --yes if you mean it.")
        typer.confirm(f"Delete {name!r} with its documents and history?", abort=True, err=True)
    with connected() as kb:
        kb.drop(name)
    report({"dropped": name}, [f"Dropped {name}."], as_json)


def _connected_for_a_build(**needs: bool) -> "graphkb.GraphKB":
    from graphkb.runtime.ahead import fetch_ahead

    import_driver()  # it hides modules for a moment, which no other thread may want then
    fetch_ahead(**needs)
    return connected()


def _conclude(summary: Summary, as_json: bool) -> None:
    report(summary, summary_lines(summary), as_json)
    conclude(summary.refusals)
