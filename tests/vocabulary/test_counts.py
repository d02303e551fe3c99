"""Any order of adding and taking out gives one sum, however it is stored meanwhile."""

import random
from collections import Counter

import numpy as np
import pytest

from graphkb.vocabulary.counts import Counts, Shelf, negated, summed
from graphkb.vocabulary.pairs import Pairs, counted, total

IDS = [0, 1, 2, 255, 256, 70_000, 2**31, 2**32 - 1]


def random_keys(rng):
    size = rng.choice([0, 1, 5, 300])
    return [rng.choice(IDS) << 32 | rng.choice([*IDS, rng.randrange(999)]) for _ in range(size)]


def tables(keys):
    return {"plain": counted(keys), "spelled": counted(keys, [f"é {key}" for key in keys])}


def assert_holds(found, expected):
    wanted = sorted((key, count) for key, count in expected.items() if count)
    for pairs in found.values():
        assert list(zip(pairs.keys.tolist(), pairs.counts.tolist(), strict=True)) == wanted
    assert list(found["spelled"].texts) == [f"é {key}" for key, _ in wanted]


@pytest.mark.parametrize("seed", range(20))
def test_pairs_sum_in_any_order(seed):
    rng, expected, parts = random.Random(seed), Counter(), []
    for _ in range(6):
        keys, sign = random_keys(rng), rng.choice([1, -1])
        (expected.update if sign > 0 else expected.subtract)(keys)
        pairs = tables(keys)["spelled"]
        parts.append(Pairs.unpacked((pairs if sign > 0 else -pairs).packed()))
    rng.shuffle(parts)
    assert_holds({"spelled": total(parts)}, expected)
    assert_holds({"spelled": total([total(parts[:2]), total(parts[2:])])}, expected)


@pytest.mark.parametrize("count", [1, -1, 127, 128, -129, 65_536, 2**31 - 1, -(2**31)])
def test_packing_keeps_large_and_negative_counts(count):
    pairs = Pairs(np.array([1, 2**64 - 1], np.uint64), np.array([-1, count], np.int32))
    again = Pairs.unpacked(pairs.packed())
    assert (again.keys.tolist(), again.counts.tolist()) == ([1, 2**64 - 1], [-1, count])
    assert again.of(2**32 - 1).counts.tolist() == [count] and not len(again.of(5))


def opened(stored):
    shelf = Shelf(lambda name: stored.get(name, b""))
    return shelf, Counts(shelf, tables([]))


@pytest.mark.parametrize("seed", range(10))
def test_counts_survive_storing_and_reopening(seed):
    rng, stored, held = random.Random(seed), {}, []
    shelf, counts = opened(stored)
    for _ in range(30):
        leaving = [held.pop(rng.randrange(len(held))) for _ in held[: rng.randrange(3)]]
        arriving = [random_keys(rng) for _ in range(rng.randrange(1, 4))]
        held += arriving
        counts.add(summed([*map(tables, arriving), *map(negated, map(tables, leaving))]))
        expected = Counter(key for keys in held for key in keys)
        if rng.random() < 0.5:
            assert_holds(counts.tables(), expected)
        if rng.random() < 0.7:
            stored |= shelf.take_changes()
            assert shelf.take_changes() == {}
            assert_holds(opened(stored)[1].tables(), expected)
            shelf, counts = rng.choice([(shelf, counts), opened(stored)])
    counts.add(negated(summed(list(map(tables, held)))))
    assert_holds(opened(stored | shelf.take_changes())[1].tables(), {})


def test_a_small_update_writes_little():
    shelf, counts = opened({})
    counts.add(tables(range(5000)))
    first = sum(map(len, shelf.take_changes().values()))
    counts.add(tables([7]))
    assert 0 < 100 * sum(map(len, shelf.take_changes().values())) < first
