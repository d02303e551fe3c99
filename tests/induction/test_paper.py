"""The paper's equations and Algorithm 1, against examples worked by hand."""

from datetime import date
from math import exp, log

import numpy as np
import pytest
from samples import doc

from graphkb.induction.fitting import Example, fit_paper
from graphkb.induction.gold import Gold
from graphkb.induction.ledger import Claim, Ledger
from graphkb.induction.paper import contribution, filter_and_prune, lsp, new_relations
from graphkb.induction.table import Table
from graphkb.model import Findings
from graphkb.model.settings import Settings

DAILY = Settings(log(2) / 0.15, method="paper", threshold=2.2)  # ξ = λ = 0.15 a day
STATIC = Settings(None, method="paper", threshold=2.2)
NOW = date(2020, 1, 11)


def test_equation_1():
    assert contribution(NOW, NOW, DAILY) == pytest.approx(0.15)
    assert contribution(date(2020, 1, 1), NOW, DAILY) == pytest.approx(0.15 * 0.22313, 1e-4)
    assert contribution(date(1900, 1, 1), NOW, STATIC) == 1


def test_equation_2():
    # ln 3 / (1 + ln 2) = 0.64886, and the mean contribution is (0.15 + 0.03347) / 2.
    assert lsp([NOW, date(2020, 1, 1)], 1, NOW, DAILY) == pytest.approx(0.059523, 1e-4)


def test_equations_3_and_4():
    ledger = Ledger("root", ())
    ledger.claims["wolf", "animal"] = Claim({"wordnet": 0.5})
    eats = [
        ("wolf", "eat", "meat"),
        *(("animal", "eat", x) for x in ("meat", "hay", "fish", "seed")),
    ]
    findings = Findings({"wolf": 1, "animal": 1}, (), {}, [*eats, ("wolf", "howl", "")])
    table = new_relations(ledger, [(NOW, findings)], NOW, DAILY)
    # All of the wolf's food is the animal's, and a quarter the other way: 0.75 × (0.15 + 0.15).
    assert table.pairs == [("wolf", "animal")]
    assert table.values[0].tolist() == pytest.approx([0.225, 0, 1])


def test_step_3_lifts_the_children_of_a_deleted_term():
    graph = {("a", "R"): 1, ("b", "a"): 2.0, ("c", "b"): 2.1, ("d", "c"): 5.0, ("e", "b"): 3.0}
    kept = [("a", "R"), ("d", "c"), ("e", "b")]
    assert filter_and_prune(graph, kept, "R") == {("a", "R"): 1, ("d", "a"): 5.0, ("e", "a"): 3.0}


def test_step_3_keeps_a_term_that_has_another_parent():
    graph = {("b", "a"): 2.0, ("b", "x"): 3.0, ("c", "b"): 4.0}
    assert filter_and_prune(graph, [("b", "x"), ("c", "b")], "R") == {
        ("a", "R"): 1, ("x", "R"): 1, ("b", "x"): 3.0, ("c", "b"): 4.0,
    }  # fmt: skip


def test_step_4_cuts_a_cycle_and_attaches_it():
    graph = {("a", "b"): 3.0, ("b", "c"): 4.0, ("c", "a"): 5.0}
    assert filter_and_prune(graph, graph, "R") == {("a", "R"): 1, ("b", "c"): 4.0, ("c", "a"): 5.0}


def test_ridge_regression_aims_at_one_above_the_threshold():
    pairs = [(f"c{n}", "p" if n % 2 else "q") for n in range(400)]
    values = np.array([[0, n % 2 * 0.5, 1 - n % 2] for n in range(400)])
    weights = fit_paper([Example(Table(pairs, values, {}), Gold((c, "p") for c, _ in pairs))], 2.2)
    assert weights == pytest.approx({"SCS": 0, "LSP": 6.4, "SIWN": 0}, abs=0.05)


def test_algorithm_1_on_the_server(build):
    documents = [
        doc("2020-01-01", "Grelt is a worm. A worm is malware."),
        doc("2020-01-03", "Grelt is a worm."),
    ]
    taxonomy = build(
        documents,
        terms=["Grelt", "worm", "malware"],
        method="paper",
        half_life="4.621d",
        step="1d",
        weights={"SCS": 0, "LSP": 30, "SIWN": 0},
    )
    taxonomy.update(as_of=date(2020, 1, 10))
    score, day = 30 * log(2) * 0.15, exp(-0.15)  # 3.119, and 2.311 after two days

    def on(n):
        return {(e.child, e.parent): e.weight for e in taxonomy.tree(as_of=date(2020, 1, n)).edges}

    top = {("malware", "threat"): 1}
    assert on(1) == pytest.approx(
        {("Grelt", "worm"): score, ("worm", "malware"): score, **top}, 1e-4
    )
    added = score * day**2 + score
    assert on(3)["Grelt", "worm"] == pytest.approx(added, 1e-4)
    # On the fourth day the worm falls to 1.989 and goes, and Grelt is lifted with its weight.
    assert on(4) == pytest.approx({("Grelt", "malware"): added * day, **top}, 1e-4)
    assert taxonomy.why("Grelt", as_of=date(2020, 1, 4)).basis == "lifted"
    assert taxonomy.history("worm").parents[0].reason == "faded"
    assert on(10) == pytest.approx(top)


def test_an_edge_to_the_root_weighs_one_however_often_it_is_stated():
    graph = {("pox", "root"): 40.0, ("orl", "fever"): 3.0, ("fever", "root"): 9.0}
    tree = filter_and_prune(graph, graph, "root")
    assert tree == {("pox", "root"): 1, ("orl", "fever"): 3, ("fever", "root"): 1}
