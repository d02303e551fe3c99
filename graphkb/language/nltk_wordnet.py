"""WordNet 3.0 as NLTK reads it, for work that goes through all of it."""

import functools
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphkb.model.progress import QUIET, Progress
from graphkb.runtime.wordnet import wordnet_path

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Lemma, WordNetCorpusReader


def load_wordnet(progress: Progress = QUIET) -> "WordNetCorpusReader":
    """A process reads it once."""
    return _reader(wordnet_path(progress))


def find(wordnet: "WordNetCorpusReader", name: str) -> Any:
    """The synset of that name, or None."""
    from nltk.corpus.reader.wordnet import WordNetError

    try:
        return wordnet.synset(name)
    except (WordNetError, LookupError, ValueError):
        return None


@functools.cache
def _reader(folder: Path) -> "WordNetCorpusReader":
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the slow mapping onto WordNet 3.0, which only other languages need."""

        def lemma_count(self, lemma: "Lemma") -> int:
            """NLTK's own searches the file anew for each lemma."""
            return _counts(folder).get(lemma.key(), 0)

    # NLTK refuses to open files outside its search path. Coming last, and holding no
    # "corpora" folder, this entry changes nothing that the caller's own NLTK code finds.
    nltk.data.path.append(str(folder))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return EnglishWordNet(str(folder), None)


@functools.cache
def _counts(folder: Path) -> dict[str, int]:
    lines = (folder / "cntlist.rev").read_text(encoding="utf-8").splitlines()
    return {key: int(count) for key, _, count in map(str.split, lines)}
