"""The tools that only read. Their docstrings are what a model reads."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from graphkb.output.explanations import history_lines
from graphkb.output.summaries import list_lines
from graphkb.output.terminal import counted
from graphkb.output.watching import TRENDS, amount, grounds, remarks
from graphkb.results import Tag
from graphkb.serve.mcp import wording
from graphkb.serve.mcp.answers import answer, paged
from graphkb.serve.mcp.tools import AsOf, Date, Limit, Name, Offset, Term, Tools, moment, usable

_INTERVALS = 25


class Reading(Tools):
    def tools(self) -> list[Callable[..., str]]:
        about_terms = self.search, self.tree, self.why, self.history
        return [self.taxonomies, *about_terms, self.documents, self.trends, self.tag]

    def taxonomies(self, offset: Offset = 0) -> str:
        """List the taxonomies, with their roots, dates and sizes."""
        with self._connect() as kb:
            header, *rows = list_lines(usable(kb))
        return paged(header, ([row] for row in rows[offset:]), offset, len(rows))

    def search(
        self,
        text: Annotated[str, Field(min_length=1, max_length=500, description="A part of a name.")],
        taxonomy: Name = None,
        as_of: AsOf = None,
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> str:
        """Find terms by name or alias, best match first. It does not search documents."""
        with self._opened(taxonomy) as opened:
            found = opened.search(text, as_of=moment(as_of), limit=limit, offset=offset)
        return wording.matches(found)

    def tree(
        self,
        term: Annotated[Term | None, Field(description="By default the root.")] = None,
        taxonomy: Name = None,
        as_of: AsOf = None,
        offset: Annotated[
            int | None, Field(ge=0, description="List only the children, after skipping so many.")
        ] = None,
    ) -> str:
        """Show the terms below one, heaviest first. Weight is how much a term is mentioned now."""
        with self._opened(taxonomy) as opened:
            found = opened.tree(term, as_of=moment(as_of))
        return wording.folded(found) if offset is None else wording.children(found, offset)

    def why(
        self,
        term: Term,
        taxonomy: Name = None,
        as_of: AsOf = None,
        offset: Annotated[int, Field(ge=0, description="How many statements to skip.")] = 0,
    ) -> str:
        """Show a term's parent, the runners-up, and the sentences that support it."""
        with self._opened(taxonomy) as opened:
            found = opened.why(term, as_of=moment(as_of))
        return wording.reasons(found, offset)

    def history(self, term: Term, taxonomy: Name = None) -> str:
        """Show a term's parents and weight through time."""
        with self._opened(taxonomy) as opened:
            found = opened.history(term)
        latest = replace(found, parents=found.parents[-_INTERVALS:], also=found.also[-_INTERVALS:])
        more = "`why` with `as_of` gives the parent on any date."
        cut = [f"Earlier parents are left out. {more}"] * (latest != found)
        return answer([*history_lines(latest), *cut], more)

    def documents(
        self,
        terms: Annotated[list[Term], Field(min_length=1, max_length=20)],
        taxonomy: Name = None,
        any_of: Annotated[bool, Field(description="One of the terms is enough.")] = False,
        since: Date = None,
        until: Date = None,
        limit: Limit = 10,
        offset: Offset = 0,
    ) -> str:
        """Find the documents that mention all the terms, or anything below them, newest first.

        Each comes with one sentence and its source.
        """
        with self._opened(taxonomy) as opened:
            hits = opened.documents(
                *terms, any_of=any_of, since=since, until=until, limit=limit, offset=offset
            )
        heading = f"{counted(hits.total, 'document')}, newest first."
        return paged(heading, map(wording.hit_lines, hits.documents), offset, hits.total)

    def trends(
        self,
        taxonomy: Name = None,
        start: Date = None,
        end: Date = None,
        under: Annotated[Term | None, Field(description="Only terms below this one.")] = None,
        limit: Annotated[int, Field(ge=1, le=25, description="Of each kind.")] = 10,
    ) -> str:
        """Show which terms are new, rising, falling or gone in a period, strongest first.

        A year, quarter or month as `start` alone is that period. By default it is the latest one.
        """
        with self._opened(taxonomy) as opened:
            found = opened.shifts(start, end, under=under, limit=limit)
        more = "Give `under`, or another `limit`."
        heading = [f"From {found.start} to {found.end}: {grounds(found)}", *remarks(found)]
        rows = [f"{t}: {shift.term}, {amount(shift)}" for t in TRENDS for shift in found.of(t)]
        return answer(heading + [more] * bool(found.left_out) + rows, more)

    def tag(
        self,
        text: Annotated[str, Field(max_length=1_000_000, description="The text itself.")],
        taxonomy: Name = None,
        as_of: AsOf = None,
        offset: Offset = 0,
    ) -> str:
        """Find the taxonomy's terms in a text, with their places and classes. Nothing is stored."""
        with self._opened(taxonomy) as opened:
            tagger = opened.tagger(as_of=moment(as_of))
        places: dict[str, list[Tag]] = defaultdict(list)
        for tag in tagger(text):
            places[tag.term].append(tag)
        ranked = sorted(places.values(), key=len, reverse=True)
        heading = f"{counted(len(ranked), 'term')}, the most often named first."
        return paged(heading, map(wording.tag_lines, ranked[offset:]), offset, len(ranked))
