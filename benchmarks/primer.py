"""Tiny made-up corpora that the weights are fitted on beside the real ones.

In a large corpus one sentence is often noise. In a user's first twenty documents it is all there
is, and only examples of that teach the model to believe a lone, uncontested statement, and not to
believe two terms that merely share a sentence. The labels follow from the templates.
"""

import random
from collections.abc import Iterator
from datetime import date, timedelta

from offline import Extracted, extract

from graphkb import Document, Term
from graphkb.model.settings import Settings

_FIELDS = {
    "vehicle": ["ferry", "glider", "tram", "racing car", "tanker"],
    "product": ["printer", "database", "text editor", "vaccine", "sweetener"],
    "institution": ["bank", "charity", "trade union", "museum", "football club"],
    "subject": ["comet", "volcano", "enzyme", "dialect", "board game"],
}
_TRUE = [
    "{name} is a {kind}.",
    "{name}, a {kind}, was in the news.",
    "We studied {kind}s such as {name}.",
    "{name} and other {kind}s were listed.",
    "The {name} {kind} drew attention.",
    "They described a {kind} called {name}.",
]
_MODIFIERS = ["northern", "private", "electric", "rural", "medieval"]
_IDLE = ["Nobody spoke of {name} this week.", "A report on {name} came out.", "{name} won praise."]
_NOT_SAID = [
    "Is {name} a {kind}?",
    "{name} might be a {kind}.",
    "{name} is a {kind} catalogue.",
    "A visitor asked about {name} near the {kind}.",
    "{name} has little to do with any {kind}.",
]


def primers() -> Iterator[Extracted]:
    for seed in range(12):
        rng = random.Random(seed)
        root = list(_FIELDS)[seed % len(_FIELDS)]
        kinds = rng.sample(
            [k for ks in _FIELDS.values() for k in ks if k[-1] != "y"], 2 + seed // 2
        )
        texts, edges, names = [], [], [_name(rng) for _ in range(3 * len(kinds))]
        for n, name in enumerate(names):
            kind = rng.choice(kinds)
            idle = [rng.choice(_IDLE) for _ in range(rng.choice([0, 0, 2, 8, 30]))]
            said = [rng.choice(_TRUE if n % 3 else _NOT_SAID), *idle]
            texts += [text.format(name=name, kind=kind) for text in said]
            edges.append((name, kind if n % 3 else name))  # its own parent: no candidate is right
        for kind in rng.sample(kinds, 2):  # what only the names say
            names.append(f"{rng.choice(_MODIFIERS)} {kind}")
            texts.append(rng.choice(_IDLE).format(name=f"the {names[-1]}"))
            edges.append((names[-1], kind))
        rng.shuffle(texts)
        documents = [
            Document(date(2020, 1, 1) + timedelta(n), text) for n, text in enumerate(texts)
        ]
        terms = [Term(name) for name in dict.fromkeys([root, *kinds, *names])]
        yield extract(terms, documents, edges, Settings(None))


def _name(rng: random.Random) -> str:
    syllables = (rng.choice("bdfgklmnprtvz") + rng.choice("aeiou") for _ in range(3))
    return "".join(syllables).title() + rng.choice("lnrx")
