"""Small made-up corpora for the tests."""

import json
import random
from datetime import date, timedelta

from graphkb import Document, Progress, Term
from graphkb.language.lexicon import load_lexicon
from graphkb.vocabulary.entries import with_cases
from graphkb.vocabulary.identity import identified

KINDS = ["malware", "worm", "trojan", "banking trojan", "botnet", "wiper"]
NAMES = ["Grelt", "Harvix", "Imbra", "Korda", "Nuvo", "Sablon"]
TERMS = KINDS + NAMES
_SENTENCES = [
    "{name} is a {kind}.",
    "{name} is a {kind}.",
    "The {name} {kind} hit a school.",
    "{name}, a {kind}, spread by mail.",
    "{name} is no longer a {kind}.",
    "{name} is not a {kind}.",
    "{name} may be a {kind}.",
    "A {kind} is a type of {other}.",
    "Nobody has seen {name} since the raid.",
    "{name} steals passwords from every {kind} that it meets.",
    "In March 2011 {name} was a {kind}.",
]
# These give discovery other spellings, aliases, lists, compounds and classes outside the root.
_WILD = [
    "{name} is a {kind}. A {kind} is a threat.",
    "Threats such as {name}, {name2} and {kind}s grew.",
    "{NAME} is a {kind}, and {NAME} is back.",
    "{name}, also known as {name2}, is a threat.",
    "The {name} Mail Thief ({N}MT) is a {kind}. {N}MT struck twice.",
    "{name} is a mobile {kind}. We fear mobile and desktop {kind}s.",
    "{name} is a mobile and noisy {kind}.",
    "The threat hit cities such as Oslo, Lima and {name}ville.",
]


def doc(day, text, id="", **fields):
    return Document(date.fromisoformat(day), text, id, **fields)


def entries_of(terms):
    terms = [Term(term) if isinstance(term, str) else term for term in terms]
    return with_cases(identified(terms, ()), load_lexicon().is_word)


def random_corpus(seed, size=40, *, wild=False):
    """Full of contradictions, cycles, copies and gaps."""
    rng = random.Random(seed)
    documents = []
    for n in range(size):
        day = date(2015, 1, 1) + timedelta(rng.randrange(2200))
        text = " ".join(_sentence(rng, wild) for _ in range(rng.randint(1, 3)))
        if documents and rng.random() < 0.25:
            original = rng.choice(documents)
            day, text = original.published + timedelta(rng.randint(-9, 9)), original.text
        documents.append(Document(day, text, f"doc-{seed}-{n:x}x"))
    return documents


def _sentence(rng, wild):
    form, name = rng.choice(_SENTENCES + _WILD * wild), rng.choice(NAMES)
    words = {"name": name, "kind": rng.choice(KINDS), "other": rng.choice(KINDS)}
    return form.format(**words, NAME=name.upper(), N=name[0], name2=wild and rng.choice(NAMES))


def write_jsonl(path, documents):
    rows = ({"id": d.id, "date": str(d.published), "text": d.text} for d in documents)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def numbers(tree):
    """A tree without what depends on its history."""
    return [(e.child, e.parent, e.weight, e.confidence, e.basis) for e in tree.edges]


class Notes(Progress):
    def __init__(self):
        self.said = []

    def note(self, message):
        self.said.append(message)
