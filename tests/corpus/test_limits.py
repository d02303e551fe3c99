"""What is at a limit is read, what is past it is refused, and large files are not held."""

import io
import json
import tracemalloc
from itertools import pairwise

import docx
import pytest
from docx.oxml import OxmlElement

from graphkb.corpus import ReadOptions, content, json_streams, read_file, tables
from graphkb.corpus.content import MAX_RECORD_CHARACTERS
from graphkb.corpus.golds import read_gold
from graphkb.corpus.nesting import MAX_HTML_NESTING, MAX_NESTING, MAX_TAXONOMY_DEPTH
from graphkb.corpus.taxonomies import read_taxonomy
from graphkb.errors import InputError
from graphkb.model import Document

SAID = "Kelp is a brown alga."
SKOS = "http://www.w3.org/2004/02/skos/core#"


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        (path := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return path

    return run


def read(path):
    return list(read_file(path, ReadOptions(date="2020")))


def within(opening, closing, levels, core=SAID):
    return opening * levels + core + closing * levels


def record(levels):
    return f'{{"text": "{SAID}", "more": {within("[", "]", levels - 1, "")}}}'


def word(levels):
    document = docx.Document()
    inner = document.add_paragraph(SAID)._p  # in the document and its body, and with a run's text
    for _ in range(levels - 5):
        inner.addprevious(outer := OxmlElement("w:customXml"))
        outer.append(inner)
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def pubmed(levels):
    title = f"<ArticleTitle>{within('<i>', '</i>', levels - 3)}</ArticleTitle>"
    return f"<PubmedArticleSet><PubmedArticle>{title}</PubmedArticle></PubmedArticleSet>"


def mail(levels):
    heads = (f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(levels))
    return f"{''.join(heads)}\n{SAID}\n"


NESTED = {  # how to write it, the most levels that are read, and so many that it is refused
    "a.jsonl": (lambda n: f"{record(n)}\n", MAX_NESTING, MAX_NESTING + 1),
    "array.json": (lambda n: f"[{record(n - 1)}]", MAX_NESTING, MAX_NESTING + 1),
    "wrapped.json": (lambda n: f'{{"all":\n[{record(n - 2)}]}}', MAX_NESTING, MAX_NESTING + 1),
    "a.docx": (word, MAX_NESTING, MAX_NESTING + 1),
    "a.xml": (pubmed, MAX_NESTING, MAX_NESTING + 1),
    "a.html": (lambda n: within("<div>", "</div>", n - 2), MAX_HTML_NESTING, MAX_HTML_NESTING + 1),
    "a.md": (lambda n: ">" * n + SAID, 100, 1000),
    "a.eml": (mail, 100, 1000),
}


@pytest.mark.parametrize("name", NESTED)
def test_nested_documents(write, name):
    content, most, too_many = NESTED[name]
    [document] = read(write(name, content(most)))
    assert SAID in document.full_text
    [refusal] = read(write(name, content(too_many)))
    assert f"nested more than {most:,} deep" in refusal.cause


def rdf_xml(levels):
    more = within('<s:note rdf:parseType="Resource">', "</s:note>", levels - 2, "")
    return (
        f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">'
        f"<s:Concept><s:prefLabel>kelp</s:prefLabel>{more}</s:Concept></rdf:RDF>"
    )


def turtle(levels):
    more = within("[ s:note ", " ]", levels, "1")
    return f'@prefix s: <{SKOS}> . [] a s:Concept; s:prefLabel "kelp"; s:note {more} .'


def json_ld(levels):
    more = within(f'{{"{SKOS}note": ', "}", levels - 1, "1")
    return f'{{"@type": "{SKOS}Concept", "{SKOS}prefLabel": "kelp", "{SKOS}note": {more}}}'


@pytest.mark.parametrize(
    ("content", "most", "too_many"),
    [(rdf_xml, MAX_NESTING, MAX_NESTING + 1), (turtle, 100, 1000), (json_ld, 100, 1000)],
)
def test_nested_thesauri(write, content, most, too_many):
    assert [term.name for term in read_taxonomy(write("a.rdf", content(most))).terms] == ["kelp"]
    with pytest.raises(InputError, match=f"nested more than {most} deep"):
        read_taxonomy(write("a.rdf", content(too_many)))


def test_the_depth_of_a_starting_taxonomy_is_its_longest_way_up(write, tmp_path):
    def chain(edges, *more):
        rows = [*(f"t{child},t{parent}" for parent, child in pairwise(range(edges + 1))), *more]
        return read_taxonomy(write("a.csv", "\n".join(["child,parent", *rows])))

    assert len(chain(MAX_TAXONOMY_DEPTH, "t0,t9").edges) == MAX_TAXONOMY_DEPTH + 1
    for more in [], ["t3001,t0"], ["t0,t3001"]:  # a short cut or a cycle makes no difference
        with pytest.raises(InputError, match="more than 3,000 levels down"):
            chain(MAX_TAXONOMY_DEPTH + 1, *more)
    with pytest.raises(InputError, match="more than 3,000 levels down"):
        read_gold(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("name", "form"),
    [("a.txt", "{}"), ("a.csv", "text\n{}\n"), ("a.json", '[{{"text": "{}"}}]')],
)
def test_the_longest_document(write, name, form):
    [document] = read(write(name, form.format("k" * MAX_RECORD_CHARACTERS)))
    assert len(document.text) == MAX_RECORD_CHARACTERS
    [refusal] = read(write(name, form.format("k" * (MAX_RECORD_CHARACTERS + 1))))
    assert "more than 10" in refusal.cause


TEXTS = [f'{n} "é" {SAID * 200}' for n in range(2000)]
LARGE = {
    "a.csv": lambda: (
        "text\r\n" + "".join(f'"{t.replace(chr(34), chr(34) * 2)}"\r\n' for t in TEXTS)
    ),
    "a.tsv": lambda: "text\tid\n" + "".join(f"{text}\t\n" for text in TEXTS),
    "array.json": lambda: json.dumps([{"text": text} for text in TEXTS], indent=1),
    "wrapped.json": lambda: json.dumps({"n": 1, "all": [{"text": t} for t in TEXTS]}, indent=1),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_large_file_is_never_held_whole(write, name):
    path = write(name, LARGE[name]())
    tracemalloc.start()
    try:
        for document, text in zip(read_file(path, ReadOptions(date="2020")), TEXTS, strict=True):
            assert document.text == text
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()


def test_a_file_reads_the_same_wherever_its_blocks_end(write, monkeypatch):
    items = [{"id": 10**n + 0.5, "text": '😀\n"', "on": [None, True, -1e-30]} for n in range(9)]
    whole = json.dumps({"n": 12345.678, "all": items, "end": False}, indent=1)
    files = [
        write("a.json", whole),
        write("bad.json", whole.replace("false", "fals")),
        write("a.csv", 'text,id\r\r\n"a\r\r\nb",1\r\r\n"open,2\r\r\nc,3\r\r\n"d",4'),
    ]
    documents, [refusal], rows = usual = list(map(read, files))
    assert [d.id for d in documents] == [str(item["id"]) for item in items]
    assert refusal.line == whole.count("\n") and "character 9 " in refusal.cause
    assert [r.text if isinstance(r, Document) else r.line for r in rows] == ["a\nb", 4, "c", "d"]
    for size in range(1, 40):
        monkeypatch.setattr(json_streams, "_CHUNK", size)
        monkeypatch.setattr(tables, "_BLOCK", size)
        assert list(map(read, files)) == usual


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("shift", range(3))
def test_a_long_file_has_its_encoding_wherever_that_shows(tmp_path, monkeypatch, encoding, shift):
    monkeypatch.setattr(content, "_CHUNK", 64)
    text = "plain words, " * 100 + "x" * shift + "€€€€€€€€ in a café, " * 100
    (file := tmp_path / "long.csv").write_bytes(text.encode(encoding))
    assert "".join(content.TextFile(file).chunks()) == text


def test_a_long_file_that_changes_its_encoding_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(content, "_CHUNK", 64)
    (file := tmp_path / "long.csv").write_bytes("a café, ".encode() * 100 + b"a caf\xe9.")
    with pytest.raises(content.UnusableFileError, match="encoding changes"):
        list(content.TextFile(file).chunks())
