"""The company that a term keeps: other terms, the words beside it, and cues near it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from graphkb.language.spelling import key_of_passage, plurals, singulars, stem
from graphkb.model import Entry
from graphkb.vocabulary.matching import Mention

_AND = re.compile(r",? (?:and|or) |, ")
_CROWD = 60  # terms in one sentence, past which they are only a list
_BEFORE, _AFTER = 5, 8  # words within which a cue counts


def cue_forms(entries: Iterable[Entry]) -> dict[str, str]:
    cues = sorted({cue for entry in entries for cue in entry.cues})
    return {form: cue for cue in cues for form in (cue, *plurals(cue))}


def links_of(
    sentences: Iterable[tuple[str, Sequence[Mention]]], cues: Mapping[str, str]
) -> dict[str, list[str]]:
    """Each link counts once for a document. `Findings` says how they are written."""
    links: dict[str, set[str]] = defaultdict(set)
    for sentence, mentions in sentences:
        terms = {mention.term for mention in mentions}
        for one, other in pairwise(mentions):
            if one.term != other.term and _AND.fullmatch(sentence, one.end, other.start):
                links[one.term].add(f"|{other.term}")
                links[other.term].add(f"|{one.term}")
        for start, end, term in mentions:
            before = key_of_passage(sentence[max(0, start - 50) : start])[-_BEFORE:]
            after = key_of_passage(sentence[end : end + 70])[:_AFTER]
            found = links[term]
            if 1 < len(terms) <= _CROWD:
                found.update(f"&{other}" for other in terms if other != term)
            if before and not before[-1].isdigit():
                found.add(f"-{stem(before[-1])}")
            if after and not after[0].isdigit():
                found.add(f"+{stem(after[0])}")
            found.update(_written(sentence[start:end], at_the_start=not before))
            for word in cues.keys() & before + after:
                found.add(f"~{cues[word]}")
    return {term: sorted(found) for term, found in links.items()}


@lru_cache(50_000)
def _written(mention: str, *, at_the_start: bool) -> tuple[str, ...]:
    """A class is written in lower case, and often in the plural. A single thing is neither."""
    last = mention.split()[-1]
    if last.islower() or (mention.split()[0].islower() and not at_the_start):
        return ("#word", "#plural") if singulars(last) else ("#word",)
    if last[:-1].isupper() and last.endswith("s"):
        return ("#plural",)
    return () if at_the_start and last == mention and last.istitle() else ("#name",)
