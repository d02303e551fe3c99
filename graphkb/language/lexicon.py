"""The questions that graphkb asks of WordNet."""

from collections import Counter
from functools import cache
from typing import Any

from graphkb.language.spelling import fold, is_acronym, key_of, with_s
from graphkb.model import Entry
from graphkb.temporal.tempo import shipped

_COMMON_SENSES = 2  # of a single word; its rarer senses link nearly anything to anything


class Lexicon:
    """Wraps NLTK's WordNet reader. Synsets are given by name."""

    def __init__(self, wordnet: Any) -> None:
        self._wordnet = wordnet
        self.hypernyms = cache(self._hypernyms)
        self.is_word = cache(self._is_word)
        self.parts_of_speech = cache(self._parts_of_speech)
        self.noun_senses = cache(self._noun_senses)
        self.singular = cache(self._singular)
        self.at_or_above = cache(self._at_or_above)

    def _is_word(self, word: str) -> bool:
        """Whether this is an ordinary word, which is to say that it is written in lower case."""
        return any(
            name.islower() and name in (word, self._wordnet.morphy(word, synset.pos()))
            for synset in self._wordnet.synsets(word)
            for name in synset.lemma_names()
        )

    def _parts_of_speech(self, word: str) -> tuple[str, ...]:
        """Commonest first: noun, verb, adverb, quality, or relation (for "viral" and such)."""
        counts: Counter[str] = Counter()
        for synset in self._wordnet.synsets(word):
            base = self._wordnet.morphy(word, synset.pos().replace("s", "a"))
            for lemma in (each for each in synset.lemmas() if each.name().lower() in (word, base)):
                kind = {"n": "noun", "v": "verb", "r": "adverb"}.get(synset.pos(), "quality")
                relates = kind == "quality" and synset.lexname() == "adj.pert"
                counts["relation" if relates else kind] += 1 + lemma.count()
        return tuple(sorted(counts, key=lambda kind: (-counts[kind], kind)))

    def _noun_senses(self, phrase: str) -> list[str]:
        """The commonest first."""
        return [synset.name() for synset in self._wordnet.synsets(phrase.replace(" ", "_"), "n")]

    def names_below(self, synset: str) -> dict[str, str]:
        """The names of all kinds of a thing with their synsets, where that is the usual sense."""
        below = self._wordnet.synset(synset).closure(lambda each: each.hyponyms())
        names = ((name.replace("_", " "), s.name()) for s in below for name in s.lemma_names())
        return {name: sense for name, sense in sorted(names) if self.noun_senses(name)[0] == sense}

    def _singular(self, word: str) -> str:
        return str(self._wordnet.morphy(word, "n") or word)

    def present_tense(self, root: str) -> str | None:
        """The "causes" of a context's verb, which is stored as "caus"."""
        forms = (self._wordnet.morphy(form, "v") for form in (root + "e", root, root[:-1]) if form)
        verb: str = next(filter(None, forms), "")
        return (
            with_s(verb) if verb not in ("", "be", "have", "do", "go") and len(root) > 2 else None
        )

    def senses(self, entry: Entry) -> list[str]:
        """The noun synsets of a term. The malware Snake has none of a snake's."""
        spellings = [s for s in entry.spellings if s not in entry.cased and not is_acronym(s)]
        found = (self._wordnet.synsets(s.replace(" ", "_"), "n") for s in spellings)
        return list(dict.fromkeys(synset.name() for synsets in found for synset in synsets))

    def temporal_class(self, entry: Entry) -> str | None:
        """By the term's most common sense."""
        return next(map(shipped().class_of, self.senses(entry)), None)

    def definitions(self, entry: Entry) -> list[str]:
        return [self._wordnet.synset(name).definition() for name in self.senses(entry)[:3]]

    def nouns_behind(self, entry: Entry) -> set[str]:
        """What the term's adjectives pertain to, as "viral" does to "virus"."""
        adjectives = {word for spelling in entry.spellings for word in key_of(spelling)[:-1]}
        lemmas = (lemma for word in adjectives for lemma in self._wordnet.lemmas(word, "a"))
        return {fold(noun.name()) for lemma in lemmas for noun in lemma.pertainyms()}

    def _hypernyms(self, synset: str) -> dict[str, int]:
        """Every synset above this one, with the fewest steps to it."""
        distances = self._wordnet.synset(synset).hypernym_distances()
        farthest_first = sorted(distances, key=lambda found: -found[1])
        return {above.name(): steps for above, steps in farthest_first if steps}

    def _at_or_above(self, word: str) -> frozenset[str]:
        """A word, its synonyms, and the words for what it is a kind of."""
        senses = [synset.name() for synset in self._wordnet.synsets(word, "n")[:_COMMON_SENSES]]
        above = {name for sense in senses for name in self.hypernyms(sense)}
        synsets = map(self._wordnet.synset, {*senses, *above})
        return frozenset({word} | {fold(n) for synset in synsets for n in synset.lemma_names()})
