"""The methods that read the tree and its history."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from graphkb.errors import NotFoundError
from graphkb.model.cookbook import QUERY_SECONDS
from graphkb.model.progress import Progress
from graphkb.results import (
    Diff,
    Explanation,
    History,
    Listing,
    Moment,
    Revision,
    Rows,
    Tree,
    Trend,
    WhyNot,
)
from graphkb.service.taxonomy.handle import Handle
from graphkb.store.history import Reader

if TYPE_CHECKING:
    from graphkb.service.browsing import Browsing


class ReadingMethods(Handle):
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

    def why_not(self, term: str, parent: str, *, as_of: Moment = None) -> WhyNot:
        """What stands against another parent, beside what speaks for the one that a term has."""
        from graphkb.service.objecting import why_not

        return self._read(
            lambda r: why_not(r, _term(r, term), _term(r, parent), as_of, self._progress)
        )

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


def _term(reader: Reader, spelling: str) -> str:
    try:
        return reader.term(spelling)
    except NotFoundError as error:
        from graphkb.service.phrases import no_term

        raise no_term(reader, spelling, error) from None


def _why(reader: Reader, spelling: str, moment: Moment, progress: Progress) -> Explanation:
    why = reader.why(_term(reader, spelling), moment)
    if not why.parent or any(quote.asserts for quote in why.quotes):
        return why
    from graphkb.service.explaining import with_related

    return with_related(reader, why, moment, progress)
