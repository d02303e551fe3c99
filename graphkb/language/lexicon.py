"""The questions that graphkb asks of WordNet."""

import gc
from collections import Counter
from functools import cache, lru_cache
from itertools import islice

from graphkb.language.spelling import Key, fold, is_acronym, key_of, number_variants, with_s
from graphkb.language.wordnet import Address, WordNet
from graphkb.language.words import FUNCTION_WORDS
from graphkb.model import Entry
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.wordnet import wordnet_path

_COMMON_SENSES = 2  # of a single word; its rarer senses link nearly anything to anything
_RELATIONAL = 1  # the lexicographer's file adj.pert
_ACTIVITIES = (4, 9, 22)  # noun.act, noun.cognition and noun.process
_NAMED = {15: "place", 18: "person"}  # noun.location and noun.person
_CACHED = 200_000
_opened: list["Lexicon"] = []


def load_lexicon(progress: Progress = QUIET) -> "Lexicon":
    """A process opens it once. Even to look for its folder takes longer than most questions."""
    if not _opened:
        _opened.append(Lexicon(WordNet(wordnet_path(progress))))
    return _opened[0]


def close_lexicon() -> None:
    """Give back the memory of its answers. The next question opens it again."""
    _opened.clear()
    gc.collect()


class Lexicon:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.hypernyms = cache(self._hypernyms)
        self._linked = cache(lambda address, symbols: wordnet.synset(address).linked(*symbols))
        self._folded = cache(lambda address: tuple(map(fold, wordnet.synset(address).lemmas)))
        self.names_below = cache(self._names_below)
        self.is_word = lru_cache(_CACHED)(self._is_word)
        self.knows = lru_cache(_CACHED)(self._knows)
        self.parts_of_speech = lru_cache(_CACHED)(self._parts_of_speech)
        self.uses = lru_cache(_CACHED)(self._uses)
        self._usage = lru_cache(1000)(self._count_usage)
        self.noun_senses = lru_cache(_CACHED)(self._noun_senses)
        self.singular = lru_cache(_CACHED)(self._singular)
        self.at_or_above = lru_cache(_CACHED)(self._at_or_above)

    def _knows(self, word: str) -> bool:
        return any(self._wordnet.bases(word, pos) for pos in "nvar")

    def is_noun(self, phrase: str) -> bool:
        return bool(self._wordnet.bases(phrase.lower().replace(" ", "_"), "n"))

    def _is_word(self, word: str) -> bool:
        """Whether this is an ordinary word, which is to say that it is written in lower case."""
        return any(
            name.islower() and name in (word, self._base(word, synset.address[0]))
            for synset in self._wordnet.synsets(word)
            for name in synset.lemmas
        )

    def _parts_of_speech(self, word: str) -> tuple[str, ...]:
        """Commonest first: noun, verb, adverb, quality, or relation (for "viral" and such)."""
        counts = self._usage(word)
        return tuple(sorted(counts, key=lambda kind: (-counts[kind], kind)))

    def _uses(self, word: str) -> int:
        """How common it is in general English: its senses, and their uses in WordNet's texts."""
        return self._usage(word).total()

    def _count_usage(self, word: str) -> Counter[str]:
        counts: Counter[str] = Counter()
        for synset in self._wordnet.synsets(word):
            forms = word, self._base(word, synset.address[0])
            kind = {"n": "noun", "v": "verb", "r": "adverb"}.get(synset.kind, "quality")
            kind = "relation" if synset.file == _RELATIONAL else kind
            for n in (n for n, lemma in enumerate(synset.lemmas) if lemma.lower() in forms):
                counts[kind] += 1 + self._wordnet.uses(synset, n)
        return counts

    def _noun_senses(self, phrase: str) -> list[Address]:
        """The commonest first."""
        return [synset.address for synset in self._wordnet.synsets(phrase, "n")]

    def is_activity(self, noun: str) -> bool:
        """Whether it is chiefly something that people do or know, or that goes on."""
        senses = map(self._wordnet.synset, self.noun_senses(noun)[:_COMMON_SENSES])
        return noun.endswith("ing") or any(sense.file in _ACTIVITIES for sense in senses)

    def place_or_person(self, noun: str) -> str | None:
        """Which of the two it is in a common sense, if either."""
        senses = map(self._wordnet.synset, self.noun_senses(noun)[:_COMMON_SENSES])
        return next((_NAMED[sense.file] for sense in senses if sense.file in _NAMED), None)

    def _names_below(self, top: Address) -> list[str]:
        """The names of all kinds and instances of a thing."""
        return [name for sense in self._reached(top, "~", "~i") for name in self.names(sense)]

    def names(self, sense: Address) -> list[str]:
        return [name.replace("_", " ") for name in self._wordnet.synset(sense).lemmas]

    def senses_as_written(self, phrase: str) -> list[Address]:
        """Its noun senses, with capitals for a name and without for a word, the commonest first."""
        last, lemma = phrase.rpartition(" ")[2], phrase.lower().replace(" ", "_")
        proper, wanted = last != last.lower(), (self.singular(lemma), lemma)
        return [
            synset.address
            for synset in self._wordnet.synsets(phrase, "n")
            if any(
                n.lower() in wanted and proper != n.rpartition("_")[2].islower()
                for n in synset.lemmas
            )
        ]

    def _base(self, word: str, pos: str) -> str | None:
        return next(iter(self._wordnet.bases(word, pos)), None)

    def _singular(self, word: str) -> str:
        return self._base(word, "n") or word

    def inflections(self, key: Key, *, may_be_plural: bool = True) -> set[Key]:
        """The key in the other number. "India" is not several of indium, nor is Hama one Hamas."""
        variants = number_variants(key, may_be_plural=may_be_plural)
        return {other for other in variants if all(map(self._are_one_word, key, other))}

    def _are_one_word(self, word: str, form: str) -> bool:
        if form != word and form in FUNCTION_WORDS:
            return False
        if form in (word, word + "s", with_s(word)):
            return True
        if not self.is_word(word) and self._base(word, "n") == word:
            return False  # a proper name
        own, other = (set(self.noun_senses(spelling)) for spelling in (word, form))
        if own & other:
            return True
        # A form without an entry is made up by rule, and a text that holds it means this word.
        return not other or (not own and word in (form + "s", with_s(form)))

    def present_tense(self, root: str) -> str | None:
        """The "causes" of a verb that is stored as "caus". None if it is seldom a verb."""
        forms = (self._base(form, "v") for form in (root + "e", root, root[:-1]) if form)
        verb = next(filter(None, forms), "")
        usable = verb not in ("", "be", "have", "do", "go") and len(root) > 2
        return with_s(verb) if usable and self.parts_of_speech(verb)[0] == "verb" else None

    def senses(self, entry: Entry) -> list[Address]:
        """The noun synsets of a term. The malware Snake has none of a snake's."""
        spellings = [s for s in entry.spellings if s not in entry.cased and not is_acronym(s)]
        return list(dict.fromkeys(sense for s in spellings for sense in self.noun_senses(s)))

    def usual_sense(self, entry: Entry) -> str | None:
        """The name of a term's most common synset."""
        found = map(self._wordnet.synset, self.senses(entry))
        return next(map(self._wordnet.noun_name, found), None)

    def definitions(self, entry: Entry) -> list[str]:
        return list(map(self.definition, self.senses(entry)[:3]))

    def definition(self, sense: Address) -> str:
        return self._wordnet.synset(sense).definition

    def kinds(self, sense: Address) -> list[Address]:
        """The synsets that stand directly below one."""
        return self._wordnet.synset(sense).linked("~", "~i")

    def related(self, word: str) -> list[str]:
        """The names of what a word derives from, is a part of, or has as its topic."""
        senses = islice(self._wordnet.synsets(word), 4)
        found = (p.address for s in senses for p in s.pointers("+", "\\", "#p", "#m", ";c"))
        return [self.names(address)[0] for address in found]

    def nouns_behind(self, entry: Entry) -> set[str]:
        """What the term's adjectives pertain to, as "viral" does to "virus"."""
        adjectives = {word for spelling in entry.spellings for word in key_of(spelling)[:-1]}
        return {
            fold(self._wordnet.synset(address).lemmas[target - 1])
            for word in adjectives
            for synset in self._wordnet.synsets(word, "a")
            for address, source, target in synset.pointers("\\")
            if source and synset.lemmas[source - 1].lower() == word
        }

    def _hypernyms(self, synset: Address) -> dict[Address, int]:
        """Every synset above this one, with the fewest steps to it."""
        return self._reached(synset, "@", "@i")

    def _reached(self, start: Address, *symbols: str) -> dict[Address, int]:
        steps, pending = {start: 0}, [start]
        for address in pending:
            fresh = [a for a in self._linked(address, symbols) if a not in steps]
            steps |= dict.fromkeys(fresh, steps[address] + 1)
            pending += fresh
        del steps[start]
        return steps

    def _at_or_above(self, word: str) -> frozenset[str]:
        """A word, its synonyms, and the words for what it is a kind of."""
        senses = self.noun_senses(word)[:_COMMON_SENSES]
        above = {*senses, *(address for sense in senses for address in self.hypernyms(sense))}
        return frozenset([word]).union(*map(self._folded, above))
