"""Enters a revision's documents and vocabulary in the ledger."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from graphkb.induction.ledger import Contribution, Ledger
from graphkb.induction.votes import Ballot, ballot_of, tally
from graphkb.model import Pair


def post_mentions(ledger: Ledger, changes: Iterable[Contribution]) -> set[str]:
    """The terms whose counts were touched."""
    terms: set[str] = set()
    for _, published, before, after in changes:
        for sign, findings in ((-1, before), (1, after)):
            if findings:
                ledger.count(published, findings, sign)
                terms.update(findings.mentions, (term for term, _, _ in findings.contexts))
    return terms


def restated(changes: Iterable[Contribution]) -> set[Pair]:
    return {pair for change in changes for pair in change.restated()}


def withdrawn(changes: Sequence[Contribution]) -> set[Pair]:
    """The claims that lost a document, and gained none."""
    gone = restated(change for change in changes if not change.after)
    return gone - restated(change for change in changes if not change.before)


def post_votes(
    ledger: Ledger, changes: Sequence[Contribution], cast: Mapping[Pair, Sequence[Ballot]],
    as_of: date, half_life_days: float | None,
) -> None:  # fmt: skip
    """A claim that is restated is tallied again, with the ballots that were `cast` before."""
    changed, pairs = {change.version for change in changes}, restated(changes)
    ballots = defaultdict(
        list, {p: [b for b in cast[p] if b.document not in changed] for p in cast}
    )
    for version, published, _, after in changes:
        for said in after.statements if after else ():
            outside = bool(after and after.outside)
            ballots[said.child, said.parent].append(ballot_of(said, published, version, outside))
    for pair in pairs:
        ledger.claim(pair).tally = tally(ballots[pair], as_of, half_life_days)


def post_names(ledger: Ledger, names: Mapping[Pair, Mapping[str, float]]) -> set[Pair]:
    """The claims of which the names now say something else."""
    before = {pair: claim.names for pair, claim in ledger.claims.items() if claim.names}
    changed = {pair for pair in before.keys() | names.keys() if before.get(pair) != names.get(pair)}
    for pair in changed:
        ledger.claim(pair).names = names.get(pair, {})
    return changed
