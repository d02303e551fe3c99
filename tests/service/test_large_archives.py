"""A large archive is cut at a day, and the terms still follow from its documents alone."""

import random
from datetime import date, timedelta

import pytest
from samples import doc, gang_reports, numbers

from graphkb import Document
from graphkb.service import vocabulary
from graphkb.store import counts
from graphkb.vocabulary.discovery import stock

TEXTS = random.Random(0).sample(texts := gang_reports(0).texts, len(texts))
ARCHIVE = [
    Document(date(2020, 1, 1) + timedelta(n // 4), text, f"r{n}x") for n, text in enumerate(TEXTS)
]
NEWS = [doc("2021-01-01", "Gangs such as Zelpa grew. Zelpa is a gang.", "news")]


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(stock, "LARGE", 100)
    monkeypatch.setattr(stock, "_GROWTH", 1.5)
    monkeypatch.setattr(counts, "_PAGE", 5000)


def test_order_and_retractions_leave_no_trace(build):
    options = {"root": "gang", "step": "10y", "half_life": None}
    whole = build([*ARCHIVE, *NEWS], **options)
    assert whole.tree().parents["Zelpa"] == "gang"
    shuffled = random.Random(1).sample([*ARCHIVE, *NEWS], len(ARCHIVE) + 1)
    wrong = [doc(day, "Quorv is a gang.", day) for day in ("2020-01-02", "2020-12-30")]
    pieces = build([*shuffled[:90], *wrong], **options)
    for batch in (shuffled[90:300], shuffled[300:-2], shuffled[-2:]):
        pieces.update(batch)
    pieces.retract([document.id for document in wrong])
    assert pieces.terms() == whole.terms()
    assert numbers(pieces.tree()) == numbers(whole.tree())


def test_a_first_build_counts_while_it_reads_and_the_history_is_the_same(build, monkeypatch):
    again, tally = [], vocabulary.tally
    monkeypatch.setattr(vocabulary, "tally", lambda texts: (again.extend(texts), tally(texts))[1])
    in_order = build(ARCHIVE, root="gang", step="30d")
    early, again[:] = len(again), []
    backwards = build(ARCHIVE[::-1], root="gang", step="30d")
    assert len(again) - early == len(ARCHIVE)
    assert in_order.export(history=True) == backwards.export(history=True)
