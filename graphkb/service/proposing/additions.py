"""New terms and aliases: discovery finds them, and the taxonomy's own method places them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from math import log1p

from graphkb.induction import default, posting
from graphkb.induction.ledger import Ledger, Score
from graphkb.induction.signals import SIGNALS
from graphkb.induction.tree import ancestors
from graphkb.induction.weights import shipped_weights
from graphkb.language.spelling import stems
from graphkb.model import Entry, Term
from graphkb.model.progress import Progress
from graphkb.model.settings import THRESHOLDS
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.results import Proposal
from graphkb.runtime.encoder import encoder_path
from graphkb.service.discovering import open_stock
from graphkb.service.proposing.kept import Kept, proposal_id
from graphkb.service.proposing.quoting import Draft, most_telling
from graphkb.service.staging import fetch_models, tally_unread
from graphkb.service.vocabulary import Matching
from graphkb.service.workers import Workers
from graphkb.store import claims, documents, turnover
from graphkb.store.turnover import Due, Filed
from graphkb.vocabulary import index
from graphkb.vocabulary.counts import Tables, summed
from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.newcomers import Newcomers
from graphkb.vocabulary.preparation import prepare, settled

_PAGE, _PARTS = 200, 32  # documents that are fetched at once, and tables that are summed at once
_ESTABLISHED = 20  # documents
_WORTH_A_LOOK = 0.15  # the confidence from which a class is named, and not the root
_LEAST_SCORE = 0.1


class Additions:
    def __init__(
        self, kept: Kept, filed: Sequence[Filed], workers: Workers, progress: Progress
    ) -> None:
        self._kept, self._workers, self._progress = kept, workers, progress
        self._filed, settings = {d.version: d for d in filed}, kept.state.settings
        fetch_models(progress)
        knowledge = Knowledge(encoder_path(progress) if settings.uses("similarity") else None)
        tables = self._tables()
        with progress.task("Looking for new terms"):
            self._found = Newcomers(kept.own, tables, knowledge)
        gone = (kept.entries[term] for term in kept.ruling.gone if term in kept.entries)
        self._gone = {stems(spelling) for entry in gone for spelling in entry.spellings}

    def _tables(self) -> Tables:
        """Only a taxonomy that discovers its terms has the counts of its phrases."""
        tx, state, versions = self._kept.tx, self._kept.state, list(self._filed)
        if state.settings.discover and state.extractor_version == EXTRACTOR_VERSION:
            return open_stock(tx, state.settings).counts.tables()
        pages = (versions[at : at + _PAGE] for at in range(0, len(versions), _PAGE))
        texts = (pair for page in pages for pair in documents.texts(tx, page).items())
        parts: list[Tables] = []
        with self._progress.task("Reading the stored documents", len(versions)) as advance:
            for keys, tables in self._workers.run(tally_unread, texts):
                parts = [summed([*parts, tables])] if parts[_PARTS:] else [*parts, tables]
                advance(len(keys))
        return summed(parts)

    def aliases(self) -> Iterator[Draft]:
        kept = self._kept
        for owner, spelling, chance, count, grounds in self._found.aliases:
            term, sought = kept.own[owner], Entry(spelling, origin="kind", id="alias")
            if stems(spelling) in self._gone or kept.is_dismissed(
                "alias", term.spellings, [spelling]
            ):
                continue
            holding = turnover.holding(kept.tx, index.concerned([], [sought]))
            proposal = Proposal(
                proposal_id("alias", term.name, spelling), "alias", term.name,
                aliases=(spelling,), old_parent=kept.name(kept.parents.get(term.id)),
                score=chance * _standing(count), documents=count, reason=grounds,
            )  # fmt: skip
            filed = [self._filed[version] for version in holding if version in self._filed]
            yield Draft(proposal, sought, term, most_telling(filed, term.id))

    def terms(self, ledger: Ledger, as_of: date) -> Iterator[Draft]:
        """The `ledger` is used up."""
        kept, own = self._kept, {entry.id: entry for entry in self._kept.own}
        found = {
            new.term.name: new
            for new in self._found.terms
            if stems(new.term.name) not in self._gone
            and not kept.is_dismissed("new term", new.term.spellings)
        }
        if not found:
            return
        listed = [*kept.listed, *(Term(name, new.term.aliases) for name, new in found.items())]
        with self._progress.task("Placing the new terms"):
            trial = _Trial(kept, ledger, listed, as_of, self._filed, self._workers)
        for entry in (e for e in trial.ledger.entries if e.id not in own and e.name in found):
            _, chance, grounds = found[entry.name]
            (parent, confidence), filed = trial.place(entry.id, own), trial.mentioning[entry.id]
            score = chance * _standing(len(filed)) * (0.7 + 0.3 * confidence)
            proposal = Proposal(
                proposal_id("new term", entry.name), "new term", entry.name, parent.name,
                entry.aliases, score=score, documents=len(filed),
                reason="; ".join(filter(None, (grounds, _about_its_place(confidence)))),
            )  # fmt: skip
            if score >= _LEAST_SCORE:
                yield Draft(proposal, entry, parent, most_telling(filed, entry.id, parent.id))


def _standing(count: int) -> float:
    """A name that few documents use is less worth a place."""
    return 0.4 + 0.6 * min(1, log1p(count) / log1p(_ESTABLISHED)) if count else 0


def _about_its_place(confidence: float) -> str:
    return (
        f"the parent has a confidence of {confidence:.2f}"
        if confidence
        else "no class below the root is likely"
    )


class _Trial:
    """The steps of a revision in which these terms were listed, with nothing written."""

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
        entries, names = prepare(wanted, settings, given=json.loads(state.given), before=before)
        self.ledger = ledger = replace(ledger, entries=entries)
        state = replace(state, settings=settings, weights=weights)
        changes, _ = Matching(kept.tx, state, Due([], []), workers).contributions(before, entries)
        posting.post_mentions(ledger, changes)
        cast = claims.read_ballots(kept.tx, posting.restated(changes))
        posting.post_votes(ledger, changes, cast, as_of, settings.half_life_days)
        posting.post_names(ledger, names)
        scores = default.weigh(ledger, as_of, settings, weights)
        self._scores: dict[str, dict[str, Score]] = defaultdict(dict)
        for (child, parent), score in scores.items():
            if not score.veto:
                self._scores[child][parent] = score
        eligible = [
            p for p, s in scores.items() if s.confidence >= settings.threshold and not s.veto
        ]
        self._parents = default.choose(ledger, scores, eligible, settings.threshold)
        changed = {change.version: change.after for change in changes}
        self.mentioning: dict[str, list[Filed]] = defaultdict(list)
        for version, document in filed.items():
            findings = changed.get(version, document.findings)
            for term in findings.mentions if findings else ():
                self.mentioning[term].append(document._replace(findings=findings))

    def place(self, term: str, own: Mapping[str, Entry]) -> tuple[Entry, float]:
        """Always below one of the owner's terms, so that no proposal depends on another."""
        root, scores = self.ledger.root, self._scores[term]
        classes = {p: s.confidence for p, s in scores.items() if p in own and p != root}
        chosen = next((p for p in ancestors(term, self._parents) if p in own), root)
        if chosen != root and chosen in classes:
            return own[chosen], classes[chosen]
        best = max(classes, key=lambda p: (classes[p], own[p].name), default=root)
        return (
            (own[best], classes[best]) if classes.get(best, 0) >= _WORTH_A_LOOK else (own[root], 0)
        )
