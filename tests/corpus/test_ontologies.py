import logging

import pytest
from rdflib import Graph

from graphkb import Term
from graphkb.corpus import read_terms
from graphkb.corpus.golds import GoldEdge, read_gold
from graphkb.corpus.taxonomies import read_taxonomy

PREFIXES = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://purl.obolibrary.org/obo/X_> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix r: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix o: <http://www.geneontology.org/formats/oboInOwl#> .
"""
OWL = f"""{PREFIXES}
<urn:x> a owl:Ontology; owl:imports <missing.owl> .
:1 a owl:Class; r:label "Tier"@de, "animal"@en; r:subClassOf owl:Thing, :0000009 .
:0000009 a owl:Class .
:2 a owl:Class; r:label "bird"; o:hasExactSynonym "fowl"; o:hasBroadSynonym "flier";
  r:subClassOf :1, [a owl:Restriction; owl:onProperty :eats; owl:someValuesFrom :3] .
:3 a owl:Class; r:label "crow";
  owl:equivalentClass [owl:intersectionOf (:2 [a owl:Restriction; owl:someValuesFrom :1])] .
:4 a owl:Class; r:label "dodo"; r:subClassOf :2; owl:deprecated true .
:eats a owl:ObjectProperty; r:label "eats" .
"""
THESAURUS = f"""{PREFIXES}
:Descriptor a owl:Class; r:subClassOf s:Concept .
:1 a s:Concept; xl:prefLabel [xl:literalForm "animal"@en], [xl:literalForm "Tier"@de];
  iso:narrowerGeneric :2; iso:narrowerPartitive :3; s:narrower :3 .
:2 a :Descriptor; xl:prefLabel :label; xl:altLabel [xl:literalForm "fowl"@en] .
:label xl:literalForm "bird"@en-GB .
:3 a s:Concept; s:prefLabel "crow"; iso:broaderInstantial :2 .
"""
OBO = r"""format-version: 1.2
import: missing.obo
[Term]
id: X:1
name: animal ! the top
[Term]
id: X:2
name: bird
def: "One that has feathers, and is defined
over two lines." []

synonym: "fowl" EXACT [] {source="a"}
synonym: "flier" BROAD []
is_a: X:1 {source="b"} ! animal
relationship: eats X:3 {source="c"} ! crow

[Typedef]
id: eats
name: eats
is_a: X:1

[Term]
id: X:3
name: cr\ow
intersection_of: X:2
intersection_of: eats X:1

[Term]
id: X:4
name: dodo
is_obsolete: true
"""
OWL_XML = """<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://purl.obolibrary.org/obo/">
<Prefix name="x" IRI="http://purl.obolibrary.org/obo/X_"/>
<Prefix name="s" IRI="http://www.w3.org/2004/02/skos/core#"/>
<Declaration><Class IRI="X_1"/></Declaration><Declaration><Class IRI="X_4"/></Declaration>
<SubClassOf><Class IRI="X_2"/><Class abbreviatedIRI="x:1"/></SubClassOf>
<EquivalentClasses><Class IRI="X_3"/><ObjectIntersectionOf><Class IRI="X_2"/><ObjectSomeValuesFrom>
  <ObjectProperty IRI="eats"/><Class IRI="X_1"/></ObjectSomeValuesFrom></ObjectIntersectionOf>
</EquivalentClasses>{}</Ontology>""".format(
    "".join(
        f'<AnnotationAssertion><AnnotationProperty abbreviatedIRI="{kind}"/>'
        f"<AbbreviatedIRI>x:{n}</AbbreviatedIRI><Literal>{text}</Literal></AnnotationAssertion>"
        for kind, n, text in [
            *(("rdfs:label", *pair) for pair in enumerate("animal bird crow dodo".split(), 1)),
            ("s:altLabel", 2, "fowl"),
            ("owl:deprecated", 4, "true"),
        ]
    )
)


def as_syntax(syntax):
    return Graph().parse(data=OWL, format="turtle").serialize(format=syntax)


FILES = {
    "owl.ttl": OWL,
    "a.owl": as_syntax("xml"),
    "a.jsonld": as_syntax("json-ld"),
    "graph.json": f'{{"@id": "urn:g", "@graph": {as_syntax("json-ld")}}}',
    "xml.owl": OWL_XML,
    "thesaurus.ttl": THESAURUS,
    "a.obo": OBO,
}


@pytest.fixture
def read(tmp_path, caplog):
    caplog.set_level(logging.INFO, "graphkb")

    def from_turtle(text):
        (tmp_path / "a.ttl").write_text(PREFIXES + text)
        return read_taxonomy(tmp_path / "a.ttl")

    return from_turtle


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_a_start_a_gold_and_a_list(tmp_path, name):
    (path := tmp_path / name).write_text(FILES[name])
    found = read_taxonomy(path)
    assert (
        found.terms == read_terms(path) == [Term("animal"), Term("bird", ("fowl",)), Term("crow")]
    )
    assert found.edges == [("bird", "animal"), ("crow", "bird")]
    assert read_gold(path) == [GoldEdge(*edge, False) for edge in found.edges]
    assert found.uris["crow"] == ("http://purl.obolibrary.org/obo/X_3",)


def test_a_concept_with_no_english_label_keeps_its_place(read, caplog):
    found = read("""
        :1 s:prefLabel "animal"@en, "Tier"@de . :2 s:prefLabel "Vogel"@de, "fugl"@da; s:broader :1 .
        :3 a s:Concept; s:broader :2 . :4 s:prefLabel "crow"@en; s:broader :3 .""")
    assert found.edges == [("Vogel", "animal"), ("crow", "Vogel")]
    assert "no English label: 'Vogel'" in caplog.text and "no usable label: 'http" in caplog.text


def test_a_class_with_no_label_is_named_by_its_uri(read):
    found = read("<urn:x#SeaBird> r:subClassOf <urn:x#wild_bird> . <urn:x#wild_bird> a owl:Class .")
    assert found.terms == [Term("SeaBird", ("Sea Bird",)), Term("wild bird")]
    assert found.edges == [("SeaBird", "wild bird")]


def test_namesakes_stay_apart_unless_they_stand_in_one_place(read, caplog):
    found = read("""
        :1 s:prefLabel "bird"; s:narrower :3, :4 . :2 s:prefLabel "machine"; s:narrower :5 .
        :3 s:prefLabel "crane" . :4 s:prefLabel "crane" . :5 s:prefLabel "crane"; s:narrower :6 .
        :6 s:prefLabel "crane"; s:narrower :7 . :7 s:prefLabel "derrick" .""")
    assert found.edges == [
        ("crane (bird)", "bird"),
        ("crane (machine)", "machine"),
        ("derrick", "crane (machine)"),
    ]
    assert Term("crane (bird)", ("crane",)) in found.terms and len(found.uris["crane (bird)"]) == 2
    assert "one label: 'crane (bird)'" in caplog.text


def test_a_gold_is_matched_by_its_synonyms(build, tmp_path):
    (start := tmp_path / "a.csv").write_text("child,parent\nfowl,animal\ncrow,fowl\n")
    (gold := tmp_path / "a.obo").write_text(OBO)
    score = build(root="animal", start_from=start).score(gold)
    assert score.edges.f1 == 1 and not score.unknown_terms


@pytest.mark.parametrize("syntax", ["turtle", "xml", "json-ld"])
def test_relative_uris_do_not_show_the_files_folder(tmp_path, syntax):
    said = '<urn:x#kelp> a s:Concept; s:prefLabel "kelp"; s:exactMatch <urn:x../../other#kelp> .'
    written = Graph().parse(data=PREFIXES + said).serialize(format=syntax).replace("urn:x", "")
    (file := tmp_path / "my sea.rdf").write_text(written)
    found = read_taxonomy(file)
    assert found.uris == {"kelp": ("file:///my%20sea.rdf#kelp",)}
    assert tmp_path.parent.parent.name not in repr(found.published)
