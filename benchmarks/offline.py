"""Matches a corpus once, and induces its tree many times, as fits and ablations need.

Each tree comes from the package's own methods, with their Cypher, in a transaction that is rolled
back. Only the documents are not stored.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from corpora import Corpus, cached, read_documents

from graphkb.corpus import read_terms
from graphkb.corpus.golds import read_gold
from graphkb.induction import posting
from graphkb.induction.default import all_signals
from graphkb.induction.gold import Gold
from graphkb.induction.ledger import Contribution, Ledger
from graphkb.induction.paper import new_relations
from graphkb.induction.table import Table
from graphkb.model import Document, Entry, Findings, Pair, Term, Text
from graphkb.model.settings import Settings
from graphkb.service import methods
from graphkb.service.workers import Workers
from graphkb.store import terms as stored_terms
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.vocabulary.entries import with_root
from graphkb.vocabulary.findings import Finder
from graphkb.vocabulary.identity import identified
from graphkb.vocabulary.inclusion import BY_WORDNET
from graphkb.vocabulary.placement import network, with_guesses
from graphkb.vocabulary.preparation import Vocabulary, described, prepare, signs_of
from graphkb.vocabulary.ruling import Ruling

_WORTH_KEEPING = 600  # documents


@dataclass(frozen=True)
class Extracted:
    vocabulary: Vocabulary
    found: Sequence[tuple[date, Findings]]
    gold: Gold
    ruling: Ruling = field(default_factory=Ruling)

    @cached_property
    def last(self) -> date:
        return max((day for day, _ in self.found), default=date.min)

    def _changes(self, settings: Settings) -> list[Contribution]:
        def kept(day: date, findings: Findings) -> Findings:
            said = findings.statements if settings.uses("patterns") else ()
            dated = (s if settings.uses("sentence-dates") else s._replace(date=day) for s in said)
            return replace(findings, statements=tuple(dated))

        return [Contribution(str(n), d, None, kept(d, f)) for n, (d, f) in enumerate(self.found)]

    def ledger(self, settings: Settings) -> Ledger:
        """As a build with these settings would have it at its end."""
        entries, names = self.vocabulary
        if not settings.guesses:
            entries = [replace(entry, guesses=()) for entry in entries]
        if not settings.uses("similarity"):
            entries = [replace(entry, vector=b"", near=()) for entry in entries]
        if not settings.uses("wordnet"):
            entries = [replace(entry, cues=()) for entry in entries]
            names = {p: {s: names[p][s] for s in names[p] if s not in BY_WORDNET} for p in names}
        ledger, changes = (
            Ledger(entries[0].id, entries, ruling=self.ruling),
            self._changes(settings),
        )
        posting.post_names(ledger, names)
        posting.post_mentions(ledger, changes)
        posting.post_votes(ledger, changes, {}, self.last, settings.half_life_days)
        return ledger

    def guessed_by(self, model: Path, settings: Settings) -> "Extracted":
        """With the guesses of another placement model than the shipped one."""

        def guess() -> list[Entry]:
            signs = signs_of(described(entries, settings, before=entries), settings)
            return with_guesses(entries, signs, network.load(model))

        entries, names = self.vocabulary
        inputs = repr((entries, settings.uses("wordnet"))).encode() + model.read_bytes()
        guessed = cached(inputs, ["language/*", "vocabulary/*", "vocabulary/placement/*"], guess)
        return replace(self, vocabulary=Vocabulary(guessed, names))

    def table(self, settings: Settings) -> Table:
        """For the paper method, all documents are one batch, as in its section 5.2."""
        if settings.method == "paper":
            return new_relations(self.ledger(settings), self.found, self.last, settings)
        return all_signals(self.ledger(settings), self.last, settings)

    def default_tree(
        self, database: Database, settings: Settings, weights: Mapping[str, float]
    ) -> dict[str, str]:
        with self._scratch(database, settings, weights) as (tx, state):
            return dict(methods.by_default(tx, state, self.ledger(settings), self.last).parents)

    def paper_tree(
        self, database: Database, settings: Settings, weights: Mapping[str, float],
        days: Sequence[date],
    ) -> dict[str, str]:  # fmt: skip
        """Algorithm 1, once on each day, with the documents since the last."""
        ledger, changes = self.ledger(settings), self._changes(settings)
        with self._scratch(database, settings, weights) as (tx, state):
            for day in days:
                batch = [c for c in changes if (state.as_of or date.min) < c.published <= day]
                tx.scope["as_of"] = day
                _, tree = methods.by_the_paper(tx, state, ledger, day, batch)
                state = replace(state, as_of=day)
        return dict(list(tree))

    @contextmanager
    def _scratch(
        self, database: Database, settings: Settings, weights: Mapping[str, float]
    ) -> Iterator[tuple[Transaction, State]]:
        root = self.vocabulary.entries[0]
        state = State("~offline", "offline", root.name, root.id, settings, weights, 0)
        with database.rehearsal() as view:
            tx = view.write(lambda tx: tx, **state.scope)
            stored_terms.write(tx, self.vocabulary.entries)
            yield tx, state


def extract(
    terms: Sequence[Term], documents: Sequence[Document], edges: Sequence[Pair], settings: Settings,
    coarse: Sequence[str] = (),
) -> Extracted:  # fmt: skip
    vocabulary = prepare(identified(terms, ()), Settings(None))
    found = _findings(Finder(vocabulary.entries, settings, with_contexts=True), documents)
    ids = {entry.name: entry.id for entry in vocabulary.entries}
    gold = Gold(((ids[c], ids[p]) for c, p in edges), (ids[child] for child in coarse))
    return Extracted(vocabulary, found, gold)


def load(corpus: Corpus, settings: Settings) -> Extracted:
    terms = with_root(read_terms(corpus.terms), corpus.root)
    documents = read_documents(corpus.documents) if corpus.documents.exists() else []
    rows = read_gold(corpus.gold)
    edges = [(row.child, row.parent) for row in rows]
    return extract(terms, documents, edges, settings, [r.child for r in rows if r.coarse])


def _findings(finder: Finder, documents: Sequence[Document]) -> list[tuple[date, Findings]]:
    def find() -> list[tuple[date, Findings]]:
        with Workers() as workers:
            batches = workers.run(finder, ((d.published, Text(d)) for d in documents))
            return [pair for batch in batches for pair in zip(*batch, strict=True)]

    if len(documents) < _WORTH_KEEPING:
        return find()
    texts = [(d.published, d.title, d.text) for d in documents]
    inputs = repr((finder.entries, finder.settings.date_rule, texts)).encode()
    return cached(inputs, ["language/*", "reading/*", "temporal/*", "vocabulary/*"], find)
