"""Syntactic contextual subsumption: a parent does what its child does, and more."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date

from graphkb.model.settings import decay

Contexts = Mapping[tuple[str, str, int], int]  # verb, object and ordinal day, with a count


def weighted(contexts: Contexts, half_life_days: float | None) -> dict[str, float]:
    """Each verb, alone and with its object. Age counts from the term's own newest context."""
    newest = date.fromordinal(max((day for _, _, day in contexts), default=1))
    weights: dict[str, float] = defaultdict(float)
    for (verb, thing, day), count in sorted(contexts.items()):
        for context in {verb, f"{verb} {thing}".strip()}:
            weights[context] += count * decay(date.fromordinal(day), newest, half_life_days)
    return dict(sorted(weights.items()))


def subsumption(child: Mapping[str, float], parent: Mapping[str, float]) -> float:
    """How much of the child's contexts the parent has, less the other way round."""
    shared = [context for context in child if context in parent]
    if not shared:
        return 0.0
    # The added 1 keeps a single shared context from counting as full cover.
    covered, covering = (
        sum(of[c] for c in shared) / (sum(of.values()) + 1) for of in (child, parent)
    )
    return max(0.0, covered - covering)


def paper_scs(child: Contexts, parent: Contexts) -> tuple[float, list[int], list[int]]:
    """Score_SCS on the verb that the two share most, with the days of each side's sentences."""
    verbs = [Counter[str](), Counter[str]()]
    for counts, contexts in zip(verbs, (child, parent), strict=True):
        for (verb, _, _), count in contexts.items():
            counts[verb] += count
    shared = verbs[0] & verbs[1]
    if not shared:
        return 0.0, [], []
    best = min(shared, key=lambda verb: (-shared[verb], verb))
    own, above = (
        [
            (thing, day)
            for (verb, thing, day), n in sorted(of.items())
            if verb == best
            for _ in range(n)
        ]
        for of in (child, parent)
    )
    things, more = ({thing for thing, _ in found} for found in (own, above))
    both = len(things & more)
    score = max(0.0, both / len(things) - both / len(more))
    return score, [day for _, day in own], [day for _, day in above]
