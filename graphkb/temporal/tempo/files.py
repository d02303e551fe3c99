"""Reads the user's seeds, sentences and ratings. A bad row refuses the whole file."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from graphkb.corpus import Row
from graphkb.corpus.content import UnusableFileError, excerpt, read_text, split_lines
from graphkb.corpus.tables import MAX_TABLE_MEGABYTES
from graphkb.corpus.whole_tables import whole_rows
from graphkb.language.nltk_wordnet import find
from graphkb.temporal.tempo import synsets
from graphkb.temporal.tempo.values import CLASSES, TENSES

FilePath = str | os.PathLike[str]

DEFAULT_SEEDS = Path(__file__).with_name("seeds.tsv")
FOLDS = 10


def default_seeds() -> str:
    """The table of seeds that comes with graphkb, to copy and edit."""
    return DEFAULT_SEEDS.read_text(encoding="utf-8")


def read_seeds(path: Path, wordnet: synsets.WordNet) -> dict[str, str]:
    """The label of each seed, by its synset's own name."""
    seeds: dict[str, str] = {}
    for row in read_rows(path, "synset", "label"):
        name, label = row.cells["synset"], _label(path, row, CLASSES)
        if (synset := find(wordnet, name)) is None:
            cause = f"WordNet has no synset {excerpt(name)}; `graphkb tempo lookup` shows names"
            raise UnusableFileError(path, cause, row.line)
        if (other := seeds.setdefault(synset.name(), label)) != label:
            raise UnusableFileError(path, f"{name} is also {other}; keep one label", row.line)
    _require_folds(path, Counter(seeds.values()), TENSES, "seeds")
    return seeds


def read_labelled(path: Path) -> list[tuple[str, str]]:
    """Pairs of a label and a sentence."""
    rows = read_rows(path, "label", "sentence")
    pairs = [(row.cells["label"].lower(), row.cells["sentence"]) for row in rows]
    counts = Counter(label for label, _ in pairs)
    if len(counts) < 2:
        raise UnusableFileError(path, "there are fewer than two labels; add sentences of another")
    _require_folds(path, counts, sorted(counts), "sentences")
    return pairs


def read_sentences(path: FilePath) -> list[str]:
    """The lines of a file that are not blank."""
    lines = split_lines(read_text(Path(path), MAX_TABLE_MEGABYTES))
    return [" ".join(line.split()) for line in lines if line.strip()]


def read_rows(path: Path, *columns: str) -> list[Row]:
    """Rows in which each of the columns is filled."""
    return whole_rows(path, {column: (column,) for column in columns}, may_be_empty=True)


def _label(path: Path, row: Row, allowed: Sequence[str]) -> str:
    if (label := row.cells["label"].lower()) not in allowed:
        cause = f"{excerpt(label)} is no label; use one of {', '.join(allowed)}"
        raise UnusableFileError(path, cause, row.line)
    return label


def _require_folds(path: Path, counts: Counter[str], labels: Sequence[str], noun: str) -> None:
    for label in labels:
        if counts[label] < FOLDS:
            cause = f"too few {noun} are labelled {excerpt(label)} ({counts[label]})"
            raise UnusableFileError(path, f"{cause}; give at least {FOLDS}, one for each fold")
