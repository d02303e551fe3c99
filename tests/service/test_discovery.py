import random
import sys
from datetime import date

import pytest
from samples import doc, gang_reports, numbers

from graphkb.errors import InputError, NotFoundError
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
    assert found.tree().parents == {
        "brannosis": "disease",
        "tarbies": "disease",
        "viral disease": "disease",
        "orl fever": "viral disease",
        "swine lorrosis": "viral disease",
        "hemal pox": "disease",
        "Kelso rash": "disease",
    }


def test_other_classes_stay_out(found):
    assert {term.term for term in found.terms()} == {"disease", *found.tree().parents}


def test_the_papers_method_takes_the_same_terms(build, found):
    paper = build(DOCUMENTS, root="disease", method="paper")
    assert {t.term for t in paper.terms()} == {t.term for t in found.terms()}
    listed = build(DOCUMENTS, root="disease", method="paper", terms=[t.term for t in paper.terms()])
    assert paper.tree().parents == listed.tree().parents != {}


def test_without_similarity_the_encoder_is_not_needed(build, found, monkeypatch):
    for module in [m for name, m in sys.modules.items() if name.startswith("graphkb.")]:
        for name in {"encoder_path", "load_encoder"} & vars(module).keys():
            monkeypatch.setattr(module, name, lambda *_: pytest.fail("The encoder was wanted."))
    taxonomy = build(DOCUMENTS[:-1], root="disease", without=["similarity"])
    taxonomy.update(DOCUMENTS[-1:])
    taxonomy.review()
    with pytest.raises(NotFoundError, match="occurs in 1 document"):
        taxonomy.why("cough")
    assert taxonomy.tree().parents == found.tree().parents


@pytest.mark.parametrize(
    ("root", "text", "members"),
    [
        (
            "DISEASES",
            "Diseases such as hepatitis A and hepatitis E are rare.",
            "hepatitis A,hepatitis E",
        ),
        ("language", "Languages such as C++ and C# are used. C is a language.", "C++,C#,C"),
        ("gang", "Tren de Orla is a gang. Unit 404 is a gang.", "Tren de Orla,Unit 404"),
        (
            "bird of prey",
            "Birds of prey such as Grelt are rare. Nuvo is a bird of prey.",
            "Grelt,Nuvo",
        ),
        ("deep sea oil drilling rig", "Korda is a deep sea oil drilling rig.", "Korda"),
        ("example", "Examples such as Grelt are known.", "Grelt"),
    ],
)
def test_one_document_gives_its_tree(build, root, text, members):
    taxonomy = build([doc("2020-01-01", text)], root=root)
    assert taxonomy.tree().parents == dict.fromkeys(members.split(","), root)


def test_all_can_be_retracted_and_brought_back(found):
    before, ids = numbers(found.tree()), [document.id for document in DOCUMENTS]
    found.retract(ids)
    assert [term.term for term in found.terms()] == ["disease"] and found.review() == []
    with pytest.raises(NotFoundError):
        found.why("cough")
    found.retract(ids, undo=True)
    found.update(DOCUMENTS)
    assert numbers(found.tree()) == before


def test_a_build_whose_documents_all_wait_is_kept(build, found):
    taxonomy = build(DOCUMENTS, root="disease", as_of=date(2019, 1, 1))
    assert taxonomy.tree().parents == {}
    taxonomy.update()
    assert taxonomy.tree().parents == found.tree().parents


def test_variants_fold_into_one_term(found):
    terms = {term.term: term for term in found.terms()}
    assert (terms["swine lorrosis"].aliases, terms["Kelso rash"].aliases) == (
        ("SWL",),
        ("Drovers",),
    )
    assert terms["brannosis"].documents == 2


@pytest.mark.parametrize(
    ("form", "gangs", "note"),
    [
        (
            "{}, also known as Night Crew, is a gang.",
            {"Amber Fox", "Slate Owl"},
            "called Night Crew",
        ),
        ("{} is a gang.", {"Hezbarrah", "Hizbarrah"}, "spelled alike"),
    ],
)
def test_a_doubtful_pair_stays_two_terms_and_goes_to_review(build, form, gangs, note):
    taxonomy = build([doc("2020-01-01", form.format(gang)) for gang in gangs], root="gang")
    assert taxonomy.tree().parents == dict.fromkeys(gangs, "gang")
    (doubt,) = (doubt for doubt in taxonomy.review() if doubt.kind == "duplicate")
    assert {doubt.term, doubt.other} == gangs and note in doubt.note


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


@pytest.mark.parametrize(
    ("text", "root", "cause"),
    [
        ("The disease came back.", "disease", "in 1 of 1 document, and .* name no kind of it"),
        ("Die Krankheit kam zurück, und niemand wusste warum. " * 9, "disease", "English"),
        (TEXTS[0], "malware", "(?s)never mention 'malware'.*--root:.*disease +3 "),
        ("The Orl search used ships such as Tern and Skua.", "Orl search", "(?s)no kind.*ship +2 "),
        ("They attack at night.", "attack", "'attack' is in 1 of 1"),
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


def test_members_are_placed_although_the_root_is_hardly_mentioned(build):
    corpus = gang_reports(0)
    texts = [text for text in corpus.texts if "gang" not in text.lower()]
    texts.append(f"Gangs such as {', '.join(corpus.stated[:-1])} and {corpus.stated[-1]} grew.")
    tree = build([doc("2020-01-01", text) for text in texts], root="gang").tree()
    assert len(tree.edges) > len(corpus.stated) and all(edge.parent for edge in tree.edges)
