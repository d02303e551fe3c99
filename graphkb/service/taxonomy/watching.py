"""The methods that find documents, and follow terms through time."""

from collections.abc import Iterable
from typing import Literal

from graphkb.errors import InputError
from graphkb.model.periods import Day, between
from graphkb.model.settings import Span, parse_step
from graphkb.results import Counts, Hits, Moment, QuotedDiff, Shifts
from graphkb.service.taxonomy.handle import Handle

_MOST = 10**8


class WatchingMethods(Handle):
    def documents(
        self,
        *terms: str,
        any_of: bool = False,
        without: str | Iterable[str] = (),
        below: bool = True,
        faded: bool = False,
        since: Day = None,
        until: Day = None,
        limit: int = 20,
        offset: int = 0,
    ) -> Hits:
        """A page of the documents that mention all of some terms, or `any_of` them, newest first.

        Each term, also of those to go `without`, stands for all that is `below` it in today's
        tree, and with `faded` for what was below it until it faded. Both dates are included.
        """
        from graphkb.service.retrieving import Search, documents

        excluded = [without] if isinstance(without, str) else list(without)
        if not terms or not all(isinstance(term, str) for term in (*terms, *excluded)):
            raise InputError("Give one term or more, each as text: documents('worm', 'wiper').")
        _require_counts(limit=limit, offset=offset)
        search = Search(terms, any_of, excluded, below, faded, *between(since, until))
        return self._read(lambda reader: documents(reader, search, offset, limit, self._progress))

    def counts(
        self,
        term: str,
        *,
        since: Day = None,
        until: Day = None,
        step: str | None = None,
        members: bool = False,
        faded: bool = False,
    ) -> Counts:
        """The documents of a term and all below it, each counted once, in calendar steps.

        With `members`, the same for each of its children.
        """
        from graphkb.service.retrieving import counts

        days, span = between(since, until), None if step is None else parse_step(step)
        return self._read(lambda reader: counts(reader, term, days, span, members, faded))

    def shifts(
        self,
        start: Day = None,
        end: Day = None,
        *,
        last: str | None = None,
        under: str | None = None,
        limit: int | None = 20,
        quotes: bool = False,
    ) -> Shifts:
        """What is new, rising, falling and gone in a period: at most `limit` terms of each.

        A year, quarter or month alone is that period. `last`, such as "1w", counts back from the
        end. By default it is the last week, month, quarter or year: the first with 30 documents.
        """
        from graphkb.service.trending import period, shifts

        _require_counts(limit=0 if limit is None else limit)
        span, quoting = (
            None if last is None else Span.parse(last),
            self._progress if quotes else None,
        )
        return self._read(lambda r: shifts(r, period(r, start, end, span), under, limit, quoting))

    def stamp(self) -> str:
        """A text that changes with each revision, and when the taxonomy is built anew."""
        return self._read(lambda reader: f"{reader.state.key}-{reader.state.revision}")

    def quoted_diff(self, start: Moment = None, end: Moment = None) -> QuotedDiff:
        """As `diff`, with a quote and its source for each change."""
        from graphkb.service.briefing import quoted_diff

        return self._read(lambda reader: quoted_diff(reader, start, end, self._progress))

    def digest(
        self, result: QuotedDiff | Shifts | Counts, format: Literal["markdown", "html"] = "markdown"
    ) -> str:
        """What `quoted_diff`, `shifts` or `counts` gave, as a text to send."""
        from graphkb.output.digests import digest

        return digest(self.name, result, format)


def _require_counts(**numbers: object) -> None:
    for name, number in numbers.items():
        if not isinstance(number, int) or not 0 <= number <= _MOST:
            raise InputError(f"{number!r} is no {name}. Give a whole number from 0 to {_MOST:,}.")
