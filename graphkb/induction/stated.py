"""What the documents state, with recent votes outweighing old ones among rivals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import permutations

from graphkb.induction.ledger import Ledger
from graphkb.induction.votes import Tally
from graphkb.model import GIVEN, Pair
from graphkb.model.settings import FAINTEST, decay

_EXPLICIT = ("is a", "appositive", "called", "definition")
_CLEARLY_MORE = 1.1
_TELLING = {"head word": 1, "ends in the name": 1, "wordnet": 1, GIVEN: 1, "in its definition": 0.5}
_OUTSIDE_RATE = 0.25  # votes per mention, for a text that has no mentions
# A label has lapsed if it came with a good part of the term's mentions, and is long overdue.
_ROUTINE_VOTES, _ROUTINE_RATE, _MISSED, _SILENT_HALF_LIVES = 5, 0.5, 10, 3


class Stated:
    """`likely` holds, for each parent, the children that direct evidence suggests, from 0 to 1.

    `votes` holds each child's, by parent, as far as decay has left them.
    """

    def __init__(self, ledger: Ledger, as_of: date, half_life_days: float | None) -> None:
        self._ledger, self._as_of, self._half_life = ledger, as_of, half_life_days
        row = ledger.names.row
        claims = {
            pair: claim
            for pair, claim in ledger.claims.items()
            if (claim.names or claim.tally.is_spoken_of) and pair[0] in row and pair[1] in row
        }
        self.pairs = sorted(claims, key=lambda pair: row[pair[0]] * len(row) + row[pair[1]])
        self.spoken_of = [pair for pair in self.pairs if claims[pair].tally.is_spoken_of]
        self.vetoes: dict[Pair, str] = dict.fromkeys(ledger.ruling.rejected, "rejected")
        self.tallies: dict[str, dict[str, Tally]] = defaultdict(dict)
        for pair in self.spoken_of:
            (child, parent), claim = pair, claims[pair]
            if GIVEN not in claim.names and (veto := self._veto(child, claim.tally)):
                self.vetoes.setdefault(pair, veto)
            if claim.tally.all_votes and pair not in self.vetoes:
                # What has no date is as old as the term, so that later news can overrule it.
                born = claim.tally.outside and ledger.profiles[child].first_seen
                self.tallies[child][parent] = claim.tally.with_outside(
                    born or as_of, as_of, half_life_days
                )
        self.likely: dict[str, dict[str, float]] = defaultdict(dict)
        for pair in self.pairs:
            child, parent = pair
            strength = max(self._plain_share(child, parent), _by_name(claims[pair].names))
            if strength and pair not in self.vetoes and child != ledger.root:
                self.likely[parent][child] = strength
        self._above = self._rough_ancestors()
        self.votes = {child: self._effective_votes(child) for child in self.tallies}

    def against(self, child: str, parents: Sequence[str]) -> list[float]:
        """For each of these, the child's votes for its rivals."""
        found = [0.0] * len(parents)
        for other, votes in self.votes[child].items():
            pairs = zip(found, parents, strict=True)
            found = [n + votes if self._conflict(parent, other) else n for n, parent in pairs]
        return found

    def explicit_votes(self, child: str, parent: str) -> float:
        return explicit(self.tallies[child][parent]) * self._left(child, parent)

    def share(self, child: str, parent: str) -> float:
        """To call Korda malware takes nothing from the word that it is a trojan."""
        votes, above = self.votes[child], self._above[parent] - {parent}
        return votes[parent] / max(1, sum(n for other, n in votes.items() if other not in above))

    def rate(self, child: str, parent: str) -> float:
        """Votes per mention, as at the last vote: later silence does not count against a claim."""
        tally, rate = self._ledger.claims[child, parent].tally, 0.0
        if tally.last_published and tally.last_stated:
            profile = self._ledger.profiles[child]
            mentions = profile.documents_until(tally.last_published, self._half_life)
            mentions *= decay(tally.last_stated, self._as_of, self._half_life)
            rate = tally.support / max(tally.support, mentions, FAINTEST)
        return max(rate, _OUTSIDE_RATE if tally.outside else 0) * self._left(child, parent)

    def overruled(self) -> dict[Pair, list[str]]:
        """Each claim, with the rivals that are said outright as often, and with more support."""
        found = defaultdict(list)
        for child, tallies in self.tallies.items():
            for (parent, own), (rival, theirs) in permutations(tallies.items(), 2):
                if explicit(theirs) >= own.votes and self._conflict(parent, rival):
                    ratio = theirs.support / max(own.support, FAINTEST)
                    if round(ratio, 9) > _CLEARLY_MORE:
                        found[child, parent].append(rival)
        return dict(found)

    def _left(self, child: str, parent: str) -> float:
        return self.votes[child][parent] / self.tallies[child][parent].votes

    def _plain_share(self, child: str, parent: str) -> float:
        tallies = self.tallies.get(child, {})
        if parent not in tallies:
            return 0.0
        return tallies[parent].votes / sum(tally.votes for tally in tallies.values())

    def _rough_ancestors(self) -> Mapping[str, set[str]]:
        """A first guess at the classes above each class, to tell rivals from finer types."""
        up: dict[str, tuple[float, int, str]] = {}
        for parent, children in self.likely.items():
            for child, strength in children.items():
                below = self.likely.get(child, {})
                if below.get(parent, 0) * len(below) < strength * len(children):
                    offer = strength, self._ledger.names.row[parent], parent
                    up[child] = max(up.get(child, offer), offer)
        above: dict[str, set[str]] = defaultdict(lambda: {self._ledger.root})
        for term in up:
            step = term
            while step in up and (step := up[step][2]) not in above[term]:
                above[term].add(step)
        return above

    def _conflict(self, one: str, other: str) -> bool:
        return one != other and one not in self._above[other] and other not in self._above[one]

    def _effective_votes(self, child: str) -> dict[str, float]:
        """A claim loses votes as far as decay costs it its share among rivals, and no further."""
        tallies, votes = self.tallies[child], {}
        for parent, own in tallies.items():
            field = [own, *(t for other, t in tallies.items() if self._conflict(parent, other))]
            share = own.support / max(sum(tally.support for tally in field), FAINTEST)
            votes[parent] = min(own.votes, round(share * sum(tally.votes for tally in field), 9))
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


def explicit(tally: Tally) -> int:
    """The votes that say so outright."""
    return sum(tally.patterns.get(pattern, 0) for pattern in _EXPLICIT)


def _by_name(signals: Mapping[str, float]) -> float:
    return max([n * _TELLING.get(signal, 0) for signal, n in signals.items()], default=0)
