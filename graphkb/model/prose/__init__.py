"""A text as its writer meant it to be read, whichever format brought it.

A document keeps its text as it came, since its identity and its offsets rest on that. Each step
here first looks for a character that it needs, so that clean text costs a few scans.
"""

import re
import unicodedata
from functools import lru_cache

from graphkb.model.prose.citations import blank_citations, without_citations
from graphkb.model.prose.edits import UNTRACED, Editor
from graphkb.model.prose.lines import rejoined, unwrapped
from graphkb.model.prose.marks import without_markdown
from graphkb.model.prose.tags import without_tags

_LIGATURES = {c: unicodedata.normalize("NFKC", c) for c in "ﬀﬁﬂﬃﬄﬅﬆ"}
_TYPESET = _LIGATURES | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
_TYPESET |= dict.fromkeys("\xa0\u2009\u202f", " ")
_SOFT_BREAK = re.compile(r"\u00ad[ \t]*\n[ \t]*(?=\w)")


def plain_text(text: str, edit: Editor = UNTRACED) -> str:
    """Without markup, citation marks and what only a typesetter put in."""
    if "\r" in text:
        text = edit.replace(edit.replace(text, "\r\n", "\n"), "\r", "\n")
    # Lines are measured first, with the marks that took up room in them.
    for step in (without_tags, _as_typed, rejoined, unwrapped, without_markdown, without_citations):
        text = step(text, edit)
    return text


def heading(title: str, text: str) -> str:
    """What is put above a text: its title, unless it begins with that."""
    return "" if text.lstrip().startswith(title) else f"{title}\n\n"


def aligned_text(text: str) -> str:
    """As much of that as leaves every offset as it is."""
    return blank_citations(unwrapped(text.replace("\r", " "), UNTRACED, aligned=True))


def _as_typed(text: str, edit: Editor) -> str:
    if text.isascii():
        return text
    if "\u00ad" in text:
        text = edit.sub(_SOFT_BREAK, "", text)
    for typeset, typed in _TYPESET.items():
        if typeset in text:
            text = edit.replace(text, typeset, typed)
    return text


@lru_cache(200_000)
def as_read(spelling: str) -> tuple[str, ...]:
    """A term that looks like markup loses it in a document, and must still be found there."""
    return tuple(dict.fromkeys((spelling, plain_text(spelling).strip())))
