"""The commands on a full disk, a narrow console and a mistyped address."""

import json
import resource
import subprocess
import sys

import pytest
from samples import doc

from graphkb import Connection, GraphKB
from graphkb.errors import ServerError

NAME = "test-surroundings"


@pytest.fixture(scope="module", autouse=True)
def taxonomy(kb):
    said = [doc(f"{year}-01-10", "β-Grelt is a worm. A worm is a threat.") for year in (2020, 2021)]
    kb.build(NAME, said, root="threat", terms=["β-Grelt", "worm"], step="1y")
    yield
    kb.drop(NAME)


@pytest.mark.parametrize("command", ["export", "report", "terms"])
def test_a_write_that_fails_midway_leaves_the_earlier_file(environment, tmp_path, command):
    (file := tmp_path / "out").write_text("earlier")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "graphkb", command, NAME, "-o", file],
        capture_output=True,
        text=True,
        env=environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert done.returncode == 1 and "earlier file there is kept" in done.stderr
    assert (file.read_text(), list(tmp_path.iterdir())) == ("earlier", [file])


def test_terms_as_json_go_to_the_named_file(cli, tmp_path):
    assert cli("terms", NAME, "--json", "-o", tmp_path / "out").stdout == ""
    assert "β-Grelt" in [term["term"] for term in json.loads((tmp_path / "out").read_text())]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["tree"], rb"`- \u03b2-Grelt"),
        (["history", "β-Grelt"], rb"\u03b2-Grelt"),
        (["export"], "β-Grelt".encode()),
    ],
)
def test_a_console_gets_what_it_can_show(environment, arguments, shown):
    command = [sys.executable, "-m", "graphkb", arguments[0], NAME, *arguments[1:]]
    assert shown in subprocess.check_output(
        command, env=environment | {"PYTHONIOENCODING": "cp1252"}
    )


@pytest.mark.parametrize(
    "uri", ["bolt://127.0.0.1:port", "bolt://[::1", "bolt://a..b:1", "bolt:", "{}000", "{}?a"]
)
def test_a_malformed_address_is_a_plain_error(connection, uri):
    with pytest.raises(ServerError, match="is not an address of Neo4j"):
        GraphKB(Connection(uri.format(connection.uri))).list()


@pytest.mark.parametrize("module", ["dataclasses", "typer", "graphkb.results", "neo4j._api"])
def test_ctrl_c_during_an_import_ends_it_quietly(environment, module):
    script = f"""if True:
        import signal, sys
        sys.addaudithook(lambda event, details: (
            event == "import" and details[0] == {module!r} and signal.raise_signal(signal.SIGINT)
        ))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        from graphkb.cli import main
        main()"""
    command = [sys.executable, "-c", script, "list"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stderr.strip()) == (130, "")


def test_reading_a_tree_imports_no_reader_and_no_numpy(environment):
    command = [sys.executable, "-X", "importtime", "-m", "graphkb", "tree", NAME]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)
    assert "graphkb.corpus.formats" not in done.stderr and "numpy._core" not in done.stderr


@pytest.mark.parametrize(("file", "format"), [("a.TTL", "skos"), ("a.json", "json"), ("a", "csv")])
def test_an_export_takes_its_format_from_the_files_ending(kb, cli, tmp_path, file, format):
    cli("export", NAME, "-o", tmp_path / file)
    assert (tmp_path / file).read_bytes().decode() == kb.taxonomy(NAME).export(format)


def test_a_quote_with_no_title_names_its_file_but_not_in_a_report(build, cli, tmp_path):
    (file := tmp_path / "2024-05-01 minutes.txt").write_text("Grelt is a worm. A worm is a threat.")
    taxonomy = build(file, terms=["Grelt", "worm"])
    assert f"— {file.name} · id " in cli("why", taxonomy.name, "Grelt").stdout
    assert taxonomy.why("Grelt").quotes[0].file == file.name
    assert taxonomy.documents("worm").documents[0].file == file.name
    assert "minutes" not in taxonomy.report()
