"""Results in pandas and in a notebook."""

from datetime import date

import pandas
import pytest
from lxml import html

from graphkb import Document, to_pandas
from graphkb.errors import InputError
from graphkb.results import Edge, Tree


@pytest.fixture(scope="module")
def demo(kb):
    return kb.demo()


def test_a_result_becomes_its_rows_with_dates_as_timestamps(demo):
    frame = to_pandas(demo.tree())
    assert dict(zip(frame.child, frame.parent, strict=True)) == demo.tree().parents
    assert frame.since.dt.year.min() > 2000
    assert to_pandas(demo.trees()).as_of.nunique() == len(demo.revisions())
    parents = to_pandas(history := demo.history("Quillon"), "parents")
    assert list(parents.parent) == [interval.parent for interval in history.parents]
    assert pandas.isna(parents.valid_to.iloc[-1]) and "weight" in to_pandas(history)
    with pytest.raises(InputError, match="readings"):
        to_pandas(history, "weights")


def test_each_kind_of_result_has_a_table(kb, demo):
    tagged = list(demo.tag([Document(date(2024, 1, 1), "Quillon is back.", "new")]))
    for result, column in [
        (demo.why("Quillon"), "text"),
        (demo.diff(1), "change"),
        (demo.terms(), "score"),
        (demo.trends(["Quillon"]), "weights"),
        (demo.query("revisions"), "as_of"),
        (demo.sources(), "location"),
        (demo.update([]), "read"),
        (kb.list(), "root"),
        (tagged, "start"),
    ]:
        assert len(to_pandas(result)[column]), column
    assert list(to_pandas(tagged)[["id", "term"]].iloc[0]) == ["new", "Quillon"]
    assert list(to_pandas(demo.diff(2, 2)).columns)[:2] == ["change", "term"]


def tree_of(parents):
    day = date(2024, 1, 1)
    return Tree("top", day, 1, tuple(Edge(day, c, p, 1, 1, "", day) for c, p in parents.items()))


def test_a_tree_in_a_notebook_is_nested_and_its_names_stay_text():
    name = "<img src=x onerror=alert(1)>"
    page = html.fromstring(tree_of({name: "top", "leaf": name, "stray": None})._repr_html_())
    assert not page.xpath("//img") and "stray 1.0, unplaced" in page.text_content()
    (inner,) = page.xpath("//details//details")
    assert inner.text_content() == f"{name} 1.0leaf 1.0"


def test_a_huge_or_deep_tree_in_a_notebook_says_what_is_left_out():
    assert "9,800 more" in tree_of({f"t{n}": "top" for n in range(10_000)})._repr_html_()
    chain = {f"t{n}": f"t{n - 1}" if n else "top" for n in range(3000)}
    assert "1 more" in tree_of(chain)._repr_html_()
