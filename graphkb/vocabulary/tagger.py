"""Finds a taxonomy's terms in new texts, with no server, WordNet or model."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

import msgspec

from graphkb.corpus.records import within_limit
from graphkb.errors import InputError
from graphkb.language.spelling import Key
from graphkb.model import Document, Entry, Refusal
from graphkb.model.prose import plain_text
from graphkb.model.prose.edits import Trail
from graphkb.results import Tag, TaggedDocument
from graphkb.runtime.files import replacing
from graphkb.vocabulary.matching import Matcher, Mention, inflections_of


@dataclass(frozen=True)
class PlacedTerm:
    """What a tagger knows of a term. `cased` are the spellings that need their capitals."""

    name: str
    aliases: tuple[str, ...]
    cased: tuple[str, ...]
    status: str
    ancestors: tuple[str, ...]

    @property
    def entry(self) -> Entry:
        return Entry(self.name, self.aliases, id=self.name, cased=self.cased)


@dataclass(frozen=True)
class _Saved:
    graphkb_tagger: Literal[1]  # the format
    taxonomy: str
    as_of: date
    revision: int
    terms: tuple[PlacedTerm, ...]
    inflections: dict[str, list[Key]]


class Tagger:
    """Get one from `Taxonomy.tagger` or `Tagger.load`. It can be pickled, and shared by threads."""

    def __init__(self, saved: _Saved) -> None:
        self._saved = saved
        self._terms = {term.name: term for term in saved.terms}
        self.taxonomy, self.as_of, self.revision = saved.taxonomy, saved.as_of, saved.revision

    @classmethod
    def of(cls, taxonomy: str, as_of: date, revision: int, terms: Iterable[PlacedTerm]) -> Self:
        terms = tuple(terms)
        inflections = inflections_of(term.entry for term in terms)
        return cls(_Saved(1, taxonomy, as_of, revision, terms, inflections))

    @classmethod
    def from_bytes(cls, data: bytes, origin: str = "This") -> Self:
        try:
            return cls(msgspec.json.decode(data, type=_Saved))
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{origin} is not a tagger that this graphkb reads ({error}). "
                "Write one with `graphkb tag NAME --save FILE`."
            ) from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The file is JSON, and holds no code."""
        try:
            return cls.from_bytes(Path(path).read_bytes(), str(path))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error

    def to_bytes(self) -> bytes:
        return msgspec.json.encode(self._saved)

    def save(self, path: str | os.PathLike[str]) -> None:
        with replacing(Path(path)) as stream:
            stream.write(self.to_bytes())

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<Tagger of {self.taxonomy!r} as of {self.as_of}, {len(self._terms):,} terms>"

    @property
    def terms(self) -> Mapping[str, PlacedTerm]:
        """By name."""
        return self._terms

    def __call__(self, text: str) -> tuple[Tag, ...]:
        """The terms of a text, in order."""
        return self.tag(Document(date.min, text)).terms

    def tag(self, document: Document) -> TaggedDocument:
        """Title and text are matched together, as in a build: either may define an acronym."""
        if isinstance(refusal := within_limit(document), Refusal):
            raise InputError(f"The text cannot be tagged: {refusal.cause}.")
        title, text = document.plain_parts
        mentions = self._matcher.find(title + text)
        in_text = [Mention(a - len(title), b - len(title), term) for a, b, term in mentions]
        first = sum(mention.start < len(title) for mention in mentions)
        return TaggedDocument(
            document.label,
            document.title,
            self._tags(document.text, text, in_text[first:]),
            self._tags(document.title, title.removesuffix("\n\n"), mentions[:first]),
        )

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher((term.entry for term in self._saved.terms), self._saved.inflections)

    def _tags(self, given: str, plain: str, mentions: Sequence[Mention]) -> tuple[Tag, ...]:
        if mentions and plain != given:
            plain_text(given, trail := Trail())
            mentions = [Mention(*trail.origin(a, b), term) for a, b, term in mentions]
        terms = self._terms
        return tuple(
            Tag(name, start, end, given[start:end], terms[name].status, terms[name].ancestors)
            for start, end, name in mentions
        )
