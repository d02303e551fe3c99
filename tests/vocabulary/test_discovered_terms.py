"""Which terms some texts give. No server is needed for that."""

import pytest
from samples import doc, gang_reports

from graphkb import Term
from graphkb.model import Text
from graphkb.runtime.encoder import encoder_path
from graphkb.service.extracting import tally_unread
from graphkb.vocabulary.discovery.counting import tally
from graphkb.vocabulary.discovery.knowledge import Knowledge
from graphkb.vocabulary.discovery.terms import Discovery

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=["with the encoder", "without"])
def discover(request):
    knowledge = Knowledge(None if request.param == "without" else encoder_path())

    def run(root, texts):
        tables = tally_unread([Text(doc("2020-01-01", text)) for text in texts])
        found = Discovery([Term(root)], tables, knowledge).terms()
        return {term.name: set(term.aliases) for term in found[1:]}

    return run


WORMS = "Grelt is a worm. | Worms such as Grelt and Harvix spread by mail. | A worm is malware."
SICK = (
    "Clinics saw diseases such as brannosis and orl fever. | The disease orl fever came again. | "
    "Symptoms such as fever, cough and headache are common."
)
# A root, documents and terms.
SMALL = [
    ("malware", WORMS, "worm, Grelt, Harvix"),
    ("MALWARE", WORMS, "worm, Grelt, Harvix"),
    ("Worms", WORMS, "Grelt, Harvix"),
    ("disease", SICK, "brannosis, orl fever"),
    ("symptom", SICK, "fever, cough, headache"),
    ("example", "Examples such as Grelt and Harvix are known.", "Grelt, Harvix"),
    ("example", "Grelt is a worm. It is an example of neglect.", ""),
    ("+++", WORMS, ""),
    ("mouse", "Mice such as Grelt and Harvix ran.", "Grelt, Harvix"),
    ("add-on", "Add-ons such as Grelt are sold. | Korda is an add-on.", "Grelt, Korda"),
    ("anti-tank weapon", "Korda is an anti-tank weapon. | Nuvo is a weapon.", "Korda"),
    (
        "deep sea oil drilling platform",
        "Korda is a deep sea oil drilling platform. | Nuvo is an oil drilling platform.",
        "Korda",
    ),
    (
        "weapon of mass destruction",
        "Weapons of mass destruction such as Grelt are banned. | "
        "Korda is a weapon of mass destruction. | Nuvo is a weapon of choice.",
        "Grelt, Korda",
    ),
    (
        "protein",
        "A growth factor is a protein. | Proteins such as heat shock agents are made here.",
        "growth factor, heat shock agent",
    ),
    (
        "terrorist group",
        "Terrorist groups such as al-Korda and Lashkar-e-Nuvo struck in countries such as Peru. | "
        "Tren de Orla is a terrorist group. | Unit 404 is a terrorist group. | "
        "The 19 November Brigade is a terrorist group. | "
        "They fear terrorist groups such as the Front for the Liberation of Orl.",
        "al-Korda, Lashkar-e-Nuvo, Tren de Orla, Unit 404, 19 November Brigade, "
        "Front for the Liberation of Orl",
    ),
    (
        "disease",
        "Diseases such as hepatitis A, hepatitis E and ORL-19 spread. | "
        "Type 2 brannosis is a disease. | Kelso's disease is a disease.",
        "hepatitis A, hepatitis E, ORL-19, type 2 brannosis, Kelso's disease",
    ),
    ("disease", "Diseases such as hepatitis A, B and C spread.", "hepatitis A"),
    (
        "language",
        "Languages such as C++, C# and Python are used. | C is a language. | Go is a language.",
        "C++, C#, Python, C, Go",
    ),
    (
        "LLM",
        "LLMs such as ORL-4, Grelt 2 and Korda 7B are large. | Nuvo2.5 is an LLM.",
        "ORL-4, Grelt, Korda 7B, Nuvo2.5",
    ),
    (
        "threat",
        "A trojan is a threat. | Korda is a banking trojan. | Imbra is a new trojan. | "
        "Nuvo is not a trojan. | Oslo is a city.",
        "trojan, banking trojan, Korda, Imbra",
    ),
]


@pytest.mark.parametrize("copies", [1, 30])
@pytest.mark.parametrize(("root", "texts", "terms"), SMALL, ids=[case[0] for case in SMALL])
def test_a_few_sentences_give_exactly_their_terms(discover, root, texts, terms, copies):
    assert discover(root, texts.split(" | ") * copies).keys() == {*terms.split(", ")} - {""}


def test_one_document_is_enough(discover):
    assert discover("malware", [WORMS.replace(" |", "")]).keys() == {"worm", "Grelt", "Harvix"}


def test_no_words_give_no_terms(discover):
    assert discover("worm", ["?"]) == {}
    assert Discovery([Term("worm")], tally([]), Knowledge(None)).terms() == [Term("worm")]


@pytest.mark.parametrize(
    ("texts", "things"),
    [
        (["The Orl Liberation Front (OLF) is a gang."], ["Orl Liberation Front, OLF"]),
        (["Grelt, also known as Zelpa, is a gang."], ["Grelt, Zelpa"]),
        (["Slate Owl is a gang.", "SlateOwl is a gang."], ["Slate Owl, SlateOwl"]),
        (
            ["Orlash al-Shabrab is a gang.", "Orlash al-Shabraab is a gang."],
            ["Orlash al-Shabrab, Orlash al-Shabraab"],
        ),
        (["Gangs such as Hezbarrah and Hizbarrah met."], ["Hezbarrah", "Hizbarrah"]),
        (
            [
                "The Orl Liberation Front (OLF) is a gang.",
                "The Old Lake Force (OLF) is a gang.",
                "Gangs such as OLF are rare.",
            ],
            ["Orl Liberation Front", "Old Lake Force"],
        ),
    ],
)
def test_one_thing_is_one_term_and_two_are_two(discover, texts, things):
    found = {frozenset({name, *aliases}) for name, aliases in discover("gang", texts).items()}
    assert found == {frozenset(names.split(", ")) for names in things}


@pytest.mark.parametrize("seed", range(2))
def test_a_class_grows_by_lists_and_contexts_and_its_neighbour_stays_out(discover, seed):
    corpus = gang_reports(seed)
    found = discover("gang", corpus.texts).keys()
    assert {*corpus.stated} <= found <= {*corpus.stated, *corpus.listed, *corpus.used}
    assert len(found & {*corpus.listed}) >= 5 and len(found & {*corpus.used}) >= 5


def test_no_two_terms_differ_only_in_capitals(discover):
    texts = ["Threats such as bots and Grelt grew.", "A bot is a threat.", "BOT is a threat."]
    assert discover("threat", texts).keys() == {"bot", "Grelt"}


@pytest.mark.parametrize(("short_uses", "joined"), [(6, True), (20, False)])
def test_a_name_is_joined_with_a_long_form_that_has_many_of_its_uses(discover, short_uses, joined):
    texts = ["The Orl Front of Kelso is a gang."] * 6 + ["The Orl Front is a gang."] * short_uses
    assert (len(discover("gang", texts)) == 1) == joined
