"""Gives each term its id once, and knows the term again in another spelling."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count

from graphkb.language.spelling import key_of, stems
from graphkb.model import Entry, Term, digest

_Marks = Callable[[Term], Iterable[Hashable]]


def _name(term: Term) -> list[Hashable]:
    return [stems(term.name)]


def _aliases(term: Term) -> list[Hashable]:
    return list(map(stems, term.aliases))


# What a wanted term must share with a known one, the surest sign first.
_SIGNS: list[tuple[_Marks, _Marks]] = [
    (lambda term: [term.name],) * 2,
    (lambda term: [key_of(term.name)],) * 2,
    (_name, _name),
    (_name, _aliases),
    (_aliases, _name),
]


def identified(wanted: Sequence[Term], known: Sequence[Entry]) -> list[Entry]:
    """The terms with their ids. Of the `known` ones that fit equally well, the first is taken."""
    ids: dict[int, str] = {}
    free = {entry.id for entry in known}
    for own, theirs in _SIGNS:
        pending, owners = [n for n in range(len(wanted)) if n not in ids], defaultdict(list)
        for entry in (entry for entry in known if pending and entry.id in free):
            for mark in theirs(entry):
                owners[mark].append(entry.id)
        for n in pending if owners else ():
            fitting = (term for mark in own(wanted[n]) for term in owners.get(mark, ()))
            if found := next(filter(free.__contains__, fitting), None):
                ids[n] = found
                free.remove(found)
    used = {entry.id for entry in known}
    for n, term in enumerate(wanted):
        if n not in ids:
            ids[n] = new_id(term.name, used)
            used.add(ids[n])
    return [Entry(t.name, t.aliases, t.origin, id=ids[n]) for n, t in enumerate(wanted)]


def new_id(name: str, used: set[str]) -> str:
    """From the first name, so that two builds of one list have the same URIs."""
    ids = (digest(name, *["+"] * n)[:12] for n in count())
    return next(found for found in ids if found not in used)
