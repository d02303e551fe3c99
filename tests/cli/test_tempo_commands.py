import csv
import json
from dataclasses import replace

from graphkb.temporal.tempo import shipped

NODES = "MATCH (s:GraphKB:Synset) RETURN s.uid, s.name, s.label ORDER BY s.uid"
OTHERS = "MATCH (n) WHERE NOT n:Synset RETURN count(n)"


def test_loading_twice_is_loading_once_and_spares_taxonomies(kb, cypher, build):
    taxonomy = build(terms=["worm", "computer worm"])
    before = taxonomy.export(), cypher(OTHERS)
    loaded, nodes = kb.tempo().load(), cypher(NODES)
    assert (kb.tempo().load(), cypher(NODES)) == (loaded, nodes)
    assert loaded.temporal == len(cypher("MATCH (s:Past|Present|Future) RETURN s.uid"))
    assert loaded.temporal == len(shipped().synsets)
    assert cypher("MATCH (:Synset)-[r]->() RETURN count(r)") == [(loaded.links,)]
    assert kb.tempo().remove() == len(nodes) and not cypher(NODES)
    assert (taxonomy.export(), cypher(OTHERS)) == before


def test_another_lexicon_replaces_the_first(kb, cli, cypher, tmp_path):
    kb.tempo().load()
    replace(shipped(), synsets={"past.n.01": "past"}).save(tmp_path / "small.json")
    cli("tempo", "load", "--lexicon", tmp_path / "small.json")
    assert cypher("MATCH (s:Synset)-[:HYPERNYM]->(p) RETURN s.name, p.name ORDER BY s.name") == [
        ("abstraction", "entity"),
        ("attribute", "abstraction"),
        ("past", "time"),
        ("time", "attribute"),
    ]
    assert json.loads(cli("tempo", "remove", "--json").stdout) == {"removed": 5}


def test_export_has_a_row_for_each_temporal_synset(cli):
    rows = csv.DictReader(cli("tempo", "export").stdout.splitlines())
    assert {row["synset"]: row["label"] for row in rows} == shipped().synsets


def test_classify_labels_each_line_that_is_not_blank(cli, tmp_path):
    (tmp_path / "lines.txt").write_text("The mill closed last year.\n\nIt will\treopen soon.\n")
    assert cli("tempo", "classify", tmp_path / "lines.txt").stdout == (
        "past\tThe mill closed last year.\nfuture\tIt will reopen soon.\n"
    )


def test_classify_takes_a_lexicon_and_a_date(cli, tmp_path):
    lines, own = tmp_path / "lines.txt", tmp_path / "own.json"
    lines.write_text("An ancient harvest\nThe mill opens in 2010.\n")
    replace(shipped(), words={"harvest": "future"}).save(own)
    assert cli("tempo", "classify", lines).stdout.split()[::4][:2] == ["past", "present"]
    found = cli("tempo", "classify", lines, "--lexicon", own, "--date", "2009", "--json")
    assert [row["label"] for row in json.loads(found.stdout)] == ["future", "future"]
    assert "not a lexicon" in cli("tempo", "classify", lines, "--lexicon", lines, status=1).stderr
    assert "--date" in cli("tempo", "classify", lines, "--date", "soon", status=1).stderr


def test_a_missing_file_is_one_line(cli, tmp_path):
    done = cli("tempo", "kappa", tmp_path / "absent.csv", status=1)
    assert "absent.csv" in done.stderr and done.stderr.count("\n") == 1
