"""What the terms' own names say: string inclusion with WordNet (SIWN, section 4.2.1)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from graphkb.language.lexicon import Lexicon, load_lexicon
from graphkb.language.spelling import Key, head_index, is_acronym, key_of
from graphkb.model import Entry, Pair
from graphkb.vocabulary.matching import Matcher

# A "former planet" is no planet.
_PRIVATIVE = frozenset({"former", "ex", "non", "anti", "pseudo", "fake", "false", "mock", "not"})

BY_HEAD = ("head word", "head of its own name", "contains the name", "ends in the name")
BY_WORDNET = ("wordnet", "word inclusion", "in its definition")
BY_NAME = (*BY_HEAD, *BY_WORDNET)

_Signals = Iterator[tuple[Pair, str, float]]


def name_signals(entries: Sequence[Entry], lexicon: Lexicon | None) -> dict[Pair, dict[str, float]]:
    """The signals of every pair that the names alone suggest. The lexicon may be left out."""
    forms = [(entry.id, key) for entry in entries for key in name_keys(entry)]
    found = [*_by_head(forms), *_by_parts(forms)]
    # An alias may be a figure of speech: "German measles" is no measles.
    own = [(entry.id, key_of(entry.name)) for entry in entries]
    found += ((pair, "head of its own name", 1.0) for pair, _, _ in _by_head(forms, own))
    if lexicon:
        found += [*_by_words(forms, lexicon), *_by_hypernyms(entries, lexicon)]
        found += _by_definitions(entries, lexicon)
    signals: dict[Pair, dict[str, float]] = defaultdict(dict)
    for pair, name, value in found:
        if pair[0] != pair[1]:
            signals[pair][name] = max(value, signals[pair].get(name, 0.0))
    for found_for_pair in signals.values():
        if "head word" in found_for_pair:
            found_for_pair.pop("contains the name", None)
    return dict(signals)


def name_keys(entry: Entry) -> set[Key]:
    """Acronyms have no parts to compare."""
    spellings = [s for s in entry.spellings if s == entry.name or not is_acronym(s)]
    return set(filter(None, map(key_of, spellings)))


def _by_head(
    forms: Sequence[tuple[str, Key]], children: Sequence[tuple[str, Key]] = ()
) -> _Signals:
    """A "viral disease" and a "disease of cattle" are diseases. A "virus outbreak" is no virus."""
    owners = defaultdict(set)
    for term, key in forms:
        for variant in (key, *load_lexicon().inflections(key)):
            owners[variant].add(term)
    for child, key in children or forms:
        head = head_index(key)
        for start in range(head + 1):
            if _PRIVATIVE.isdisjoint(key[:start]):
                for part in {key[start:], key[start : head + 1]} - {key}:
                    yield from (((child, parent), "head word", 1.0) for parent in owners[part])


def _by_parts(forms: Sequence[tuple[str, Key]]) -> _Signals:
    """Weaker signs: "microbiology" ends in "biology", and "plant breeding" holds "plant"."""
    by_first, single = defaultdict(list), defaultdict(set)
    for term, key in forms:
        for variant in (key, *load_lexicon().inflections(key)):
            by_first[variant[0]].append((term, set(variant)))
            if len(variant) == 1:
                single[variant[0]].add(term)
    for child, key in forms:
        if not _PRIVATIVE.isdisjoint(key):
            continue
        own = set(key)
        for parent, words in (form for word in key for form in by_first[word]):
            if words < own:
                yield (child, parent), "contains the name", 1.0
        for cut in range(2, len(key[-1]) - 4):
            if key[-1][:cut] not in _PRIVATIVE:
                yield from (((child, p), "ends in the name", 1.0) for p in single[key[-1][cut:]])


def _by_words(forms: Sequence[tuple[str, Key]], lexicon: Lexicon) -> _Signals:
    """Each word of the parent is, or is above, a word of the child, and so is head to head."""
    forms = [(term, tuple(map(lexicon.singular, key))) for term, key in forms]
    by_ends: dict[str, dict[str, list[tuple[str, Key]]]] = defaultdict(lambda: defaultdict(list))
    for term, key in forms:
        if len(key) > 1:
            by_ends[key[head_index(key)]][key[0]].append((term, key))
    for child, key in forms:
        if len(key) < 2 or not _PRIVATIVE.isdisjoint(key):
            continue
        covered = set().union(*map(lexicon.at_or_above, key))
        for head in by_ends.keys() & lexicon.at_or_above(key[head_index(key)]):
            for first in by_ends[head].keys() & covered:
                for parent, words in by_ends[head][first]:
                    if covered.issuperset(words) and len(words) <= len(key):
                        yield (child, parent), "word inclusion", 1.0


def _by_hypernyms(entries: Sequence[Entry], lexicon: Lexicon) -> _Signals:
    senses = {entry.id: lexicon.senses(entry) for entry in entries}
    owners = defaultdict(set)
    for term, synsets in senses.items():
        for synset in synsets:
            owners[synset].add(term)
    for child, synsets in senses.items():
        for synset in synsets:
            for above, steps in lexicon.hypernyms(synset).items():
                for parent in owners.get(above, ()):
                    yield (child, parent), "wordnet", round(steps**-0.5, 3)


def _by_definitions(entries: Sequence[Entry], lexicon: Lexicon) -> _Signals:
    matcher = Matcher(entries)
    for entry in entries:
        for definition in lexicon.definitions(entry):
            for mention in matcher.find(definition):
                yield (entry.id, mention.term), "in its definition", 1.0
