import pytest

from graphkb.reading.chunking import load_chunker, tokens_of


def chunks(text):
    chunker, tokens = load_chunker(), tokens_of(text)
    letters = chunker.letters(tokens)
    found = [c for _, *run in chunker.runs(tokens, letters) for c in chunker.in_run(*run)]
    return [*found, *chunker.long_names(tokens, letters)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("They met al-Korda and Lashkar-e-Nuvo.", {"al-Korda", "Lashkar-e-Nuvo"}),
        ("They met Tren de Orla there.", {"Tren de Orla"}),
        ("It was Amber Fox, with M19 and ORL-7.", {"Amber Fox", "M19", "ORL-7"}),
        ("We saw Grelt’s victims.", {"Grelt"}),
        ("Grelt spread. Doctors came.", {"Grelt"}),
        ("It was the Army of Orl.", {"Army", "Orl", "Army of Orl"}),
        ("It cost 300 in 2011.", set()),
    ],
)
def test_names(text, names):
    assert {chunk.spelling for chunk in chunks(text) if chunk.is_name} == names


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("It is a new viral disease.", "viral disease"),
        ("They had yellow fever.", "yellow fever"),
        ("They had hepatitis A.", "hepatitis A"),
        ("Growth factors rose.", "growth factors"),
        ("It is a banking trojan.", "banking trojan"),
        ("They will test vaccines.", "vaccines"),
    ],
)
def test_the_whole_of_a_compound_comes_last(text, phrase):
    assert chunks(text)[-1].spelling == phrase


def test_a_name_is_found_inside_a_compound():
    found = {chunk.spelling: chunk.is_name for chunk in chunks("It was the Grelt worm.")}
    assert found == {"Grelt": True, "worm": False, "Grelt worm": False}


@pytest.mark.parametrize("text", ["", "\n\n", "?!", "of the", "A", "’s", "x" * 500, "1 2 3"])
def test_a_text_with_no_phrase(text):
    assert chunks(text) == []
