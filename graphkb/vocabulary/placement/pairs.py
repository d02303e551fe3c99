"""What two names say of each other. Each sign compares some children with some parents."""

from collections.abc import Callable

import numpy as np

from graphkb.vocabulary.inclusion import BY_NAME
from graphkb.vocabulary.nearest import Rows
from graphkb.vocabulary.placement.listing import Bags, Dense, Listing, shares

Sign = Callable[[Rows, Rows], Dense]


def pair_signs(terms: Listing) -> dict[str, Sign]:
    """A sign that has a direction is taken the other way round too."""
    alike = {
        "alike": _product(terms.vectors, terms.vectors),
        "alike in this list": _product(terms.centred, terms.centred),
        "same neighbours": _product(terms.nearest(16), terms.nearest(16) / 16),
        "same head": _product(terms.head, terms.head),
        "same first word": _product(terms.first, terms.first),
        "same ending": _product(terms.endings, terms.endings),
        "shared words": _logarithm(_product(terms.own, terms.own)),
        "shared rare words": _logarithm(_product(terms.own, terms.rare)),
    }
    directed = _by_vectors(terms) | _by_words(terms) | _by_wordnet(terms) | _by_rules(terms)
    return alike | directed | {f"{name}, reversed": _reversed(s) for name, s in directed.items()}


def _by_vectors(terms: Listing) -> dict[str, Sign]:
    vectors, places, share = terms.word_vectors

    def closest_words(children: Rows, parents: Rows) -> Dense:
        """How well the child's words stand in for each of the parent's."""
        wanted, (own, at) = (
            np.unique(places[parents]),
            np.unique(places[children], return_inverse=True),
        )
        best = (vectors[own] @ vectors[wanted].T)[at.reshape(len(children), -1)].max(axis=1)
        return np.asarray(best @ share[parents][:, wanted].T)

    return {
        "near": _cells(_near(terms)),
        **{
            f"like its {count} nearest": _product(
                shares(terms.nearest(count)) @ terms.centred, terms.centred
            )
            for count in (4, 16)
        },
        "like its words": _product(terms.vectors - terms.vectors.mean(axis=0), share @ vectors),
        "has words like its": closest_words,
    }


def _near(terms: Listing) -> Bags:
    near = terms.ranks.copy()
    near.data **= -0.5
    return near


def _by_words(terms: Listing) -> dict[str, Sign]:
    return {
        "has its words": _product(terms.own, shares(terms.own)),
        "has its rare words": _product(terms.own, terms.wanted),
        "an alias has its words": _product(terms.spelled, terms.wanted),
        "has its aliases' words": _product(terms.spelled, shares(terms.spelled * terms.rarity)),
        "has its head": _product(terms.spelled, terms.head),
        "has its first word": _product(terms.spelled, terms.first),
        "has its letters": _product(*terms.grams),
    }


def _by_wordnet(terms: Listing) -> dict[str, Sign]:
    wanted, found = terms.wanted, terms.wordnet
    anywhere = sum(found.values(), terms.spelled) > 0
    above = found["above it"] + found["above its head"] > 0
    return {
        **{name: _product(words > terms.spelled, wanted) for name, words in found.items()},
        "anywhere near it": _product(anywhere, wanted),
        "head above it": _product(above, terms.head),
    }


def _by_rules(terms: Listing) -> dict[str, Sign]:
    found = {name: terms.by_name(name) for name in BY_NAME}
    within, below = found["head word"] + found["contains the name"], found["wordnet"]
    found |= {"a name between": within @ within > 0, "a synset between": below @ below > 0}
    return {f"rule: {name}": _cells(links) for name, links in found.items()}


def _product(left: Bags | Dense, right: Bags | Dense) -> Sign:
    def sign(children: Rows, parents: Rows) -> Dense:
        found = left[children] @ right[parents].T
        return np.asarray(found if isinstance(found, np.ndarray) else found.toarray(), "f4")

    return sign


def _cells(links: Bags) -> Sign:
    return lambda children, parents: np.asarray(links[children][:, parents].toarray(), "f4")


def _logarithm(sign: Sign) -> Sign:
    return lambda children, parents: np.log1p(sign(children, parents))


def _reversed(sign: Sign) -> Sign:
    return lambda children, parents: sign(parents, children).T
