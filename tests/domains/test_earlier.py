import numpy as np
import pytest

from conceito.domains.curves import Window
from conceito.domains.earlier import Mixture, Threshold

WINDOW = Window("fixed", 5)


def test_a_domain_holds_above_the_mean_plus_one_deviation():
    threshold = Threshold.fit(WINDOW, np.array([[2.0, 0], [6, 1]]))
    assert (threshold.mean, threshold.deviation) == ([4, 0.5], [2, 0.5])
    assert threshold.of_curve(np.array([[5.9, 1.1], [6.1, 1.1]])).argmax(axis=1).tolist() == [1, 0]


def test_em_finds_the_noise_and_the_domain():
    random = np.random.default_rng(0)
    mixture = Mixture.fit(WINDOW, np.append(random.normal(2, 1, 4000), random.normal(7, 1.5, 1000))[:, None])
    found = np.ravel([mixture.share, mixture.mean, mixture.deviation])
    assert found == pytest.approx([0.8, 0.2, 2, 7, 1, 1.5], abs=0.12)
    assert mixture.posterior(np.array([[-50], [500]])).ravel() == pytest.approx([0, 1], abs=0.01)


def test_bayes_rule_by_hand():
    mixture = Mixture(WINDOW, [[0.75], [0.25]], [[0], [2]], [[1], [1]])
    assert mixture.posterior(np.array([[1.0]])).item() == pytest.approx(0.25)
