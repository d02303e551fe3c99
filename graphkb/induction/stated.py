"""Signals from what the documents state, with recent votes outweighing old ones among rivals."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations
from math import log1p, sqrt

from graphkb.induction.ledger import Ledger
from graphkb.induction.votes import Tally
from graphkb.model import GIVEN, UNDATED, Pair

_EXPLICIT = ("is a", "appositive", "called", "definition")
_CLEARLY_MORE = 1.1
_OUTSIDE_RATE = 0.25  # votes per mention, for a text that has no mentions
# A label has lapsed if it came with a good part of the term's mentions, and is long overdue.
_ROUTINE_VOTES, _ROUTINE_RATE, _MISSED, _SILENT_HALF_LIVES = 5, 0.5, 10, 3


class Stated:
    """`likely` holds, for each parent, the children that direct evidence suggests, from 0 to 1."""

    def __init__(self, ledger: Ledger, half_life_days: float | None) -> None:
        self._ledger, self._half_life = ledger, half_life_days
        suggested = (p for p, c in ledger.claims.items() if c.names or c.tally.is_spoken_of)
        self.pairs = sorted(pair for pair in suggested if ledger.names.row.keys() >= set(pair))
        claims = {pair: ledger.claims[pair] for pair in self.pairs}
        self.vetoes = {p: veto for p, c in claims.items() if (veto := self._veto(p[0], c.tally))}
        self.vetoes |= dict.fromkeys(ledger.ruling.rejected, "rejected")
        self.tallies: dict[str, dict[str, Tally]] = defaultdict(dict)
        for (child, parent), claim in claims.items():
            if claim.tally.all_votes and (child, parent) not in self.vetoes:
                # What has no date is as old as the term, so that later news can overrule it.
                born = claim.tally.outside and ledger.profiles[child].first_seen
                self.tallies[child][parent] = claim.tally.with_outside(
                    born or UNDATED, half_life_days
                )
        self.likely: dict[str, dict[str, float]] = defaultdict(dict)
        for (child, parent), claim in claims.items():
            strength = max(self._plain_share(child, parent), _by_name(claim.names))
            if strength and (child, parent) not in self.vetoes and child != ledger.root:
                self.likely[parent][child] = strength
        self._above = self._rough_ancestors()
        self._votes = {child: self._effective_votes(child) for child in self.tallies}

    def signals(self, child: str, parent: str) -> dict[str, float]:
        votes = self._votes.get(child, {})
        against = sum(votes[other] for other in votes if self._conflict(parent, other))
        signals = {
            "votes for rivals": log1p(against),
            "votes the other way": log1p(self._votes.get(parent, {}).get(child, 0)),
        }
        if (claim := self._ledger.claims.get((child, parent))) and GIVEN in claim.names:
            signals[GIVEN] = 1 / (1 + against) ** 0.5
        if own := votes.get(parent):
            tally = self.tallies[child][parent]
            explicit = _explicit(tally)
            # To call Korda malware takes nothing from the plain word that it is a trojan.
            general = sum(votes.get(other, 0) for other in sorted(self._above[parent] - {parent}))
            total = sum(votes.values()) - general * (1 - 0.5 ** (explicit**2))
            signals |= {
                "votes": log1p(own),
                "explicit votes": log1p(explicit * own / tally.votes),
                "share of votes": own / max(1, total),
                "votes per mention": sqrt(self._rate(child, parent) * own / tally.votes),
                "uncontested": min(1, own) * (explicit > 0) * max(0, 1 - against),
            }
        return signals

    def overruled(self) -> dict[Pair, list[str]]:
        """Each claim, with the rivals that are said outright as often, and with more support."""
        found = defaultdict(list)
        for child, tallies in self.tallies.items():
            for (parent, own), (rival, theirs) in permutations(tallies.items(), 2):
                if _explicit(theirs) >= own.votes and self._conflict(parent, rival):
                    latest = max(filter(None, (own.last_stated, theirs.last_stated)))
                    ours, more = (tally.support(latest, self._half_life) for tally in (own, theirs))
                    if round(more - _CLEARLY_MORE * ours, 9) > 0:
                        found[child, parent].append(rival)
        return dict(found)

    def _rate(self, child: str, parent: str) -> float:
        """As it stood at the last vote, so that later silence does not count against a claim."""
        tally, rate = self._ledger.claims[child, parent].tally, 0.0
        if tally.last_published:
            mentions = self._ledger.profiles[child].documents_until(
                tally.last_published, self._half_life
            )
            rate = tally.support_then / max(tally.support_then, mentions)
        return max(rate, _OUTSIDE_RATE if tally.outside else 0)

    def _plain_share(self, child: str, parent: str) -> float:
        tallies = self.tallies.get(child, {})
        total = sum(tally.votes for tally in tallies.values())
        return tallies[parent].votes / total if parent in tallies else 0.0

    def _rough_ancestors(self) -> Mapping[str, set[str]]:
        """A first guess at the classes above each class, to tell rivals from finer types."""
        up: dict[str, tuple[float, str]] = {}
        for parent, children in self.likely.items():
            for child, strength in children.items():
                below = self.likely.get(child, {})
                if below.get(parent, 0) * len(below) < strength * len(children):
                    up[child] = max(up.get(child, (0, "")), (strength, parent))
        above: dict[str, set[str]] = defaultdict(lambda: {self._ledger.root})
        for term in up:
            step = term
            while step in up and (step := up[step][1]) not in above[term]:
                above[term].add(step)
        return above

    def _conflict(self, one: str, other: str) -> bool:
        return one != other and one not in self._above[other] and other not in self._above[one]

    def _effective_votes(self, child: str) -> dict[str, float]:
        """A claim loses votes as far as decay costs it its share among rivals, and no further."""
        tallies, votes = self.tallies[child], {}
        for parent, own in tallies.items():
            field = [own, *(t for other, t in tallies.items() if self._conflict(parent, other))]
            latest = max(tally.last_stated for tally in field if tally.last_stated)
            support = [tally.support(latest, self._half_life) for tally in field]
            total = sum(tally.votes for tally in field)
            votes[parent] = min(own.votes, round(total * support[0] / sum(support), 9))
        return votes

    def _veto(self, child: str, tally: Tally) -> str | None:
        if tally.denied:
            return "denied"
        return "lapsed" if self._has_lapsed(child, tally) else None

    def _has_lapsed(self, child: str, tally: Tally) -> bool:
        profile, last = self._ledger.profiles[child], tally.last_published
        if not (self._half_life and last and tally.votes >= _ROUTINE_VOTES):
            return False
        chances = max(tally.votes, profile.documents_until(last, None))
        rate, silence = tally.votes / chances, ((profile.last_seen or last) - last).days
        overdue = rate * (profile.documents - chances) >= _MISSED
        return rate >= _ROUTINE_RATE and overdue and silence > _SILENT_HALF_LIVES * self._half_life


def _explicit(tally: Tally) -> int:
    return sum(tally.patterns.get(pattern, 0) for pattern in _EXPLICIT)


def _by_name(signals: Mapping[str, float]) -> float:
    direct = ("head word", "ends in the name", "wordnet", GIVEN)
    return max(signals.get("in its definition", 0) / 2, *(signals.get(s, 0) for s in direct))
