"""Copies of a paper are one document, and chapters that share a DOI are several."""

import pytest
from samples import TERMS, kinds

GRELT = "Grelt is a worm. It closed the clinic in the north for two days while staff restored it."
DOI = "AID - 10.5555/book [doi]\n"


def ris(title, abstract="", doi="10.5555/Book"):
    return f"TY  - CHAP\nTI  - {title}\nPY  - 2023\nAB  - {abstract}\nDO  - {doi}\nER  - \n"


def counts(summary):
    return summary.new, summary.unchanged, summary.changed, summary.refused


@pytest.fixture
def file(tmp_path):
    def write(name, *parts):
        (tmp_path / name).write_text("".join(parts), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def held(cypher):
    query = "MATCH (d:Document {taxonomy: $name}) WHERE d.status = 'counted' RETURN d.text AS text"
    return lambda taxonomy: len(cypher(query, name=taxonomy.name))


@pytest.mark.parametrize("together", [True, False])
def test_one_paper_from_five_exports(build, file, held, together):
    files = [
        file("a.ris", ris("The γ worm: a study", GRELT)),
        file("b.ris", ris("THE GAMMA WORM", GRELT + " (c) Us", "https://doi.org/10.5555/book")),
        file("c.nbib", f"PMID- 7\nDP  - 2023 May\nTI  - [Ormen].\nAB  - {GRELT}\n", DOI),
        file("d.bib", r"@misc{a, title={The $\gamma$ worm}, year=2022, doi={10.5555/BOOK}}"),
        file("e.csv", f"Title,Year,DOI,Abstract,EID\nThe γ worm,2023,10.5555/book,{GRELT},2-s2"),
    ]
    taxonomy = build(files if together else files[0], terms=TERMS)
    assert counts(taxonomy.update(files[::-1])) == (0, 5, 0, 0)
    taxonomy.rebuild()
    assert counts(taxonomy.update(files[1:])) == (0, 4, 0, 0)
    assert held(taxonomy) == 1
    taxonomy.retract("10.5555/Book", purge=True)
    assert taxonomy.update(files).new == held(taxonomy) == 0


def test_an_abstract_replaces_a_bare_title_and_never_the_reverse(build, file, held):
    header = "Item Title,Publication Title,Item DOI,Publication Year,URL\n"
    bare = file("a.csv", header, "Worms,Tides,10.5555/book,2023,https://shore.example/1")
    taxonomy = build(bare, terms=TERMS)
    full = file("b.ris", ris("Worms"), ris("Worms.", GRELT), ris("WORMS", GRELT + " (c) Us"))
    assert counts(taxonomy.update(full)) == (0, 2, 1, 0)
    assert counts(taxonomy.update([bare, full])) == (0, 4, 0, 0)
    assert (kinds(taxonomy), held(taxonomy)) == ({"Grelt": "worm"}, 1)


def test_chapters_are_added_corrected_and_retracted_singly(build, file):
    one, two = ris("Part 1", "Grelt is a worm."), ris("Part 2", "Harvix is a worm.")
    taxonomy = build(file("a.ris", one, two), terms=TERMS)
    assert counts(taxonomy.update(file("b.ris", ris("Part 3", "Imbra is a worm.")))) == (1, 0, 0, 0)
    fixed = file("c.ris", two.replace("worm", "wiper"), one)
    assert counts(taxonomy.update(fixed)) == (0, 1, 1, 0)
    taxonomy.retract(taxonomy.why("Imbra").quotes[0].document)
    assert kinds(taxonomy) == {"Grelt": "worm", "Harvix": "wiper"}


def test_the_paragraphs_of_a_paper_stay_apart(build, file, held):
    rows = (f"2023,Worms,10.5555/book,{name} is a worm.\n" for name in ("Grelt", "Harvix"))
    assert held(build(file("a.csv", "year,title,doi,text\n", *rows), terms=TERMS)) == 2


def test_a_store_without_dois_gets_the_chapter_that_it_refused(build, file, monkeypatch):
    book = file("a.ris", ris("Part 1", GRELT), ris("Part 2", "Harvix is a worm."))
    with monkeypatch.context() as patch:
        patch.setattr("graphkb.corpus.records.find_doi", lambda *_: "")
        taxonomy = build(book, terms=TERMS)
    assert counts(taxonomy.update(book)) == (1, 1, 0, 0)
    assert counts(taxonomy.update(book)) == (0, 2, 0, 0)


def test_a_file_of_titles_is_named(cli, file, new_name):
    files = file("bare.ris", ris("Grelt is a worm")), file("full.ris", ris("Worms", GRELT, ""))
    terms = file("terms.txt", "worm\nGrelt")
    done = cli("build", new_name(), *files, "--root", "threat", "--terms", terms, "--dry-run")
    said = " ".join(done.stderr.split())
    assert "no abstracts" in said and "bare.ris" in said and "full.ris" not in said
