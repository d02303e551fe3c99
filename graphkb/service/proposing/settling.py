"""Turns a person's verdicts on proposals into decisions, if all of them fit the taxonomy."""

from collections.abc import Callable, Sequence

from graphkb.errors import InputError, NotFoundError
from graphkb.induction.tree import ancestors
from graphkb.language.spelling import key_of, stems
from graphkb.model import Action, Decision, Entry, Ruled
from graphkb.results import Proposal, Verdict
from graphkb.service.proposing.kept import Kept, dismissal, proposal_id
from graphkb.store.catalog import State
from graphkb.store.database import Transaction
from graphkb.vocabulary.entries import Directory
from graphkb.vocabulary.judge import Judge

Sign = Callable[[int, Action, str, str, str], Decision]
_LOST = "?\ufffd"  # what is left of a character that an encoding lacks


def planned(
    tx: Transaction, state: State, verdicts: Sequence[Verdict], sign: Sign, file: str
) -> list[Decision]:
    """Without those that were taken before. The refusal names every verdict that does not fit."""
    plan, misfits = _Plan(Kept(tx, state), sign), dict[int, str]()
    # All terms come first, since one may have been made the parent of another.
    phases = [
        ("new term", plan.add), ("alias", plan.alias), ("new term", plan.place),
        ("move", plan.move), ("quiet", plan.retire), (None, plan.dismiss),
    ]  # fmt: skip
    for kind, step in phases:
        for n, verdict in enumerate(verdicts):
            if n not in misfits and kind == (verdict.proposal.kind if verdict.accepted else None):
                plan.why = verdict.why or f"proposed: {verdict.proposal.kind}"
                try:
                    step(_intact(verdict.proposal))
                except (InputError, NotFoundError) as error:
                    row = f"row {verdict.row}, " if verdict.row else ""
                    misfits[n] = f"  {row}{verdict.proposal.term!r}: {error}"
    if misfits:
        what = f"These rows of {file}" if file else "These proposals"
        remedy = "Correct or clear them" if file else "Correct them or leave them out"
        head = f"{what} do not fit {state.name!r}, so nothing was changed. {remedy}."
        raise InputError("\n".join([head, *(misfits[n] for n in sorted(misfits))]))
    return plan.decisions


def _intact(p: Proposal) -> Proposal:
    if not key_of(p.term):
        raise InputError("The term is empty. Fill it in.")
    other = {"alias": "".join(p.aliases[:1]), "move": p.parent}.get(p.kind, "")
    damaged = any(mark in text for mark in _LOST for text in (p.term, *p.aliases))
    if damaged and p.id != proposal_id(p.kind, p.term, other) and p.kind in ("new term", "alias"):
        raise InputError("A letter was lost in saving. Type it again, and save as UTF-8 or .xlsx.")
    return p


class _Plan:
    """Tries each decision out, on a copy of the terms and the tree."""

    def __init__(self, kept: Kept, sign: Sign) -> None:
        self._kept, self._sign, self._parents = kept, sign, dict(kept.parents)
        self._judge = Judge(kept.state.root_id, *kept.known, kept.log, {}, replay=False)
        self._own, self._entries = Directory(kept.own), dict(kept.entries)
        self._others = [*map(Directory, (*kept.known, kept.ruling.named.values()))]
        self._taken = {mark for ruled in kept.ruling.in_force for mark in self._marks(ruled)}
        self._listed = {self._id(term.name) for term in kept.listed}
        self._placed: dict[str, str] = {}
        self._dismissed: set[tuple[str, str]] = set()
        self.decisions: list[Decision] = []
        self.why = ""

    def add(self, p: Proposal) -> None:
        """As with a rename, a corrected term keeps the documents' name for it as an alias."""
        corrected = bool(p.proposed_as) and stems(p.proposed_as) != stems(p.term)
        aliases = [*[p.proposed_as] * corrected, *p.aliases]
        found = None if corrected or self._was("add", p.term) else self._own_term(p.term)
        if found and self._parents.get(found.id) != self._id(p.parent):
            raise InputError(f"It is in the taxonomy now, as {found.name!r}.")
        self._name(p.term, aliases)

    def place(self, p: Proposal) -> None:
        """A row that was corrected to a term of long standing only gives that term an alias."""
        term = self._id(p.term)
        if term not in self._listed or term not in self._parents:
            self._pin(p.term, p.parent)

    def alias(self, p: Proposal) -> None:
        if p.parent and self._id(p.parent) != self._parents.get(self._id(p.term)):
            raise InputError("An alias has no parent. Clear it, or make the row a new term.")
        if not p.aliases:
            raise InputError("The alias is empty. Fill it in.")
        if not all(self._was("add", p.term, alias) for alias in p.aliases):
            self._name(self._require(p.term).name, p.aliases)

    def move(self, p: Proposal) -> None:
        if self._was("pin", p.term, p.parent):
            return
        term = self._require(p.term)
        now, new = self._parents.get(term.id), self._id(p.parent)
        as_it_was = not p.old_parent or now in (self._id(p.old_parent), new)
        if not as_it_was and self._id(p.proposed_as or p.term) == term.id:
            place = f"below {self._entries[now].name!r}" if now else "unplaced"
            raise InputError(f"It is {place} now, and no longer below {p.old_parent!r}.")
        self._pin(term.name, p.parent)
        if now and now != new:
            self._take("reject", term.name, self._entries[now].name)

    def retire(self, p: Proposal) -> None:
        if self._was("reject", p.term):
            return
        term, kept = self._require(p.term), self._kept
        if p.id and p.term == p.proposed_as == term.name and p.id != kept.quiet_id(term):
            raise InputError(f"Its last mention is now on {kept.stored[term.id].activity.last}.")
        heir = p.parent or self._entries[self._parents.get(term.id, kept.state.root_id)].name
        # Its children in a starting taxonomy go up of themselves, unless the row says where to.
        pins = self._judge.ruling.pins
        below = [c for c, up in self._parents.items() if up == term.id and (p.parent or c in pins)]
        for child in sorted(self._entries[child].name for child in below):
            self._placed.pop(self._id(child), None)
            self._pin(child, heir)
        self._take("reject", term.name)
        self._own.remove(term)
        self._parents |= {c: self._id(heir) for c, up in self._parents.items() if up == term.id}

    def dismiss(self, p: Proposal) -> None:
        term = p.proposed_as or p.term
        others = {"alias": p.aliases, "move": (p.parent,)}.get(p.kind, ("",))
        actions: dict[str, Action] = {"move": "pin", "quiet": "reject"}
        if any(self._was(actions.get(p.kind, "add"), term, other) for other in others):
            raise InputError("It is accepted already. `graphkb undo` takes a decision back.")
        for other in others:
            said = term, dismissal(p.kind, other)
            if not (said in self._dismissed or self._kept.is_dismissed(p.kind, [term], [other])):
                self._dismissed.add(said)
                self._take("dismiss", *said)
                # Where terms are discovered, it is in the tree already.
                is_new = p.kind == "new term" and not self._own_term(term)
                if is_new and self._others[0].named(term) and not self._was("reject", term):
                    self._take("reject", term)

    def _name(self, spelling: str, aliases: Sequence[str]) -> None:
        """Makes it a term of the owner's, with these aliases."""
        term, fresh = self._own_term(spelling), []
        if not term and self._was("add", spelling):
            return  # it was accepted, and taken out since
        for alias in dict.fromkeys(a for a in aliases if key_of(a) != key_of(spelling)):
            if not (owner := self._own_term(alias)):
                fresh.append(alias)
            elif owner != term and not self._was("add", spelling, alias):
                raise InputError(f"{alias!r} is a name of {owner.name!r} now.")
        if term and not fresh:
            return
        ruled = self._take("add", term.name if term else spelling, "|".join(fresh))
        if term:
            self._own.remove(term)
        entry = Entry(ruled.decision.term, (*(term.aliases if term else ()), *fresh), id=ruled.term)
        self._entries[entry.id] = entry
        self._own.add(entry)

    def _pin(self, child: str, parent: str) -> None:
        if not parent:
            raise InputError("The parent is empty. Fill it in.")
        one, other = self._id(child), self._id(parent)
        if self._placed.setdefault(one, other) != other:
            raise InputError("Another row gives it another parent.")
        if self._was("pin", child, parent):
            return
        if one in ancestors(other, self._parents):
            raise InputError(f"{parent!r} is below it, so that would make a cycle.")
        names = (found.name if (found := self._own_term(s)) else s for s in (child, parent))
        ruled = self._take("pin", *names)
        self._parents[ruled.term] = ruled.other

    def _take(self, action: Action, term: str, other: str = "") -> Ruled:
        number = self._kept.state.decided + len(self.decisions)
        ruled = self._judge.take(self._sign(number, action, term, other, self.why))
        assert ruled  # the running number makes its id a new one
        self.decisions.append(ruled.decision)
        self._taken.update(self._marks(ruled))
        return ruled

    def _marks(self, ruled: Ruled) -> list[tuple[str, str, object]]:
        heir, decision = self._kept.ruling.heir, ruled.decision
        aliases = ["", *map(key_of, decision.other.split("|"))]
        others = aliases if decision.action == "add" else [heir(ruled.other)]
        return [(decision.action, heir(ruled.term), other) for other in others]

    def _was(self, action: Action, term: str, other: str = "") -> bool:
        """Whether that was decided and not undone, even if a later decision overrules it."""
        wanted = other and (key_of(other) if action == "add" else self._id(other))
        return (action, self._id(term), wanted) in self._taken

    def _own_term(self, spelling: str) -> Entry | None:
        found = self._own.answering_to(spelling)
        if found[1:]:
            raise InputError(f"{spelling!r} may mean {found[0].name!r} or {found[1].name!r}.")
        return next(iter(found), None)

    def _require(self, spelling: str) -> Entry:
        if term := self._own_term(spelling):
            return term
        raise NotFoundError("There is no such term now.")

    def _id(self, spelling: str) -> str:
        """Of the term that it means or has meant. Else the spelling stands for itself."""
        found = (e for d in (self._own, *self._others) for e in d.answering_to(spelling))
        return self._kept.ruling.heir(next((entry.id for entry in found), spelling))
