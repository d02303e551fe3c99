"""What the documents' sentences state."""

import numpy as np

from graphkb.induction.candidates import Candidates
from graphkb.induction.signals.signal import AGAINST, FOR, Signal
from graphkb.vocabulary.nearest import Floats

KIND = "patterns"


def _per_mention(c: Candidates) -> Floats:
    return np.sqrt(c.rate)


def _uncontested(c: Candidates) -> Floats:
    return np.asarray(c.votes.clip(max=1) * (c.explicit > 0) * (1 - c.against).clip(0))


def _the_other_way(c: Candidates) -> Floats:
    votes = c.stated.votes
    return np.log1p(c.column(((p, k), n) for k in votes for p, n in votes[k].items()))


def _only_doubted(c: Candidates) -> Floats:
    tallies = ((pair, c.ledger.claims[pair].tally) for pair in c.stated.spoken_of)
    return c.column((pair, 1.0) for pair, tally in tallies if tally.doubts and not tally.all_votes)


SIGNALS = [
    Signal("votes", KIND, FOR, lambda c: np.log1p(c.votes)),
    Signal("explicit votes", KIND, FOR, lambda c: np.log1p(c.explicit)),
    Signal("share of votes", KIND, FOR, lambda c: c.share_of_votes),
    Signal("votes per mention", KIND, FOR, _per_mention),
    Signal("uncontested", KIND, FOR, _uncontested),
    Signal("stated plainly", KIND, FOR, lambda c: c.told * (c.explicit > 0)),
    Signal("votes for rivals", KIND, AGAINST, lambda c: np.log1p(c.against)),
    Signal("votes the other way", KIND, AGAINST, _the_other_way),
    Signal("only doubted", KIND, AGAINST, _only_doubted),
]
