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
        self._compounds = list(survey.compounds(kinds.enough))

    def known_to_wordnet(self) -> Iterator[Stems]:
        """It must be used as a noun of its own, and be one first of all: "cold" is not."""
        for key, (name, _) in self._kinds.by_wordnet.items():
            uses = self._survey.anywhere(key)
            if (
                uses >= min(2, self._kinds.enough)
                and len(name) > 3
                and self._is_written_so(key, name)
            ):
                noun = self._lexicon.parts_of_speech(name.lower())[:1] in (("noun",), ())
                if " " in name or (noun and 5 * self._survey.whole(key) >= min(uses, 10)):
                    yield key

    def _is_written_so(self, key: Stems, name: str) -> bool:
        """A district called Mono is not the disease."""
        return not name.islower() or any(
            s[-1].islower() and not s.istitle() for s in self._survey.spellings(key)
        )

    def compounds(self, found: Set[Stems]) -> Iterator[Stems]:
        """A class or kind with a modifier, or a name with a head that many kinds have."""
        kinds, survey, enough = self._kinds, self._survey, self._kinds.enough
        heads = Counter(key[-1] for key in found if len(key) > 1)
        likely = [
            key
            for key in self._compounds
            if key not in found and key[-1:] not in kinds.rivals
            if survey.whole(key) >= max(enough, survey.anywhere(key) / 3)
        ]
        self._said.expect(likely)
        for key in likely:
            words, documents, stated = (
                survey.spelling(key).split(),
                survey.whole(key),
                self._said[key],
            )
            if len(words) < 2:
                continue
            relates = self._lexicon.parts_of_speech(words[0].lower())[:1] == ("relation",)
            established = stated.abbreviated >= min(2, enough)
            # A tagger must have seen it as one phrase, or "spread malware" would pass for a kind.
            tagged = sum(stated.spellings.values()) >= enough
            if kinds.is_class(key):
                if established or (documents >= 4 * enough - 3 and (tagged or relates)):
                    yield key
            elif key[1:] in kinds.by_wordnet and key[1:] in found:
                if (relates and words[0].islower()) or established:
                    yield key
            elif kinds.by_wordnet and heads[key[-1]] >= 3:
                named = self._said.is_written_as_a_name(words[0]) and documents > 2 * enough
                if established or named:
                    yield key

    def typed_names(self) -> dict[Stems, str]:
        """Grelt, from "the Grelt worm". "Linux worms" and "the Grelt firm" speak against a name."""
        if not self._kinds.has_named_members:
            return {}
        survey, inside, outside = self._survey, Counter[str](), Counter[str]()
        spelled = {key: survey.spelling(key) for key in self._compounds}
        spelled = {key: spelling for key, spelling in spelled.items() if not spelling.islower()}
        self._said.expect(words=spelled.values())
        for key, spelling in spelled.items():
            words = spelling.split()
            name = " ".join(takewhile(self._said.is_written_as_a_name, words[:-1]))
            if name and name.count(" ") < 2:
                kind, plural = stems(" ".join(words[name.count(" ") + 1 :])), survey.plural(key)
                if self._kinds.is_class(kind):
                    # Never a phrase of its own, "Acme Malware" only begins "Acme Malware Lab".
                    inside[name] += min(survey.longest(key) - plural, 4 * survey.whole(key) + 1)
                    outside[name] += plural
                elif kind in self._kinds.rivals:
                    outside[name] += survey.whole(key)
        ranked = sorted(
            (name for name in inside if inside[name] >= max(self._kinds.enough, outside[name] + 1)),
            key=lambda name: (inside[name], name),
        )
        self._said.expect(map(stems, ranked))
        return {stems(name): name for name in ranked if self._is_typed_enough(name, inside[name])}

    def _is_typed_enough(self, name: str, inside: int) -> bool:
        words, key, written = name.split(), stems(name), self._said.written
        if re.search(r"^[a-z]|-[a-z]", name) or (name.isupper() and len(name) < 5):
            return False
        if "relation" in self._lexicon.parts_of_speech(words[0].lower()):
            return False
        documents = min(written(word) + written(word.title() + "s") for word in words)
        otherwise = self._said[key].appearances - self._kinds.votes(key)
        share = _TYPED * (3 if self._lexicon.noun_senses(name) else 1)  # "the Christmas worm"
        return inside >= max(share * documents, otherwise / 3)
