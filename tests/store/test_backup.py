import gzip
import json
import resource
import subprocess
import sys
import tracemalloc
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from samples import TERMS, doc, random_corpus

from graphkb.errors import BusyError, InputError, NotFoundError
from graphkb.store import backup, paging
from graphkb.store.catalog import FORMAT_VERSION
from graphkb.store.database import Transaction
from graphkb.store.disk_set import DiskSet

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLE = FIXTURES / f"format-{FORMAT_VERSION}.graphkb"
EXPORT = SAMPLE.with_suffix(".csv").read_bytes().decode()
_GRAPH = """
MATCH (n:GraphKB {taxonomy: $name}) WHERE NOT n:Taxonomy
OPTIONAL MATCH (n)-[r]->(m:GraphKB)
RETURN substring(n.uid, 12) AS id, [l IN labels(n) WHERE l <> 'GraphKB'],
       n {.*, uid: 0, taxonomy: 0}, type(r) AS type, substring(m.uid, 12) AS other, properties(r)
ORDER BY id, type, other, r.from_revision
"""


@pytest.fixture
def sample(kb, new_name):
    return kb.taxonomy(kb.restore(SAMPLE, name=new_name()).name)


@pytest.fixture
def nodes(cypher):
    query = "MATCH (n:GraphKB {taxonomy: $name}) RETURN count(n)"
    return lambda name: cypher(query, name=name)[0][0]


def test_backup_drop_and_restore_keep_every_property(kb, build, cypher, tmp_path, monkeypatch):
    monkeypatch.setattr(paging, "_NODES", 7)
    monkeypatch.setattr(backup, "_BATCH_ITEMS", 90)
    taxonomy = build(
        [*random_corpus(1, 15), doc("2016-01-01", "Çà\u2028 😀\n")], terms=TERMS, step="2y"
    )
    taxonomy.curator("Ana", datetime(2024, 1, 1, tzinfo=UTC)).pin("Nuvo", "wiper")
    name = taxonomy.name
    before = cypher(_GRAPH, name=name), taxonomy.export(history=True), taxonomy.decisions()
    written = taxonomy.backup(tmp_path / "copy")
    kb.drop(name)
    assert kb.restore(tmp_path / "copy") == written
    assert (
        cypher(_GRAPH, name=name),
        taxonomy.export(history=True),
        taxonomy.decisions(),
    ) == before


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_backup_of_each_format_restores_and_can_be_updated(kb, new_name, version):
    file = FIXTURES / f"format-{version}.graphkb"
    taxonomy = kb.taxonomy(kb.restore(file, name=new_name()).name)
    assert taxonomy.export(history=True).encode() == file.with_suffix(".csv").read_bytes()
    assert [decision.action for decision in taxonomy.decisions()] == ["pin"]
    taxonomy.update([doc("2023-02-01", "Korda is no longer a trojan. Korda is a botnet.")])
    assert taxonomy.tree().parents.items() >= {"Nuvo": "worm", "Korda": "botnet"}.items()
    assert taxonomy.check().ok
    taxonomy.curator("Ana", datetime(2024, 1, 1, tzinfo=UTC)).add("wiper")
    assert taxonomy.tree().parents["Nuvo"] == "worm"


def test_a_lost_term_list_does_not_empty_the_tree(sample, cypher):
    lose = "MATCH (n:GraphKB {taxonomy: $name}) WHERE n.uid CONTAINS ':given:' DETACH DELETE n"
    cypher(lose, name=sample.name)
    with pytest.raises(InputError, match="lost the terms"):
        sample.curator("Ana", datetime(2024, 1, 1, tzinfo=UTC)).add("wiper")
    assert sample.export(history=True) == EXPORT


def test_a_taxonomy_in_a_newer_format_is_refused(kb, sample, cypher):
    change = "MATCH (x:GraphKB:Taxonomy {name: $name}) SET x.format_version = $version"
    cypher(change, name=sample.name, version=FORMAT_VERSION + 1)
    try:
        for call in (sample.tree, sample.update, sample.check, lambda: kb.drop(sample.name)):
            with pytest.raises(InputError, match="Upgrade graphkb"):
                call()
    finally:
        cypher(change, name=sample.name, version=FORMAT_VERSION)


def _edited(old, new):
    def edit(data):
        text = gzip.decompress(data)
        assert old in text
        return gzip.compress(text.replace(old, new, 1))

    return edit


def _without_line(number):
    def edit(data):
        lines = gzip.decompress(data).splitlines(keepends=True)
        del lines[number]
        return gzip.compress(b"".join(lines))

    return edit


_DAMAGE = {
    "half": (lambda data: data[: len(data) // 2], "cut short"),
    "last byte": (lambda data: data[:-1], "cut short"),
    "checksum": (lambda data: data[:-8] + bytes(4) + data[-4:], "damaged"),
    "no end": (_without_line(-1), "cut short"),
    "no relationship": (_without_line(-2), "damaged"),
    "no node": (_without_line(1), "damaged"),
    "label": (_edited(b'["Decision"', b'["Taxonomy"'), "unexpected 'Taxonomy'"),
    "type": (_edited(b'["IS_A"', b'["OWNS"'), "damaged"),
    "text": (_edited(b'"text":"', b'"text":"Not '), "damaged"),
    "setting": (_edited(b'"root":"', b'"root":"x'), "damaged"),
    "value": (_edited(b'{"bytes":', b'{"point":'), "unknown type"),
    "uid": (_edited(b'"action":', b'"uid":'), "not in its place"),
    "header": (_edited(b'"signals":', b'"other":'), "damaged"),
    "newer": (_edited(b'"format_version":', b'"format_version":9'), "Upgrade graphkb"),
    "empty": (lambda data: b"", "not a backup"),
    "other": (lambda data: gzip.compress(b'{"text": "Grelt is a worm."}'), "not a backup"),
}


@pytest.mark.parametrize("kind", _DAMAGE)
def test_a_bad_file_is_refused_before_anything_is_written(kb, new_name, nodes, tmp_path, kind):
    damage, message = _DAMAGE[kind]
    (file := tmp_path / "bad").write_bytes(damage(SAMPLE.read_bytes()))
    with pytest.raises(InputError, match=message):
        kb.restore(file, name=(name := new_name()))
    assert nodes(name) == 0


def test_an_altered_text_is_found_in_format_1_too(kb, new_name, tmp_path):
    altered = _edited(b'"text":"', b'"text":"Not ')((FIXTURES / "format-1.graphkb").read_bytes())
    (file := tmp_path / "bad").write_bytes(altered)
    with pytest.raises(InputError, match="was altered"):
        kb.restore(file, name=new_name())


def test_long_documents_travel_a_few_at_a_time(kb, build, new_name, tmp_path, monkeypatch):
    taxonomy = build([doc("2020-01-01", f"{n} " + "lorem " * 4000) for n in range(12)], terms=TERMS)
    run, sizes = Transaction.run, []

    def measured(tx, name, /, **parameters):
        rows = run(tx, name, **parameters)
        sizes.append(str((rows, parameters)).count("lorem"))
        return rows

    monkeypatch.setattr(paging, "_CHARACTERS", 30_000)
    monkeypatch.setattr(backup, "_BATCH_BYTES", 30_000)
    monkeypatch.setattr(Transaction, "run", measured)
    taxonomy.backup(tmp_path / "copy")
    assert kb.restore(tmp_path / "copy", name=new_name()).documents == 12
    assert 4000 <= max(sizes) < 3 * 4000


def test_a_name_in_use_is_refused(kb, sample):
    with pytest.raises(InputError, match="--name"):
        kb.restore(SAMPLE, name=sample.name)
    assert sample.export(history=True) == EXPORT


def _before_the_second_batch(monkeypatch, action):
    batches = backup._batches

    def disturbed(items):
        monkeypatch.setattr(backup, "_batches", batches)
        yield next(rest := batches(items))
        action()
        yield from rest

    monkeypatch.setattr(backup, "_BATCH_ITEMS", 40)
    monkeypatch.setattr(backup, "_batches", disturbed)


def test_an_interrupted_restore_is_unreadable_until_it_is_run_again(
    kb, new_name, nodes, monkeypatch
):
    _before_the_second_batch(monkeypatch, sys.exit)
    with pytest.raises(SystemExit):
        kb.restore(SAMPLE, name=(name := new_name()))
    with pytest.raises(NotFoundError, match="again"):
        kb.taxonomy(name)
    assert kb.restore(SAMPLE, name=name).nodes + 1 == nodes(name)
    assert kb.taxonomy(name).export(history=True) == EXPORT


def test_of_two_restores_to_one_name_the_first_gives_way(kb, new_name, nodes, monkeypatch):
    name, second = new_name(), []
    _before_the_second_batch(monkeypatch, lambda: second.append(kb.restore(SAMPLE, name=name)))
    with pytest.raises(BusyError):
        kb.restore(SAMPLE, name=name)
    assert second[0].nodes + 1 == nodes(name)
    assert kb.taxonomy(name).check().ok


def test_a_copy_and_foreign_nodes_outlive_the_original(kb, sample, new_name, cypher, tmp_path):
    cypher(
        "MATCH (t:GraphKB:Term {taxonomy: $name, name: 'worm'}) SET t:Starred "
        "CREATE (t)-[:IS_A]->(:Term:Document {taxonomy: $name, uid: t.uid + 'x'})",
        name=sample.name,
    )
    sample.backup(tmp_path / "copy")
    copy = kb.taxonomy(kb.restore(tmp_path / "copy", name=new_name()).name)
    kb.drop(sample.name)
    assert copy.export(history=True) == EXPORT and copy.check().ok
    left = cypher("MATCH (n {taxonomy: $name}) DETACH DELETE n RETURN 1", name=sample.name)
    assert left == [(1,)]


def test_a_backup_that_does_not_fit_keeps_the_earlier_one(sample, environment, tmp_path):
    (file := tmp_path / "nightly").write_text("earlier")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "graphkb", "backup", sample.name, "-o", file],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
        env=environment,
    )
    assert done.returncode == 1 and "Free some space" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_backup_is_private_even_where_the_earlier_file_was_not(sample, tmp_path):
    (file := tmp_path / "nightly").touch()
    file.chmod(0o644)
    sample.backup(file)
    assert file.stat().st_mode & 0o777 == 0o600


def test_only_a_regular_file_is_replaced(sample, tmp_path):
    with pytest.raises(InputError, match="not a regular file"):
        sample.backup(tmp_path)


def test_the_commands(cli, kb, sample, new_name, tmp_path):
    written = json.loads(cli("backup", sample.name, "-o", tmp_path / "copy", "--json").stdout)
    assert written["revisions"] == len(sample.revisions())
    assert "Restored" in cli("restore", tmp_path / "copy", "--name", name := new_name()).stdout
    assert kb.taxonomy(name).tree().as_of == date(2022, 6, 1)


def test_an_update_takes_todays_weights_and_the_past_keeps_its_reasons(kb, new_name, cypher):
    taxonomy = kb.taxonomy(kb.restore(FIXTURES / "format-1.graphkb", name=new_name()).name)
    last, before = taxonomy.revisions()[-1].number, taxonomy.why("Grelt").contributions
    taxonomy.update([doc("2023-02-01", "Korda is a botnet.")])
    assert before and taxonomy.why("Grelt", as_of=last).contributions == before
    assert taxonomy.why("Grelt").contributions.keys() - before.keys()
    ((threshold,),) = cypher(
        "MATCH (t:Taxonomy {name: $name}) RETURN t.threshold", name=taxonomy.name
    )
    assert threshold == 0.25


def test_the_ids_of_a_large_backup_are_not_held_in_memory():
    with closing(DiskSet()) as known:
        tracemalloc.start()
        try:
            for n in range(60_000):
                node = f"document:{n:020}"
                assert node not in known
                known.add(node)
                assert node in known
            held = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
        assert len(known) == 60_000 and f"document:{0:020}" in known and held < 3_000_000
