"""The direct look-ups, against NLTK's reading of the same files."""

import random

import pytest

from graphkb.language import wordnet as own_wordnet
from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.language.wordnet import WordNet
from graphkb.runtime.wordnet import wordnet_path

ODD = ["", " ", "zzzz", "'hood", "zyrian", "mice", "churches", "ran", "better", "é", "\ud800", "1"]


@pytest.fixture(scope="module")
def ours():
    return WordNet(wordnet_path())


@pytest.fixture(scope="module")
def words():
    sample = random.Random(0).sample(sorted(load_wordnet().all_lemma_names()), 1500)
    return [*ODD, *sample, *(word + end for word in sample[:200] for end in ("s", "ed", "er"))]


def test_synsets_and_their_counts_agree(ours, words):
    for word in words:
        assert [
            (s.address[1], s.kind, s.definition, s.lemmas, ours.uses(s, 0))
            for s in ours.synsets(word)
        ] == [
            (s.offset(), s.pos(), s.definition(), tuple(s.lemma_names()), s.lemmas()[0].count())
            for s in load_wordnet().synsets(word)
        ], word


def test_names_and_hypernyms_agree(ours, words, lexicon):
    for word in words:
        for own, theirs in zip(
            ours.synsets(word, "n"), load_wordnet().synsets(word, "n"), strict=True
        ):
            farthest_first = sorted(theirs.hypernym_distances(), key=lambda found: -found[1])
            assert ours.noun_name(own) == theirs.name()
            assert lexicon.hypernyms(own.address) == {
                ("n", above.offset()): steps for above, steps in farthest_first if steps
            }


@pytest.mark.parametrize("file", ["index.adv", "index.verb", "cntlist.rev"])
def test_a_file_answers_the_same_before_and_after_it_is_split(file, monkeypatch):
    lines = (wordnet_path() / file).read_text().splitlines()
    words = [line.partition(" ")[0] for line in (*lines[:40], *lines[::50], lines[-1])]
    words += [*(word + "q" for word in words), "!", "~", "é", "run v"]
    answers = []
    for few in (0, 10**9):
        monkeypatch.setattr(own_wordnet, "_FEW", few)
        index = own_wordnet._Lines(wordnet_path() / file)
        answers.append([(word in index, index.find(word)) for word in words])
    assert answers[0] == answers[1] and {known for known, _ in answers[0]} == {True, False}
