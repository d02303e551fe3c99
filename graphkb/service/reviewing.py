"""Finds what most needs a person: contradictions, close calls and likely duplicates."""

from collections.abc import Iterator

import numpy as np

from graphkb.induction.ledger import Score
from graphkb.induction.tree import ancestors
from graphkb.language.spelling import key_of
from graphkb.results import Doubt, Edge
from graphkb.service.discovering import discoveries
from graphkb.store import ledger
from graphkb.store.history import Reader

_CLOSE = 0.08  # in confidence
_ALIKE = 0.93  # the cosine of two names


def review(reader: Reader) -> list[Doubt]:
    """The heaviest terms first. What a person has decided is not raised again."""
    found = _Review(reader)
    doubts = [
        *found.contradictions(),
        *found.challenges(),
        *found.close_calls(),
        *found.duplicates(),
    ]
    return sorted(doubts, key=lambda doubt: (-doubt.weight, doubt.term, doubt.kind))


class _Review:
    def __init__(self, reader: Reader) -> None:
        self._reader, tree = reader, reader.tree(None)
        self._ledger, self._parents = ledger.read(reader.tx, reader.state), tree.parents
        self._name = {entry.id: entry.name for entry in self._ledger.entries}
        edges = {edge.child: edge for edge in tree.edges}
        settled = self._ledger.ruling.pins
        self._curated = {child for child, _ in self._ledger.curated}
        self._open = {t: edges[n] for t, n in self._name.items() if n in edges and t not in settled}

    def contradictions(self) -> Iterator[Doubt]:
        claims = self._ledger.claims
        for (child, parent), claim in sorted(claims.items()):
            edge = self._open.get(child)
            if not edge or not edge.parent or self._name.get(parent) != edge.parent:
                continue
            reverse = claims[parent, child].tally.all_votes if (parent, child) in claims else 0
            quotes = self._reader.why(edge.child, None).quotes if claim.tally.doubts else ()
            against = sum(quote.stance in ("negated", "denied", "former") for quote in quotes)
            votes = claim.tally.all_votes
            if (against or reverse) and 4 * (against + reverse) >= votes:
                note = f"{votes} for, {against} against, {reverse} the other way round"
                yield Doubt("contradiction", edge.child, edge.parent, note, edge.weight)

    def challenges(self) -> Iterator[Doubt]:
        """Claims that would have placed a term, had the starting taxonomy not done so."""
        threshold = self._reader.state.settings.threshold
        for (child, parent), score in sorted(self._ledger.scores.items()):
            edge, name = self._open.get(child), self._name.get(parent)
            votes = self._ledger.claims[child, parent].tally.all_votes
            if child not in self._curated or not (edge and name and votes) or score.veto:
                continue
            if score.confidence >= threshold and name not in ancestors(edge.child, self._parents):
                note = f"{votes} for it, but the starting taxonomy has {edge.parent}"
                yield Doubt("contradiction", edge.child, name, note, edge.weight)

    def close_calls(self) -> Iterator[Doubt]:
        threshold = self._reader.state.settings.threshold
        for (child, parent), score in sorted(self._ledger.scores.items()):
            edge, name = self._open.get(child), self._name.get(parent)
            if not edge or not name or score.veto or child in self._curated:
                continue
            if note := self._closeness(edge, name, score, threshold):
                yield Doubt("close call", edge.child, name, note, edge.weight)

    def _closeness(self, edge: Edge, parent: str, score: Score, threshold: float) -> str | None:
        if parent == edge.parent or not edge.parent:
            outcome = "just placed" if edge.parent else "left unplaced"
            near = abs(score.confidence - threshold) < _CLOSE
            return f"confidence {score.confidence:.2f}, {outcome}" if near else None
        rival = score.confidence >= threshold and parent not in ancestors(edge.child, self._parents)
        if rival and score.confidence > (edge.confidence or 0) - _CLOSE:
            return f"{score.confidence:.2f}, against {edge.confidence:.2f} for {edge.parent}"
        return None

    def duplicates(self) -> Iterator[Doubt]:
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
        if self._reader.state.settings.discover:
            pairs |= self._doubted_by_discovery()
        for pair, note in pairs.items():
            if len(pair) == 2 and pair <= self._open.keys():
                edges = (self._open[term] for term in pair)
                light, heavy = sorted(edges, key=lambda edge: (edge.weight, edge.child))
                if light.parent != heavy.child and heavy.parent != light.child:
                    yield Doubt("duplicate", light.child, heavy.child, note, light.weight)

    def _doubted_by_discovery(self) -> dict[frozenset[str], str]:
        ids = {s: entry.id for entry in self._ledger.entries for s in entry.spellings}
        return {
            frozenset(ids.get(found.name_of(row), "") for row in pair): note
            for found in discoveries(self._reader.tx, self._reader.state)
            for pair, note in sorted(found.variants.doubts.items())
        }
