import pytest

from graphkb.language.spelling import key_of, key_of_passage
from graphkb.vocabulary.index import index_words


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
        assert set(key_of(spellings[0])) <= set(index_words(spelling).split())


def test_other_words_stay_whole_and_apart():
    assert key_of("alphabet Zeta beta λόγος") == ("alphabet", "zeta", "beta", "λογοσ")
    assert key_of("ORL-α") != key_of("ORL-γ")
