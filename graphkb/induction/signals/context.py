"""The words that stand around the child and the parent."""

from functools import cache

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import FOR, Signal, loose
from graphkb.induction.subsumption import subsumption, weighted
from graphkb.vocabulary.matrices import dots
from graphkb.vocabulary.nearest import Floats, Rows

KIND = "context"


def _shared_contexts(c: Candidates) -> list[float]:
    contexts = cache(lambda term: weighted(c.ledger.profiles[term].contexts, c.half_life_days))
    return [subsumption(contexts(child), contexts(parent)) for child, parent in c.pairs]


def _used_like_its_kind(c: Candidates) -> Floats:
    """The cosine with the other members' summed usage, once what all terms share is removed."""
    usage, mentioned = c.company.usage, c.company.documents > 0
    typical = np.asarray(usage.sum(axis=0)) / max(1, mentioned.sum())
    as_all, common = usage @ typical, typical @ typical
    squares = (usage * usage).sum(axis=1) - 2 * as_all + common
    # A class's centre is its members' sum, less the typical usage for each that is mentioned.
    sums, seen = (c.members @ usage).sorted_indices(), c.members @ mentioned
    off = sums @ typical - seen * common
    lengths = (sums * sums).sum(axis=1) - seen * (2 * off + seen * common)

    def likeness(children: Rows, parents: Rows, inside: Floats) -> Floats:
        toward = dots(usage, children, sums, parents) - seen[parents] * as_all[children]
        toward, own = toward - off[parents], squares[children]
        size = np.sqrt(np.clip(lengths[parents] - inside * (2 * toward - own), 0, None))
        return np.asarray((toward - inside * own) / (size + 1) * mentioned[children])

    return c.among_members(likeness)


def _followed_by_the_head(c: Candidates) -> Floats:
    heads = [{f"+{h}": c.names.sharing_head[h] for h in found} for found in c.names.heads]
    counts = c.company.commonest(heads, c.children, c.parents)
    return np.asarray(np.sqrt(counts / (c.company.documents[c.children] + 1)))


SIGNALS = loose(
    Signal("shared contexts", KIND, FOR, _shared_contexts),
    Signal("used like its kind", KIND, FOR, _used_like_its_kind),
    Signal("followed by the head", KIND, FOR, _followed_by_the_head),
)
