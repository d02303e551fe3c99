"""The company that terms keep in the documents, as matrices with a row for each term."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from scipy import sparse

from graphkb.induction.ledger import Ledger
from graphkb.vocabulary.nearest import Floats, Rows

_PARTNERS = 6
_COMMON_ENOUGH = 3  # terms that a word must stand beside, to say anything about likeness


class Company:
    """`Findings` and `Profile` say how links are written."""

    def __init__(self, ledger: Ledger) -> None:
        self._ids, self._proper = ledger.names.ids, ledger.names.proper
        profiles = [ledger.profiles[term] for term in self._ids]
        self.documents = np.array([profile.documents for profile in profiles], float)
        links = [profile.links for profile in profiles]
        # The last column stays empty, and stands for every link that no term has.
        self._column = {link: n for n, link in enumerate(sorted(set().union(*links)))}
        self._counts = sparse.csr_array(
            (
                np.fromiter(chain.from_iterable(found.values() for found in links), float),
                np.fromiter(map(self._column.__getitem__, chain.from_iterable(links)), int),
                np.cumsum([0, *map(len, links)]),
            ),
            (len(links), len(self._column) + 1),
        )
        self._counts.sort_indices()

    def _columns(self, links: Sequence[str]) -> Rows:
        return np.array([self._column.get(link, len(self._column)) for link in links], int)

    def _cells(self, rows: Rows, columns: Rows) -> Floats:
        return np.asarray(self._counts[rows, columns]) if len(rows) else np.zeros(0)

    def with_term(self, mark: str, children: Rows, parents: Rows) -> Floats:
        """How often each child has this kind of link to the parent in the same place."""
        return self._cells(children, self._columns([mark + term for term in self._ids])[parents])

    def _share_with(self, *links: str) -> Floats:
        """For each term, the part of its documents that give it the commonest of these links."""
        counts = self._counts[:, self._columns(links)].max(axis=1).toarray().ravel()
        return np.asarray(counts / (self.documents + 1))

    @cached_property
    def as_a_name(self) -> Floats:
        """Near 1 for a term that the documents only ever write as the name of one thing."""
        # A capital at the start of a sentence says nothing, but one in the list does.
        name, word = np.maximum(self._share_with("#name"), self._proper / 20), self.as_a_word
        return np.asarray(
            (name / (name + 5 * word + 1e-9)) * self.documents / (self.documents + 0.5)
        )

    @cached_property
    def as_a_word(self) -> Floats:
        return self._share_with("#word", "#plural")

    @cached_property
    def as_a_class(self) -> Floats:
        """How often each is in the plural, or follows "other"."""
        return self._share_with("#plural", "-other")

    def commonest(
        self, links: Sequence[Mapping[str, int]], children: Rows, parents: Rows
    ) -> Floats:
        """Each term has `links`, each shared among so many. How often has a child its parent's?"""
        most = np.zeros(len(children))
        for n in range(max(map(len, links), default=0)):
            nth = [list(found.items())[n] if n < len(found) else ("", 1) for found in links]
            columns, shares = self._columns([k for k, _ in nth]), np.array([s for _, s in nth])
            (having,) = (columns[parents] < len(self._column)).nonzero()
            counts = self._cells(children[having], columns[parents[having]])
            most[having] = np.maximum(most[having], counts / shares[parents[having]])
        return most

    @cached_property
    def sentences(self) -> sparse.csr_array:
        """The documents in which two terms share a sentence."""
        return self._counts[:, self._columns([f"&{term}" for term in self._ids])]

    def partners(self, child: int) -> list[int]:
        """The terms most often in its sentences, among those that are not much rarer."""
        cells = slice(*self.sentences.indptr[child : child + 2])
        found = zip(
            (-self.sentences.data[cells]).tolist(),
            self.sentences.indices[cells].tolist(),
            strict=True,
        )
        floor = self.documents[child] / 2
        return [term for _, term in sorted(found) if self.documents[term] >= floor][:_PARTNERS]

    @cached_property
    def _shared(self) -> sparse.csr_array:
        return self._counts[:, self._columns([f"={term}" for term in self._ids])]

    def associates(self, child: int, classes: Floats) -> list[int]:
        """The terms in its documents that are most at home there, by how far each is a class."""
        cells = slice(*self._shared.indptr[child : child + 2])
        terms = self._shared.indices[cells]
        pull = self._shared.data[cells] * classes[terms] / np.sqrt(self.documents[terms] + 1)
        found = sorted(zip((-pull).round(9).tolist(), terms.tolist(), strict=True))
        return [term for strength, term in found[:_PARTNERS] if strength]

    @cached_property
    def usage(self) -> sparse.csr_array:
        """Tf-idf of the words before and after each term, as unit rows."""
        usage = self._counts[:, self._columns([k for k in self._column if k[0] in "+-"])]
        usage.sort_indices()
        spread = np.bincount(usage.indices, minlength=1)[usage.indices]
        weights = np.log(len(self._ids) / spread) * (spread >= _COMMON_ENOUGH)
        usage.data = np.sqrt(usage.data) * weights
        norms = np.sqrt((usage * usage).sum(axis=1)) + 1e-9
        return sparse.csr_array(sparse.diags_array(1 / norms) @ usage)
