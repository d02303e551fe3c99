"""Where each term stands at one revision, and why its last edge ended."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from math import inf, log2
from typing import NamedTuple

from graphkb.induction.ledger import Ledger, Score
from graphkb.induction.tree import Activity, fades_on, grow
from graphkb.model import Pair, digest
from graphkb.model.settings import FAINTEST, GONE, decay

RUNNERS_UP = 3
_NEAR_THE_FLOOR = 4  # times


class Rival(NamedTuple):
    parent: str
    confidence: float
    outcome: str


class Standing(NamedTuple):
    """`status` is root, placed, unplaced or absent."""

    status: str = "absent"
    parent: str | None = None
    confidence: float | None = None
    basis: str | None = None
    weight: float = 0.0
    last_mentioned: date | None = None
    fades_on: date | None = None
    signals: Iterable[float] = ()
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


class Stored(NamedTuple):
    """A term's decayed mentions, and where the last revision left it."""

    activity: Activity = Activity()
    parent: str | None = None
    mark: str = ""


class Outcome(NamedTuple):
    """Where every term stands, and for each stored edge why it would have ended."""

    standings: Mapping[str, Standing]
    reasons: Mapping[str, str]


class Choice(NamedTuple):
    """The claims that met the threshold, and the parents that pruning chose among them."""

    eligible: Collection[Pair]
    parents: Mapping[str, str]


def standings(
    ledger: Ledger,
    choice: Choice,
    stored: Mapping[str, Stored],
    *,
    as_of: date,
    half_life_days: float | None,
    has_documents: bool,
) -> dict[str, Standing]:
    parents, scored = choice.parents, defaultdict[str, dict[str, Score]](dict)
    for (child, above), claim in ledger.claims.items():
        if claim.score:
            scored[child][above] = claim.score
    classes = (parent for _, parent in ledger.curated)
    held = _with_ancestors({ledger.root, *ledger.pins, *ledger.given, *classes}, parents)
    result = {}
    for term, activity in grow(parents, _own(ledger, stored, as_of, half_life_days)).items():
        (mentions, last), parent = activity, parents.get(term)
        end = None if term in held else fades_on(activity, as_of, half_life_days)
        silent = has_documents and (not last or (end is not None and end <= as_of))
        if term not in ledger.names.row or (silent and term not in held):
            result[term] = Standing()
            continue
        score = scored[term].pop(parent or "", None)
        rivals = _rivals(ledger, term, scored[term], choice)
        if term in ledger.pins:
            score = Score(score.signals if score else (), None, 1.0, "pinned")
        if score is None:
            status = "root" if term == ledger.root else "unplaced"
            result[term] = Standing(status, None, None, status, mentions, last, end, (), rivals)
        else:
            signals, _, confidence, basis, _ = score
            weight = confidence * mentions
            result[term] = Standing(
                "placed", parent, confidence, basis, weight, last, end, signals, rivals
            )
    return result


def days_of_rest(
    ledger: Ledger, now: Mapping[str, Standing], stored: Mapping[str, Stored],
    as_of: date, half_life_days: float | None,
) -> float:  # fmt: skip
    """Until so many days have passed, time does nothing to a tree but scale its weights.

    Then a term may fade, or a sum come near the floor below which it no longer decays alike.
    """
    if not ledger.mentioning:
        return 0  # such a tree goes by the day itself, and by the documents that are expected
    if not half_life_days:
        return inf
    supports = (claim.tally.support for claim in ledger.claims.values())
    room = [
        *(found.activity.mentions / GONE for found in stored.values() if found.activity.mentions),
        *(support / FAINTEST for support in supports if support > FAINTEST),
    ]
    fading = ((standing.fades_on - as_of).days for standing in now.values() if standing.fades_on)
    return min([half_life_days * log2(min(room, default=inf) / _NEAR_THE_FLOOR), *fading])


def _with_ancestors(terms: set[str], parents: Mapping[str, str]) -> set[str]:
    found, fresh = set(terms), terms
    while fresh := {parents[term] for term in fresh if term in parents} - found:
        found |= fresh
    return found


def _own(
    ledger: Ledger, stored: Mapping[str, Stored], as_of: date, half_life_days: float | None
) -> dict[str, Activity]:
    """The starting taxonomy counts as a mention of its terms on the day of the first one of all."""
    activity = {term: found.activity for term, found in stored.items()}
    if given := ledger.given:
        days = (profile.first_seen for profile in ledger.profiles.values())
        start = min(filter(None, days), default=as_of)
        mention = Activity(decay(start, as_of, half_life_days), start)
        activity |= {term: activity[term].plus(mention) for term in given}
    return activity


def _rivals(
    ledger: Ledger, term: str, scores: Mapping[str, Score], choice: Choice
) -> tuple[Rival, ...]:
    if not scores:
        return ()
    ranked = sorted(scores, key=lambda p: (-scores[p].confidence, ledger.names.row[p]))
    rejected = [p for p in ranked[RUNNERS_UP:] if (term, p) in ledger.ruling.rejected]
    lost = "outranked" if term in choice.parents else "too general"
    return tuple(
        Rival(
            parent,
            round(scores[parent].confidence, 2),
            scores[parent].veto
            or (lost if (term, parent) in choice.eligible else "below the threshold"),
        )
        for parent in (*ranked[:RUNNERS_UP], *rejected)
    )


def by_decision(ledger: Ledger, edge: Pair) -> str | None:
    """The reason why an edge has ended, if a person ended it."""
    ruling, (child, parent) = ledger.ruling, edge
    if edge in ruling.rejected:
        return "rejected"
    if child in ledger.pins:
        return "pinned"
    return ruling.gone.get(child) or ruling.gone.get(parent)


def reason_for_end(ledger: Ledger, edge: Pair, now: Standing, withdrawn: set[Pair]) -> str:
    """`withdrawn` are the claims whose evidence this revision took away."""
    claim = ledger.claim(edge)
    if decided := by_decision(ledger, edge):
        return decided
    if claim.veto:
        return claim.veto
    if edge in withdrawn and not claim.tally.all_votes:
        return "retracted"
    if now.status == "absent":
        return "faded"
    return "retracted" if edge in withdrawn and now.status == "unplaced" else "outranked"
