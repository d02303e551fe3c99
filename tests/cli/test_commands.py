import json
import socket
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def built(cli, new_name, tmp_path):
    (tmp_path / "terms.txt").write_text("worm\nGrelt\nNuvo\n")
    (tmp_path / "news.csv").write_text(
        "date,text,url\n"
        "2023-01-05,Grelt is a worm; \x1b[2J[bold] we hear.,https://example.org/1\n"
        "sometime soon,Nuvo is a worm.,\n"
        "2024-01-05,A worm is a threat.,\n"
    )
    name = new_name()
    terms = "--terms", tmp_path / "terms.txt"
    return name, cli("build", name, tmp_path / "news.csv", "--root", "threat", *terms, status=3)


def test_a_bad_record_is_named_and_the_rest_load(built):
    _, done = built
    assert "news.csv, line 3" in done.stderr and "sometime soon" in done.stderr
    assert "Read 3 documents: 2 new, 1 refused." in done.stdout


def test_the_reading_commands(cli, built, tmp_path):
    name, _ = built
    _, worm, grelt = cli("tree", name).stdout.splitlines()
    assert worm.startswith("└─ worm") and worm.endswith("█")
    assert grelt.startswith("   └─ Grelt") and "█" in grelt
    assert "+ placed" in cli("history", name, "Grelt").stdout
    assert "(+1 below)" in cli("tree", name, "--depth", 1).stdout
    assert "(as of 2023-06-30" in cli("tree", name, "--as-of", "2023-06-30").stdout
    why = cli("why", name, "grelt").stdout
    assert "2023-01-05  “Grelt is a worm;  [2J[bold] we hear.”" in why and "example.org/1" in why
    assert (
        json.loads(cli("history", name, "Grelt", "--json").stdout)["parents"][0]["parent"] == "worm"
    )
    assert "new  worm, under threat" in cli("diff", name, "2020").stdout
    assert name in cli("list").stdout
    cli("export", name, "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("2024-01-05,Grelt,worm,")


def test_drop_needs_consent(cli, kb, built):
    name, _ = built
    assert "--yes" in cli("drop", name, status=1).stderr
    cli("drop", name, "--yes")
    assert name not in [info.name for info in kb.list()]


def test_the_demo_shows_a_term_appear_move_and_fade(cli, kb):
    was_there = "demo" in [info.name for info in kb.list()]
    first, second = cli("demo").stdout, cli("demo").stdout
    if not was_there:
        kb.drop("demo")
    assert first == second and "made up" in first
    assert "Ashgrove, under wiper" in first
    assert "Quillon, from banking trojan to ransomware (denied)" in first
    assert "Mothwing, was under botnet (faded)" in first


def test_faults_get_one_line_with_the_remedy(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        stopped = cli("list", status=5, NEO4J_URI=f"bolt://127.0.0.1:{unused.getsockname()[1]}")
    for done, remedy in [
        (stopped, "Start it"),
        (cli("list", status=1, NEO4J_PASSWORD="not the password"), "NEO4J_PASSWORD"),
        (cli("list", status=1, NEO4J_URI="localhost"), "bolt://"),
        (cli("tree", "no such name", status=1), "graphkb list"),
    ]:
        assert remedy in done.stderr and done.stderr.count("\n") == 1 and not done.stdout
