"""The evaluation corpora, which are not part of graphkb. docs/figures.md describes them."""

from dataclasses import dataclass
from pathlib import Path

from graphkb.corpus import ReadOptions, read_file
from graphkb.model import Document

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
