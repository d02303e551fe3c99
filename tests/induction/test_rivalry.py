import numpy as np
import pytest

from graphkb.induction.rivalry import Rivalry

THREAT, MALWARE, TROJAN, WORM, GRELT = range(5)
CLASSES = {(MALWARE, THREAT): 9, (TROJAN, MALWARE): 9, (WORM, THREAT): 9}


def contest(merits, said=()):
    """Each claim's share and its chance to be true, where sentences give some of the merit."""
    rivalry = Rivalry(*np.array(list(merits)).T, 5, THREAT)
    values = np.array(list(merits.values()), float)
    shares = rivalry.shares(values)
    stated = np.array([dict(said).get(pair, 0.0) for pair in merits])
    shares = rivalry.refined(shares, values, stated, rivalry.lines(shares))
    return dict(zip(merits, shares, strict=True)), dict(
        zip(merits, rivalry.truth(shares), strict=True)
    )


def test_rivals_share_one_chance_and_leave_some_for_none_of_them():
    shares, _ = contest(CLASSES | {(GRELT, TROJAN): 0, (GRELT, WORM): 0})
    assert shares[GRELT, TROJAN] == shares[GRELT, WORM] == pytest.approx(1 / 3)


def test_a_class_is_true_as_far_as_any_parent_within_it_is():
    _, true = contest(CLASSES | {(GRELT, TROJAN): 0, (GRELT, MALWARE): 0, (GRELT, WORM): 0})
    assert true[GRELT, MALWARE] == pytest.approx(1 / 2, abs=0.001)
    assert true[GRELT, TROJAN] == pytest.approx(1 / 4)


@pytest.mark.parametrize("statements", [1, 5, 20])
def test_no_number_of_statements_about_a_class_takes_a_term_from_a_parent_within_it(statements):
    merits = CLASSES | {(GRELT, TROJAN): 2, (GRELT, MALWARE): statements}
    shares, _ = contest(merits, {(GRELT, MALWARE): statements})
    assert shares[GRELT, TROJAN] > 2 * shares[GRELT, MALWARE]


def test_a_stated_class_is_not_left_for_a_mere_guess_within_it():
    shares, _ = contest(CLASSES | {(GRELT, TROJAN): -1, (GRELT, MALWARE): 3}, {(GRELT, MALWARE): 6})
    assert shares[GRELT, MALWARE] > 0.9


def test_two_classes_that_are_each_below_the_other_are_not_refined_for_ever():
    merits = {(TROJAN, WORM): 9, (WORM, TROJAN): 9, (GRELT, TROJAN): 5, (GRELT, WORM): 4}
    shares, _ = contest(merits, {(GRELT, TROJAN): 5, (GRELT, WORM): 4})
    assert shares[GRELT, TROJAN] > shares[GRELT, WORM]
