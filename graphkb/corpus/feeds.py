"""Reads a saved RSS or Atom feed."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphkb.corpus.archives import ENTITIES
from graphkb.corpus.content import UnusableFileError, read_text
from graphkb.corpus.libraries import parsing
from graphkb.corpus.markup import drop, element_text, parse_html
from graphkb.corpus.options import ReadOptions
from graphkb.corpus.records import by_position, documents, record
from graphkb.corpus.tables import Row
from graphkb.model import Document, Refusal

MAX_FEED_MEGABYTES = 100
_ROOT = re.compile(r"<(rss|(?:\w+:)?feed|rdf:RDF)[\s>]")
_MEDIA_PREFIX = re.compile(r"xmlns:(\w+)=[\"']https?://search\.yahoo\.com/mrss")
_CAPTIONS = "//figcaption | //*[contains(@class, 'wp-caption-text')]"


def read_feed(path: Path, options: ReadOptions) -> Iterator[Document | Refusal]:
    """A document for each entry, from its full content if it has any, else from its summary."""
    import feedparser

    body, whole = _body(path)
    with parsing(path, "a feed"):
        # Given a string, feedparser would take it for a URL or a path.
        feed = feedparser.parse(
            io.BytesIO(_with_captions_apart(body).encode()),
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    rows = [_record(path, number, entry) for number, entry in enumerate(feed.entries, 1)]
    yield from by_position(documents(lambda: rows, path, options))
    if not whole:
        raise UnusableFileError(path, "the feed is cut short; fetch it again")


def entry_text(markup: str, path: Path) -> str:
    """The text of an entry's HTML, without the captions of its pictures."""
    root = parse_html(markup, path)
    drop(root.xpath(_CAPTIONS))
    return element_text(root)


def _with_captions_apart(body: str) -> str:
    """feedparser takes a picture's title and description for those of the entry."""
    prefixes = "|".join({"media", *_MEDIA_PREFIX.findall(body)})
    return re.sub(rf"(</?)(?:{prefixes}):(description|title)\b[^<>/]*", r"\1medium\2", body)


def _body(path: Path) -> tuple[str, bool]:
    """The feed from its root element on, where nothing can be declared, and whether it ends."""
    text = read_text(path, MAX_FEED_MEGABYTES)
    root = _ROOT.search(text)
    if "<!ENTITY" in text[: root.start() if root else None]:
        raise UnusableFileError(path, ENTITIES)
    if root is None:
        raise UnusableFileError(path, "this is not an RSS or Atom feed; save it as text or HTML")
    return text[root.start() :], f"</{root[1]}" in text


def _record(path: Path, number: int, entry: Any) -> Row | Refusal:
    content = next((part for part in entry.get("content", []) if part.value.strip()), None)
    try:
        text = _text(content or entry.get("summary_detail"), path)
        title = _text(entry.get("title_detail"), path) or _of_medium(entry, "title")
    except UnusableFileError as error:
        return Refusal(str(path), number, error.refusal.cause)
    text = text or _of_medium(entry, "description")
    # Atom requires only `updated`, and feedparser files RSS 1.0's `dc:date` under it.
    date = entry.get("published") or entry.get("updated", "")
    key, url = entry.get("id", ""), entry.get("link", "")
    url = url if "://" in url else ""  # a guid stands in for a missing link
    return record(path, number, date=date, text=text, title=title, id=key, url=url)


def _of_medium(entry: Any, field: str) -> str:
    """What an entry says of its video or picture, for one that says nothing else."""
    value = entry.get(f"medium{field}")
    return value if isinstance(value, str) else ""


def _text(part: Any, path: Path) -> str:
    if not part:
        return ""
    return entry_text(part.value, path) if "html" in part.type else str(part.value)
