"""Documents by their terms, trends, counts and digests, on one made-up archive."""

import csv
import io
import json
from datetime import date, datetime, timedelta

import pytest
from samples import doc

from graphkb import Document, Term
from graphkb.errors import InputError, NotFoundError
from graphkb.store import finding
from graphkb.store.database import Transaction

EDGES = {
    "malware": "threat",
    "worm": "malware",
    "wiper": "malware",
    "trojan": "malware",
    "Grelt": "worm",
    "Harvix": "worm",
    "Imbra": "wiper",
    "Korda": "wiper",
    "Nuvo": "trojan",
    "Sablon": "trojan",
    "Ulmar": "trojan",
}
LONG = f"It was {'very ' * 90}clear that  Old Grelt and Imbra met {'again and ' * 50}again."


def archive():
    """Each month of 2020 is alike. January 2021 has three times as much, and February the news."""
    usual = ["Grelt spread."] * 4 + ["Imbra struck."] * 2 + ["Korda hid."] * 8 + ["It rained."] * 6
    months = {date(2020, month, 1): usual for month in range(1, 13)}
    months[date(2021, 1, 1)] = usual * 3
    months[date(2021, 2, 1)] = [
        *["Grelt spread."] * 4,
        *["Imbra struck."] * 14,
        *["Nuvo came."] * 3,
        "Sablon was seen.",
    ]
    months[date(2021, 3, 1)] = [LONG, "A worm came. Then Harvix met Korda.", "Ulmar is a trojan."]
    for first, texts in months.items():
        for n, text in enumerate(texts):
            yield Document(first + timedelta(n % 28), text, f"{first:%y%m}-{n:02}", source="Lab")


@pytest.fixture(scope="module")
def taxonomy(kb, tmp_path_factory):
    start = tmp_path_factory.mktemp("watching") / "start.csv"
    start.write_text("child,parent\n" + "".join(f"{c},{p}\n" for c, p in EDGES.items()))
    outside = [doc("2021-02-10", "Korda is a wiper.", outside="background")]
    options = {"start_from": start, "terms": [Term("Grelt", ("Old Grelt",))], "step": "1y"}
    kb.build("test-watching", [*archive(), *outside], root="threat", **options)
    yield kb.taxonomy("test-watching")
    kb.drop("test-watching")


def ids(taxonomy, *terms, **options):
    found = taxonomy.documents(*terms, **{"limit": 1000} | options)
    assert "limit" in options or found.total == len(found.documents)
    return [hit.id for hit in found.documents]


def names(shifts):
    return [shift.term for shift in shifts]


def test_a_class_has_the_union_of_its_descendants_documents(taxonomy):
    below = ["malware", *taxonomy.tree("malware").parents]
    union = {id for term in below for id in ids(taxonomy, term, below=False)}
    assert sorted(ids(taxonomy, "malware")) == sorted(union)
    assert union == {d.id for d in archive() if d.text != "It rained."}


def test_terms_combine(taxonomy):
    march = {"since": "2021-03"}
    assert ids(taxonomy, "worm", "wiper") == ["2103-01", "2103-00"]
    assert ids(taxonomy, "Harvix", "ulmar", any_of=True) == ["2103-02", "2103-01"]
    assert ids(taxonomy, "malware", without="wiper", **march) == ["2103-02"]
    assert ids(taxonomy, "worm", without=["wiper"], below=False) == ["2103-01"]


def test_both_dates_are_included(taxonomy):
    assert len(ids(taxonomy, "Grelt", since="2020-Q2", until="2020-05")) == 8
    assert ids(taxonomy, "Grelt", since=date(2020, 1, 2), until="2020-01-02") == ["2001-01"]


@pytest.mark.parametrize(
    ("term", "options", "way"),
    [
        ("wiper", {}, "read/hits_by_terms"),
        ("malware", {"without": "Korda", "until": "2021-01-20"}, "read/hits_by_terms"),
        ("malware", {"since": "2021-02-10"}, "read/volume_up_to"),
        ("worm", {"any_of": True}, "read/only_mentioning"),
    ],
)
def test_each_way_through_a_large_archive_gives_the_same_pages(
    taxonomy, monkeypatch, term, options, way
):
    terms, ran, run = [term, *["wiper"] * ("any_of" in options)], set(), Transaction.run
    whole = taxonomy.documents(*terms, limit=1000, **options).documents
    assert [h.published for h in whole] == sorted((h.published for h in whole), reverse=True)
    monkeypatch.setattr(finding, "_FEW", 0)
    monkeypatch.setattr(Transaction, "run", lambda t, n, **p: ran.add(n) or run(t, n, **p))
    for offset in (0, 3, len(whole) - 2, len(whole)):
        page = taxonomy.documents(*terms, limit=3, offset=offset, **options)
        assert (page.total, page.documents) == (len(whole), whole[offset : offset + 3])
    assert {way, "read/hits_by_dates"} <= ran


def test_the_sentence_has_most_of_the_terms_and_its_spans_name_them(taxonomy):
    both, long = taxonomy.documents("worm", "wiper").documents
    assert (both.sentence, both.terms) == ("Then Harvix met Korda.", ("worm", "Harvix", "Korda"))
    marked = [(long.sentence[span.start : span.end], span.term) for span in long.spans]
    assert marked == [("Old Grelt", "Grelt"), ("Imbra", "Imbra")]
    assert long.sentence.startswith("… very ") and long.sentence.endswith(" …")


def test_further_parents_are_followed_while_they_hold(build, tmp_path):
    edges = "worm,threat wiper,threat Nuvo,wiper Nuvo,worm Sablon,wiper Sablon,worm".split()
    (start := tmp_path / "start.csv").write_text("\n".join(["child,parent", *edges]))
    said = [doc("2021-02-01", "Nuvo is a wiper.", "n"), doc("2021-02-02", "Sablon is back.", "s")]
    taxonomy = build(said, start_from=start)
    assert taxonomy.tree().parents["Nuvo"] == "wiper"
    assert [hit.id for hit in taxonomy.documents("worm").documents] == ["s", "n"]
    taxonomy.curator("Ann", datetime(2021, 3, 1)).reject("Sablon", "worm")
    assert [hit.terms for hit in taxonomy.documents("worm").documents] == [("Nuvo",)]
    assert [row[2] for row in taxonomy.query("documents_below", term="worm").rows] == ["n"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda t: t.documents("Grellt"), NotFoundError, "Did you mean 'Grelt'"),
        (lambda t: t.documents("worm", without="wipper"), NotFoundError, "Did you mean 'wiper'"),
        (lambda t: t.documents(["worm"]), InputError, "each as text"),
        (lambda t: t.documents("worm", limit=-1), InputError, "no limit"),
        (lambda t: t.documents("worm", since="2021", until="2020"), InputError, "earlier date"),
        (lambda t: t.shifts("2020-Q5"), InputError, "not a date"),
        (lambda t: t.shifts("2030"), NotFoundError, "ends on 2021-03-03"),
        (lambda t: t.shifts("1990"), NotFoundError, "no document before 2020-01-01"),
        (lambda t: t.shifts("2020", last="1w"), InputError, "one start"),
        (lambda t: t.digest(t.tree()), InputError, "makes no digest"),
    ],
)
def test_bad_input(taxonomy, call, error, words):
    with pytest.raises(error, match=words):
        call(taxonomy)


def test_a_busy_month_lifts_nothing(taxonomy):
    found = taxonomy.shifts("2021-01")
    assert (found.documents, found.rising, found.falling) == (60, (), ())


def test_what_is_new_rising_and_gone(taxonomy):
    found = taxonomy.shifts("2021-02", quotes=True)
    assert (found.start, found.end, found.documents) == (date(2021, 2, 1), date(2021, 2, 28), 22)
    assert names(found.rising) == ["Imbra", "Nuvo"]  # not their classes, nor the stray Sablon
    assert names(found.new) == ["Nuvo", "Sablon"]  # and not Ulmar, which came later
    assert names(found.gone) == names(found.falling) == ["Korda"]
    imbra, korda = found.rising[0], found.gone[0]
    assert (imbra.documents, imbra.parent, imbra.quote.sentence) == (14, "wiper", "Imbra struck.")
    assert imbra.quote.published >= found.start > korda.quote.published >= date(2021, 1, 1)
    assert found.tree_as_of == date(2020, 12, 31)


def test_trends_can_be_narrowed(taxonomy):
    found = taxonomy.shifts("2021-02", under="trojan", limit=1)
    assert (names(found.new), found.gone, found.left_out) == (["Nuvo"], (), {"new": 1})


@pytest.mark.parametrize(
    ("given", "last", "start", "end"),
    [
        ((), None, "2020-12-03", "2021-03-03"),
        ((None, "2021-01"), None, "2021-01-02", "2021-01-31"),
        ((), "1w", "2021-02-25", "2021-03-03"),
        (("2020-07", "2020-09"), None, "2020-07-01", "2020-09-30"),
        (("2021-Q1",), None, "2021-01-01", "2021-03-03"),
        (("2020-07-14",), None, "2020-07-14", "2021-03-03"),
        (("0001", "9999"), None, "0001-01-01", "2021-03-03"),
    ],
)
def test_the_period(taxonomy, given, last, start, end):
    found = taxonomy.shifts(*given, last=last)
    assert (str(found.start), str(found.end)) == (start, end)


def test_a_term_that_was_discovered_later_is_no_trend_of_the_time_before(build):
    early = [doc(f"2020-0{n}-01", f"Grelt{n} is a worm. A worm is a threat.") for n in (1, 2, 3)]
    early += [doc(f"2020-11-0{n}", f"They spoke of Harvix on day {n}.") for n in (1, 2, 3)]
    late = [doc(f"2021-0{n}-01", f"Harvix is a worm, says lab {n}.") for n in (1, 2, 3)]
    taxonomy = build(early + late, step="1y")
    assert "Harvix" in taxonomy.tree().parents.keys() - taxonomy.tree(as_of=1).parents.keys()
    new = names(taxonomy.shifts("2020").new)
    assert new and "Harvix" not in new


def test_what_has_faded_is_found_on_request_and_quoted_in_a_digest(build):
    said = [
        doc("2010-01-01", "Grelt is a worm. Harvix is a worm.", "old"),
        doc("2020-01-01", "Harvix is no longer a worm. Harvix is a wiper.", "new"),
        doc("2020-01-02", "A worm came. Imbra is a wiper.", "last", url="https://example.org/a"),
    ]
    terms = ["Grelt", "Harvix", "Imbra", "worm", "wiper"]
    taxonomy = build(said, terms=terms, half_life="1y", step="1y")
    faded = taxonomy.documents("worm", until="2010", faded=True).documents
    assert [hit.terms for hit in faded] == [("Grelt", "worm")]
    assert taxonomy.documents("worm", until="2010").documents[0].terms == ("worm",)
    found = taxonomy.quoted_diff(1)
    assert found.changes == taxonomy.diff(1).changes
    assert found.quotes.keys() == {change.term for change in found.changes}
    assert found.quotes["Grelt"].sentence == "Grelt is a worm."
    assert "“Imbra is a wiper.” — [last](https://example.org/a)" in taxonomy.digest(found)


def test_counts_take_each_document_once(taxonomy):
    found = taxonomy.counts("malware", since="2021", step="1m", members=True).periods
    assert [(p.documents, p.all_documents) for p in found] == [(42, 60), (22, 22), (3, 3)]
    assert found[-1].members == {"wiper": 2, "worm": 2, "trojan": 1}
    worms = taxonomy.counts("worm", step="1y").periods
    rows = taxonomy.query("counts", term="worm", unit="year").rows
    assert tuple((p.start, p.documents, p.itself) for p in worms) == rows
    assert taxonomy.counts("worm", since="2030").periods == ()


def test_the_commands(cli, taxonomy, tmp_path):
    found = cli("documents", taxonomy.name, "worm", "--limit", 1, "--page", 2, "--json").stdout
    assert [hit["id"] for hit in json.loads(found)["documents"]] == ["2103-00"]
    found = cli("trends", taxonomy.name, "2021-02", "2021-02", "--json").stdout
    assert json.loads(found)["rising"][0]["term"] == "Imbra"
    cli("diff", taxonomy.name, "r0", "-o", tmp_path / "news.html")
    assert "<b>Ulmar</b> is a <b>trojan</b>." in (tmp_path / "news.html").read_text()
    table = cli("counts", taxonomy.name, "wiper", "--step", "1y", "--members", "--format", "csv")
    assert [row["Korda"] for row in csv.DictReader(io.StringIO(table.stdout))] == ["96", "25"]
