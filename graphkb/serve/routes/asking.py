"""Lists taxonomies, and answers what the reading commands answer."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Depends, Query, Response

from graphkb import Tagger
from graphkb.errors import NotFoundError
from graphkb.output.exports import Format
from graphkb.output.watching import shifts_csv
from graphkb.results import (
    Counts,
    Diff,
    Edge,
    Explanation,
    History,
    Hits,
    Info,
    Moment,
    Shifts,
    Tag,
    Tree,
    WhyNot,
)
from graphkb.serve.bench import Bench, Limit, Named, Offset, Page, Workbench
from graphkb.serve.parameters import Period, TermName, When, moment, period

router = APIRouter()

Faded = Annotated[bool, Query(description="Count faded terms below their last parent.")]
Span = Annotated[str | None, Query(description="Such as 1w, 3m or 1y.")]

_MOST_TEXTS = 1000
_KEPT = 4  # trees, and taggers
_FILES = {
    "csv": ("csv", "text/csv"),
    "skos": ("ttl", "text/turtle"),
    "owl": ("ttl", "text/turtle"),
    "graphml": ("graphml", "application/xml"),
    "json": ("json", "application/json"),
    "mermaid": ("mmd", "text/plain"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
}


@dataclass(frozen=True)
class TreePage(Page[Edge]):
    """The edges below `top`, by child. Ask for later pages with `as_of` set to r and `revision`."""

    top: str
    as_of: date
    revision: int


@dataclass(frozen=True)
class Tagged:
    """`texts` has the terms of each text, in order. Offsets count Unicode code points."""

    as_of: date
    revision: int
    texts: list[tuple[Tag, ...]]


@router.get("/taxonomies")
def taxonomies(bench: Bench) -> list[Info]:
    """The stored taxonomies."""
    return bench.kb.list()


@router.get("/taxonomies/{name}")
def taxonomy(bench: Bench, taxonomy: Named) -> Info:
    """One taxonomy's root, date and sizes."""
    if found := [info for info in bench.kb.list() if info.name == taxonomy.name]:
        return found[0]
    raise NotFoundError(f"{taxonomy.name!r} was dropped just now.")


@router.get("/taxonomies/{name}/tree")
def tree(
    bench: Bench,
    taxonomy: Named,
    term: Annotated[str | None, Query(description="Only what is below this term.")] = None,
    as_of: When = None,
    offset: Offset = 0,
    limit: Limit = 1000,
) -> TreePage:
    """A page of the edges of one revision."""
    found = bench.part(_trees)(taxonomy.name, taxonomy.stamp(), term, moment(as_of))
    edges = list(found.edges[offset : offset + limit])
    return TreePage(len(found.edges), offset, edges, found.top, found.as_of, found.revision)


@router.get("/taxonomies/{name}/why")
def why(taxonomy: Named, term: TermName, as_of: When = None) -> Explanation:
    """A term's parent and runners-up, with the evidence."""
    return taxonomy.why(term, as_of=moment(as_of))


@router.get("/taxonomies/{name}/why-not")
def why_not(taxonomy: Named, term: TermName, parent: TermName, as_of: When = None) -> WhyNot:
    """What stands against another parent."""
    return taxonomy.why_not(term, parent, as_of=moment(as_of))


@router.get("/taxonomies/{name}/history")
def history(taxonomy: Named, term: TermName) -> History:
    """A term's parents and weights through time."""
    return taxonomy.history(term)


@router.get("/taxonomies/{name}/diff")
def diff(taxonomy: Named, start: When = None, end: When = None) -> Diff:
    """What changed between two moments. By default, in the last update or correction."""
    return taxonomy.diff(moment(start), moment(end))


@router.get("/taxonomies/{name}/documents")
def documents(
    taxonomy: Named,
    term: Annotated[list[str], Query(description="Each must be mentioned.")],
    any_of: Annotated[bool, Query(description="One of the terms is enough.")] = False,
    without: Annotated[list[str] | None, Query(description="None may be mentioned.")] = None,
    below: Annotated[bool, Query(description="A term stands for all that is below it.")] = True,
    faded: Faded = False,
    since: Period = None,
    until: Period = None,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Hits:
    """A page of the documents that mention some terms, newest first."""
    return taxonomy.documents(
        *term,
        any_of=any_of,
        without=without or (),
        below=below,
        faded=faded,
        since=period(since),
        until=period(until),
        offset=offset,
        limit=limit,
    )


@router.get("/taxonomies/{name}/counts")
def counts(
    taxonomy: Named,
    term: TermName,
    since: Period = None,
    until: Period = None,
    step: Span = None,
    members: Annotated[bool, Query(description="Count each of its children too.")] = False,
    faded: Faded = False,
) -> Counts:
    """The documents of a term and all below it, in calendar steps."""
    return taxonomy.counts(
        term, since=period(since), until=period(until), step=step, members=members, faded=faded
    )


def _shifts(
    taxonomy: Named,
    start: Period = None,
    end: Period = None,
    last: Span = None,
    under: Annotated[str | None, Query(description="Only this term and those below it.")] = None,
    limit: Limit = 20,
    quotes: Annotated[bool, Query(description="Give each term a quote.")] = False,
) -> Shifts:
    days = period(start), period(end)
    return taxonomy.shifts(*days, last=last, under=under, limit=limit, quotes=quotes)


@router.get("/taxonomies/{name}/trends")
def trends(found: Annotated[Shifts, Depends(_shifts)]) -> Shifts:
    """What is new, rising, falling and gone in a period: at most `limit` terms of each."""
    return found


@router.get("/taxonomies/{name}/trends/digest", response_class=Response)
def trends_digest(
    taxonomy: Named,
    found: Annotated[Shifts, Depends(_shifts)],
    format: Literal["markdown", "html", "csv"] = "markdown",
) -> Response:
    """The same as a file to send."""
    content = shifts_csv(found) if format == "csv" else taxonomy.digest(found, format)
    return _file(content, f"{taxonomy.name} trends {found.start} to {found.end}", format)


@router.get("/taxonomies/{name}/export", response_class=Response)
def export(
    taxonomy: Named,
    format: Format = "csv",
    as_of: When = None,
    history: Annotated[bool, Query(description="Every date's tree, as CSV.")] = False,
    base_uri: Annotated[str | None, Query(description="What new URIs begin with.")] = None,
) -> Response:
    """The tree as a file for other programs."""
    content = taxonomy.export(format, as_of=moment(as_of), history=history, base_uri=base_uri)
    return _file(content, taxonomy.name, format)


@router.post("/taxonomies/{name}/tag")
def tag(
    bench: Bench,
    taxonomy: Named,
    texts: Annotated[list[str], Body(embed=True, max_length=_MOST_TEXTS)],
    as_of: When = None,
) -> Tagged:
    """The terms that some texts mention, with their ancestors. Nothing is stored."""
    tagger = bench.part(_taggers)(taxonomy.name, taxonomy.stamp(), moment(as_of))
    return Tagged(tagger.as_of, tagger.revision, [tagger(text) for text in texts])


def _trees(bench: Workbench) -> Callable[[str, str, str | None, Moment], Tree]:
    """So that a large tree is read once for all its pages. Another stamp finds nothing kept."""
    return lru_cache(_KEPT)(lambda name, _, top, at: bench.kb.taxonomy(name).tree(top, as_of=at))


def _taggers(bench: Workbench) -> Callable[[str, str, Moment], Tagger]:
    return lru_cache(_KEPT)(lambda name, _, at: bench.kb.taxonomy(name).tagger(as_of=at))


def _file(content: str, stem: str, format: str) -> Response:
    suffix, kind = _FILES.get(format, ("txt", "text/plain"))
    saved_as = f"attachment; filename*=UTF-8''{quote(f'{stem}.{suffix}')}"
    return Response(content, media_type=kind, headers={"Content-Disposition": saved_as})
