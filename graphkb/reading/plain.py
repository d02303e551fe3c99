"""A document as the steps of reading see it."""

from collections.abc import Sequence
from functools import cached_property

from graphkb.language.numbered import Numbered
from graphkb.language.sentences import Sentence, split_sentences
from graphkb.model import Document
from graphkb.model.prose import heading, plain_text


class Plain:
    """Its plain text, words and sentences are worked out once, however many steps read them.

    `is_clean` says that its title and text are known to be plain as they are.
    """

    def __init__(self, document: Document, *, is_clean: bool = False) -> None:
        given = document.title, document.text
        title, text = given if is_clean else map(plain_text, given)
        self.document, self.text = document, heading(title, text) + text
        self.is_clean = (title, text) == given

    @cached_property
    def numbered(self) -> Numbered:
        return Numbered(self.text)

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        return list(split_sentences(self.text))
