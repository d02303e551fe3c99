"""Finds the terms of a corpus. The result depends on the set of documents, not on their order."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from graphkb.errors import UnfitCorpusError
from graphkb.language.lexicon import Lexicon, load_lexicon
from graphkb.language.words import FUNCTION_WORDS
from graphkb.model import Term
from graphkb.vocabulary.counts import Counts
from graphkb.vocabulary.discovery.counting import ALL_CLASSES, TOTALS, word_record
from graphkb.vocabulary.discovery.kinds import Kinds
from graphkb.vocabulary.discovery.stated import Said
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.discovery.unstated import Unstated
from graphkb.vocabulary.discovery.variants import fold_variants, usual_spelling
from graphkb.vocabulary.discovery.wording import Stems, stems

_ENGLISH = 0.15  # English prose is over a third function words; other languages have few of ours


def check_corpus(root: Term, counts: Counts, documents: int, terms: int) -> None:
    """Refuse a corpus that could only give an empty or an invented tree."""
    said, totals = Said(counts), Counter(counts[TOTALS])
    if totals["words"] > 50 and totals["function"] < _ENGLISH * totals["words"]:
        raise UnfitCorpusError(
            "The documents do not seem to be in English, which is all that graphkb reads."
        )

    def occurs(word: str) -> bool:
        return word.lower() in FUNCTION_WORDS or stems(word) in map(
            stems, counts[word_record(word)]
        )

    if terms > 1 and any(said[stems(s)].children for s in root.spellings):
        return
    if not any(all(map(occurs, spelling.split())) for spelling in root.spellings):
        hint = " or ".join(
            repr(usual_spelling(said[key].spellings, said, load_lexicon()))
            for key in said.leading(ALL_CLASSES, 3)
        )
        remedy = f"Try {hint} as the --root" if hint else "Choose a --root that they speak of"
        raise UnfitCorpusError(f"The documents never mention {root.name!r}. {remedy}.")
    if terms == 1:
        raise UnfitCorpusError(
            f"The corpus is too small: its {documents:,} documents name no kind of "
            f"{root.name!r}. Add documents, or list the terms with --terms."
        )


class Discovery:
    """The first of the `listed` terms is the root.

    The stated kinds say which `heads` must have their phrases counted before `terms` is called.
    """

    def __init__(self, listed: Sequence[Term], counts: Counts, lexicon: Lexicon) -> None:
        self._listed, self._lexicon, self._said = listed, lexicon, Said(counts)
        self._kinds = Kinds(listed[0].name, self._said, lexicon)
        self.heads = self._kinds.heads()

    def terms(self, decided: Sequence[Term] = ()) -> list[Term]:
        """The listed terms, then the root's kinds, and other classes with their members.

        A term that a person has `decided` on is never folded into another.
        """
        self._survey = Survey(self._said.counts, self.heads)
        kinds = self._kinds_of_the_root()
        classes = self._kinds.other_classes(kinds)
        apart = {key for parent, members in classes.items() for key in (parent, *members)}
        listed = {stems(s): term for term in self._listed[::-1] for s in term.spellings}
        names = {key: self._spelling(key) for key in {*kinds, *apart}}
        names |= {key: term.name for key, term in listed.items() if key in names}
        usage = {key: self._usage(key, name) for key, name in names.items()}
        keep = listed.keys() | {stems(term.name) for term in decided}
        synonyms = self._synonyms(kinds, names)
        folded = fold_variants(names, usage, self._said, synonyms, keep, self._is_alias)
        found = {
            names[key]: Term(names[key], aliases, "apart" if key in apart else "kind")
            for key, aliases in folded.items()
            if key not in listed and stems(names[key]) not in listed
        }
        extra = {listed[key]: aliases for key, aliases in folded.items() if key in listed}
        own = (
            replace(t, aliases=tuple(dict.fromkeys(t.aliases + extra.get(t, ()))))
            for t in self._listed
        )
        return [*own, *(found[name] for name in sorted(found))]

    def _kinds_of_the_root(self) -> set[Stems]:
        kinds, uses, said = self._kinds, self._survey.anywhere, self._said
        unstated = Unstated(kinds, self._survey, said, self._lexicon)
        self._typed = unstated.typed_names()
        found = kinds.stated | self._typed.keys() | set(unstated.known_to_wordnet())
        found |= set(unstated.compounds(found))
        said.expect(found)
        # What an acronym stands for is a kind if the acronym is.
        owners = [said[key].serious_owners(alias) for key in found for alias in [*said[key].owners]]
        said.expect(only[0] for only in owners if len(only) == 1)
        found |= {only[0] for only in owners if len(only) == 1 and said[only[0]].abbreviated}
        # What hardly occurs outside a longer term is a piece of it, like "entity recognition".
        pieces = {key[1:] for key in found if uses(key) > max(9, 0.8 * uses(key[1:]))}
        found -= pieces - kinds.classes - kinds.by_wordnet.keys()
        return {key for key in found if len("".join(key)) > 2 and not self._is_typed(key, found)}

    def _synonyms(self, kinds: set[Stems], names: Mapping[Stems, str]) -> dict[Stems, Hashable]:
        """A label that is equal for those that mean the same: in WordNet, or but for capitals."""
        labels: dict[Stems, Hashable] = {key: names[key].casefold() for key in kinds}
        labels |= {key: synset for key, (_, synset) in self._kinds.by_wordnet.items()}
        # "Orl virus disease (OVD)" is the long form of the disease Orl.
        for key in sorted(kinds - self._kinds.classes):
            fronts = (key[:n] for n in range(1, len(key)) if self._kinds.is_class(key[n:]))
            short = _stemmed(next(fronts, ()))
            if short in kinds and self._said[key].abbreviated > 1 and self._said[short].is_name:
                labels[key] = labels[short]
        return labels

    def _is_typed(self, key: Stems, found: set[Stems]) -> bool:
        """Whether this is only a term with its class beside it: "Grelt worm", "worm Grelt"."""
        if (
            key in self._kinds.by_wordnet
            or key in self._kinds.classes
            or self._said[key].abbreviated > 1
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
        if self._said[owner].abbreviated and not alias.istitle() and not alias.islower():
            # Two letters stand for many things, so the corpus must be used to them.
            return self._said[owner].aliases[alias] >= (self._kinds.enough if alias[2:] else 30)
        if alias.istitle() and self._kinds.is_class(owner):
            return False  # in "the worm, aka Grelt", the name is one worm's
        plain = " " not in alias and self._said.written(alias.lower()) > self._said.written(alias)
        return not plain or not self._said[owner].is_name

    def _spelling(self, key: Stems) -> str:
        stated = self._said[key]
        if stated.is_name and key not in self._kinds.classes:
            return stated.spelling  # the survey also counted the shades, for Shade
        spellings = (
            Counter([self._typed[key]]) if key in self._typed else self._survey.spellings(key)
        )
        spellings += Counter(stated.spellings) + Counter(stated.long_forms)
        usual = usual_spelling(spellings, self._said, self._lexicon)
        # A class is a common noun, even one that most people write with a capital.
        return usual.lower() if key in self._kinds.classes and usual.lower() in spellings else usual

    def _usage(self, key: Stems, name: str) -> int:
        if " " not in name:
            return self._said.written(name)
        return self._survey.anywhere(key) or sum(self._said[key].spellings.values())


def _stemmed(key: Stems) -> Stems:
    return stems(" ".join(key))
