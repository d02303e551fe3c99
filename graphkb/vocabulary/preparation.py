"""Works out all that follows from the terms alone, before any document is read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from graphkb.language.encoder import embed
from graphkb.language.lexicon import Lexicon
from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.model import GIVEN, Entry, Pair, Term
from graphkb.model.progress import Progress
from graphkb.model.settings import Settings
from graphkb.runtime.encoder import encoder_path
from graphkb.vocabulary.entries import Directory, make_entries
from graphkb.vocabulary.inclusion import name_signals

_MOST_SHARING_A_CUE = 6  # one that more terms have tells none of them apart


def prepare(
    terms: Sequence[Term], settings: Settings, progress: Progress, given: Sequence[Pair] = ()
) -> tuple[list[Entry], dict[Pair, dict[str, float]]]:
    """The entries, and the signals of the claims that their names or the `given` edges suggest."""
    lexicon = Lexicon(load_wordnet(progress))
    with_wordnet = settings.uses("wordnet")
    encoder = encoder_path(progress) if settings.uses("similarity") else None
    entries = make_entries(terms, lexicon.is_word)
    nouns = [lexicon.nouns_behind(entry) if with_wordnet else set() for entry in entries]
    shared = Counter(noun for found in nouns for noun in found)
    with progress.task("Comparing the terms", len(entries)) as advance:
        for n, entry in enumerate(entries):
            entries[n] = replace(
                entry,
                temporal_class=lexicon.temporal_class(entry),
                cues=tuple(sorted(c for c in nouns[n] if shared[c] <= _MOST_SHARING_A_CUE)),
                vector=embed(entry, encoder) if encoder else b"",
            )
            advance(1)
        signals = name_signals(entries, lexicon if with_wordnet else None)
    directory = Directory(entries)
    for edge in given:
        for child, parent in product(*(directory.answering_to(name)[:1] for name in edge)):
            if child != parent:
                signals.setdefault((child.id, parent.id), {})[GIVEN] = 1.0
    return entries, signals
