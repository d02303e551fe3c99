"""The format of input that has no file name."""

import re
from contextlib import suppress
from pathlib import Path

from graphkb.corpus.content import UnusableFileError, read_head
from graphkb.corpus.formats import READERS
from graphkb.errors import InputError

_HEAD_BYTES = 4096
# The exports of databases are told from plain text as they are in a .txt file.
_STARTS = {
    ".json": r'\{\s*"|\[\s*\{',
    ".pdf": r"%PDF-",
    ".html": r"(?i:(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html))",
    ".xml": r"<(?:\?xml|rss|feed)\b",
}


def suffix_of(path: Path, named: str = "") -> str:
    """The one that the user named, or else the one that the content shows."""
    if named:
        if (suffix := "." + named.lower().removeprefix(".")) not in READERS:
            known = ", ".join(each[1:] for each in READERS)
            raise InputError(f"--input-format: {named!r} is not a format; use one of {known}")
        return suffix
    with suppress(UnusableFileError):  # the reader says why
        head = read_head(path, _HEAD_BYTES).lstrip()
        return next((suffix for suffix, start in _STARTS.items() if re.match(start, head)), ".txt")
    return ".txt"
