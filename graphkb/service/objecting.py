"""Why a term is not under some parent. Nothing is weighed again: the store has the answer."""

import shlex
from collections.abc import Iterator
from functools import cached_property

from graphkb.errors import InputError
from graphkb.model import Decision
from graphkb.model.progress import Progress
from graphkb.results import Company, Contest, Moment, Objection, WhyNot
from graphkb.store import candidacy, decisions
from graphkb.store.candidacy import Candidate
from graphkb.store.history import Reader
from graphkb.store.lineage import Lineage
from graphkb.vocabulary.ruling import Ruling

_VETOES = {
    "rejected": "A person rejected that edge.",
    "denied": "The documents deny it, and what was said for it does not outweigh that.",
    "lapsed": "It is outdated: the documents used to say so routinely, and have long named the "
    "term without saying it.",
}


def why_not(reader: Reader, term: str, parent: str, moment: Moment, progress: Progress) -> WhyNot:
    """Both terms are given by their exact names."""
    if term == parent:
        raise InputError(f"Both names mean {term!r}. Give two terms.")
    return _Case(reader, term, parent, moment).answer(progress)


class _Case:
    def __init__(self, reader: Reader, term: str, parent: str, moment: Moment) -> None:
        self._reader, self._term, self._parent = reader, term, parent
        tree = reader.tree(moment)
        self._revision, self._lineage = tree.revision, Lineage(tree)
        self._why = reader.why(term, tree.revision)
        self._is_current = tree.revision == reader.state.revision
        self._by_paper = reader.state.settings.method == "paper"
        self._entries = {entry.name: entry for entry in reversed(reader.known.all)}
        self._pair = self._entries[term].id, self._entries[parent].id
        self._ruling = Ruling(decisions.log(reader.tx) if reader.state.decided else ())

    def answer(self, progress: Progress) -> WhyNot:
        reader, why, own = self._reader, self._why, self._candidate
        reasons = tuple(self._above() or self._objections())
        quotes = reader.quotes(self._term, self._parent, reader.revision(self._revision))
        winner = self._winner
        intervals = reader.history(self._term).parents
        is_open = reasons[0].kind not in ("parent", "further parent", "ancestor", "root", "cycle")
        return WhyNot(
            self._term,
            self._parent,
            why.as_of,
            self._is_current,
            reasons,
            why.parent,
            why.confidence if why.parent == self._parent else own and own.confidence,
            own and own.share,
            why.confidence,
            winner and winner.share,
            self._contests(),
            quotes,
            why.quotes if why.parent not in (None, self._parent) else (),
            self._company(progress) if is_open and not quotes else None,
            tuple(
                i
                for i in intervals
                if i.parent == self._parent and 0 < (i.to_revision or 0) <= self._revision
            ),
            self._decisions({reason.kind for reason in reasons}),
            self._command(),
        )

    @cached_property
    def _candidate(self) -> Candidate | None:
        if self._is_current:
            return candidacy.candidate(self._reader.tx, self._term, self._parent)
        for rival in self._why.runners_up:
            if rival.parent == self._parent:
                veto = rival.outcome if rival.outcome in _VETOES else None
                eligible = not veto and rival.outcome != "below the threshold"
                return Candidate(rival.confidence, None, eligible, veto)
        return None

    @cached_property
    def _winner(self) -> Candidate | None:
        parent = self._why.parent if self._is_current else None
        return candidacy.candidate(self._reader.tx, self._term, parent) if parent else None

    def _above(self) -> list[Objection]:
        term, parent, way = self._term, self._parent, self._lineage.path(self._term, self._parent)
        if self._why.parent == parent:
            return [Objection("parent", f"It is: {parent} is its parent.")]
        if parent in self._lineage.further_parents(term):
            text = f"It is: {parent} is a further parent, beside the main one, {self._why.parent}."
            return [Objection("further parent", text)]
        if not way:
            return []
        text = f"It is, by way of a narrower class: {' → '.join(way)}."
        return [Objection("ancestor", text), *self._vetoes()]

    def _objections(self) -> Iterator[Objection]:
        term, parent = self._term, self._parent
        if term == self._lineage.root:
            yield Objection("root", f"{term} is the root, which has no parent.")
            return
        found = [*self._absence(term, "term absent"), *self._cycle(), *self._vetoes()]
        if self._why.basis == "pinned":
            found.append(Objection("pinned", f"A person pinned it under {self._why.parent}."))
        absent = list(self._absence(parent, "parent absent"))
        # A parent enters the tree with its first child, so its absence explains only a silence.
        if not found and (self._candidate or self._by_paper or not absent):
            found.append(self._loss())
        yield from found + absent

    def _absence(self, name: str, kind: str) -> Iterator[Objection]:
        if self._lineage.status(name) != "absent":
            return
        id = self._entries[name].id
        rows = self._reader.tx.run("read/snapshot", revision=self._revision, root="", only=id)
        ended = rows[0]["ended"] if rows else None
        if self._is_current and id in self._ruling.gone:
            cause = f"a person {self._ruling.gone[id]} the term"
        elif self._is_current and self._entries[name] in self._reader.known.retired:
            cause = "it is no longer in the vocabulary"
        elif ended:
            cause = f"it left on {ended}"
        elif self._by_paper:
            cause = "by the paper's method, no edge of it had reached the threshold"
        else:
            cause = "nothing had brought it in by then"
        yield Objection(kind, f"{name} is not in the tree on {self._why.as_of}: {cause}.")

    def _cycle(self) -> Iterator[Objection]:
        if way := self._lineage.path(self._parent, self._term):
            yield Objection("cycle", f"That would make a cycle, since {' → '.join(way)}.")

    def _vetoes(self) -> Iterator[Objection]:
        veto = self._candidate and self._candidate.veto
        if self._is_current and self._pair in self._ruling.rejected:
            veto = "rejected"
        if veto:
            yield Objection(veto, _VETOES[veto])

    def _loss(self) -> Objection:
        own, winner, rival = self._candidate, self._winner, self._why.parent
        if self._by_paper:
            text = (
                f"The paper's method kept {rival}, the heaviest edge, with a weight of "
                f"{self._why.weight:.2f}. It stores no scores of the edges that lose."
            )
            return Objection("paper", text)
        if not own:
            return self._silence()
        if self._why.basis == "starting taxonomy":
            text = f"The starting taxonomy has it under {rival}, and that stands until a person "
            return Objection("starting taxonomy", text + "moves it.")
        if not own.eligible:
            least = f" of {self._reader.state.settings.threshold:g}" * self._is_current
            text = f"Its confidence of {own.confidence:.2f} is below the threshold{least}."
            return Objection("below the threshold", text)
        if not rival:
            text = "It may well be true, but is too unlikely to be the direct parent."
            return Objection("too general", text)
        text = f"It met the threshold, and lost to {rival}"
        if not (winner and winner.share is not None and own.share is not None):
            return Objection("outranked", f"{text}.")
        if winner.share > own.share:
            return Objection("outranked", f"{text}, which is likelier to be the direct parent.")
        why = (
            "in a tie" if winner.share == own.share else "since the tree as a whole fits better so"
        )
        return Objection("outranked", f"{text}, {why}.")

    def _silence(self) -> Objection:
        if self._is_current:
            text = "It was not in the running: no sentence states it, and the names and the way "
            return Objection("no candidate", text + "they are used give it next to no chance.")
        rivals = ", ".join(rival.parent for rival in self._why.runners_up)
        text = f"It was not among the runners-up recorded then: {rivals}."
        return Objection("not recorded", text if rivals else "No runner-up was recorded then.")

    def _contests(self) -> tuple[Contest, ...]:
        """Those that favour the winner most come first."""
        own, winner, weights = self._candidate, self._winner, self._reader.state.weights
        if not (own and own.signals) or self._why.parent == self._parent:
            return ()
        theirs = winner.signals if winner and winner.signals else [0.0] * len(own.signals)
        found = (
            Contest(name, round(weight * a, 3) + 0.0, round(weight * b, 3) + 0.0)
            for (name, weight), a, b in zip(weights.items(), theirs, own.signals, strict=False)
        )
        return tuple(
            sorted((c for c in found if c.winner or c.other), key=lambda c: c.other - c.winner)
        )

    def _company(self, progress: Progress) -> Company | None:
        from graphkb.service.company import company_of

        pair = self._entries[self._term], self._entries[self._parent]
        if not self._reader.state.documents or any(e in self._reader.known.retired for e in pair):
            return None  # a retired term's mentions are gone
        return company_of(self._reader, *pair, self._revision, progress)

    def _decisions(self, kinds: set[str]) -> tuple[Decision, ...]:
        """Those behind the reasons, if they are still in force."""
        ruling, (term, parent) = self._ruling, self._pair
        wanted = {("reject", term, parent)} if "rejected" in kinds else set()
        if self._why.parent and self._why.basis == "pinned":
            wanted.add(("pin", term, self._entries[self._why.parent].id))
        if self._is_current:
            wanted |= {("reject", id, "") for id in self._pair}
        return tuple(
            d
            for d, one, other in ruling.in_force
            if (d.action, ruling.heir(one), ruling.heir(other)) in wanted
            and d.id not in ruling.replaced
        )

    def _command(self) -> str | None:
        reader, (term, parent) = self._reader, self._pair
        today = self._lineage if self._is_current else Lineage(reader.tree(None))
        in_use = {entry.id for entry in reader.known.current} >= {term, parent}
        impossible = self._term in (today.root, *today.main_path(self._parent))
        if not in_use or impossible or self._ruling.pins.get(term) == parent:
            return None
        names = reader.state.name, self._term, self._parent
        dashes = ["--"] * any(name.startswith("-") for name in names)
        return shlex.join(["graphkb", "pin", *dashes, *names])
