"""A document as the steps of reading see it."""

from collections.abc import Sequence
from functools import cached_property

from graphkb.language.sentences import Sentence, split_sentences
from graphkb.model import Document


class Plain:
    """Its plain text and sentences are worked out once, however many steps read them."""

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.full_text

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        return list(split_sentences(self.text))
