"""The public class for one stored taxonomy."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, Unpack

from graphkb.errors import NotFoundError
from graphkb.model import Decision
from graphkb.model.cookbook import QUERY_SECONDS
from graphkb.model.progress import Progress
from graphkb.output.exports import Format, check_options, graphs, render
from graphkb.output.tables import tree_csv
from graphkb.results import (
    Diff,
    Doubt,
    Evaluation,
    Explanation,
    History,
    Listing,
    Moment,
    Retraction,
    Revision,
    Rows,
    Summary,
    Tree,
    Trend,
)
from graphkb.service.curator import Curator
from graphkb.store import decisions
from graphkb.store.database import Database
from graphkb.store.history import Reader, consistently
from graphkb.store.snapshot import snapshot
from graphkb.vocabulary.ruling import Ruling

if TYPE_CHECKING:
    from networkx import DiGraph
    from py2neo import Subgraph

    from graphkb.service.browsing import Browsing
    from graphkb.service.inputs import Input, Options
    from graphkb.service.rebuilding import Changes
    from graphkb.store.backup import Backup
    from graphkb.store.checks import Check

T = TypeVar("T")
File = str | os.PathLike[str]


class Taxonomy:
    """Get one from `GraphKB.taxonomy`. Terms may be given by name or alias, in any case."""

    def __init__(self, database: Database, name: str, progress: Progress) -> None:
        self._database, self._progress = database, progress
        self.name = name

    def update(
        self,
        inputs: "Iterable[Input] | Input" = (),
        *,
        step: str | None = None,
        **options: "Unpack[Options]",
    ) -> Summary:
        """Add files, folders or `Document`s, and advance to `as_of` or the newest one's date.

        `background` documents give evidence and no mentions. `search` is the address of a SearXNG
        instance, and `scheduler` that of a Dask cluster. A `dry_run` stores and sends nothing, and
        its summary has a `preview` in place of the `diff`.
        """
        from graphkb.service.running import running

        with running(self._database, self._progress, inputs, options) as run:
            return run.update(self.name, step)

    def rebuild(
        self,
        *,
        as_of: date | None = None,
        scheduler: str | None = None,
        **changes: "Unpack[Changes]",
    ) -> Summary:
        """Recompute all history from the stored documents. The old stays until the new is whole.

        An earlier `as_of` takes the taxonomy back to that date, and later documents wait.
        """
        from graphkb.service import deciding, rebuilding
        from graphkb.service.running import running

        old = deciding.ready(self._database, self.name)
        options: Options = {"as_of": as_of, "scheduler": scheduler}
        with running(self._database, self._progress, (), options) as run:
            return run.rebuild(old, rebuilding.recipe_for(old, changes, self._progress))

    def retract(
        self,
        ids: Sequence[str] | str = (),
        *,
        source: str | None = None,
        purge: bool = False,
        undo: bool = False,
    ) -> Retraction:
        """Take out some documents, or all of a source, and keep them from being loaded again."""
        from graphkb.service.retracting import retract

        ids = [ids] if isinstance(ids, str) else ids
        return retract(
            self._database, self.name, ids, source, self._progress, purge=purge, undo=undo
        )

    def curator(self, who: str, when: datetime) -> Curator:
        """Pins, rejects, merges, renames, adds and undoes, in this person's name."""
        return Curator(self._database, self.name, self._progress, who, when)

    def decisions(self) -> list[Decision]:
        """Every decision in order, undone ones too."""
        return self._read(lambda reader: [ruled.decision for ruled in decisions.log(reader.tx)])

    def replaced(self) -> dict[str, str]:
        """For the id of each decision that a later one overrules, the id of that one."""
        return self._read(lambda reader: Ruling(decisions.log(reader.tx)).replaced)

    def review(self) -> list[Doubt]:
        """What most needs a person, starting where an answer helps most."""
        from graphkb.service.reviewing import review

        return self._read(review)

    def tree(self, term: str | None = None, *, as_of: Moment = None) -> Tree:
        """The whole tree with its unplaced terms, or the part below one term."""
        return self._read(lambda reader: reader.tree(as_of, term))

    def trees(self) -> Iterator[Tree]:
        """The tree of each date's last revision, oldest first."""
        last = {revision.as_of: revision.number for revision in self.revisions()}
        return (self.tree(as_of=number) for number in last.values())

    def why(self, term: str, *, as_of: Moment = None) -> Explanation:
        """A term's parent and runners-up, with the quotes, or the rule and related sentences."""
        return self._read(lambda reader: _why(reader, term, as_of, self._progress))

    def history(self, term: str) -> History:
        """A term's parents and weights through time."""
        return self._read(lambda reader: reader.history(term))

    def diff(self, start: Moment = None, end: Moment = None) -> Diff:
        """What changed between two moments. By default, the whole last update or correction."""
        return self._read(lambda reader: reader.diff(start, end))

    def terms(self) -> list[Listing]:
        """The vocabulary, listed or discovered, with the best attested kinds of the root first."""
        return self._read(Reader.terms)

    def trends(self, terms: Iterable[str], *, as_of: Moment = None) -> dict[str, Trend]:
        """The recent course of some terms, given by their exact names."""
        names = list(terms)
        return self._read(lambda reader: reader.trends(names, as_of))

    def query(self, query: str, timeout: float = QUERY_SECONDS, /, **parameters: object) -> Rows:
        """Run a cookbook query by name, or read-only Cypher, with `$taxonomy` set.

        `timeout` is in seconds, and goes by position so that a parameter may have any name.
        """
        from graphkb.store.querying import run_query

        return run_query(self._database, self.name, query, parameters, timeout)

    def browse(self) -> "Browsing":
        """Where and how to see the top of the tree in Neo4j Browser."""
        from graphkb.service.browsing import browsing

        return browsing(self._database.connection, self.name)

    def revisions(self) -> list[Revision]:
        return self._read(Reader.revisions)

    def export(
        self,
        format: Format = "csv",
        *,
        as_of: Moment = None,
        history: bool = False,
        base_uri: str | None = None,
    ) -> str:
        """The tree for other programs: at one moment, or as CSV with `history` at every date."""
        check_options(format, dated=as_of is not None, history=history, base_uri=base_uri)
        if format == "csv":
            return tree_csv(self.trees() if history else [self.tree(as_of=as_of)])
        return render(self._read(lambda reader: snapshot(reader, as_of)), format, base_uri)

    def report(self) -> str:
        """The whole history as one HTML page that works offline. Save it as UTF-8."""
        from graphkb.output.report import page
        from graphkb.service.explaining import with_asides
        from graphkb.store.timeline import timeline

        return page(
            self._read(lambda reader: with_asides(reader, timeline(reader), self._progress))
        )

    def to_networkx(self, as_of: Moment = None) -> "DiGraph[str]":
        """A graph of the terms' names, with edges from child to parent."""
        return graphs.to_networkx(self._read(lambda reader: snapshot(reader, as_of)))

    def to_py2neo(self, as_of: Moment = None, *, label: str = "TaxonomyTerm") -> "Subgraph":
        """An unsaved copy of the tree, as nodes with this label and `IS_A` relationships."""
        return graphs.to_py2neo(self._read(lambda reader: snapshot(reader, as_of)), label)

    def score(self, gold: File, *, trend: File | None = None, as_of: Moment = None) -> Evaluation:
        """Measure the tree against a table of child and parent, and one of leading terms."""
        from graphkb.service.judging import evaluate

        return self._read(lambda r: evaluate(r, Path(gold), Path(trend) if trend else None, as_of))

    def fit(self, gold: File) -> dict[str, float]:
        """Weights fitted on a table of child and parent. The taxonomy itself is not changed."""
        from graphkb.service.judging import fit

        return self._read(lambda reader: fit(reader, Path(gold)))

    def backup(self, output: File) -> "Backup":
        """Write the documents, decisions and history to one file. Writers wait meanwhile."""
        from graphkb.store.backup import save
        from graphkb.store.succession import finish

        finish(self._database, self.name)
        return save(self._database, self.name, Path(output), self._progress)

    def check(self) -> "Check":
        """Verify the stored invariants. Faults are returned, not raised."""
        from graphkb.store.checks import check

        with self._progress.task(f"Checking {self.name}"):
            return check(self._database, self.name)

    def _read(self, work: Callable[[Reader], T]) -> T:
        return consistently(self._database, self.name, work)


def _why(reader: Reader, spelling: str, moment: Moment, progress: Progress) -> Explanation:
    try:
        term = reader.term(spelling)
    except NotFoundError as error:
        from graphkb.service.phrases import no_term

        raise no_term(reader, spelling, error) from None
    why = reader.why(term, moment)
    if not why.parent or any(quote.stance == "asserted" and quote.text for quote in why.quotes):
        return why
    from graphkb.service.explaining import with_related

    return with_related(reader, why, moment, progress)
