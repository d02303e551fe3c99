"""Finds what most needs a person: doubtful edges, unplaced terms and likely duplicates."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log1p

import numpy as np

from graphkb.induction.ledger import Score
from graphkb.induction.table import merits_of
from graphkb.induction.tree import ancestors
from graphkb.language.spelling import key_of
from graphkb.model import Entry
from graphkb.results import Doubt, Edge
from graphkb.store import ledger
from graphkb.store.history import Reader
from graphkb.vocabulary.entries import Directory

_CLOSE = 0.08  # in share
_SETTLED = 0.1  # the chance that an answer helps, below which nobody is asked
_SAME = "same as "  # begins the dismissal of a duplicate
_ALIKE = 0.93  # the cosine of two names
# How much an answer helps, beside the mending of a false edge.
_FINER, _PLACED, _CONTRADICTED, _MERGED = 0.25, 0.5, 0.75, 0.6

Twins = Mapping[frozenset[str], str]  # pairs of ids, each with a note


def review(reader: Reader) -> list[Doubt]:
    """Where an answer helps most comes first. What a person has decided is not raised again."""
    return _doubts(_Review(reader), None)


def review_all(reader: Reader, twins: Twins | None = None) -> tuple[list[Doubt], list[Doubt]]:
    """The doubts, and the other edges that no person has settled, the least sure first."""
    doubts = _doubts(found := _Review(reader), twins)
    return doubts, found.others({doubt.term for doubt in doubts if doubt.kind != "duplicate"})


def _doubts(found: "_Review", twins: Twins | None) -> list[Doubt]:
    contradicted = [*found.contradictions(), *found.challenges()]
    known = {doubt.term for doubt in contradicted}
    gains = [
        *((_CONTRADICTED, doubt) for doubt in contradicted),
        *((gain, doubt) for gain, doubt in found.uncertain() if doubt.term not in known),
        *((_MERGED, doubt) for doubt in found.duplicates(twins)),
    ]
    # An answer about a class moves its members too.
    ranked = ((-gain * (1 + log1p(found.below[d.term]) / 20), d) for gain, d in gains)
    order = sorted(ranked, key=lambda r: (r[0], -r[1].weight, r[1].term, r[1].kind))
    return [doubt for _, doubt in order]


def doubted_by_discovery(reader: Reader, entries: Sequence[Entry]) -> dict[frozenset[str], str]:
    if not reader.state.settings.discover:
        return {}
    from graphkb.service.discovering import discoveries

    ids = {s: entry.id for entry in entries for s in entry.spellings}
    return {
        frozenset(ids.get(found.name_of(row), "") for row in pair): note
        for found in discoveries(reader.tx, reader.state)
        for pair, note in sorted(found.variants.doubts.items())
    }


class _Review:
    def __init__(self, reader: Reader) -> None:
        self._reader, tree = reader, reader.tree(None)
        self._ledger = ledger.read(reader.tx, reader.state, profiles=False)
        self._parents = tree.parents
        self._name = {entry.id: entry.name for entry in self._ledger.entries}
        edges = {edge.child: edge for edge in tree.edges}
        self.below = Counter(a for term in self._parents for a in ancestors(term, self._parents))
        settled = self._ledger.ruling.pins
        self._curated = {child for child, _ in self._ledger.curated}
        self._open = {t: edges[n] for t, n in self._name.items() if n in edges and t not in settled}

    def others(self, raised: set[str]) -> list[Doubt]:
        edges = (e for e in self._open.values() if e.parent and e.child not in raised)
        return [
            Doubt("edge", e.child, e.parent or "", f"confidence {e.confidence or 0:.2f}", e.weight)
            for e in sorted(edges, key=lambda e: (e.confidence or 0, -e.weight, e.child))
        ]

    def contradictions(self) -> Iterator[Doubt]:
        claims = self._ledger.claims
        for (child, parent), claim in sorted(claims.items()):
            edge = self._open.get(child)
            if not edge or not edge.parent or self._name.get(parent) != edge.parent:
                continue
            reverse = claims[parent, child].tally.all_votes if (parent, child) in claims else 0
            against = self._against(child, parent) if claim.tally.doubts else 0
            votes = claim.tally.all_votes
            if (against or reverse) and 4 * (against + reverse) >= votes:
                note = f"{votes} for, {against} against, {reverse} the other way round"
                yield Doubt("contradiction", edge.child, edge.parent, note, edge.weight)

    def _against(self, child: str, parent: str) -> int:
        (row,) = self._reader.tx.run("read/denials", child=child, parent=parent)
        return int(row["denials"])

    def challenges(self) -> Iterator[Doubt]:
        """Claims that would have placed a term, had the starting taxonomy not done so."""
        for (child, parent), score in sorted(self._ledger.scores.items()):
            edge, name = self._open.get(child), self._name.get(parent)
            votes = self._ledger.claims[child, parent].tally.all_votes
            if child not in self._curated or not (edge and name and votes) or score.veto:
                continue
            if self._merit(score) > 0 and name not in ancestors(edge.child, self._parents):
                note = f"{votes} for it, but the starting taxonomy has {edge.parent}"
                yield Doubt("contradiction", edge.child, name, note, edge.weight)

    def _merit(self, score: Score) -> float:
        return float(merits_of(np.array(score.signals), self._reader.state.weights))

    def uncertain(self) -> Iterator[tuple[float, Doubt]]:
        """Each with the chance that an answer mends something, by how much that is worth."""
        scores: dict[str, dict[str, Score]] = defaultdict(dict)
        for (child, parent), score in self._ledger.scores.items():
            if parent in self._name and not score.veto:
                scores[child][self._name[parent]] = score
        for term, edge in self._open.items():
            own = scores[term].pop(edge.parent or "", None)
            rival = max(sorted(scores[term]), key=lambda p: scores[term][p].share, default=None)
            if own and term not in self._curated:
                gain = 1 - own.confidence + _FINER * max(0, own.confidence - own.share)
                if gain > _SETTLED:
                    yield gain, _about(edge, own, rival, scores[term])
            elif not edge.parent:
                note = (
                    f"its likeliest parent, at {scores[term][rival].confidence:.2f}"
                    if rival
                    else "no parent is likely"
                )
                yield _PLACED, Doubt("unplaced", edge.child, rival or "", note, edge.weight)

    def duplicates(self, twins: Twins | None) -> Iterator[Doubt]:
        names, spelled, pairs = self._ledger.names, dict[str, str](), {}
        for row, entry in enumerate(names.entries):
            for spelling in entry.spellings:
                first = spelled.setdefault("".join(key_of(spelling)), entry.id)
                pairs[frozenset({first, entry.id})] = f"both are spelled {spelling!r}"
            for near in names.nearest[row][:1]:
                if names.similarity(np.array([row]), np.array([near]))[0, 0] > _ALIKE:
                    pairs.setdefault(
                        frozenset({entry.id, names.ids[near]}), "their names are alike"
                    )
        pairs |= doubted_by_discovery(self._reader, names.entries) if twins is None else twins
        apart = self._told_apart()
        for pair, note in pairs.items():
            if len(pair) == 2 and pair <= self._open.keys():
                edges = (self._open[term] for term in pair)
                light, heavy = sorted(edges, key=lambda edge: (edge.weight, edge.child))
                are_kin = light.parent == heavy.child or heavy.parent == light.child
                if not (are_kin or pair in apart):
                    yield Doubt("duplicate", light.child, heavy.child, note, light.weight)

    def _told_apart(self) -> set[frozenset[str]]:
        """By any spelling, so that a change of name does not raise a pair again."""
        said = [d for d, *_ in self._ledger.ruling.dismissals if d.other.startswith(_SAME)]
        terms = Directory(self._ledger.entries if said else ())
        pairs = ((d.term, d.other.removeprefix(_SAME)) for d in said)
        return {frozenset(e.id for s in pair for e in terms.answering_to(s)[:1]) for pair in pairs}


def _about(edge: Edge, own: Score, rival: str | None, rivals: dict[str, Score]) -> Doubt:
    if rival and rivals[rival].share > own.share - _CLOSE:
        note = f"{rivals[rival].confidence:.2f}, against {own.confidence:.2f} for {edge.parent}"
        return Doubt("close call", edge.child, rival, note, edge.weight)
    note = f"confidence {own.confidence:.2f}" + (f"; else perhaps {rival}" if rival else "")
    return Doubt("doubtful", edge.child, edge.parent or "", note, edge.weight)
