"""What the root means in this corpus, and its first members."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import head_index, is_acronym, plurals, stems, with_s
from graphkb.language.wordnet import Address
from graphkb.vocabulary.counts import Tables
from graphkb.vocabulary.discovery.counting import with_long_root
from graphkb.vocabulary.discovery.knowledge import Knowledge, Known
from graphkb.vocabulary.discovery.links import Links, best
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.nearest import Floats, Rows, unit_vectors
from graphkb.vocabulary.pairs import distinct

_TESTED = 150  # stated members, by which the root's sense is chosen
_SAME, _ALIKE = 0.8, 0.42  # the cosines of a near-synonym, and of a likely kind
_SHARED = 0.15  # of a near-synonym's kinds, that must be the root's
_ENOUGH = 6  # first members, below which the encoder is asked for more
_COMMON_NOUNS = 3500


def as_a_class(spelling: str) -> str:
    shouted = spelling.isupper() and not is_acronym(spelling)
    return spelling.lower() if spelling.istitle() or shouted else spelling


def forms_of(spellings: Sequence[str]) -> list[str]:
    """The ways in which a text may write the root, beginning with the plainest."""
    forms = [*map(as_a_class, spellings), *spellings]
    return [*forms, *_in_either_number(forms[0])]


def _in_either_number(phrase: str) -> list[str]:
    """Ids are equal only for a regular plural of the last word: not for mice, or birds of prey."""
    lexicon, words = load_lexicon(), phrase.split()
    at = head_index(tuple(words))
    if not words[at].islower():
        return []
    head = lexicon.singular(words[at])
    irregular = sorted(word for word in plurals(head) if lexicon.singular(word) == head)
    heads = head, with_s(head), *irregular
    return [" ".join([*words[:at], word, *words[at + 1 :]]) for word in heads]


def survey_for(tables: Tables, spellings: Sequence[str]) -> Survey:
    """With a row for the root, however rare or long it is."""
    forms = forms_of(spellings)
    return Survey(with_long_root(tables, forms), forms)


class Root:
    """`rows` are the phrases that mean the root. `counting` adds those that nearly do."""

    def __init__(
        self, spellings: Sequence[str], survey: Survey, knowledge: Knowledge,
        examples: Sequence[str] = (),
    ) -> None:  # fmt: skip
        self.name, self._survey, self._knowledge = as_a_class(spellings[0]), survey, knowledge
        self.examples: list[int] = self._found(examples).tolist()  # members that are known before
        (self.known,) = knowledge.of([self.name])
        self.rows = self.counting = self._found(forms_of(spellings))
        self.sense = self._sense()
        if self.sense and " " in self.name:  # one word's synonyms have other senses too
            synonyms = self._found([n for n in load_lexicon().names(self.sense) if " " in n])
            self.rows = self.counting = np.union1d(self.rows, synonyms)
        near = self._near_synonyms() if knowledge.encoder else []
        self.counting = np.union1d(self.rows, near).astype(int)

    def _found(self, spellings: Sequence[str]) -> Rows:
        rows = self._survey.rows_of(spellings)
        return distinct(rows[rows >= 0])

    def _known(self, rows: Sequence[int] | Rows) -> list[Known]:
        return self._knowledge.of([self._survey.spellings[row] for row in rows])

    def under(self, links: Links) -> Floats:
        """For each phrase, the documents that link it to the root."""
        own = links[np.isin(links.others, self.counting)]
        return own.sum(own.counts)

    def _sense(self) -> Address | None:
        """The synset with most of the stated members, unless WordNet files them elsewhere."""
        votes, senses = self.under(self._survey.stated), load_lexicon().noun_senses(self.name)
        sure = np.flatnonzero(5 * votes >= np.maximum(1, self._survey.appearances))
        sure = sure[np.argsort(-votes[sure], kind="stable")[: _TESTED * bool(senses)]]
        known = [each for each in self._known(sure) if each.senses]
        inside = {sense: sum(sense[1] in each.above for each in known) for sense in senses}
        best = max(inside, key=lambda sense: inside[sense], default=None)
        return best if best and inside[best] >= (len(known) - 3) / 8 else None

    def _near_synonyms(self) -> list[int]:
        """Classes with a like name and many of the same members."""
        survey, own, classes = self._survey, stems(self.name), self._survey.classes
        shared = classes.towards(self._first_members()[classes.rows] > 0.3)
        likely = np.flatnonzero(shared >= np.maximum(2, _SHARED * classes.towards(1)))
        keys = {row: stems(survey.spellings[row]) for row in likely.tolist()}
        rows = [r for r, key in keys.items() if len(key) == len(own) and not set(own) <= set(key)]
        return [row for row, like in zip(rows, self._likeness(rows), strict=True) if like >= _SAME]

    def _likeness(self, rows: Sequence[int]) -> Floats:
        vectors = unit_vectors([each.vector for each in (*self._known(rows), self.known)])
        return np.asarray(vectors[:-1] @ vectors[-1])

    @cached_property
    def by_wordnet(self) -> Rows:
        """The phrases that have a sense below the root's."""
        return self._found(load_lexicon().names_below(self.sense) if self.sense else [])

    def _first_members(self) -> Floats:
        """A word that is everywhere collects slips, so it takes more statements."""
        survey = self._survey
        votes = self.under(survey.stated) + self.under(survey.preceded)
        votes += self.under(survey.followed) / 2
        seeds = votes.clip(max=2) / 2 * (2 * votes / survey.appearances.clip(1)).clip(max=1)
        seeds *= (50 * votes / survey.documents).clip(max=1)
        offset = self.sense[1] if self.sense else None
        usual = [offset in k.above and not k.is_adjective for k in self._known(self.by_wordnet)]
        seeds[self.by_wordnet[usual]] = seeds[self.by_wordnet[usual]].clip(0.7)
        seeds[self.examples] = 1
        return np.asarray(seeds)

    @cached_property
    def seeds(self) -> Floats:
        """How sure each phrase is to be a member, before anything is learnt from the others."""
        seeds = self._first_members()
        few = seeds[self._survey.frequent].sum() < _ENOUGH
        if few and self._knowledge.encoder and len(self.rows) and not self.examples:
            alike = self._alike()
            seeds[alike] = seeds[alike].clip(0.8)
        seeds[self.rows] = 0
        return seeds

    def _alike(self) -> Rows:
        """The common nouns that are nearest in meaning, and share no word with the root."""
        survey, own = self._survey, {stem for word in self.name.split() for stem in stems(word)}
        rows = survey.frequent[np.argsort(-survey.documents[survey.frequent], kind="stable")]
        words = ((row, survey.spellings[row].split()) for row in rows.tolist())
        plain = (row for row, each in words if len(each) < 3 and all(map(str.islower, each)))
        others = (row for row in plain if own.isdisjoint(stems(survey.spellings[row])))
        nouns = list(islice(others, _COMMON_NOUNS))
        alike = self._likeness(nouns)
        near = best(alike * (alike >= _ALIKE), 8 * _ENOUGH)
        rows, inside = np.array(nouns, int)[near], np.zeros(survey.size)
        inside[rows] = 1
        # Its kinds are listed together, and what merely goes with it is not.
        fit = alike[near] + survey.listed.mean(inside[survey.listed.others])[rows]
        return rows[best(fit, 2 * _ENOUGH - 2)]
