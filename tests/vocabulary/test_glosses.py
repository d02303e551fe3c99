import pytest

from graphkb.model import Entry
from graphkb.vocabulary.bearing import Family
from graphkb.vocabulary.glosses import gloss


@pytest.mark.parametrize(
    ("child", "parent", "opening"),
    [
        ("mumps", "viral disease", "mumps is defined as “an acute contagious viral disease"),
        ("listeriosis", "bacterial disease", "listeriosis is defined as"),
        ("dog food", "carnivore food", "dog → canine → carnivore"),
        ("shigellosis", "viral disease", None),
        ("botulism", "infectious disease", None),  # its definition has "not infectious"
    ],
)
def test_wordnet_is_cited_only_where_it_speaks_for_the_edge(lexicon, child, parent, opening):
    family = Family(Entry(child), Entry(parent, id="parent"), [Entry("disease")], {}, {})
    found = gloss(family, lexicon)
    assert found.startswith(opening) if opening else found is None
