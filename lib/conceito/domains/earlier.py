"""The two earlier methods. Each judges a curve against the same curve over a reference corpus."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from conceito.domains.curves import Window, gaussian
from conceito.domains.probabilities import normalise

_EM_STEPS = 30
_NOT_HOLDING = 0.05
_LEAST_DEVIATION = 1e-6


@dataclass(frozen=True)
class Threshold:
    """The vector method of Magnini, Strapparava, Pezzulo and Gliozzo (2002)."""

    window: Window
    mean: list[float]  # (domains,)
    deviation: list[float]

    @staticmethod
    def fit(window: Window, reference: np.ndarray) -> Threshold:
        return Threshold(window, reference.mean(axis=0).tolist(), _deviations(reference).tolist())

    def of_curve(self, relevance: np.ndarray) -> np.ndarray:
        """A domain holds above the mean plus one deviation."""
        return _share_out(relevance, relevance > np.add(self.mean, self.deviation))


@dataclass(frozen=True)
class Mixture:
    """The Gaussian mixture of Gliozzo, Magnini and Strapparava (2004): noise first, then the domain."""

    window: Window
    share: list[list[float]]  # (2, domains)
    mean: list[list[float]]
    deviation: list[list[float]]

    @staticmethod
    def fit(window: Window, reference: np.ndarray) -> Mixture:
        """Expectation maximisation, starting from the vector method's split."""
        spread = _deviations(reference)
        relevant = (reference > reference.mean(axis=0) + spread).astype(float)
        for _ in range(_EM_STEPS):
            belongs = np.stack([1 - relevant, relevant]) + 1e-9  # (2, words, domains)
            size = belongs.sum(axis=1)
            mean = (belongs * reference).sum(axis=1) / size
            variance = (belongs * (reference - mean[:, None]) ** 2).sum(axis=1) / size
            # Most scores of a rare domain are exactly 0, and the noise would collapse onto them.
            deviation = np.maximum(np.sqrt(variance), spread / 4)
            mixture = Mixture(window, (size / len(reference)).tolist(), mean.tolist(), deviation.tolist())
            relevant = mixture.posterior(reference)
        return mixture

    def posterior(self, relevance: np.ndarray) -> np.ndarray:
        """Bayes' rule. The score is held near the means: far out, the wider Gaussian wins on both sides."""
        share, mean, deviation = (np.array(part)[:, None] for part in (self.share, self.mean, self.deviation))
        held = np.clip(relevance, mean[0], mean[1] + 3 * deviation[1])
        noise, relevant = share * gaussian(held - mean, deviation)
        return relevant / np.maximum(noise + relevant, np.finfo(float).tiny)

    def of_curve(self, relevance: np.ndarray) -> np.ndarray:
        return _share_out(relevance, self.posterior(relevance))


def _share_out(relevance: np.ndarray, holds: np.ndarray) -> np.ndarray:
    """Both methods judge each domain apart. To choose one, those that hold share 1 by their scores.

    The others keep a little, so that the scores still decide in a text too short for any to hold.
    """
    return normalise(np.maximum(relevance, 0) * (holds + _NOT_HOLDING))


def _deviations(reference: np.ndarray) -> np.ndarray:
    """A domain that the reference lacks gets the others' mean, or any trace of it would be overwhelming."""
    deviations = reference.std(axis=0)
    return np.where(deviations > _LEAST_DEVIATION, deviations, max(deviations.mean(), _LEAST_DEVIATION))
