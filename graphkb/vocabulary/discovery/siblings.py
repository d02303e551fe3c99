"""The names that WordNet files beside known terms. Their use is too rare to be judged by."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import Key, stems
from graphkb.language.wordnet import Address
from graphkb.model import Term
from graphkb.vocabulary.counts import Tables
from graphkb.vocabulary.discovery.phrases import phrase_id

_STEPS = 3  # up in WordNet
_EXAMPLES = 3  # known terms below a class
_COVERED = 0.5  # of a class's kinds in the documents, that must be known or discovered


class Sibling(NamedTuple):
    """`share` of the things of that `kind` in the documents are members."""

    name: str
    kind: str
    share: float


def siblings(known: Sequence[Term], members: Set[Key], tables: Tables) -> Iterator[Sibling]:
    """`members` are the stems of all names that are known or discovered. Each thing comes once."""
    lexicon, spelled, seen = load_lexicon(), tables["spellings"], set[Address]()
    classes = Counter(
        above
        for term in known
        for sense in [*filter(None, map(_usual, term.spellings))][:1]
        for above, steps in lexicon.hypernyms(sense).items()
        if 0 < steps <= _STEPS
    )
    for kind in sorted(
        (c for c in classes if classes[c] >= _EXAMPLES), key=lambda c: (classes[c], c)
    ):
        used: dict[Address, list[tuple[int, str]]] = {}
        for name in lexicon.names_below(kind):
            count = int(spelled.of(phrase_id(name)).counts.sum())
            if (
                count
                and (sense := _usual(name))
                and sense != kind
                and kind in lexicon.hypernyms(sense)
            ):
                used.setdefault(sense, []).append((count, name))
        new = [s for s in used if members.isdisjoint(map(stems, lexicon.names(s)))]
        if used and (share := 1 - len(new) / len(used)) >= _COVERED:
            for sense in sorted(set(new) - seen):
                yield Sibling(max(used[sense])[1], lexicon.names(kind)[0], share)
            seen.update(new)


def _usual(spelling: str) -> Address | None:
    return next(iter(load_lexicon().senses_as_written(spelling)), None)
