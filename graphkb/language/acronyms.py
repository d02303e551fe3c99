"""Acronyms that a text defines for itself, as in "swine lorrosis (SL)"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkb.language.words import FUNCTION_WORDS

# It opens with the bracket, which the regular-expression engine finds many times faster.
_BRACKETED = re.compile(
    r"\((?:(?<=[\w”\"’]\()|(?<=[\w”\"’] \())([A-Z][A-Za-z-]{0,8}?[A-Z][A-Za-z]{0,2}?\d?)s?[);,]"
)


class Definition(NamedTuple):
    short: str
    start: int
    end: int


def definitions(text: str) -> Iterator[Definition]:
    """Each acronym in brackets, with the span of the words before it that it abbreviates."""
    for found in _BRACKETED.finditer(text):
        end = found.start() - (text[found.start() - 1] == " ")
        if (start := _long_form_start(found[1], text, end)) is not None:
            yield Definition(found[1], start, end)


def _long_form_start(short: str, text: str, end: int) -> int | None:
    """The letters must come in order, and the first must begin a word (Schwartz and Hearst)."""
    letters = [c for c in short.lower() if c.isalnum()]
    floor, at = max(0, end - 18 * len(letters)), end
    for n, letter in reversed(list(enumerate(letters))):
        at -= 1
        while at >= floor and (
            text[at].lower() != letter or (n == 0 and at > 0 and text[at - 1].isalnum())
        ):
            at -= 1
        if at < floor:
            return None
    words = text[at:end]
    length = sum(word not in FUNCTION_WORDS for word in words.split())
    fits = length <= len(letters) + 2 and len(words) > len(short) + 2
    return at if fits and not re.search(r"[.;:()]", words) else None


def has_initials(long: str, short: str) -> bool:
    initials = "".join(word[0] for word in long.split() if word not in FUNCTION_WORDS)
    return len(initials) > 1 and initials == short
