"""What a user would run instead: python benchmarks/baseline.py DOCUMENTS [EVERY]

`en_core_web_sm` without its entity recogniser parses every sentence of every EVERYth document, in
as many processes as graphkb uses. It prints the seconds that all documents would take. Loading
the model, reading the file and cutting it into sentences are not counted against it.
"""

import sys
import time
from pathlib import Path

import loky

from graphkb.corpus import ReadOptions, read_file
from graphkb.language.sentences import split_sentences
from graphkb.model import Document
from graphkb.runtime.parser import parser_path
from graphkb.service.workers import processes


def words_a_second(texts: list[str]) -> float:
    import spacy

    nlp = spacy.load(parser_path(), exclude=["ner"])
    sentences = [text[start:end] for text in texts for start, end, _ in split_sentences(text)]
    start = time.perf_counter()
    parsed = sum(doc.has_annotation("DEP") for doc in nlp.pipe(sentences))
    assert parsed == len(sentences)
    return sum(len(text.split()) for text in texts) / (time.perf_counter() - start)


if __name__ == "__main__":
    every, width = int(sys.argv[2]) if sys.argv[2:] else 1, processes()
    words, sample = 0, []
    for n, record in enumerate(read_file(Path(sys.argv[1]), ReadOptions())):
        if isinstance(record, Document):
            words += len(record.text.split())
            sample += [record.text] * (n % every == 0)
    with loky.ProcessPoolExecutor(width, env={"OMP_NUM_THREADS": "1"}) as pool:
        speed = sum(pool.map(words_a_second, [sample[n::width] for n in range(width)]))
    print(words / speed, speed)
