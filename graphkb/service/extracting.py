"""What a worker makes of new documents. Each imports this, so it must need no driver or scipy."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from graphkb.model import Text
from graphkb.reading.annotation import EXTRACTOR_VERSION, Annotation, encode
from graphkb.reading.extractor import annotate
from graphkb.reading.plain import Plain
from graphkb.vocabulary.findings import Finder
from graphkb.vocabulary.index import index_words

if TYPE_CHECKING:
    from graphkb.vocabulary.counts import Tables


class Read(NamedTuple):
    """The properties that are stored with each document, and the counts of each period."""

    rows: list[dict[str, Any]]
    tallies: dict[int, "Tables"]


@dataclass(frozen=True)
class Reading:
    """Where terms are discovered, the `whole` annotation is stored.

    With a term list the findings are known at once, and the annotation, which the list has sieved,
    is not worth keeping.
    """

    whole: bool
    finder: Finder | None = None
    vocabulary: str = ""  # the fingerprint of the finder's terms
    ends: Sequence[date] = ()  # of the periods whose documents are counted now

    def __call__(self, texts: Sequence[Text]) -> Read:
        given = [Plain(text.document) for text in texts]
        rows: list[dict[str, Any]] = [
            {"indexed_words": index_words(plain.numbered), "read_with": EXTRACTOR_VERSION}
            for plain in given
        ]
        annotations, periods = annotate(given) if self.whole else (), defaultdict(list)
        for row, plain, read in zip(rows, given, annotations, strict=False):
            row["leads"] = encode(read)
            period = bisect_left(self.ends, plain.document.published)
            if period < len(self.ends) and not plain.document.outside:
                periods[period].append((plain, read))
        if self.finder:
            found = self.finder.find((plain, None) for plain in given)
            for row, findings in zip(rows, found, strict=True):
                row |= {"findings": encode(findings), "matched_with": self.vocabulary}
        return Read(rows, {n: _tally(documents) for n, documents in periods.items()})


def tally_unread(texts: Sequence[Text]) -> "Tables":
    """For documents that are not to be stored."""
    given = [Plain(text.document) for text in texts]
    return _tally(zip(given, annotate(given), strict=True))


def _tally(documents: Iterable[tuple[Plain, Annotation]]) -> "Tables":
    from graphkb.vocabulary.discovery.counting import tally_read

    return tally_read(documents)
