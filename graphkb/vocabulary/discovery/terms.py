"""Finds the terms of a corpus. The result depends on the set of documents, not on their order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from graphkb.language.spelling import Key, is_acronym, stems
from graphkb.model import Term
from graphkb.vocabulary.counts import Tables
from graphkb.vocabulary.discovery.expansion import Judge
from graphkb.vocabulary.discovery.forest import shipped
from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.members import LIKELY, Members
from graphkb.vocabulary.discovery.root import Root, as_a_class, survey_for
from graphkb.vocabulary.discovery.spellings import usual_spelling
from graphkb.vocabulary.discovery.variants import fold
from graphkb.vocabulary.pairs import Ids

_SURE = 0.85


class Discovery:
    """The first of the `listed` terms is the root.

    A term that is listed, or that a person has `decided` on, is never folded into another such.
    With `common`, the listed terms were found in earlier documents, which had those phrases in
    frequent use. They are the examples, and one of those phrases now needs a sentence behind it.
    If it is `taught`, they are a person's examples, and that person will sift what is found.
    """

    def __init__(
        self, listed: Sequence[Term], tables: Tables, knowledge: Knowledge,
        decided: Sequence[Term] = (), judge: Judge | None = None, common: Ids | None = None,
        *, taught: bool = False,
    ) -> None:  # fmt: skip
        spellings = listed[0].spellings
        self.survey = survey = survey_for(tables, spellings)
        examples = [s for term in listed[1:] for s in term.spellings if common is not None]
        if taught:  # a thesaurus may give every term a capital
            examples = [f for t in listed[1:] for s in t.spellings for f in (s, as_a_class(s))]
        self.root = Root(spellings, survey, knowledge, examples)
        judge = judge or shipped(knowledge.encoder is not None)
        self.members = Members(survey, self.root, knowledge, judge, taught=taught)
        if common is not None:
            # On little evidence, only what is sure.
            said = self.root.under(survey.stated) > 0
            sure = self.members.chances >= np.where(said, LIKELY, _SURE)
            sure &= said | ~np.isin(survey.ids, common)
            self.members.rows &= {*np.flatnonzero(sure).tolist(), *self.root.examples}
        self._listed, roots = listed, set(self.root.rows.tolist())
        self._owners = {
            row: term
            for term in listed[::-1]
            for row in survey.rows_of([*term.spellings, *map(str.lower, term.spellings)]).tolist()
            if row >= 0
        } | dict.fromkeys(roots, listed[0])
        self._kept = {*self._owners, *survey.rows_of(term.name for term in decided).tolist()}
        self.variants = fold(survey, self.members, roots, self._kept)

    def terms(self) -> list[Term]:
        """The listed terms, then the root's kinds."""
        found, more = {}, defaultdict[Term, list[str]](list)
        taken = {stems(spelling) for term in self._listed for spelling in term.spellings}
        groups = (sorted(group, key=self._standing, reverse=True) for group in self.variants.groups)
        shown = {term.name.casefold() for term in self._listed}  # "BOT" is no term beside "bot"
        for rows in sorted(filter(None, groups), key=lambda g: self._standing(g[0]), reverse=True):
            name, *others = self._names(rows)
            aliases = tuple(sorted(alias for alias in others if stems(alias) not in taken))
            if owner := self._owners.get(rows[0]):
                more[owner] += aliases
            elif stems(name) in taken or name.casefold() in shown:
                continue
            elif len(name) > 2 or self.members.is_plain(rows[0]):
                found[name] = Term(name, aliases, "kind")
                shown.add(name.casefold())
        own = (replace(term, aliases=(*term.aliases, *more[term])) for term in self._listed)
        return [*own, *(found[name] for name in sorted(found))]

    def _names(self, rows: list[int]) -> list[str]:
        """Of those that match the same text, only the first."""
        names: dict[Key, str] = {}
        for name in map(self.name_of, rows):
            names.setdefault(stems(name), name)
        return list(names.values())

    def _standing(self, row: int) -> tuple[bool, bool, float, int]:
        """A term goes by its most used name, but an acronym must be used much more."""
        used = self.survey.documents[row] / (3 if is_acronym(self.survey.spellings[row]) else 1)
        used *= 1 - self.members.signs_of(row).get("bound right", 0)
        if self.survey.kinds[row] > 2 and self.survey.spellings[row].islower():
            used *= 5  # a class is a common noun, even one that most people write with a capital
        return row in self._kept, row in self.members.rows, float(used), row

    def name_of(self, row: int) -> str:
        return usual_spelling(self.survey.ways_to_write(row))
