"""A published file comes back as it was, with only the changes that people decided."""

from datetime import UTC, datetime

import pytest
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic
from samples import doc

from graphkb import Term
from graphkb.corpus.taxonomies import read_taxonomy
from graphkb.model import digest
from graphkb.output.exports.rdf import syntax

NOW = datetime(2025, 1, 1, tzinfo=UTC)
EX = Namespace("http://example.org/")
HEAD = """
@prefix : <http://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
"""
THESAURUS = r"""
:s a skos:ConceptScheme ; skos:hasTopConcept :malware, :bird ;
  dct:modified "2020-01-01T00:00:00Z"^^xsd:dateTime ; :size "1.23456789012"^^xsd:double ;
  dct:creator [ :name "Ada" ; :knows [ :name "Bo" ] ] .
:list a skos:OrderedCollection ; skos:memberList ( :worm :wiper ) .
:malware a skos:Concept ; skos:inScheme :s ; skos:prefLabel "malware"@en-GB, "maliciel"@fr ;
  skos:narrower :worm, :wiper, :old, :crane1, :bot ;
  skos:definition "Two\r\nlines, \"quoted\" \\"@en-GB .
:worm a skos:Concept ; skos:inScheme :s ; skos:prefLabel "worm"@en-GB, "ver"@fr ;
  skos:broader :malware ; skos:narrower :grelt, :imbra ;
  skos:exactMatch <http://other.example/a%20b(1).> .
:wiper a skos:Concept ; skos:inScheme :s ; skos:prefLabel "wiper"@en-GB ; skos:broader :malware ;
  skos:narrower :grelt ; skos:related :worm ; skos:notation "007"^^xsd:integer .
:bot a skos:Concept ; skos:inScheme :s ; skos:prefLabel "bot"@en-GB .
:grelt a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Grelt"@en-GB ;
  skos:altLabel "Grelt.A"@en-GB ; skos:hiddenLabel "Grlet"@en-GB ; skos:broader :worm, :wiper .
:imbra a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Imbra"@en-GB ; skos:broader :worm .
:old a skos:Concept ; owl:deprecated true ; skos:prefLabel "old"@en-GB ; skos:narrower :korda .
:korda a skos:Concept ; skos:inScheme :s ; skos:prefLabel "Korda"@en-GB ; skos:broader :old .
:bird a skos:Concept ; skos:inScheme :s ; skos:prefLabel "bird"@en-GB ; skos:narrower :crane2 .
:crane1 a skos:Concept ; skos:inScheme :s ; skos:prefLabel "crane"@en-GB ; skos:broader :malware .
:crane2 a skos:Concept ; skos:inScheme :s ; skos:prefLabel "crane"@en-GB ; skos:broader :bird .
[] a skos:Concept ; skos:prefLabel "nameless"@en-GB ; skos:broader :bird .
"""
DOCUMENTS = [
    doc(f"2020-0{n}-01", f"Imbra is a wiper, says lab {n}. Nuvo is a worm. A bird is a threat.")
    for n in (1, 2, 3)
]


def parsed(text):
    return Graph().parse(data=HEAD + text, format="turtle")


def changes(taxonomy, text, format="skos", **options):
    """The triples that are lost and gained, but for those with a blank node."""
    graphs = parsed(text), parsed(taxonomy.export(format, base_uri=f"{EX}new/", **options))
    before, after = (
        {t for t in g if all(isinstance(n, URIRef | Literal) for n in t)} for g in graphs
    )
    return before - after, after - before


def triples(text):
    return set(parsed(text))


def minted(taxonomy, name):
    return f"<{EX}new/{taxonomy.name}/{digest(name)[:12]}>"


@pytest.fixture(scope="module")
def shared(kb, tmp_path_factory):
    file = tmp_path_factory.mktemp("trip") / "start.ttl"
    file.write_text(HEAD + THESAURUS)
    kb.build("test-trip", DOCUMENTS, root="threat", start_from=file, step="100y")
    file.unlink()
    yield kb.taxonomy("test-trip")
    kb.drop("test-trip")


@pytest.fixture
def own(kb, shared, new_name, tmp_path):
    shared.backup(tmp_path / "backup")
    return kb.taxonomy(kb.restore(tmp_path / "backup", name=new_name()).name)


@pytest.fixture
def start(build, tmp_path):
    def run(text, suffix="ttl", documents=(), **options):
        (file := tmp_path / f"start.{suffix}").write_text(HEAD * (suffix == "ttl") + text)
        return build(documents, start_from=file, **options)

    return run


def test_documents_a_backup_and_a_rebuild_change_nothing(shared, own):
    text = shared.export("skos")
    assert isomorphic(parsed(text), parsed(THESAURUS))
    assert '"007"^^xsd:integer' in text and '"2020-01-01T00:00:00Z"' in text
    own.rebuild()
    assert own.export("skos") == text


@pytest.mark.parametrize("format", ["xml", "json-ld", "nt"])
def test_every_syntax_is_read_whole(tmp_path, format):
    graph = parsed(f"{THESAURUS} :s :note '<b>b</b>'^^<{RDF.XMLLiteral}> .")
    text = graph.serialize(format=format).replace('"_:', '"_:a b/')
    (tmp_path / "start.rdf").write_bytes(text.encode())
    found = read_taxonomy(tmp_path / "start.rdf").published
    assert isomorphic(parsed(syntax.turtle(found.triples, found.prefixes)), graph)


def test_a_uri_that_turtle_forbids_is_escaped():
    triple = f"{EX}a b", f"{EX}p", f"{EX}<c>"
    assert [tuple(map(str, t)) for t in parsed(syntax.turtle([triple], {"": str(EX)}))] == [triple]


def test_a_move_a_pin_and_a_rejected_edge(own):
    curator = own.curator("Ada", NOW)
    curator.pin("Imbra", "wiper")
    assert changes(own, THESAURUS) == (
        set(),
        triples(":imbra skos:broader :wiper . :wiper skos:narrower :imbra ."),
    )
    curator.reject("Imbra", "worm")
    curator.reject("Korda", "malware")  # through a deprecated concept
    curator.pin("bird", "malware")
    assert changes(own, THESAURUS) == (
        triples("""
            :imbra skos:broader :worm . :worm skos:narrower :imbra .
            :korda skos:broader :old . :old skos:narrower :korda .
            :s skos:hasTopConcept :bird ."""),
        triples("""
            :imbra skos:broader :wiper . :wiper skos:narrower :imbra .
            :s skos:hasTopConcept :korda .
            :bird skos:broader :malware . :malware skos:narrower :bird ."""),
    )
    assert changes(own, THESAURUS, as_of=1) == (set(), set())


def test_new_terms_and_names_and_their_undoing(own):
    curator = own.curator("Ada", NOW)
    taken = [
        curator.add([Term("Nuvo", ("Nuvo.B",)), Term("worm", ("net worm",))]),
        curator.pin("Nuvo", "bot"),
        curator.rename("Grelt", "Grelt.A"),
        curator.rename("crane (bird)", "heron"),
    ]
    nuvo = minted(own, "Nuvo")
    assert changes(own, THESAURUS) == (
        triples("""
            :grelt skos:prefLabel "Grelt"@en-GB ; skos:altLabel "Grelt.A"@en-GB .
            :crane2 skos:prefLabel "crane"@en-GB ."""),
        triples(f"""
            :grelt skos:altLabel "Grelt"@en-GB ; skos:prefLabel "Grelt.A"@en-GB .
            :crane2 skos:altLabel "crane"@en-GB ; skos:prefLabel "heron"@en-GB .
            :worm skos:altLabel "net worm"@en-GB .
            :bot skos:narrower {nuvo} .
            {nuvo} a skos:Concept ; skos:inScheme :s ; skos:broader :bot ;
              skos:prefLabel "Nuvo"@en-GB ; skos:altLabel "Nuvo.B"@en-GB ."""),
    )
    for decision in reversed([d for each in taken for d in each.decisions]):
        curator.undo(decision.id)
    assert isomorphic(parsed(own.export("skos")), parsed(THESAURUS))


def test_a_rejected_or_merged_concept_is_deprecated(own):
    curator = own.curator("Ada", NOW)
    curator.reject("worm")
    curator.merge("crane (malware)", "bot")
    assert changes(own, THESAURUS) == (
        triples("""
            :worm skos:broader :malware ; skos:narrower :grelt, :imbra .
            :crane1 skos:broader :malware . :malware skos:narrower :worm, :crane1 .
            :grelt skos:broader :worm . :imbra skos:broader :worm ."""),
        triples("""
            :worm owl:deprecated true .
            :imbra skos:broader :malware . :malware skos:narrower :imbra .
            :crane1 owl:deprecated true ; dct:isReplacedBy :bot .
            :bot skos:altLabel "crane"@en-GB ."""),
    )
    edges = {edge.child: (edge.parent, edge.also) for edge in own.tree().edges}
    assert (edges["Imbra"], edges["Grelt"]) == (("malware", ()), ("wiper", ()))


def test_a_pin_that_closes_a_cycle_ends_the_link_that_the_tree_gave_up(own):
    (other,) = next(edge.also for edge in own.tree().edges if edge.child == "Grelt")
    own.curator("Ada", NOW).pin(other, "Grelt")
    assert changes(own, THESAURUS) == (
        triples(f":grelt skos:broader :{other} . :{other} skos:narrower :grelt ."),
        triples(f":{other} skos:broader :grelt . :grelt skos:narrower :{other} ."),
    )
    assert own.check().ok


def test_listed_terms_follow_the_owners_ways(start):
    text = """
    :a a skos:Concept ; xl:prefLabel :la ; skos:topConceptOf :s . :la xl:literalForm "threat" .
    :b a skos:Concept ; xl:prefLabel :lb ; skos:broader :a ; skos:broaderTransitive :a .
    :lb xl:literalForm "worm" ."""
    taxonomy = start(text, documents=DOCUMENTS, terms=["Nuvo"], step="100y")
    lost, gained = changes(taxonomy, text)
    (label,) = (s for s, _, o in gained if o == Literal("Nuvo"))
    assert (lost, gained) == (set(), triples(f"""
        {minted(taxonomy, "Nuvo")} a skos:Concept ; xl:prefLabel <{label}> ; skos:broader :b ;
          skos:broaderTransitive :a, :b .
        <{label}> a xl:Label ; xl:literalForm "Nuvo" ."""))  # fmt: skip


def test_an_ontology_comes_back_as_owl(start):
    text = """
    :threat a owl:Class ; rdfs:label "threat" . :wiper a owl:Class ; rdfs:label "wiper" ;
      rdfs:subClassOf :threat .
    :worm a owl:Class ; rdfs:label "worm" ; rdfs:comment "It spreads." ;
      rdfs:subClassOf :threat, [ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :x ] .
    [] a owl:Axiom ; owl:annotatedSource :worm ; owl:annotatedProperty rdfs:subClassOf ;
      owl:annotatedTarget :threat ; rdfs:comment "Said by Bo." ."""
    taxonomy = start(text)
    assert isomorphic(parsed(taxonomy.export("owl")), parsed(text))
    assert (EX.worm, SKOS.broader, EX.threat) in parsed(taxonomy.export("skos"))
    curator = taxonomy.curator("Ada", NOW)
    curator.pin("worm", "wiper")
    curator.reject("worm", "threat")
    assert changes(taxonomy, text, "owl") == (
        triples(":worm rdfs:subClassOf :threat ."),
        triples(":worm rdfs:subClassOf :wiper ."),
    )
    kinds = set(parsed(taxonomy.export("owl")).objects(None, RDF.type))
    assert kinds == {OWL.Class, OWL.Restriction}


def test_obo_and_skos_keep_their_uris_in_other_formats(start, shared):
    text = "[Term]\nid: X:1\nname: threat\n\n[Term]\nid: X:2\nname: worm\nis_a: X:1\n"
    taxonomy, obo = start(text, "obo"), Namespace("http://purl.obolibrary.org/obo/")
    assert (obo.X_2, SKOS.broader, obo.X_1) in parsed(taxonomy.export("skos"))
    assert (obo.X_2, RDFS.subClassOf, obo.X_1) in parsed(taxonomy.export("owl"))
    assert {*parsed(shared.export("owl")).objects(EX.grelt, RDFS.subClassOf)} == {EX.worm, EX.wiper}
