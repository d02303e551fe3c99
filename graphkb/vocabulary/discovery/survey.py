"""The counts, arranged by row for the phrases that could be terms or classes."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graphkb.language.spelling import is_acronym
from graphkb.vocabulary.discovery.links import Links, ranges
from graphkb.vocabulary.discovery.phrases import phrase_id
from graphkb.vocabulary.nearest import Floats, Rows
from graphkb.vocabulary.pairs import Ids, Pairs, distinct, first_of_each, id_of, keys_of, total

_FREQUENT, _VARIED = 3, 4  # documents and contexts, from which a phrase's use says something
_MOST_CONTEXTS = 400
_ENDING = 4  # letters
BUCKETS = 2**21  # contexts are told apart by so many of their ids


class Marks(IntEnum):
    WORD, FIRST, LAST, HEAD, ENDING, CAPITALS = range(6)


class Survey:
    """`documents` and `spellings` have a place for each row.

    A phrase is `frequent` if it is in a few documents, and not always in the same words.
    """

    def __init__(self, tables: Mapping[str, Pairs], wanted: Iterable[str] = ()) -> None:
        self._tables, spelled = tables, tables["spellings"]
        starts = first_of_each(spelled.ones)
        ids, documents = spelled.ones[starts], np.add.reduceat(spelled.counts, starts)
        frequent = documents >= _FREQUENT
        frequent[frequent] = self._contexts_of(ids[frequent])[1] >= _VARIED
        spoken_of = [tables[name].ones for name in ("stated", "preceded", "acronyms", "called")]
        spoken_of += [tables[name].others for name in ("stated", "acronyms")]
        spoken_of.append(np.array(list(map(phrase_id, wanted)), np.uint32))
        kept = np.append(frequent, False)
        kept[_places(ids, distinct(np.concatenate(spoken_of)))] = True
        kept = kept[:-1] & (ids != phrase_id(""))
        self.ids, self.documents, self.is_frequent = ids[kept], documents[kept], frequent[kept]
        self.size, self.frequent = len(self.ids), np.flatnonzero(self.is_frequent)
        sizes = np.diff(starts, append=len(spelled))[kept]
        lines = ranges(starts[kept], sizes)
        ranked = spelled.counts[lines].astype(np.int64) << 32 | lines
        commonest = np.maximum.reduceat(ranked, sizes.cumsum() - sizes) & 0xFFFFFFFF
        self.spellings = _texts(spelled[commonest])
        self.stated, self.defined, self.preceded, self.followed = (
            self._between(tables[name]) for name in ("stated", "defined", "preceded", "followed")
        )
        self.listed, self.acronyms, self.called, self.beside = (
            self._between(tables[name]) for name in ("listed", "acronyms", "called", "beside")
        )
        self.named = self._between(total([tables["acronyms"], tables["called"]]))

    def rows(self, ids: ArrayLike) -> Rows:
        """-1 for a phrase that has none."""
        return _places(self.ids, np.asarray(ids, np.uint32))

    def rows_of(self, spellings: Iterable[str]) -> Rows:
        return self.rows(list(map(phrase_id, spellings)))

    def row(self, spelling: str) -> int:
        at = bisect_left(self._id_list, wanted := phrase_id(spelling))
        return at if self._id_list[at : at + 1] == [wanted] else -1

    @cached_property
    def _id_list(self) -> list[int]:
        return list(self.ids.tolist())

    def ways_to_write(self, row: int) -> dict[str, int]:
        found = self._tables["spellings"].of(self.ids[row])
        return dict(zip(_texts(found), found.counts.tolist(), strict=True))

    def _between(self, table: Pairs) -> Links:
        rows, others = self.rows(table.ones), self.rows(table.others)
        return Links(rows, others, table.counts, self.size)[(rows >= 0) & (others >= 0)]

    @cached_property
    def appearances(self) -> Floats:
        """The documents that put each phrase under its commonest class."""
        return self.stated.max(1.0 * self.stated.counts)

    @cached_property
    def kinds(self) -> Floats:
        """How many phrases are each said to be one of it."""
        return self.defined.towards(1)

    @cached_property
    def classes(self) -> Links:
        """From each phrase to those that a sentence, or the noun before it, puts it under."""
        both = total([self._tables["stated"], self._tables["preceded"]])
        return self._between(both)

    def _contexts_of(self, ids: Ids) -> tuple[Rows, Rows]:
        """Where in their table each phrase's contexts begin, and how many it has."""
        keys = self._tables["contexts"].keys
        first = keys.searchsorted(keys_of(ids, 0))
        return first, keys.searchsorted(keys_of(ids, 2**32 - 1), "right") - first

    @cached_property
    def contexts(self) -> Links:
        """Of a very common phrase, only some: ids are hashes, so the first are a fair sample."""
        first, sizes = self._contexts_of(self.ids[self.frequent])
        table = self._tables["contexts"][ranges(first, sizes := sizes.clip(max=_MOST_CONTEXTS))]
        others = (table.keys & np.uint64(BUCKETS - 1)).astype(np.intp)
        return Links(np.repeat(self.frequent, sizes), others, table.counts, self.size)

    @cached_property
    def marks(self) -> NDArray[np.uint32]:
        """Hashes of each phrase's parts, as the columns of `Marks`."""
        flat = b"".join(map(_marks, self.spellings))
        return np.frombuffer(flat, np.uint32).reshape(-1, len(Marks)).T

    def by_mark(self, mark: Marks) -> Links:
        """Links each phrase to that part of it, if it has one."""
        rows = np.flatnonzero(self.marks[mark])
        others = np.unique(self.marks[mark, rows], return_inverse=True)[1]
        return Links(rows, others, np.ones(len(rows), np.int32), self.size)

    def words(self, mark: Marks) -> Rows:
        """For each phrase, the row of that word as a phrase of its own, or -1."""
        single = np.flatnonzero(self.marks[Marks.WORD])
        single = single[self.marks[Marks.WORD, single].argsort(kind="stable")]
        return np.append(single, -1)[_places(self.marks[Marks.WORD, single], self.marks[mark])]


@lru_cache(400_000)
def _marks(spelling: str) -> bytes:
    """What a phrase lacks is 0. Only one of several words has a first, a last and a head."""
    first, space, _ = spelling.lower().partition(" ")
    if space:
        head = spelling.partition(" of ")[0].rpartition(" ")[2]
        parts = "", first, spelling.rpartition(" ")[2].lower(), head, ""
    else:
        parts = spelling, "", "", "", spelling[-_ENDING:] * (len(spelling) > 6)
    last = spelling.rpartition(" ")[2]
    capitals = not (last.islower() or is_acronym(last.removesuffix("s")))
    return array("I", [*(id_of(part.removesuffix("s")) for part in parts), capitals]).tobytes()


def _places(ids: Ids, wanted: Ids) -> Rows:
    at = ids.searchsorted(wanted)
    return np.where(ids[at.clip(max=len(ids) - 1)] == wanted, at, -1) if len(ids) else at - 1


def _texts(pairs: Pairs) -> list[str]:
    return [] if pairs.texts is None else list(pairs.texts.tolist())
