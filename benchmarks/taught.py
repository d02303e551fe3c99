"""A gold of which a person has supplied a part. The rest is left to be judged."""

import random
from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from offline import Extracted

from graphkb.induction.gold import Gold
from graphkb.model import GIVEN
from graphkb.vocabulary.preparation import Vocabulary
from graphkb.vocabulary.ruling import Ruling


def half_given(data: Extracted) -> Extracted:
    """As with `--from`."""
    entries, names = data.vocabulary
    children = sorted(data.gold.parents)
    given = random.Random(0).sample(children, len(children) // 2)
    edges = ((child, parent) for child in given for parent in data.gold.parents[child])
    names = names | {edge: names.get(edge, {}) | {GIVEN: 1.0} for edge in edges}
    return replace(
        data,
        vocabulary=Vocabulary(entries, names),
        gold=among(data.gold, set(children) - set(given)),
    )


def corrected(data: Extracted, pins: int = 10, rejections: int = 10) -> Extracted:
    """Some of the placement model's wrong first guesses are pinned right, and others rejected."""
    guessed = {e.id: e.guesses[0][0] for e in data.vocabulary.entries if e.guesses}
    wrong = [
        c for c in sorted(guessed) if data.gold.verdict(c, guessed[c]) in ("wrong", "ancestor")
    ]
    random.Random(0).shuffle(wrong)
    ruling = Ruling()
    ruling.pins = {child: min(data.gold.parents[child]) for child in wrong[:pins]}
    ruling.rejected = {(child, guessed[child]) for child in wrong[pins : pins + rejections]}
    return replace(
        data,
        ruling=ruling,
        gold=among(data.gold, data.gold.parents.keys() - set(wrong[: pins + rejections])),
    )


def among(gold: Gold, children: Iterable[str]) -> Gold:
    """The same gold, but it judges only these."""
    part, kept = copy(gold), set(children)
    part.parents = {child: found for child, found in gold.parents.items() if child in kept}
    return part
