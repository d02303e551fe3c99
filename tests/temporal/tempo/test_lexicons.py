import json
import math
from itertools import pairwise

import pytest

from graphkb.errors import InputError, NotFoundError
from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.temporal.tempo import read_lexicon, shipped
from graphkb.temporal.tempo.evaluation import evaluate
from graphkb.temporal.tempo.expansion import after_drop, once_steady
from graphkb.temporal.tempo.files import DEFAULT_SEEDS, default_seeds, read_seeds
from graphkb.temporal.tempo.scoring import Encoder
from graphkb.temporal.tempo.similarity import Neighbourhood
from graphkb.temporal.tempo.training import build, build_each
from graphkb.temporal.tempo.values import STRATEGIES

WORDS = {"ancient": "past", "current": "present", "forthcoming": "future", "dog": "atemporal"}


@pytest.fixture(scope="module")
def built():
    return dict(zip(STRATEGIES, build_each(), strict=True))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_words_that_are_no_seeds_get_their_class(built, strategy):
    wordnet = load_wordnet()
    senses = {synset.name() for word in WORDS for synset in wordnet.synsets(word)}
    assert not senses & read_seeds(DEFAULT_SEEDS, wordnet).keys()
    assert {word: built[strategy].word_class(word) for word in WORDS} == WORDS


def test_the_default_seeds_give_the_shipped_lexicon(built, tmp_path):
    built[shipped().strategy].save(tmp_path / "built.json")
    shipped().save(tmp_path / "shipped.json")
    assert (tmp_path / "built.json").read_bytes() == (tmp_path / "shipped.json").read_bytes()


def test_each_strategy_has_its_own_order(built):
    kept = {name: [s.classifier for s in built[name].steps if s.kept] for name in STRATEGIES}
    assert kept["lexical"] == ["tense", "temporal"]
    assert kept["probabilistic"] == kept["hybrid"] == ["temporal", "tense"]


def test_the_probabilistic_strategy_keeps_the_step_before_the_drop(built):
    *rising, dropped = (s for s in built["probabilistic"].steps if s.classifier == "tense")
    assert rising[-1].kept and dropped.quality.accuracy < rising[-1].quality.accuracy
    assert all(a.synsets < b.synsets for a, b in pairwise(rising))


def test_a_dip_stops_one_rule_and_not_the_other():
    assert (after_drop([0.8, 0.75]), once_steady([0.8, 0.75])) == (1, None)
    assert once_steady([0.8, 0.75, 0.95, 0.951, 0.949, 0.95]) == 6


def test_own_seeds_and_raw_counts_are_used(tmp_path):
    swapped = default_seeds().replace("\tpast", "\tx").replace("\tfuture", "\tpast")
    (tmp_path / "seeds.tsv").write_text(swapped.replace("\tx", "\tfuture"))
    lexicon = build("lexical", seeds=tmp_path / "seeds.tsv", weighting="counts")
    assert lexicon.word_class("forthcoming") == "past"
    assert lexicon.encoder.encode("The past, the PAST") == {"the": 2, "past": 2}


def test_tfidf_drops_function_words_and_has_unit_length():
    vector = Encoder.fit("tfidf", ["time"] * 50 + ["other"] * 50).encode("the time before")
    assert vector.keys() == {"time", "before"} and vector["before"] > vector["time"]
    assert math.hypot(*vector.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("synset", "members", "nltk_gives"),
    [("dog.n.01", ["cat.n.01", "time.n.05"], 2.028), ("hit.v.01", ["slap.v.01"], 1.312)],
)
def test_similarity_is_leacock_chodorow_to_the_nearest(synset, members, nltk_gives):
    find = load_wordnet().synset
    found = Neighbourhood(map(find, members)).similarity(find(synset))
    assert found == pytest.approx(nltk_gives, abs=0.001)


def test_lookup_scores_every_sense_with_the_commonest_first():
    senses = shipped().lookup("Current")
    assert [s.label for s in senses[:2]] == ["present", "atemporal"]
    for s in senses:
        assert s.atemporal + s.past + s.present + s.future == pytest.approx(1, abs=0.003)
        assert s.label == shipped().class_of(s.synset)
    with pytest.raises(NotFoundError, match="grelt"):
        shipped().lookup("grelt")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("grelt.n.01\tpast", "line 2.*no synset"),
        ("dog.n.99\tpast", "no synset"),
        ("dog\tpast", "no synset"),
        ("dog.x.01\tpast", "no synset"),
        ("dog.n.01\tsoon", "no label"),
        ("dog.n.01\t", "empty"),
        ("dog.n.01\tpast\ndomestic_dog.n.01\tfuture", "keep one"),
        ("past.n.01\tpast", "at least 10"),
    ],
)
def test_bad_seeds_are_refused(tmp_path, row, cause):
    (tmp_path / "seeds.tsv").write_text(f"synset\tlabel\n{row}\n")
    with pytest.raises(InputError, match=cause):
        build(seeds=tmp_path / "seeds.tsv")


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1}', "synset,label"])
def test_another_file_is_no_lexicon(tmp_path, content):
    (tmp_path / "other.json").write_text(content)
    with pytest.raises(InputError, match="not a lexicon"):
        read_lexicon(tmp_path / "other.json")


@pytest.mark.parametrize("bias", ["high", None, math.nan])
def test_a_damaged_lexicon_is_refused(tmp_path, bias):
    shipped().save(path := tmp_path / "own.json")
    stored = json.loads(path.read_text())
    stored["planes"]["past"]["bias"] = bias
    path.write_text(json.dumps(stored))
    with pytest.raises(InputError, match="not a lexicon"):
        read_lexicon(path)


def test_dates_are_words_only_for_a_lexicon_that_was_built_with_them():
    encoder = Encoder.fit("counts", [])
    assert encoder.encode("poet (1621-1678)").keys() == {"poet", "LIFETIME"}
    assert encoder.encode("won in 1935").keys() == {"won", "in", "YEAR"}
    assert Encoder("counts", 0, {}).encode("poet (1621-1678)").keys() == {"poet"}


def test_the_shipped_lexicon_reaches_far_beyond_its_seeds():
    seeds = read_seeds(DEFAULT_SEEDS, load_wordnet())
    expected = {"pterodactyl.n.01": "past", "dickens.n.02": "past", "palmist.n.01": "future"}
    assert not expected.keys() & seeds.keys()
    assert {name: shipped().class_of(name) for name in expected} == expected
    assert len(shipped().synsets.keys() - seeds.keys()) > 3000


def test_verb_tags_tell_tenses_that_unseen_words_cannot(tmp_path):
    verbs = "walk talk jump cook paint work play laugh shout wait listen call".split()
    rows = [f"past\tShe {v}ed.\npresent\tShe {v}s.\n" for v in verbs]
    (tmp_path / "a.tsv").write_text("".join(["label\tsentence\n", *rows, "past\tShe sang.\n"]))
    found = evaluate(tmp_path / "a.tsv", {"shipped": shipped()}, balance=True)
    assert found.sentences == {"past": 12, "present": 12}
    assert found.representations["unigrams"].f1 < 0.7 < found.representations["+ verb tags"].f1


def test_synonyms_join_sentences_that_share_no_word(tmp_path):
    words = {
        "past": "bygone bypast departed foregone erstwhile onetime quondam sometime former gone",
        "future": "omen portent presage prognostic prodigy forthcoming upcoming coming "
        "approaching prognostication",
    }
    rows = [f"{label}\t{word}\n" for label in words for word in words[label].split()]
    (tmp_path / "a.tsv").write_text("".join(["label\tsentence\n", *rows]))
    found = evaluate(tmp_path / "a.tsv", {"shipped": shipped()}).representations
    assert found["+ WordNet time subtree"].f1 < 0.7 < found["+ TempoWordNet shipped"].f1
