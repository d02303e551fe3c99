"""The terms of a new text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tag:
    """A place where a text names a term. `text` is what stands from `start` up to `end`.

    `ancestors` are the main path to the root, nearest first, and then those that further parents
    lead to. `status` is the term's: root, placed, unplaced, or absent from the tree.
    """

    term: str
    start: int
    end: int
    text: str
    status: str
    ancestors: tuple[str, ...]


@dataclass(frozen=True)
class TaggedDocument:
    """The offsets of `terms` index the document's text, and those of `title_terms` its title.

    A title with which the text begins is read once, as a part of the text. `id` is the document's
    own, or else its file and line.
    """

    id: str
    title: str
    terms: tuple[Tag, ...]
    title_terms: tuple[Tag, ...] = ()
