"""Places new terms by the taxonomy's own method, on the side."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from graphkb.induction import default, posting
from graphkb.induction.ledger import Ledger, Score
from graphkb.induction.signals import SIGNALS
from graphkb.induction.weights import shipped_weights
from graphkb.model import Entry, Term
from graphkb.model.settings import THRESHOLDS
from graphkb.service.proposing.kept import Kept
from graphkb.service.vocabulary import Matching
from graphkb.service.workers import Workers
from graphkb.store import claims, given
from graphkb.store.turnover import Due, Filed
from graphkb.vocabulary.preparation import prepare, settled
from graphkb.vocabulary.starting import given_edges

_WORTH_A_LOOK = 0.1  # the confidence from which a class is named, and not the root


class Trial:
    """The steps of a revision in which these terms were listed, with nothing written.

    Only the owner's terms can be parents. So no proposal depends on another, and a vague phrase
    that nobody will accept draws no term to itself.
    """

    def __init__(
        self, kept: Kept, ledger: Ledger, listed: Sequence[Term], as_of: date,
        filed: Mapping[str, Filed], workers: Workers,
    ) -> None:  # fmt: skip
        state, before = kept.state, ledger.entries
        settings = replace(
            state.settings, discover=False, method="default", threshold=THRESHOLDS["default"]
        )
        fitting = state.own_weights and state.weights.keys() == SIGNALS.keys()
        weights = state.weights if fitting else shipped_weights(settings)
        wanted = settled(listed, kept.known.all, kept.ruling)
        edges = given_edges(given.edges(kept.tx), kept.listed, wanted, kept.ruling)
        entries, names = prepare(wanted, settings, given=edges, before=before)
        self._root, self._own = ledger.root, {entry.id: entry for entry in kept.own}
        self.entries = [replace(entry, guesses=self._among_own(entry)) for entry in entries]
        ledger = replace(ledger, entries=self.entries)
        state = replace(state, settings=settings, weights=weights)
        changes, _ = Matching(kept.tx, state, Due([], []), workers).contributions(before, entries)
        posting.post_mentions(ledger, changes)
        cast = claims.read_ballots(kept.tx, posting.restated(changes))
        posting.post_votes(ledger, changes, cast, as_of, settings.half_life_days)
        posting.post_names(ledger, names)
        self._via = {
            term: {other: chance for other, chance in above.items() if other not in self._own}
            for term, above in _classes(entries, ledger).items()
        }
        ledger.claims = {p: claim for p, claim in ledger.claims.items() if p[1] in self._own}
        scores = default.weigh(ledger, as_of, settings, weights)
        self._scores: dict[str, dict[str, Score]] = defaultdict(dict)
        for (child, parent), score in scores.items():
            if parent in self._own and parent != self._root and not score.veto:
                self._scores[child][parent] = score
        changed = {change.version: change.after for change in changes}
        self.mentioning: dict[str, list[Filed]] = defaultdict(list)
        for version, document in filed.items():
            findings = changed.get(version, document.findings)
            for term in findings.mentions if findings else ():
                self.mentioning[term].append(document._replace(findings=findings))

    def _among_own(self, entry: Entry) -> tuple[tuple[str, float], ...]:
        guesses = [(parent, chance) for parent, chance in entry.guesses if parent in self._own]
        whole = sum(chance for _, chance in guesses)
        return tuple((parent, chance / whole) for parent, chance in guesses)

    def place(self, term: str) -> tuple[Entry, float]:
        """Its likeliest direct parent with the confidence, or else the root with 0.

        If that is in doubt, it may go where another new term goes that it is a kind of.
        """
        found = [self._best(term)]
        if found[0][1] < THRESHOLDS["default"]:
            above = ((self._best(other), chance) for other, chance in self._via[term].items())
            found += [(parent, sure * chance) for (parent, sure), chance in above]
        parent, confidence = max(found, key=lambda each: (each[1], each[0].name))
        return (parent, confidence) if confidence >= _WORTH_A_LOOK else (self._own[self._root], 0)

    def _best(self, term: str) -> tuple[Entry, float]:
        scores, own = self._scores[term], self._own
        best = max(scores, key=lambda parent: (scores[parent].share, own[parent].name), default="")
        return (own[best], scores[best].confidence) if best else (own[self._root], 0)


def _classes(entries: Sequence[Entry], ledger: Ledger) -> dict[str, dict[str, float]]:
    """How likely each term is to be below others, by their names or by the sentences."""
    found = defaultdict(dict, {entry.id: dict(entry.guesses) for entry in entries})
    for (child, parent), claim in ledger.claims.items():
        if votes := claim.tally.votes:
            found[child][parent] = max(found[child].get(parent, 0), votes / (votes + 1))
    return found
