"""Runs graphkb's extraction once for a corpus, and its induction many times, in memory.

Fitting and ablations need hundreds of trees. They get them here from the package's own functions,
with numpy in the place of the Cypher updates. tests/store/test_judging.py checks that both agree.
"""

import hashlib
import pickle
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np
from corpora import Corpus, read_documents
from loky import get_reusable_executor

import graphkb
from graphkb.corpus import read_terms
from graphkb.corpus.golds import read_gold
from graphkb.induction.gold import Gold
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.paper import filter_and_prune, new_relations
from graphkb.induction.signals import candidate_signals
from graphkb.induction.table import Table
from graphkb.induction.tree import choose_parents
from graphkb.induction.votes import ballot_of, tally
from graphkb.model import Document, Entry, Findings, Pair, Term
from graphkb.model.progress import QUIET
from graphkb.model.settings import Settings, decay
from graphkb.runtime import paths
from graphkb.vocabulary.entries import with_root
from graphkb.vocabulary.extraction import Extractor
from graphkb.vocabulary.preparation import prepare

_BY_WORDNET = ("wordnet", "word inclusion", "in its definition")


@dataclass(frozen=True)
class Extracted:
    """The first entry is the root."""

    entries: tuple[Entry, ...]
    names: Mapping[Pair, Mapping[str, float]]
    found: Sequence[tuple[date, Findings]]
    gold: Gold

    @cached_property
    def last(self) -> date:
        return max((day for day, _ in self.found), default=date.min)

    def ledger(self, settings: Settings) -> Ledger:
        entries = self.entries
        if not settings.uses("similarity"):
            entries = tuple(replace(entry, vector=b"") for entry in entries)
        if not settings.uses("wordnet"):
            entries = tuple(replace(entry, cues=()) for entry in entries)
        ledger, ballots = Ledger(entries[0].id, entries), defaultdict(list)
        for pair, signals in self.names.items():
            kept = {
                s: v for s, v in signals.items() if settings.uses("wordnet") or s not in _BY_WORDNET
            }
            ledger.claims[pair] = Claim(kept)
        for n, (day, findings) in enumerate(self.found):
            ledger.count(day, findings)
            for s in findings.statements if settings.uses("patterns") else ():
                said = s if settings.uses("sentence-dates") else s._replace(date=day)
                ballots[s.child, s.parent].append(ballot_of(said, day, str(n), findings.outside))
        for pair, cast in ballots.items():
            ledger.claims[pair].tally = tally(cast, settings.half_life_days)
        return ledger

    def table(self, settings: Settings) -> Table:
        """For the paper method, all documents are one batch, as in its section 5.2."""
        if settings.method == "paper":
            return self.batches([self.last], settings)[self.last]
        return candidate_signals(self.ledger(settings), settings)

    def batches(self, days: Sequence[date], settings: Settings) -> dict[date, Table]:
        """The paper method's new relations on each day, from the documents since the last."""
        ledger = replace(self, found=[]).ledger(settings)
        ledger.documents = len(self.found)
        return {
            day: new_relations(
                ledger, [f for f in self.found if since < f[0] <= day], day, settings
            )
            for since, day in zip([date.min, *days], days, strict=False)
        }

    def with_document_dates(self) -> "Extracted":
        found = [
            (day, replace(f, statements=tuple(s._replace(date=day) for s in f.statements)))
            for day, f in self.found
        ]
        return replace(self, found=found)


def default_tree(table: Table, weights: Mapping[str, float], threshold: float) -> dict[str, str]:
    confidence = (1 / (1 + np.exp(-table.values @ list(weights.values())))).round(6)
    rows = zip(table.pairs, confidence.tolist(), strict=True)
    eligible = {p: c for p, c in rows if c >= threshold and p not in table.vetoes}
    return choose_parents(table.contenders(eligible), table.margins())


def paper_tree(
    root: str, batches: Mapping[date, Table], weights: Mapping[str, float], settings: Settings
) -> dict[Pair, float]:
    """Algorithm 1, once for each batch."""
    tree: dict[Pair, float] = {}
    for (day, table), since in zip(batches.items(), [date.min, *batches], strict=False):
        left = decay(since, day, settings.half_life_days)
        graph = {pair: w * (1 if pair[1] == root else left) for pair, w in tree.items()}
        for pair, score in zip(table.pairs, table.values @ list(weights.values()), strict=True):
            if score > settings.threshold:
                graph[pair] = graph.get(pair, 0) + score
        kept = [pair for pair, w in graph.items() if w >= settings.threshold or pair[1] == root]
        tree = filter_and_prune(graph, kept, root)
    return tree


def extract(
    terms: Sequence[Term], documents: Sequence[Document], edges: Sequence[Pair], settings: Settings,
    coarse: Sequence[str] = (),
) -> Extracted:  # fmt: skip
    entries, names = prepare(terms, Settings(None), QUIET)
    found = _findings(Extractor(tuple(entries), settings), documents)
    ids = {entry.name: entry.id for entry in entries}
    gold = Gold(((ids[c], ids[p]) for c, p in edges), (ids[child] for child in coarse))
    return Extracted(tuple(entries), names, found, gold)


def load(corpus: Corpus, settings: Settings) -> Extracted:
    terms = with_root(read_terms(corpus.terms), corpus.root)
    documents = read_documents(corpus.documents) if corpus.documents.exists() else []
    rows = read_gold(corpus.gold)
    edges = [(row.child, row.parent) for row in rows]
    return extract(terms, documents, edges, settings, [r.child for r in rows if r.coarse])


def _findings(extractor: Extractor, documents: Sequence[Document]) -> list[tuple[date, Findings]]:
    """Kept in the cache for as long as the inputs and the extracting code stay the same."""
    package = Path(graphkb.__file__).parent
    sources = sorted(
        p for d in ("evidence", "language", "temporal") for p in package.glob(f"{d}/*.py")
    )
    texts = [(d.published, d.title, d.text) for d in documents]
    inputs = repr((extractor.entries, extractor.settings.date_rule, texts)).encode()
    key = hashlib.sha256(inputs + b"".join(path.read_bytes() for path in sources)).hexdigest()
    file = paths.cache() / "benchmarks" / f"{key[:20]}.pickle"
    if file.exists():
        return list(pickle.loads(file.read_bytes()))
    batches = [documents[at : at + 300] for at in range(0, len(documents), 300)]
    pool = get_reusable_executor(env={"OMP_NUM_THREADS": "1"}).map if len(batches) > 2 else map
    findings = (each for batch in pool(extractor, batches) for each in batch)
    found = [(d.published, each) for d, each in zip(documents, findings, strict=True)]
    if len(batches) > 2:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(found))
    return found
