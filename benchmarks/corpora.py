"""The evaluation corpora, which are not part of graphkb. docs/figures.md describes them."""

import hashlib
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

import graphkb
from graphkb.corpus import ReadOptions, read_file
from graphkb.model import Document
from graphkb.runtime import paths

T = TypeVar("T")

ROOTS = {
    "who-don": "disease by infectious agent",
    "threat-blogs": "threat",
    "acl-abstracts": "Natural Language Processing",
    "texeval-science": "science",
}


@dataclass(frozen=True)
class Corpus:
    folder: Path

    @property
    def root(self) -> str:
        return ROOTS[self.folder.name]

    @property
    def documents(self) -> Path:
        return self.folder / "documents.jsonl.gz"

    @property
    def terms(self) -> Path:
        return self.folder / "terms.tsv"

    @property
    def gold(self) -> Path:
        return self.folder / "gold.tsv"


def read_documents(file: Path) -> list[Document]:
    return [record for record in read_file(file, ReadOptions()) if isinstance(record, Document)]


def cached(inputs: bytes, sources: Sequence[str], work: Callable[[], T]) -> T:
    """Kept for as long as the inputs stay the same, and the modules that match some patterns."""
    package = Path(graphkb.__file__).parent
    modules = sorted(path for pattern in sources for path in package.glob(f"{pattern}.py"))
    key = hashlib.sha256(inputs + b"".join(path.read_bytes() for path in modules)).hexdigest()
    file = paths.cache() / "benchmarks" / f"{key[:20]}.pickle"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(work()))
    return cast("T", pickle.loads(file.read_bytes()))
