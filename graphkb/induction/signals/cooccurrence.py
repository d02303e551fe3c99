"""The documents, sentences and lists that terms share."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal, loose
from graphkb.vocabulary.nearest import Floats, Rows

KIND = "co-occurrence"


def _with_a_class(c: Candidates) -> Floats:
    """Two single things that are often in the news together are rivals or partners, not kin."""
    return np.sqrt(c.as_a_class)[c.parents]


def _by_chance(c: Candidates) -> Floats:
    """Among the documents that mention any term: the others say nothing."""
    documents = c.company.documents
    return np.asarray(documents[c.children] * documents[c.parents] / max(1, c.ledger.mentioning))


def _mentioned_together(c: Candidates) -> Floats:
    together = c.cells(c.company.with_terms("="))
    return np.asarray(np.tanh(np.log((together + 0.1) / (_by_chance(c) + 1)) / 3).clip(0))


def _its_usual_class(c: Candidates) -> Floats:
    """Of the classes in the child's sentences, the one that is there most beyond chance."""
    together = c.cells(c.company.with_terms("&"))
    beyond = np.log((together + 0.5) / (_by_chance(c) + 0.5)).clip(0) * _share(c, "&", c.children)
    strength = beyond * c.as_a_class[c.parents]
    return np.asarray(strength / (c.rivalry.most(strength) + 0.2))


def _share(c: Candidates, mark: str, of: Rows) -> Floats:
    return np.asarray(np.sqrt(c.cells(c.company.with_terms(mark)) / (c.company.documents[of] + 2)))


def _listed_with_its_kind(c: Candidates) -> Floats:
    sentences = c.company.with_terms("&")
    in_company = sentences.sum(axis=1) + 2
    return np.asarray(c.cells(sentences @ c.members.T) / in_company[c.children])


def _cue_words(c: Candidates) -> Floats:
    cues = [{f"~{cue}": 1 for cue in entry.cues} for entry in c.names.entries]
    counts = c.company.commonest(cues, c.children, c.parents)
    return np.asarray(np.sqrt(counts / (c.company.documents[c.children] + 1)))


SIGNALS = loose(
    Signal("mentioned together", KIND, FOR, lambda c: _mentioned_together(c) * _with_a_class(c)),
    Signal("its usual class", KIND, FOR, lambda c: _its_usual_class(c) * _with_a_class(c)),
    Signal(
        "share of its documents", KIND, FOR, lambda c: _share(c, "=", c.children) * _with_a_class(c)
    ),
    Signal("listed with its kind", KIND, FOR, _listed_with_its_kind),
    Signal("cue words", KIND, FOR, _cue_words),
    Signal("parent rare without it", KIND, AGAINST, lambda c: _share(c, "&", c.parents)),
    Signal("listed side by side", KIND, AGAINST, lambda c: _share(c, "|", c.children)),
)
