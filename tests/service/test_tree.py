import csv
import io
from datetime import date

import pytest
from samples import TERMS, doc

from graphkb import Term
from graphkb.errors import NotFoundError

AWKWARD = ["HIV/AIDS", "Crohn's disease", "A(H5N1)", "C++", "odd`name", "=SUM(A1)", "<b>x</b>"]


@pytest.fixture
def story(build):
    documents = [
        doc("2010-05-01", "Grelt is a worm. Imbra is a botnet."),
        doc("2011-05-01", "Grelt is no longer a worm. Grelt is a trojan."),
        *(doc(f"{year}-05-01", "Grelt struck again.") for year in range(2012, 2016)),
        doc("2016-05-01", "Imbra is back."),
    ]
    return build(documents, terms=TERMS, half_life="1y", step="1y")


def changes(diff):
    return {(c.change, c.term, c.old_parent, c.new_parent, c.reason) for c in diff.changes}


def test_diff_names_what_moved_ended_and_revived(story):
    assert ("new", "Grelt", None, "worm", None) in changes(story.diff(date(2000, 1, 1), 1))
    assert changes(story.diff(date(2010, 12, 31), date(2011, 12, 31))) == {
        ("moved", "Grelt", "worm", "trojan", "denied"),
        ("new", "trojan", None, "threat", None),
    }
    assert ("ended", "Imbra", "botnet", None, "faded") in changes(story.diff(1, date(2014, 1, 1)))
    assert ("revived", "Imbra", None, "botnet", None) in changes(story.diff())


def test_a_revived_edge_is_a_new_interval(story):
    spans = [(i.valid_from, i.valid_to, i.reason) for i in story.history("imbra").parents]
    assert spans == [
        (date(2010, 12, 31), date(2013, 12, 31), "faded"),
        (date(2016, 5, 1), None, None),
    ]


def test_why_shows_only_what_was_known_then(story):
    then, now = story.why("Grelt", as_of=date(2011, 1, 1)), story.why("Grelt")
    assert (then.parent, [q.text for q in then.quotes]) == ("worm", ["Grelt is a worm."])
    assert then.runners_up == ()
    assert (now.parent, now.runners_up[0].parent, now.runners_up[0].outcome) == (
        "trojan", "worm", "denied",
    )  # fmt: skip


def test_why_explains_a_faded_term(story):
    why = story.why("Imbra", as_of=date(2015, 1, 1))
    assert (why.status, why.ended.parent, why.ended.reason) == ("absent", "botnet", "faded")


def test_weight_is_confidence_times_the_decayed_mentions_at_and_below(build):
    documents = [doc("2020-01-01", "A worm is malware."), doc("2020-01-11", "Grelt is a worm.")]
    taxonomy = build(documents, terms=TERMS, half_life="10d", as_of=date(2020, 1, 21))
    why = taxonomy.why("worm")
    assert why.weight == pytest.approx(why.confidence * (0.25 + 0.5 + 0.5), 1e-5)
    assert why.fades_on == date(2020, 2, 11)


def test_a_typo_gets_near_matches(story):
    with pytest.raises(NotFoundError, match="Did you mean 'Grelt'"):
        story.why("grlt")


def test_a_date_before_the_first_revision_names_the_first(story):
    with pytest.raises(NotFoundError, match="begins on 2010-12-31"):
        story.tree(as_of=date(2001, 1, 1))


def test_a_list_alone_is_organised(build):
    taxonomy = build(terms=["trojan", "banking trojan", "Grelt"])
    assert {(e.child, e.parent) for e in taxonomy.tree().edges} == {
        ("banking trojan", "trojan"), ("trojan", "threat"), ("Grelt", "threat"),
    }  # fmt: skip
    assert taxonomy.why("banking trojan").rule
    assert [edge.child for edge in taxonomy.tree("trojans").edges] == ["banking trojan"]


def test_a_cycle_is_cut_the_same_way_every_time(build):
    sentences = ["A hazard is a risk.", "A risk is a threat.", "A threat is a hazard."]
    options = {"root": "topic", "terms": ["hazard", "risk", "threat"], "without": ["wordnet"]}
    first, second = (
        build([doc("2024-01-01", " ".join(order))], **options).tree()
        for order in (sentences, sentences[::-1])
    )
    assert (len(first.edges), len(first.parents)) == (3, 2)
    assert first.parents == second.parents


def test_awkward_terms_stay_text(build):
    documents = [doc("2024-01-01", f"We know that {term} is a topic.") for term in AWKWARD]
    taxonomy = build(documents, root="topic", terms=[Term(name) for name in AWKWARD])
    assert taxonomy.tree().parents == dict.fromkeys(AWKWARD, "topic")
    assert [taxonomy.why(term).term for term in AWKWARD] == AWKWARD
    children = {row["child"] for row in csv.DictReader(io.StringIO(taxonomy.export()))}
    assert children == {"'" + term if term[0] == "=" else term for term in AWKWARD}


def test_foreign_nodes_are_left_alone(kb, new_name, cypher):
    name = new_name()
    cypher("CREATE (:Term {taxonomy: $n, name: 'Grelt', mentions: 5.0, mine: $n})", n=name)
    cypher(
        "CREATE (:Document {taxonomy: $n, status: 'waiting', published: date(), mine: $n})", n=name
    )
    theirs = "MATCH (n {mine: $n}) RETURN properties(n) ORDER BY labels(n)"
    before = cypher(theirs, n=name)
    summary = kb.build(name, [doc("2024-01-01", "Grelt is a worm.")], root="threat", terms=TERMS)
    kb.drop(name)
    after, left = cypher(theirs, n=name), cypher("MATCH (n {taxonomy: $n}) RETURN count(n)", n=name)
    cypher("MATCH (n {mine: $n}) DELETE n", n=name)
    assert (after, left, summary.waiting) == (before, [(2,)], 0)
