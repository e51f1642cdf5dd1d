import tracemalloc
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from conceito.concepts.bisection import apply_splits, bisect, repeated_bisection
from conceito.concepts.clustering import cluster
from conceito.concepts.criterion import i2
from conceito.concepts.refinement import refine
from conceito.concepts.regrouping import apply_merges, cheapest_merges, resize
from conceito.text.vectors import unit

seeds = st.integers(0, 999)


def scattered(seed, count, width=5):
    return unit(np.random.default_rng(seed).normal(size=(count, width)))


@pytest.mark.parametrize("store", [np.array, sparse.csr_array])
def test_planted_clusters_are_found(store):
    truth = np.arange(300) % 12
    rows = unit(np.eye(20)[truth] + 0.3 * scattered(0, 300, 20))
    group = cluster(store(rows), 12)
    assert len(set(zip(truth, group, strict=True))) == len(set(group)) == 12


@given(seeds, st.integers(1, 20), st.integers(0, 20))
def test_there_are_exactly_k_clusters(seed, k, more):
    assert set(cluster(scattered(seed, k + more), k)) == set(range(k))


@pytest.mark.parametrize("rows", [np.ones((9, 1), np.float32), np.zeros((9, 3), np.float32)])
def test_rows_that_are_all_the_same_still_give_k_clusters(rows):
    assert set(cluster(rows, 4)) == {0, 1, 2, 3}


@given(seeds)
def test_a_small_split_is_near_the_best_of_all_and_reports_its_gain(seed):
    rows = scattered(seed, 7)
    (split,) = bisect(rows, [np.arange(7)], np.random.default_rng(0))
    whole = np.zeros(7, int)
    found = i2(rows, apply_splits(whole, [split]))
    assert found >= 0.97 * max(i2(rows, np.array(sides)) for sides in product((0, 1), repeat=7))
    assert split.gain == pytest.approx(found - i2(rows, whole), abs=1e-3)


def test_the_cluster_that_gains_most_is_split_next():
    angles = np.radians([0, 1, 2, 3, 4, 5, 150, 210])
    rows = unit(np.column_stack([np.cos(angles), np.sin(angles)]))
    _, second = repeated_bisection(rows, 3, np.random.default_rng(0))
    assert {*second.stay, *second.leave} == {6, 7}
    assert second.gain == pytest.approx(2 - np.sqrt(3), abs=1e-4)


@given(seeds)
def test_refinement_never_lowers_i2_and_ends_where_no_move_gains(seed):
    rows, group = scattered(seed, 14), np.arange(14) % 3
    while not np.array_equal(refined := refine(rows, group), group):
        assert i2(rows, refined) > i2(rows, group)
        group = refined
    for row, target in product(range(14), range(3)):
        assert i2(rows, np.where(np.arange(14) == row, target, group)) < i2(rows, group) + 1e-4


def test_a_toll_holds_a_row_back():
    rows, group = np.eye(2, dtype=np.float32)[[0, 0, 1, 1]], np.array([0, 0, 0, 1])
    gain = 4 - np.sqrt(5) - 1
    assert refine(rows, group, toll=gain - 0.01).tolist() == [0, 0, 1, 1]
    assert refine(rows, group, toll=gain + 0.01).tolist() == [0, 0, 0, 1]


@given(seeds)
def test_the_first_merge_is_the_cheapest_of_all(seed):
    rows, group = scattered(seed, 15), np.arange(15) % 5
    merges = cheapest_merges(rows, group)
    best = max(i2(rows, np.where(group == b, a, group)) for a, b in combinations(range(5), 2))
    assert i2(rows, apply_merges(group, merges[:1])) == pytest.approx(best, abs=1e-4)
    assert merges[0][0] == pytest.approx(i2(rows, group) - best, abs=1e-4)


@given(seeds, st.integers(1, 15))
def test_resizing_reaches_any_k(seed, k):
    assert set(resize(scattered(seed, 15), np.arange(15) % 5, k, np.random.default_rng(0))) == set(range(k))


def test_no_matrix_of_all_rows_by_all_rows_is_made():
    rows = scattered(0, 4000, 8)
    tracemalloc.start()
    cluster(rows, 400)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000 * 4000
