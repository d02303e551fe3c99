import gzip

import pytest

from graphkb import Term
from graphkb.corpus import rdf_files
from graphkb.corpus.taxonomies import Hierarchy, read_taxonomy
from graphkb.errors import InputError

PREFIXES = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
TURTLE = f"""{PREFIXES}
:a a s:Concept; s:prefLabel "Tier"@de, "animal"@en; s:narrower :b; s:broader :elsewhere .
:b a s:Concept; s:prefLabel "bird"@en-GB; s:altLabel "fowl", "Vogel"@de .
:c s:prefLabel "crow"; s:broader :b .
:d a s:Concept; s:prefLabel "dodo"@en; s:broader :b; owl:deprecated true .
"""
XML = """<?xml version="1.0"?><!DOCTYPE r:RDF [{entities}]>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="http://example.org/t"
       xmlns="http://www.w3.org/2004/02/skos/core#" xml:lang="en">
<Concept r:ID="a"><prefLabel>&top;</prefLabel></Concept>
<Concept r:ID="b"><prefLabel>bird</prefLabel><altLabel>fowl</altLabel>
  <broader r:resource="#a"/>
  <narrower><Concept><prefLabel>crow</prefLabel></Concept></narrower></Concept>
</r:RDF>"""
HISTORY = """as_of,child,parent,basis,aliases
2024-01-31,bird,animal,patterns,fowl
2024-01-31,crow,bird,patterns,
2023-12-31,dodo,bird,patterns,
"""
BIRDS = Hierarchy(
    [Term("animal"), Term("bird", ("fowl",)), Term("crow")], [("bird", "animal"), ("crow", "bird")]
)


def read(folder, name, text):
    data = text.encode()
    (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return read_taxonomy(folder / name)


@pytest.mark.parametrize(
    ("name", "text"),
    {
        "a.ttl": TURTLE,
        "a.ttl.gz": "\ufeff" + TURTLE,
        "a.rdf": XML.format(entities='<!ENTITY top "animal">'),
        "a.csv": HISTORY,
        "fenced.csv": f"```csv\n{HISTORY}```\n",
        "mac.ttl": TURTLE.replace("\n", "\r"),
        "levels.csv": "Level 1,Level 2,Level 3,Synonyms\nanimal,bird,,fowl\nanimal,bird,crow,\n",
        "outline.tsv": "Birds\nL1\tL2\tL3\tAliases\nanimal\n\tbird\t\tfowl\n\t\tcrow\n",
        "b.csv": "Term;Broader;Aliases\nanimal;;\nbird;animal;fowl\n\ncrow;bird;\n",
    }.items(),
    ids=lambda value: value[:8],
)
def test_every_format_gives_the_same_hierarchy(tmp_path, name, text):
    assert read(tmp_path, name, text) == BIRDS


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ttl", "child,parent", "not valid Turtle"),
        ("a.rdf", "<r:RDF >", "not valid RDF/XML"),
        ("a.ttl", PREFIXES, "no current skos:Concept"),
        ("a.owl", "Prefix(:=<urn:x:>)\nOntology()", "functional .* save it as RDF/XML"),
        ("a.jsonld", '{"@context": ["other.jsonld"]}', "'other.jsonld' .* never fetched"),
        ("a.jsonld", '{"@context": {"@import": "other.jsonld"}}', "never fetched"),
        ("a.jsonld", '{"@context": ', "not valid JSON-LD"),
        ("a.obo", "[Term]\nid: X:1\nname crow\n", "line 3: 'name crow' is not a line of OBO"),
        ("a.obo", "[Term]\nname: crow\n", "'crow' has no id"),
        ("a.csv", "child,parent\n", "no rows"),
        ("a.csv", "child,parent\n,bird\n", "line 2: the child is empty"),
        ("a.csv", "child,kind\ncrow,bird\n", "'parent'"),
        ("a.csv", HISTORY + "soon,emu,bird,,\n", "line 5"),
        ("a.csv", f"child,parent\n{'x' * 301},bird\n", "more than 300 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unusable_file_is_refused_in_one_line(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(tmp_path, name, text)
    assert name in str(refusal.value) and "\n" not in str(refusal.value)


def test_an_external_entity_is_not_opened(tmp_path):
    (other := tmp_path / "other.txt").write_text("animal")
    with pytest.raises(InputError, match="not valid RDF/XML"):
        read(tmp_path, "a.rdf", XML.format(entities=f'<!ENTITY top SYSTEM "{other.as_uri()}">'))


def test_the_size_limit_counts_unzipped_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(rdf_files, "MAX_RDF_MEGABYTES", 1)
    with pytest.raises(InputError, match="more than 1 MB"):
        read(tmp_path, "a.ttl.gz", TURTLE + " " * 1_000_000)
