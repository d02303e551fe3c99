"""What a log of people's decisions comes to. Decisions outrank the evidence."""

from collections.abc import Sequence
from dataclasses import replace

from graphkb.model import Decision, Pair, Term, term_id


class Ruling:
    """A term is known by the name that it was born with, which no rename changes."""

    def __init__(self, log: Sequence[Decision] = ()) -> None:
        undone = {decision.other for decision in log if decision.action == "undo"}
        self.in_force = [d for d in log if d.action != "undo" and d.id not in undone]
        self._born: dict[str, str] = {}
        for decision in log:  # an undone rename too, since later decisions used its name
            if decision.action == "rename" and decision.other != self.born(decision.term):
                self._born[decision.other] = self.born(decision.term)
        self._merged = {
            self.born(d.term): self.born(d.other) for d in self.in_force if d.action == "merge"
        }
        self.pins: dict[str, str] = {}
        self.rejected: set[Pair] = set()
        self.gone = {term_id(name): "merged" for name in self._merged}
        for decision in self.in_force:
            self._apply(decision)

    def born(self, name: str) -> str:
        return self._born.get(name, name)

    def heir(self, name: str) -> str:
        """The term that stands for a name now, after any merges."""
        name = self.born(name)
        for _ in self._merged:
            name = self._merged.get(name, name)
        return name

    def _apply(self, decision: Decision) -> None:
        child, parent = (term_id(self.heir(name)) for name in (decision.term, decision.other))
        if decision.action == "pin" and child != parent:
            self.pins[child] = parent
            self.rejected.discard((child, parent))
        elif decision.action == "reject" and decision.other:
            self.rejected.add((child, parent))
            if self.pins.get(child) == parent:
                del self.pins[child]
        elif decision.action == "reject":
            self.gone[child] = "rejected"
        elif decision.action == "add":
            self.gone.pop(child, None)

    def terms(self, base: Sequence[Term]) -> list[Term]:
        """The vocabulary, from the listed and discovered terms. The root stays first."""
        terms = {term.name: term for term in base}
        for decision in self.in_force:
            one, other = self.born(decision.term), self.born(decision.other)
            # Discovery may lose sight of a term that a person has built on.
            needed = {"pin": (one, other), "merge": (one, other), "rename": (one,), "add": (one,)}
            for name in needed.get(decision.action, ()):
                terms.setdefault(name, Term(name))
            if decision.action == "add":
                terms[one] = _also(replace(terms[one], origin="listed"), decision.other.split("|"))
            elif decision.action == "rename":
                renamed = replace(terms[one], name=decision.other, born=one)
                terms[one] = _also(renamed, [terms[one].name])
        for name in sorted(self._merged):
            terms[self.heir(name)] = _also(terms[self.heir(name)], terms[name].spellings)
        return [term for name, term in terms.items() if term_id(name) not in self.gone]


def _also(term: Term, aliases: Sequence[str]) -> Term:
    spellings = dict.fromkeys((*term.aliases, *aliases))
    return replace(term, aliases=tuple(s for s in spellings if s and s != term.name))
