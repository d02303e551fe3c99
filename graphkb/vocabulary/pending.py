"""Looks ahead to what decisions will do that no revision has taken in yet."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from graphkb.language.spelling import key_of
from graphkb.model import Decision, Entry, Ruled
from graphkb.vocabulary.decision_ids import Register, is_same_id
from graphkb.vocabulary.ruling import Ruling


def foreseen(
    terms: Sequence[Entry], tree: Mapping[str, str], log: Sequence[Ruled], taken: int
) -> tuple[Sequence[Entry], Mapping[str, str]]:
    """The terms and parents that knew the first `taken` decisions, as the others leave them."""
    if taken >= len(log):
        return terms, tree
    ruling, entries, parents = Ruling(log), {term.id: term for term in terms}, dict(tree)
    undone = {decision.other for decision, *_ in log[taken:] if decision.action == "undo"}
    for decision, term, _ in reversed([r for r in log[:taken] if r.decision.id in undone]):
        if decision.action == "rename" and term in entries:
            entries[term] = replace(entries[term], name=decision.term)
        elif decision.action == "pin":
            parents.pop(term, None)
        elif decision.action in ("merge", "reject"):
            entries.setdefault(term, Entry(decision.term, id=term))
    edges = ((child, ruling.heir(parent)) for child, parent in parents.items())
    kept = (e for e in edges if e not in ruling.rejected and ruling.gone.keys().isdisjoint(e))
    return ruling.terms([*entries.values()]), {c: p for c, p in kept if c != p} | ruling.pins


def overtaking(
    wanted: Decision, ids: Mapping[str, Collection[str]], log: Sequence[Ruled], seen: int,
    known: Collection[str],
) -> Iterator[Decision]:  # fmt: skip
    """The decisions after the first `seen`, but for the `known` ones, that bear on `wanted`.

    Those say something else about its term, or change what its other term is. `ids` has the terms
    that each of its two spellings may mean.
    """
    unseen, register = log[seen:], Register(log)
    undone = {decision.other for decision, *_ in unseen if decision.action == "undo"}
    unseen_ids = {ruled.decision.id for ruled in unseen}

    def means(spelling: str, name: str, term: str) -> bool:
        return key_of(spelling) == key_of(name) or term in ids.get(spelling, ())

    def undone_by(decision: Decision) -> Iterable[Ruled]:
        return register.answering_to(decision.other)[:1]

    def bears(ruled: Ruled) -> bool:
        theirs = ruled.decision
        if wanted.action == "undo":
            return any(ruled.term == own.term for own in undone_by(wanted))
        if means(wanted.term, theirs.term, ruled.term):
            return True
        is_of_an_edge = theirs.action in ("pin", "reject") and theirs.other
        names_a_term = wanted.action in ("pin", "reject", "merge") and wanted.other
        return bool(names_a_term and not is_of_an_edge) and means(
            wanted.other, theirs.term, ruled.term
        )

    for ruled in unseen:
        theirs = ruled.decision
        if theirs.id in known or theirs.id in undone or theirs.action == "dismiss":
            continue
        if theirs.action == "undo":
            was_seen = theirs.other in known or theirs.other not in unseen_ids
            is_ours = wanted.action == "undo" and is_same_id(wanted.other, theirs.other)
            if was_seen and not is_ours and any(map(bears, undone_by(theirs))):
                yield theirs
        elif wanted.action == "undo" and is_same_id(wanted.other, theirs.id):
            continue
        elif bears(ruled) and not (
            theirs.action == wanted.action
            and means(wanted.term, theirs.term, ruled.term)
            and means(wanted.other, theirs.other, ruled.other)
        ):
            yield theirs
