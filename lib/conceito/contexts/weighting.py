"""From counts to short dense rows: positive pointwise mutual information, then a truncated SVD."""

import numpy as np
from scipy import sparse

from conceito.text.vectors import unit

# Flattening the contexts' distribution stops the rarest from scoring highest (Levy, Goldberg and Dagan, 2015).
_SMOOTHING = 0.6
_POWER_STEPS = 3
_SPARE_DIMENSIONS = 16


def ppmi(counts: sparse.csr_array, smoothing: float = _SMOOTHING) -> sparse.csr_array:
    """max(0, log(P(context | term) / P(context))), with P(context) raised to `smoothing` and rescaled."""
    cells = counts.tocoo()
    context = counts.sum(axis=0) ** smoothing
    ratio = cells.data * context.sum() / (counts.sum(axis=1)[cells.row] * context[cells.col])
    kept = ratio > 1
    return sparse.csr_array((np.log(ratio[kept]), (cells.row[kept], cells.col[kept])), counts.shape)


def reduce(matrix: sparse.csr_array, dimensions: int, power: float = 0.5) -> np.ndarray:
    """(rows, dimensions at most) U·S^power of the SVD, by subspace iteration from a seeded start."""
    matrix = unit(matrix)
    transposed = matrix.T.tocsr()
    width = min(dimensions + _SPARE_DIMENSIONS, matrix.shape[0])
    image = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(_POWER_STEPS + 1):
        basis = np.linalg.qr(image)[0]
        image = matrix @ (transposed @ basis)
    # One more step comes free: the image spans a better subspace than the basis does (Nyström).
    squares, axes = np.linalg.eigh((basis.T @ image).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-4)[::-1][:dimensions]
    return (image @ (axes[:, kept] * squares[kept] ** (power / 2 - 1))).astype(np.float32)
