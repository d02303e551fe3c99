"""What TempoWordNet asks of WordNet."""

from collections.abc import Iterable
from typing import Any

from graphkb.errors import InputError
from graphkb.language.nltk_wordnet import find

# NLTK has no type hints.
Synset = Any
WordNet = Any


def spelling(word: str) -> str:
    """A word or phrase as WordNet's index writes it."""
    return "_".join(word.lower().split())


def named(wordnet: WordNet, names: Iterable[str]) -> list[Synset]:
    found = {name: find(wordnet, name) for name in names}
    for name, synset in found.items():
        if synset is None:
            raise InputError(f"WordNet has no synset {name!r}. Build the lexicon again.")
    return list(found.values())


def by_frequency(wordnet: WordNet, word: str) -> list[Synset]:
    """Senses by how often WordNet's corpus has the word in them, then by how often any word.

    WordNet's own order puts all nouns first, which would make "current" electrical. Senses that
    the word has only as an inflection come last.
    """
    key = spelling(word)

    def rank(synset: Synset) -> tuple[bool, int, int]:
        counts = {lemma.name().lower(): lemma.count() for lemma in synset.lemmas()}
        return key not in counts, -counts.get(key, 0), -sum(counts.values())

    return sorted(dict.fromkeys(wordnet.synsets(key)), key=rank)


def hypernyms(synset: Synset) -> list[Synset]:
    return sorted(synset.hypernyms() + synset.instance_hypernyms())


def neighbours(synset: Synset) -> set[Synset]:
    """The links along which a tense holds. Antonyms and hypernyms would change or lose it."""
    derived = (
        form.synset()
        for lemma in synset.lemmas()
        for form in lemma.derivationally_related_forms() + lemma.pertainyms()
    )
    return {*synset.hyponyms(), *synset.similar_tos(), *derived}
