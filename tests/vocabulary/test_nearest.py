import random

import pytest

from graphkb.model import Entry
from graphkb.vocabulary.nearest import NEIGHBOURS, with_nearest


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
