"""Dates to advance to, moments to read at, and what one update spans."""

import json
from datetime import date, datetime, timedelta

import pytest
from samples import TERMS, doc, kinds

from graphkb.errors import InputError, NotFoundError
from graphkb.output.summaries import summary_lines
from graphkb.service.revision import Reviser
from graphkb.service.steps import reachable
from graphkb.store import catalog

WORM = doc("2022-03-01", "Grelt is a worm.")
NEWS = [doc("2022-12-28", "Harvix is a worm."), doc("2023-01-06", "Nuvo is a worm.")]


@pytest.fixture
def taxonomy(build):
    return build([WORM], terms=TERMS, half_life="1y", step="1y")


@pytest.fixture
def clock(monkeypatch):
    def set_to(*day):
        monkeypatch.setattr(catalog, "today", lambda database: date(*day))

    return set_to


def changed(diff):
    return {change.term for change in diff.changes}


def test_this_year_stops_at_today_and_a_later_one_is_refused():
    today, eve = date(2024, 5, 6), date(2024, 12, 31)
    assert reachable(eve, today) == today
    assert reachable(datetime(2024, 5, 7, 9), today) == date(2024, 5, 7)
    assert reachable(eve + timedelta(1), eve) == date(2025, 1, 1)
    for wrong in (date(2025, 1, 1), date(2204, 3, 1), 2023):
        with pytest.raises(InputError):
            reachable(wrong, today)


def test_a_mistyped_year_stores_nothing(taxonomy):
    with pytest.raises(InputError, match="2204-03-01 is in the future"):
        taxonomy.update(NEWS, as_of=date(2204, 3, 1))
    assert taxonomy.update(NEWS).new == 2


def test_today_is_no_step_back_from_a_document_of_tomorrow(taxonomy, clock):
    clock(2022, 2, 28)
    assert taxonomy.update(as_of=date(2022, 2, 28)).as_of == WORM.published


def test_a_rebuild_takes_back_a_wrong_advance(taxonomy, cli):
    before = taxonomy.export(history=True)
    taxonomy.update(NEWS, as_of=date(2026, 6, 1))
    assert taxonomy.tree().parents == {}
    cli("rebuild", taxonomy.name, "--as-of", WORM.published)
    assert taxonomy.export(history=True) == before
    assert changed(taxonomy.update().diff) == {"Harvix", "Nuvo"}


def test_a_store_that_is_in_the_future_comes_back_to_today(taxonomy, clock):
    clock(2030, 1, 1)
    taxonomy.update(as_of=date(2030, 1, 1))
    clock(2023, 2, 1)
    with pytest.raises(InputError, match="rebuild --as-of today"):
        taxonomy.update(NEWS)
    assert taxonomy.rebuild().as_of == date(2023, 2, 1)
    assert kinds(taxonomy) == {"Grelt": "worm"}


def test_an_update_says_what_all_its_revisions_changed(taxonomy):
    summary = taxonomy.update(NEWS)
    assert summary.revisions == 2 and changed(summary.diff) == {"Harvix", "Nuvo"}
    assert "new  Harvix, under worm" in summary_lines(summary)
    assert taxonomy.update(NEWS).diff.changes == ()
    assert taxonomy.diff() == summary.diff
    assert taxonomy.trends(["Harvix"])["Harvix"].change == "new"
    assert changed(taxonomy.diff(end=3)) == {"Nuvo"}
    taxonomy.curator("Ada", datetime(2025, 1, 1)).reject("Nuvo")
    assert changed(taxonomy.diff()) == {"Nuvo"}


def test_the_json_of_an_update_has_its_changes(taxonomy, cli, tmp_path):
    (tmp_path / "news.csv").write_text("date,text\n2022-04-01,Nuvo is a worm.\n")
    said = json.loads(cli("update", taxonomy.name, tmp_path / "news.csv", "--json").stdout)
    assert [change["term"] for change in said["diff"]["changes"]] == ["Nuvo"]


def test_an_interrupted_update_and_its_repetition_are_one(taxonomy, monkeypatch):
    revise = Reviser.revise

    def interrupted(self, day):
        if day.year == 2023:
            raise KeyboardInterrupt
        return revise(self, day)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Reviser, "revise", interrupted)
        taxonomy.update(NEWS)
    assert changed(taxonomy.update(NEWS).diff) == changed(taxonomy.diff()) == {"Harvix", "Nuvo"}


def test_a_year_is_no_revision(taxonomy, tmp_path):
    (gold := tmp_path / "gold.csv").write_text("child,parent\nGrelt,worm\n")
    readings = [
        lambda at: taxonomy.tree(as_of=at),
        lambda at: taxonomy.why("Grelt", as_of=at),
        lambda at: taxonomy.diff(at),
        lambda at: taxonomy.diff(0, at),
        lambda at: taxonomy.trends(["Grelt"], as_of=at),
        lambda at: taxonomy.export(as_of=at),
        lambda at: taxonomy.export("skos", as_of=at),
        lambda at: taxonomy.score(gold, as_of=at),
        lambda at: taxonomy.query("tree", as_of=at),
        lambda at: taxonomy.query("changes", start=at),
        lambda at: list(taxonomy.to_networkx(at).edges),
        lambda at: len(taxonomy.to_py2neo(at).nodes),
    ]
    for read in readings:
        with pytest.raises(NotFoundError, match=r"date\(2022, 12, 31\)"):
            read(2022)
        assert read(1) == read(datetime(2022, 12, 31, 12))
    with pytest.raises(InputError, match="not a moment"):
        taxonomy.tree(as_of="2022")
