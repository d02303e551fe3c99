import csv
import logging
from datetime import date
from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from graphkb.corpus import ReadOptions, read_file, read_terms
from graphkb.corpus.golds import read_gold
from graphkb.corpus.taxonomies import read_taxonomy
from graphkb.errors import InputError
from graphkb.model import Document
from graphkb.output.tables import terms_csv


def workbook(folder, rows, *merged):
    book = Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def aliases(folder, *cells):
    with (folder / "a.csv").open("w", newline="") as file:
        rows = ((f"term{n}", "", cell) for n, cell in enumerate(cells))
        csv.writer(file).writerows([("term", "parent", "aliases"), *rows])
    terms = read_terms(folder / "a.csv")
    started = read_taxonomy(folder / "a.csv").terms
    assert [set(term.aliases) for term in started] == [set(term.aliases) for term in terms]
    return [list(term.aliases) for term in terms]


def test_a_merged_date_counts_for_its_own_rows_alone(tmp_path):
    day = date(2024, 3, 5)
    rows = [("Text", "Date"), ("One.", day), ("Two.",), (), ("Three.",), ("Four.",)]
    *read, undated = read_file(workbook(tmp_path, rows, "B2:B5"), ReadOptions())
    assert [(d.text, d.published) for d in read] == [(t, day) for t in ("One.", "Two.", "Three.")]
    assert not isinstance(undated, Document) and undated.line == 6


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        (
            [
                ("Parent", "Child"),
                (None, "animal"),
                ("animal", "bird"),
                (None, "fish"),
                ("bird", "crow"),
            ],
            ["A3:A4"],
        ),
        (
            [
                ("Zoo",),
                ("Level 1", "Level 2", "Level 3"),
                ("animal", "bird", "crow"),
                (None, "fish"),
            ],
            ["A1:C1", "A3:A4"],
        ),
        (
            [
                ("Class", "Family", "Genus"),
                ("animal",),
                (None, "bird"),
                (None, None, "crow"),
                (None, "fish"),
            ],
            [],
        ),
    ],
)
def test_a_workbook_is_a_start_and_a_gold(tmp_path, rows, merged):
    path = workbook(tmp_path, rows, *merged)
    edges = [("bird", "animal"), ("crow", "bird"), ("fish", "animal")]
    assert read_taxonomy(path).edges == sorted({edge[:2] for edge in read_gold(path)}) == edges


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("tangle; oarweed;", ["tangle", "oarweed"]),
        ("tangle, oarweed", ["tangle", "oarweed"]),
        ("tangle\noarweed", ["tangle", "oarweed"]),
        ("APT28,APT29", ["APT28", "APT29"]),
        ("Grey Heron, Blue Heron", ["Grey Heron", "Blue Heron"]),
        ("2,4-D, Weedex", ["2,4-D", "Weedex"]),
        ("Leukemia, Myeloid; ML", ["Leukemia, Myeloid", "ML"]),
        ("a; b|c, d", ["a; b", "c, d"]),
        ("Neoplasms, Breast|", ["Neoplasms, Breast"]),
    ],
)
def test_aliases_are_parted(tmp_path, cell, expected):
    assert aliases(tmp_path, cell) == [expected]


@pytest.mark.parametrize(
    "name",
    [
        *("2,4-D", "N,N-dimethyltryptamine", "3',5'-cyclic AMP", "t(9;22)", "Acme, Inc."),
        *("Leukemia, Myeloid", "Leukemia, Myeloid, Acute", "Viral hepatitis, type A"),
    ],
)
def test_a_mark_inside_a_name_parts_nothing(tmp_path, name):
    assert aliases(tmp_path, name) == [[name]]


@pytest.mark.parametrize("cell", ["Neoplasms, Breast", "Leukemia, Myeloid, AML"])
def test_an_ambiguous_cell_is_refused_with_its_row_and_remedy(tmp_path, cell):
    with pytest.raises(InputError, match=rf"a\.csv, line 3: '{cell}' may be one .* put \| between"):
        aliases(tmp_path, "tangle", cell)


def test_a_column_of_commas_settles_a_doubt(tmp_path):
    found = aliases(tmp_path, "Grelt, Zorn", "Plim, Wug", "Harvix, Gornet", "Snake, Turtle")
    assert found[-1] == ["Snake", "Turtle"]


def test_commas_stay_in_a_column_of_bars(tmp_path, caplog):
    caplog.set_level(logging.INFO, "graphkb")
    assert aliases(tmp_path, "a|b", "tangle, oarweed") == [["a", "b"], ["tangle, oarweed"]]
    assert "a.csv, line 3: 'tangle, oarweed' is read as one alias" in caplog.text


def test_a_written_list_reads_back_with_its_commas(tmp_path):
    term = SimpleNamespace(term="kelp", aliases=("x1, y1; z1",), score=1, documents=1, origin="")
    (tmp_path / "a.csv").write_text(terms_csv([term]))
    assert read_terms(tmp_path / "a.csv")[0].aliases == term.aliases
