"""Where each term stands at one revision, and why its last edge ended."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from graphkb.induction.ledger import Ledger
from graphkb.induction.tree import Tree, ancestors, fades_on
from graphkb.model import Pair, digest
from graphkb.model.settings import decay

RUNNERS_UP = 3


class Score(NamedTuple):
    """What the Cypher updates made of a claim."""

    confidence: float
    eligible: bool
    basis: str


class Rival(NamedTuple):
    parent: str
    confidence: float
    outcome: str


@dataclass(frozen=True)
class Standing:
    """`status` is root, placed, unplaced or absent."""

    status: str = "absent"
    parent: str | None = None
    confidence: float | None = None
    basis: str | None = None
    weight: float = 0.0
    last_mentioned: date | None = None
    fades_on: date | None = None
    signals: tuple[float, ...] = ()
    rivals: tuple[Rival, ...] = ()

    def mark(self, as_of: date, half_life_days: float | None) -> str:
        """Stays the same for as long as only decay acts on the term."""
        if self.status == "absent":
            return ""
        if not self.last_mentioned and self.weight and half_life_days:
            return digest(str(as_of), repr(self))  # the paper's weights follow no mentions
        left = decay(self.last_mentioned or as_of, as_of, half_life_days)
        steady = f"{self.weight / left if left else 0:.10g}"
        facts = (self.status, self.parent, self.confidence, self.basis, self.last_mentioned)
        return digest(steady, repr((facts, self.signals, self.rivals)))


def standings(
    ledger: Ledger,
    tree: Tree,
    scores: Mapping[Pair, Score],
    *,
    as_of: date,
    half_life_days: float | None,
    has_documents: bool,
) -> dict[str, Standing]:
    candidates = defaultdict(list)
    for pair in scores:
        candidates[pair[0]].append(pair[1])
    result = {}
    held = {
        ledger.root,
        *ledger.pins,
        *(a for t in ledger.pins for a in ancestors(t, tree.parents)),
    }
    for term, (mentions, last) in tree.activity.items():
        end, parent = fades_on(tree.activity[term], as_of, half_life_days), tree.parents.get(term)
        end = None if term in held else end
        silent = has_documents and (not last or (end is not None and end <= as_of))
        if term not in ledger.names.row or (silent and term not in held):
            result[term] = Standing()
            continue
        rivals = _rivals(ledger, scores, term, set(candidates[term]) - {parent})
        if parent is None:
            status = "root" if term == ledger.root else "unplaced"
            result[term] = Standing(status, None, None, status, mentions, last, end, (), rivals)
        else:
            confidence, _, basis = scores[term, parent]
            signals = tuple(ledger.claims[term, parent].signals or ())
            weight = confidence * mentions
            result[term] = Standing(
                "placed", parent, confidence, basis, weight, last, end, signals, rivals
            )
    return result


def _rivals(
    ledger: Ledger, scores: Mapping[Pair, Score], term: str, parents: Iterable[str]
) -> tuple[Rival, ...]:
    rivals = []
    ranked = sorted(parents, key=lambda p: (-scores[term, p].confidence, p))
    rejected = [p for p in ranked[RUNNERS_UP:] if (term, p) in ledger.ruling.rejected]
    for parent in (*ranked[:RUNNERS_UP], *rejected):
        score, veto = scores[term, parent], ledger.claims[term, parent].veto
        outcome = veto or ("outranked" if score.eligible else "below the threshold")
        rivals.append(Rival(parent, round(score.confidence, 2), outcome))
    return tuple(rivals)


def by_decision(ledger: Ledger, edge: Pair) -> str | None:
    """The reason why an edge has ended, if a person ended it."""
    ruling, (child, parent) = ledger.ruling, edge
    if edge in ruling.rejected or child in ledger.pins:
        return "rejected"
    return ruling.gone.get(child) or ruling.gone.get(parent)


def reason_for_end(ledger: Ledger, edge: Pair, now: Standing, withdrawn: set[Pair]) -> str:
    """`withdrawn` are the claims whose evidence this revision took away."""
    claim = ledger.claims[edge]
    if decided := by_decision(ledger, edge):
        return decided
    if claim.veto:
        return claim.veto
    if edge in withdrawn and not claim.tally.all_votes:
        return "retracted"
    if now.status == "absent":
        return "faded"
    return "retracted" if edge in withdrawn and now.status == "unplaced" else "outranked"
