"""Turns a user's term list into the entries that a taxonomy stores and matches."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from graphkb.corpus.names import MAX_TERM_CHARACTERS, MAX_TERMS
from graphkb.errors import InputError
from graphkb.language.spelling import TOKEN, Key, is_acronym, key_of, number_variants
from graphkb.model import Entry, Term

T = TypeVar("T", bound=Term)

_ABSTRACT = re.compile(r"\w{3}(?:[ts]ion|ing|ics|logy|sis|ment|ity|ness|ism)s?$")


def with_root(terms: Iterable[Term], root: str) -> list[Term]:
    """The terms with the root first. A root that the list has in another spelling is that term."""
    aliases: dict[str, dict[str, None]] = defaultdict(dict)
    origins: dict[str, str] = {}
    for term in terms:
        aliases[term.name].update(dict.fromkeys(term.aliases))
        if origins.get(term.name) != "listed":
            origins[term.name] = term.origin
    wanted = Term(" ".join(root.split()))
    require_room(len(aliases) - (wanted.name in aliases))
    listed = [Term(name, tuple(others), origins[name]) for name, others in sorted(aliases.items())]
    for term in (wanted, *listed):
        if not key_of(term.name):
            raise InputError(f"{term.name!r} cannot be a term: it needs a letter, digit or symbol.")
        if len(longest := max(term.spellings, key=len)) > MAX_TERM_CHARACTERS:
            raise InputError(
                f"{longest[:50]!r}… has more than {MAX_TERM_CHARACTERS} characters. Shorten it."
            )
    found = next(iter(Directory(listed).answering_to(wanted.name)), wanted)
    return [replace(found, origin="listed"), *(term for term in listed if term is not found)]


def require_room(terms: int) -> None:
    """For so many below the root, from all lists and decisions together."""
    if terms > MAX_TERMS:
        raise InputError(
            f"That would make more than {MAX_TERMS:,} terms below the root, so nothing was done. "
            "Give fewer, or split them among several taxonomies."
        )


class Directory(Generic[T]):
    """Finds terms by a typed spelling."""

    def __init__(self, terms: Iterable[T]) -> None:
        self._names: dict[Key, list[T]] = defaultdict(list)
        self._aliases: dict[Key, list[T]] = defaultdict(list)
        for term in terms:
            self.add(term)

    def add(self, term: T) -> None:
        self._names[key_of(term.name)].append(term)
        for key in set(map(key_of, term.aliases)):
            self._aliases[key].append(term)

    def remove(self, term: T) -> None:
        self._names[key_of(term.name)].remove(term)
        for key in set(map(key_of, term.aliases)):
            self._aliases[key].remove(term)

    def named(self, name: str) -> list[T]:
        return self._names.get(key_of(name), [])

    def answering_to(self, spelling: str) -> list[T]:
        """Those that fit best: by name, then by a variant of it, then by alias."""
        key = key_of(spelling)
        variants = [key, *sorted(number_variants(key))] if key else []
        named = self._names.get(key, [])
        choices = (
            [term for term in named if term.name == " ".join(spelling.split())],
            *(index.get(v, []) for index in (self._names, self._aliases) for v in variants),
        )
        return next(filter(None, choices), [])


def with_cases(entries: Sequence[Entry], is_word: Callable[[str], bool]) -> list[Entry]:
    """Settle which spellings must keep their capitals.

    Capitals mark names only in a list that also has terms in lower case. Even there they matter
    only for a spelling that is an ordinary word too, such as the malware Snake.
    """
    deliberate = capitals_mark_names(entries)
    return [
        replace(e, cased=tuple(s for s in e.spellings if _needs_capitals(s, deliberate, is_word)))
        for e in entries
    ]


def capitals_mark_names(terms: Sequence[Term]) -> bool:
    if any(term.origin == "kind" for term in terms):
        return True  # discovery spells a term as the documents do
    lower = [term.name for term in terms if term.name.islower()]
    return len(lower) > len(terms) / 50 or any(" " not in name for name in lower)


def _needs_capitals(spelling: str, deliberate: bool, is_word: Callable[[str], bool]) -> bool:
    words = [w for w in TOKEN.findall(spelling) if w.isalpha() and w.lower() != "the"]
    if len(words) != 1 or words[0].islower():
        return False
    word = words[0].lower()
    if len(word) <= 3 and (deliberate or not words[0].istitle()):
        return True
    if not words[0].istitle():
        return is_word(word) and (deliberate or is_acronym(spelling) or not words[0].isupper())
    return deliberate and is_word(word) and not _ABSTRACT.search(word)


def clashes(terms: Sequence[Term]) -> Iterator[str]:
    """A note for each spelling that several terms claim."""
    owners: dict[Key, dict[str, str]] = defaultdict(dict)
    for term in terms:
        for spelling in term.spellings:
            owners[key_of(spelling)].setdefault(term.name, spelling)
    for spellings in owners.values():
        if len(spellings) > 1:
            named = [name for name, spelling in spellings.items() if name == spelling]
            outcome = (
                "it counts for none of them" if not named
                else f"it counts for {named[0]!r}" if len(named) == 1
                else "each is matched only as it is written"
            )  # fmt: skip
            shared, names = next(iter(spellings.values())), " and ".join(map(repr, spellings))
            yield f"{shared!r} is ambiguous between {names}. They stay apart, and {outcome}."
