"""Files are parsed on all cores, with the result of parsing them one by one."""

import errno
import tempfile

import pytest

from graphkb.model.progress import QUIET
from graphkb.service import inputs, parsing, workers
from graphkb.service.inputs import Inputs


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for module in (parsing, workers):
        monkeypatch.setattr(module, "processes", lambda: 2)
    for n in range(30):
        (tmp_path / f"{n:02}.txt").write_text(f"Date: 2024-03-{n + 1:02}\n\nGrelt {n} is a worm.")
    (tmp_path / "07.csv").write_text("date,text\n2024-01-01,One\nnever,Two\n2024-01-03,Three\n")
    (tmp_path / "11.pdf").write_text("no PDF")
    (tmp_path / "12.md").touch()
    return tmp_path


def read(folder):
    with workers.Workers() as pool:
        batches = list(Inputs(folder, {}, QUIET).batches(pool))
        return batches, [list(batch()) for batch in batches], pool._pool is not None


def test_workers_give_the_same_records_and_parse_a_file_once(folder, monkeypatch):
    _, alone, started = read(folder)
    assert not started
    monkeypatch.setattr(parsing, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(parsing, "_TASK", 2000)
    batches, shared, started = read(folder)
    assert started and shared == alone
    for file in folder.glob("*.txt"):
        file.unlink()
    assert [list(batch()) for batch in batches] == alone


def test_with_a_full_disk_files_are_parsed_again(folder, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    _, alone, _ = read(folder)
    monkeypatch.setattr(parsing, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    assert read(folder)[1:] == (alone, True)


@pytest.mark.parametrize(("room", "passes"), [(10**9, 1), (2000, 3)])
def test_one_large_file_is_parsed_once_if_there_is_room(tmp_path, monkeypatch, room, passes):
    rows = (f"{'never' if n == 7 else '2024-01-01'},Report {n}\n" for n in range(50))
    (tmp_path / "a.csv").write_text("date,text\n" + "".join(rows))
    expected, parsed, read_file = read(tmp_path)[1][0], [], inputs.read_file
    monkeypatch.setattr(inputs, "read_file", lambda *a: parsed.append(a) or read_file(*a))
    for name, value in [("_WORTH_A_POOL", 0), ("_TASK", 2000), ("_MOST_SPOOLED", room)]:
        monkeypatch.setattr(parsing, name, value)
    batch = next(Inputs(tmp_path, {}, QUIET).batches(workers.Workers()))
    assert next(iter(batch())) == expected[0]  # a pass that ends early is no copy of the file
    parsed.clear()
    assert [list(batch()) for _ in range(3)] == [expected] * 3
    assert (len(expected), len(parsed)) == (50, passes)


def test_a_dry_run_shows_how_each_format_was_read(cli, new_name, tmp_path):
    long = "It opens here. " + "Then it goes on. " * 40 + "It ends here."
    rows = ["<p>Grelt is a worm.</p><p>So.</p>", "A middling text of no note.", "", long]
    table = "".join(f"2024-01-0{n},Report {n},{text}\n" for n, text in enumerate(rows, 1))
    (tmp_path / "a.csv").write_text("date,title,text\n" + table)
    (tmp_path / "b.txt").write_text("Date: 2024-03-05\n\nNuvo is a worm.")
    said = cli("build", new_name(), tmp_path, "--root", "worm", "--dry-run").stdout
    assert "4 documents, 1 with only a title." in said and "middling" not in said
    assert "a.csv:2  2024-01-01  21 characters\n    title  Report 1\n" in said
    assert "text   Grelt is a worm. ¶ So.\n" in said and "text   (none)" in said
    assert "text   It opens here." in said and "It ends here.\n" in said and long not in said
    assert "b.txt  2024-03-05  33 characters" in said
