import random

import pytest
from samples import entries_of

from graphkb import Term
from graphkb.language.numbered import Numbered
from graphkb.language.sentences import split_sentences
from graphkb.model import Entry
from graphkb.vocabulary.entries import clashes, with_root
from graphkb.vocabulary.matching import Matcher


@pytest.fixture
def mentioned():
    def find(text, listing):
        terms = [
            Term(name, tuple(rest)) for name, *rest in (t.split("|") for t in listing.split(";"))
        ]
        matcher = Matcher(entries_of(terms))
        found = matcher.find(text)
        assert found == matcher.find(text, Numbered(text))
        return ";".join(matcher.entries[mention.term].name for mention in found)

    return find


@pytest.mark.parametrize(
    ("text", "listing", "expected"),
    [
        ("Zoonoses, viruses and bacteria", "zoonosis;virus;bacterium", "zoonosis;virus;bacterium"),
        ("an adversarial attack", "Adversarial Attacks", "Adversarial Attacks"),
        ("bills of lading", "bill of lading", "bill of lading"),
        ("yellow fever, then fever", "fever;yellow fever", "yellow fever;fever"),
        ("question-answering", "Question Answering;malware", "Question Answering"),
        ("A snake bit him. We found Snake.", "Snake;malware", "Snake"),
        ("a tree", "Tree;Question Answering", "Tree"),
        ("HARVIX and harvix", "Harvix;malware", "Harvix;Harvix"),
        ("a rat, a RAT, two RATs", "remote tool|RAT", "remote tool;remote tool"),
        ("first aids", "AIDS;disease", ""),
        ("The IRA, Cola and spice", "iron;colon;spouse", ""),
        ("India, an omen, Hama and beet", "indium;Oman;Hamas;boot", ""),
        ("mice, criteria, genera", "mouse;criterion;genus", "mouse;criterion;genus"),
        ("FDA and PDA", "fdum;pdum", ""),
        ("APT 3, APT-3, APT37, APT3x", "APT3", "APT3;APT3"),
        ("C++ and C#", "C;C++", "C++"),
        ("Sjoberg’s haemal tumours", "Sjöberg's hemal tumor", "Sjöberg's hemal tumor"),
        ("Take a vitamin a day", "vitamin A", ""),
        ("Pig lurgy (PL) is rare. PL kills.", "pig lurgy", "pig lurgy;pig lurgy;pig lurgy"),
        ("A party line (PL) is cheap.", "pig lorrosis|PL", ""),
        ("avian and swine flu", "avian flu;swine flu", "avian flu;swine flu"),
        ("Team Nine struck", "Amber Fox|Team Nine;Slate Owl|Team Nine", ""),
        ("Slate Owl struck", "Amber Fox|Slate Owl;Slate Owl", "Slate Owl"),
        ("ZORB and Zorb", "ZORB;Zorb", "ZORB;Zorb"),
    ],
)  # fmt: skip
def test_mentions(mentioned, text, listing, expected):
    assert mentioned(text, listing) == expected


def test_a_shared_alias_is_flagged():
    (note,) = clashes([Term("Amber Fox", ("Team Nine",)), Term("Slate Owl", ("team nine",))])
    assert "'Team Nine' is ambiguous between 'Amber Fox' and 'Slate Owl'" in note


def test_the_root_takes_the_spelling_of_the_list():
    assert [t.name for t in with_root([Term("flu"), Term("Diseases")], "disease")] == [
        "Diseases",
        "flu",
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Voss saw 3.5 cases, e.g. Lund's.", "The U.S. Army left on Jan. 5.", "Why?", "Fear."],
        ["It was hepatitis A.", "Doctors agree."],
        ["The analysts have listed\nworms.", "Good."],
        ["Orla lenta cv. Mira and Orla sp. K12 grow at St. Anne.", "β-Orlin does not."],
        [
            "Tessa alba subsp. rubra ser. Kolm was seen in Orl v. Tamm.",
            "It is an Orla sp.",
            "We left.",
        ],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end, _ in split_sentences(text)] == sentences


@pytest.mark.parametrize("seed", range(20))
def test_no_sieve_hides_a_mention(seed, monkeypatch):
    names = [".NET worm", "Crohn's disease", "H5N1", "R&D", "The Dukes", "Sjögren", "β tumour", "s"]
    pieces = [*names, *" ".join(names).split(), "the", "and", "Sjo\u0308gren", "tumor", "😀", "5"]
    gaps = [" ", " ", "", "-", "\n", "\xa0", ", ", "/", "’", "_", "  ", "\u2009", "\u00ad"]
    rng = random.Random(seed)
    text = "".join(rng.choice(pieces) + rng.choice(gaps) for _ in range(400))
    matcher = Matcher(Entry(name, id=name) for name in names)
    found = matcher.find(text, Numbered(text))
    assert len(found) > 20
    assert found == matcher.find(text)
    monkeypatch.setattr(Matcher, "_spans", lambda _, text: [(0, len(text))])
    assert found == matcher.find(text)


def test_a_text_longer_than_the_sieves_usual_one():
    matcher, filler = Matcher(entries_of(["worm", "banking trojan"])), "nothing here " * 11_000
    found = matcher.find(text := f"worm {filler}banking trojans", Numbered(text))
    assert [mention[:2] for mention in found] == [(0, 4), (len(filler) + 5, len(filler) + 20)]
