"""`tag`, the tagger and its spaCy component, and `why --parent`."""

import csv
import io
import json
import pickle
import shlex
from collections import Counter
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
import spacy
from samples import doc
from spacy.tokens import Doc

from graphkb import Tagger, demo
from graphkb.errors import InputError, NotFoundError
from graphkb.language import lexicon
from graphkb.model import Refusal
from graphkb.output.objections import why_not_lines
from graphkb.output.tags import tags_csv, tags_text
from graphkb.service import tagging, workers
from graphkb.store.lineage import Lineage

ODD = "-Grelt's $(worm)"
GAP = doc("2023-12-01", "Nuvo is a banking and mail trojan. Korda is a banking web trojan.", "gap")


@pytest.fixture(scope="module")
def taxonomy(kb):
    name = "test-tagging"
    terms = [line.split("\t")[0] for line in demo.TERMS.read_text().splitlines()[1:]]
    terms += ["Korda", "Unseen", ODD]
    options = {"terms": terms, "half_life": demo.HALF_LIFE, "step": "3y"}
    kb.build(name, [demo.DOCUMENTS, GAP], root=demo.ROOT, **options)
    curator = kb.taxonomy(name).curator("Ada", datetime(2024, 1, 1, tzinfo=UTC))
    curator.reject("Tinderfly", "botnet", why="It takes no orders")
    curator.pin("Ashgrove", "ransomware")
    yield kb.taxonomy(name)
    kb.drop(name)


@pytest.fixture(scope="module")
def tagger(taxonomy):
    return taxonomy.tagger()


@pytest.fixture(scope="module")
def then(taxonomy):
    """The last revision before Quillon changed."""
    return max(r.number for r in taxonomy.revisions() if r.as_of < date(2021, 3, 9))


def test_tags_agree_with_the_stored_mentions(taxonomy):
    query = "MATCH (d {taxonomy: $taxonomy})-[m:MENTIONS]->(t) RETURN d.id, t.name, m.count"
    stored = {(id, term): count for id, term, count in taxonomy.query(query).rows}
    results = taxonomy.tag([demo.DOCUMENTS, GAP])
    assert Counter((r.id, t.term) for r in results for t in r.terms + r.title_terms) == stored
    assert taxonomy.tree().parents["Korda"] == "banking trojan"


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("  A\r\nworm\r\n", "  A\r\n«worm»\r\n"),
        ('<a title="worm">worm</a> &amp; worms', '<a title="worm">«worm»</a> &amp; «worms»'),
        ("![worm](worm.png) [worm](/worm) wiper", "![worm](worm.png) [«worm»](/worm) «wiper»"),
        ("**banking** trojans.[1] Botnets", "**«banking** trojans».[1] «Botnets»"),
        ("a ransom-\nware ﬁle 😀 mal\u00adware", "a «ransom-\nware» ﬁle 😀 «mal\u00adware»"),
        ("&#81;uillon(Citation: worm) wiper", "«&#81;uillon»(Citation: worm) «wiper»"),
        ("we saw some of the  \n   worms", "we saw some of the  \n   «worms»"),
    ],
)
def test_spans_index_the_text_as_it_came(tagger, text, marked):
    for tag in reversed(tagger(text)):
        text = f"{text[: tag.start]}«{tag.text}»{text[tag.end :]}"
    assert text == marked


def test_a_title_has_its_own_offsets_unless_the_text_begins_with_it(tagger):
    apart = tagger.tag(doc("2024-01-01", "The BT spread.", title="A *banking trojan* (BT)"))
    assert [(t.start, t.text) for t in apart.title_terms] == [(3, "banking trojan"), (20, "BT")]
    assert [(t.term, t.start) for t in apart.terms] == [("banking trojan", 4)]
    repeated = tagger.tag(doc("2024-01-01", "A worm\nspread.", title="A worm"))
    assert (len(repeated.terms), repeated.title_terms) == (1, ())


def test_the_terms_and_the_tree_are_those_of_the_date(taxonomy, tagger, then):
    text = "Quillon, Ashgrove and Unseen"
    assert [(t.term, t.status, t.ancestors[:1]) for t in tagger(text)] == [
        ("Quillon", "placed", ("ransomware",)),
        ("Ashgrove", "placed", ("ransomware",)),
        ("Unseen", "absent", ()),
    ]
    (past,) = taxonomy.tagger(as_of=then)(text)
    assert past.ancestors == ("banking trojan", "malware", "threat")


def test_further_parents_follow_the_main_path():
    parents = {"a": "b", "b": "root", "z": "y", "y": "root"}
    edges = [SimpleNamespace(child=child, also=("z",) * (child == "a")) for child in parents]
    lineage = Lineage(SimpleNamespace(top="root", parents=parents, edges=edges))
    assert lineage.ancestors("a") == ("b", "root", "z", "y")
    assert (lineage.path("a", "y"), lineage.path("y", "a")) == (("a", "z", "y"), ())


def test_no_date_is_needed_and_refusals_keep_their_place(taxonomy, tmp_path):
    (tmp_path / "a.csv").write_text("text\nA worm\n")
    (tmp_path / "b.jsonl").write_text('{"text": "wiper", "date": "?"}\n{\n{"text": "botnet"}\n{')
    (tmp_path / "c.txt").write_text("Phishing")
    streams = [io.BytesIO(b'{"text": " malware"}'), io.BytesIO(b""), io.BytesIO(b"[1] worms")]
    results = taxonomy.tag([tmp_path, *streams])
    found = [r.line if isinstance(r, Refusal) else r.terms[0].text for r in results]
    assert found == ["worm", "wiper", 2, "botnet", 4, "Phishing", "malware", "worms"]
    with pytest.raises(InputError, match="no such file"):
        taxonomy.tag(tmp_path / "missing.txt")
    with pytest.raises(InputError, match="not a format"):
        list(taxonomy.tag(io.BytesIO(b"worm"), input_format="doc"))


def test_processes_start_only_for_much_text(taxonomy, monkeypatch):
    started, start = [], workers.Workers._start
    monkeypatch.setattr(workers.Workers, "_start", lambda *a: started.append(1) or start(*a))
    monkeypatch.setattr(workers, "processes", lambda: 2)
    monkeypatch.setattr(workers, "_BATCH_DOCUMENTS", 5)
    alone = list(taxonomy.tag(demo.DOCUMENTS))
    assert not started
    monkeypatch.setattr(tagging, "_WORTH_A_POOL", 2)
    assert list(taxonomy.tag(demo.DOCUMENTS)) == alone and started


def test_a_saved_tagger_needs_no_wordnet(tagger, tmp_path, monkeypatch):
    tagger.save(tmp_path / "t.json")
    wanted = tagger("Banking trojans and worms")
    monkeypatch.setattr(lexicon, "_opened", [None])
    for copy in (Tagger.load(tmp_path / "t.json"), pickle.loads(pickle.dumps(tagger))):
        assert copy("Banking trojans and worms") == wanted and len(wanted) == 2
    with pytest.raises(InputError, match="not a tagger"):
        Tagger.load(demo.TERMS)


def test_the_spacy_component_survives_saving(tagger, tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("graphkb_tagger", config={"spans_key": "terms"})
    with pytest.raises(InputError, match="no terms yet"):
        nlp("A worm")
    component.tagger = tagger
    nlp.to_disk(tmp_path)
    tagged = spacy.load(tmp_path)("Beware of Quillon.")
    copy = Doc(tagged.vocab).from_bytes(tagged.to_bytes())
    (span,) = copy.spans["terms"]
    assert (span.start, span.label_) == (2, "Quillon")
    assert span._.ancestors == ("ransomware", "malware", "threat")


def test_users_text_stays_text(tagger):
    tagged = [tagger.tag(doc("2024-01-01", "A worm", "=1\x1b[2J"))]
    (row,) = csv.DictReader(io.StringIO(b"".join(tags_csv(tagged)).decode()))
    assert (row["id"][:2], row["start"], row["ancestors"]) == ("'=", "2", "malware|threat")
    assert "\x1b" not in "".join(tags_text(tagged))


def test_the_command(cli, taxonomy, tmp_path):
    (tmp_path / "new.jsonl").write_text('{"id": "é😀", "text": "😀 worm"}\n[]\n', encoding="utf-8")
    printed = cli("tag", taxonomy.name, tmp_path / "new.jsonl", "--json", status=3).stdout
    found = json.loads(printed)
    assert printed.isascii() and (found["id"], found["terms"][0]["start"]) == ("é😀", 2)


@pytest.mark.parametrize(
    ("term", "parent", "kind", "shown"),
    [
        ("Quillon", "ransomware", "parent", "It is: ransomware is its parent."),
        ("Quillon", "malware", "ancestor", "Quillon → ransomware → malware"),
        ("Quillon", "banking trojan", "denied", "“Quillon is no longer a banking trojan.”"),
        ("malware", "Quillon", "cycle", "Quillon → ransomware → malware"),
        ("threat", "worm", "root", "is the root"),
        ("Tinderfly", "botnet", "rejected", "It takes no orders"),
        ("Ashgrove", "wiper", "pinned", "pin Ashgrove → ransomware"),
        ("Unseen", "worm", "term absent", "nothing had brought it in"),
        ("Quillon", "Unseen", "parent absent", "No document mentions both."),
        ("Saltmarsh", "Grey Heron", "no candidate", "deployed Saltmarsh twice"),
    ],
)
def test_why_not(taxonomy, term, parent, kind, shown):
    why = taxonomy.why_not(term, parent)
    assert why.reasons[0].kind == kind
    assert shown in " ".join(" ".join(why_not_lines(why)).split())
    assert (why.command is None) == (kind in ("cycle", "root"))


def test_why_not_in_the_past_knows_no_later_decision(taxonomy, then):
    assert taxonomy.why_not("Quillon", "banking trojan", as_of=then).reasons[0].kind == "parent"
    why = taxonomy.why_not("Quillon", "Saltmarsh", as_of=then)
    assert (why.reasons[0].kind, why.is_current, why.signals) == ("not recorded", False, ())
    assert not taxonomy.why_not("Tinderfly", "botnet", as_of=then).decisions


def test_the_pin_is_quoted_and_unknown_terms_get_their_nearest(taxonomy):
    words = shlex.split(taxonomy.why_not(ODD, "worm").command)
    assert words == ["graphkb", "pin", "--", taxonomy.name, ODD, "worm"]
    with pytest.raises(NotFoundError, match="Did you mean 'ransomware'"):
        taxonomy.why_not("Quillon", "ransomwear")
    with pytest.raises(InputError, match="Give two terms"):
        taxonomy.why_not("worm", "Worms")


def test_a_loser_is_set_beside_the_winner(build):
    said = [doc(f"2020-01-{n:02}", f"Grelt is a worm, says lab {n}.") for n in range(1, 5)]
    said += [doc(f"2020-01-0{n}", f"Lab {n} fears wipers such as Grelt.") for n in (1, 2, 3)]
    said += [doc("2020-01-01", "Grelt may be a botnet.")]
    once = [doc(f"2010-01-{n:02}", f"Nuvo is a botnet, says lab {n}.") for n in range(1, 7)]
    since = [doc(f"2019-01-{n:02}", f"Nuvo hit port {n}.") for n in range(1, 13)]
    terms = ["Grelt", "Nuvo", "worm", "wiper", "botnet"]
    taxonomy = build(said + once + since, terms=terms, threshold=0.1, half_life="1y", step="50y")
    assert taxonomy.why_not("Nuvo", "botnet").reasons[0].kind == "lapsed"
    why = taxonomy.why_not("Grelt", "wiper")
    assert (why.reasons[0].kind, why.winner, len(why.quotes)) == ("outranked", "worm", 3)
    assert why.winner_share > why.share and why.signals[0].winner > why.signals[0].other
    merits = {c.signal: c.winner for c in why.signals if c.winner}
    assert merits == {name: n for name, n in taxonomy.why("Grelt").contributions.items() if n}
    assert taxonomy.why_not("Grelt", "botnet").reasons[0].kind == "below the threshold"
    paper = build(said, terms=terms, method="paper", threshold=0.001).why_not("Grelt", "botnet")
    assert (paper.reasons[0].kind, paper.quotes[0].stance) == ("paper", "hedged")
