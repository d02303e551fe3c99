"""Which records are one document, and which are two."""

import json

import pytest
from samples import TERMS, doc, kinds, write_jsonl

from graphkb.service import intake
from graphkb.service.numbering import are_other_documents

TITLED = [doc("2024-03-01", "No abstract.", title=f"{n} is a worm") for n in ("Grelt", "Harvix")]
LONG = "The clinic in the north closed for two days while its staff restored every machine by hand"


def numbered(day, form, names=("Grelt", "Harvix", "Imbra"), first=101, **fields):
    return [doc(day, form.format(n), str(id), **fields) for id, n in enumerate(names, first)]


WORMS = numbered("2024-01-01", "{} is a worm.")
OTHERS = ("Korda", "Nuvo", "Sablon")


def counts(summary):
    return summary.new, summary.unchanged, summary.changed, summary.refused


@pytest.fixture
def as_format_1(build, cypher, monkeypatch):
    """Builds a taxonomy whose documents have the hashes of format 1, and the migration's mark."""

    def run(documents, identify=intake.identify):
        with monkeypatch.context() as patch:
            patch.setattr(intake, "identify", lambda d, **_: identify(d, by_title=False))
            taxonomy = build(documents, terms=TERMS)
        mark = "MATCH (d:Document {taxonomy: $name}) SET d.from_format_1 = true"
        cypher(mark, name=taxonomy.name)
        return taxonomy

    return run


@pytest.fixture
def format_1(as_format_1):
    return as_format_1(TITLED[:1])


def stamped(file, *moments, **fields):
    records = ({"date": moment, "text": "Grelt is a worm."} | fields for moment in moments)
    file.write_text("\n".join(map(json.dumps, records)))
    return file


def test_titles_tell_records_apart(build):
    taxonomy = build([*TITLED, TITLED[0]], terms=TERMS)
    assert kinds(taxonomy) == {"Grelt": "worm", "Harvix": "worm"}
    assert counts(taxonomy.update(TITLED)) == (0, 2, 0, 0)


def test_an_old_store_gets_the_record_that_it_dropped_and_no_duplicate(format_1):
    held = format_1.why("Grelt").quotes[0].document
    assert held == "11ff364e35be15550010"  # as 0.1.0 gives it
    assert counts(format_1.update(TITLED[::-1])) == (1, 1, 0, 0)
    format_1.retract(held)
    assert counts(format_1.update(TITLED)) == (0, 2, 0, 0)
    format_1.retract(held, undo=True)
    assert counts(format_1.update(TITLED)) == (1, 1, 0, 0)
    assert format_1.revisions()[-1].documents == 2
    assert format_1.why("Grelt").quotes[0].document == held


def test_what_an_old_store_purged_stays_out(format_1):
    format_1.retract(format_1.why("Grelt").quotes[0].document, purge=True)
    assert format_1.update(TITLED[:1]).new == 0


@pytest.mark.parametrize("fields", [{}, {"title": "News"}, {"id": "a"}])
def test_what_an_old_store_has_under_its_day_in_utc_is_known(as_format_1, tmp_path, fields):
    taxonomy = as_format_1([doc("2024-03-06", "Grelt is a worm.", **fields)])
    file = stamped(tmp_path / "a.jsonl", "2024-03-05T23:30-05:00", **fields)
    assert counts(taxonomy.update(file)) == (0, 1, 0, 0)
    taxonomy.retract(taxonomy.why("Grelt").quotes[0].document, purge=True)
    taxonomy.rebuild()
    assert counts(taxonomy.update(file)) == (0, 1, 0, 0)
    assert taxonomy.why("Grelt").quotes == ()


def test_the_same_words_a_day_earlier_are_another_document(build, as_format_1, tmp_path):
    stored = [doc("2024-03-06", "Grelt is a worm.")]
    for taxonomy, time in ((build(stored, terms=TERMS), "23:30"), (as_format_1(stored), "09:30")):
        assert taxonomy.update(stamped(tmp_path / "a.jsonl", f"2024-03-05T{time}-05:00")).new == 1


@pytest.mark.parametrize("together", [True, False])
def test_two_files_with_the_same_numbers_overwrite_nothing(kb, new_name, tmp_path, together):
    first = write_jsonl(tmp_path / "a.jsonl", WORMS)
    second = write_jsonl(tmp_path / "b.jsonl", numbered("2024-02-01", "{} is a worm.", OTHERS))
    name = new_name()
    summary = kb.build(name, [first, second][: 1 + together], root="threat", terms=TERMS)
    taxonomy = kb.taxonomy(name)
    assert (summary if together else taxonomy.update(second)).refused == 3
    assert counts(taxonomy.update(second, source="other")) == (3, 0, 0, 0)
    assert len(kinds(taxonomy)) == 6
    fixed = write_jsonl(tmp_path / "c.jsonl", numbered("2024-01-01", "{} is a wiper."))
    assert counts(taxonomy.update(fixed)) == (0, 0, 3, 0)
    assert taxonomy.tree().parents["Imbra"] == "wiper"


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [
        (WORMS, numbered("2024-01-01", "{} is a worm.", OTHERS), True),
        (WORMS[:2], numbered("2024-02-01", "{} hit a bank.", OTHERS[:2]), True),
        (WORMS[:1], numbered("2024-02-01", "{} is a botnet.", OTHERS[:1]), True),
        (WORMS[:1], numbered("2024-02-01", "{} is a botnet.", ["Grelt"]), False),
        (WORMS[:1], numbered("2024-01-01", "Withdrawn.", ["Grelt"]), False),
        (
            numbered("2024-01-01", LONG + " after {} struck."),
            numbered("2024-01-09", LONG + " after {} struck twice."),
            False,
        ),
        (
            numbered("2024-01-01", "{} is a worm.", url="https://example.org/a"),
            numbered("2024-02-01", "Withdrawn.", url="https://example.org/a"),
            False,
        ),
    ],
)
def test_a_correction_resembles_what_it_corrects(old, new, other):
    assert are_other_documents(list(zip(old, new, strict=True))) == other
