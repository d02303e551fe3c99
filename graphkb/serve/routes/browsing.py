"""Searches and browses a taxonomy."""

from typing import Annotated

from fastapi import APIRouter, Query

from graphkb.results import (
    Branches,
    ChangeGroups,
    Grounds,
    Leaders,
    Matches,
    Revision,
    TermPage,
    Top,
)
from graphkb.serve.bench import Limit, Named, Offset, Page
from graphkb.serve.parameters import When, moment
from graphkb.service.taxonomy.browsing import Kind

router = APIRouter(prefix="/taxonomies/{name}")

_SINCE = Query(description="The date or revision to compare with. r0 is before the first.")
Since = Annotated[str | None, _SINCE]
Parents = Annotated[
    list[str],
    Query(
        default_factory=list,
        max_length=100,
        description="By default, the root. An empty one stands for the unplaced terms.",
    ),
]


@router.get("/revisions")
def revisions(taxonomy: Named, offset: Offset = 0, limit: Limit = 1000) -> Page[Revision]:
    """The recorded revisions, oldest first."""
    found = taxonomy.revisions()
    return Page(len(found), offset, found[offset : offset + limit])


@router.get("/search")
def search(
    taxonomy: Named,
    q: str,
    as_of: When = None,
    since: Since = None,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Matches:
    """The terms with this text in a name or alias: the closest first, then the heaviest."""
    return taxonomy.search(q, as_of=moment(as_of), since=moment(since), offset=offset, limit=limit)


@router.get("/top")
def top(taxonomy: Named, term: str | None = None, as_of: When = None, since: Since = None) -> Top:
    """The root, the group of unplaced terms, and the way down to a term."""
    return taxonomy.top(term, as_of=moment(as_of), since=moment(since))


@router.get("/children")
def children(
    taxonomy: Named,
    term: Parents,
    as_of: When = None,
    since: Since = None,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Branches:
    """A page of the children of each term, heaviest first."""
    return taxonomy.children(
        *term, as_of=moment(as_of), since=moment(since), offset=offset, limit=limit
    )


@router.get("/changes")
def changes(
    taxonomy: Named,
    since: Annotated[str, _SINCE],
    as_of: When = None,
    kind: Kind | None = None,
    offset: Offset = 0,
    limit: Limit = 20,
) -> ChangeGroups:
    """A page of each kind of change, with the heaviest terms first."""
    return taxonomy.changes(
        moment(since) or 0, as_of=moment(as_of), kind=kind, offset=offset, limit=limit
    )


@router.get("/term")
def term(taxonomy: Named, term: str, as_of: When = None) -> TermPage:
    """A term's path, aliases, rivals, decisions and history."""
    return taxonomy.term(term, as_of=moment(as_of))


@router.get("/grounds")
def grounds(taxonomy: Named, term: str, parent: str, as_of: When = None) -> Grounds:
    """The newest quotes for an edge, or else its rule and related sentences."""
    return taxonomy.grounds(term, parent, as_of=moment(as_of))


@router.get("/leaders")
def leaders(taxonomy: Named, term: str) -> Leaders:
    """The children that stood highest for longest, with their ranks through time."""
    return taxonomy.leaders(term)
