"""The exports of literature databases and threat intelligence platforms."""

import gzip
import json

import pytest

from graphkb.corpus import ReadOptions, describe_file, read_file
from graphkb.corpus.exports.latex import latex_text
from graphkb.corpus.exports.values import find_doi, issue_date
from graphkb.model import Refusal

KELP = "Kelp is a brown alga. It grows 5% a day near Tromsø."
DULSE = "Dulse is a red alga."

MEDLINE = f"""
PMID- 71
OWN - NLM
DP  - 2021 Apr 7
TI  - On
      kelp
LID - S01 [pii]
LID - 10.5555/Kelp [doi]
AB  - Kelp is a brown
      alga. It grows 5% a day near Tromsø.
CI  - (c) 2021 Shore Press.
EDAT- 2025/01/02 06:00

PMID- 72
DP  - 2022 Nov-2023 Jan
TI  - On dulse
AB  - {DULSE}
"""
ABSTRACTS = f"""1. J Shore Res. 2021 Apr 7;3(1):10-9. doi:
10.5555/Kelp. Epub 2020 Dec 1.

On
kelp

[Article in Norwegian]

Lee A(1), Berg B.

Author information:
(1)Shore Institute.

Comment in
    J Shore Res. 2022 May;4:1.

Kelp is a brown
alga. It grows 5% a day near Tromsø.

© 2021 Shore Press.

DOI: 10.5555/Kelp
PMID: 71 [Indexed for MEDLINE]

Conflict of interest statement: None.


2. Tides. 2022 Nov-Dec;9:1.

On dulse

[No authors listed]

{DULSE}

PMID: 72
"""
XML = f"""<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>71</PMID><DateRevised><Year>2025</Year></DateRevised>
<Article><Journal><JournalIssue><PubDate><Year>2021</Year><Month>04</Month><Day>07</Day></PubDate>
</JournalIssue></Journal><ArticleTitle>On <i>kelp</i></ArticleTitle>
<Abstract><AbstractText><i>Kelp</i>{KELP[4:]}</AbstractText></Abstract></Article></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/Kelp</ArticleId></ArticleIdList>
</PubmedData></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>72</PMID><Book><BookTitle>Tides</BookTitle>
<PubDate><MedlineDate>2022 Nov-Dec</MedlineDate></PubDate></Book>
<ArticleTitle>On dulse</ArticleTitle><Abstract><AbstractText>{DULSE}</AbstractText></Abstract>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId>
</ArticleIdList></Reference></ReferenceList></BookDocument></PubmedBookArticle>
</PubmedArticleSet>
"""
WEB_OF_SCIENCE = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
TI On
   kelp
AB {KELP}
PD APR 7
PY 2021
DI 10.5555/Kelp
UT WOS:000000000000071
DA 2025-01-02
ER

PT J
TI On dulse
AB {DULSE}
EA NOV 2022
UT WOS:000000000000072
ER

EF"""
BIBTEX = r"""% Encoding: UTF-8
@String{on = "On "}
@Comment{jabref-meta: databaseType:bibtex;}
@ARTICLE{ Lee 2021,
  Title = on # {{kelp}},
  keywords = {a}, keywords = {b},
  Early Access Year = {{2020}},
  Year = {{2021}}, month = apr # "~7",
  doi = {https://doi.org/10.5555/Kelp},
  abstract = {{Kelp} is a \emph{brown}
     alga. It grows 5% a day near Troms{\o}.}}@inproceedings{Lee 2021,
  title = "On dulse", crossref = {tides}, abstract = {Dulse is a red alga.},
}
% @article{old,
%   title = {Gone}, year = 1999
% }
"""


def inverted(text):
    index = {}
    for place, word in enumerate(text.split()):
        index.setdefault(word, []).append(place)
    return dict(sorted(index.items()))


def openalex(n, title, date, text, doi=None):
    work = {"id": f"https://openalex.org/W{n}", "doi": doi, "display_name": title}
    return work | {"publication_date": date, "abstract_inverted_index": inverted(text)}


def crossref(title, parts, text, **more):
    dates = {"issued": {"date-parts": [parts]}, "created": {"date-parts": [[2025, 1, 2]]}}
    return (
        {"title": [title], "abstract": text, "reference": [{"article-title": "x"}]} | dates | more
    )


def reply(message):
    return json.dumps({"status": "ok", "message-type": "work", "message": message})


def lines(records):
    return "\n".join(map(json.dumps, records))


OPENALEX = [
    openalex(1, "On kelp", "2021-04-07", KELP, "https://doi.org/10.5555/kelp"),
    openalex(2, "On dulse", "2022-11", DULSE),
]
CROSSREF = [
    crossref("On kelp", [2021, 4, 7], KELP, DOI="10.5555/Kelp"),
    crossref("On dulse", [2022, 11], DULSE),
]
EXPORTS = {
    "medline.nbib": MEDLINE,
    "medline.txt": MEDLINE,
    "abstracts.txt": ABSTRACTS,
    "pubmed.xml": XML,
    "wos.txt": WEB_OF_SCIENCE,
    "wos-tabs.txt": "PT\tAU\tTI\tAB\tPD\tPY\tDI\tUT\tDA\n"
    f"J\tLee\tOn kelp\t{KELP}\tAPR 7\t2021\t10.5555/Kelp\tWOS:1\t2025-01-02\t\n"
    f"J\tLee\tOn dulse\t{DULSE}\tNOV-DEC\t2022\t\tWOS:2\t2025-01-02\t\n",
    "wos-sheet.csv": "Article Title,Abstract,Publication Date,Publication Year,DOI\n"
    f"On kelp,{KELP},APR 7,2021,10.5555/Kelp\nOn dulse,{DULSE},NOV-DEC,2022,\n",
    "covidence.csv": "Title,Abstract,Published Year,Published Month,DOI,Covidence #\n"
    f"On kelp,{KELP},2021,Apr 7,doi:10.5555/Kelp,#1\nOn dulse,{DULSE},2022,11,,#2\n",
    "refs.bib": BIBTEX + "@proceedings{tides, year = 2022, month = {11}}",
    "openalex.json": json.dumps({"meta": {"count": 2}, "results": OPENALEX}),
    "openalex.jsonl": lines(OPENALEX),
    "openalex.csv": "id,doi,display_name,publication_date,abstract_inverted_index\n"
    + "".join('{},{},{},{},"{}"\n'.format(*(v or "" for v in w.values())) for w in OPENALEX),
    "crossref.json": reply({"items": CROSSREF}),
    "crossref-replies.jsonl": "\n".join(map(reply, CROSSREF)),
    "crossref-items.json": json.dumps({"items": CROSSREF}, indent=1),
}


@pytest.fixture
def read(tmp_path):
    def run(name, content, **options):
        file = tmp_path / name
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_file(file, ReadOptions(**options)))

    return run


def seen(results):
    return [
        (str(d.published), d.precision, d.title, d.text, d.doi)
        for d in results
        if not isinstance(d, Refusal)
    ]


BOTH = [
    ("2021-04-07", "day", "On kelp", KELP, "10.5555/kelp"),
    ("2022-11-01", "month", "On dulse", DULSE, ""),
]
SAVED = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_papers(read, name, saved):
    results = read(name, SAVED[saved](EXPORTS[name]))
    assert seen(results) == BOTH
    assert len(results) == 2 + (name == "refs.bib")  # whose volume has no title


@pytest.mark.parametrize("name", ["medline.txt", "wos.txt", "abstracts.txt"])
def test_windows_1252(read, name):
    assert seen(read(name, EXPORTS[name].encode("cp1252"))) == BOTH


@pytest.mark.parametrize("name", ["medline.txt", "wos.txt", "abstracts.txt"])
def test_exports_joined_end_to_end(read, name):
    assert seen(read(name, f"\ufeff{EXPORTS[name]}\n" * 2)) == BOTH * 2


@pytest.mark.parametrize("name", ["abstracts.txt", "pubmed.xml", "wos.txt", "refs.bib"])
def test_a_file_cut_short_keeps_its_whole_records(read, name):
    *whole, last = read(name, EXPORTS[name].partition("red alga")[0])
    assert seen(whole) == BOTH[:1]
    assert "cut short" in last.cause and last.line > whole[0].line


def test_a_broken_entry_costs_only_itself(read):
    bad, good = read("a.bib", "@misc{a,\n title = {Open,\n}\n@misc{, title={Kelp}, year=2020}")
    assert (bad.line, good.line, good.title) == (1, 4, "Kelp")


def test_the_sections_of_an_abstract_are_paragraphs(read):
    [tagged] = read("a.nbib", "PMID- 1\nDP  - 2020\nAB  - AIM: To dive. MAIN RESULTS: Kelp grew.")
    parts = (
        '<AbstractText Label="AIM">To dive.</AbstractText>'
        '<AbstractText Label="MAIN RESULTS">Kelp grew.</AbstractText>'
    )
    _, marked = read("a.xml", XML.replace(f"<AbstractText>{DULSE}</AbstractText>", parts))
    assert tagged.text == marked.text == "AIM: To dive.\n\nMAIN RESULTS: Kelp grew."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.nbib", "<html>Sign in</html>", "holds no record"),
        ("a.bib", "", "holds no record"),
        (
            "a.txt",
            "1: Lee A. On kelp. Tides. 2021;3:1. doi: 10.5555/k.\nPMID: 71.\n",
            "PubMed format",
        ),
        ("a.txt", "Scopus\nEXPORT DATE: 02 January 2025\n\nLee A.\nOn kelp\n", "CSV or RIS"),
        ("a.xml", XML.replace('"pubmed.dtd"', '"x" [<!ENTITY a "b">]'), "entities"),
        ("a.json", reply(crossref("On kelp", [None], KELP)), "record 1: the record has no date"),
        ("a.jsonl", lines([OPENALEX[0] | {"abstract_inverted_index": {"a": ["b"]}}]), "damaged"),
        ("a.json", '{"type": "bundle", "objects": [{"id": "url--1"}]}', "has a description"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, name, content, cause):
    [refusal] = read(name, content)
    assert cause in refusal.cause


def test_a_note_that_cites_pubmed_is_still_a_text(read, tmp_path):
    note = "1. Read this. 2021 was a good year.\n\nSee PMID: 71 for more.\n"
    assert [d.text for d in read("2021-04-07.txt", note)] == [note]
    read("a.txt", MEDLINE)
    assert describe_file(tmp_path / "a.txt", ReadOptions()).format == "PubMed"


def test_a_display_name_is_no_title_outside_openalex(read):
    [post] = read("a.csv", f"date,display_name,text\n2021-04-07,Ann Lee,{DULSE}")
    assert post.title == ""


def test_a_preprint_has_the_date_of_its_first_version_and_one_doi(read):
    versions = [{"created": "Wed, 7 Apr 2021 19:18:42 GMT"}, {"created": "1 May 2022"}]
    paper = {"id": "2104.00010", "title": "On\n  kelp", "abstract": r"  \emph{Kelp} grows."}
    paper |= {"versions": versions, "update_date": "2025-01-02", "doi": "10.5555/journal"}
    atom = (
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>On\n  kelp</title>'
        "<id>http://arxiv.org/abs/2104.00010v2</id><updated>2022-05-01T00:00:00Z</updated>"
        "<published>2021-04-07T19:18:42Z</published><summary>Kelp grows.</summary></entry></feed>"
    )
    expected = [("2021-04-07", "day", "On kelp", "Kelp grows.", "10.48550/arxiv.2104.00010")]
    assert seen(read("a.json", lines([paper]))) == seen(read("a.xml", atom)) == expected


def stix(kind, n, **fields):
    return {"type": kind, "id": f"{kind}--{n}", "created": "2021-04-07T00:00:00Z"} | fields


@pytest.mark.parametrize("outer", [{"type": "bundle"}, {"more": False}])
def test_stix_gives_the_objects_that_stand_and_have_prose(read, outer):
    objects = [
        stix("malware", 1, name="Grelt", description="A worm.", modified="2022-01-01T00:00:00.5Z"),
        stix("malware", 1, name="Grelt", description="A tool.", modified="2022-01-01T00:00:00Z"),
        stix("malware", 2, name="Korda", description="A worm.", revoked=True),
        stix("identity", 3, name="Shore CERT"),
        stix("relationship", 4),
        stix("report", 5, name="May", description="Quiet.", published="2020-05-31T00:00:00Z"),
        stix("note", 6, abstract="Seen", content="Twice."),
    ]
    results = read("a.json", json.dumps(outer | {"objects": objects}))
    assert [(d.id, d.published.year, d.title, d.text) for d in results] == [
        ("malware--1", 2021, "Grelt", "A worm."),
        ("report--5", 2020, "May", "Quiet."),
        ("note--6", 2021, "Seen", "Twice."),
    ]


EVENT = {
    "uuid": "e1",
    "date": "2021-04-07",
    "timestamp": "1735800000",
    "info": "Grelt again",
    "Attribute": [
        {"type": "text", "value": "Grelt is a worm."},
        {"type": "text", "value": "Grelt is a wiper.", "deleted": True},
        {"type": "text", "value": "Win32.Grelt"},
        {"type": "filename", "value": "a b c d.exe", "uuid": "f1"},
    ],
    "Object": [{"Attribute": [{"type": "comment", "value": "It came by mail."}]}],
    "EventReport": [{"content": "It drops @[attribute](f1)."}],
}


@pytest.mark.parametrize(
    "saved", [EVENT, {"Event": EVENT}, [{"Event": EVENT}], {"response": [{"Event": EVENT}]}]
)
def test_a_misp_event_is_its_prose(read, saved):
    text = "Grelt is a worm.\n\nIt came by mail.\n\nIt drops a b c d.exe."
    assert seen(read("a.json", json.dumps(saved))) == [
        ("2021-04-07", "day", "Grelt again", text, "")
    ]


def test_a_galaxy_gives_its_described_clusters(read):
    values = [{"value": "Grelt", "description": "A worm.", "uuid": "c1"}, {"value": "Korda"}]
    galaxy = json.dumps({"name": "Tools", "description": "Tools.", "uuid": "g", "values": values})
    [entry] = read("a.json", galaxy, background=True)
    assert (entry.id, entry.title, entry.text) == ("c1", "Grelt", "A worm.")
    assert "--date" in read("a.json", galaxy)[0].cause


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Sj{\"o}gren's \texttt{grep} \& $\gamma$-rays", "Sjögren's grep & γ-rays"),
        (r"R&D rose 5% for \textit{us} at #1", "R&D rose 5% for us at #1"),
        ("It costs $5 a day, or $30 per week.", "It costs $5 a day, or $30 per week."),
        ("From $5 to $10, for ~20 hosts", "From $5 to $10, for ∼20 hosts"),
        (r"A $3$-fold rise, p {\textless} 1", "A 3-fold rise, p < 1"),
        (r"See \href{this}", "See this"),
    ],
)
def test_latex(latex, text):
    assert latex_text(latex) == text


@pytest.mark.parametrize(
    "written",
    ["10.5555/A_b", "DOI: 10.5555/a_b.", "http://dx.doi.org/10.5555%2Fa_b", r"10.5555/a\_b [doi]"],
)
def test_spellings_of_a_doi(written):
    assert find_doi("n1", written) == "10.5555/a_b"


@pytest.mark.parametrize(
    ("parts", "date"),
    [
        (("2020 Winter",), "2020"),
        (("2019-2020",), "2019"),
        (("2020 Mar 5-11",), "2020-03-05"),
        (("2020", "5-Mar"), "2020-03-05"),
        (("2020", "SPR"), "2020"),
        (("in press",), "in press"),
    ],
)
def test_dates_of_issues(parts, date):
    assert issue_date(*parts) == date


def test_a_merged_table_may_have_two_columns_of_dois(read):
    [paper] = read("a.csv", "title,year,DOI,doi\nOn kelp,2021,,10.5555/Kelp")
    assert paper.doi == "10.5555/kelp"


def test_pubmed_central_starts_its_records_with_another_tag(read):
    first, second = read(
        "a.txt",
        MEDLINE.replace("PMID- 71", "PMC - PMC1\nPMID- 71").replace("PMID- 72", "PMC - PMC2"),
    )
    assert seen([first, second]) == BOTH
    assert (first.id, second.id) == ("PMID:71", "")


def test_a_book_among_abstracts_is_named_and_the_rest_load(read):
    book = "1. Kelp.\n\nLee A.\n\nIn: Tides [Internet].\n\nPMID: 70\n\n\n"
    refusal, *rest = read("a.txt", book + ABSTRACTS)
    assert (refusal.line, seen(rest)) == (7, BOTH)


def test_a_nested_date_of_crossref_can_be_named(read):
    work = CROSSREF[0] | {"created": {"date-time": "2025-01-02T00:00:00Z"}}
    [paper] = read("a.json", reply(work), columns={"date": "created.date-time"})
    assert str(paper.published) == "2025-01-02"


@pytest.mark.parametrize(("name", "tag"), [("medline.txt", "AB  - "), ("wos.txt", "AB ")])
def test_no_break_spaces_after_a_tag(read, name, tag):
    assert seen(read(name, EXPORTS[name].replace(tag, tag.replace(" ", "\xa0")))) == BOTH


def test_years_and_months_saved_as_floats(read):
    table = EXPORTS["covidence.csv"].replace(",2021,", ",2021.0,").replace("2022,11", "2022.0,11.0")
    assert seen(read("a.csv", table.replace("Apr 7", "Apr\xa07"))) == BOTH
