"""The default method's candidates, and the numbers that the linear model scores them by."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from math import log1p

import numpy as np

from graphkb.induction.company import Company
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.names import Floats, Rows
from graphkb.induction.stated import Stated
from graphkb.induction.subsumption import subsumption, weighted
from graphkb.induction.table import Table
from graphkb.induction.weights import SIGNALS
from graphkb.model import GIVEN, Pair
from graphkb.model.settings import Settings

_NEAREST, _NEAREST_CLASSES, _LARGEST_CLASSES = 8, 6, 12
_MEMBER = 0.3  # the strength from which a likely child stands for its class
_TAKEN_AS_GIVEN = frozenset({"head word", "ends in the name", "wordnet", "contains the name"})
_CLASS = 3  # likely children
_NO_CLAIM = Claim()


def candidate_signals(ledger: Ledger, settings: Settings) -> Table:
    return _Tabulator(ledger, settings).table()


class _Tabulator:
    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        self.ledger, self.names, self.settings = ledger, ledger.names, settings
        self.stated, self.company = Stated(ledger, settings.half_life_days), Company(ledger)
        self.size = np.array([sum(self.stated.likely.get(t, {}).values()) for t in self.names.ids])
        # In a short list, being a term's nearest says little, and direct evidence is seldom chance.
        self.few = max(0.0, 1 - log1p(len(self.names.ids)) / 5)
        self.given = ledger.given
        self.contexts = cache(
            lambda t: weighted(ledger.profiles[t].contexts, settings.half_life_days)
        )

    def table(self) -> Table:
        ids, root = self.names.ids, self.names.row[self.ledger.root]
        found = sorted(self._candidates().items())
        rows = [(c, parent) for parent, below in found for c in sorted(below - {parent, root})]
        children, parents = np.array(rows, int).reshape(-1, 2).T
        pairs = [(ids[child], ids[parent]) for child, parent in rows]
        values = np.zeros((len(pairs), len(SIGNALS)))
        _fill(values, self._of_all_pairs(pairs, children, parents))
        for parent, start, size in zip(
            *np.unique(parents, return_index=True, return_counts=True), strict=True
        ):
            block = slice(start, start + size)
            _fill(values[block], self._among_members(children[block], parent))
        for n, pair in enumerate(pairs):
            for name, value in self._of_the_pair(*pair):
                values[n, SIGNALS[name].column] = value
        # Moving a whole class takes more than a stray sentence.
        firm = [SIGNALS[name].column for name in ("votes", "head word", "wordnet")]
        doubt = (1 - values[:, firm] @ [0.5, 1, 1]).clip(0) * (parents != root)
        _fill(values, {"class below a class": np.log1p(self.size[children]) * doubt})
        used = np.array([self.settings.uses(signal.kind) for signal in SIGNALS.values()])
        # Rounded twice, so that noise in the last digits cannot tip a half.
        values = (values * used).round(9).round(2) + 0.0
        return Table(pairs, values, self.stated.vetoes, self.stated.overruled())

    def _candidates(self) -> dict[int, set[int]]:
        """Each parent's candidate children. All pairs are never scored."""
        row, everyone = self.names.row, np.arange(len(self.names.ids))
        children = defaultdict(set)
        for stated_child, stated_parent in self.stated.pairs:
            children[row[stated_parent]].add(row[stated_child])
        classes = np.flatnonzero(self.size >= 1)
        largest = classes[np.argsort(-self.size[classes].round(9), kind="stable")]
        shared = [*largest[:_LARGEST_CLASSES].tolist(), row[self.ledger.root]]
        closest = list(self.names.closest(everyone, classes, _NEAREST_CLASSES))
        for child, similar in enumerate(self.names.nearest):
            near = (*similar[:_NEAREST], *closest[child], *self.company.partners(child))
            for parent in (*shared, *near):
                if self.names.entries[child].origin == "listed" and not self.names.contrast(
                    child, parent
                ):
                    children[parent].add(child)
        for child in np.flatnonzero(self.names.origin == "kind").tolist():
            children[row[self.ledger.root]].add(child)
        return {p: {c for c in found if self._may_join(c, p)} for p, found in children.items()}

    def _may_join(self, child: int, parent: int) -> bool:
        """A discovered term needs a sentence or a rule behind it, and stays on its side."""
        names, origin = self.names, self.names.entries[child].origin
        claim = self.ledger.claims.get((names.ids[child], names.ids[parent]), _NO_CLAIM)
        if names.ids[child] in self.given:  # a guess must not undo what a person has arranged
            return GIVEN in claim.names or claim.tally.is_spoken_of
        if origin == "listed":
            return True
        if (origin == "apart") != (names.origin[parent] == "apart"):
            return False
        if origin == "apart" and self.size[child] >= _CLASS:
            return False  # the other classes stand side by side
        by_name = not {"head of its own name", "wordnet"}.isdisjoint(claim.names)
        stated = claim.tally.is_spoken_of and not names.proper[parent]
        return by_name or stated or names.ids[parent] == self.ledger.root

    def _of_all_pairs(self, pairs: list[Pair], children: Rows, parents: Rows) -> dict[str, Floats]:
        names, likely = self.names, self.stated.likely
        own = np.array([likely[p].get(c, 0.0) if p in likely else 0.0 for c, p in pairs])
        by_name = {
            (p, c)
            for (c, p), claim in self.ledger.claims.items()
            if not _TAKEN_AS_GIVEN.isdisjoint(claim.names)
        }
        reversed_ = np.array([pair in by_name for pair in pairs], bool)
        below_root = parents == names.row[self.ledger.root]
        ranks = np.array(list(map(names.rank, children.tolist(), parents.tolist())), float)
        return {
            "names say the reverse": reversed_,
            "prior": np.ones(len(pairs)),
            "found as a kind": (names.origin[children] == "kind") * below_root,
            "parent's children": np.log1p((self.size[parents] - own).clip(0)),
            "its own children": np.log1p(self.size[children]),
            "class below the root": np.log1p(self.size[children]) * below_root,
            "few terms to choose from": self.few * (own > 0) * ~reversed_,
            "longer name": (names.length[children] - names.length[parents]).clip(-2, 2) / 2,
            "parent is a name": names.proper[parents],
            "similar name": names.pairwise_similarity(children, parents),
            "among the nearest": ranks**-0.5 * (1 - self.few),
            **self.company.of_pairs(children, parents),
        }

    def _among_members(self, children: Rows, parent: int) -> dict[str, Floats]:
        """How each child compares with the parent's other likely children, if it has any."""
        names, likely = self.names, self.stated.likely.get(self.names.ids[parent], {})
        members = sorted(names.row[term] for term, strength in likely.items() if strength > _MEMBER)
        if not members:
            return {}
        holders = Counter(head for member in members for head in names.heads[member])
        group = set(members)
        same_head = [
            any(holders.get(head, 0) > (c in group) for head in names.heads[c])
            for c in children.tolist()
        ]
        return {
            "named like its kind": names.mean_of_two_closest(children, np.array(members)),
            "same head as its kind": np.array(same_head, float),
            **self.company.among_members(children, members),
        }

    def _of_the_pair(self, child: str, parent: str) -> Iterable[tuple[str, float]]:
        if claim := self.ledger.claims.get((child, parent)):
            yield from claim.names.items()
            if claim.tally.doubts and not claim.tally.all_votes:
                yield "only doubted", 1.0
        yield from self.stated.signals(child, parent).items()
        if contexts := self.contexts(child):
            yield "shared contexts", subsumption(contexts, self.contexts(parent))


def _fill(values: Floats, columns: Mapping[str, Floats]) -> None:
    for name, column in columns.items():
        values[:, SIGNALS[name].column] = column
