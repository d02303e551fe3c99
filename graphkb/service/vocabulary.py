"""A revision's vocabulary, and what its documents contribute under it. Nothing is written here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from graphkb.induction.ledger import Contribution, Ledger
from graphkb.induction.weights import needs_contexts
from graphkb.model import Entry, Findings, Term
from graphkb.model.progress import QUIET
from graphkb.reading.annotation import EXTRACTOR_VERSION
from graphkb.service.tallies import Tallies, few
from graphkb.service.workers import Workers
from graphkb.store import documents, given, terms, turnover
from graphkb.store.catalog import State
from graphkb.store.database import Transaction
from graphkb.store.turnover import Due, Filed
from graphkb.vocabulary import index
from graphkb.vocabulary.counts import Tables
from graphkb.vocabulary.discovery.counting import tally
from graphkb.vocabulary.discovery.stock import Stock
from graphkb.vocabulary.findings import Finder
from graphkb.vocabulary.preparation import Vocabulary, fingerprint, prepare, settled
from graphkb.vocabulary.starting import given_edges


@dataclass(frozen=True)
class Matching:
    tx: Transaction
    state: State
    due: Due
    workers: Workers
    tallies: Tallies = field(default_factory=Tallies)

    @property
    def is_upgrade(self) -> bool:
        """Whether all that was counted and found before is to be worked out anew."""
        return self.state.extractor_version != EXTRACTOR_VERSION

    def vocabulary(self, ledger: Ledger, stock: Callable[[], Stock]) -> Vocabulary | None:
        """None if it stays as it is."""
        state, settings = self.state, self.state.settings
        news = settings.discover and any(not d.outside for side in self.due for d in side)
        if not (news or self.is_upgrade or state.decided != state.revised_with):
            return None
        base = listed = given.listed(self.tx)
        if settings.discover:
            base = self._discovered(base, ledger.ruling.concerned, stock())
        wanted = settled(base, terms.read(self.tx).all, ledger.ruling)
        if fingerprint(wanted) == state.vocabulary:
            return None
        edges = given_edges(given.edges(self.tx), listed, wanted, ledger.ruling)
        return prepare(wanted, settings, QUIET, edges, ledger.entries)

    def _discovered(self, listed: list[Term], decided: Sequence[Entry], stock: Stock) -> list[Term]:
        leaving, arriving = self.due
        if self.is_upgrade:
            leaving, arriving = [], [*turnover.counted(self.tx), *arriving]
        sides = (
            {d.version: d.published for d in side if not d.outside} for side in (arriving, leaving)
        )
        after = partial(turnover.counted_after, self.tx)
        stock.turn_over(
            next(sides), next(sides), self._tallied, (lambda _: []) if self.is_upgrade else after
        )
        return stock.terms(listed, decided)

    def _tallied(self, versions: Sequence[str]) -> list[Tables]:
        early, left = self.tallies.take(versions)
        counted = self.workers.run(tally, documents.paged_texts(self.tx, left))
        return few(chain(early, (tables for _, tables in counted)))

    def contributions(
        self, before: Sequence[Entry], after: Sequence[Entry]
    ) -> tuple[list[Contribution], set[str]]:
        """Those that change, and the documents that had to be matched for that."""
        settings, vocabulary = self.state.settings, fingerprint(after)
        finder = Finder(after, settings, needs_contexts(settings, self.state.weights))
        earlier, found = self._concerned(before, after), dict[str, Findings]()
        unmatched = [*earlier, *(d for d in self.due.arriving if d.matched_with != vocabulary)]
        for keys, findings in self.workers.run(
            finder, documents.paged_texts(self.tx, [d.version for d in unmatched])
        ):
            found.update(zip(keys, findings, strict=True))
        changes = [
            *(Contribution(d.version, d.published, d.findings, None) for d in self.due.leaving),
            *(Contribution(d.version, d.published, d.findings, found[d.version]) for d in earlier),
            *(
                Contribution(d.version, d.published, None, found.get(d.version, d.findings))
                for d in self.due.arriving
            ),
        ]
        return [change for change in changes if change.is_a_change], set(found)

    def _concerned(self, before: Sequence[Entry], after: Sequence[Entry]) -> list[Filed]:
        """The counted documents that the new vocabulary may match differently."""
        if self.is_upgrade:
            return turnover.counted(self.tx)
        if before is after or not self.state.revision:
            return []
        return turnover.counted(self.tx, turnover.holding(self.tx, index.concerned(before, after)))
