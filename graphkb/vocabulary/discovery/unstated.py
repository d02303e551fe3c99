"""Kinds that no sentence defines: WordNet's, compounds of a class, and names beside their type."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from itertools import takewhile

from graphkb.language.lexicon import Lexicon
from graphkb.vocabulary.discovery.kinds import Kinds
from graphkb.vocabulary.discovery.stated import Said
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.discovery.wording import Stems, stems

_TYPED = 0.12  # of the documents with a name, that must have it beside its type


class Unstated:
    def __init__(self, kinds: Kinds, survey: Survey, said: Said, lexicon: Lexicon) -> None:
        self._kinds, self._survey, self._said, self._lexicon = kinds, survey, said, lexicon

    def known_to_wordnet(self) -> Iterator[Stems]:
        """It must be used as a noun of its own, and be one first of all: "cold" is not."""
        for key, (name, _) in self._kinds.by_wordnet.items():
            uses = self._survey.phrases[key]
            if (
                uses >= min(2, self._kinds.enough)
                and len(name) > 3
                and self._is_written_so(key, name)
            ):
                noun = self._lexicon.parts_of_speech(name.lower())[:1] in (("noun",), ())
                if " " in name or (noun and 5 * self._survey.whole[key] >= min(uses, 10)):
                    yield key

    def _is_written_so(self, key: Stems, name: str) -> bool:
        """A district called Mono is not the disease."""
        return not name.islower() or any(
            s[-1].islower() and not s.istitle() for s in self._survey.spellings[key]
        )

    def compounds(self, found: Set[Stems], established: Set[Stems]) -> Iterator[Stems]:
        """A class or kind with a modifier, or a name with a head that many kinds have."""
        kinds, enough = self._kinds, self._kinds.enough
        heads = Counter(key[-1] for key in found if len(key) > 1)
        for key, documents in self._survey.whole.items():
            words = self._survey.spelling(key).split()
            if (
                len(words) < 2
                or key in found
                or documents < max(enough, self._survey.phrases[key] / 3)
            ):
                continue
            relates = self._lexicon.parts_of_speech(words[0].lower())[:1] == ("relation",)
            # A tagger must have seen it as one phrase, or "spread malware" would pass for a kind.
            tagged = key in self._said.spellings and self._said.spellings[key].total() >= enough
            if kinds.is_class(key):
                if key in established or (documents >= 4 * enough - 3 and (tagged or relates)):
                    yield key
            elif key[1:] in kinds.by_wordnet and key[1:] in found:
                if (relates and words[0].islower()) or key in established:
                    yield key
            elif kinds.by_wordnet and heads[key[-1]] >= 3:
                named = self._survey.is_name(words[0]) and documents > 2 * enough
                if key in established or named:
                    yield key

    def typed_names(self) -> dict[Stems, str]:
        """Grelt, from "the Grelt worm". "Linux worms" and "the Grelt firm" speak against a name."""
        if not self._kinds.has_named_members:
            return {}
        survey, inside, outside = self._survey, Counter[str](), Counter[str]()
        for key, documents in survey.longest.items():
            words = survey.spelling(key).split()
            name = " ".join(takewhile(survey.is_name, words[:-1]))
            if name and name.count(" ") < 2:
                kind, plural = stems(" ".join(words[name.count(" ") + 1 :])), survey.plural[key]
                if self._kinds.is_class(kind):
                    # Never a phrase of its own, "Acme Malware" only begins "Acme Malware Lab".
                    inside[name] += min(documents - plural, 4 * survey.whole[key] + 1)
                    outside[name] += plural
                elif self._kinds.is_rival(kind):
                    outside[name] += survey.whole[key]
        ranked = sorted(inside, key=lambda name: (inside[name], name))
        return {stems(n): n for n in ranked if self._is_typed_enough(n, inside[n], outside[n])}

    def _is_typed_enough(self, name: str, inside: int, outside: int) -> bool:
        words, key = name.split(), stems(name)
        if re.search(r"^[a-z]|-[a-z]", name) or (name.isupper() and len(name) < 5):
            return False
        if "relation" in self._lexicon.parts_of_speech(words[0].lower()):
            return False
        documents = min(
            self._survey.words[word] + self._survey.words[word.title() + "s"] for word in words
        )
        otherwise = self._said.appearances[key] - self._kinds.votes(key)
        share = _TYPED * (3 if self._lexicon.noun_senses(name) else 1)  # "the Christmas worm"
        return inside >= max(self._kinds.enough, share * documents, outside + 1, otherwise / 3)
