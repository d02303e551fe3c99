import random
from datetime import UTC, datetime

import pytest
from samples import doc

from graphkb import Term, demo

NOW = datetime(2024, 1, 1, tzinfo=UTC)
KITCHEN = {
    "cookware": ["frying pan", "saucepan", "stockpot", "wok", "casserole dish"],
    "cutlery": ["fork", "teaspoon", "tablespoon", "steak knife"],
    "kitchen appliances": ["toaster", "blender", "dishwasher", "microwave oven", "coffee maker"],
    "drinkware": ["wine glass", "mug", "teacup", "tumbler"],
}
TERMS = [*KITCHEN, *(thing for things in KITCHEN.values() for thing in things)]


def made_up(count, seed=7):
    rng = random.Random(seed)
    names = (
        "".join(rng.choices(["qua", "zor", "wen", "pli", "thu", "osk", "yal"], k=4))
        for _ in range(9 * count)
    )
    return list(dict.fromkeys(names))[:count]


@pytest.fixture
def grown(kb, new_name):
    def grow(documents, root, terms, **options):
        name = new_name()
        kb.build(name, documents, root=root, terms=terms, step="100y", **options)
        return kb.taxonomy(name)

    return grow


def test_a_plain_statement_is_believed_in_a_long_list(grown):
    names = made_up(150)
    stated = {name: names[(n - 1) // 3] for n, name in enumerate(names) if n}
    documents = [doc("2020-01-01", f"The {b} is a kind of {a}.") for b, a in stated.items()]
    tree = grown(documents, names[0], names).tree()
    assert tree.parents == stated
    assert min(edge.confidence for edge in tree.edges) > 0.5


def test_a_flat_class_stays_flat(grown):
    names = [name.title() for name in made_up(40)]
    names += [f"New {name}" for name in names[:4]]
    said = [f"Brass bands such as {name} played." for name in names[:24]]
    said += [f"On day {n}, people heard {name} again." for name in names for n in range(3)]
    tree = grown([doc("2020-01-01", text) for text in said], "brass band", names).tree()
    assert tree.parents == dict.fromkeys(names, "brass band")


def test_a_statement_about_an_ancestor_leaves_a_term_with_its_finer_parent(grown):
    terms = ["infectious disease", "viral infectious disease", "belk fever"]
    taxonomy = grown(
        [doc("2019-01-01", "Belk fever is a viral infectious disease.")], "disease", terms
    )
    vague = "Infectious diseases such as belk fever closed {} schools."
    taxonomy.update([doc(f"2020-{n:02}-01", vague.format(n)) for n in range(1, 13)])
    assert taxonomy.tree().parents["belk fever"] == "viral infectious disease"
    assert len(taxonomy.history("belk fever").parents) == 1


def test_rejecting_a_vague_edge_sends_a_term_to_no_false_one(grown):
    terms = ["vehicle", "boat", "building", "tower", "Zorwen"]
    said = ["Zorwen is a vehicle.", "We saw Zorwen from the tower.", "A boat left the building."]
    taxonomy = grown([doc("2020-01-01", text) for text in said], "thing", terms)
    assert taxonomy.tree().parents["Zorwen"] == "vehicle"
    taxonomy.curator("me", NOW).reject("Zorwen", "vehicle")
    assert taxonomy.tree().parents.get("Zorwen") in (None, "boat")


def test_after_a_few_corrections_similar_terms_follow(grown):
    grinders = [f"{spice} grinder" for spice in ("pepper", "salt", "nutmeg", "cumin", "clove")]
    taxonomy = grown([], "kitchenware", [*TERMS, "aisle seven", *grinders])
    assert "aisle seven" not in taxonomy.tree().parents.values()
    for grinder in grinders[:3]:
        taxonomy.curator("me", NOW).pin(grinder, "aisle seven")
    edges = {edge.child: (edge.parent, edge.basis) for edge in taxonomy.tree().edges}
    assert [edges[name] for name in grinders[3:]] == [("aisle seven", "example")] * 2
    assert edges["fork"][0] == "cutlery"


def test_accepting_edges_moves_no_other_term(build):
    taxonomy = build(demo.DOCUMENTS, root=demo.ROOT, terms=demo.TERMS, step="100y")
    parents = taxonomy.tree().parents
    for child in ("malware", "threat actor", "Quillon", "spear phishing", "worm"):
        assert not taxonomy.curator("me", NOW).pin(child, parents[child]).diff.changes, child


def test_review_starts_with_the_least_sure_and_has_the_unplaced(grown):
    taxonomy = grown([], "kitchenware", [*TERMS, *made_up(3)], threshold=0.8)
    edges, doubts = {edge.child: edge for edge in taxonomy.tree().edges}, taxonomy.review()
    unplaced = {term for term, edge in edges.items() if not edge.parent}
    assert unplaced and {d.term for d in doubts if d.kind == "unplaced"} == unplaced
    taxonomy = grown([], "kitchenware", TERMS)
    edges = {edge.child: edge for edge in taxonomy.tree().edges if edge.parent}
    asked = [edges[d.term].confidence for d in taxonomy.review() if d.term in edges]
    assert asked[0] < min(edge.confidence for edge in edges.values()) + 0.1 < asked[-1]


def test_the_guesses_are_stored_and_serve_the_next_update(grown):
    terms, texts = [Term(name) for name in TERMS], [f"We bought a {name}." for name in TERMS]
    documents = [doc(f"2020-01-{n + 1:02}", text) for n, text in enumerate(texts)]
    whole, stepwise = (
        grown(documents, "kitchenware", terms),
        grown(documents[:5], "kitchenware", terms),
    )
    stepwise.update(documents[5:], step="100y")
    assert whole.export() == stepwise.export()
    assert "placement model" in stepwise.why("wok").contributions


def test_one_example_in_a_list_outweighs_a_guess(grown):
    documents = [doc("2020-01-01", "Cutlery such as forks and zorwens lay there.")]
    assert grown(documents, "kitchenware", [*TERMS, "zorwen"]).why("zorwen").parent == "cutlery"
