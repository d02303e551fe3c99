"""The plain values that go into a taxonomy."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

Precision = Literal[
    "day", "week", "month", "quarter", "season", "year", "decade", "century", "undated"
]
Stance = Literal["asserted", "negated", "denied", "former", "hedged", "asked", "forecast"]
Action = Literal["pin", "reject", "merge", "rename", "add", "undo", "dismiss"]
Method = Literal["default", "paper"]
DateRule = Literal["default", "paper", "document"]
Outside = Literal["background", "search"]
Pair = tuple[str, str]  # the ids of a child and a parent
GIVEN = "in the starting taxonomy"  # the signal of an edge that the user began with
UNDATED = date.min  # of a background document, or of what is said in one, that has no date


def digest(*parts: str) -> str:
    """A short, stable hash of some strings."""
    joined = "".join(f"{len(part)}:{part}" for part in parts)
    return hashlib.blake2b(joined.encode(errors="replace"), digest_size=10).hexdigest()


@dataclass(frozen=True)
class Document:
    """A dated text. `source` and `id` together are its identity.

    `published` is the first day of the period that `precision` names. An empty `id` stands for a
    hash of the date, title and text. `file` and `line` say where the document was read; `line` is
    None when the document is the whole file.

    A document from `outside` the corpus gives evidence, and no mentions. If its precision is
    "undated", `published` only says from when it counts.
    """

    published: date
    text: str
    id: str = ""
    title: str = ""
    url: str = ""
    source: str = ""
    precision: Precision = "day"
    file: str = ""
    line: int | None = None
    outside: Outside | None = None
    # Of a timestamp: format 1 stored a document under its day in UTC.
    days_to_utc: int = field(default=0, compare=False, repr=False)
    doi: str = field(default="", compare=False, repr=False)  # bare, and in lower case

    @property
    def full_text(self) -> str:
        """What is read: the plain text, under its title if it does not begin with it."""
        return "".join(self.plain_parts)

    @property
    def plain_parts(self) -> tuple[str, str]:
        """What of `full_text` comes from the title, with its blank line, and what from the text."""
        from graphkb.model.prose import heading, plain_text

        title, text = plain_text(self.title), plain_text(self.text)
        return heading(title, text), text

    @property
    def label(self) -> str:
        """Its id, or else where it was read."""
        return self.id or ":".join(map(str, filter(None, (self.file, self.line))))


class Text(NamedTuple):
    """A document, with its annotation as JSON if that is stored."""

    document: Document
    annotation: str | None = None


@dataclass(frozen=True)
class Refusal:
    """A record, or a whole file, that was not taken."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


@dataclass(frozen=True)
class Term:
    """A term as the user spells it, with its other names.

    A discovered one has the `origin` "kind" if it is a kind of the root, and else "apart".
    """

    name: str
    aliases: tuple[str, ...] = ()
    origin: str = "listed"

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True)
class Entry(Term):
    """A term in a taxonomy's vocabulary. `cased` are the spellings that need their capitals."""

    id: str = ""
    cased: tuple[str, ...] = ()
    temporal_class: str | None = None  # by TempoWordNet, if WordNet knows the term
    cues: tuple[str, ...] = ()  # nouns behind its adjectives: "virus" for "viral disease"
    vector: bytes = field(default=b"", repr=False)  # its name's embedding, in signed bytes
    near: tuple[str, ...] = field(default=(), repr=False)  # the ids of the most similar names
    guesses: tuple[tuple[str, float], ...] = field(default=(), repr=False)  # parents, with chances


class Statement(NamedTuple):
    """One sentence's word on whether a child is a kind of a parent, both given by id."""

    child: str
    parent: str
    pattern: str
    stance: Stance
    text: str
    date: date
    precision: Precision = "day"
    origin: str = "document"  # of the date: document, sentence or carried


@dataclass(frozen=True)
class Findings:
    """All that one document contributes, by term id. `mentions` are in the text's order.

    `links` are what stands near a term: "&id" for a term in the same sentence, "|id" for one
    next to it in a list, "-word" and "+word" for the word before and after it, and "~word" for a
    nearby cue. "#name", "#word" and "#plural" say how it is written.
    `contexts` are the verbs and objects that it is the subject of.
    """

    mentions: Mapping[str, int]
    statements: tuple[Statement, ...]
    links: Mapping[str, list[str]] = field(default_factory=dict)
    contexts: tuple[tuple[str, str, str], ...] = ()  # term, verb, object
    outside: bool = False


@dataclass(frozen=True)
class Decision:
    """`other` is the parent, the term to merge into, the new name, aliases, or an id to undo.

    To dismiss is to turn down a proposal about the term, and `other` says which.
    """

    id: str
    action: Action
    term: str
    other: str
    who: str
    when: str
    why: str


def decision_id(*parts: str) -> str:
    """Long enough that the decisions of several long lists stay apart."""
    return "d" + digest(*parts)[:14]


class Ruled(NamedTuple):
    """A decision, with the ids of the terms that it names."""

    decision: Decision
    term: str = ""
    other: str = ""


@dataclass(frozen=True)
class Connection:
    """Where a Neo4j server answers, and the login for it."""

    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None
    home: Path | None = field(default=None, compare=False)  # that of a managed server
