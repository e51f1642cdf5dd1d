import numpy as np
import pytest

from conceito.domains.probabilities import fit_scale, smoothed_targets, softmax


def test_the_true_scale_is_found():
    scores = np.random.default_rng(0).normal(size=(500, 4))
    assert fit_scale(scores, softmax(2.5 * scores)) == pytest.approx(2.5, rel=0.02)


def test_eight_right_answers_do_not_prove_certainty():
    labels = np.eye(2)[[0, 1] * 4]
    assert softmax(fit_scale(labels, smoothed_targets(labels, 8)) * labels).max() == pytest.approx(
        0.95, abs=0.01
    )
