"""What TempoWordNet would change in tenses and dates, and what it costs.

python benchmarks/tense.py DATA
"""

import csv
import random
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from corpora import Corpus, read_documents
from sklearn.metrics import f1_score

from graphkb.language.lexicon import load_lexicon
from graphkb.model import Document, Entry
from graphkb.temporal.dating import Timeline
from graphkb.temporal.tempo import TempoLexicon, shipped
from graphkb.temporal.tense import classify, tenses_of

CORPORA = "who-don", "threat-blogs", "wiki-events"
DOCUMENTS = 150


def changes(document: Document, lexicons: list[TempoLexicon]) -> Counter[str]:
    timeline = Timeline(document.text, document)
    numbers = range(len(timeline.sentences))
    needed = sorted({k for n in numbers for k in timeline.needs_tenses_of(n)})
    texts = [document.text[slice(*timeline.sentences[n][:2])] for n in needed]
    one, other = (dict(zip(needed, tenses_of(texts, lexicon=x), strict=True)) for x in lexicons)
    return Counter(
        sentences=len(numbers),
        tenses=sum(one[n] != other[n] for n in needed),
        dates=sum(timeline.date_of(n, one) != timeline.date_of(n, other) for n in numbers),
    )


def classes_of_terms(data: Path) -> Counter[str]:
    senses: list[str | None] = []
    for path in data.glob("**/terms.tsv"):
        senses += (load_lexicon().usual_sense(Entry(row["term"])) for row in read_table(path))
    return Counter(shipped().class_of(sense) if sense else "unknown" for sense in senses)


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def run(data: Path) -> None:
    start = time.process_time()
    lexicons = {"with": shipped()}
    print(f"loading the lexicon: {1000 * (time.process_time() - start):.0f} ms")
    lexicons["without"] = replace(shipped(), words={})
    print("listed terms:", dict(classes_of_terms(data)))
    rows = read_table(data / "timebank" / "tense.tsv")
    for name, lexicon in lexicons.items():
        found = classify([row["sentence"] for row in rows], lexicon=lexicon)
        f1 = f1_score([row["label"] for row in rows], found, average="macro")
        print(f"TimeBank {name} it: macro F1 {f1:.3f}")
    for name in CORPORA:
        drawn = random.Random(0).sample(read_documents(Corpus(data / name).documents), DOCUMENTS)
        changed = sum((changes(d, list(lexicons.values())) for d in drawn), Counter[str]())
        print(f"{name}: of {changed['sentences']:,} sentences, it changes {changed['tenses']} "
              f"tenses and {changed['dates']} dates")  # fmt: skip


if __name__ == "__main__":
    run(Path(sys.argv[1]))
