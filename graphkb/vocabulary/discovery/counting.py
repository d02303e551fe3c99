"""What documents add to the counts from which terms are discovered. No count depends on the root.

Each table counts documents, for pairs of a phrase and something else:

| Table       | The other                                                             |
|-------------|-----------------------------------------------------------------------|
| `spellings` | How the document spelled it                                           |
| `contexts`  | The words on its left, or those on its right                          |
| `listed`    | A phrase in the same list                                             |
| `stated`    | A class that a pattern puts it under: each ending of that noun phrase |
| `defined`   | The same, for the patterns that speak of one thing, such as "is a"    |
| `long`      | As `stated`, for a class of five words or more, or with a preposition |
| `preceded`  | For a name, the noun before it: "the worm Grelt"                      |
| `followed`  | For a name, the noun after it, in the singular: "the Grelt worm"      |
| `acronyms`  | The phrase that it is defined to stand for                            |
| `called`    | The phrase of which it is said to be another name                     |
| `beside`    | For a name, the name that it follows in brackets or after a slash     |
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from graphkb.errors import UnfitCorpusError
from graphkb.language import acronyms
from graphkb.language.words import FUNCTION_WORDS
from graphkb.model import Text
from graphkb.reading.annotation import Annotation, Lead
from graphkb.reading.extractor import reopened
from graphkb.reading.plain import Plain
from graphkb.vocabulary.counts import Tables
from graphkb.vocabulary.discovery.occurrences import Occurrences
from graphkb.vocabulary.discovery.phrases import endings, phrase_id
from graphkb.vocabulary.discovery.sides import class_words, long_classes, member_of
from graphkb.vocabulary.pairs import Pairs, counted, distinct, first_of_each, id_of, keys_of, total

_BY_CHUNKER = "listed", "preceded", "followed", "called", "beside"
_BY_LEADS = "stated", "defined", "long", "acronyms"
_WORDS, _ENGLISH = 0, 1  # the keys of the table `totals`
_DEFINING = ("is a", "appositive", "called")


def tally(documents: Sequence[Text]) -> Tables:
    return tally_read(map(reopened, documents))


def tally_read(documents: Iterable[tuple[Plain, Annotation | None]]) -> Tables:
    own = [(plain, annotation) for plain, annotation in documents if not plain.document.outside]
    found, said = Occurrences([plain.text for plain, _ in own]), _Said()
    for n, (plain, annotation) in enumerate(own):
        assert annotation, "documents are read before they are counted"
        said.read(n, plain.text, annotation.leads)
    contexts, owners = found.contexts(), found.texts_at(found.starts)
    tables = {
        "spellings": _spellings(found, said),
        "contexts": _by_text(np.tile(owners, 2), keys_of(found.ids, contexts).ravel()),
    }
    for name in _BY_CHUNKER:
        places, ones, others = _columns(found.pairs(name))
        tables[name] = _by_text(found.texts_at(places), keys_of(ones, others))
    for name in _BY_LEADS:
        owners, ones, others = _columns(said.pairs[name])
        tables[name] = _by_text(owners, keys_of(ones, others))
    words = (sum(map(test, found.tokens)) for test in (str.isalpha, FUNCTION_WORDS.__contains__))
    totals = np.fromiter(words, np.int32)
    return tables | {"totals": Pairs(keys_of(0, [_WORDS, _ENGLISH]), totals)[totals > 0]}


def _columns(pairs: list[tuple[int, int, int]]) -> NDArray[np.int64]:
    """No phrase is paired with itself."""
    rows = np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, 3)
    return np.asarray(rows[rows[:, 1] != rows[:, 2]].T)


def _by_text(owners: NDArray[np.intp], keys: NDArray[np.uint64]) -> Pairs:
    """Each key counts once for each text that has it."""
    order = keys.argsort()
    starts = first_of_each(keys[order])
    numbers = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(keys)))
    counts = np.bincount(distinct(numbers << 32 | owners[order]) >> 32, minlength=len(starts))
    return Pairs(keys[order[starts]], counts.astype(np.int32))


def _spellings(found: Occurrences, said: "_Said") -> Pairs:
    """One for each text and phrase."""
    written = np.array([*found.spellings, *said.spellings], object)
    ids = np.append(found.spelled_ids, np.fromiter(map(phrase_id, said.spellings), np.uint32))
    owners = np.append(found.texts_at(found.spelled_at), np.array(said.owners, int))
    first = np.unique(keys_of(owners, ids), return_index=True)[1]
    chosen = written[first].tolist()
    return counted(keys_of(ids[first], np.fromiter(map(id_of, chosen), np.uint32)), chosen)


def require_english(tables: Tables) -> None:
    """In English a third of all words are "the", "of", "is" and the like. A few words pass."""
    totals = dict(zip(tables["totals"].keys.tolist(), tables["totals"].counts, strict=True))
    if totals.get(_WORDS, 0) > max(50, 10 * totals.get(_ENGLISH, 0)):
        raise UnfitCorpusError(
            "The documents do not seem to be in English, which is all that graphkb reads."
        )


class _Said:
    """What the leads and the acronyms of some texts state. Each row begins with a text's number."""

    def __init__(self) -> None:
        self.pairs: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self.owners, self.spellings = list[int](), list[str]()

    def read(self, n: int, text: str, leads: Sequence[Lead]) -> None:
        for lead in leads:
            if member := member_of(lead, text):
                self._state(n, self._spelled(member), lead, text)
        for short, start, end in acronyms.definitions(text):
            long = " ".join(text[start:end].split())
            self.pairs["acronyms"].append((n, self._spelled(short), self._spelled(long)))
        self.owners += [n] * (len(self.spellings) - len(self.owners))

    def _state(self, n: int, child: int, lead: Lead, text: str) -> None:
        words = class_words(lead, text)
        pairs = [(n, child, self._spelled(kind)) for kind in endings(words)]
        self.pairs["stated"] += pairs
        if lead.pattern in _DEFINING:
            self.pairs["defined"] += pairs
        self.pairs["long"] += [(n, child, phrase_id(k)) for k in long_classes(words, lead, text)]

    def _spelled(self, spelling: str) -> int:
        self.spellings.append(spelling)
        return phrase_id(spelling)


def with_long_root(tables: Tables, spellings: Sequence[str]) -> Tables:
    """Adds what is `long` to what is `stated`, as far as the class is the root."""
    long = tables["long"]
    own = long[np.isin(long.others, list(map(phrase_id, spellings)))]
    if not len(own):
        return tables
    # The chunker need not have found so long a phrase. Each statement is a use of it.
    written = keys_of(phrase_id(spellings[0]), [id_of(spellings[0])])
    spelled = Pairs(written, own.counts.max(keepdims=True), np.array(spellings[:1], object))
    stated = counted(keys_of(own.ones, phrase_id(spellings[0])).repeat(own.counts))
    return {
        **tables,
        "spellings": total([tables["spellings"], spelled]),
        "stated": total([tables["stated"], stated]),
    }
