import json
from contextlib import closing
from dataclasses import replace
from datetime import date

import offline
import pytest
from samples import TERMS, doc, random_corpus

from graphkb import Term
from graphkb.errors import InputError
from graphkb.induction.subsumption import subsumption, weighted
from graphkb.induction.weights import shipped_weights
from graphkb.model.settings import Settings, Span
from graphkb.results import Measure
from graphkb.service.steps import revision_dates
from graphkb.store.database import Database
from graphkb.vocabulary.entries import with_root

DOCUMENTS = [
    doc("2020-01-01", "Grelt is a worm. A worm is malware. Nuvo is malware. Korda is a wiper."),
    doc("2021-01-01", "Korda is no longer a wiper. Korda is a botnet. Korda, Korda, Korda."),
]


@pytest.fixture
def taxonomy(build):
    terms = ["worm", "wiper", "botnet", "Grelt", "Nuvo", "Korda"]
    return build(DOCUMENTS, root="malware", terms=terms, step="1y", without=["similarity"])


@pytest.fixture
def gold(tmp_path):
    rows = "Child;Parent\ngrelt;worms\nworm;malware\nNuvo;worm\nKorda;wiper\nZed;worm\n"
    (tmp_path / "gold.csv").write_text(rows)
    return tmp_path / "gold.csv"


def test_score(taxonomy, gold, tmp_path):
    (tmp_path / "top.csv").write_text("date,term\n2020-12-31,Grelt\n2021-01-01,Korda\n")
    assert taxonomy.tree().parents == {
        "Grelt": "worm", "worm": "malware", "Nuvo": "malware", "Korda": "botnet",
    }  # fmt: skip
    found = taxonomy.score(gold, trend=tmp_path / "top.csv")
    assert found.edges == Measure(0.5, 0.4, 0.444)
    assert found.ancestors == Measure(0.8, 0.5, 0.615)
    assert (found.true_edges, found.obsolete, found.greatest_depth) == (0.75, 0.2, 2)
    assert found.unknown_terms == ("Zed",) and found.top_terms.recall >= 0.5


def test_fitted_weights_follow_the_gold(cli, build, tmp_path):
    taxonomy = build(random_corpus(3), terms=TERMS)
    (tmp_path / "gold.csv").write_text(
        "child,parent\n" + "".join(f"{term},threat\n" for term in TERMS)
    )
    cli("fit", taxonomy.name, tmp_path / "gold.csv", "-o", tmp_path / "w.json")
    refitted = build(random_corpus(3), terms=TERMS, weights=tmp_path / "w.json")
    before = json.loads(cli("score", taxonomy.name, tmp_path / "gold.csv", "--json").stdout)
    assert refitted.score(tmp_path / "gold.csv").edges.f1 > before["edges"]["f1"]


def test_weights_for_another_method_are_refused(build):
    with pytest.raises(InputError, match="no number for 'votes'"):
        build(terms=TERMS, weights={"SCS": 1, "LSP": 1, "SIWN": 1})


def test_contexts_are_parsed_and_a_parent_subsumes_its_childs():
    text = ["Grelt steals passwords.", "Malware steals passwords.", "Malware deletes files."]
    documents = [doc("2020-01-01", sentence) for sentence in text]
    data = offline.extract([Term("malware"), Term("Grelt")], documents, [], Settings(None))
    profiles = data.ledger(Settings(None)).profiles
    parent, child = (
        weighted(profiles[entry.id].contexts, None) for entry in data.vocabulary.entries
    )
    assert child == {"steal": 1, "steal password": 1}
    assert (subsumption(child, parent), subsumption(parent, child)) == (pytest.approx(4 / 15), 0)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_the_benchmarks_trees_are_those_of_a_build(build, connection, method):
    documents, settings = random_corpus(5, 300), Settings(None)
    if method == "paper":
        settings = replace(
            settings, half_life_days=730.5, method=method, dating=method, threshold=2.2
        )
    data = offline.extract(with_root(map(Term, TERMS), "threat"), documents, [], settings)
    weights, names = (
        shipped_weights(settings),
        {entry.id: entry.name for entry in data.vocabulary.entries},
    )
    with closing(Database(connection)) as database:
        days = revision_dates(date(2015, 1, 1), data.last, Span(1, "y"))
        tree = (
            data.paper_tree(database, settings, weights, days)
            if method == "paper"
            else data.default_tree(database, settings, weights)
        )
    half_life = "2y" if method == "paper" else None
    stored = build(documents, terms=TERMS, method=method, half_life=half_life, step="1y")
    assert len(tree) > 3
    assert stored.tree().parents == {names[child]: names[parent] for child, parent in tree.items()}
