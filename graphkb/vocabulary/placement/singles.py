"""What one name says of itself: above all, whether it is a class or a single thing."""

from math import log1p

import numpy as np
from numpy.typing import ArrayLike

from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import head_index, singulars
from graphkb.language.wordnet import Address
from graphkb.vocabulary.placement.listing import Dense, Listing, shares, unit

# Words for the encoder to compare a name with. They belong to no field.
_PROBES = (
    "category", "type", "general", "various kinds", "other", "specific example", "concept",
    "group", "process", "name of a person", "place", "science", "object",
)  # fmt: skip
OF_THE_ROOT = ("root", "size of the list")
_JOINING = frozenset({"and", "or", ",", "/"})


def term_signs(terms: Listing) -> dict[str, Dense]:
    signs = _by_vectors(terms) | _by_form(terms) | _by_words(terms) | _by_wordnet(terms)
    return {name: np.asarray(values, "f4") for name, values in signs.items()}


def _by_vectors(terms: Listing) -> dict[str, ArrayLike]:
    vectors, centred = terms.vectors, terms.centred
    central = _against_the_list(vectors @ unit(vectors.mean(axis=0)))
    signs: dict[str, ArrayLike] = {
        "root": np.arange(terms.size) == terms.root,
        "size of the list": np.full(terms.size, np.log(terms.size).clip(3, 7) - 6),
        "like the root": vectors @ vectors[terms.root],
        "like the root in this list": centred @ centred[terms.root],
        "central": central / (central.std() + 1e-6),
    }
    for count in (1, 4, 16):
        around = shares(terms.nearest(count)) @ centred
        signs[f"like its {count} nearest"] = (around * centred).sum(axis=1)
        signs[f"among others' {count} nearest"] = np.log1p(terms.nearest(count).sum(axis=0) / count)
    signs["neighbours agree"] = np.linalg.norm(around, axis=1)
    probes = zip(_PROBES, terms.encode(_PROBES), strict=True)
    return signs | {f"like '{word}'": _against_the_list(vectors @ probe) for word, probe in probes}


def _by_form(terms: Listing) -> dict[str, ArrayLike]:
    names, length = [entry.name for entry in terms.entries], np.log([len(w) for w in terms.words])
    return {
        "words": length,
        "more words": _against_the_list(length),
        "more letters": _against_the_list(np.log(list(map(len, names)))),
        "more aliases": _against_the_list(np.log1p([len(e.aliases) for e in terms.entries])),
        "plural": _against_the_list([bool(singulars(head)) for head in terms.heads]),
        "capital": _against_the_list([name != name.lower() for name in names]),
        "inner capital": [any(w[1:] != w[1:].lower() for w in name.split()) for name in names],
        "digit": [any(map(str.isdigit, name)) for name in names],
        "hyphen": ["-" in name for name in names],
        "joins two": [not _JOINING.isdisjoint(key) for key in terms.keys],
        "preposition": [head_index(key) < len(key) - 1 for key in terms.keys],
    }


def _by_words(terms: Listing) -> dict[str, ArrayLike]:
    rare, holders = terms.rare, terms.spelled.sum(axis=0)
    signs: dict[str, ArrayLike] = {
        "common head": np.log((terms.head @ holders).clip(1) / terms.size),
        "same heads": np.log1p(terms.head @ terms.head.sum(axis=0)),
        "rarest word": rare.max(axis=1).toarray().ravel() / np.log(terms.size + 1),
        "rare words": np.log1p(rare.sum(axis=1)),
        "words in others": np.log1p(terms.wanted @ (holders - 1)),
    }
    for name in (
        "head word",
        "contains the name",
        "wordnet",
        "word inclusion",
        "in its definition",
    ):
        links = terms.by_name(name)
        signs[f"children by {name}"] = np.log1p(links.sum(axis=0))
        signs[f"parents by {name}"] = np.log1p(links.sum(axis=1))
    return signs


def _by_wordnet(terms: Listing) -> dict[str, ArrayLike]:
    lexicon, wanted = load_lexicon(), terms.wanted
    heads = [terms.noun_senses(head) for head in terms.heads]
    uses = [np.log1p([lexicon.uses(word) for word in words]) for words in terms.words]
    return {
        "with WordNet": np.full(terms.size, terms.with_wordnet),
        "in WordNet": list(map(bool, terms.senses)),
        "kinds": list(map(_most_kinds, terms.senses)),
        "kinds of its head": list(map(_most_kinds, heads)),
        "depth of its head": [len(lexicon.hypernyms(s[0])) / 10 if s else 1.2 for s in heads],
        "use of its rarest word": [used.min() for used in uses],
        "use of its words": [used.mean() for used in uses],
        "relational adjective": [
            any(lexicon.parts_of_speech(word)[:1] == ("relation",) for word in words)
            for words in terms.words
        ],
        **{
            f"others with it {name}": np.log1p(
                wanted @ (terms.wordnet[name] > terms.spelled).sum(axis=0)
            )
            for name in ("above it", "above its words")
        },
    }


def _most_kinds(senses: list[Address]) -> float:
    return log1p(max((len(load_lexicon().kinds(sense)) for sense in senses), default=0))


def _against_the_list(values: ArrayLike) -> Dense:
    """Lists have their own habits, such as capitals or plurals throughout."""
    found = np.asarray(values, "f4")
    return np.asarray(found - found.mean())
