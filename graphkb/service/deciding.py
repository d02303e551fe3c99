"""Checks people's decisions, records them, and brings the tree in line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from graphkb.corpus.terms import MAX_TERM_CHARACTERS
from graphkb.errors import InputError, NotFoundError
from graphkb.induction.tree import ancestors
from graphkb.language.spelling import key_of
from graphkb.model import Decision, Term, term_id
from graphkb.model.progress import Progress
from graphkb.results import Diff
from graphkb.service.revision import Reviser
from graphkb.service.vocabulary import settle_vocabulary
from graphkb.service.workers import Workers
from graphkb.store import catalog, decisions, edges, terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.store.history import consistently
from graphkb.vocabulary.entries import Directory
from graphkb.vocabulary.ruling import Ruling


def decide(
    database: Database, name: str, wanted: Sequence[Decision], progress: Progress, *, replay: bool
) -> tuple[list[Decision], Diff]:
    """All of the decisions are taken, or none. In a `replay` of a file, known ones are skipped."""
    state = ready(database, name)

    def record(tx: Transaction, now: State) -> list[Decision]:
        log = decisions.log(tx)
        tree = {term: s.parent for term, s in edges.read_terms(tx).items() if s.parent}
        judge = _Judge(terms.from_json(now.found or now.listed), log, tree, replay)
        fresh = [taken for decision in wanted if (taken := judge.take(decision))]
        decisions.append(tx, now.decided, fresh)
        return fresh

    fresh = catalog.locked(database, state, record)
    return fresh, refresh(database, state, progress)


def ready(database: Database, name: str) -> State:
    state = database.read(lambda tx: catalog.require(tx, name))
    if not state.as_of:
        raise NotFoundError(f"{name!r} has no revision yet. Run its build again to finish it.")
    return state


def refresh(database: Database, before: State, progress: Progress) -> Diff:
    """Record a revision on the taxonomy's own date, if anything has changed."""
    with Workers() as workers:
        settle_vocabulary(database, before, workers, progress)
    if before.as_of:
        Reviser(database, before).revise(before.as_of)
    return consistently(database, before.name, lambda reader: reader.diff(before.revision, None))


class _Judge:
    def __init__(
        self, base: Sequence[Term], log: list[Decision], tree: dict[str, str], replay: bool
    ) -> None:
        self._base, self._log, self._tree, self._replay = base, log, tree, replay

    def take(self, decision: Decision) -> Decision | None:
        """The decision with its terms spelled as the taxonomy has them. None if it is known."""
        if any(earlier.id == decision.id for earlier in self._log):
            return None
        self._ruling = Ruling(self._log)
        self._terms = self._ruling.terms(self._base)
        checked: Decision = getattr(self, f"_{decision.action}")(decision)
        self._log.append(checked)
        return checked

    def _undo(self, decision: Decision) -> Decision:
        if decision.other not in {earlier.id for earlier in self._ruling.in_force}:
            raise NotFoundError(
                f"No decision {decision.other!r} is in force. `graphkb decisions` lists them."
            )
        return decision

    def _add(self, decision: Decision) -> Decision:
        named = [t for t in self._terms if key_of(t.name) == key_of(_spelled(decision.term))]
        return replace(decision, term=named[0].name if named else decision.term)

    def _rename(self, decision: Decision) -> Decision:
        term, name = self._find(decision.term), _spelled(decision.other)
        taken = any(key_of(t.name) == key_of(name) and t is not term for t in self._terms)
        before = {t.name for t in self._base} | {d.term for d in self._log if d.action == "add"}
        before |= {d.other for d in self._log if d.action == "rename"}
        if taken or (name in before and self._ruling.born(name) != (term.born or term.name)):
            raise InputError(f"{name!r} names another term. Use `graphkb merge` to join the two.")
        return replace(decision, term=term.name)

    def _reject(self, decision: Decision) -> Decision:
        if decision.other:
            child, parent = self._two(decision)
            return replace(decision, term=child.name, other=parent.name)
        return replace(decision, term=self._below_the_root(decision.term).name)

    def _merge(self, decision: Decision) -> Decision:
        term, into = self._two(decision)
        merged = replace(decision, term=term.name, other=into.name)
        self._refuse_cycles(Ruling([*self._log, merged]).pins, merged)
        return merged

    def _pin(self, decision: Decision) -> Decision:
        child, parent = self._two(decision)
        pinned = replace(decision, term=child.name, other=parent.name)
        # A file holds pins from another time, when the evidence may have stood otherwise.
        tree = {} if self._replay else self._tree
        self._refuse_cycles(Ruling([*self._log, pinned]).pins, pinned)
        if _id(child) in ancestors(_id(parent), tree):
            raise InputError(
                f"{parent.name!r} is below {child.name!r}, so that would make a cycle. "
                "Reject or move the edge between them first."
            )
        return pinned

    def _refuse_cycles(self, pins: dict[str, str], decision: Decision) -> None:
        if any(term in islice(ancestors(term, pins), len(pins)) for term in pins):
            raise InputError(
                f"To {decision.action} {decision.term!r} and {decision.other!r} would make a cycle "
                "of pins. Undo one of those first."
            )

    def _two(self, decision: Decision) -> tuple[Term, Term]:
        one, other = self._below_the_root(decision.term), self._find(decision.other)
        if one == other:
            raise InputError(f"Both names mean {one.name!r}. Give two terms.")
        return one, other

    def _below_the_root(self, spelling: str) -> Term:
        if (term := self._find(spelling)) == self._terms[0]:
            raise InputError(f"{term.name!r} is the root, which stays on top. Give another term.")
        return term

    def _find(self, spelling: str) -> Term:
        found = Directory(self._terms).answering_to(spelling)
        if len(found) > 1:
            raise InputError(
                f"{spelling!r} may mean {found[0].name!r} or {found[1].name!r}. Give one."
            )
        if found or self._replay:  # a file may speak of terms that are yet to be discovered
            return found[0] if found else Term(_spelled(spelling))
        raise NotFoundError(f"There is no term {spelling!r}. Check it, or use `graphkb add`.")


def _spelled(name: str) -> str:
    if not key_of(name) or len(name) > MAX_TERM_CHARACTERS:
        raise InputError(
            f"{name[:50]!r} cannot be a term. Give one of up to {MAX_TERM_CHARACTERS} characters."
        )
    return name


def _id(term: Term) -> str:
    return term_id(term.born or term.name)
