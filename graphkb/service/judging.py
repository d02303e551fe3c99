"""Measures a stored taxonomy against a gold, and fits weights on one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from statistics import fmean

from graphkb.corpus.golds import read_gold, read_trend
from graphkb.errors import InputError
from graphkb.induction.gold import Gold, top_terms
from graphkb.induction.tree import ancestors
from graphkb.model import Entry
from graphkb.results import Evaluation, Measure, Moment
from graphkb.store import ledger as ledgers
from graphkb.store import turnover
from graphkb.store.history import Reader
from graphkb.vocabulary.entries import Directory


def evaluate(
    reader: Reader, gold_file: Path, trend_file: Path | None, moment: Moment
) -> Evaluation:
    tree, naming = reader.tree(moment), _Naming(reader.known.all, lambda entry: entry.name)
    gold, parents = naming.gold(gold_file), tree.parents
    depths = [1 + sum(a != tree.top for a in ancestors(edge.child, parents)) for edge in tree.edges]
    ever = reader.edges_ever(tree.revision)
    top = _top_terms(reader, trend_file, naming) if trend_file else None
    return Evaluation(
        as_of=tree.as_of,
        terms=len(tree.edges),
        mean_depth=round(fmean(depths or [0]), 2),
        greatest_depth=max(depths, default=0),
        edges=gold.edges(parents),
        ancestors=gold.ancestor_pairs(parents),
        true_edges=gold.true_share(parents),
        obsolete=round(1 - len(parents) / ever, 3) if ever else 0.0,
        top_terms=top,
        unknown_terms=tuple(sorted(naming.unknown)),
    )


def fit(reader: Reader, gold_file: Path) -> dict[str, float]:
    from graphkb.induction.default import all_signals
    from graphkb.induction.fitting import Example, fit_default, fit_paper
    from graphkb.induction.paper import new_relations
    from graphkb.induction.weights import shipped_weights

    settings, as_of = reader.state.settings, reader.revision(None).as_of
    ledger = ledgers.read(reader.tx, reader.state)
    gold = _Naming(ledger.entries, lambda entry: entry.id).gold(gold_file)
    if settings.method == "default":
        example = Example(all_signals(ledger, as_of, settings), gold)
        return fit_default([example], start=shipped_weights(settings))
    batch = [(d.published, d.findings) for d in turnover.counted(reader.tx) if d.findings]
    return fit_paper(
        [Example(new_relations(ledger, batch, as_of, settings), gold)], settings.threshold
    )


def _top_terms(reader: Reader, trend_file: Path, naming: "_Naming") -> Measure:
    wanted: dict[date, set[str]] = defaultdict(set)
    for day, term in read_trend(trend_file):
        wanted[day].add(naming(term))
    first = reader.revisions()[0].as_of
    trees = {day: reader.tree(day) for day in wanted if day >= first}
    return top_terms(wanted, {d: {e.child: e.weight for e in t.edges} for d, t in trees.items()})


class _Naming:
    """Gives a gold's spellings as the taxonomy's terms, and keeps those that it lacks."""

    def __init__(self, entries: Sequence[Entry], label: Callable[[Entry], str]) -> None:
        self._directory, self._label = Directory(entries), label
        self.unknown: set[str] = set()

    def __call__(self, spelling: str) -> str:
        found = self._directory.answering_to(spelling)
        if len(found) == 1:
            return self._label(found[0])
        self.unknown.add(spelling)
        return spelling

    def gold(self, file: Path) -> Gold:
        rows = read_gold(file, self._directory.answering_to)
        gold = Gold(
            [(self(row.child), self(row.parent)) for row in rows],
            [self(row.child) for row in rows if row.coarse],
        )
        if self.unknown >= {row.child for row in rows}:
            raise InputError(f"No child in {file} is a term of this taxonomy. Check the two names.")
        return gold
