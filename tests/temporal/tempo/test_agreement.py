import pytest

from graphkb.errors import InputError
from graphkb.temporal.tempo.agreement import kappa


@pytest.fixture
def ratings(tmp_path):
    """Writes a table from a string for each item, with a letter for each rater."""

    def write(*items):
        rows = (f"{i},{r},{x}\n" for i, item in enumerate(items) for r, x in enumerate(item))
        (tmp_path / "ratings.csv").write_text("".join(["item,rater,label\n", *rows]))
        return tmp_path / "ratings.csv"

    return write


def test_skewed_labels_lower_only_the_fixed_marginal_kappa(ratings):
    even, skewed = (
        kappa(ratings("yyy", "yyn", *rest)) for rest in (["ynn", "nnn"], ["yyn", "yyy"])
    )
    assert (even.fixed_marginal, even.free_marginal) == pytest.approx((1 / 3, 1 / 3))
    assert (skewed.fixed_marginal, skewed.free_marginal) == pytest.approx((-0.2, 1 / 3))


def test_one_label_has_a_kappa_only_if_others_were_offered(ratings):
    found = kappa(ratings("yy", "yy"), categories=2)
    assert (found.fixed_marginal, found.free_marginal) == (None, 1)


@pytest.mark.parametrize("items", [(), ("y", "n"), ("yyy", "yn")])
def test_missing_ratings_are_refused(ratings, items):
    with pytest.raises(InputError, match="ratings;"):
        kappa(ratings(*items))
