"""Terms whose vectors lie around known centres."""

import numpy as np

from conceito.text.vectors import Vectors, unit
from tests.contexts.tagged import terms_of


def planted(truth, noise=0.5, seed=0, **columns):
    """Terms and vectors, for each term's true group."""
    scatter = unit(np.random.default_rng(seed).normal(size=(len(truth), 100)))
    rows = unit(np.eye(100)[truth] + noise * scatter)
    return terms_of([f"t{row}" for row in range(len(truth))], **columns), Vectors(rows, rows)


def partition(group):
    return {frozenset(np.flatnonzero(group == number).tolist()) for number in set(group) - {-1}}
