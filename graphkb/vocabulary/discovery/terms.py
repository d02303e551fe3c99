"""Finds the terms of a corpus. The result depends on the set of documents, not on their order."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from graphkb.errors import UnfitCorpusError
from graphkb.language.lexicon import Lexicon
from graphkb.model import Lead, Term
from graphkb.vocabulary.discovery.kinds import Kinds
from graphkb.vocabulary.discovery.stated import Said
from graphkb.vocabulary.discovery.survey import Glance, Survey
from graphkb.vocabulary.discovery.unstated import Unstated
from graphkb.vocabulary.discovery.variants import OtherNames, fold_variants, usual_spelling
from graphkb.vocabulary.discovery.wording import FUNCTION_WORDS, Stems, Wording, commonest, stems

_ENGLISH = 0.15  # English prose is over a third function words; other languages have few of ours


class Discovery:
    """The first of the `listed` terms is the root. `glance` looks at all texts for some heads."""

    def __init__(
        self,
        listed: Sequence[Term],
        leads: Sequence[Sequence[Lead]],
        glance: Callable[[frozenset[str]], Iterable[Glance]],
        lexicon: Lexicon,
    ) -> None:
        self._listed, self._lexicon, root = listed, lexicon, listed[0].name
        self._other = OtherNames(leads)
        self._established = {
            k for k, n in self._other.abbreviated.items() if n >= 1 + (len(leads) > 200)
        }
        wording = Wording(lexicon, root, self._established)
        self._said = Said(leads, wording)
        # A first, generous guess says which words to survey, and the survey then sharpens it.
        heads = Kinds(root, self._said, lexicon, len(leads)).heads()
        self._survey = Survey(glance(frozenset(heads)), wording)
        self._kinds = Kinds(root, self._said, lexicon, len(leads), self._survey.phrases.__getitem__)

    def terms(self) -> list[Term]:
        """The listed terms, then the root's kinds, and other classes with their members."""
        kinds = self._kinds_of_the_root()
        classes = self._kinds.other_classes(kinds)
        apart = {key for parent, members in classes.items() for key in (parent, *members)}
        listed = {stems(s): term for term in self._listed[::-1] for s in term.spellings}
        names = {key: self._spelling(key) for key in {*kinds, *apart}}
        names |= {key: term.name for key, term in listed.items() if key in names}
        usage = {key: self._usage(key, name) for key, name in names.items()}
        synonyms = self._synonyms(kinds, names)
        folded = fold_variants(names, usage, self._other, synonyms, listed.keys(), self._is_alias)
        found = [
            Term(names[key], aliases, "apart" if key in apart else "kind")
            for key, aliases in folded.items()
            if key not in listed
        ]
        extra = {listed[key]: aliases for key, aliases in folded.items() if key in listed}
        own = (
            replace(t, aliases=tuple(dict.fromkeys(t.aliases + extra.get(t, ()))))
            for t in self._listed
        )
        return [*own, *sorted(found, key=lambda term: term.name)]

    def check(self, terms: Sequence[Term]) -> None:
        """Refuse a corpus that could only give an empty or an invented tree."""
        survey, root = self._survey, self._listed[0]
        written = {stems(word) for word in survey.words}
        if survey.length > 50 and survey.function_words < _ENGLISH * survey.length:
            raise UnfitCorpusError(
                "The documents do not seem to be in English, which is all that graphkb reads."
            )
        parts = ([w for w in s.split() if w.lower() not in FUNCTION_WORDS] for s in root.spellings)
        if not any(written.issuperset(map(stems, words)) for words in parts):
            classes = sorted(self._said.children, key=lambda p: (-len(self._said.children[p]), p))
            hint = " or ".join(repr(self._spelling(key)) for key in classes[:3])
            remedy = f"Try {hint} as the --root" if hint else "Choose a --root that they speak of"
            raise UnfitCorpusError(f"The documents never mention {root.name!r}. {remedy}.")
        if len(terms) == 1:
            raise UnfitCorpusError(
                f"The corpus is too small: its {survey.documents:,} documents name no kind of "
                f"{root.name!r}. Add documents, or list the terms with --terms."
            )

    def _kinds_of_the_root(self) -> set[Stems]:
        kinds, survey = self._kinds, self._survey
        unstated = Unstated(kinds, survey, self._said, self._lexicon)
        typed = unstated.typed_names()
        for key, name in typed.items():
            survey.spellings[key] = Counter([name])
        found = kinds.stated | typed.keys() | set(unstated.known_to_wordnet())
        found |= set(unstated.compounds(found, self._established))
        # What an acronym stands for is a kind if the acronym is.
        for alias in (alias for alias in self._other.owners if stems(alias) in found):
            owners = self._other.serious_owners(alias)
            found |= {key for key in owners if len(owners) == 1 and self._other.abbreviated[key]}
        # What hardly occurs outside a longer term is a piece of it, like "entity recognition".
        pieces = {k[1:] for k in found if survey.phrases[k] > max(9, 0.8 * survey.phrases[k[1:]])}
        found -= pieces - kinds.classes - kinds.by_wordnet.keys()
        return {key for key in found if len("".join(key)) > 2 and not self._is_typed(key, found)}

    def _synonyms(self, kinds: set[Stems], names: Mapping[Stems, str]) -> dict[Stems, str]:
        """A label that is equal for those that mean the same: in WordNet, or but for capitals."""
        labels = {key: names[key].casefold() for key in kinds}
        labels |= {key: synset for key, (_, synset) in self._kinds.by_wordnet.items()}
        # "Orl virus disease (OVD)" is the long form of the disease Orl.
        for key in sorted(kinds - self._kinds.classes):
            fronts = (key[:n] for n in range(1, len(key)) if self._kinds.is_class(key[n:]))
            short = _stemmed(next(fronts, ()))
            if short in kinds and self._other.abbreviated[key] > 1 and self._said.is_name(short):
                labels[key] = labels[short]
        return labels

    def _is_typed(self, key: Stems, found: set[Stems]) -> bool:
        """Whether this is only a term with its class beside it: "Grelt worm", "worm Grelt"."""
        if (
            key in self._kinds.by_wordnet
            or key in self._kinds.classes
            or self._other.abbreviated[key] > 1
        ):
            return False
        splits = ((key[:n], key[n:]) for n in range(1, len(key)))
        return any(
            (_stemmed(a) in found and self._kinds.is_class(b))
            or (self._kinds.is_class(a) and b in found and not self._kinds.is_class(b))
            for a, b in splits
        )

    def _is_alias(self, alias: str, owner: Stems) -> bool:
        """In "Grelt, aka Backdoor.Grelt" or "aka the worst", an ordinary word is no alias."""
        if self._other.abbreviated[owner] and not alias.istitle() and not alias.islower():
            # Two letters stand for many things, so the corpus must be used to them.
            return self._other.owners[alias][owner] >= (self._kinds.enough if alias[2:] else 30)
        if alias.istitle() and self._kinds.is_class(owner):
            return False  # in "the worm, aka Grelt", the name is one worm's
        plain = " " not in alias and self._survey.words[alias.lower()] > self._survey.words[alias]
        return not plain or not self._said.is_name(owner)

    def _spelling(self, key: Stems) -> str:
        said = self._said.spellings.get(key)
        if said and self._said.is_name(key) and key not in self._kinds.classes:
            # The survey also counted the shades, for Shade.
            return commonest(said)
        sources = (self._said.spellings, self._survey.spellings, self._other.spellings)
        spellings = sum((source.get(key, Counter()) for source in sources), Counter[str]())
        usual = usual_spelling(spellings, self._survey.words, self._lexicon)
        # A class is a common noun, even one that most people write with a capital.
        return usual.lower() if key in self._kinds.classes and usual.lower() in spellings else usual

    def _usage(self, key: Stems, name: str) -> int:
        return self._survey.phrases[key] if " " in name else self._survey.words[name]


def _stemmed(key: Stems) -> Stems:
    return stems(" ".join(key))
