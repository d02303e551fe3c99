"""What the documents suggest for a thesaurus, and the spreadsheet's way back."""

import csv
import json
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import openpyxl
import pytest
from samples import doc

from graphkb import Document
from graphkb.errors import InputError
from graphkb.output.curation import decisions_csv
from graphkb.output.proposals import proposals_csv
from graphkb.service.proposing.quiet import silence
from graphkb.service.proposing.sheets import write_sheet

START = """child,parent
malware,threat
worm,malware
trojan,malware
wiper,malware
Grelt,worm
Imbra,worm
Korda,trojan
Nuvo,malware
Sablon,wiper
dialer,malware
Orl Mail Thief,trojan
"""
EARLY = [f"A dialer rang up a bill in {town}." for town in ("Oslo", "Lima", "Bern", "Riga", "Baku")]
LATER = [
    "Harvix is a worm.",
    "The firm said that Harvix is a worm.",
    "Worms such as Grelt, Imbra and Harvix spread by mail.",
    "Zéphyra is a trojan.",
    "Experts agree that Zéphyra is a trojan.",
    "Trojans such as Korda and Zéphyra steal passwords.",
    "Nuvo is a wiper.",
    "The police found that Nuvo is a wiper.",
    "Sablon is a wiper. A wiper is a kind of malware.",
    "The Orl Mail Thief (OMT) is a trojan.",
    "The Orl Mail Thief (OMT) struck a bank. OMT is a trojan.",
    "Grelt is a worm. Korda is a trojan.",
]
WHEN = datetime(2025, 1, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def started(kb, tmp_path_factory):
    (start := tmp_path_factory.mktemp("start") / "start.csv").write_text(START)
    texts = enumerate([*EARLY, *LATER, *LATER])
    documents = [
        Document(date(2020, 1, 1) + timedelta(20 * n), text, f"n{n}", source="wire")
        for n, text in texts
    ]

    def build(name, **options):
        kb.build(name, documents, root="threat", start_from=start, step="50y", **options)
        return kb.taxonomy(name)

    return build


@pytest.fixture(scope="module")
def shared(kb, started):
    taxonomy = started("test-proposing")
    yield taxonomy, taxonomy.propose()
    kb.drop(taxonomy.name)


@pytest.fixture
def taxonomy(shared):
    """The shared one, whose decisions are undone afterwards."""
    taxonomy, known = shared[0], len(shared[0].decisions())
    yield taxonomy
    fresh = taxonomy.decisions()[known:]
    undone = {d.other for d in fresh if d.action == "undo"}
    steps = [("undo", "", d.id) for d in fresh if d.action != "undo" and d.id not in undone]
    curator(taxonomy)._decide(steps[::-1], "")


@pytest.fixture
def found(shared):
    return {p.term: p for p in shared[1].proposals}


def curator(taxonomy):
    return taxonomy.curator("Ann", WHEN)


def gist(proposals):
    return {(p.kind, p.term, p.parent, p.aliases) for p in proposals.proposals}


def marked(path, proposals, changes, encoding="utf-8", delimiter=","):
    """Saved in another order, with a column more."""
    rows = list(csv.DictReader(proposals_csv(proposals).decode("utf-8-sig").splitlines()))
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, ["Seen by", *sorted(rows[0])], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(row | changes.get(row["term"], {}) for row in rows[::-1])
    return path


EXPECTED = {
    ("new term", "Harvix", "worm", ()),
    ("new term", "Zéphyra", "trojan", ()),
    ("alias", "Orl Mail Thief", "", ("OMT",)),
    ("move", "Nuvo", "wiper", ()),
    ("quiet", "dialer", "", ()),
}


def test_each_kind_is_proposed_with_its_quotes_and_nothing_changes(shared, found, cypher):
    taxonomy, proposals = shared
    assert gist(proposals) == EXPECTED
    for p in proposals.proposals:
        assert all((*p.aliases, p.term)[0] in q.text and q.source == "wire" for q in p.quotes)
    assert found["dialer"].quotes[0].published < date(2020, 4, 1)
    stored = "MATCH (n:GraphKB {taxonomy: $n}) RETURN properties(n) ORDER BY n.uid"
    before = cypher(stored, n=taxonomy.name)
    assert taxonomy.propose().proposals == proposals.proposals
    assert cypher(stored, n=taxonomy.name) == before


def test_discovered_terms_are_proposed_too_and_leave_if_rejected(started, new_name, tmp_path):
    taxonomy = started(new_name(), discover=True)
    proposals = taxonomy.propose()
    assert gist(proposals) == EXPECTED
    harvix = next(p for p in proposals.proposals if p.term == "Harvix")
    curator(taxonomy).settle([p for p in proposals.proposals if p != harvix], [harvix])
    parents = taxonomy.tree().parents
    assert "Harvix" not in parents and parents["Zéphyra"] == "trojan"
    taxonomy.rebuild()
    assert taxonomy.propose().proposals == ()
    (log := tmp_path / "log.csv").write_text(decisions_csv(taxonomy.decisions()), encoding="utf-8")
    assert curator(taxonomy).load(log).decisions == ()


def test_a_sheet_from_excel_is_applied_in_one_revision_and_only_once(shared, taxonomy, tmp_path):
    marks = {
        "Harvix": {"decision": " Accept ", "term": "Harvix A", "parent": "Zéphyra"},
        "Zéphyra": {"decision": "x", "note": "seen at home"},
        "Orl Mail Thief": {"decision": "YES"},
        "Nuvo": {"decision": "accept"},
        "dialer": {"decision": "accept"},
    }
    sheet = marked(tmp_path / "p.csv", shared[1], marks, "cp1252", ";")
    with pytest.raises(InputError, match="would be lost"):
        taxonomy.propose(sheet)
    revision = taxonomy.tree().revision
    decided = curator(taxonomy).apply(sheet)
    assert {(d.action, d.term, d.other) for d in decided.decisions} == {
        ("add", "Harvix A", "Harvix"), ("pin", "Harvix A", "Zéphyra"),
        ("add", "Zéphyra", ""), ("pin", "Zéphyra", "trojan"), ("add", "Orl Mail Thief", "OMT"),
        ("pin", "Nuvo", "wiper"), ("reject", "Nuvo", "malware"), ("reject", "dialer", ""),
    }  # fmt: skip
    assert {d.why for d in decided.decisions if d.term == "Zéphyra"} == {"seen at home"}
    assert curator(taxonomy).apply(sheet).decisions == ()
    tree = taxonomy.tree()
    assert tree.revision == revision + 1 and "dialer" not in tree.parents
    assert (tree.parents["Harvix A"], tree.parents["Nuvo"]) == ("Zéphyra", "wiper")
    assert taxonomy.propose(sheet).proposals == ()
    assert taxonomy.check().ok


def test_a_rejected_proposal_stays_away_until_that_is_undone(shared, taxonomy, found):
    before = taxonomy.tree().parents
    decided = curator(taxonomy).settle(reject=found.values())
    assert curator(taxonomy).settle(reject=found.values()).decisions == ()
    curator(taxonomy).undo(next(d.id for d in decided.decisions if d.term == "Nuvo"))
    assert [p.id for p in taxonomy.propose().proposals] == [found["Nuvo"].id]
    assert taxonomy.tree().parents == before


def test_rows_that_no_longer_fit_are_all_named_and_none_is_applied(shared, taxonomy, tmp_path):
    curator(taxonomy).pin("Nuvo", "worm")
    marks = {
        "Harvix": {"decision": "accept", "parent": "snail"},
        "Zéphyra": {"decision": "accept"},
        "Nuvo": {"decision": "accept"},
        "dialer": {"decision": "accept"},
    }
    sheet, known = marked(tmp_path / "p.csv", shared[1], marks, "ascii"), taxonomy.decisions()
    with pytest.raises(InputError) as refusal:
        curator(taxonomy).apply(sheet)
    lines = str(refusal.value).splitlines()[1:]
    assert len(lines) == 3 and all(line.startswith("  row ") for line in lines)
    for words in ("no term 'snail'", "A letter was lost", "below 'worm' now"):
        assert any(words in line for line in lines)
    with pytest.raises(InputError, match=r"row \d, 'Nuvo': 'acept' is neither"):
        curator(taxonomy).apply(marked(sheet, shared[1], {"Nuvo": {"decision": "acept"}}))
    assert taxonomy.decisions() == known


def test_corrections_are_followed_and_contradictions_refused(taxonomy, found):
    harvix, settle = found["Harvix"], curator(taxonomy).settle
    for accept, reject, words in [
        ([harvix], [harvix], "accepted already"),
        ([harvix, replace(harvix, parent="wiper")], [], "another parent"),
        ([replace(harvix, parent="Nuvo"), replace(found["Nuvo"], parent="Harvix")], [], "cycle"),
        ([replace(found["dialer"], id="p0")], [], "last mention"),
    ]:
        with pytest.raises(InputError, match=words):
            settle(accept, reject)
    wiper = replace(found["dialer"], term="wiper", parent="worm")
    decided = settle([replace(harvix, term="Korda"), wiper])
    assert [(d.action, d.term, d.other) for d in decided.decisions] == [
        ("add", "Korda", "Harvix"), ("pin", "Sablon", "worm"), ("reject", "wiper", ""),
    ]  # fmt: skip


def test_text_stays_text_in_both_kinds_of_sheet(shared, found, tmp_path):
    hostile = replace(found["Harvix"], term="=1+1", reason="#N/A\x07", aliases=("-x", "SEPT2"))
    proposals = replace(shared[1], proposals=(hostile,))
    assert b",'=1+1,worm,'-x|SEPT2," in proposals_csv(proposals)
    write_sheet(path := tmp_path / "p.xlsx", proposals)
    sheet = openpyxl.load_workbook(path).active
    assert (sheet["D2"].value, sheet["D2"].data_type, sheet["J2"].data_type) == ("=1+1", "s", "s")
    (choice,) = sheet.data_validations.dataValidation
    assert "B2" in choice and choice.formula1 == '"accept,reject"'


def test_the_command_takes_a_workbook_back(shared, taxonomy, cli, tmp_path):
    write_sheet(path := tmp_path / "p.xlsx", shared[1])
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_row=2):
        row[1].value = {"Zéphyra": "accept", "Nuvo": False}.get(row[3].value)
    book.save(path)
    said = json.loads(cli("propose", taxonomy.name, "--apply", path, "--json").stdout)
    assert [d["action"] for d in said["decisions"]] == ["add", "pin", "dismiss"]


def test_a_taxonomy_with_no_terms_of_its_own_is_refused(build):
    taxonomy = build([doc("2020-01-01", "A worm is a threat. Grelt is a worm.")])
    with pytest.raises(InputError, match="takes all its terms from the documents"):
        taxonomy.propose()


@pytest.mark.parametrize(
    ("weeks", "quiet"),
    [
        (range(0, 30, 3), 72),
        (range(0, 100, 9), 0),  # to the end
        ([], 0),
        ([3, 3, 3, 3, 4], 0),  # one story
        ([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 55], 0),  # it has been as silent before
    ],
)
def test_only_a_silence_that_is_no_chance_counts(weeks, quiet):
    days = [date(2020, 1, 6) + timedelta(7 * week) for week in range(100)]
    assert silence([days[week] for week in weeks], days) == quiet
