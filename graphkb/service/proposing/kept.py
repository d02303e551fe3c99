"""A taxonomy as people have made it: their terms, and the proposals that they turned down."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from graphkb.language.spelling import Key, stems
from graphkb.model import Entry, digest
from graphkb.results import ProposalKind
from graphkb.store import decisions, edges, given, terms
from graphkb.store.catalog import State
from graphkb.store.database import Transaction
from graphkb.vocabulary.preparation import settled
from graphkb.vocabulary.ruling import Ruling

_WORDING = {"new term": "a new term", "alias": "also", "move": "below", "quiet": "quiet"}


def proposal_id(kind: ProposalKind, term: str, other: str = "") -> str:
    return "p" + digest(kind, *(" ".join(stems(text)) for text in (term, other)))[:10]


def dismissal(kind: ProposalKind, other: str = "") -> str:
    """What a decision to dismiss says was proposed. `other` is the alias, or the parent."""
    return f"{_WORDING[kind]} {other}".strip()


class Kept:
    """`own` are the terms that people listed or decided on, with only the aliases that they gave.

    The root is the first. `parents` is the tree, by id.
    """

    def __init__(self, tx: Transaction, state: State) -> None:
        self.tx, self.state, self.known, self.log = tx, state, terms.read(tx), decisions.log(tx)
        self.ruling, self.listed = Ruling(self.log), given.listed(tx)
        self.own = settled(self.listed, self.known.all, self.ruling)
        self.stored = edges.read_terms(tx)
        self.parents = {term: found.parent for term, found in self.stored.items() if found.parent}
        self.entries = {entry.id: entry for entry in (*self.known.all, *self.own)}

    def name(self, term: str | None) -> str:
        return self.entries[term].name if term else ""

    def quiet_id(self, entry: Entry) -> str:
        """It changes when the term is mentioned again."""
        return proposal_id("quiet", entry.name, str(self.stored[entry.id].activity.last))

    def is_dismissed(
        self, kind: ProposalKind, spellings: Iterable[str], others: Sequence[str] = ("",)
    ) -> bool:
        """By any spelling, so that a change of name does not bring a proposal back."""
        pairs = ((stems(s), stems(dismissal(kind, other))) for s in spellings for other in others)
        return not self._dismissed.isdisjoint(pairs)

    @cached_property
    def _dismissed(self) -> set[tuple[Key, Key]]:
        return {(stems(r.decision.term), stems(r.decision.other)) for r in self.ruling.dismissals}
