"""WordNet and the parser, as fetched into the real cache."""

import subprocess
import sys

import pytest

from graphkb.errors import SetupError
from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.runtime.parser import parser_path


def make_pipeline(folder):
    folder.mkdir(parents=True)
    (folder / "config.cfg").touch()
    return folder


def test_wordnet_is_version_3_and_is_read_once():
    assert load_wordnet().get_version() == "3.0"
    assert load_wordnet() is load_wordnet()


def test_wordnet_answers_lookups():
    wordnet = load_wordnet()
    assert wordnet.synsets("dogs")[0].offset() == 2084071
    assert wordnet.morphy("geese") == "goose"
    assert [lemma.name() for lemma in wordnet.lemma("dental.a.01.dental").pertainyms()] == ["tooth"]
    assert sum(1 for _ in wordnet.all_synsets("r")) == 3621


def test_the_fetched_parser_is_the_small_english_pipeline(monkeypatch):
    import spacy

    monkeypatch.delenv("GRAPHKB_SPACY_MODEL", raising=False)
    tokens = spacy.load(parser_path())("Dogs are animals.")
    assert [token.dep_ for token in tokens] == ["nsubj", "ROOT", "attr", "punct"]


def test_a_named_parser_comes_first(tmp_path, monkeypatch):
    folder = make_pipeline(tmp_path / "mine")
    monkeypatch.setenv("GRAPHKB_SPACY_MODEL", str(folder))
    assert parser_path() == folder


def test_a_named_folder_without_a_parser_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHKB_SPACY_MODEL", str(tmp_path))
    with pytest.raises(SetupError, match="GRAPHKB_SPACY_MODEL"):
        parser_path()


def test_an_installed_parser_is_found_without_importing_it(tmp_path, monkeypatch):
    folder = make_pipeline(tmp_path / "en_core_web_sm" / "en_core_web_sm-3.8.0")
    (folder.parent / "__init__.py").write_text("raise AssertionError")
    monkeypatch.delenv("GRAPHKB_SPACY_MODEL", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    assert parser_path() == folder


def test_importing_the_runtime_loads_no_heavy_library():
    script = (
        "import sys; from graphkb.runtime import connection, parser, server, wordnet; "
        "print(sys.modules.keys() & {'spacy', 'nltk', 'jgo', 'rattler', 'requests', 'filelock'})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
