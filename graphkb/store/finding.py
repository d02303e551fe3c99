"""Finds and counts documents by their terms and dates. Terms are given by id."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from graphkb.store.database import Transaction

_FEW = 2000  # documents, which are sorted sooner than the index is walked for them


class Filter(NamedTuple):
    """A term of each group, and none of the `excluded`. The rarest group is best put first."""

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


def page(
    tx: Transaction, wanted: Filter, newest: date, offset: int, limit: int
) -> tuple[int, list[str]]:
    """How many documents there are, and the versions of some, back from the `newest` day."""
    given = wanted._asdict() | {"offset": offset, "limit": limit}
    dated = (wanted.since, wanted.until) != (date.min, date.max)
    few = max(_FEW, 4 * (offset + limit))
    (row,) = tx.run("read/hits_by_terms", **given, dated=dated, few=few)
    if row["page"] is not None:
        return row["total"], row["page"]
    given["until"] = min(wanted.until, newest)
    return row["total"], tx.rows("read/hits_by_dates", **given)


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
