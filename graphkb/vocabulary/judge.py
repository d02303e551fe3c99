"""Checks people's decisions, and finds the terms that they name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from graphkb.corpus.names import MAX_TERM_CHARACTERS
from graphkb.errors import InputError, NotFoundError
from graphkb.language.spelling import key_of
from graphkb.model import Decision, Entry, Ruled
from graphkb.vocabulary.decision_ids import Register, is_same_id
from graphkb.vocabulary.entries import Directory, require_room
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
        self._taken = Register(log)
        self.ruling = ruling = Ruling(log)
        self._former = Directory([*ruling.named.values(), *retired])
        self._ids = {*ruling.named, *(entry.id for entry in (*current, *retired))}
        self._use(current)

    def _use(self, terms: Sequence[Entry]) -> None:
        self._terms, self._directory = {term.id: term for term in terms}, Directory(terms)

    def take(self, decision: Decision) -> Ruled | None:
        """With its terms spelled as the taxonomy has them. None if it is known."""
        if self._is_known(decision):
            return None
        ruled: Ruled = getattr(self, f"_{decision.action}")(decision)
        self._log.append(ruled)
        self._taken.add(ruled)
        if decision.action in ("undo", "merge"):
            self.ruling = Ruling(self._log)
        else:
            self.ruling.follow(ruled)
        if decision.action in ("pin", "merge"):
            self._refuse_a_cycle(ruled)
        if decision.action == "undo":
            self._use(self.ruling.terms([*(self._terms | self.ruling.named).values()]))
        elif decision.action in ("rename", "merge"):
            self._use(Ruling([ruled]).terms([*self._terms.values()]))
        elif decision.action == "reject" and not ruled.other and ruled.term in self._terms:
            self._directory.remove(self._terms.pop(ruled.term))
        return ruled

    def _is_known(self, decision: Decision) -> bool:
        namesakes = self._taken.answering_to(decision.id)
        if any(self._says_the_same(decision, ruled) for ruled in namesakes):
            return True
        if namesakes and (known := namesakes[0].decision).id == decision.id:
            raise InputError(
                f"The id {known.id!r} belongs to another decision, to {known.action} "
                f"{known.term or known.other!r}. Empty the id of the row that is new or changed."
            )
        return False

    def _says_the_same(self, decision: Decision, ruled: Ruled) -> bool:
        known = ruled.decision
        if decision.action != known.action or not self._means(
            decision.term, known.term, ruled.term
        ):
            return False
        if known.action == "undo":
            return is_same_id(decision.other, known.other)
        return self._means(decision.other, known.other, ruled.other)

    def _means(self, spelling: str, name: str, term: str) -> bool:
        if key_of(spelling) == key_of(name):
            return True
        found = (*self._directory.answering_to(spelling), *self._former.answering_to(spelling))
        return any(self.ruling.heir(entry.id) == self.ruling.heir(term) for entry in found)

    def _undo(self, decision: Decision) -> Ruled:
        standing = [*self.ruling.in_force, *self.ruling.dismissals]
        found = [r for r in self._taken.answering_to(decision.other) if r in standing]
        if not found:
            raise NotFoundError(
                f"No decision {decision.other!r} is in force. `graphkb decisions` lists them."
            )
        if len(found) > 1:
            raise InputError(f"Several ids begin with {decision.other!r}. Give the whole id.")
        return Ruled(replace(decision, other=found[0].decision.id))

    def _dismiss(self, decision: Decision) -> Ruled:
        """It names no term by id, since what was proposed need never become one."""
        return Ruled(replace(decision, term=_spelled(decision.term)))

    def _add(self, decision: Decision) -> Ruled:
        term = next(iter(self._directory.named(_spelled(decision.term))), None)
        if not term:
            require_room(len(self._terms))  # the root is among them, and the new one is not
            aliases = tuple(filter(None, decision.other.split("|")))
            term = replace(self._outsider(decision.term), aliases=aliases)
            self._terms[term.id] = term
            self._directory.add(term)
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
        return self._between_two(decision)

    def _pin(self, decision: Decision) -> Ruled:
        ruled = self._between_two(decision)
        if _is_above(ruled.term, ruled.other, self._tree):
            raise InputError(
                f"{ruled.decision.other!r} is below {ruled.decision.term!r}, so that would make a "
                "cycle. Reject or move the edge between them first."
            )
        return ruled

    def _refuse_a_cycle(self, ruled: Ruled) -> None:
        ruling, decision = self.ruling, ruled.decision
        if _is_above(term := ruling.heir(ruled.term), term, ruling.pins):
            raise InputError(
                f"To {decision.action} {decision.term!r} and {decision.other!r} would make a cycle "
                "of pins. Undo one of those first."
            )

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
            (term for term in self._former.named(name) if term.id not in self._terms), None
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
