"""The spelling by which a discovered term is shown."""

from collections import Counter
from collections.abc import Mapping

from graphkb.language.lexicon import load_lexicon


def usual_spelling(written: Mapping[str, int]) -> str:
    """In the singular, and without the capitals that only a title or a sentence's start gave it."""
    counts = Counter[str]()
    for spelling, count in written.items():
        counts[_singular(spelling, written)] += count
    if any(" " in spelling for spelling in counts):  # and not as in a link, "the-orl-fever"
        counts = Counter({s: n for s, n in counts.items() if " " in s or s.count("-") < 2})
    common = {spelling: n for spelling, n in counts.items() if n >= counts.total() / 5} or counts
    return min(common, key=lambda s: (sum(not w.islower() for w in s.split()), -counts[s], s))


def _singular(spelling: str, written: Mapping[str, int]) -> str:
    *front, head = spelling.split()
    if not head.endswith("s"):
        return spelling
    if 10 * written.get(spelling[:-1], 0) > written[spelling] or (head[:-1].isupper() and head[2:]):
        return spelling[:-1]
    return " ".join([*front, load_lexicon().singular(head) if head.islower() else head])
