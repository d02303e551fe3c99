"""Signals from the company that terms keep in the documents."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from graphkb.induction.ledger import Ledger
from graphkb.induction.names import Floats, Rows

_PARTNERS = 6
_COMMON_ENOUGH = 3  # terms that a word must stand beside, to say anything about likeness


class Company:
    def __init__(self, ledger: Ledger) -> None:
        self._names, self._total = ledger.names, max(1, ledger.documents)
        profiles = [ledger.profiles[term] for term in self._names.ids]
        self._links = [profile.links for profile in profiles]
        self.documents = np.array([profile.documents for profile in profiles], float)
        row = self._names.row
        self._sentences = [
            {row[key[1:]]: n for key, n in links.items() if key[0] == "&" and key[1:] in row}
            for links in self._links
        ]
        self._in_company = np.array([sum(found.values()) for found in self._sentences])
        self._usage = self._usage_vectors()
        typical = np.asarray(self._usage.sum(axis=0)) / max(1, (self.documents > 0).sum())
        self._typical, squares = typical, (self._usage * self._usage).sum(axis=1)
        self._own = squares - 2 * (self._usage @ typical) + typical @ typical

    def partners(self, child: int) -> list[int]:
        """The terms most often in its sentences, among those that are not much rarer."""
        found, floor = self._sentences[child], self.documents[child] / 2
        common = [term for term in found if self.documents[term] >= floor]
        return sorted(common, key=lambda term: (-found[term], term))[:_PARTNERS]

    def of_pairs(self, children: Rows, parents: Rows) -> dict[str, Floats]:
        """For each child, with the parent in the same place."""
        names, own, theirs = self._names, self.documents[children], self.documents[parents]
        pairs = [
            (self._links[c], p) for c, p in zip(children.tolist(), parents.tolist(), strict=True)
        ]

        def count(mark: str) -> Floats:
            keys = [mark + term for term in names.ids]
            return np.array([links.get(keys[parent], 0) for links, parent in pairs], float)

        def most(shares: Sequence[Mapping[str, int]]) -> Floats:
            """The commonest of each parent's links, each shared out among so many terms."""
            found = (
                max([0, *(links.get(k, 0) / n for k, n in shares[p].items())]) for links, p in pairs
            )
            return np.fromiter(found, float)

        cues = most([{f"~{cue}": 1 for cue in entry.cues} for entry in names.entries])
        heads = most([{f"+{h}": names.sharing_head[h] for h in found} for found in names.heads])
        together, expected = count("="), own * theirs / self._total
        return {
            "mentioned together": np.tanh(np.log((together + 0.1) / (expected + 1)) / 3).clip(0),
            "share of its documents": np.sqrt(together / (own + 2)),
            "parent rare without it": np.sqrt(count("&") / (theirs + 2)),
            "listed side by side": np.sqrt(count("|") / (own + 2)),
            "cue words": np.sqrt(cues / (own + 1)),
            "followed by the head": np.sqrt(heads / (own + 1)),
        }

    def among_members(self, children: Rows, members: Sequence[int]) -> dict[str, Floats]:
        """For some children of one parent. `members` are the parent's likely children."""
        group, sentences = set(members), (self._sentences[child] for child in children.tolist())
        beside = [sum(map(found.__getitem__, found.keys() & group)) for found in sentences]
        return {
            "listed with its kind": np.array(beside) / (self._in_company[children] + 2),
            "used like its kind": self._likeness(children, members),
        }

    def _usage_vectors(self) -> sparse.csr_array:
        """Tf-idf of the words before and after each term, as unit rows."""
        cells = [
            (t, k, n)
            for t, links in enumerate(self._links)
            for k, n in links.items()
            if k[0] in "+-"
        ]
        column = {word: n for n, word in enumerate(sorted({word for _, word, _ in cells}))}
        rows = np.array([term for term, _, _ in cells], int)
        columns = np.array([column[word] for _, word, _ in cells], int)
        spread = np.bincount(columns)[columns]
        values = np.sqrt([n for _, _, n in cells]) * np.log(len(self._links) / spread)
        shape = len(self._links), len(column)
        usage = sparse.csr_array((values * (spread >= _COMMON_ENOUGH), (rows, columns)), shape)
        usage.sort_indices()
        norms = np.sqrt((usage * usage).sum(axis=1)) + 1e-9
        return sparse.csr_array(sparse.diags_array(1 / norms) @ usage)

    def _likeness(self, children: Rows, members: Sequence[int]) -> Floats:
        """The cosine with the other members' summed usage, once what all terms share is removed."""
        seen = [member for member in members if self.documents[member]]
        if not seen:
            return np.zeros(len(children))
        typical, own = self._typical, self._own[children]
        centre = np.ones(len(seen)) @ self._usage[seen] - len(seen) * typical
        toward = self._usage[children] @ centre - typical @ centre
        inside = np.isin(children, seen)
        size = np.sqrt(np.clip(centre @ centre - inside * (2 * toward - own), 0, None))
        return np.asarray((toward - inside * own) / (size + 1) * (self.documents[children] > 0))
