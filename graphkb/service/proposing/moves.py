"""The given edges that the documents speak against, or have a finer parent for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from graphkb.induction.gold import Gold
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.tree import ancestors
from graphkb.output.terminal import counted
from graphkb.results import Proposal
from graphkb.service.proposing.kept import Kept, proposal_id
from graphkb.service.proposing.quoting import Draft, most_telling
from graphkb.store.turnover import Filed

_FINER, _ELSEWHERE = 2, 3  # documents that must state the new parent
_OUTRIGHT = ("is a", "such as")
_OUTVOTED = 4  # times as many documents as state the old one


def moves(kept: Kept, ledger: Ledger, filed: Sequence[Filed]) -> Iterator[Draft]:
    """At most one for a term. All of them together make no cycle."""
    given, parents = Gold(ledger.curated | set(kept.parents.items())), dict(kept.parents)
    own, stated = (
        {entry.id: entry for entry in ledger.entries},
        defaultdict[str, dict[str, int]](dict),
    )
    ids = {entry.id for entry in kept.own}
    for (child, parent), claim in ledger.claims.items():
        if claim.tally.votes and not (claim.veto or claim.tally.denied) and {child, parent} <= ids:
            stated[child][parent] = claim.tally.votes
    for child in sorted(stated, key=kept.name):
        old, votes = parents.get(child, ""), stated[child]
        if (child, old) not in ledger.curated or child in ledger.pins:
            continue
        for new in sorted(votes, key=lambda parent: (-votes[parent], kept.name(parent))):
            if (
                new in given.ancestors(child)
                or child in (*given.ancestors(new), *ancestors(new, parents))
                or (child, new) in ledger.ruling.rejected
                or kept.is_dismissed("move", own[child].spellings, own[new].spellings)
            ):
                continue
            if case := _case(ledger, given, votes, (child, old), new):
                parents[child], names = new, (kept.name(child), kept.name(new))
                proposal = Proposal(
                    proposal_id("move", *names), "move", *names, old_parent=kept.name(old),
                    score=case[0] * votes[new] / (votes[new] + 1), documents=votes[new],
                    reason=f"stated in {counted(votes[new], 'document')}; {case[1]}",
                )  # fmt: skip
                yield Draft(proposal, own[child], own[new], most_telling(filed, child, new))
                break


def _case(
    ledger: Ledger, given: Gold, votes: dict[str, int], edge: tuple[str, str], new: str
) -> tuple[float, str] | None:
    """How strong it is, and what it rests on. A term may well have a second parent."""
    child, old = edge
    if ledger.claims[edge].tally.denied:
        return 1, "the documents deny its present parent"
    if votes[new] <= ledger.claims.get((new, child), Claim()).tally.votes:
        return None
    # Things that are compared in one sentence can look like a member and its class.
    outright = sum(ledger.claims[child, new].tally.patterns.get(name, 0) for name in _OUTRIGHT)
    if outright < _FINER and not any(new in above for above in given.parents.values()):
        return None
    if old == ledger.root or old in given.ancestors(new):
        return (0.9, "it is a finer class than its present one") if votes[new] >= _FINER else None
    # Silence says something only of a class that the documents do put terms under.
    is_used = any(p == old and c != child and x.tally.votes for (c, p), x in ledger.claims.items())
    ours = sum(votes.get(parent, 0) for parent in given.parents[child])
    if is_used and votes[new] >= max(_ELSEWHERE, _OUTVOTED * ours):
        return 0.6, f"its present parent is stated in {counted(ours, 'document')}"
    return None
