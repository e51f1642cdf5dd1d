"""Evidence as probabilities, and the scale that makes those honest."""

import numpy as np

_TINY = 1e-12


def softmax(logits: np.ndarray) -> np.ndarray:
    return normalise(np.exp(logits - logits.max(axis=1, keepdims=True)))


def normalise(scores: np.ndarray) -> np.ndarray:
    """Rows that add up to 1. A row of zeros becomes even."""
    floored = scores + _TINY
    return floored / floored.sum(axis=1, keepdims=True)


def smoothed_targets(members: np.ndarray, texts: int) -> np.ndarray:
    """Labels as probabilities, with Platt's doubt: a few texts, all right, do not prove certainty."""
    doubt = 1 / (texts + 2)
    return (1 - doubt) * normalise(members) + doubt / members.shape[1]


def log_loss(probabilities: np.ndarray, targets: np.ndarray) -> float:
    return float(-(targets * np.log(probabilities + _TINY)).sum() / len(targets))


def fit_scale(scores: np.ndarray, targets: np.ndarray) -> float:
    """The factor that gives softmax(factor · scores) the least log loss: an inverse temperature.

    The loss is convex in it, so halving an interval by the sign of the slope finds it. The interval starts
    above 0, so that the order of the domains stands however poor the held-out texts are.
    """
    spread = float(scores.std(axis=1).mean()) or 1.0
    low, high = 0.05 / spread, 200 / spread
    for _ in range(9):
        middle = (low * high) ** 0.5
        too_sure = ((softmax(middle * scores) - targets) * scores).sum() > 0
        low, high = (low, middle) if too_sure else (middle, high)
    return (low * high) ** 0.5
