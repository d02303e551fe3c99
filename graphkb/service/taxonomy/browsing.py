"""The methods that give a tree in parts, and stay quick however large it is."""

from collections.abc import Callable
from datetime import date
from typing import Literal, TypeVar

from graphkb.errors import InputError
from graphkb.results import Branches, ChangeGroups, Grounds, Leaders, Matches, Moment, TermPage, Top
from graphkb.service import portraying
from graphkb.service.outlining import Outlining
from graphkb.service.taxonomy.handle import Handle
from graphkb.service.taxonomy.watching import _require_counts

T = TypeVar("T")
Kind = Literal["moved", "new", "revived", "ended"]


class BrowsingMethods(Handle):
    """With `since`, terms are marked by what has changed after it. 0 is before the first."""

    def search(
        self,
        text: str,
        *,
        as_of: Moment = None,
        since: Moment = None,
        limit: int = 20,
        offset: int = 0,
    ) -> Matches:
        """The terms with this text in a name or alias: the closest first, then the heaviest."""
        if not isinstance(text, str):
            raise InputError(f"{text!r} is no text. Give a part of a term, as in search('worm').")
        _require_counts(limit=limit, offset=offset)
        return self._part(as_of, since, lambda tree: tree.search(text, offset, limit))

    def top(self, term: str | None = None, *, as_of: Moment = None, since: Moment = None) -> Top:
        """The root, the group of unplaced terms, and the way down to a term."""
        return self._part(as_of, since, lambda tree: tree.top(term))

    def children(
        self,
        *terms: str,
        as_of: Moment = None,
        since: Moment = None,
        limit: int = 20,
        offset: int = 0,
    ) -> Branches:
        """A page of each term's children, or of the root's. Those of "" are the unplaced terms."""
        _require_counts(limit=limit, offset=offset)
        return self._part(as_of, since, lambda tree: tree.branches(terms, offset, limit))

    def changes(
        self,
        since: date | int,
        *,
        as_of: Moment = None,
        kind: Kind | None = None,
        limit: int = 20,
        offset: int = 0,
    ) -> ChangeGroups:
        """As `diff`, but a page of each kind of change, with the heaviest terms first."""
        _require_counts(limit=limit, offset=offset)
        return self._part(as_of, since, lambda tree: tree.changes(kind, offset, limit))

    def term(self, term: str, *, as_of: Moment = None) -> TermPage:
        """A term's path, aliases, rivals, decisions and history. A merged term has its own."""
        return self._read(lambda reader: portraying.term_page(reader, term, as_of))

    def grounds(self, term: str, parent: str, *, as_of: Moment = None) -> Grounds:
        """The newest quotes for an edge. If it holds and none asserts it, what `why` adds."""
        return self._read(lambda r: portraying.grounds(r, term, parent, as_of, self._progress))

    def leaders(self, term: str) -> Leaders:
        """The five children that stood highest for longest, with their ranks through time."""
        return self._read(lambda reader: portraying.leaders(reader, term))

    def _part(self, as_of: Moment, since: Moment, work: Callable[[Outlining], T]) -> T:
        return self._read(lambda reader: work(Outlining(reader, as_of, since)))
