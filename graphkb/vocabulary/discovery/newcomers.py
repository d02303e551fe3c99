"""The terms and the aliases that documents have, and a person's vocabulary lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphkb.language.spelling import Key, is_acronym, stems
from graphkb.model import Term
from graphkb.vocabulary.counts import Tables
from graphkb.vocabulary.discovery.account import Account
from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.siblings import siblings
from graphkb.vocabulary.discovery.terms import Discovery
from graphkb.vocabulary.discovery.variants.by_form import consonants

_CLASS_WORD = 3  # terms that end in it
_SPELLED = 8  # letters, from which two words that differ only in vowels are one
_IN_USE = 0.2  # of the documents that have a short name, as many must have the full one
_SAID, _BY_FORM = 0.9, 0.7  # how sure an alias is
_BY_WORDNET = 0.6  # the chance of a name that only WordNet speaks for, at most
_COMPOUND = 0.6  # of its chance is left to a phrase that only adds words to a known term


class Newcomer(NamedTuple):
    term: Term
    chance: float
    grounds: str


class Alias(NamedTuple):
    """`owner` is a place among the known terms."""

    owner: int
    spelling: str
    chance: float
    documents: int
    grounds: str


class Newcomers:
    """The first of the `known` terms is the root. The others are the examples."""

    def __init__(self, known: Sequence[Term], tables: Tables, knowledge: Knowledge) -> None:
        self._known, self._found = known, Discovery(known, tables, knowledge, taught=True)
        self._owners = {stems(s): n for n, term in enumerate(known) for s in term.spellings}
        self._alike = {_outline(s): n for n, term in enumerate(known) for s in term.spellings}
        self._fronts = _fronts(known)
        self.terms: list[Newcomer] = []
        self.aliases: list[Alias] = []
        found = self._found.terms()
        for n, term in enumerate(found[1 : len(known)], 1):
            self.aliases += self._as_aliases(n, term.aliases[len(known[n].aliases) :], "")
        for term in found[len(known) :]:
            if variant := next(self._variants(term), None):
                self.aliases += self._as_aliases(variant[0], term.spellings, variant[1])
            elif not set(stems(term.name)) < set(stems(known[0].name)):  # it is above the root
                grounds = "; ".join(Account(self._found, term.spellings).grounds())
                self.terms.append(Newcomer(self._in_full(term), self._chance(term), grounds))
        members = {stems(spelling) for term in found for spelling in term.spellings}
        for name, kind, share in siblings(known[1:], members, tables):
            if not next(self._variants(Term(name)), None):
                grounds = f"WordNet has it below {kind}, as it has other terms"
                self.terms.append(Newcomer(Term(name), _BY_WORDNET * share, grounds))

    def _rows(self, spellings: Sequence[str]) -> list[int]:
        return [row for row in self._found.survey.rows_of(spellings).tolist() if row >= 0]

    def _in_full(self, term: Term) -> Term:
        """A thesaurus prefers "Orl virus disease" to "Orl" and to "OVD", if writers use it too."""
        used = {s: self._found.survey.documents[self._rows([s])].sum() for s in term.spellings}
        fuller = [
            alias
            for alias in term.aliases
            if (alias.startswith(f"{term.name} ") or (is_acronym(term.name) and " " in alias))
            and used[alias] >= _IN_USE * used[term.name]
        ]
        name = max(fuller, key=lambda alias: used[alias], default=term.name)
        return Term(name, tuple(sorted({*term.spellings} - {name})), term.origin)

    def _chance(self, term: Term) -> float:
        rows, key = self._rows([*term.spellings, term.name.capitalize()]), stems(term.name)
        chance = float(self._found.members.chances[rows].max(initial=0.35))
        parts = (part for n in range(1, len(key)) for part in (key[:n], key[n:]))
        return chance * (_COMPOUND if any(map(self._owners.get, parts)) else 1)

    def _variants(self, term: Term) -> Iterator[tuple[int, str]]:
        """The known terms of which it is another form, each with the reason."""
        key, root = stems(term.name), set(stems(self._known[0].name))
        if key[1:] and (owner := self._alike.get(_outline(term.name))):
            yield owner, "it is spelled almost alike"
        if owner := self._fronts.get(key):
            yield owner, "it is the term without the word for its class"
        if key[-1] in root and (owner := self._owners.get(key[:-1])):
            yield owner, "it is the term with the word for its class"

    def _as_aliases(self, owner: int, spellings: Sequence[str], why: str) -> Iterator[Alias]:
        survey = self._found.survey
        for spelling in spellings:
            rows = self._rows([spelling])
            said = any(survey.named.of(row) for row in rows)
            grounds = (
                "the documents define it as an abbreviation" if said and is_acronym(spelling)
                else why or ("the documents give it as another name" if said else "")
                or "its words show it to be the same thing"
            )  # fmt: skip
            documents = int(survey.documents[rows].sum())
            yield Alias(owner, spelling, _SAID if said else _BY_FORM, documents, grounds)


def _outline(spelling: str) -> Key:
    """Equal for "haemorrhagic fever" and "hemorrhagic fever", but not for types A and E."""
    return tuple(consonants(word) if len(word) >= _SPELLED else word for word in stems(spelling))


def _fronts(known: Sequence[Term]) -> dict[Key, int]:
    """The term that words are short for: "Orl" for "Orl fever", if many terms end in "fever"."""
    ends = Counter(stems(term.name)[-1:] for term in known)
    found = defaultdict(list)
    for owner, term in enumerate(known):
        words = term.name.split()
        for n in range(1, len(words) if ends[stems(term.name)[-1:]] >= _CLASS_WORD else 0):
            if all(map(str.islower, words[n:])):
                found[stems(" ".join(words[:n]))].append((len(words), owner))
    ranked = ((front, sorted(owners)) for front, owners in found.items())
    return {
        front: first[1] for front, (first, *rest) in ranked if all(n > first[0] for n, _ in rest)
    }
