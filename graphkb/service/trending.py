"""What is new, rising, falling and gone in a period, by what was known at its end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from math import log

from graphkb.errors import InputError, NotFoundError
from graphkb.induction.shifting import FEWEST, Comparison, Group, Verdict
from graphkb.model.periods import Day, between, days_of
from graphkb.model.progress import Progress
from graphkb.model.settings import Span
from graphkb.results import Direction, Shift, Shifts
from graphkb.store import finding
from graphkb.store.finding import Sample
from graphkb.store.history import Reader
from graphkb.store.kinship import Kinship, entered

_LENGTHS = (7, 30, 91, 365)  # days, of which the default period has the fewest with enough in them
_ENOUGH = 30  # documents
_EARLIER = (4, 12)  # the fewest and the most periods of the past, which else make up a year


def period(reader: Reader, start: Day, end: Day, last: Span | None) -> tuple[date, date]:
    """Its first and last day. It ends with the taxonomy at the latest."""
    if start is not None and last:
        raise InputError("A period has one start. Give either FROM or --last.")
    if start is not None and end is None and len(set(days_of(start))) > 1:
        end = start
    (first, final), name = between(start, end), reader.state.name
    as_of, begins = reader.revision(None).as_of, reader.state.first_published
    if first > as_of:
        raise NotFoundError(f"{name!r} ends on {as_of}. Update it, or ask for an earlier period.")
    if begins and final < begins:
        raise NotFoundError(f"{name!r} has no document before {begins}. Ask for a later period.")
    final = min(final, as_of)
    if start is not None:
        return first, final
    if last:
        return _before(final, max(1, round(last.days)) - 1), final
    since = finding.day_of_newest(reader.tx, _ENOUGH, final) or date.min
    days = next((n for n in _LENGTHS if (final - since).days < n), _LENGTHS[-1])
    return _before(final, days - 1), final


def shifts(
    reader: Reader, days: tuple[date, date], under: str | None, limit: int | None,
    quoting: Progress | None,
) -> Shifts:  # fmt: skip
    """With `quoting`, which is where to report, each has a quote."""
    start, end = days
    revision = next((r for r in reversed(reader.revisions()) if r.as_of <= end), None)
    number = revision.number if revision else 0
    kin, ends = Kinship(reader, number, faded=True), _ends(start, end)
    known = _known(reader, number)
    terms = (known & kin.below([kin.id(under)]) if under else known) - {reader.state.root_id}
    above, below = cache(lambda t: kin.above([t])), cache(lambda t: kin.below([t]) & known)
    groups = (
        Group(n, documents, set().union(*(above(term) for term in named if term in known)))
        for n, documents, named in finding.baskets(reader.tx, ends)
    )
    past_start = min(start, max(ends[0] + timedelta(1), reader.state.first_published or start))
    past_days = (start - past_start).days / ((end - start).days + 1)
    compared = Comparison(groups, len(ends) - 1, past_days)
    new = {term for term in terms if (kin.first_seen(below(term)) or date.min) >= start}

    def shift(verdict: Verdict, sign: int) -> Shift:
        term, course, expected, surprise = verdict
        rose: Direction = "new" if term in new else "rising"
        trend: Direction = rose if sign > 0 else "falling" if course[-1] else "gone"
        parent = next((kin.names[parent] for parent in kin.parents[term]), None)
        numbers = course[-1], round(expected, 1), round(surprise / log(10), 2), course
        return Shift(kin.names[term], trend, parent, *numbers)

    found = [shift(verdict, 1) for verdict in compared.shifted(1, terms, below, new)]
    found += [shift(verdict, -1) for verdict in compared.shifted(-1, terms, below)]
    found, left_out = _strongest(found, limit)
    if quoting and found:
        from graphkb.service.citing import quotes

        wanted = [Sample(sorted(below(kin.named(each.term))), start, end) for each in found]
        pairs = zip(found, quotes(reader, wanted, quoting), strict=True)
        found = [replace(each, quote=quote) for each, quote in pairs]
    return Shifts(
        start,
        end,
        compared.volume[-1],
        past_start,
        sum(compared.volume[:-1]),
        revision.as_of if revision else None,
        rising=tuple(s for s in _among(found, "new", "rising") if s.documents >= FEWEST),
        new=_among(found, "new"),
        falling=_among(found, "falling", "gone"),
        gone=_among(found, "gone"),
        left_out=left_out,
    )


def _known(reader: Reader, revision: int) -> set[str]:
    """A list is known from the start, and a discovered term once it has entered the tree."""
    listed = {entry.id for entry in reader.known.current if entry.origin == "listed"}
    return listed | entered(reader, revision) if reader.state.settings.discover else listed


def _ends(start: date, end: date) -> list[date]:
    """The day before the earlier periods, the last day of each, and `end`."""
    length = (end - start).days + 1
    earlier = min(max(round(365 / length), _EARLIER[0]), _EARLIER[1])
    return [_before(end, n * length) for n in range(earlier + 1, -1, -1)]


def _before(day: date, days: int) -> date:
    return date.fromordinal(max(1, day.toordinal() - days))


def _strongest(
    found: Iterable[Shift], limit: int | None
) -> tuple[list[Shift], dict[Direction, int]]:
    """So many of each trend, and how many more there are."""
    kept, seen = [], Counter[Direction]()
    for shift in sorted(found, key=lambda s: (-s.strength, -s.documents, s.term)):
        seen[shift.trend] += 1
        if limit is None or seen[shift.trend] <= limit:
            kept.append(shift)
    return kept, dict(seen - Counter(shift.trend for shift in kept))


def _among(found: Sequence[Shift], *trends: Direction) -> tuple[Shift, ...]:
    return tuple(shift for shift in found if shift.trend in trends)
