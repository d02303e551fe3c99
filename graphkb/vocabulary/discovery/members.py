"""Settles which phrases are members of the root's class."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from graphkb.language.lexicon import load_lexicon
from graphkb.reading.chunking import EVERYDAY
from graphkb.vocabulary.discovery.expansion import Judge, expand
from graphkb.vocabulary.discovery.knowledge import Knowledge, Known
from graphkb.vocabulary.discovery.root import Root
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.nearest import Floats

LIKELY = 0.65
_POSSIBLE, _UNLIKELY = 0.35, 0.15
_FEW = 60  # phrases that are said to be kinds of the root. Among more, some are said by a slip
_COMPARABLE = 15  # members in frequent use
_BESIDE = 0.12  # of a name's documents, that must have it before its type
_PIECE = 0.7  # of a phrase's documents, that a longer one has
_FAMOUS = 30  # documents
_CLASS = 3  # members


class Members:
    """`rows` are the members, and `left_out` has the term that each near miss is part of."""

    def __init__(
        self,
        survey: Survey,
        root: Root,
        knowledge: Knowledge,
        judge: Judge,
        *,
        taught: bool = False,
    ) -> None:
        self._survey, self._root, self._knowledge = survey, root, knowledge
        self.taught = taught  # by a person, who will sift the members
        self.last = [None, *expand(survey, root, knowledge, judge)][-1]
        self.chances = self._chances()
        self.rows = set(np.flatnonzero(self.chances >= (_POSSIBLE if taught else LIKELY)).tolist())
        self.rows |= {*root.examples}
        self._few = bool(np.count_nonzero(root.under(survey.stated)) + len(root.examples) < _FEW)
        # The trees are a good judge only where there are enough members to compare with.
        self._judged = np.count_nonzero(survey.is_frequent * self.chances >= LIKELY) >= _COMPARABLE
        if self._few:
            self._heed_statements()
        self.rows |= set(self._middle_classes())
        self.rows -= set(root.rows.tolist())
        self._abbreviated = survey.acronyms.towards(survey.acronyms.counts)
        self.left_out = dict(self._combinations())
        self.rows -= self.left_out.keys()
        self.left_out |= dict(self._pieces())
        self.rows -= {*self.left_out, *filter(self._is_never_alone, self.rows)}

    def is_plain(self, row: int) -> bool:
        """Whether it is in a small class by a sentence's word, and no abbreviation."""
        s = self._survey
        stated = not self._classes().isdisjoint(s.stated.of(row))
        return self._few and not self._judged and stated and not s.acronyms.of(row)

    def known(self, row: int) -> Known:
        return self._knowledge.of([self._survey.spellings[row]])[0]

    def signs_of(self, row: int) -> dict[str, float]:
        """Empty for a phrase that was not looked at closely."""
        if not self.last or row not in self._places:
            return {}
        return {name: float(values[self._places[row]]) for name, values in self.last.signs.items()}

    @cached_property
    def _places(self) -> dict[int, int]:
        return {row: n for n, row in enumerate(self.last.rows.tolist() if self.last else ())}

    def _chances(self) -> Floats:
        """A rare phrase has one only if something is said of it."""
        chances = np.zeros(self._survey.size)
        if last := self.last:
            said = last.signs["seed"] + last.signs["stated under a member"] > 0
            chances[last.rows] = last.chances * (said | self._survey.is_frequent[last.rows])
        return chances

    def _classes(self) -> set[int]:
        return {*self._root.rows.tolist(), *(r for r in self.rows if not self.known(r).is_name)}

    def _heed_statements(self) -> None:
        """In a small class, one sentence is believed if no other class has a better claim."""
        while not self._judged and (others := set(filter(self._is_put_elsewhere, self.rows))):
            self.rows -= others
        while stated := set(self._plainly_stated()) - self.rows:
            self.rows |= stated

    def _is_put_elsewhere(self, row: int) -> bool:
        """Whether sentences give it other classes only, and WordNet does not object."""
        s = self._survey
        if row in self._root.examples or 5 * s.appearances[row] < s.documents[row]:
            return False  # it is known from before, or most of its uses say neither
        ours = self._classes().union(self._root.counting.tolist())
        return ours.isdisjoint(s.classes.of(row)) and row not in self._root.by_wordnet

    def _plainly_stated(self) -> Iterator[int]:
        s, classes = self._survey, list(self._classes())
        own = s.classes[np.isin(s.classes.others, classes)]
        stated, followed = own.max(own.counts), self._root.under(s.followed)
        votes = stated + followed * (followed >= np.maximum(2, _BESIDE * s.documents))
        believed = self._believed(votes) & (votes > 0) & (2 * votes >= s.appearances)
        over = {*self._root.known.above}
        for row in np.flatnonzero(believed).tolist():
            known = self.known(row)
            if over.isdisjoint(known.senses[:1]) and (stated[row] or not known.is_adjective):
                yield row

    def _believed(self, votes: Floats) -> NDArray[np.bool_]:
        """Whether so many statements are enough for a phrase that is used as much as it is."""
        s = self._survey
        least = LIKELY - _UNLIKELY if self._judged else _UNLIKELY
        likely = (self.chances >= least) & (50 * votes >= s.documents)
        if self._judged:
            return np.asarray(likely)
        # Where it is the class of something else, it could not also be said to be a member.
        uses = s.documents - s.classes.towards(s.classes.counts)
        return np.asarray(likely | (np.where(s.is_frequent, 2, 5) * votes >= uses))

    def _middle_classes(self) -> Iterator[int]:
        """A class with a modifier that sorts, such as "viral disease", if it holds members."""
        s, classes = self._survey, self._classes()
        inside = s.classes.towards(np.isin(s.classes.rows, list(self.rows)))
        needed = np.maximum(1 if self._few else _CLASS, s.classes.towards(1) / 2)
        attested = self._few | (self.chances >= 2 * _UNLIKELY)
        head = s.row(self._root.name.rpartition(" ")[2])
        for row in np.flatnonzero(inside >= needed).tolist():
            rest = s.row(s.spellings[row].partition(" ")[2])
            # An "opposition party" does not end in "political party", so it needs more members.
            is_beside = rest == head >= 0 and inside[row] > _CLASS
            sorts = (
                attested[row] and (is_beside or rest in classes) and self._opens_with_a_sort(row)
            )
            if sorts or (is_beside and row in self._root.counting):
                yield row

    def _opens_with_a_sort(self, row: int) -> bool:
        kinds = load_lexicon().parts_of_speech(self._survey.spellings[row].split()[0].lower())
        letter = self.known(row).letters[0]
        if letter == "G":  # "banking trojan", but not "emerging disease"
            return "noun" in kinds and "quality" not in kinds and not self._judged
        return letter in "ANC" and kinds[:1] in ((), ("noun",), ("relation",))

    def _is_set(self, row: int) -> bool:
        """Whether WordNet has it, or the documents give it an acronym."""
        return bool(self.known(row).senses) or self._abbreviated[row] > 1

    def _pieces(self) -> Iterator[tuple[int, int]]:
        """What hardly occurs outside a longer member, as "entity recognition" does."""
        s = self._survey
        for row in sorted(self.rows):
            words = s.spellings[row].split()
            parts = [" ".join(words[n:]) for n in range(1, len(words))]
            parts += [" ".join(words[:n]) for n in range(1, len(words)) if self.known(row).is_name]
            for part in self.rows.intersection(map(s.row, parts)):
                if self._is_title(part, words[-1]) or self._is_seldom_without(part, row):
                    yield part, row

    def _is_never_alone(self, row: int) -> bool:
        """As "range missile" is, which only ends other phrases."""
        if not self._judged or " " not in self._survey.spellings[row] or self.known(row).is_name:
            return False
        return self.signs_of(row).get("modified", 0) >= _PIECE and not self._is_set(row)

    def _is_title(self, row: int, last_word: str) -> bool:
        """As in "the Army", for the Orl Army."""
        known = self.known(row)
        everyday = len(known.letters) == 1 and known.uses[0] >= EVERYDAY
        return known.is_name and everyday and self._survey.spellings[row] == last_word

    def _is_seldom_without(self, part: int, whole: int) -> bool:
        documents = self._survey.documents
        return bool(
            documents[whole] >= max(_CLASS, _PIECE * documents[part])
            and self.chances[part] <= self.chances[whole] + _UNLIKELY
            and not self._is_set(part)
        )

    def _combinations(self) -> Iterator[tuple[int, int]]:
        """A member with its class beside it: "the Grelt worm", "the worm Grelt"."""
        s = self._survey
        classes = {*self._root.counting.tolist(), *(r for r in self.rows if s.kinds[r] >= _CLASS)}
        for row in sorted(row for row in self.rows if not self._is_set(row)):
            words = s.spellings[row].split()
            for n in range(1, len(words)):
                parts = " ".join(words[:n]), " ".join(words[n:])
                front, tail, *lower = map(s.row, [*parts, *map(str.lower, parts)])
                if front in self.rows and not classes.isdisjoint([tail, lower[1]]):
                    # Of "Orl virus" and "Orl virus disease", it is the first that is no disease.
                    known, better = self.known(front), self.chances[row] - self.chances[front]
                    whole = better > (-_UNLIKELY if known.is_adjective else _UNLIKELY / 2)
                    yield (front, row) if whole else (row, front)
                elif lower[0] in classes and tail in self.rows and tail not in classes:
                    yield row, tail
                elif not s.is_frequent[row] and self.known(row).is_name:  # a name and a stray word
                    famous = (
                        p for p in (front, tail) if s.documents[p] >= _FAMOUS and p in self.rows
                    )
                    yield from ((row, part) for part in famous if self.known(part).is_name)
