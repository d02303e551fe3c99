"""Revisions are recorded while later documents are still read, and the history is the same."""

import threading
from datetime import date

import pytest
from samples import TERMS, doc, random_corpus

from graphkb.service import staging, workers
from graphkb.service.ahead import ahead
from graphkb.service.schedule import Schedule
from graphkb.store import documents

CORPUS = sorted(random_corpus(0), key=lambda document: document.published)
OPTIONS = {"terms": TERMS, "step": "1y"}


@pytest.fixture
def commits(monkeypatch):
    """Five documents at a time. Each commit notes the revision that it follows."""
    monkeypatch.setattr(workers, "_BATCH_DOCUMENTS", 5)
    monkeypatch.setattr(workers, "processes", lambda: 1)
    monkeypatch.setattr(staging, "_AT_ONCE", 1)
    store, seen = staging._store, []
    monkeypatch.setattr(
        staging, "_store", lambda some, tx, now: (seen.append(now.revision), store(some, tx, now))
    )
    return seen


def history(taxonomy):
    return taxonomy.export("csv", history=True)


def test_a_revision_waits_for_the_oldest_document_that_is_to_come():
    days, done = [date(year, 12, 31) for year in (2020, 2021, 2022)], []
    coming = [date(year, 12, 31) for year in (2020, 2022, 2021, 2022, 2024)]
    schedule, counts = Schedule(days, lambda day: not done.append(day), coming), []
    for stored in range(6):
        schedule.go_on(stored)
        counts.append(len(done))
    assert counts == [0, 1, 1, 2, 2, 2] and done == days[:2]


def test_the_history_is_the_same_as_when_all_is_stored_first(build, commits):
    backwards = build(CORPUS[::-1], **OPTIONS)
    assert set(commits) == {0}
    assert history(build(CORPUS, **OPTIONS)) == history(backwards)
    assert commits[-1] > 1


def test_a_build_that_broke_off_after_early_revisions_goes_on(
    kb, build, new_name, commits, monkeypatch
):
    name, stage = new_name(), documents.stage

    def failing(tx, batch):
        if commits[-1] > 1:
            raise KeyboardInterrupt
        stage(tx, batch)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(documents, "stage", failing)
        kb.build(name, CORPUS, root="threat", **OPTIONS)
    kb.build(name, CORPUS, root="threat", **OPTIONS)
    assert history(kb.taxonomy(name)) == history(build(CORPUS, **OPTIONS))


def test_no_revision_counts_what_the_same_update_corrects(build, commits):
    taxonomy = build([doc("2010-01-01", "A worm is a threat.", "old")], **OPTIONS)
    taxonomy.update([*CORPUS, doc("2021-06-01", "A worm is no threat.", "old")])
    assert set(commits[1:]) == {1}


def test_what_is_made_ahead_comes_in_order_and_with_its_error():
    def items():
        yield from range(5)
        raise LookupError

    taken = []
    with pytest.raises(LookupError), ahead(items(), 2) as made:
        taken.extend(made)
    assert taken == list(range(5))


def test_nothing_is_made_ahead_once_it_is_not_wanted():
    source, threads = iter(range(1000)), threading.active_count()
    with ahead(source, 2) as made:
        assert next(made) == 0
    assert next(source) <= 5 and threading.active_count() <= threads
