"""The names of terms, whatever file they come from."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from graphkb.corpus.content import UnusableFileError, excerpt, storable

MAX_TERMS = 100_000
MAX_TERM_CHARACTERS = 300

# What comes along when a list is pasted from a web page or a terminal.
_INVISIBLE = re.compile(r"[\u200b\u2060\ufeff]|\x1b\[[\d;]*m")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", storable(name)).split()))


def require_short(path: Path, spellings: Iterable[str], line: int | None = None) -> None:
    if len(longest := max(spellings, key=len)) > MAX_TERM_CHARACTERS:
        cause = f"{excerpt(longest)} has more than {MAX_TERM_CHARACTERS} characters; shorten it"
        raise UnusableFileError(path, cause, line)


def require_few(path: Path, terms: int) -> None:
    if terms > MAX_TERMS:
        raise UnusableFileError(path, f"it has more than {MAX_TERMS:,} terms; split it")
