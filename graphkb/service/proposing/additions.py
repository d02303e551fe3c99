"""New terms and aliases: discovery finds them, and the taxonomy's own method places them."""

from collections.abc import Iterator, Sequence
from datetime import date
from math import log1p

from graphkb.induction.ledger import Ledger
from graphkb.language.spelling import stems
from graphkb.model import Entry, Term
from graphkb.model.progress import Progress
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.results import Proposal
from graphkb.runtime.encoder import encoder_path
from graphkb.service.discovering import open_stock
from graphkb.service.extracting import tally_unread
from graphkb.service.proposing.kept import Kept, proposal_id
from graphkb.service.proposing.quoting import Draft, most_telling
from graphkb.service.proposing.trial import Trial
from graphkb.service.staging import fetch_models
from graphkb.service.workers import Workers
from graphkb.store import documents, turnover
from graphkb.store.turnover import Filed
from graphkb.vocabulary import index
from graphkb.vocabulary.counts import Tables, summed
from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.newcomers import Newcomers

_PARTS = 32  # tables that are summed at once
_ESTABLISHED = 20  # documents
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
        texts = documents.paged_texts(tx, versions)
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
        kept, own = self._kept, {entry.id for entry in self._kept.own}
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
            trial = Trial(kept, ledger, listed, as_of, self._filed, self._workers)
        for entry in (e for e in trial.entries if e.id not in own and e.name in found):
            _, chance, grounds = found[entry.name]
            (parent, confidence), filed = trial.place(entry.id), trial.mentioning[entry.id]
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
