"""Joins the names that the documents give for one thing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from graphkb.language.acronyms import has_initials
from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import is_acronym, key_of
from graphkb.language.words import FUNCTION_WORDS
from graphkb.vocabulary.discovery.variants.groups import Groups

_DOMINANT = 0.7  # of an acronym's definitions, that must agree
_DEFINED = 0.25  # of an alias's documents, that must say so, unless it is used as members are
_POSSIBLE = 0.25  # a chance of being a member
_ROOT = 5  # letters, which "automatic" and "automated" share
_MANY = 6  # kinds, that make a class; or names after it, that make a prefix such as "Win32/"


class Sayings:
    def __init__(self, groups: Groups) -> None:
        self._groups, self._survey, self._members = groups, groups.survey, groups.members

    def join_acronyms(self) -> Iterator[int]:
        """Gives those that are no terms: they stand for several things, or for no member."""
        s, groups = self._survey, self._groups
        shorts = {short for short, _ in groups.pairs(s.acronyms)}
        shorts |= {short for short, _ in groups.pairs(s.beside) if is_acronym(s.spellings[short])}
        for short in sorted(shorts):
            if (given := self._long_forms(short)) and not self._join_acronym(short, given):
                yield short

    def _long_forms(self, short: int) -> Counter[int]:
        s = self._survey
        given = Counter(s.acronyms.of(short))
        for row, count in s.beside.of(short).items() if is_acronym(s.spellings[short]) else ():
            # It may be short for a name in another language, or for an earlier one.
            named = row in self._members.rows and self._members.known(row).is_name
            long = s.spellings[row]
            if has_initials(long, s.spellings[short]) or (named and " " in long):
                given[row] = max(given[row], count)
        return given

    def _join_acronym(self, short: int, given: Counter[int]) -> bool:
        s, groups = self._survey, self._groups
        top = max(given, key=lambda row: (given[row], len(s.spellings[row]), row))
        same = [row for row in given if self._overlap(top, row)]
        defined, why = sum(given[row] for row in same), f"both are called {s.spellings[short]}"
        unlikely = self._members.chances[top] < _POSSIBLE
        foreign = top not in groups and s.is_frequent[top] and unlikely
        if defined < _DOMINANT * given.total() or foreign:
            inside = [row for row in given if row in groups and 4 * given[row] > given.total()]
            groups.doubts |= dict.fromkeys(combinations(inside, 2), why)
            return False
        if short in groups or (top in groups and self._is_known_by(short, defined)):
            groups.settle(short, top, "one is short for the other", defined + 1)
        for row in same if top in groups else ():
            if self._is_reworded(top, row) and (row in groups or given[row] > 1):
                groups.settle(row, top, why, 2)
        return True

    def _outline(self, row: int) -> list[str]:
        words = key_of(self._survey.spellings[row])
        return [word[:_ROOT] for word in words if word not in FUNCTION_WORDS]

    def _is_reworded(self, one: int, other: int) -> bool:
        """Of two phrases with one acronym: "Orl Front" and "Orl Front of Kelso" are one name."""
        ours, theirs = self._outline(one), self._outline(other)
        known = [self._members.known(row) for row in (one, other)]
        proper = all(k.is_name for k in known) and any(k.letters.strip("CpS") for k in known)
        return ours == theirs or (proper and len(ours) > 1 and ours[:2] == theirs[:2])

    def _overlap(self, one: int, other: int) -> bool:
        """Whether they do not contest an alias. One may be the other with a modifier."""
        short, long = sorted(map(self._outline, (one, other)), key=len)
        ending = len(short) > 1 and short == long[-len(short) :]
        return ending or other in self._groups[one] or self._is_reworded(one, other)

    def _is_known_by(self, alias: int, said: int) -> bool:
        """Whether the corpus means this by a phrase that is no member on its own."""
        enough = _DEFINED * self._survey.documents[alias]
        if len(self._survey.spellings[alias]) < 3:
            return bool(said >= max(4, enough / 2))
        return bool(self._members.chances[alias] >= _POSSIBLE or said >= enough)

    def _is_class(self, row: int) -> bool:
        return row in self._groups.roots or self._survey.kinds[row] >= _MANY

    def join_other_names(self) -> None:
        """In "the worm, also known as Grelt", the name is one worm's."""
        s, groups, owners = self._survey, self._groups, defaultdict(list)
        for alias, owner in groups.pairs(s.called):
            if owner in groups and not any(map(self._is_class, (alias, owner))):
                owners[alias].append(owner)
        for alias, (first, *others) in owners.items():
            said = groups.between(s.called, alias, first)
            rivals = [row for row in others if not self._overlap(first, row)]
            groups.doubts |= {(first, r): f"both are called {s.spellings[alias]}" for r in rivals}
            clear = all(said > groups.between(s.called, alias, rival) for rival in rivals)
            if clear and (alias in groups or self._is_known_by(alias, said)):
                groups.settle(alias, first, "one is said to be the other", 2 * said)

    def join_by_brackets(self) -> None:
        """As in "Grelt (Nuvo)" and "Grelt/Nuvo", which may also be a list."""
        s, groups, after = self._survey, self._groups, self._survey.beside.towards(1)
        for pair in groups.pairs(s.beside):
            row, before = pair
            is_prefix = after[before] >= _MANY + s.documents[before] / 30
            is_ending = any(
                s.spellings[each].replace("-", " ").endswith(f" {s.spellings[before]}")
                for each in groups[row]
            )
            if is_prefix or is_ending or any(map(self._is_class, pair)):
                continue
            support = groups.either_way(s.beside, *pair) + groups.either_way(s.called, *pair)
            fit = (each in groups or self._is_coined(each, support) for each in pair)
            if support > 1 and all(fit) and self._members.known(before).is_name:
                unclear = any(s.acronyms.of(each) and len(groups[each]) == 1 for each in pair)
                # Two acronyms, each with a long form of its own, are for a person to join.
                unclear |= self._members.taught and all(map(s.acronyms.of, pair))
                sure = 20 * support >= s.documents[list(pair)].min() and not unclear
                groups.settle(*pair, "one follows the other in brackets", support * int(sure))

    def _is_coined(self, row: int, support: int) -> bool:
        """Whether a name that is no member on its own may be nothing but another's alias."""
        spelling, documents = self._survey.spellings[row], self._survey.documents[row]
        if self._members.chances[row] < _POSSIBLE and 2 * support < documents:
            return False
        known = self._members.known(row)
        plain = known.senses or load_lexicon().is_word(spelling.lower()) or spelling.isupper()
        return known.is_name and not plain
