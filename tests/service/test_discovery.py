import random

import pytest
from samples import Notes, doc, numbers

from graphkb import GraphKB
from graphkb.errors import InputError
from graphkb.output.trees import tree_lines
from graphkb.results import Edge, Tree

TEXTS = [
    "Clinics saw dangerous diseases such as brannosis, orl fever and tarbies.",
    "Swine lorrosis (SWL) is a viral disease. The first case of SWL was an old man.",
    "Viral diseases, including orl fever, spread fast. It is an example of neglect.",
    "Haemal pox is a new disease. Doctors treat hemal pox with rest.",
    "Symptoms such as fever, cough and headache are common. The disease orl fever came again.",
    "Kelso rash, also known as Drovers, is a disease of the skin.",
    "Other diseases such as Brannosis were rare. Eight of them were fatal.",
]
DOCUMENTS = [doc(f"2020-0{n + 1}-01", text, f"r{n}x") for n, text in enumerate(TEXTS)]


@pytest.fixture
def found(build):
    return build(DOCUMENTS, root="disease")


def test_kinds_of_the_root_are_found_and_placed(found):
    parents = found.tree().parents
    assert {c: p for c, p in parents.items() if p != "symptom"} == {
        "brannosis": "disease",
        "tarbies": "disease",
        "viral disease": "disease",
        "orl fever": "viral disease",
        "Swine lorrosis": "viral disease",
        "Haemal pox": "disease",
        "Kelso rash": "disease",
    }


def test_other_classes_are_kept_apart(found):
    edges = {edge.child: edge.parent for edge in found.tree().edges}
    assert (edges["symptom"], edges["cough"], edges["fever"]) == (None, "symptom", "symptom")


def test_variants_fold_into_one_term(found):
    terms = {term.term: term for term in found.terms()}
    assert (terms["Swine lorrosis"].aliases, terms["Kelso rash"].aliases) == (
        ("SWL",),
        ("Drovers",),
    )
    assert terms["brannosis"].documents == 2


def test_a_shared_alias_is_flagged_and_merges_nothing(connection, new_name):
    notes, name = Notes(), new_name()
    texts = [f"{gang}, also known as Team Nine, is a gang." for gang in ("Amber Fox", "Slate Owl")]
    with GraphKB(connection, progress=notes) as kb:
        kb.build(name, [doc("2020-01-01", text) for text in texts], root="gang")
        assert kb.taxonomy(name).tree().parents == {"Amber Fox": "gang", "Slate Owl": "gang"}
    assert any("'Team Nine' is ambiguous" in note for note in notes.said)


def test_a_new_term_enters_with_its_earlier_mentions(build):
    earlier = doc("2019-01-01", "Nobody knew what quelm was.")
    taxonomy = build([earlier, *DOCUMENTS], root="disease")
    before = taxonomy.export()
    taxonomy.update([doc("2021-01-01", "Diseases such as quelm are rare.")])
    assert {t.term: t.documents for t in taxonomy.terms()}["quelm"] == 2
    assert taxonomy.export(as_of=DOCUMENTS[-1].published) == before


@pytest.mark.parametrize("seed", range(3))
def test_order_and_batching_do_not_matter(build, found, seed):
    shuffled = random.Random(seed).sample(DOCUMENTS[1:], len(DOCUMENTS) - 1)
    draft = doc("2020-01-01", "Diseases such as quelm and orl fever are rare.", DOCUMENTS[0].id)
    taxonomy = build([draft, *shuffled[:2]], root="disease")
    for batch in (shuffled[2:4], shuffled[4:], DOCUMENTS[:1]):
        taxonomy.update(batch)
    assert numbers(taxonomy.tree()) == numbers(found.tree())
    assert taxonomy.update(DOCUMENTS).revisions == 0


def test_the_terms_can_be_edited_and_given_back(cli, build, found, tmp_path):
    lines = cli("terms", found.name).stdout.splitlines()
    (tmp_path / "terms.csv").write_text("\n".join(x for x in lines if "tarbies" not in x))
    again = build(DOCUMENTS, root="disease", terms=tmp_path / "terms.csv")
    assert {t.term for t in found.terms()} - {t.term for t in again.terms()} == {"tarbies"}


def test_a_list_can_be_combined_with_discovery(build):
    taxonomy = build(DOCUMENTS, root="disease", terms=["Orl Fevers", "neglect"], discover=True)
    origins = {term.term: term.origin for term in taxonomy.terms()}
    assert (origins["Orl Fevers"], origins["brannosis"]) == ("listed", "kind")
    assert "orl fever" not in origins


def test_a_topic_gets_its_classes(build):
    texts = ["The Orl search used ships such as Tern, Skua and Petrel.", "The search went on."]
    taxonomy = build([doc("2020-01-01", text) for text in texts], root="Orl search")
    assert taxonomy.tree().parents == dict.fromkeys(["Tern", "Skua", "Petrel"], "ship")


@pytest.mark.parametrize(
    ("text", "root", "cause"),
    [
        ("The disease came back.", "disease", "too small"),
        ("Die Krankheit kam zurück, und niemand wusste warum. " * 9, "disease", "English"),
        (TEXTS[0], "malware", "never mention 'malware'. Try 'disease'"),
    ],
)
def test_an_unfit_corpus_is_explained(kb, new_name, text, root, cause):
    name = new_name()
    with pytest.raises(InputError, match=cause):
        kb.build(name, [doc("2020-01-01", text)], root=root)
    assert name not in [info.name for info in kb.list()]


def test_a_large_tree_is_folded_to_one_screen():
    edges = [(f"c{n}", "top", 100 / n) for n in range(1, 61)]
    edges += [(f"d{n}", f"c{n % 9 + 1}", 30 / n) for n in range(1, 200)]
    tree = Tree("top", None, 1, tuple(Edge(None, *edge, 1.0, "patterns", None) for edge in edges))
    lines = list(tree_lines(tree, room=40))
    assert len(lines) <= 40 and lines[1].startswith("├─ c1 ")
    hidden = sum(
        int(word.strip("(+"))
        for line in lines[1:-1]
        for word in line.split()[-2:-1]
        if line.endswith(("more", "below)"))
    )
    assert int(lines[-1].split()[0]) + hidden == len(edges)
