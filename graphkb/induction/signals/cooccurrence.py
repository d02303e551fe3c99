"""The documents, sentences and lists that terms share."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.vocabulary.nearest import Floats, Rows

KIND = "co-occurrence"


def _mentioned_together(c: Candidates) -> Floats:
    """Against chance, among the documents that mention any term: the others say nothing."""
    documents = c.company.documents
    expected = documents[c.children] * documents[c.parents] / max(1, c.ledger.mentioning)
    together = c.company.with_term("=", c.children, c.parents)
    return np.asarray(np.tanh(np.log((together + 0.1) / (expected + 1)) / 3).clip(0))


def _share(c: Candidates, mark: str, of: Rows) -> Floats:
    return np.asarray(
        np.sqrt(c.company.with_term(mark, c.children, c.parents) / (c.company.documents[of] + 2))
    )


def _listed_with_its_kind(c: Candidates) -> Floats:
    sentences = c.company.sentences
    in_company = sentences.sum(axis=1) + 2

    def beside(children: Rows, members: Rows) -> Floats:
        counts = sentences[children] @ np.bincount(members, minlength=len(in_company))
        return np.asarray(counts / in_company[children])

    return c.among_members(beside)


def _cue_words(c: Candidates) -> Floats:
    cues = [{f"~{cue}": 1 for cue in entry.cues} for entry in c.names.entries]
    counts = c.company.commonest(cues, c.children, c.parents)
    return np.asarray(np.sqrt(counts / (c.company.documents[c.children] + 1)))


SIGNALS = [
    Signal("mentioned together", KIND, FOR, _mentioned_together),
    Signal("share of its documents", KIND, FOR, lambda c: _share(c, "=", c.children)),
    Signal("listed with its kind", KIND, FOR, _listed_with_its_kind),
    Signal("cue words", KIND, FOR, _cue_words),
    Signal("parent rare without it", KIND, AGAINST, lambda c: _share(c, "&", c.parents)),
    Signal("listed side by side", KIND, AGAINST, lambda c: _share(c, "|", c.children)),
]
