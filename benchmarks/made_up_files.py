"""Writes made-up files in each format that graphkb reads. A writer takes a number of items.

An item is a record, a paragraph of a single document, a page of a PDF, or a term.
"""

import csv
import io
import json
import random
import textwrap
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

Writer = Callable[[int], str | bytes]

_WORDS = """the of a in and was were with from samples patients servers network treatment report
increased observed during several between analysis infection attack results study group""".split()


class Item(NamedTuple):
    n: int
    day: date
    title: str
    text: str

    @property
    def doi(self) -> str:
        return f"10.5555/{self.n}"

    @property
    def uuid(self) -> str:
        return f"00000000-0000-4000-8000-{self.n:012}"


def items(count: int) -> Iterator[Item]:
    """Each has about 1,000 characters, as an abstract has."""
    rng = random.Random(0)
    sentences = [" ".join(rng.choices(_WORDS, k=18)).capitalize() + "." for _ in range(1000)]
    for n in range(1, count + 1):
        text = " ".join([f"Grelt {n} is a worm.", *rng.choices(sentences, k=8)])
        yield Item(n, date(2020, 1, 1) + timedelta(n % 1500), f"Report {n} on worms", text)


def each(form: Callable[[Item], str], head: str = "", foot: str = "") -> Writer:
    return lambda count: head + "".join(map(form, items(count))) + foot


def in_json(form: Callable[[Item], object], frame: Callable[[list], object] = list) -> Writer:
    return lambda count: json.dumps(frame(list(map(form, items(count)))))


def _fields(i: Item) -> dict[str, str]:
    return {"id": f"r{i.n}", "date": str(i.day), "title": i.title, "text": i.text}


def _rows(count: int) -> list[list[str]]:
    return [["id", "date", "title", "text"], *(list(_fields(i).values()) for i in items(count))]


def _wrapped(text: str, indent: str = "") -> str:
    return f"\n{indent}".join(textwrap.wrap(text, 80))


def _saved(file) -> bytes:
    file.save(buffer := io.BytesIO())
    return buffer.getvalue()


def table(count: int) -> str:
    csv.writer(buffer := io.StringIO()).writerows(_rows(count))
    return buffer.getvalue()


def workbook(count: int) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in _rows(count):
        sheet.append(row)
    return _saved(book)


def word(count: int) -> bytes:
    from docx import Document

    document = Document()
    for text in ("Date: 2024-03-05", *(i.text for i in items(count))):
        document.add_paragraph(text)
    return _saved(document)


def pdf(count: int) -> bytes:
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def named(**entries: object) -> DictionaryObject:
        return DictionaryObject({NameObject(f"/{k}"): v for k, v in entries.items()})

    font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
    fonts = named(Font=named(F=named(**{k: NameObject(v) for k, v in font.items()})))
    writer, texts = PdfWriter(), [i.text for i in items(3 * count)]
    for n in range(count):
        lines = ["Date: 2024-03-05"] * (not n) + textwrap.wrap(" ".join(texts[n::count]), 90)
        shown = "".join(f"({line}) Tj T* " for line in lines)
        content = StreamObject()
        content.set_data(f"BT /F 10 Tf 14 TL 50 780 Td {shown}ET".encode())
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = fonts
        page.replace_contents(content)
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


def _mail(i: Item) -> str:
    return (
        f"From: ada@example.org\nSubject: {i.title}\nMessage-ID: <{i.n}@example.org>\n"
        f"Date: {i.day:%a, %d %b %Y} 10:00:00 +0000\n\n"
    )


def _openalex(i: Item) -> dict[str, object]:
    places: dict[str, list[int]] = {}
    for n, token in enumerate(i.text.split()):
        places.setdefault(token, []).append(n)
    return {
        "id": f"https://openalex.org/W{i.n}",
        "doi": f"https://doi.org/{i.doi}",
        "title": i.title,
        "publication_date": str(i.day),
        "abstract_inverted_index": places,
    }


json_lines = each(lambda i: json.dumps(_fields(i)) + "\n")
json_array = in_json(_fields)
text = each(lambda i: _wrapped(i.text) + "\n\n", "Date: 2024-03-05\n\n")
markdown = each(
    lambda i: f"## {i.title}\n\n{i.text} See [**this**](https://example.org/{i.n}).\n\n",
    "---\ndate: 2024-03-05\n---\n",
)
page = each(
    lambda i: f'<h2>{i.title}</h2><p>{i.text} See <a href="/{i.n}">this</a>.</p>',
    '<html><head><title>Worms</title><meta property="article:published_time" '
    'content="2024-03-05"></head><body><nav><a href="/">Home</a></nav><article>',
    "</article><footer>Example</footer></body></html>",
)
mail = each(lambda i: _wrapped(i.text) + "\n\n", _mail(next(items(1))))
mailbox = each(
    lambda i: f"From ada@example.org Tue Mar  5 10:00:00 2024\n{_mail(i)}{_wrapped(i.text)}\n\n"
)
feed = each(
    lambda i: (
        f"<item><guid>r{i.n}</guid><title>{i.title}</title><description>{i.text}</description>"
        f"<pubDate>{i.day:%a, %d %b %Y} 10:00:00 GMT</pubDate></item>"
    ),
    '<rss version="2.0"><channel><title>Worms</title>',
    "</channel></rss>",
)
json_feed = in_json(
    lambda i: {
        "id": f"r{i.n}",
        "title": i.title,
        "date_published": f"{i.day}T10:00:00Z",
        "content_html": f"<p>{i.text}</p>",
    },
    lambda found: {"version": "https://jsonfeed.org/version/1.1", "title": "Worms", "items": found},
)
ris = each(
    lambda i: (
        f"TY  - JOUR\nTI  - {i.title}\nAB  - {i.text}\nDA  - {i.day:%Y/%m/%d}\nDO  - {i.doi}\n"
        "ER  - \n\n"
    )
)
nbib = each(
    lambda i: (
        f"PMID- {i.n}\nOWN - NLM\nDP  - {i.day:%Y %b %d}\nTI  - {i.title}\n"
        f"AB  - {_wrapped(i.text, ' ' * 6)}\nFAU - Voss, Ada\n\n"
    )
)
pubmed_xml = each(
    lambda i: (
        f"<PubmedArticle><MedlineCitation><PMID>{i.n}</PMID><Article><Journal><JournalIssue>"
        f"<PubDate>{i.day:<Year>%Y</Year><Month>%b</Month><Day>%d</Day>}</PubDate></JournalIssue>"
        f"</Journal><ArticleTitle>{i.title}</ArticleTitle><Abstract><AbstractText>{i.text}"
        "</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n"
    ),
    '<?xml version="1.0"?>\n<PubmedArticleSet>\n',
    "</PubmedArticleSet>",
)
web_of_science = each(
    lambda i: (
        f"PT J\nAU Voss, A\nTI {i.title}\nAB {i.text}\nPD {f'{i.day:%b %d}'.upper()}\n"
        f"PY {i.day.year}\nUT WOS:{i.n:015}\nER\n\n"
    ),
    "FN Clarivate Analytics Web of Science\nVR 1.0\n",
    "EF\n",
)
bibtex = each(
    lambda i: (
        f"@article{{r{i.n},\n  title = {{{{{i.title}}}}},\n  year = {{{i.day.year}}},\n"
        f"  month = {f'{i.day:%b}'.lower()},\n  abstract = {{{i.text} It hit 5\\%.}}\n}}\n\n"
    )
)
openalex = in_json(_openalex, lambda found: {"meta": {"count": len(found)}, "results": found})
crossref = in_json(
    lambda i: {
        "DOI": i.doi,
        "title": [i.title],
        "issued": {"date-parts": [[i.day.year, i.day.month, i.day.day]]},
        "abstract": f"<jats:p>{i.text}</jats:p>",
    },
    lambda found: {"status": "ok", "message-type": "work-list", "message": {"items": found}},
)
misp = in_json(
    lambda i: {
        "Event": {
            "uuid": i.uuid,
            "date": str(i.day),
            "info": i.title,
            "Attribute": [
                {"type": "text", "category": "External analysis", "value": i.text},
                {"type": "md5", "value": f"{i.n:032}"},
            ],
        }
    },
    lambda found: {"response": found},
)
stix = in_json(
    lambda i: {
        "type": "malware",
        "id": f"malware--{i.uuid}",
        "created": f"{i.day}T10:00:00.000Z",
        "name": i.title,
        "description": f"{i.text}(Citation: Lab {i.n})",
    },
    lambda found: {"type": "bundle", "id": "bundle--1", "objects": found},
)

# In each taxonomy a term's parent has half its number, and the top is term 0.
_PREFIXES = """@prefix : <https://example.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
edges = each(lambda i: f"worm {i.n},worm {i.n // 2}\n", "child,parent\n")
skos = each(
    lambda i: (
        f':t{i.n} a skos:Concept; skos:prefLabel "worm {i.n}"@en; skos:broader :t{i.n // 2} .\n'
    ),
    _PREFIXES + ':t0 a skos:Concept; skos:prefLabel "worm 0"@en .\n',
)
owl = each(
    lambda i: f':t{i.n} a owl:Class; rdfs:label "worm {i.n}"@en; rdfs:subClassOf :t{i.n // 2} .\n',
    _PREFIXES + ':t0 a owl:Class; rdfs:label "worm 0"@en .\n',
)
obo = each(
    lambda i: f"[Term]\nid: EX:{i.n}\nname: worm {i.n}\nis_a: EX:{i.n // 2}\n\n",
    "format-version: 1.2\nontology: ex\n\n[Term]\nid: EX:0\nname: worm 0\n\n",
)
