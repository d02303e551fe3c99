"""Tells corrected records from other documents that merely have the same running numbers."""

import re
from collections.abc import Sequence, Set
from itertools import pairwise

from graphkb.model import Document

_COUNTER = re.compile(r"(\D{0,12}|\d{4}[-/])(\d{1,7})")
_WORD = re.compile(r"\w+")
_PASSAGE = 12  # pairs of words, which unrelated texts do not share by chance


def is_counter(id: str) -> bool:
    """Other ids, such as a DOI or a UUID, never mean two documents."""
    return bool(_COUNTER.fullmatch(id))


def are_other_documents(clashes: Sequence[tuple[Document, Document]]) -> bool:
    """Each clash is an earlier document, and a record with its id that says something else.

    The more of them come at once, the more it takes to believe that they are corrections.
    """
    counters = [found for _, new in clashes if (found := _COUNTER.fullmatch(new.id))]
    if len(counters) == 1 and counters[0][1]:  # its prefix makes a lone clash by chance unlikely
        return False
    from_one = any(int(counter[2]) <= 1 for counter in counters)
    needed = 1 if len(clashes) < 3 else 3 if from_one else 2
    return 2 * sum(not _corrects(*clash, needed) for clash in clashes) > len(clashes)


def _corrects(old: Document, new: Document, needed: int) -> bool:
    if old.url and old.url == new.url:
        return True
    before, after = _WORD.findall(old.full_text), _WORD.findall(new.full_text)
    pairs = set(pairwise(before)), set(pairwise(after))
    names = [{word for word in words if word[0].isupper()} for words in (before, after)]
    signs = (
        old.published == new.published,
        bool(old.title) and old.title == new.title,
        share(*pairs) >= 0.5 and len(pairs[0] & pairs[1]) >= _PASSAGE,
        share(*names) == 1 and share(set(before), set(after)) >= 0.6,
    )
    return sum(signs) >= needed


def share(one: Set[object], other: Set[object]) -> float:
    """How much of the smaller set is in the larger."""
    return len(one & other) / (min(len(one), len(other)) or 1)
