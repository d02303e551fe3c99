"""What a worker makes of new documents. Each imports this, so it must need no driver or scipy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from graphkb.model import Text
from graphkb.reading.annotation import EXTRACTOR_VERSION, encode
from graphkb.reading.extractor import annotate
from graphkb.reading.plain import Plain
from graphkb.vocabulary.findings import Finder
from graphkb.vocabulary.index import index_words

if TYPE_CHECKING:
    from graphkb.vocabulary.counts import Tables


@dataclass(frozen=True)
class Reading:
    """Gives the properties that are stored with each document.

    Where terms are discovered, that is the `whole` annotation. With a term list the findings are
    known at once, and the annotation, which the list has sieved, is not worth keeping.
    """

    whole: bool
    finder: Finder | None = None
    vocabulary: str = ""  # the fingerprint of the finder's terms

    def __call__(self, texts: Sequence[Text]) -> list[dict[str, Any]]:
        given = [Plain(text.document) for text in texts]
        rows: list[dict[str, Any]] = [
            {"indexed_words": index_words(plain.text), "read_with": EXTRACTOR_VERSION}
            for plain in given
        ]
        for row, annotation in zip(rows, annotate(given) if self.whole else (), strict=False):
            row["leads"] = encode(annotation)
        if self.finder:
            found = self.finder.find(given, [text.annotation for text in texts])
            for row, findings in zip(rows, found, strict=True):
                row |= {"findings": encode(findings), "matched_with": self.vocabulary}
        return rows


def tally_unread(texts: Sequence[Text]) -> "Tables":
    """For documents that are not to be stored."""
    from graphkb.vocabulary.discovery.counting import tally

    given = [text.document for text in texts]
    annotations = annotate(list(map(Plain, given)))
    return tally(list(map(Text, given, map(encode, annotations))))
