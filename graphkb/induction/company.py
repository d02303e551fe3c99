"""The company that terms keep in the documents, as matrices with a row for each term."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, count

import numpy as np
from scipy import sparse

from graphkb.induction.ledger import Ledger
from graphkb.vocabulary.matrices import filled, in_common, pair_matrix
from graphkb.vocabulary.nearest import Floats, Rows
from graphkb.vocabulary.ranking import highest

_COMMON_ENOUGH = 3  # terms that a word must stand beside, to say anything about likeness


class Company:
    """`Findings` and `Profile` say how links are written."""

    def __init__(self, ledger: Ledger) -> None:
        self._ids, self._proper = ledger.names.ids, ledger.names.proper
        profiles = [ledger.profiles[term] for term in self._ids]
        self.documents = np.array([profile.documents for profile in profiles], float)
        links = [profile.links for profile in profiles]
        # The first column stays empty, and stands for every link that no term has.
        self._column = column = defaultdict[str, int](count(1).__next__)
        starts = np.cumsum([0, *map(len, links)], dtype=np.int32)
        counts = chain.from_iterable(found.values() for found in links)
        self._counts = sparse.csr_array(
            (
                np.fromiter(counts, np.int32, starts[-1]),
                np.fromiter(map(column.__getitem__, chain.from_iterable(links)), np.int32),
                starts,
            ),
            (len(links), len(column) + 1),
        )
        self._counts.sort_indices()
        self._with_terms: dict[str, sparse.csr_array] = {}

    def _columns(self, links: Sequence[str]) -> sparse.csr_array:
        columns = np.array([self._column.get(link, 0) for link in links], np.int32)
        return self._counts[:, columns].sorted_indices()

    def with_terms(self, mark: str) -> sparse.csr_array:
        """How often each term has this kind of link to each other one."""
        if mark not in self._with_terms:
            self._with_terms[mark] = self._columns([mark + term for term in self._ids])
        return self._with_terms[mark]

    def _share_with(self, *links: str) -> Floats:
        """For each term, the part of its documents that give it the commonest of these links."""
        counts = self._columns(links).toarray().max(axis=1)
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
        column, most = self._column, np.zeros(len(children))
        known = ((n, k, s) for n, own in enumerate(links) for k, s in own.items() if k in column)
        theirs = pair_matrix(((n, column[k], s) for n, k, s in known), *self._counts.shape)
        for places, shares, counts in in_common(theirs, parents, self._counts, children):
            np.maximum.at(most, places, counts / shares)
        return most

    def partners(self, most: int) -> tuple[Rows, Rows]:
        """Terms, each with those most often in its sentences that are not much rarer."""
        terms, others, counts = filled(self.with_terms("&"))
        kept = self.documents[others] >= self.documents[terms] / 2
        return highest(terms[kept], others[kept], counts[kept], most)

    def associates(self, classes: Floats, most: int) -> tuple[Rows, Rows]:
        """Terms, each with those most at home in its documents, by how far each is a class."""
        terms, others, counts = filled(self.with_terms("="))
        pull = (counts * classes[others] / np.sqrt(self.documents + 1)[others]).round(9)
        kept = pull > 0
        return highest(terms[kept], others[kept], pull[kept], most)

    @cached_property
    def usage(self) -> sparse.csr_array:
        """Tf-idf of the words before and after each term, as unit rows."""
        usage = self._columns(sorted(k for k in self._column if k[0] in "+-"))
        spread = np.bincount(usage.indices, minlength=1)[usage.indices]
        weights = np.log(len(self._ids) / spread) * (spread >= _COMMON_ENOUGH)
        usage.data = np.sqrt(usage.data) * weights
        norms = np.sqrt((usage * usage).sum(axis=1)) + 1e-9
        return sparse.csr_array(sparse.diags_array(1 / norms) @ usage)
