"""Finds and counts documents by their terms and dates. Terms are given by id."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from graphkb.store.database import Transaction
from graphkb.store.kinship import Kinship

_FEW = 2000  # documents, which are sorted sooner than the index is walked for them
_DEARER = 10  # what it costs to look at a document's terms, in mentions that are followed


class Filter(NamedTuple):
    """A term of each group, and none of the `excluded`."""

    groups: list[list[str]]
    excluded: list[str]
    since: date
    until: date


class Basket(NamedTuple):
    """So many documents of a period mention just these terms."""

    period: int
    documents: int
    terms: list[str]


class Sample(NamedTuple):
    """Documents with any of the terms: from `since` if there are any, else the last before."""

    terms: list[str]
    since: date
    until: date


def page(kin: Kinship, wanted: Filter, offset: int, limit: int) -> tuple[int, list[str]]:
    """How many documents there are, and the versions of some, newest first.

    It takes the shortest of three ways: through the documents between the dates, through the
    mentions of all other terms, or through those of the rarest group.
    """
    tx, groups = kin.reader.tx, sorted(wanted.groups, key=kin.mentions)
    is_dated = (wanted.since, wanted.until) != (date.min, date.max)
    until = min(wanted.until, *(kin.last_seen(group) or date.min for group in groups))
    given = wanted._replace(groups=groups, until=until)._asdict()
    paged, few = given | {"offset": offset, "limit": limit}, max(_FEW, 4 * (offset + limit))
    mentions, others = kin.mentions(groups[0]), kin.seen.keys() - set(groups[0])
    most, is_plain = mentions // _DEARER, not (is_dated or wanted.excluded or groups[1:])
    if is_dated and most > _FEW and _volume(tx, wanted.since, until, most) < most:
        versions = tx.rows(
            "read/hits_by_dates", **given, offset=0, limit=kin.reader.state.documents
        )
        return len(versions), versions[offset : offset + limit]
    if is_plain and mentions > few and kin.mentions(others) < most:
        apart = tx.run("read/only_mentioning", terms=list(others))[0]["documents"]
        return kin.reader.state.mentioning - apart, tx.rows("read/hits_by_dates", **paged)
    (row,) = tx.run("read/hits_by_terms", **paged, dated=is_dated, few=few)
    versions = tx.rows("read/hits_by_dates", **paged) if row["page"] is None else row["page"]
    return row["total"], versions


def _volume(tx: Transaction, since: date, until: date, most: int) -> int:
    return int(tx.run("read/volume_up_to", since=since, until=until, most=most)[0]["documents"])


def baskets(tx: Transaction, ends: Sequence[date]) -> list[Basket]:
    """Of the periods between some days, which are given and numbered from the earliest."""
    rows = map(str.split, tx.rows("read/baskets", ends=list(ends)))
    return [Basket(int(period), int(documents), terms) for period, documents, *terms in rows]


def day_of_newest(tx: Transaction, count: int, until: date) -> date | None:
    """The day since which so many documents had been published."""
    rows = tx.run("read/recent_day", count=count, until=until)
    return rows[0]["day"] if rows else None


def daily(
    tx: Transaction, terms: Collection[str] | None, since: date, until: date
) -> dict[date, int]:
    """The documents that mention any of the terms, or with None all documents."""
    name = "read/daily_volume" if terms is None else "read/daily_mentions"
    rows = map(str.split, tx.rows(name, terms=list(terms or ()), since=since, until=until))
    return {date.fromisoformat(day): int(count) for day, count in rows}


def samples(tx: Transaction, wanted: Sequence[Sample], most: int) -> list[list[str]]:
    found = dict(tx.rows("read/samples", rows=[each._asdict() for each in wanted], most=most))
    return [found[n] for n in range(len(wanted))]


def last_words(
    tx: Transaction, claims: Sequence[tuple[str, str, Sequence[str]]], revision: int
) -> dict[int, list[Any]]:
    """By the place of a child, a parent and stances: a quote, and its document's particulars."""
    return dict(tx.rows("read/last_words", rows=list(map(list, claims)), revision=revision))
