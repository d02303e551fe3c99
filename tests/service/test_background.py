import json
import random
from dataclasses import replace
from datetime import date

import pytest
from samples import KINDS, NAMES, TERMS, Notes, doc, entries_of, numbers, random_corpus, write_jsonl

from graphkb import UNDATED, Document, GraphKB
from graphkb.errors import InputError
from graphkb.model import Term, Text
from graphkb.model.settings import Settings
from graphkb.service import run
from graphkb.vocabulary.entries import with_root
from graphkb.vocabulary.findings import Finder

NEWS = [doc("2020-01-10", "Grelt hit a school."), doc("2020-03-10", "Grelt is back. So is Nuvo.")]
GLOSS = "A worm that spreads by mail."


def entry(text, title="", day=UNDATED):
    return Document(day, text, title=title)


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Grelt", GLOSS, "Grelt>worm"),
        ("Grelt", "fast and harmful worm marked by its long sleep", "Grelt>worm"),
        ("Grelt", "1. (Comp.) Any of several worms found in mail.", "Grelt>worm"),
        ("Grelt", "<security> A type of banking trojan.", "Grelt>banking trojan"),
        (
            "",
            "Grelt: a worm.\n- Nuvo (2019) – an old wiper that lives on.",
            "Grelt>worm Nuvo>wiper",
        ),
        ("", "Grelt\n\nAn old worm written in C.", "Grelt>worm"),
        ("", "Grelt\xa0-\xa0a\xa0worm.", "Grelt>worm"),
        ("", "Grelt is a worm.", "Grelt>worm"),
        ("Grelt", "A worm scanner.", ""),
        ("Grelt", "A fake botnet.", ""),
        ("Grelt", "A worm was found beside it.", ""),
        ("Grelt", "Worms are its usual prey.", ""),
        ("worm", "Grelt, Nuvo and others", ""),
        ("worm", "Grelt", ""),
        ("", "worm\nwiper\nbanking trojan", ""),
        ("", "trojan: Grelt", ""),
        ("", "They fear Grelt\n\nA worm of old.", ""),
    ],
)
def test_what_a_glossary_says(title, text, expected):
    entries = entries_of(with_root(map(Term, TERMS), "threat"))
    name, read = {e.id: e.name for e in entries}, Finder(tuple(entries), Settings(None))
    (found,) = read([Text(replace(entry(text, title), precision="undated", outside="background"))])
    said = [f"{name[s.child]}>{name[s.parent]}" for s in found.statements if s.stance == "asserted"]
    assert (" ".join(said), found.mentions) == (expected, {})


GLOSSARIES = {
    "a.csv": f"Term,Definition\nGrelt,{GLOSS}\nKorda,{GLOSS}\n",
    "a.tsv": f"title\ttext\tdate\nGrelt\t{GLOSS}\t\n",
    "a.jsonl": json.dumps({"headword": "Grelt", "gloss": GLOSS}),
    "a.json": json.dumps({"entries": [{"term": "Grelt", "definition": GLOSS}]}),
    "a.txt": f"Glossary\r\n\r\nGrelt: {GLOSS}\r\n",
    "a.md": f"# Glossary\n\n- **Grelt**: {GLOSS}\n",
    "b.md": f"# Glossary\n\n## Grelt\n\n{GLOSS}\n",
    "c.md": f"| Term | Meaning |\n|---|---|\n| Grelt | {GLOSS} |\n",
    "a.html": f"<html><body><dl><dt>Grelt</dt><dd>{GLOSS}</dd></dl></body></html>",
    "b.html": f"<html><body><table><tr><td>Grelt</td><td>{GLOSS}</td></tr></table></body></html>",
}


@pytest.mark.parametrize("file", GLOSSARIES)
def test_an_undated_glossary_places_a_term_from_the_start(build, tmp_path, file):
    (tmp_path / file).write_text(GLOSSARIES[file], encoding="utf-8")
    taxonomy = build(NEWS, terms=TERMS, background=tmp_path / file, step="1m")
    why = taxonomy.why("Grelt", as_of=1)
    assert (why.as_of, why.parent, why.basis) == (date(2020, 1, 31), "worm", "patterns")
    assert [(q.text, q.date, q.published, q.outside, q.source) for q in why.quotes] == [
        (f"Grelt: {GLOSS}", None, None, "background", file)
    ]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_background_adds_no_mention_and_moves_no_date(build, method):
    texts = [entry("Grelt is a worm. Korda is a wiper."), entry(GLOSS, "Grelt", date(2019, 5, 1))]
    texts += [entry(f"Nuvo is a {size} botnet.", day=date(2022, 1, 1)) for size in ("big", "huge")]
    plain = build(NEWS, terms=TERMS, method=method)
    taxonomy = build(NEWS, terms=TERMS, background=texts, method=method)
    assert taxonomy.tree().parents["Grelt"] == "worm" != plain.tree().parents.get("Grelt")
    assert taxonomy.why("Korda").status == "absent" and not taxonomy.why("Nuvo").quotes
    for facts in (
        lambda t: [(r.as_of, r.documents) for r in t.revisions()],
        lambda t: {term.term: term.documents for term in t.terms()},
    ):
        assert facts(taxonomy) == facts(plain)
    taxonomy.update(as_of=date(2022, 1, 1))
    assert taxonomy.tree().parents["Nuvo"] == "botnet"
    assert taxonomy.check().ok


def test_background_adds_no_term_to_discovery(build):
    news = [doc("2020-01-10", "Diseases such as cholera and plague are back.")]
    taxonomy = build(news, root="disease", background=[entry("Diseases such as mumps recur.")])
    taxonomy.update(background=[entry("Measles is a disease. Cholera is a disease.")])
    assert {term.term for term in taxonomy.terms()} == {"disease", "cholera", "plague"}
    assert [quote.outside for quote in taxonomy.why("cholera").quotes] == [None, "background"]


def test_later_news_overrules_a_glossary_and_silence_does_not(build):
    news = [doc(f"{year}-01-10", f"Grelt hit {year - 2000} schools.") for year in range(2001, 2021)]
    glossaries = [entry(f"A worm with {n} faces.", "Grelt") for n in range(6)]
    taxonomy = build(news, terms=TERMS, background=glossaries, half_life="1y", step="50y")
    assert taxonomy.tree().parents["Grelt"] == "worm"
    taxonomy.update([doc("2020-06-01", "Grelt is a wiper.")])
    assert taxonomy.tree().parents["Grelt"] == "wiper"


@pytest.mark.parametrize("seed", range(2))
def test_order_retraction_rebuild_and_backup_hold_with_background(
    build, kb, new_name, tmp_path, seed
):
    rng, news = random.Random(seed), random_corpus(seed, size=20)
    texts = [
        replace(d, published=rng.choice([UNDATED, d.published])) for d in random_corpus(seed, 8)
    ]
    texts += [entry(f"A {rng.choice(KINDS)}.", name) for name in NAMES]
    options = {"terms": TERMS, "step": "50y", "as_of": date(2021, 6, 1)}
    whole = build(news, background=texts, **options)
    pieces = build(news[:9], background=texts[9:], **options)
    pieces.update(background=[*texts[:9], Document(UNDATED, "Korda is a botnet.", "slip")])
    pieces.update(news[9:])
    pieces.retract("slip")
    assert numbers(pieces.tree()) == numbers(whole.tree()) != numbers(build(news, **options).tree())
    assert whole.update(background=texts).revisions == 0
    pieces.backup(tmp_path / "backup")
    restored = kb.taxonomy(kb.restore(tmp_path / "backup", name=new_name()).name)
    restored.rebuild()
    assert numbers(restored.tree()) == numbers(whole.tree())
    assert restored.check().ok and pieces.check().ok


def test_background_is_no_corpus(connection, new_name):
    with GraphKB(connection, progress=Notes()) as kb:
        with pytest.raises(InputError, match="nothing to build from"):
            kb.build(new_name(), root="threat", background=[entry("Grelt is a threat.")])
        with pytest.raises(InputError, match="only a background document may be undated"):
            kb.build(new_name(), [entry("Grelt is a worm.")], root="threat", terms=TERMS)


def test_the_command_line_marks_outside_evidence(cli, new_name, tmp_path):
    name, terms, glossary = new_name(), tmp_path / "terms.txt", tmp_path / "glossary.csv"
    terms.write_text("\n".join(TERMS))
    glossary.write_text(GLOSSARIES["a.csv"])
    news = write_jsonl(tmp_path / "news.jsonl", NEWS)
    options = ["--terms", terms, "--background", glossary, "--column", "text=text"]
    assert (
        "Read 4 documents (2 as background): 4 new."
        in cli("build", name, news, "--root", "threat", *options).stdout
    )
    assert f"undated     [outside: background] “Grelt: {GLOSS}”" in cli("why", name, "Grelt").stdout


def test_a_dry_run_samples_the_corpus_before_a_large_glossary(kb, new_name, monkeypatch):
    monkeypatch.setattr(run, "MOST_DOCUMENTS", 3)
    glossary = [entry(f"Thing number {n}.", f"t{n}") for n in range(200)]
    summary = kb.build(
        new_name(), NEWS, root="threat", terms=TERMS, background=glossary, dry_run=True
    )
    assert summary.preview.tried == 3
    assert {change.term for change in summary.preview.changes} >= {"Grelt", "Nuvo"}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.csv", "term,sense\nGrelt,A worm.\n"),
        ("a.jsonl", '{"term": "Grelt", "sense": "A worm."}'),
    ],
)
def test_a_glossary_whose_definitions_are_not_found_says_so(build, tmp_path, file, text):
    (tmp_path / file).write_text(text)
    taxonomy = build(NEWS, terms=TERMS)
    (refusal,) = taxonomy.update(background=tmp_path / file).refusals
    assert "'definition'" in refusal.cause
    taxonomy.update(background=tmp_path / file, columns={"text": "sense"})
    assert taxonomy.tree().parents["Grelt"] == "worm"
