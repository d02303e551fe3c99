"""Every document is read as plain text, and stored as it came."""

from datetime import UTC, datetime

from samples import doc, kinds

from graphkb.temporal.documents import date_document

TEXTS = [
    "Our tests show that it is not true that\nGrelt is a worm. We saw wipers such as\nNuvo.",
    "[Korda](https://a.example/k) is a **worm**.(Citation: Lab) <i>Sjørn</i> is a wi\u00adper.",
    "Imbra is a worm.1,2 Orl-γ is a wiper.[3] Tessa alba cv. Mira is a worm.",
]
TERMS = ["worm", "wiper", "Grelt", "Nuvo", "Korda", "Sjorn", "Imbra", "Orl gamma"]
DOCUMENTS = [doc("2024-03-05", text) for text in TEXTS]


def test_statements_are_found_and_the_text_is_kept(build, cypher):
    taxonomy = build(DOCUMENTS, terms=[*TERMS, "Tessa alba cv. Mira"])
    found = kinds(taxonomy)
    assert found.get("Grelt") != "worm"
    assert {found[name] for name in ("Korda", "Imbra", "Tessa alba cv. Mira")} == {"worm"}
    assert {found[name] for name in ("Nuvo", "Sjorn", "Orl gamma")} == {"wiper"}
    assert taxonomy.why("Korda").quotes[0].text == "Korda is a worm."
    stored = "MATCH (d:Document {taxonomy: $name}) RETURN d.text AS text"
    assert {text for (text,) in cypher(stored, name=taxonomy.name)} == set(TEXTS)


def test_a_later_term_finds_its_documents_by_the_index(build):
    taxonomy = build(DOCUMENTS, terms=["worm", "wiper"])
    taxonomy.curator("Ada", datetime(2024, 4, 1, tzinfo=UTC)).add(["Sjorn", "Orl gamma"])
    assert kinds(taxonomy)["Sjorn"] == kinds(taxonomy)["Orl gamma"] == "wiper"


def test_the_offsets_of_dates_index_the_text_as_it_came():
    text = "<b>Grelt</b> came to the port of\nOslo early.12 It left on 3 May 2021."
    dated = date_document(doc("2024-03-05", text))
    assert [text[found.start : found.end] for found in dated.dates] == ["3 May 2021"]
    assert [text[s.start : s.end][-6:] for s in dated.sentences] == ["early.", " 2021."]
