import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from conceito.concepts.criterion import comparable, growth, i2, statistics

ROWS = np.array([[1, 0], [0.6, 0.8], [0.8, 0.6], [0, 1]], np.float32)
GROUP = np.array([0, 0, 0, 1])


def test_i2_is_the_summed_length_of_the_composites():
    assert i2(ROWS, GROUP) == pytest.approx(np.hypot(2.4, 1.4) + 1)
    assert i2(sparse.csr_array(ROWS), GROUP) == pytest.approx(np.hypot(2.4, 1.4) + 1)


def test_growth_of_a_three_four_five_triangle():
    assert growth(np.array([3.0]), np.array([0.0]), np.array([16.0])) == pytest.approx([2])
    assert growth(np.array([5.0]), np.array([-16.0]), np.array([16.0])) == pytest.approx([-2])


@pytest.mark.parametrize("store", [np.array, sparse.csr_array])
def test_correlation_is_pearsons(store):
    matrix = np.array([[1.0, 0, 3, 0], [0, 2, 2, 5], [4, 0, 0, 1]])
    rows = comparable(store(matrix), "correlation")
    assert rows @ rows.T == pytest.approx(np.corrcoef(matrix), abs=1e-6)


def test_cosine_leaves_a_row_of_zeros():
    assert comparable(np.array([[3.0, 4], [0, 0]]), "cosine") == pytest.approx(np.array([[0.6, 0.8], [0, 0]]))


def test_statistics_by_hand():
    found = statistics(ROWS, GROUP)
    assert found.isim == pytest.approx([(3 + 2 * (0.6 + 0.8 + 0.96)) / 9, 1])
    assert found.esim == pytest.approx([1.4 / 3, 1.4 / 3])
    assert found.internal == pytest.approx([0.7, 0.78, 0.88, 1])
    assert found.z_internal == pytest.approx([-0.961, -0.074, 1.035, 0], abs=1e-3)
    assert found.z_external == pytest.approx([-1.121, 0.801, 0.320, 0], abs=1e-3)


@given(st.integers(0, 999), st.integers(2, 5))
def test_statistics_agree_with_the_similarity_matrix(seed, k):
    random = np.random.default_rng(seed)
    rows = comparable(random.normal(size=(12, 4)), "cosine")
    group = random.permutation(12) % k
    similarity, found = rows @ rows.T, statistics(rows, group)
    for number in range(k):
        inside = group == number
        assert found.isim[number] == pytest.approx(similarity[inside][:, inside].mean(), abs=1e-5)
        assert found.esim[number] == pytest.approx(similarity[inside][:, ~inside].mean(), abs=1e-5)
