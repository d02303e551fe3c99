"""The tagger that needs no spaCy gives spaCy's tags."""

import json
import random
import subprocess
import sys

import spacy

from graphkb import demo
from graphkb.language import pipeline
from graphkb.language.tag_network import Network
from graphkb.language.words import split_words
from graphkb.runtime.parser import parser_path


def test_its_tags_are_those_of_spacy_whatever_the_company():
    texts = [json.loads(line)["text"] for line in demo.DOCUMENTS.read_text("utf-8").splitlines()]
    sentences = [[word.text for word in split_words(text)] for text in texts]
    odd = "X agent mark NOUN colour n't € — ǅ İ ß ٣ 東京 🙂 aaaaaaa AAAAAA1111111".split()
    words, rng = [*sentences[0], *odd, "x" * 100], random.Random(0)
    sentences += [[], *(rng.choices(words, k=rng.randint(1, 12)) for _ in range(300)), words * 20]
    network = pipeline.load_tagger(parser_path())
    assert isinstance(network, Network)
    assert network(sentences) == pipeline.spacy_tags(sentences, parser_path())
    assert network(sentences[:1]) == network(sentences[::-1])[-1:]


def test_a_later_run_does_not_import_spacy():
    pipeline.load_tagger(parser_path())
    program = (
        "import sys, pathlib; from graphkb.language.pipeline import load_tagger\n"
        "print(load_tagger(pathlib.Path(sys.argv[1]))([['It', 'works']]), 'spacy' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", program, parser_path()], text=True)
    assert said == "[['PRP', 'VBZ']] False\n"


def test_a_damaged_file_is_made_again(tmp_path, monkeypatch):
    parser, load = parser_path(), pipeline.load_tagger.__wrapped__
    monkeypatch.setenv("GRAPHKB_CACHE", str(tmp_path))
    load(parser)
    (file,) = tmp_path.iterdir()
    file.write_bytes((whole := file.read_bytes())[:1000])
    assert load(parser)([["It", "works"]]) == [["PRP", "VBZ"]]
    assert file.stat().st_size == len(whole)


def test_a_pipeline_of_another_design_is_left_to_spacy(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("tok2vec")
    nlp.add_pipe("tagger").add_label("ONLY")
    nlp.initialize()
    nlp.to_disk(tmp_path)
    assert pipeline.load_tagger(tmp_path)([["It", "works"]]) == [["ONLY", "ONLY"]]
