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

from collections.abc import Sequence

import numpy as np

from graphkb.errors import UnfitCorpusError
from graphkb.language import acronyms
from graphkb.language.words import FUNCTION_WORDS
from graphkb.model import Text
from graphkb.reading.annotation import Lead, decode
from graphkb.vocabulary.counts import Tables
from graphkb.vocabulary.discovery.occurrences import Occurrences, phrase_id
from graphkb.vocabulary.discovery.sides import classes_of, long_classes_of, member_of
from graphkb.vocabulary.pairs import Pairs, counted, distinct, id_of, keys_of, total

_TABLES = "spellings contexts listed stated defined long preceded followed acronyms called beside"
_WORDS, _ENGLISH = 0, 1  # the keys of the table `totals`
_DEFINING = ("is a", "appositive", "called")


def tally(documents: Sequence[Text]) -> Tables:
    rows = {name: [keys_of([], [])] for name in _TABLES.split()}
    spellings: list[str] = []
    totals = np.zeros(2, np.int32)
    for document, annotation in (each for each in documents if not each.document.outside):
        found = read(document.full_text, decode(annotation or "").leads)
        spellings += (written := list(found.spellings.values()))
        rows["spellings"].append(keys_of([*found.spellings], list(map(id_of, written))))
        rows["contexts"].append(distinct(keys_of(found.ids, found.contexts())))
        for name, pairs in found.pairs.items():
            rows[name].append(np.array([a << 32 | b for a, b in pairs if a != b], np.uint64))
        totals += (
            sum(map(str.isalpha, found.tokens)),
            sum(map(FUNCTION_WORDS.__contains__, found.tokens)),
        )
    return {
        name: counted(np.concatenate(keys), spellings if name == "spellings" else None)
        for name, keys in rows.items()
    } | {"totals": Pairs(keys_of(0, [_WORDS, _ENGLISH]), totals)[totals > 0]}


def require_english(tables: Tables) -> None:
    """In English a third of all words are "the", "of", "is" and the like. A few words pass."""
    totals = dict(zip(tables["totals"].keys.tolist(), tables["totals"].counts, strict=True))
    if totals.get(_WORDS, 0) > max(50, 10 * totals.get(_ENGLISH, 0)):
        raise UnfitCorpusError(
            "The documents do not seem to be in English, which is all that graphkb reads."
        )


def read(text: str, leads: Sequence[Lead]) -> Occurrences:
    found = Occurrences(text)
    for lead in leads:
        if member := member_of(lead, text):
            _state(found, member, lead, text)
    for short, start, end in acronyms.definitions(text):
        long = " ".join(text[start:end].split())
        found.pairs["acronyms"].add((found.spelled(short), found.spelled(long)))
    return found


def _state(found: Occurrences, member: str, lead: Lead, text: str) -> None:
    child = found.spelled(member)
    pairs = {(child, found.spelled(kind)) for kind in classes_of(lead, text)}
    found.pairs["stated"] |= pairs
    if lead.pattern in _DEFINING:
        found.pairs["defined"] |= pairs
    found.pairs["long"] |= {(child, phrase_id(kind)) for kind in long_classes_of(lead, text)}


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
