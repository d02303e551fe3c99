import os
import subprocess
import sys
from pathlib import Path

import pytest

from graphkb.errors import InputError
from graphkb.runtime.files import replacing, write_whole


def test_an_interrupted_write_leaves_the_earlier_file_and_nothing_else(tmp_path):
    write_whole(file := tmp_path / "a.csv", "earlier")
    with pytest.raises(KeyboardInterrupt), replacing(file) as stream:
        stream.write(b"later")
        raise KeyboardInterrupt
    assert (file.read_text(), list(tmp_path.iterdir())) == ("earlier", [file])


def test_a_link_and_the_permissions_stay(tmp_path):
    (file := tmp_path / "a.csv").touch(0o600)
    (link := tmp_path / "latest.csv").symlink_to(file)
    write_whole(link, "β\n")
    assert link.is_symlink() and file.read_bytes() == "β\n".encode()
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to():
    reading, writing = os.pipe()
    write_whole(Path(f"/dev/fd/{writing}"), "kelp")
    os.close(writing)
    with os.fdopen(reading) as stream:
        assert stream.read() == "kelp"


@pytest.mark.parametrize("name", [".", "gone/a.csv"])
def test_a_place_that_takes_no_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match="Cannot write"):
        write_whole(tmp_path / name, "kelp")


_KILLED = """
import os, pathlib, sys
from graphkb.runtime.files import replacing
with replacing(pathlib.Path(sys.argv[1]), private=True):
    os._exit(0)
"""


def test_the_next_write_removes_the_draft_of_a_killed_one_and_no_other(tmp_path):
    subprocess.run([sys.executable, "-c", _KILLED, file := tmp_path / "[a]"], check=True)
    (draft,) = tmp_path.iterdir()
    assert draft.stat().st_mode & 0o777 == 0o600
    write_whole(other := tmp_path / "b", "kelp")
    assert draft.exists()
    with replacing(file) as stream:
        stream.write(b"slow")
        write_whole(file, "quick")
    assert file.read_text() == "slow" and set(tmp_path.iterdir()) == {file, other}
