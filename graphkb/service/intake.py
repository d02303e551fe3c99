"""Decides, before anything is stored, which records are new, known, corrected or refused."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from graphkb.corpus.content import storable
from graphkb.model import UNDATED, Document, Refusal, digest
from graphkb.model.sources import SENT, is_address
from graphkb.service.numbering import are_other_documents, is_counter
from graphkb.service.works import Works, as_work
from graphkb.store.documents import Current, Identity, Stored, Work
from graphkb.store.shelf import Shelf

Batch = Callable[[], Iterable[Document | Refusal]]  # one file, which can be read again

_COMPARED = 100  # of a file's records whose ids are known with other texts


class _Head(NamedTuple):
    """What is kept of a record between the two readings of its file."""

    identity: Identity
    published: date
    file: str
    line: int | None
    size: int
    outside: bool
    title: str
    in_format_1: Identity
    work: Work | None


class _Size(NamedTuple):
    outside: bool
    characters: int
    published: date


def identify(document: Document, *, by_title: bool = True) -> Identity:
    day = document.published.isoformat()
    # Documents from outside have ids of their own, and two headwords may share a definition.
    source = (document.source, document.outside) if document.outside else (document.source,)
    titled = document.outside or (by_title and document.title and document.text)
    if document.id:
        slot = digest(*source, document.id)
        return Identity(digest(slot, day, document.title, document.text), slot, document.id)
    hashed = digest(day, document.text or document.title, *([document.title] if titled else ()))
    version = digest(*source, hashed)
    # A file that is one document, edited in place under the same date, is a correction.
    whole_file = document.file and document.line is None
    slot = digest(*source, _place(document.file), day) if whole_file else version
    return Identity(version, slot, hashed)


def _in_format_1(document: Document) -> Identity:
    """That took a timestamp's day in UTC, and no title where a record had a text and no id."""
    day = document.published + timedelta(document.days_to_utc)
    return identify(replace(document, published=day), by_title=False)


def _place(file: str) -> str:
    is_path = file and not is_address(file) and not file.startswith(SENT)
    return storable(str(Path(file).absolute())) if is_path else file


@dataclass
class Intake:
    """Surveys the input once without keeping its texts, then yields those to be stored."""

    shelf: Shelf
    horizon: date  # a later date is taken for a typing error
    corrections: bool = False
    new: int = 0
    unchanged: int = 0
    outdated: int = 0  # of the unchanged: versions that a correction has replaced
    withheld: int = 0  # and those that were retracted
    changed: list[str] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    refused: int = 0
    titles_only: list[str] = field(default_factory=list)  # files
    background: int = 0  # of all that were not refused
    days: set[date] = field(default_factory=set)  # of the corpus
    _wanted: list[tuple[Batch, dict[str, _Size]]] = field(default_factory=list)
    _as_stored: dict[Identity, Identity] = field(default_factory=dict)  # where the two differ
    _current: dict[str, Current] = field(default_factory=dict)
    _sizes: dict[str, _Size] = field(default_factory=dict)  # of the versions to be stored

    def __post_init__(self) -> None:
        self._works = Works(self.shelf, self.corrections)
        self._place = lru_cache(1)(_place)  # so a file's records share one string

    def survey(self, batch: Batch, advance: Callable[[int], None]) -> None:
        heads = self._by_doi(self._as_known(list(self._heads(batch(), advance))))
        if heads and heads[0].file and not any(head.size for head in heads):
            self.titles_only.append(heads[0].file)
        stored = self.shelf.look_up([head.identity for head in heads])
        if not self.corrections and self._is_another_numbering(batch, heads, stored):
            self._refuse(heads[0].file, None, _RENUMBERED, records=len(heads))
            return
        wanted: dict[str, _Size] = {}
        # Of a file's records with one id, the first counts, or with corrections the last.
        winners = {head.identity.slot: head for head in heads[:: 1 if self.corrections else -1]}
        for head, known in zip(heads, stored, strict=True):
            winner = winners[head.identity.slot]
            if winner.identity == head.identity:
                if self._takes(head, known):
                    wanted[head.identity.version] = self._sizes[head.identity.version]
            elif self.corrections:
                self.unchanged += 1
            else:
                self._refuse(head.file, head.line, _REPEATED.format(head.identity.id, winner.line))
        for head, known in zip(heads, stored, strict=True):
            # What format 1 stored has a DOI only where that is its id.
            if head.work and (head.identity.version in wanted or known.status == "counted"):
                self._works.take(head.work)
        if wanted:
            self._wanted.append((batch, wanted))

    @property
    def wanted(self) -> int:
        """How many documents are to be stored."""
        return len(self._sizes)

    def thin_out(self, documents: int, characters: int) -> None:
        """Keep a sample, the corpus first. Versions are hashes, so the lowest are well spread."""
        sample = sorted(self._sizes, key=lambda v: (self._sizes[v].outside, v))[:documents]
        totals = accumulate(self._sizes[version].characters for version in sample)
        kept = [v for v, total in zip(sample, totals, strict=True) if total <= characters]
        self._sizes = {version: self._sizes[version] for version in kept}
        self._wanted = [
            (batch, left)
            for batch, wanted in self._wanted
            if (left := {v: size for v, size in wanted.items() if v in self._sizes})
        ]

    def dates(self) -> list[tuple[date, bool]]:
        """Of the `documents`, each with whether it is from outside."""
        return [(s.published, s.outside) for _, wanted in self._in_order() for s in wanted.values()]

    def _in_order(self) -> list[tuple[Batch, dict[str, _Size]]]:
        """The oldest files first, unless their order says which version is the latest."""
        if self.changed:
            return self._wanted
        return sorted(self._wanted, key=lambda each: min(s.published for s in each[1].values()))

    def documents(self) -> Iterator[tuple[Identity, Document]]:
        for batch, wanted in self._in_order():
            for who, document in self._picked(batch, wanted):
                yield who, replace(document, file=self._place(document.file))

    def _picked(self, batch: Batch, versions: Iterable[str]) -> Iterator[tuple[Identity, Document]]:
        """Reads a file again, up to the last of these versions."""
        left = set(versions)
        for document in batch() if left else ():
            if isinstance(document, Document):
                who = identify(document)
                if (who := self._as_stored.get(who, who)).version in left:
                    left.remove(who.version)
                    yield who, document
                if not left:
                    return

    def _as_known(self, heads: list[_Head]) -> list[_Head]:
        """A record that format 1 stored under another identity keeps that identity."""
        renamed = [head for head in heads if head.in_format_1 != head.identity]
        titles = self.shelf.titles_from_format_1(sorted({h.in_format_1.version for h in renamed}))
        for head in renamed:
            version = head.in_format_1.version
            if version in titles and titles[version] in (head.title, None):
                self._as_stored[head.identity] = head.in_format_1
        return [h._replace(identity=self._as_stored.get(h.identity, h.identity)) for h in heads]

    def _by_doi(self, heads: list[_Head]) -> list[_Head]:
        """Copies of a paper become one document, and chapters that share a DOI several."""
        works = {n: h.work._replace(identity=h.identity) for n, h in enumerate(heads) if h.work}
        settled = self._works.settle(list(works.values()))
        for (n, work), who in zip(works.items(), settled, strict=True):
            head, is_copy = heads[n], who.version != work.identity.version
            if head.work and not is_copy and who != work.identity:
                self._as_stored[head.work.identity] = who
            heads[n] = head._replace(
                identity=who, work=None if is_copy else work._replace(identity=who)
            )
        return heads

    def _heads(
        self, records: Iterable[Document | Refusal], advance: Callable[[int], None]
    ) -> Iterator[_Head]:
        for record in records:
            advance(1)
            if isinstance(record, Refusal):
                self._refuse(record.file, record.line, record.cause)
            elif record.published == UNDATED and not record.outside:
                self._refuse(record.file, record.line, "only a background document may be undated")
            elif record.published > self.horizon:
                self._refuse(record.file, record.line, _FUTURE.format(record.published))
            else:
                if record.outside:
                    self.background += 1
                else:
                    self.days.add(record.published)
                who = identify(record)
                yield _Head(
                    who,
                    record.published,
                    record.file,
                    record.line,
                    len(record.text),
                    bool(record.outside),
                    record.title,
                    _in_format_1(record) if record.days_to_utc or not record.id else who,
                    as_work(record, who),
                )

    def _takes(self, head: _Head, known: Stored) -> bool:
        version, slot, name = head.identity
        if known.status == "retracted":
            self.unchanged += 1
            self.withheld += 1
            return False
        current = self._current.get(slot, known.current)
        is_current = known.status in ("waiting", "counted", "reread") and slot not in self._current
        if is_current or version in self._sizes or (current and current.version == version):
            self.unchanged += 1
            return False
        # An old export does not undo a correction, but a file that was edited back does.
        place = self._place(head.file)
        edited_back = current and current.file == place and slot not in self._current
        if known.status and current and not (edited_back or self.corrections):
            self.unchanged += 1
            self.outdated += 1
            return False
        if current:
            self.changed.append(name if head.line or not head.file else head.file)
        else:
            self.new += 1
        self._current[slot] = Current(version, place, head.published)
        self._sizes[version] = _Size(head.outside, head.size, head.published)
        return True

    def _is_another_numbering(
        self, batch: Batch, heads: Sequence[_Head], stored: Sequence[Stored]
    ) -> bool:
        """Whether a file gives its records the running numbers that other documents have."""
        shared, earlier = 0, {}
        for head, known in zip(heads, stored, strict=True):
            version, slot, name = head.identity
            if current := self._current.get(slot, known.current):
                shared += 1
                if is_counter(name) and not known.status and current.version != version:
                    earlier[version] = current.version
        if 2 * len(earlier) <= shared:
            return False
        later = dict(self._picked(batch, islice(earlier, _COMPARED)))
        versions = {earlier[who.version] for who in later}
        found = self.shelf.documents(sorted(versions))
        for other, wanted in self._wanted:
            found |= {who.version: d for who, d in self._picked(other, wanted.keys() & versions)}
        pairs = ((found.get(earlier[who.version]), new) for who, new in later.items())
        return are_other_documents([(old, new) for old, new in pairs if old])

    def _refuse(self, file: str, line: int | None, cause: str, records: int = 1) -> None:
        self.refusals.append(Refusal(file, line, cause))
        self.refused += records


_FUTURE = "the date {} is far in the future; correct it"
_REPEATED = (
    "the id {!r} has another text on line {}; give each record its own id, or pass --corrections "
    "if later records replace earlier ones"
)
_RENUMBERED = (
    "its records are numbered like others that have different texts; load it with --source NAME "
    "to keep both, or with --corrections to replace those"
)
