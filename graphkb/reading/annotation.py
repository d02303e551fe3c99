"""What reading a document yields. It names no term, so no vocabulary can outdate it."""

import msgspec

from graphkb.language.words import Word
from graphkb.model import Findings, Stance
from graphkb.reading.phrases import Phrase

# Raise this with every change that finds or counts something else in the same text. Each taxonomy
# then reads its documents once more, at its next revision.
EXTRACTOR_VERSION = 5

Span = tuple[int, int]  # offsets into a document's full text
Tagged = tuple[tuple[int, int, str], ...]  # each word's offsets and tag


class Lead(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """A statement between two noun phrases, in the sentence at `span`."""

    child: Tagged
    parent: Tagged
    pattern: str
    stance: Stance  # of the clause; the parent's own modifiers may still overturn it
    span: Span
    present: bool = False  # it holds at publication, whatever dates stand around it
    article: str = ""  # the word before the child, if it makes the child a particular one
    whole: bool = True  # no "of" goes on after the child
    bridges: tuple[int, ...] = ()  # it holds only if the words at these offsets are inside terms
    preferred: tuple[Tagged, ...] = ()  # the first of these that is a term is the parent instead


class Annotation(msgspec.Struct, frozen=True, gc=False):
    leads: tuple[Lead, ...]
    is_clean: bool = False  # whether the document is its own plain text


def tagged(phrase: Phrase) -> Tagged:
    return tuple((word.start, word.end, word.tag) for word in phrase.words)


def phrase_in(text: str, words: Tagged) -> Phrase:
    return Phrase(
        tuple(
            Word(text[start:end].replace("’", "'"), start, None, tag) for start, end, tag in words
        )
    )


def encode(read: Annotation | Findings) -> str:
    return msgspec.json.encode(read).decode()


decode = msgspec.json.Decoder(Annotation).decode
