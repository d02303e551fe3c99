"""Checks people's decisions, and finds the terms that they name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from graphkb.corpus.terms import MAX_TERM_CHARACTERS
from graphkb.errors import InputError, NotFoundError
from graphkb.language.spelling import key_of
from graphkb.model import Decision, Entry, Ruled
from graphkb.vocabulary.entries import Directory
from graphkb.vocabulary.identity import new_id
from graphkb.vocabulary.ruling import Ruling


class Judge:
    """Takes decisions one after the other.

    A `replay` is of a file, which may speak of terms that are yet to be discovered, and holds pins
    from a time when the `tree` may have stood otherwise.
    """

    def __init__(
        self, root: str, current: Sequence[Entry], retired: Sequence[Entry], log: Sequence[Ruled],
        tree: Mapping[str, str], *, replay: bool,
    ) -> None:  # fmt: skip
        self._root, self._log, self._replay = root, list(log), replay
        self._tree = {} if replay else tree
        self._taken = {ruled.decision.id: ruled.decision for ruled in log}
        ruling = Ruling(log)
        self._former = Directory([*ruling.named.values(), *retired])
        self._ids = {*ruling.named, *(entry.id for entry in (*current, *retired))}
        self._use(current)

    def _use(self, terms: Sequence[Entry]) -> None:
        self._terms, self._directory = list(terms), Directory(terms)
        self._live = {term.id for term in terms}

    def take(self, decision: Decision) -> Ruled | None:
        """With its terms spelled as the taxonomy has them. None if it is known."""
        if decision.id in self._taken:
            return None
        ruled: Ruled = getattr(self, f"_{decision.action}")(decision)
        self._log.append(ruled)
        self._taken[decision.id] = ruled.decision
        if decision.action == "undo":
            ruling = Ruling(self._log)
            self._use(ruling.terms([*({t.id: t for t in self._terms} | ruling.named).values()]))
        elif decision.action in ("rename", "merge") or not (
            ruled.other or decision.action == "add"
        ):
            self._use(Ruling([ruled]).terms(self._terms))
        return ruled

    def _undo(self, decision: Decision) -> Ruled:
        if decision.other not in {ruled.decision.id for ruled in Ruling(self._log).in_force}:
            raise NotFoundError(
                f"No decision {decision.other!r} is in force. `graphkb decisions` lists them."
            )
        return Ruled(decision)

    def _add(self, decision: Decision) -> Ruled:
        term = next(iter(self._directory.named(_spelled(decision.term))), None)
        if not term:
            aliases = tuple(filter(None, decision.other.split("|")))
            term = replace(self._outsider(decision.term), aliases=aliases)
            self._terms.append(term)
            self._directory.add(term)
            self._live.add(term.id)
        return Ruled(replace(decision, term=term.name), term.id)

    def _rename(self, decision: Decision) -> Ruled:
        term, name = self._find(decision.term), _spelled(decision.other)
        before = (other for other in self._former.named(name) if other.name == name)
        if any(other.id != term.id for other in (*self._directory.named(name), *before)):
            raise InputError(f"{name!r} names another term. Use `graphkb merge` to join the two.")
        return Ruled(replace(decision, term=term.name), term.id)

    def _reject(self, decision: Decision) -> Ruled:
        if decision.other:
            return self._between_two(decision)
        term = self._below_the_root(decision.term)
        return Ruled(replace(decision, term=term.name), term.id)

    def _merge(self, decision: Decision) -> Ruled:
        return self._without_a_cycle(self._between_two(decision))

    def _pin(self, decision: Decision) -> Ruled:
        ruled = self._without_a_cycle(self._between_two(decision))
        if _is_above(ruled.term, ruled.other, self._tree):
            raise InputError(
                f"{ruled.decision.other!r} is below {ruled.decision.term!r}, so that would make a "
                "cycle. Reject or move the edge between them first."
            )
        return ruled

    def _without_a_cycle(self, ruled: Ruled) -> Ruled:
        ruling, decision = Ruling([*self._log, ruled]), ruled.decision
        if _is_above(term := ruling.heir(ruled.term), term, ruling.pins):
            raise InputError(
                f"To {decision.action} {decision.term!r} and {decision.other!r} would make a cycle "
                "of pins. Undo one of those first."
            )
        return ruled

    def _between_two(self, decision: Decision) -> Ruled:
        one, other = self._below_the_root(decision.term), self._find(decision.other)
        if one.id == other.id:
            raise InputError(f"Both names mean {one.name!r}. Give two terms.")
        return Ruled(replace(decision, term=one.name, other=other.name), one.id, other.id)

    def _below_the_root(self, spelling: str) -> Entry:
        if (term := self._find(spelling)).id == self._root:
            raise InputError(f"{term.name!r} is the root, which stays on top. Give another term.")
        return term

    def _find(self, spelling: str) -> Entry:
        found = self._directory.answering_to(spelling)
        if len(found) > 1:
            raise InputError(
                f"{spelling!r} may mean {found[0].name!r} or {found[1].name!r}. Give one."
            )
        if found or self._replay:
            return found[0] if found else self._outsider(_spelled(spelling))
        raise NotFoundError(f"There is no term {spelling!r}. Check it, or use `graphkb add`.")

    def _outsider(self, name: str) -> Entry:
        """A term that is not in the vocabulary. One that was has its id again."""
        former = next(
            (term for term in self._former.named(name) if term.id not in self._live), None
        )
        term = Entry(name, id=former.id if former else new_id(name, self._ids))
        self._ids.add(term.id)
        self._former.add(term)
        return term


def _is_above(one: str, other: str, parents: Mapping[str, str]) -> bool:
    seen = set()
    while other in parents and other not in seen:
        seen.add(other)
        if (other := parents[other]) == one:
            return True
    return False


def _spelled(name: str) -> str:
    if not key_of(name) or len(name) > MAX_TERM_CHARACTERS:
        raise InputError(
            f"{name[:50]!r} cannot be a term. Give one of up to {MAX_TERM_CHARACTERS} characters."
        )
    return name
