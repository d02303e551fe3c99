import pytest

from graphkb.corpus import ReadOptions, find_files
from graphkb.errors import InputError
from graphkb.model.progress import Progress


class Notes(Progress):
    def __init__(self):
        self.messages = []

    def note(self, message):
        self.messages.append(message)


def found(paths, *progress):
    return [path for path, _ in find_files(paths, ReadOptions(), *progress)]


def touch(folder, *names):
    paths = [folder / name for name in names]
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    return paths


def test_folders_are_walked_in_order_without_hidden_files(tmp_path):
    paths = touch(tmp_path, "b.CSV", "a/z.jsonl.gz", ".c.txt", ".git/d.txt")
    assert found([tmp_path]) == [paths[1], paths[0]]


def test_no_file_comes_twice(tmp_path):
    first, second = touch(tmp_path, "a.txt", "b.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "link.txt").symlink_to(first)
    assert found([second, tmp_path, first]) == [second, first]


def test_other_types_are_skipped_with_one_note_unless_named(tmp_path):
    *_, named = touch(tmp_path, "a.png", "b.png", "c.png")
    notes = Notes()
    assert found([tmp_path, named], notes) == [named]
    [message] = notes.messages
    assert "Skipped 2 files" in message


def test_an_empty_folder_is_no_error(tmp_path):
    assert found([tmp_path]) == []


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(InputError, match="gone: no such file or folder"):
        found([tmp_path / "gone"])
