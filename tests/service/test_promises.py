"""The store's seven promises, on seeded random corpora, with a term list and without."""

import multiprocessing
import os
import random
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import date

import networkx as nx
import pytest
from samples import TERMS, doc, numbers, random_corpus

from graphkb import GraphKB
from graphkb.store.database import Transaction

END = date(2021, 6, 30)
FIRST = doc("2015-01-01", "A worm is a threat.", "first")  # so that no part is too small to build
_RECORDED = """
MATCH (t:Term {taxonomy: $name})-[m:READING]->() WHERE m.revision <= $last
RETURN t.id, properties(m), COLLECT {
  MATCH (t)-[e:IS_A|WAS_A]->(p)
  WHERE e.from_revision <= m.revision < coalesce(e.to_revision, m.revision + 1)
  RETURN [p.id, e.valid_from]
}, COLLECT {
  MATCH (t)<-[:CHILD]-(c)<-[:ABOUT]-(e)
  WHERE e.from_revision <= m.revision < coalesce(e.to_revision, m.revision + 1)
  RETURN [c.parent, e.text, e.date] AS quote ORDER BY quote
} ORDER BY t.id, m.revision
"""


@dataclass
class Case:
    seed: int
    listed: bool

    def __post_init__(self):
        self.rng, self.documents = random.Random(self.seed), self.corpus(self.seed)
        half_life = ["4m", "1y", None, "3y"][self.seed % 4]
        self.options = {"terms": TERMS if self.listed else None, "half_life": half_life}

    def corpus(self, seed, size=40):
        return random_corpus(seed, size, wild=not self.listed)

    def batches(self):
        shuffled = self.rng.sample(self.documents, len(self.documents))
        cuts = sorted(self.rng.sample(range(1, len(shuffled)), 3))
        return [shuffled[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


@pytest.fixture(params=[(seed, listed) for listed in (True, False) for seed in range(2)], ids=str)
def case(request):
    return Case(*request.param)


@pytest.fixture
def built(build, case):
    return lambda documents, **more: build([FIRST, *documents], **case.options | more)


def present(taxonomy):
    return numbers(taxonomy.tree()), taxonomy.terms()


def test_order_and_batching_do_not_matter(built, case):
    at_once, (first, *rest) = built(case.documents, as_of=END, step="100y"), case.batches()
    piecemeal = built(first, step="1y")
    for batch in rest:
        piecemeal.update(batch)
    piecemeal.update(as_of=END)
    assert at_once.tree().parents and piecemeal.check().ok
    assert present(piecemeal) == present(at_once)


def test_only_current_versions_matter(built, case):
    others = zip(case.documents, case.corpus(99, 15), strict=False)
    corrected = built([replace(other, id=own.id) for own, other in others], step="2y")
    assert corrected.update(case.documents, as_of=END).changed == 15
    assert present(corrected) == present(built(case.documents, as_of=END, step="100y"))


def test_loading_again_changes_nothing(built, case, cypher):
    taxonomy = built(case.documents, step="2y")
    query = (
        "MATCH (n {taxonomy: $name}) RETURN n.uid, properties(n), COUNT {(n)--()} ORDER BY n.uid"
    )

    def graph():
        rows = cypher(query, name=taxonomy.name)
        return [(uid, {**found, "written_at": None}, degree) for uid, found, degree in rows]

    before = graph()
    for batch in case.batches():
        summary = taxonomy.update(batch)
        assert (summary.unchanged, summary.new, summary.revisions) == (len(batch), 0, 0)
    assert graph() == before


def test_retracting_gives_the_tree_without_those_documents(built, case):
    gone, taxonomy = (
        case.rng.sample(case.documents, 12),
        built(case.documents, step="2y", as_of=END),
    )
    taxonomy.retract([document.id for document in gone])
    without = built([d for d in case.documents if d not in gone], step="100y", as_of=END)
    assert present(taxonomy) == present(without)
    assert taxonomy.update(case.documents).revisions == 0


def test_every_revision_is_a_forest(built, case, cypher):
    taxonomy = built(case.documents, step="6m")
    for tree in taxonomy.trees():
        children = [edge.child for edge in tree.edges]
        assert len(children) == len(set(children)) and "threat" not in children
        assert set(tree.parents.values()) <= {"threat", *children}
        assert nx.is_directed_acyclic_graph(nx.DiGraph(tree.parents.items()))
        assert all((e.parent is None) == (e.basis == "unplaced") for e in tree.edges)
    query = """MATCH (c {taxonomy: $name})-[e:IS_A]->(p)
               RETURN c.name, p.name, e.weight, e.confidence, e.basis ORDER BY c.name"""
    placed = [(c, p, pytest.approx(w, 1e-5), *r) for c, p, w, *r, _ in numbers(tree) if p]
    assert cypher(query, name=taxonomy.name) == placed


def test_recorded_revisions_never_change(built, case, cypher):
    """By id, since a term's present name shows in all of them."""
    first, *rest = case.batches()
    taxonomy = built(first, step="2y")
    last = taxonomy.revisions()[-1].number
    before = cypher(_RECORDED, name=taxonomy.name, last=last)
    for batch in rest:
        taxonomy.update(batch)
    taxonomy.update([replace(d, text="Nuvo is a wiper.") for d in first], as_of=date(2026, 1, 1))
    assert before and cypher(_RECORDED, name=taxonomy.name, last=last) == before


def _update_and_die(connection, name, documents, statements):
    run, left = Transaction.run, iter(range(statements))

    def mortal(*arguments, **parameters):
        if next(left, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)
        return run(*arguments, **parameters)

    Transaction.run = mortal
    GraphKB(connection).taxonomy(name).update(documents, as_of=END)


def test_a_killed_run_leaves_a_whole_revision_and_writers_take_turns(built, case, connection):
    first, *rest = case.documents[:1], case.documents[:25], case.documents[15:]
    taxonomy = built([replace(first[0], published=FIRST.published)], step="1y")
    arguments = connection, taxonomy.name, rest[0], case.rng.randrange(10, 90)
    child = multiprocessing.get_context("fork").Process(target=_update_and_die, args=arguments)
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL and taxonomy.check().ok
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda part: taxonomy.update(part, as_of=END), rest))
    assert present(taxonomy) == present(built(case.documents, as_of=END, step="100y"))


def test_taxonomies_do_not_affect_each_other(kb, built, case):
    documents = case.documents
    alone = built(documents[:20], step="3y")
    alone.update(documents[20:])
    expected, first = alone.export(history=True), built(documents[:20], step="3y")
    same_ids = [replace(o, id=d.id) for d, o in zip(documents, case.corpus(50), strict=True)]
    other = built(same_ids, half_life="30d", step="100y")
    first.update(documents[20:])
    other.update(documents, as_of=date(2026, 1, 1))
    kb.drop(other.name)
    assert first.export(history=True) == alone.export(history=True) == expected
