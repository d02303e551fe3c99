"""Each format is read back by another program's parser, where Python has one."""

import csv
import io
import json
import logging
import re
from datetime import date

import networkx
import owlready2
import pytest
import skosify
from markdown_it import MarkdownIt
from rdflib import OWL, RDFS, SKOS, Graph, Literal, URIRef

from graphkb.corpus.taxonomies import read_taxonomy
from graphkb.errors import InputError
from graphkb.model import digest
from graphkb.output import digests
from graphkb.output.exports import render
from graphkb.output.tables import diff_csv, tree_csv
from graphkb.results import Change, Diff, Edge, Tree
from graphkb.store.snapshot import Member, Snapshot

DAY = date(2024, 3, 31)
AWKWARD = [
    *("HIV/AIDS", "Crohn's disease", "A(H5N1)", "C++", "odd`name", "=SUM(A1)", "<b>x</b>"),
    *("'=1", 'a "b"]', "a, b => c\\", "#tag", "*a* _b_ &amp;", "[a](b)", "1. end", "- Zoë"),
]


def member(name, parent=None, aliases=()):
    edge = Edge(DAY, name, parent, 1.0, parent and 0.9, "patterns" if parent else "unplaced", DAY)
    return Member(digest(name), name, aliases, edge)


def snapshot(*terms, ended=()):
    return Snapshot("my list", "threat", DAY, (Member("0", "threat", ()), *terms), ended)


ODD = snapshot(*(member(name, "threat") for name in AWKWARD))
SMALL = snapshot(
    member("worm", "threat", ("net worm", "Team Nine")),
    member("Grelt", "worm", ("team nine", "Worm", "Old Grelt")),
    member("Korda"),
    ended=(Member("1", "Old Grelt", ("net worm",), ended=DAY),),
)


def turtle(taxonomy, format="skos", base_uri=None):
    return Graph().parse(data=render(taxonomy, format, base_uri), format="turtle")


@pytest.mark.parametrize("file", ["a.ttl", "a.rdf", "a.csv"])
def test_awkward_terms_come_back_as_typed(tmp_path, file):
    tree = Tree("threat", DAY, 1, tuple(term.edge for term in ODD.current[1:]))
    (tmp_path / file).write_bytes(
        (tree_csv([tree]) if "csv" in file else render(ODD, "skos")).encode()
    )
    assert read_taxonomy(tmp_path / file).edges == sorted((name, "threat") for name in AWKWARD)


def test_awkward_terms_stay_text_in_owl_json_and_graphml():
    names = {"threat", *AWKWARD}
    assert set(map(str, turtle(ODD, "owl").objects(None, RDFS.label))) == {"my list", *names}
    assert {term["name"] for term in json.loads(render(ODD, "json"))["terms"]} == names
    graph = networkx.parse_graphml(render(ODD, "graphml"))
    labels = dict(graph.nodes(data="label"))
    assert {(labels[c], labels[p]) for c, p in graph.edges} == {(n, "threat") for n in AWKWARD}


@pytest.mark.parametrize("base_uri", [None, "https://example.org/terms/"])
def test_owl_opens_in_owlready2(tmp_path, base_uri):
    (file := tmp_path / "a.owl").write_bytes(render(ODD, "owl", base_uri).encode())
    classes = owlready2.World().get_ontology(file.as_uri()).load().classes()
    parents = {str(c.label[0]): [str(n) for p in c.is_a for n in p.label] for c in classes}
    assert parents == {"threat": [], **{name: ["threat"] for name in AWKWARD}}
    assert read_taxonomy(file).edges == sorted((name, "threat") for name in AWKWARD)


def test_graphml_survives_a_control_character():
    graph = networkx.parse_graphml(render(snapshot(member("a\x01b")), "graphml"))
    assert graph.nodes[digest("a\x01b")]["label"] == "a\ufffdb"


def test_mermaid_labels_hold_no_markup():
    chart = render(ODD, "mermaid")
    labels = re.findall(r'^  t\w+\["((?:[^\W_]|[ -]|#\d+;)+)"\]$', chart, re.MULTILINE)
    decoded = [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels]
    assert decoded == ["threat", *AWKWARD]
    assert chart.count(" --> t0\n") == len(AWKWARD)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_diff_keeps_a_term_as_text(name):
    diff = Diff(None, DAY, (Change("moved", name, name, "worm", "outvoted"),))
    tokens = MarkdownIt().parse(digests.digest("x", diff, "markdown"))
    item = [token for token in tokens if token.type == "inline"][-1].children
    assert {part.type for part in item} == {"text", "strong_open", "strong_close"}
    assert "".join(part.content for part in item) == f"{name}, from {name} to worm (outvoted)"
    (row,) = csv.DictReader(io.StringIO(diff_csv(diff)))
    assert row["term"] in (name, f"'{name}") and row["term"][0] not in "=+-@"


def test_synonyms_run_only_downward():
    rules = [
        "threat => threat, worm, net worm, Grelt, Old Grelt",
        "worm, net worm => worm, net worm, Grelt, Old Grelt",
        "Grelt, Old Grelt => Grelt, Old Grelt",
    ]
    assert render(SMALL, "solr").splitlines()[1:] == rules
    body = json.loads(render(SMALL, "elasticsearch"))
    assert [rule["synonyms"] for rule in body["synonyms_set"]] == rules


def test_synonyms_escape_what_solr_reads_as_syntax():
    odd = snapshot(member("a, b => c\\"), member("#tag", "a, b => c\\"), member("++", "#tag"))
    assert render(odd, "solr").splitlines()[1:] == [r"a\, b \=> c\\ => a\, b \=> c\\, \#tag"]


def test_synonyms_hold_no_phrase_that_an_analyzer_would_drop_or_confuse():
    taxonomy = snapshot(
        member("IT", "threat", ("information technology",)),
        member("language", "IT"),
        member("C", "language"),
        member("object language", "language"),
        member("C++", "object language", ("cpp",)),
        member("C#", "object language"),
        member("Managed C++", "C++"),
        member(".NET", "threat"),
        member("Mono", ".NET"),
    )
    languages = "language, C, object language, C++, cpp, C#, Managed C++"
    assert render(taxonomy, "solr").splitlines()[1:] == [
        f"threat => threat, information technology, {languages}, .NET, Mono",
        f"information technology => information technology, {languages}",
        f"language => {languages}",
        "object language => object language, cpp, Managed C++",
        "cpp => cpp, Managed C++",
    ]


def test_no_two_concepts_share_a_label():
    graph = turtle(SMALL)
    labels = [str(o) for _, p, o in graph if p in (SKOS.prefLabel, SKOS.altLabel)]
    assert sorted(labels) == [
        *("Grelt", "Korda", "Old Grelt", "Old Grelt (until 2024-03-31)"),
        *("my list", "net worm", "threat", "worm"),
    ]


@pytest.mark.parametrize(("format", "link"), [("skos", SKOS.broader), ("owl", RDFS.subClassOf)])
def test_only_placed_terms_have_a_parent(format, link):
    graph = turtle(SMALL, format, "https://example.org/t")
    grelt, worm, root, ended = (
        URIRef(f"https://example.org/t/my%20list/{id}")
        for id in (digest("Grelt"), digest("worm"), "0", "1")
    )
    assert set(graph.subject_objects(link)) == {(grelt, worm), (worm, root)}
    assert list(graph.subjects(OWL.deprecated, Literal(True))) == [ended]


@pytest.mark.parametrize("base", ["", "example.org", "https://example.org/a b", "urn:a>"])
def test_a_base_must_be_a_uri(base):
    with pytest.raises(InputError, match="--base-uri"):
        render(SMALL, "skos", base)


@pytest.mark.parametrize("taxonomy", [SMALL, ODD], ids=["small", "odd"])
def test_skosify_has_no_warning(taxonomy, caplog):
    with caplog.at_level(logging.WARNING):
        checked = skosify.skosify(turtle(taxonomy), break_cycles=True, eliminate_redundancy=True)
    assert caplog.messages == []
    for kind in (SKOS.broader, SKOS.prefLabel, SKOS.altLabel):
        assert set(checked.subject_objects(kind)) == set(turtle(taxonomy).subject_objects(kind))
