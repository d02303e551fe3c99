import gzip
import json
from datetime import date

import pytest

from graphkb.corpus import ReadOptions, find_files, read_file
from graphkb.corpus.content import MAX_RECORD_CHARACTERS
from graphkb.model import Document, Refusal

TEXT = ' Kelp, an "alga",\ncosts £20.'
TABLE = 'id,date,text\n7,2022-06-09," Kelp, an ""alga"",\ncosts £20."\n'
RECORD = json.dumps({"id": 7, "date": "2022-06-09", "text": TEXT}, ensure_ascii=False) + "\n"


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_file(path, ReadOptions(**options)))

    return write_and_read


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def outcomes(results):
    return [(type(result), result.line) for result in results]


SAVED_AS = {
    "plain.csv": TABLE,
    "crlf.csv": TABLE.replace("\n", "\r\n"),
    "cr.csv": TABLE.replace("\n", "\r"),
    "bom.csv": TABLE.encode("utf-8-sig"),
    "wide.csv": TABLE.encode("utf-16"),
    "western.csv": TABLE.encode("cp1252"),
    "zipped.CSV.gz": gzip.compress(TABLE.encode(), mtime=0),
    "unzipped.csv.gz": TABLE,
    "titled.csv": "Shore notes,,\n,,\n" + TABLE + ",,\n\nid,date,text\n",
    "synonyms.csv": TABLE.replace("id,date,text", " Doc_ID ,PUBLISHED,Body "),
    "floats.csv": TABLE.replace("7,", "7.0,"),
    "excel.csv": 'sep=;\nid;date;text\n7;9 Jun 2022;" Kelp, an ""alga"",\ncosts £20."\n',
    "tabs.tsv": 'id\tdate\ttext\n7\t2022-06-09\t" Kelp, an ""alga"",\ncosts £20."\n',
    "plain.jsonl": RECORD,
    "floats.jsonl": RECORD.replace("7,", "7.0,"),
    "crlf.jsonl": "\r\n" + RECORD.replace("\n", "\r\n"),
    "bom.jsonl": RECORD.encode("utf-8-sig"),
    "wide.jsonl": RECORD.encode("utf-16"),
    "zipped.jsonl.gz": gzip.compress(RECORD.encode(), mtime=0),
    "synonyms.ndjson": RECORD.replace('"date"', '"publishedAt"').replace('"text"', '"Content"'),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_document_is_the_same_however_it_is_saved(read, name):
    [document] = read(name, SAVED_AS[name])
    assert (document.id, document.published, document.text) == ("7", date(2022, 6, 9), TEXT)


def test_a_reference_export_is_dated_by_publication(read):
    table = (
        "Key,Publication Year,Title,Date Added,Access Date,Date,Abstract Note\n"
        "A,2018,Kelp,2024-01-01,2024-01-02,2018-04,Kelp is an alga.\n"
        "B,2017,Dulse,2024-01-01,2024-01-02,,\n"
    )
    assert [(d.published, d.precision, d.title, d.text) for d in read("a.csv", table)] == [
        (date(2018, 4, 1), "month", "Kelp", "Kelp is an alga."),
        (date(2017, 1, 1), "year", "Dulse", ""),
    ]


def test_a_year_takes_the_month_and_day_beside_it(read):
    documents = read("a.csv", "year,month,day,text\n2018,4,2,a\n2018,May,,b\n")
    assert [d.published for d in documents] == [date(2018, 4, 2), date(2018, 5, 1)]


def test_the_source_is_the_option_or_the_field_or_the_host(read):
    base = {"date": "2020", "text": "a"}
    url = "https://Shore.example/1"
    content = lines({**base, "source": "Tide", "url": url}, {**base, "url": url}, base)
    assert [d.source for d in read("a.jsonl", content)] == ["Tide", "shore.example", ""]
    assert {d.source for d in read("a.jsonl", content, source="mine")} == {"mine"}


def test_a_later_record_settles_the_order_of_day_and_month(read):
    content = lines({"date": "09/06/2022", "text": "a"}, {"date": "30/06/2022", "text": "b"})
    assert [d.published.month for d in read("a.jsonl", content)] == [6, 6]


def test_unstorable_characters_are_replaced_in_place(read):
    [document] = read("a.jsonl", lines({"date": "2020", "text": "a\0b\ud83dc"}))
    assert document.text == "a b\ufffdc"


BAD_LINES = {
    "not a date": b'{"date": "shortly", "text": "a"}',
    "no date": b'{"date": null, "text": "a"}',
    "no text and no title": b'{"date": "2020", "text": " "}',
    "nested object": b'{"date": "2020", "title": "a", "text": {"en": "a"}}',
    "not valid JSON": b'{"date": "2020", "te',
    "not a JSON object": b"[1]",
    "not UTF-8": b'{"date": "2020", "text": "caf\xe9"}',
    "nested more than": b"[" * 1_000_000,
    "10,000,000 characters": b"x" * (MAX_RECORD_CHARACTERS + 5),
}


@pytest.mark.parametrize("cause", BAD_LINES)
def test_a_bad_line_costs_only_itself(read, cause):
    results = read("a.jsonl", RECORD.encode() + BAD_LINES[cause] + b"\n" + RECORD.encode())
    assert outcomes(results) == [(Document, 1), (Refusal, 2), (Document, 3)]
    assert cause in results[1].cause


def test_a_bad_row_costs_only_itself(read):
    table = 'date,text\n2020,"a\nb"\n2020,c,d\n2020,"open\n2020,e\n'
    expected = [(Document, 2), (Refusal, 4), (Refusal, 5), (Document, 6)]
    assert outcomes(read("a.csv", table)) == expected


def test_a_long_article_fits_in_a_cell(read):
    [document] = read("a.csv", "date,text\n2020," + "kelp " * 100_000)
    assert len(document.text) == 500_000


BAD_FILES = {
    "a.xyz": ("words", "does not read"),
    "binary.jsonl": (bytes(range(14, 256)) * 4, "binary"),
    "binary.csv": (bytes(range(128)) * 4, "not text"),
    "empty.csv": ("", "empty"),
    "undated.csv": ("id,text\n1,a\n", "no column named 'date'"),
    "twins.csv": ("date,text,Text\n2020,a,b\n", "two columns"),
    "cut.csv.gz": (gzip.compress(TABLE.encode())[:-12], "cut short"),
    "huge.txt.gz": (gzip.compress(b"a" * 10_000_001), "more than 10 MB"),
    "CVE-2021-1234.txt": ("On 9 June 2022 the tide turned.", "no date"),
    "2022-02-31.txt": ("Kelp.", "not a date"),
    "ambiguous.txt": ("Date: 09/06/2022\nKelp.", "--date-order"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_one_refusal(read, name):
    content, cause = BAD_FILES[name]
    [refusal] = read(name, content)
    assert refusal.file.endswith(name)
    assert cause in refusal.cause


def test_a_file_that_cannot_be_opened_is_a_refusal(tmp_path):
    [refusal] = read_file(tmp_path / "gone.jsonl", ReadOptions())
    assert "cannot be read" in refusal.cause


def test_a_cut_archive_gives_what_it_holds(read):
    *documents, refusal = read("a.jsonl.gz", gzip.compress(RECORD.encode() * 1000)[:-12])
    assert {document.text for document in documents} == {TEXT}
    assert "cut short" in refusal.cause


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("2001-01-01.txt", "Date: 2022-06-09\nKelp."),
        ("a.txt", "Shore notes\n\nThursday, 9 June 2022\nKelp."),
        ("a.txt", "OSLO, June 9, 2022 (Wire) - Kelp."),
        ("a.txt", "By Ann Lee | June 9, 2022\nKelp."),
        ("2001/notes_2022_06_09.txt", "Kelp."),
        ("20220609-notes.txt", "Kelp."),
        ("notes 9 June 2022.txt", "Kelp."),
        ("2022/06/09.txt", "Kelp."),
        ("2022-06-09/notes.txt", "Kelp."),
    ],
)
def test_a_text_file_is_dated_by_dateline_name_or_folder(read, tmp_path, name, text):
    expected = Document(date(2022, 6, 9), text, file=str(tmp_path / name))
    assert read(name, text.replace("\n", "\r\n")) == [expected]


def test_a_month_folder_gives_a_month(read):
    [document] = read("2022/06/notes.txt", "£20")
    assert (document.published, document.precision) == (date(2022, 6, 1), "month")
    assert document.text == "£20"


@pytest.mark.parametrize("file", ["a.txt", "a.csv", "a.jsonl"])
@pytest.mark.parametrize(
    ("folder", "named", "alone", "with_date"),
    [
        ("2019/notes", "2019/notes", None, "2024-05-06"),
        ("2019/notes", "2019/notes/{}", None, "2024-05-06"),
        ("2019/notes/2021_03/shore", "2019/notes", "2021-03-01", "2021-03-01"),
        ("2019/notes", "2019", "2019-01-01", "2019-01-01"),
        ("2019/03", "2019/03", "2019-03-01", "2024-05-06"),
        ("2019/03/05", "2019/03/05/{}", "2019-03-05", "2024-05-06"),
        ("2019", "2019/{}", "2019-01-01", "2024-05-06"),
    ],
)
def test_only_the_inputs_own_folders_come_before_a_given_date(
    tmp_path, file, folder, named, alone, with_date
):
    (tmp_path / folder).mkdir(parents=True)
    content = '{"text": "Kelp."}' if "json" in file else "text\nKelp."
    (tmp_path / folder / file).write_text(content)

    def day(**options):
        [found] = find_files([tmp_path / named.format(file)], ReadOptions(**options))
        [record] = read_file(*found)
        return None if isinstance(record, Refusal) else str(record.published)

    assert (day(), day(date="2024-05-06")) == (alone, with_date)
