import random

import numpy as np
import pytest

from graphkb.induction.names import Names
from graphkb.model import Entry
from graphkb.vocabulary.nearest import NEIGHBOURS, Vectors, with_nearest


@pytest.mark.parametrize("seed", range(3))
def test_the_kept_index_equals_one_made_anew(seed):
    rng, kept = random.Random(seed), []
    pool = [
        Entry(f"n{n}", id=str(rng.random()), vector=bytes(rng.choices(range(4), k=5)))
        for n in range(150)
    ]
    wanted = pool[:30]
    for _ in range(12):
        wanted = list(
            {*rng.sample(wanted, len(wanted) - 1), *rng.sample(pool, rng.choice([1, 30]))}
        )
        kept = with_nearest(wanted, kept)
        assert kept == with_nearest(wanted, ())
    assert {len(entry.near) for entry in kept} == {NEIGHBOURS}


def named(vectors):
    return [
        Entry(f"n{n:04}", id=str(n), vector=vector.astype(np.int8).tobytes())
        for n, vector in enumerate(vectors)
    ]


@pytest.mark.parametrize(("size", "count"), [(5, 6), (700, 6), (700, 41)])
def test_the_closest_are_those_of_a_full_sort(size, count):
    vectors = Vectors(named(np.random.default_rng(0).integers(-2, 3, (size, 4)) * 60))
    rows = np.arange(size)
    order = np.argsort(-vectors.similarity(rows, rows[1:]), kind="stable")[:, :count]
    assert vectors.closest(rows, rows[1:], count).tolist() == rows[1:][order].tolist()


def test_a_long_list_finds_a_terms_nearest_in_a_large_class():
    vectors = np.random.default_rng(0).integers(-127, 128, (2100, 16))
    names, rows = Names(with_nearest(named(vectors), ())), np.arange(2100)
    members = rows[::2]
    assert names.is_long
    assert names.likeness(rows, members) == pytest.approx(names.two_closest(rows, members).mean(1))
    terms, classes = names.closest_classes(rows % 2 == 0, 3)
    assert np.array_equal(classes[terms % 2 == 1], names.closest(rows[1::2], members, 3).ravel())
