"""What a build or an update did, and what is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from graphkb.model import Refusal
from graphkb.results.trees import Change, Diff


@dataclass(frozen=True)
class Glimpse:
    """A document as it was read. `excerpt` is the start and the end of its text."""

    file: str
    line: int | None
    published: date | None
    title: str
    characters: int
    excerpt: str


@dataclass(frozen=True)
class FileKind:
    """`columns` gives the header or key that each field was taken from.

    `glimpses` are of the first, the shortest and the longest of the `documents`.
    """

    format: str
    columns: Mapping[str, str]
    files: int
    documents: int = 0
    without_text: int = 0
    glimpses: tuple[Glimpse, ...] = ()


@dataclass(frozen=True)
class Preview:
    """What a dry run understood. `changes` come from the `tried` documents, maybe a sample."""

    files: tuple[FileKind, ...]
    first: date | None
    last: date | None
    undated: int
    tried: int
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Searched:
    """`queries` are those that the budget could pay for, and `terms` all that they name."""

    host: str
    terms: tuple[str, ...]
    queries: tuple[str, ...]
    requests: int = 0
    answered: int = 0
    snippets: int = 0  # the new ones
    fault: str | None = None


@dataclass(frozen=True)
class Summary:
    """What a build or an update did. `read` is `new + unchanged + changed + refused`.

    `background` of those were background documents. An update has the `diff` of all its revisions.
    """

    name: str
    as_of: date | None
    read: int
    new: int
    unchanged: int
    changed: int
    refused: int
    waiting: int
    revisions: int
    placed: int
    unplaced: int
    corrected: tuple[str, ...]
    refusals: tuple[Refusal, ...]
    preview: Preview | None = None
    background: int = 0
    search: Searched | None = None
    diff: Diff | None = None
    advice: str = ""  # why discovery found few terms, and what to try


@dataclass(frozen=True)
class Info:
    name: str
    root: str
    as_of: date | None
    revisions: int
    documents: int
    placed: int
    unplaced: int
    half_life_days: float | None
    state: str  # ready, building or dropping


@dataclass(frozen=True)
class Suggestion:
    """A possible root. `members` counts those that sentences name; a build finds more."""

    root: str
    examples: tuple[str, ...]
    members: int


@dataclass(frozen=True)
class Source:
    """A place that an update reads. `kind` is file, folder, feed or missing.

    `files` is how many it held when it was last read. The rest are the options that it came with.
    """

    location: str
    kind: str
    files: int
    source: str | None
    date_order: str | None
    columns: Mapping[str, str]
    background: bool
