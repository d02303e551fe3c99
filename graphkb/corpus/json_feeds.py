"""Reads a JSON Feed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphkb.corpus.content import UnusableFileError
from graphkb.corpus.feeds import entry_text
from graphkb.corpus.json_records import Objects


def is_json_feed(value: object) -> bool:
    return (
        isinstance(value, dict)
        and "jsonfeed.org" in str(value.get("version"))
        and isinstance(value.get("items"), list)
    )


def feed_objects(feed: Any, path: Path) -> Objects:
    """Each item, with its text and its date under the usual keys."""
    return list(enumerate(_objects(feed["items"], path), 1))


def _objects(items: list[object], path: Path) -> Iterator[dict[str, object] | str]:
    for item in items:
        if not isinstance(item, dict):
            yield "this is not a JSON object; write an object for each item"
            continue
        try:
            text = entry_text(str(item.get("content_html") or ""), path)
        except UnusableFileError as error:
            yield error.refusal.cause
            continue
        yield item | {
            "text": text or item.get("content_text") or item.get("summary"),
            "date": item.get("date_published") or item.get("date_modified"),
        }
