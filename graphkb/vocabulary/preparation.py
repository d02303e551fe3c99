"""Works out all that follows from the terms alone, before any document is matched."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from graphkb.language.encoder import embed_all, embed_terms
from graphkb.language.lexicon import close_lexicon, load_lexicon
from graphkb.model import GIVEN, Entry, Pair, Term, digest
from graphkb.model.progress import QUIET, Progress
from graphkb.model.settings import Settings
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.runtime.encoder import encoder_path
from graphkb.temporal.tempo import shipped
from graphkb.vocabulary import placement
from graphkb.vocabulary.entries import Directory, with_cases
from graphkb.vocabulary.identity import identified
from graphkb.vocabulary.inclusion import NameSignals
from graphkb.vocabulary.nearest import LONG_LIST, with_nearest
from graphkb.vocabulary.placement import network
from graphkb.vocabulary.placement.listing import Listing
from graphkb.vocabulary.ruling import Ruling

_MOST_SHARING_A_CUE = 6  # one that more terms have tells none of them apart
_CLAIMS_IN_A_LONG_LIST = 3  # for each term, from its name

_Claims = dict[Pair, dict[str, float]]


class Vocabulary(NamedTuple):
    """The root is the first entry. `names` are the claims that the names alone suggest."""

    entries: list[Entry]
    names: _Claims


class Described(NamedTuple):
    entries: list[Entry]
    signals: NameSignals


def settled(base: Sequence[Term], known: Sequence[Entry], ruling: Ruling) -> list[Entry]:
    """Listed and discovered terms with their ids, as people's decisions leave them."""
    return ruling.terms(identified(base, [*ruling.named.values(), *known]))


def fingerprint(terms: Sequence[Entry]) -> str:
    """Equal for as long as documents would be matched alike."""
    return digest(
        str(EXTRACTOR_VERSION), *sorted(repr((t.id, t.spellings, t.origin)) for t in terms)
    )


def prepare(
    terms: Sequence[Entry],
    settings: Settings,
    progress: Progress = QUIET,
    given: Sequence[Pair] = (),
    before: Sequence[Entry] = (),
) -> Vocabulary:
    """`given` are a starting taxonomy's edges, by name. What is known from `before` is reused."""
    entries, found = described(terms, settings, progress, before)
    among = None
    if settings.guesses and len(entries) > 1:
        with progress.task("Weighing the names"):
            signs, is_long = signs_of(Described(entries, found), settings), len(entries) > LONG_LIST
            entries = placement.with_guesses(entries, signs, network.shipped(), is_long=is_long)
        among = _best(entries) if is_long else None
        del signs
    if among:
        close_lexicon()
    signals = found.by_pair(among)
    directory = Directory(entries if given else ())
    for edge in given:
        for child, parent in product(*(directory.answering_to(name)[:1] for name in edge)):
            if child != parent:
                signals.setdefault((child.id, parent.id), {})[GIVEN] = 1.0
    return Vocabulary(entries, signals)


def _best(entries: Sequence[Entry]) -> list[Pair]:
    """In a long list a name suggests dozens of parents. The model has weighed them all."""
    return [(e.id, parent) for e in entries for parent, _ in e.guesses[:_CLAIMS_IN_A_LONG_LIST]]


def signs_of(terms: Described, settings: Settings) -> placement.Signs:
    def encoder(texts: Sequence[str]) -> Iterator[bytes]:
        known = {entry.name: entry.vector for entry in terms.entries if not entry.aliases}
        fresh = embed_all([text for text in texts if text not in known], encoder_path())
        return (known.get(text) or next(fresh) for text in texts)

    listing = Listing(terms.entries, terms.signals.links, encoder, settings.uses("wordnet"))
    return placement.Signs(listing)


def described(
    terms: Sequence[Entry],
    settings: Settings,
    progress: Progress = QUIET,
    before: Sequence[Entry] = (),
) -> Described:
    """All but the placement model's guesses, which are made from this."""
    lexicon, with_wordnet = load_lexicon(progress), settings.uses("wordnet")
    entries = with_cases(terms, lexicon.is_word)
    # A discovered term brings no cue, or each new one could change what any document says.
    nouns = [
        lexicon.nouns_behind(entry) if with_wordnet and entry.origin == "listed" else set()
        for entry in entries
    ]
    shared = Counter(noun for found in nouns for noun in found)
    vectors = {entry.spellings: entry.vector for entry in before}
    encoder = encoder_path(progress) if settings.uses("similarity") else None
    fresh = [entry for entry in entries if encoder and not vectors.get(entry.spellings)]
    with progress.task("Comparing the terms", len(entries) + len(fresh)) as advance:
        embedded = embed_terms(fresh, encoder) if encoder else ()
        for entry, vector in zip(fresh, embedded, strict=True):
            vectors[entry.spellings] = vector
            advance(1)
        for n, entry in enumerate(entries):
            sense = lexicon.usual_sense(entry)
            entries[n] = replace(
                entry,
                temporal_class=shipped().class_of(sense) if sense else None,
                cues=tuple(sorted(c for c in nouns[n] if shared[c] <= _MOST_SHARING_A_CUE)),
                vector=vectors[entry.spellings] if encoder else b"",
                guesses=(),
            )
            advance(1)
        signals = NameSignals(entries, lexicon if with_wordnet else None)
    return Described(with_nearest(entries, before), signals)
