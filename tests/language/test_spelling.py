from string import punctuation

import pytest

from graphkb.language.memo import memo
from graphkb.language.numbered import Numbered, number_of
from graphkb.language.spelling import key_of, key_of_passage
from graphkb.model import Entry
from graphkb.vocabulary.index import concerned, index_words


def is_found(entry, text):
    """Whether the index would find the text for a new term."""
    words = set(index_words(Numbered(text)).split())
    return any(all(map(words.intersection, key)) for key in concerned([], [entry]))


@pytest.mark.parametrize(
    "spellings",
    [
        ["ORL-γ", "ORLγ", "orl gamma", "ORLgamma", "Orl-Γ"],
        ["NX-κB", "NX-kappaB", "nx kappa b", "nx-kappab"],
        ["β-orlin", "Beta-orlin", "ß-orlin", "ϐ orlin", "𝛽-orlin"],
        ["γδ cell", "gamma-delta cell", "γ∆ cell"],
        ["µ λ ς ω", "mu lambda sigma omega"],
        ["Sjørłđħŧı", "SJØRŁĐĦŦI", "Sjorldhti"],
        ["Cæsþœ", "Caesthoe"],
        ["Straße", "strasse"],
    ],
)
def test_one_spelling(spellings):
    assert len({*map(key_of, spellings), *map(key_of_passage, spellings)}) == 1
    for spelling in spellings:
        assert is_found(Entry(spellings[0], origin="kind", id="new"), spelling)


@pytest.mark.parametrize("mark", [*punctuation, *"’–\xa0\u2028"])
def test_the_index_has_the_words_that_the_matcher_sees_beside_any_mark(mark):
    text = mark.join(["Grelt", "s", "TNFalpha", "colour", "APT28", "NXkappaB", "β", "orl"])
    indexed = [int(word, 16) for word in index_words(Numbered(text)).split()]
    seen = set(filter(str.isalnum, key_of(text))) - {"and"}
    # The index also has a possessive's "s", which the matcher skips.
    assert {number & ~1 for number in indexed} == set(map(number_of, seen | {"s"}))
    assert number_of("grelt", capitalised=True) in indexed and number_of("grelt") not in indexed
    assert len(indexed) == len(set(indexed)) <= len(seen) + 1


@pytest.mark.parametrize(
    ("name", "cased", "holds", "lacks"),
    [
        ("Front for the Orl", False, "The front for the Orl.", "The front for the war."),
        ("IS", True, "So IS said.", "So it is said."),
        ("worm", False, "A WORM, they said.", "A warm day."),
        ("Worm", True, "So Worm did.", "The worm did."),
        ("Эмотет", False, "It was эмотет.", "It was дридекс."),
        ("APT 28", False, "It was APT28.", "It was APT29."),
        ("911", True, "By 911.", "By 912."),
        ("the one", False, "It is the one.", None),
    ],
)
def test_a_new_term_finds_the_documents_that_may_hold_it(name, cased, holds, lacks):
    entry = Entry(name, origin="kind", id="new", cased=(name,) * cased)
    assert is_found(entry, holds) and not (lacks and is_found(entry, lacks))


def test_a_full_memo_starts_again():
    asked = []
    upper = memo(2)(lambda word: asked.append(word) or word.upper())
    assert "".join(map(upper, "ababcca")) == "ABABCCA" and "".join(asked) == "abca"


def test_other_words_stay_whole_and_apart():
    assert key_of("alphabet Zeta beta λόγος") == ("alphabet", "zeta", "beta", "λογοσ")
    assert key_of("ORL-α") != key_of("ORL-γ")
