import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from conceito.domains.discriminative import skew, squared_hinge_svm
from conceito.domains.tfc import unit_rows


def test_the_solver_agrees_with_liblinear():
    random = np.random.default_rng(0)
    vectors = unit_rows(sparse.csr_array(random.poisson(0.2, (200, 40)).astype(np.float32)))
    labels = (vectors @ random.normal(size=(40, 3))).argmax(axis=1)
    expected = LinearSVC(C=0.5, fit_intercept=False, tol=1e-8).fit(vectors.toarray(), labels).coef_.T
    inside = np.eye(3, dtype=bool)[labels]
    assert squared_hinge_svm(vectors, inside, np.full(inside.shape, 0.5)) == pytest.approx(expected, abs=2e-3)


def test_skew_by_hand():
    expected = [0.02, 0.9 * np.log(1.8) + 0.1 * np.log(0.2) + 0.02]
    assert skew(np.array([[0.5, 0.5], [0.9, 0.1]])) == pytest.approx(expected)
