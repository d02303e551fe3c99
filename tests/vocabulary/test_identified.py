from graphkb.model import Entry, Term
from graphkb.vocabulary.identity import identified


def test_of_two_terms_that_become_one_the_id_is_that_of_the_one_that_had_its_name():
    known = [
        Entry("Orl Front of Asta", id="a"),
        Entry("Orl Front of Kelso", ("Orl Front",), id="k"),
    ]
    joined = Term("Orl Front", ("Orl Front of Asta", "Orl Front of Kelso"))
    assert [entry.id for entry in identified([joined], known)] == ["k"]
