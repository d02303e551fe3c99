"""Every format but CSV, JSON Lines and plain text, and all of them against each other."""

import csv
import gzip
import io
import json
import mailbox
import zipfile
from datetime import UTC, date, datetime
from email.message import EmailMessage
from email.utils import format_datetime

import docx
import openpyxl
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject
from samples import doc, numbers

from graphkb.corpus import FileInfo, ReadOptions, archives, describe_file, read_file, read_terms
from graphkb.errors import InputError
from graphkb.model import Refusal, Term
from graphkb.output.tables import to_csv

CORPUS = [
    doc("2021-02-07", "A worm is a type of malware. Grelt is a worm."),
    doc("2022-06-19", "A trojan is a type of malware. Korda is a trojan."),
    doc("2024-03-05", "Grelt is a trojan. Imbra is a worm."),
]
TERMS = ["malware", "worm", "trojan", "Grelt", "Korda", "Imbra"]
ROWS = [("Published", "Body"), *((d.published, d.text) for d in CORPUS)]
OBJECTS = [{"date": str(d.published), "content": d.text} for d in CORPUS]


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def table(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def noon(day):
    return datetime(day.year, day.month, day.day, 12, tzinfo=UTC)


def pdf(text, day, password=None):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = named(Font=named(F1=font))
    content = DecodedStreamObject()
    content.set_data(f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET".encode())
    page.replace_contents(content)
    writer.add_metadata({"/CreationDate": f"D:{day:%Y%m%d}120000Z"})
    if password:
        writer.encrypt(password)
    return saved(writer.write)


def word(text, day, cell=""):
    document = docx.Document()
    document.add_paragraph(text)
    document.add_table(1, 1).cell(0, 0).text = cell
    document.sections[0].footer.add_paragraph("Korda is a worm.")
    document.core_properties.created = noon(day)
    return saved(document.save)


def mail(text, day, subtype="plain"):
    message = EmailMessage()
    message["Date"], message["Message-ID"] = format_datetime(noon(day)), f"<{day}@shore.example>"
    message.set_content(text, subtype)
    return message


def mbox(*mails):
    envelope = b"From ann@shore.example Sat Jan  1 00:00:00 2000\n"
    return b"".join(envelope + each.as_bytes() + b"\n" for each in mails)


def web_page(body, head=""):
    return (
        f"<!doctype html><html><head>{head}</head><body><nav>Korda is a worm.</nav>"
        f'<div class="sidebar"><time datetime="2025-01-01">Imbra is a trojan.</time></div>{body}'
        '<footer><time datetime="2026-01-01">2026</time></footer></body></html>'
    )


def published(day):
    return f'<meta property="article:published_time" content="{day}">'


def rss(items):
    return f'<?xml version="1.0"?><rss version="2.0"><channel>{items}</channel></rss>'


def joined(record):
    return "".join(map(record, CORPUS))


FILES = {
    "csv": lambda: [table(ROWS)],
    "tsv": lambda: [table(ROWS, delimiter="\t")],
    "xlsx": lambda: [workbook([("Shore notes",), (), *ROWS])],
    "jsonl": lambda: ["\n".join(map(json.dumps, OBJECTS))],
    "json": lambda: [json.dumps({"count": 3, "articles": OBJECTS}, indent=1)],
    "ris": lambda: [
        joined(lambda d: f"TY  - JOUR\nDA  - {d.published:%Y/%m/%d}/\nAB  - {d.text}\nER  - \n")
    ],
    "txt": lambda: [f"Date: {d.published}\n\n{d.text}" for d in CORPUS],
    "md": lambda: [
        f"---\ndate: {d.published}\n---\n" + d.text.replace("Grelt", "[**Grelt**](g.md)")
        for d in CORPUS
    ],
    "html": lambda: [web_page(f"<p>{d.text}</p>", published(d.published)) for d in CORPUS],
    "pdf": lambda: [pdf(f"{d.published} - {d.text}", date(2013, 1, 1)) for d in CORPUS],
    "docx": lambda: [word(f"{d.published} - {d.text}", date(2013, 1, 1)) for d in CORPUS],
    "eml": lambda: [mail(d.text, d.published).as_bytes() for d in CORPUS],
    "mbox": lambda: [mbox(*(mail(d.text, d.published) for d in CORPUS))],
    "rss": lambda: [
        rss(
            joined(
                lambda d: (
                    f"<item><pubDate>{format_datetime(noon(d.published))}</pubDate>"
                    f"<description>&lt;p&gt;{d.text}&lt;/p&gt;</description></item>"
                )
            )
        )
    ],
    "atom": lambda: [
        '<feed xmlns="http://www.w3.org/2005/Atom">'
        + joined(
            lambda d: (
                f"<entry><updated>2025-01-01T00:00:00Z</updated><published>{d.published}"
                f"</published><summary>More.</summary><content>{d.text}</content></entry>"
            )
        )
        + "</feed>"
    ],
}


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return run


@pytest.fixture
def read(write):
    return lambda name, content, **options: list(
        read_file(write(name, content), ReadOptions(**options))
    )


def test_a_corpus_gives_the_same_tree_in_every_format(build, write):
    def tree(inputs):
        return numbers(build(inputs, terms=TERMS).tree())

    expected = tree(CORPUS)
    assert ("Korda", "trojan") in [edge[:2] for edge in expected]
    trees = {
        suffix: tree([write(f"{n}.{suffix}", content) for n, content in enumerate(contents())])
        for suffix, contents in FILES.items()
    }
    assert trees == dict.fromkeys(FILES, expected)


@pytest.mark.parametrize("suffix", ["md", "html", "pdf", "docx", "eml"])
def test_a_file_that_is_one_document_has_no_line_and_no_invented_id(read, suffix):
    [document] = read(f"a.{suffix}", FILES[suffix]()[0])
    key = "2021-02-07@shore.example" if suffix == "eml" else ""
    text = document.text.removeprefix("2021-02-07 - ")
    assert (text, document.line, document.id) == (CORPUS[0].text, None, key)


@pytest.mark.parametrize(("name", "make"), [("a.pdf", pdf), ("a.docx", word)])
def test_the_day_a_file_was_created_is_not_its_date(read, name, make):
    [refusal] = read(name, make("Kelp.", date(2013, 12, 23)))
    assert "pass --date" in refusal.cause


def days(results):
    return [(str(result.published), result.precision) for result in results]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["07/02/2025", "25/02/2025"], ["2025-02-07", "2025-02-25"]),
        (["2025-02-07", "25/02/2025"], ["2025-02-07", "2025-02-25"]),
        (["Tue, 01 Apr 2025 01:15:00 +0900", "2025-03-31T16:15:00Z"], ["2025-04-01", "2025-03-31"]),
    ],
)
def test_a_column_of_dates_is_read_as_a_whole(read, values, expected):
    results = read("a.csv", table([("date", "text"), *((value, "a") for value in values)]))
    assert [str(result.published) for result in results] == expected


def test_a_column_that_shows_no_order_names_the_option(read):
    results = read("a.csv", "date,text\n07/02/2025,a\n03/04/2025,b\n")
    assert ["--date-order" in result.cause for result in results] == [True, True]


def test_a_scopus_export_has_years_and_placeholders(read):
    rows = [
        ("Authors", "Title", "Year", "Source title", "Abstract", "EID"),
        ("Lee A.", "Kelp", 2023, "Shore", "[No abstract available]", "2-s2.0-1"),
    ]
    [document] = read("a.csv", table(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"))
    assert (document.id, document.title, document.text) == ("2-s2.0-1", "Kelp", "")
    assert days([document]) == [("2023-01-01", "year")]


def test_a_zotero_export_is_described(write):
    path = write("a.csv", "Date Added,Access Date,Date,Abstract Note\n2024,2025,2018,Kelp.\n")
    columns = {"date": "Date", "text": "Abstract Note"}
    assert describe_file(path, ReadOptions()) == FileInfo("CSV", columns)


@pytest.mark.parametrize(
    ("suffix", "info"),
    [
        ("xlsx", FileInfo("Excel", {"date": "Published", "text": "Body"})),
        ("json", FileInfo("JSON", {"date": "date", "text": "content"})),
        ("html", FileInfo("HTML", {})),
    ],
)
def test_other_formats_are_described(write, suffix, info):
    assert describe_file(write(f"a.{suffix}", FILES[suffix]()[0]), ReadOptions()) == info


MODIFIED = '<meta property="article:modified_time" content="2025-02-02">'


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (MODIFIED + published("2019-04-02T09:00:00Z"), ""),
        (
            '<script type="application/ld+json">{"@graph": [{"dateModified": "2025-02-02", '
            '"datePublished": "2019-04-02"}]}</script>',
            "",
        ),
        (MODIFIED, '<b>Updated</b> <time>2025-02-02</time> Posted <time datetime="2019-04-02">'),
        (MODIFIED, '<p>2 April 2019</p><p>It began on <time datetime="2001-01-01">Monday</time>.'),
    ],
)
def test_a_page_is_dated_by_publication(read, head, body):
    [document] = read("a.html", web_page(f"<article>{body}<p>Kelp.</p></article>", head))
    assert document.published == date(2019, 4, 2)


def test_a_page_keeps_its_paragraphs_and_loses_the_site(read):
    body = "<article><h1>Kelp</h1><p>Kelp is\nan <b>al</b>ga.<script>x</script><p>So is dulse."
    [document] = read("a.html", web_page(body, "<title>Kelp | Shore</title>" + published(2019)))
    assert document.full_text == "Kelp\n\nKelp is an alga.\n\nSo is dulse."


def test_ris_survives_what_vendors_add(read):
    link = "ER  - \nLink to the record: https://shore.example/1\n\n"
    content = (
        f"TY  - JOUR\nTI  - Kelp\nPY  - 2018///\nY2  - 2025/01/01\nAB  - Kelp is\n an alga.\n{link}"
        f"TY  - JOUR\nT1  - Dulse\nPY  - 2019\nDA  - APR 2\nDO  - 10.1/x\n{link}"
        f"TY  - JOUR\nTI  - Wrack\nDA  - 2020/05//\n{link}"
    )
    results = read("a.ris", content.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [(d.line, d.id, d.title, d.text) for d in results] == [
        (1, "", "Kelp", "Kelp is an alga."),
        (10, "10.1/x", "Dulse", ""),
        (18, "", "Wrack", ""),
    ]
    assert days(results) == [("2018-01-01", "year"), ("2019-04-02", "day"), ("2020-05-01", "month")]


@pytest.mark.parametrize(
    "matter",
    [
        "---\nupdated: 2024-01-01\ntitle: 'Kelp: notes'\ntags: [a]\ndate: 2022-06-09\n---",
        "---\ntitle: Kelp: notes\ndate: '9 June 2022'\n---",
        '+++\ntitle = "Kelp: notes"\ndate = 2022-06-09T10:00:00Z\n+++',
    ],
)
def test_front_matter_gives_the_date_and_title(read, matter):
    [document] = read("2001-01-01.md", f"{matter}\nKelp is an *alga*.")
    assert (document.published, document.title) == (date(2022, 6, 9), "Kelp: notes")
    assert document.text == "Kelp is an alga."


def test_markdown_without_front_matter_has_a_dateline(read):
    assert days(read("a.md", "# Notes\n*Posted on June 9, 2022*\nKelp.")) == [("2022-06-09", "day")]


def test_a_stated_date_beats_the_day_on_which_a_file_was_made(read):
    [document] = read("a.docx", word("9 June 2022", date(2013, 1, 1), cell="Kelp."))
    assert (document.published, document.text) == (date(2022, 6, 9), "9 June 2022\n\nKelp.")


def test_a_mailbox_gives_each_writer_s_own_words(read, tmp_path):
    box = mailbox.mbox(tmp_path / "box")
    box.add(mail("From here, café.\n> Kelp is a fish.", date(2022, 6, 9)))
    box.add(mail("<p>Kelp &amp; dulse.</p>", date(2022, 6, 10), "html"))
    box.close()
    results = read("a.mbox.gz", gzip.compress((tmp_path / "box").read_bytes()))
    assert [d.text for d in results] == ["From here, café.", "Kelp & dulse."]


def test_a_feed_names_a_bad_entry_by_position(read):
    good = "<item><guid>k1</guid><title>Kelp</title><pubDate>2022-06-09</pubDate></item>"
    document, refusal = read("a.xml", rss(good + "<item><title>Dulse</title></item>"))
    assert (document.id, document.title) == ("k1", "Kelp")
    assert refusal.cause.startswith("record 2: the record has no date")


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("value", [OBJECTS[:1], {"items": OBJECTS[:1], "tags": []}, OBJECTS[0]])
def test_json_may_be_an_array_or_an_object(read, value, indent):
    assert [d.text for d in read("a.json", json.dumps(value, indent=indent))] == [CORPUS[0].text]


def test_every_sheet_with_the_columns_is_read(read):
    content = workbook(
        [("About",)], [("year", "text"), (2020, "a")], [("text", "date"), ("b", "x")]
    )
    document, refusal = read("a.xlsx", content)
    assert days([document]) == [("2020-01-01", "year")]
    assert (refusal.line, refusal.cause[:11]) == (2, "in 'Sheet3'")


UNDATED = {
    "a.txt": "Kelp.",
    "a.csv": "text\nKelp.\n",
    "gap.csv": "date,text\n,Kelp.\n",
    "a.jsonl": '{"text": "Kelp."}',
    "a.html": web_page("Kelp.", MODIFIED),
}


@pytest.mark.parametrize("name", UNDATED)
def test_what_is_undated_is_refused_or_takes_the_option(read, name):
    [refusal] = read(name, UNDATED[name])
    assert "--date" in refusal.cause
    assert days(read(name, UNDATED[name], date="March 2020")) == [("2020-03-01", "month")]


def test_a_table_s_name_dates_it_only_if_no_row_has_a_date(read):
    assert days(read("2022-06-09.csv", "text\na\n")) == [("2022-06-09", "day")]
    document, refusal = read("2022-06-09.csv", "Summary\ndate,text\n2020,a\n,b\n")
    assert (document.published.year, type(refusal)) == (2020, Refusal)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "When,text,Gist Plain\n2020,no,Kelp.\n"),
        ("a.json", '[{"when": "2020", "text": "no", "gist": {"plain": "Kelp."}}]'),
    ],
)
def test_a_named_column_replaces_the_usual_ones_and_must_exist(read, name, content):
    [document] = read(name, content, columns={"date": "When", "text": "gist.plain"})
    assert (document.published.year, document.text) == (2020, "Kelp.")
    [refusal] = read(name, content, columns={"date": "When", "text": "Jist"})
    assert "'Jist'" in refusal.cause


@pytest.mark.parametrize("options", [{"columns": {"txet": "a"}}, {"date": "shortly"}])
def test_a_bad_option_is_named(options):
    with pytest.raises(InputError, match=r"txet|shortly"):
        ReadOptions(**options)


def archive(parts):
    def save(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name, content in parts.items():
                zipped.writestr(name, content)

    return saved(save)


ENTITY = '<!DOCTYPE a [<!ENTITY e "kelp"><!ENTITY f "&e;&e;&e;">]>'
BAD_FILES = {
    "scan.pdf": (lambda: pdf("", date(2020, 1, 1)), "no text"),
    "locked.pdf": (lambda: pdf("Kelp.", date(2020, 1, 1), "secret"), "password"),
    "damaged.pdf": (lambda: "Kelp.", "not a PDF"),
    "damaged.xlsx": (lambda: workbook(ROWS)[:-40], "damaged"),
    "damaged.docx": (lambda: archive({"a": "Kelp."}), "damaged"),
    "entities.docx": (lambda: archive({"a": (ENTITY + "<a/>").encode("utf-16")}), "entities"),
    "entities.rss": (lambda: ENTITY + "<rss><channel>&f;</channel></rss>", "entities"),
    "parts.xlsx": (lambda: archive(dict.fromkeys(map(str, range(10_001)), "")), "10,000 parts"),
    "deep.html": (lambda: "<div>" * 5000 + "Kelp.", "nested"),
    "deep.json": (lambda: "[" * 100_000, "nested"),
    "deep.md": (lambda: ">" * 5000 + "Kelp.", "nested"),
    "empty.html": (lambda: "", "empty"),
    "two.json": (lambda: json.dumps({"new": OBJECTS, "old": OBJECTS}), "'new' and 'old'"),
    "cut.json": (lambda: json.dumps(OBJECTS, indent=1)[:-5], "not valid JSON"),
    "cut.rss": (lambda: rss("")[:-8], "cut short"),
    "cut.ris": (lambda: "TY  - JOUR\nTI  - Ke", "cut short"),
    "sitemap.xml": (lambda: "<urlset/>", "not an RSS or Atom feed"),
    "single.mbox": (lambda: "Subject: Kelp\n", "not a mailbox"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_one_refusal(read, name):
    content, cause = BAD_FILES[name]
    [refusal] = read(name, content())
    assert cause in refusal.cause


def test_an_archive_is_measured_unpacked(read, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_MEGABYTES", 1)
    [refusal] = read("a.xlsx", archive({"a": " " * 1_000_001}))
    assert "unpacks to more than 1 MB" in refusal.cause


def test_a_term_list_may_be_a_workbook(write):
    headed = workbook([("My list",), ("Term", "Aliases"), ("kelp", "tangle|oarweed"), ("C++",)])
    assert read_terms(write("a.xlsx", headed)) == [Term("kelp", ("tangle", "oarweed")), Term("C++")]
    assert read_terms(write("b.xlsx", workbook([("kelp",), (), (7,)]))) == [Term("kelp"), Term("7")]


def test_a_written_term_list_reads_back(write):
    terms = [Term("=SUM(A1)", ("-x", "@y")), Term("+1"), Term("@home"), Term("'tis")]
    content = to_csv(("term", "aliases"), ((t.name, "|".join(t.aliases)) for t in terms))
    assert read_terms(write("a.csv", content)) == terms
