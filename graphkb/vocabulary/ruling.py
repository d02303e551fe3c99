"""What a log of people's decisions comes to. Decisions outrank the evidence."""

from collections.abc import Sequence
from dataclasses import replace

from graphkb.language.spelling import key_of
from graphkb.model import Decision, Entry, Pair, Ruled


class Ruling:
    """`named` holds each term that a decision has named, as it was called before the first.

    `replaced` gives, by id, the later decision that overrules one. Undoing that brings it back.
    `dismissals` turn down proposals, and have no bearing on the terms or the tree.
    """

    def __init__(self, log: Sequence[Ruled] = ()) -> None:
        undone = {ruled.decision.other for ruled in log if ruled.decision.action == "undo"}
        self.in_force = [r for r in log if r.term and r.decision.id not in undone]
        standing = (r for r in log if r.decision.id not in undone)
        self.dismissals = [r for r in standing if r.decision.action == "dismiss"]
        self.named: dict[str, Entry] = {}
        for decision, *ids in log:
            for term, name in zip(ids, (decision.term, decision.other), strict=True):
                if term and term not in self.named:
                    self.named[term] = Entry(name, id=term)
        self._merged = {r.term: r.other for r in self.in_force if r.decision.action == "merge"}
        self.pins: dict[str, str] = {}
        self.rejected: set[Pair] = set()
        self.gone = dict.fromkeys(self._merged, "merged")
        self.replaced: dict[str, str] = {}
        self._last: dict[Pair, Decision] = {}  # about an edge, or with no parent about a term
        for ruled in self.in_force:
            self._apply(ruled)

    def follow(self, ruled: Ruled) -> None:
        """Take a further pin, rejection, addition or dismissal into account, but for the names."""
        (self.in_force if ruled.term else self.dismissals).append(ruled)
        self._apply(ruled)

    def heir(self, term: str) -> str:
        """The term that stands for another now, after any merges."""
        seen = set()
        while term in self._merged and term not in seen:
            seen.add(term)
            term = self._merged[term]
        return term

    def _apply(self, ruled: Ruled) -> None:
        action, child, parent = ruled.decision.action, self.heir(ruled.term), self.heir(ruled.other)
        if action == "pin" and child != parent:
            if self.pins.get(child, parent) != parent:
                self.replaced[self._last.pop((child, self.pins[child])).id] = ruled.decision.id
            self.pins[child] = parent
            self.rejected.discard((child, parent))
        elif action == "reject" and parent:
            self.rejected.add((child, parent))
            if self.pins.get(child) == parent:
                del self.pins[child]
        elif action == "reject":
            self.gone[child] = "rejected"
        elif action == "add":
            self.gone.pop(child, None)
        else:
            return
        earlier, self._last[child, parent] = self._last.get((child, parent)), ruled.decision
        if earlier and not earlier.action == action == "add":  # aliases add up
            self.replaced[earlier.id] = ruled.decision.id

    @property
    def concerned(self) -> list[Entry]:
        """The terms that the decisions in force are about."""
        ids = dict.fromkeys(term for ruled in self.in_force for term in ruled[1:] if term)
        return [self.named[term] for term in ids]

    def terms(self, base: Sequence[Entry]) -> list[Entry]:
        """The vocabulary, from the listed and discovered terms. The root stays first."""
        terms = {term.id: term for term in base}
        for known in self.concerned:  # a discovered term keeps the name that a person knew it by
            if (found := terms.get(known.id)) and found.origin != "listed":
                terms[known.id] = _also(replace(found, name=known.name), [found.name])
        given: dict[tuple[str, ...], str] = {}
        for decision, one, other in self.in_force:
            # Discovery may lose sight of a term that a person has built on.
            for term in filter(None, (one, other)) if decision.action != "reject" else ():
                terms.setdefault(term, self.named[term])
            if decision.action == "add":
                terms[one] = _also(replace(terms[one], origin="listed"), decision.other.split("|"))
            elif decision.action == "rename":
                terms[one] = _also(replace(terms[one], name=decision.other), [terms[one].name])
            if decision.action in ("add", "rename"):
                given |= dict.fromkeys(map(key_of, decision.other.split("|")), one)
        for term in sorted(self._merged, key=lambda term: terms[term].name):
            terms[self.heir(term)] = _also(terms[self.heir(term)], terms[term].spellings)
        # A name that a person gave to one term is not discovered again as another.
        return [
            term
            for term in terms.values()
            if term.id not in self.gone
            and (term.origin == "listed" or given.get(key_of(term.name), term.id) == term.id)
        ]


def _also(term: Entry, aliases: Sequence[str]) -> Entry:
    spellings = dict.fromkeys((*term.aliases, *aliases))
    return replace(term, aliases=tuple(s for s in spellings if s and s != term.name))
