"""What a background text changes: python benchmarks/background.py DATA

The texts are WordNet's noun glosses, and Debian's packages dict-gcide and dict-foldoc. Each is
written as a table of term and definition, and given to `build` as a user would give it.
"""

import csv
import gzip
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from corpora import Corpus
from measure import scratch_server

from graphkb import GraphKB
from graphkb.language.nltk_wordnet import load_wordnet

DICTD = Path("/usr/share/dictd")
Entries = Iterator[tuple[str, str]]


def wordnet() -> Entries:
    for synset in load_wordnet().all_synsets("n"):
        yield from ((name.replace("_", " "), synset.definition()) for name in synset.lemma_names())


def foldoc() -> Entries:
    """Headwords stand at the margin, above an indented text."""
    for names, text in re.findall(r"(?m)^((?:\S.*\n)+)\n((?: .*\n|\n)+)", _dictionary("foldoc")):
        yield from ((name, _plain(text)) for name in names.splitlines())


def gcide() -> Entries:
    """Each numbered sense of a noun, and each compound that is defined under it."""
    for entry in re.split(r"\n(?=\S)", _dictionary("gcide")):
        if found := re.match(
            r"(?s)([^\\\n]+) \\[^\\]+\\[^\n\[]*?\bn\.(?:[^\[\n]*\[.*?\])?(.*)", entry
        ):
            for sense in re.split(r"\n\s*\n|\n(?= +\d+\. )", found[2]):
                compound = re.match(r"(?s)\s*\{([^}]+)\}(?: \([^)]*\))?[,.] (.*)", sense)
                name, text = compound.groups() if compound else (found[1], sense)
                if text := _plain(text):
                    yield name, text


def _dictionary(name: str) -> str:
    return gzip.decompress((DICTD / f"{name}.dict.dz").read_bytes()).decode(errors="replace")


def _plain(text: str) -> str:
    """Without the braces of links, and the notes on sources."""
    return " ".join(re.sub(r"\[[^\]]*\]|[{}]", "", text).split())


def glossary(entries: Callable[[], Entries], folder: Path) -> Path:
    file = folder / f"{entries.__name__}.csv"
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("term", "definition"), *entries()])
    return file


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, scratch_server(), GraphKB() as kb:
        texts = {each.__name__: glossary(each, Path(scratch)) for each in (wordnet, gcide, foldoc)}
        print(
            "| Corpus | Background | Entries | Edge F1 | True | Edges with a quote |\n"
            + "|---" * 6
            + "|"
        )
        for name, dictionary in (("who-don", "gcide"), ("acl-abstracts", "foldoc")):
            corpus = Corpus(Path(sys.argv[1]) / name)
            for text in ("none", "wordnet", dictionary):
                summary = kb.build(
                    f"{name} {text}", corpus.documents, root=corpus.root, terms=corpus.terms,
                    half_life=None, step="100y", background=texts.get(text, ()),
                )  # fmt: skip
                taxonomy = kb.taxonomy(summary.name)
                score = taxonomy.score(corpus.gold)
                quoted = sum(bool(taxonomy.why(child).quotes) for child in taxonomy.tree().parents)
                cells = (
                    name,
                    text,
                    f"{summary.background:,}",
                    f"{score.edges.f1:.3f}",
                    f"{score.true_edges:.2f}",
                )
                print(f"| {' | '.join(cells)} | {quoted} of {summary.placed} |", flush=True)
