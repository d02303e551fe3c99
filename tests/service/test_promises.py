"""The store's promises, on seeded random corpora."""

import random
from dataclasses import replace
from datetime import date

import networkx as nx
import pytest
from samples import NAMES, TERMS, numbers, random_corpus

END = date(2021, 6, 30)
seeds = pytest.mark.parametrize("seed", range(4))


def batches(documents, rng):
    shuffled = rng.sample(documents, len(documents))
    cuts = sorted(rng.sample(range(1, len(documents)), 3))
    return [shuffled[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


def half_life(seed):
    return ["4m", "1y", None, "3y"][seed % 4]


def everything(taxonomy, last):
    """All that can be read of the revisions up to one."""
    return [
        (taxonomy.tree(as_of=n), [replace(taxonomy.why(t, as_of=n), ended=None) for t in NAMES[:3]])
        for n in range(1, last + 1)
    ]


@seeds
def test_order_and_batching_do_not_matter(build, seed):
    documents, options = random_corpus(seed), {"terms": TERMS, "half_life": half_life(seed)}
    at_once = build(documents, as_of=END, step="100y", **options)
    first, *rest = batches(documents, random.Random(seed))
    piecemeal = build(first, step="1y", **options)
    for batch in rest:
        piecemeal.update(batch)
    piecemeal.update(as_of=END)
    assert at_once.tree().parents
    assert numbers(piecemeal.tree()) == numbers(at_once.tree())


@seeds
def test_only_current_versions_matter(build, seed):
    documents, options = random_corpus(seed), {"terms": TERMS, "half_life": half_life(seed)}
    drafts = [replace(o, id=d.id) for d, o in zip(documents, random_corpus(99, 15), strict=False)]
    corrected = build(drafts, step="2y", **options)
    assert corrected.update(documents, as_of=END).changed == 15
    assert numbers(corrected.tree()) == numbers(build(documents, as_of=END, **options).tree())


@seeds
def test_loading_again_changes_nothing(build, cypher, seed):
    documents = random_corpus(seed)
    taxonomy = build(documents, terms=TERMS, half_life=half_life(seed), step="1y")
    query = (
        "MATCH (n {taxonomy: $name}) RETURN n.uid, properties(n), COUNT {(n)--()} ORDER BY n.uid"
    )

    def graph():
        rows = cypher(query, name=taxonomy.name)
        return [(uid, {**found, "written_at": None}, degree) for uid, found, degree in rows]

    before = graph()
    for batch in batches(documents, random.Random(seed)):
        summary = taxonomy.update(batch)
        assert (summary.unchanged, summary.new, summary.revisions) == (len(batch), 0, 0)
    assert graph() == before


@seeds
def test_every_revision_is_a_forest(build, cypher, seed):
    taxonomy = build(random_corpus(seed), terms=TERMS, half_life=half_life(seed), step="6m")
    for tree in taxonomy.trees():
        children = [edge.child for edge in tree.edges]
        assert len(children) == len(set(children)) and "threat" not in children
        assert set(tree.parents.values()) <= {"threat", *children}
        assert nx.is_directed_acyclic_graph(nx.DiGraph(tree.parents.items()))
        assert all((e.parent is None) == (e.basis == "unplaced") for e in tree.edges)
    query = """MATCH (c {taxonomy: $name})-[e:IS_A]->(p)
               RETURN c.name, p.name, e.weight, e.confidence, e.basis ORDER BY c.name"""
    placed = [(c, p, pytest.approx(w, 1e-5), *r) for c, p, w, *r in numbers(tree) if p]
    assert cypher(query, name=taxonomy.name) == placed


@seeds
def test_recorded_revisions_never_change(build, seed):
    first, *rest = batches(random_corpus(seed), random.Random(seed))
    taxonomy = build(first, terms=TERMS, half_life=half_life(seed), step="2y")
    last = taxonomy.revisions()[-1].number
    before = everything(taxonomy, last)
    for batch in rest:
        taxonomy.update(batch)
    taxonomy.update([replace(d, text="Nuvo is a wiper.") for d in first], as_of=date(2026, 1, 1))
    assert everything(taxonomy, last) == before


@seeds
def test_taxonomies_do_not_affect_each_other(kb, build, seed):
    documents, options = random_corpus(seed), {"terms": TERMS, "step": "2y"}
    alone = build(documents[:20], **options)
    alone.update(documents[20:])
    expected = alone.export(history=True)
    first = build(documents[:20], **options)
    same_ids = [replace(o, id=d.id) for d, o in zip(documents, random_corpus(50), strict=True)]
    other = build(same_ids, half_life="30d", **options)
    first.update(documents[20:])
    other.update(documents, as_of=date(2026, 1, 1))
    kb.drop(other.name)
    assert first.export(history=True) == alone.export(history=True) == expected
