import pytest
from samples import TERMS, doc, entries_of

from graphkb import Term
from graphkb.model import Text
from graphkb.model.settings import Settings
from graphkb.vocabulary.findings import Finder
from graphkb.vocabulary.inclusion import NameSignals

MORE = ["viral disease", "disease", "orl fever", "bird", "finch", "city", "bird of prey"]


@pytest.fixture(scope="module")
def said():
    entries = tuple(entries_of([Term(name) for name in TERMS + MORE]))
    finder, names = (
        Finder(entries, Settings(None)),
        {e.id: e.name for e in entries},
    )

    def read(text):
        (findings,) = finder([Text(doc("2024-01-01", text))])
        return {(names[s.child], names[s.parent], s.stance) for s in findings.statements}

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Grelt is a fast and noisy worm.", "Grelt>worm"),
        ("Grelt (see the annex) remains one of the most common worms.", "Grelt>worm"),
        ("Grelt and Nuvo are wipers.", "Grelt>wiper Nuvo>wiper"),
        ("Grelt is a new type of botnet.", "Grelt>botnet"),
        ("Grelt, also known as Bolt, is classified as a worm.", "Grelt>worm"),
        ("We removed Grelt, which is a worm.", "Grelt>worm"),
        ("Worms such as Grelt, Nuvo and Korda slowed.", "Grelt>worm Nuvo>worm Korda>worm"),
        ("The filter stops worms such as Grelt and Nuvo.", "Grelt>worm Nuvo>worm"),
        ("We saw malware families (e.g. Grelt).", "Grelt>malware"),
        ("Botnets like Imbra send spam.", "Imbra>botnet"),
        ("Grelt and many other worms died out.", "Grelt>worm"),
        ("Grelt, an old worm, is back.", "Grelt>worm"),
        ("They built a wiper dubbed “Nuvo”.", "Nuvo>wiper"),
        ("Is the Imbra botnet back?", "Imbra>botnet"),
        ("They spread the worm Grelt.", "Grelt>worm"),
        ("Grelt is not just a worm.", "Grelt>worm"),
        ("Diseases of birds such as finches are rare.", "finch>bird"),
        ("Diseases in cities, such as orl fever, are rare.", "orl_fever>disease"),
        ("Orl fever is an acute viral lung disease.", "orl_fever>disease orl_fever>viral_disease"),
        ("A bird of prey is a bird.", "bird_of_prey>bird"),
        ("Birds such as birds of prey and finches sing.", "bird_of_prey>bird finch>bird"),
        ("Orl's fever is a disease.", "orl_fever>disease"),
        ("Grelt is the world's oldest worm.", "Grelt>worm"),
        ("Malware such as copies of Grelt, Nuvo and Korda spread.", ""),
        ("Worms can be classified as wipers, botnets or trojans.", ""),
        ("Groups such as Grelt use malware.", ""),
        ("The author of Grelt is a bird.", ""),
        ("Grelt is a worm scanner.", ""),
        ("Grelt is a disease area.", ""),
        ("Grelt is a bird program.", ""),
        ("Diseases such as the finch field spread.", ""),
        ("Grelt is an enemy of botnets.", ""),
        ("Grelt is a Nuvo-like program.", ""),
        ("It has wipers, Grelt, Nuvo and other worms.", "Grelt>worm Nuvo>worm"),
        ("We saw worms, such as Grelt, and wipers, such as Nuvo.", "Grelt>worm Nuvo>wiper"),
        ("They studied the worm, including its botnet.", ""),
        ("This worm is a wiper.", ""),
        ("In 1980 orl fever was a disease.", "orl_fever>disease"),
        ("Birds like cities.", ""),
        ("It struck nine cities, including two birds.", ""),
        ("They used Grelt, a botnet and a wiper.", ""),
    ],
)
def test_what_a_sentence_asserts(said, text, expected):
    pairs = (pair.replace("_", " ").split(">") for pair in expected.split())
    assert said(text) == {(child, parent, "asserted") for child, parent in pairs}


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Grelt isn't a worm.", "negated"),
        ("Grelt is no longer a worm.", "former"),
        ("Grelt is not a worm any more.", "former"),
        ("Grelt, a former worm, is now harmless.", "former"),
        ("The vendor denies that Grelt is a worm.", "denied"),
        ("Grelt could be a worm.", "hedged"),
        ("If Grelt is a worm, we are in trouble.", "hedged"),
        ("Grelt is not a typical worm.", "hedged"),
        ("Is Grelt really a worm?", "asked"),
        ("Grelt will become a worm.", "forecast"),
        ("Grelt is once again a worm.", "asserted"),
        ("Grelt is once more a worm.", "asserted"),
        ("Grelt was initially identified as a worm, and still is.", "asserted"),
        ("Grelt was originally a worm and remains one today.", "asserted"),
        ("Grelt was previously a worm, and it still is one.", "asserted"),
        ("Grelt was once a worm, and is still dangerous.", "former"),
        ("Grelt was initially identified as a worm.", "hedged"),
        ("Grelt was initially identified as a worm, but that was wrong.", "former"),
        ("Grelt is no longer just a worm.", "asserted"),
        ("Grelt has never ceased to be a worm.", "asserted"),
        ("Grelt may no longer be a worm.", "hedged"),
        ("Grelt might not be a worm.", "hedged"),
        ("Grelt will no longer be a worm.", "forecast"),
        ("Grelt was not originally a worm.", "hedged"),
    ],
)
def test_stance(said, text, stance):
    assert said(text) == {("Grelt", "worm", stance)}


def test_a_long_list_is_read_to_its_end_and_quoted_in_part():
    names = [f"Vex{a}{b}ol" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    entries = tuple(entries_of([Term(name) for name in ("worm", *names)]))
    text = f"Worms such as {', '.join(names[:-1])} and {names[-1]} spread."
    (findings,) = Finder(entries, Settings(None))([Text(doc("2024-01-01", text))])
    assert len(findings.statements) == len(names)
    quote = findings.statements[-1].text
    assert quote.startswith("Worms such as") and quote.endswith(f"{names[-1]} spread.")
    assert "…" in quote and len(quote) < 400


@pytest.mark.parametrize("verb", ["is no longer", "was no longer", "is no more"])
def test_no_longer_needs_no_article(said, verb):
    assert said(f"Grelt {verb} malware.") == {("Grelt", "malware", "former")}


@pytest.mark.parametrize(
    ("child", "parent", "signal"),
    [
        ("lung diseases", "disease", "head word"),
        ("disease of cattle", "disease", "head word"),
        ("sparrow song", "bird sound", "word inclusion"),
        ("sparrow", "bird", "wordnet"),
        ("virus outbreak", "virus", None),
        ("former planet", "planet", None),
        ("Sparrow", "bird", None),
    ],
)
def test_what_the_names_say(lexicon, child, parent, signal):
    entries = entries_of([Term(child), Term(parent)])
    found = NameSignals(entries, lexicon).by_pair().get((entries[0].id, entries[1].id), {})
    assert (
        signal in found if signal else not {"head word", "word inclusion", "wordnet"} & set(found)
    )
