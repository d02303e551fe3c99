"""Finds wanted columns under the names that a file gives them."""

import re
from collections.abc import Mapping, Sequence

Columns = Mapping[str, Sequence[str]]
"""Each wanted column with the names that it may go by, best first."""

Positions = dict[str, list[int]]

# Dates of access, import and change are left out: they say nothing about the age of a text.
FIELDS: Columns = {
    "date": (
        "date", "published", "published at", "published on", "published date", "publish date",
        "date published", "publication date", "pub date", "issued", "posted", "posted at",
        "date posted", "datetime", "timestamp", "created", "created at", "publication year", "year",
        "published year", "pub year",
    ),
    "year": ("publication year", "published year"),
    "month": ("month", "published month"),
    "day": ("day",),
    "text": (
        "text", "full text", "body", "body text", "content", "contents", "article text",
        "article body", "abstract", "abstract note", "article", "summary", "description",
        "abstract inverted index",
    ),
    "title": (
        "title", "headline", "article title", "document title", "subject", "item title",
        "display name",
    ),
    "id": ("id", "document id", "doc id", "article id", "guid", "uuid", "key", "eid"),
    "doi": ("doi", "item doi"),
    "url": ("url", "link", "permalink", "uri"),
    "source": ("source", "source name", "publisher", "outlet", "site"),
}  # fmt: skip

# A name that counts only beside another. Outside OpenAlex, a display name is that of an author.
_ONLY_BESIDE = {"displayname": {"publicationyear", "publicationdate", "abstractinvertedindex"}}

_GLOSSARY: Columns = {
    "title": ("term", "headword", "word", "entry", "name", "concept"),
    "text": ("definition", "gloss", "meaning", "explanation"),
}


def fold(name: str) -> str:
    """A name without its case, spaces and punctuation: `Pub_Date` is `pub date`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def fields(named: Mapping[str, str], *, glossary: bool) -> Columns:
    """The names of each field. One that the user gives replaces the usual ones, and is no other
    field's."""
    taken = set(map(fold, named.values()))
    if "date" in named:
        taken.add("publishedmonth")  # it completes only the year that is found with it
    known = {f: (*_GLOSSARY.get(f, ()), *n) for f, n in FIELDS.items()} if glossary else FIELDS
    usual = {f: [name for name in names if fold(name) not in taken] for f, names in known.items()}
    return usual | {field: [name] for field, name in named.items()}


def locate(header: Sequence[str], columns: Columns) -> Positions:
    """Where in a header each column stands, best name first."""
    found = [fold(name) for name in header]
    alone = {name for name, others in _ONLY_BESIDE.items() if others.isdisjoint(found)}
    return {
        column: [
            i
            for name in map(fold, names)
            for i, other in enumerate(found)
            if other == name and (name not in alone or len(names) == 1)
        ]
        for column, names in columns.items()
    }


def pick(values: Sequence[str], positions: Positions) -> dict[str, str]:
    """The first value that is not blank for each column, else the empty string."""
    return {
        column: next((values[i] for i in places if i < len(values) and values[i].strip()), "")
        for column, places in positions.items()
    }


def headers_used(header: Sequence[str], columns: Columns) -> dict[str, str]:
    """The best header for each column that has one."""
    return {c: header[places[0]].strip() for c, places in locate(header, columns).items() if places}
