"""Small made-up corpora for the tests."""

import json
import random
from datetime import date, timedelta
from itertools import product
from types import SimpleNamespace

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


_OF_GANGS = [
    "Police arrested two members of {}.",
    "{} claimed responsibility for the raid.",
    "The shop was robbed by {} on a Monday.",
    "Gunmen loyal to {} fled.",
    "The leader of {} surrendered.",
    "{} recruits boys from the docks.",
    "A court outlawed {} last year.",
    "Soldiers clashed with {} near the border.",
    "A {} gunman was held.",
    "They found the {} hideout.",
    "The {} boss was freed.",
    "It was a {} ambush.",
]
_OF_TOWNS = [
    "The mayor of {} resigned.",
    "It rained in {} all week.",
    "The road to {} was closed.",
    "{} lies on a river.",
    "Residents of {} voted.",
    "A train left {} at noon.",
    "They built the {} library.",
    "The {} council was elected.",
]


def gang_reports(seed):
    """Some gangs are `stated` to be one, some `listed` with those, and some only `used` alike."""
    rng = random.Random(seed)
    parts = "Br Dr Gr Kl Pl Skr Tr Vr Zh Thr".split(), "ao", "lv mb nd rk sp zg".split()
    names = ["".join(part) + rng.choice(["ex", "ia", "on", "uth"]) for part in product(*parts)]
    names = rng.sample(names, 60)
    stated, listed, used, towns = names[:20], names[20:26], names[26:32], names[32:]
    texts = [f"{name} is a gang." for name in stated]
    texts += ["Gangs such as {} and {} grew.".format(*rng.sample(stated, 2)) for _ in range(30)]
    texts += ["Towns such as {} and {} grew.".format(*rng.sample(towns, 2)) for _ in range(30)]
    for name in listed * 3:
        texts.append("They fear {}, {} and {}.".format(name, *rng.sample(stated, 2)))
    texts += [form.format(name) for name in names[:32] for form in rng.sample(_OF_GANGS, 9)]
    texts += [form.format(name) for name in towns for form in rng.sample(_OF_TOWNS, 5)]
    return SimpleNamespace(texts=texts, stated=stated, listed=listed, used=used, towns=towns)


def write_jsonl(path, documents):
    rows = ({"id": d.id, "date": str(d.published), "text": d.text} for d in documents)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def numbers(tree):
    """A tree without what depends on its history."""
    return [(e.child, e.parent, e.weight, e.confidence, e.basis, e.also) for e in tree.edges]


class Notes(Progress):
    def __init__(self):
        self.said = []

    def note(self, message):
        self.said.append(message)


def kinds(taxonomy):
    """The parent of each of the made-up names, without the edges of their classes."""
    return {
        child: parent for child, parent in taxonomy.tree().parents.items() if child not in KINDS
    }
