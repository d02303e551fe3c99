"""Tells, among records with one DOI, the copies of a paper from the chapters of a book."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from graphkb.corpus.exports.values import find_doi
from graphkb.model import Document, digest
from graphkb.service.numbering import share
from graphkb.store.documents import OPENING, Identity, Work
from graphkb.store.shelf import Shelf

_WORD = re.compile(r"[^\W_]+")
_TAG = re.compile(r"</?[a-z][^<>]*>")
_SUBTITLE = re.compile(r"[:;?.] | [-–—] ")
_REMEMBERED = 4096  # all the abstracts of a conference may have one DOI
_PASSAGE = 12  # pairs of words, which unrelated texts do not share by chance


def as_work(document: Document, identity: Identity) -> Work | None:
    """What a record with a DOI is compared by."""
    if not document.doi:
        return None
    doi, outside, opening = document.doi, bool(document.outside), document.text[:OPENING]
    return Work(doi, outside, identity, document.source, document.title, opening, current=True)


class Works:
    """The papers that are stored, or that this run takes."""

    def __init__(self, shelf: Shelf, corrections: bool) -> None:
        self._shelf, self._corrections = shelf, corrections
        self._taken: dict[str, list[Work]] = {}

    def settle(self, records: Sequence[Work]) -> list[Identity]:
        """The identity of each of a file's records. A mere copy gets that of its original."""
        dois = sorted({record.doi for record in records})
        known: dict[tuple[str, bool], dict[str, Work]] = {}
        versions: dict[str, Identity] = {}
        stored = sorted(self._shelf.works(dois), key=lambda work: work.current)
        for work in (*stored, *(work for doi in dois for work in self._taken.get(doi, ()))):
            known.setdefault((work.doi, work.outside), {})[work.identity.slot] = work
            versions[work.identity.version] = work.identity
        own: set[str] = set()  # the slots that this file fills
        # What is stored keeps its place, and a record with an abstract goes before one without.
        for record in sorted(
            records, key=lambda r: (r.identity.version not in versions, not r.opening)
        ):
            version = record.identity.version
            if version not in versions:
                others = known.setdefault((record.doi, record.outside), {})
                who = versions[version] = self._identity(record, list(others.values()), own)
                if who.version == version:
                    others[who.slot] = record._replace(identity=who)
            if versions[version].version == version:
                own.add(versions[version].slot)
        return [
            _latest(record, versions[record.identity.version], known[record.doi, record.outside])
            for record in records
        ]

    def take(self, work: Work) -> None:
        self._taken.setdefault(work.doi, []).append(work)

    def _identity(self, record: Work, others: list[Work], own: set[str]) -> Identity:
        version, slot, name = record.identity
        by_doi = find_doi(name) == record.doi
        if not by_doi and any(other.identity.slot == slot for other in others):
            return record.identity  # it has an id of its own, and that is known
        for other in sorted(others, key=lambda other: not other.title):
            held = other.identity
            if not _are_one(record, other, by_doi=by_doi, one_file=held.slot in own):
                continue
            # A chapter's id is the DOI with a mark after it.
            same_id = record.source == other.source and name in (
                held.id,
                held.id.rpartition("#")[0],
            )
            corrects = self._corrections or (same_id and held.slot not in own)
            if (record.opening and not other.opening) or (
                corrects and (record.opening or not other.opening)
            ):
                return Identity(version, held.slot, held.id if same_id else name)
            return held
        retitled = self._corrections and len(others) == 1 and slot not in own
        if by_doi and not retitled and any(other.identity.slot == slot for other in others):
            mark = digest(*_words(record.title))
            return Identity(version, digest(slot, mark), f"{name}#{mark[:6]}")
        return record.identity


def _latest(record: Work, who: Identity, slots: dict[str, Work]) -> Identity:
    """The original of a copy, or a bare title, may have been replaced further down the file."""
    holder = slots[who.slot]
    is_copy = who.version != record.identity.version
    return holder.identity if is_copy or (holder.opening and not record.opening) else who


def _are_one(record: Work, other: Work, *, by_doi: bool, one_file: bool) -> bool:
    ours, theirs = _pairs(record.opening), _pairs(other.opening)
    if _have_one_title(record.title, other.title, one_file=one_file):
        # Rows with ids of their own may be the paragraphs of one paper.
        alike = share(ours, theirs) >= (0.9 if one_file else 0.5)
        return by_doi or alike or not (record.opening and other.opening)
    # Databases translate titles. Within one export, chapters may share their book's blurb.
    return not one_file and share(ours, theirs) >= 0.9 and len(ours & theirs) >= _PASSAGE


def _have_one_title(one: str, other: str, *, one_file: bool) -> bool:
    (ours, our_main), (theirs, their_main) = _title_keys(one), _title_keys(other)
    if ours == theirs or not (ours and theirs):
        return True
    return not one_file and (ours == their_main or theirs == our_main)


@lru_cache(_REMEMBERED)
def _title_keys(title: str) -> tuple[str, str]:
    """The letters of the whole title, and of what comes before its subtitle."""
    return "".join(_words(title)), "".join(_words(_SUBTITLE.split(title)[0]))


@lru_cache(_REMEMBERED)
def _pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(_words(text)))


def _words(text: str) -> list[str]:
    """Without what databases write differently: case, accents, markup and Greek letters."""
    text = _TAG.sub("", text).casefold()
    if not text.isascii():
        text = "".join(map(_plain_letter, unicodedata.normalize("NFKD", text)))
    return _WORD.findall(text)


def _plain_letter(letter: str) -> str:
    if "α" <= letter <= "ω":
        return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return "" if unicodedata.combining(letter) else letter
