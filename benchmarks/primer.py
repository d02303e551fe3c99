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
from graphkb.model import Pair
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
_OUTRIGHT = ["The {name} is a {kind}.", "A {name} is a type of {kind}."]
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
    yield from map(_glossary, range(2))
    yield from map(_news, range(3))
    yield from map(_flat, range(2))
    for seed in range(20):
        rng = random.Random(seed)
        root = list(_FIELDS)[seed % len(_FIELDS)]
        kinds = rng.sample(
            [k for ks in _FIELDS.values() for k in ks if k[-1] != "y"], 1 + seed // 3
        )
        texts, edges, names = [], [], [_name(rng) for _ in range((1 + seed % 3) * len(kinds))]
        for n, name in enumerate(names):
            kind = rng.choice(kinds)
            idle = [rng.choice(_IDLE) for _ in range(rng.choice([0, 0, 2, 8, 30]))]
            is_said = (n + seed) % 3
            said = [rng.choice(_TRUE if is_said else _NOT_SAID), *idle]
            texts += [text.format(name=name, kind=kind) for text in said]
            edges.append((name, kind if is_said else name))  # its own parent: none is right
        for kind in rng.sample(kinds, len(kinds) // 2):  # what only the names say
            names.append(f"{rng.choice(_MODIFIERS)} {kind}")
            texts.append(rng.choice(_IDLE).format(name=f"the {names[-1]}"))
            edges.append((names[-1], kind))
        rng.shuffle(texts)
        yield _extracted([root, *kinds, *names], texts, edges)


def _news(seed: int) -> Extracted:
    """Names that mean nothing, in classes of unequal size. Some sentences are vague, some wrong."""
    rng, above = (
        random.Random(seed),
        {k: top for top, ks in _FIELDS.items() for k in ks if k[-1] != "y"},
    )
    kinds = rng.sample(sorted(above), len(above))
    sizes = [1 / n for n in range(1, len(kinds) + 1)]
    edges = list({_name(rng): rng.choices(kinds, sizes)[0] for _ in range(120)}.items())
    texts = [f"{kind.capitalize()}s and other {top}s were listed." for kind, top in above.items()]
    for name, kind in edges:
        for _ in range(rng.choice([1, 2, 4, 10])):
            (said,) = rng.choices([kind, above[kind], rng.choice(kinds)], [6, 3, 1])
            texts.append(rng.choice(rng.choice([_TRUE, _TRUE, _IDLE])).format(name=name, kind=said))
    texts = [f"{text} This is item {n}." for n, text in enumerate(rng.sample(texts, len(texts)))]
    edges += [*above.items(), *((top, "thing") for top in _FIELDS)]
    return _extracted(["thing", *(child for child, _ in edges)], texts, edges)


def _flat(seed: int) -> Extracted:
    """One class, whose members are all that the list has. A namesake is no parent."""
    rng, root = random.Random(seed), ("racing car", "trade union")[seed]
    names = [_name(rng) for _ in range(30 + 40 * seed)]
    names += [f"{rng.choice(_MODIFIERS).title()} {name}" for name in names[::5]]
    texts = [
        rng.choice(_TRUE if n % 2 and not k else _IDLE).format(name=name, kind=root)
        for n, name in enumerate(names)
        for k in range(rng.choice([2, 4, 10]))
    ]
    return _extracted([root, *names], rng.sample(texts, len(texts)), [(n, root) for n in names])


def _glossary(seed: int) -> Extracted:
    """A long list of names that mean nothing, each placed once, below any earlier one."""
    rng = random.Random(seed)
    names = list(dict.fromkeys(_name(rng) for _ in range(200)))
    names = ["thing", *(names if seed % 2 else map(str.lower, names))]
    edges = [
        (name, rng.choice(names[: 1 + n // (1 + 4 * seed)])) for n, name in enumerate(names[1:])
    ]
    texts = [rng.choice(_OUTRIGHT).format(name=name, kind=kind) for name, kind in edges]
    return _extracted(names, texts, edges)


def _extracted(names: list[str], texts: list[str], edges: list[Pair]) -> Extracted:
    documents = [Document(date(2020, 1, 1) + timedelta(n), text) for n, text in enumerate(texts)]
    return extract(list(map(Term, dict.fromkeys(names))), documents, edges, Settings(None))


def _name(rng: random.Random) -> str:
    syllables = (rng.choice("bdfgklmnprtvz") + rng.choice("aeiou") for _ in range(3))
    return "".join(syllables).title() + rng.choice("lnrx")
