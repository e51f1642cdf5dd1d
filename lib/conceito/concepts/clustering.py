"""CLUTO's `rbr`, repeated bisection with k-way refinement, and then rounds of splitting and merging."""

import numpy as np

from conceito.concepts.bisection import apply_splits, repeated_bisection
from conceito.concepts.criterion import i2
from conceito.concepts.refinement import refine
from conceito.concepts.regrouping import resize
from conceito.text.vectors import Matrix

# Each round opens this many extra clusters, as a share of k, and then merges as many away.
_EXTRA_SHARES = (0.5, 0.3, 0.2)
_PASSES_WHILE_OPEN = 3


def cluster(rows: Matrix, k: int, seed: int = 0) -> np.ndarray:
    """(rows,) a cluster from 0 to k − 1 for each row, none empty, chosen to maximise I2.

    Rows are float32, sparse or dense, and at least k. A longer row counts for more.
    """
    random = np.random.default_rng(seed)
    group = apply_splits(np.zeros(rows.shape[0], int), repeated_bisection(rows, k, random))
    return improve(rows, group, random)


def improve(rows: Matrix, group: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """As many clusters, with an I2 that is no lower. Merging undoes the early cuts that proved wrong."""
    k = group.max() + 1
    group = refine(rows, group)
    for share in _EXTRA_SHARES:
        opened = resize(rows, group, min(len(group), k + int(np.ceil(share * k))), random)
        closed = resize(rows, refine(rows, opened, passes=_PASSES_WHILE_OPEN), k, random)
        group = max(group, refine(rows, closed), key=lambda candidate: i2(rows, candidate))
    return group
