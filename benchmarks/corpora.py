"""The evaluation corpora, which are not part of graphkb. docs/figures.md describes them."""

import csv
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
    "wiki-events": "terrorist group",
    "drug-trials": "Drugs",
    "texeval-science": "science",
}
_MAKERS = {"who-don": "doid"}  # its gold is a branch of the same ontology as doid-cancers


@dataclass(frozen=True)
class Corpus:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def root(self) -> str:
        return ROOTS.get(self.name) or _index(self.folder.parent)[self.name]

    @property
    def source(self) -> str:
        """Who made its gold. A fit leaves out all of a source or none."""
        return _MAKERS.get(self.name, self.name.partition("-")[0])

    @property
    def documents(self) -> Path:
        return self.folder / "documents.jsonl.gz"

    @property
    def terms(self) -> Path:
        return self.folder / "terms.tsv"

    @property
    def gold(self) -> Path:
        return self.folder / "gold.tsv"


def _index(folder: Path) -> dict[str, str]:
    with (folder / "index.tsv").open(encoding="utf-8") as file:
        return {row["name"]: row["root"] for row in csv.DictReader(file, delimiter="\t")}


def lists(data: Path) -> list[Corpus]:
    """The golds that have no documents, apart from TExEval's."""
    return [Corpus(data / "lists" / name) for name in _index(data / "lists")]


def golds(data: Path) -> list[Corpus]:
    return [*(Corpus(data / name) for name in ROOTS), *lists(data)]


def left_out_file(source: str) -> Path:
    """Where `fit_placement.py` keeps the model that never saw a source."""
    folder = paths.cache() / "benchmarks"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"placement-without-{source}.npz"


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
