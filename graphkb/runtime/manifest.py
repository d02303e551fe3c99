"""The list of every file that graphkb may download, with its size and SHA-256."""

import csv
import hashlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path


@dataclass(frozen=True)
class Download:
    """One file of a registry.

    The coordinate is ``group:artifact:version[:classifier]`` for Maven,
    ``package-version-build`` for conda, and ``owner/model/commit/file`` for Hugging Face.
    """

    coordinate: str
    size: int
    sha256: str

    def matches(self, path: Path) -> bool:
        """Whether ``path`` holds exactly this file."""
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256


def downloads(bundle: str) -> list[Download]:
    """The files that make up ``neo4j``, ``wordnet``, ``parser`` or ``encoder``."""
    text = files(__package__).joinpath("downloads.tsv").read_text(encoding="utf-8")
    return [
        Download(row["coordinate"], int(row["size"]), row["sha256"])
        for row in csv.DictReader(text.splitlines(), delimiter="\t")
        if row["bundle"] == bundle
    ]
