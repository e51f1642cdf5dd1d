"""The default method: tf-idf vectors, reweighted by a linear support vector machine for each domain.

There is no intercept, so the evidence of a text, a sentence or a window is a plain sum over its words.
"""

import numpy as np
from scipy import sparse

from conceito.domains.reading import Reading
from conceito.domains.tfc import document_frequencies, scale_columns, unit_rows
from conceito.domains.weights import Weights, best_positions, damped_counts, most_clues

_COST = 0.5  # the SVM's C
_SKEW_POWER = 0.45
# The SVM weighs only the clues that it needs to tell whole texts apart. Some of naive Bayes's weights give
# the others a voice, which matters in a single sentence.
_BAYES = 0.15


def train_discriminative(reading: Reading, members: sparse.csr_array) -> Weights:
    """`members` is (texts, domains), with 1 where a text has a label. No key may be repeated."""
    counts = damped_counts(reading, reading.clues, len(reading.keys))
    frequencies = document_frequencies(counts)
    usable = np.flatnonzero((frequencies >= np.where(reading.is_term, 1, 2)) & (reading.keys != 0))
    kept = usable[best_positions(frequencies[usable], reading.keys[usable], most_clues(members.shape[1]))]
    counts = counts[:, kept]

    idf = 1 + np.log(counts.shape[0] / frequencies[kept])
    shares = domain_shares(counts, members)
    scales = (idf * skew(shares) ** _SKEW_POWER).astype(np.float32)
    vectors = unit_rows(scale_columns(counts, scales))
    planes = squared_hinge_svm(vectors, members.toarray() > 0, _COST * _balance(members))
    values = planes * scales[:, None] + _BAYES * np.log(shares)
    return Weights.of(reading.keys[kept], values - values.mean(axis=1, keepdims=True))


def domain_shares(counts: sparse.csr_array, members: sparse.csr_array) -> np.ndarray:
    """(clues, domains) how each clue would be shared out if all domains had as much text."""
    texts = (members.T @ counts.sign()).T.toarray()
    sizes = np.maximum(texts.sum(axis=0), 1)
    smoothed = texts * (sizes.mean() / sizes) + 1.5 / len(sizes)
    return smoothed / smoothed.sum(axis=1, keepdims=True)


def skew(shares: np.ndarray) -> np.ndarray:
    """(clues,) the divergence of the shares from even ones, with a floor so that no clue is lost."""
    return (shares * np.log(shares * shares.shape[1])).sum(axis=1) + 0.02


def squared_hinge_svm(vectors: sparse.csr_array, inside: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """(clues, domains) the w that minimises |w|² / 2 + Σ cost · max(0, 1 − y · w·x)² for each domain.

    All domains take their conjugate gradient steps together, so a step is two sparse products.
    """
    sign = np.where(inside, 1, -1).astype(np.float32)  # (texts, domains)
    pull = (2 * costs).astype(np.float32)
    planes = np.zeros((vectors.shape[1], sign.shape[1]), np.float32)
    scores, direction, last_gradient = np.zeros_like(sign), np.zeros_like(planes), np.zeros_like(planes)
    for _ in range(max(15, int(2 * len(sign) ** 0.25))):  # more texts make the problem harder
        gradient = planes - vectors.T @ (pull * sign * np.maximum(1 - sign * scores, 0))
        polak_ribiere = _ratio(_dots(gradient, gradient - last_gradient), _dots(last_gradient, last_gradient))
        direction = np.maximum(polak_ribiere, 0) * direction - gradient
        moves = vectors @ direction
        along, length = _dots(planes, direction), _dots(direction, direction)
        step = np.zeros_like(along)
        for _ in range(3):  # Newton's method, on a loss that is quadratic in pieces
            slack = np.maximum(1 - sign * (scores + step * moves), 0)
            slope = along + step * length - _dots(pull * sign * slack, moves)
            step -= _ratio(slope, length + _dots(pull * (slack > 0) * moves, moves))
        planes += step * direction
        scores += step * moves
        last_gradient = gradient
    return planes


def _balance(members: sparse.csr_array) -> np.ndarray:
    """(texts, domains) how much each mistake costs: a small domain's own texts count for more."""
    sizes = np.maximum(members.sum(axis=0), 1)
    return np.where(members.toarray() > 0, sizes.mean() / sizes, 1)


def _dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", left, right)


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros_like(above), where=below > 1e-20)
