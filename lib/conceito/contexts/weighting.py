"""From counts to short dense rows: positive pointwise mutual information, then a truncated SVD."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from conceito.text.vectors import random_rows, unit

# Flattening the contexts' distribution keeps the rarest from scoring highest (Levy and others, 2015).
_SMOOTHING = 0.85
_POWER_STEPS = 4
_SPARE_DIMENSIONS = 16
# A squared singular value below this is float32 rounding.
_NULL = 1e-4


def ppmi(counts: sparse.csr_array, smoothing: float = _SMOOTHING) -> sparse.csr_array:
    """max(0, log(P(context | term) / P(context))), with P(context) raised to `smoothing` and rescaled."""
    cells = counts.tocoo()
    context = counts.sum(axis=0) ** smoothing
    ratio = cells.data * context.sum() / (counts.sum(axis=1)[cells.row] * context[cells.col])
    kept = ratio > 1
    return sparse.csr_array((np.log(ratio[kept]), (cells.row[kept], cells.col[kept])), counts.shape)


def reduce(matrix: sparse.csr_array, dimensions: int, power: float, keys: pa.StringArray) -> np.ndarray:
    """Unit rows of U·S^power, from a truncated SVD by subspace iteration.

    The random start comes from each row's key, so a refresh with other terms makes nearly the same error.
    """
    matrix = unit(matrix)
    transposed = matrix.T.tocsr()
    image = random_rows(keys, dimensions + _SPARE_DIMENSIONS)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(image)[0]
        image = matrix @ (transposed @ basis)
    # The last image spans a better subspace than its basis does, at no further cost (Nyström's method).
    squares, axes = np.linalg.eigh((basis.T @ image).astype(np.float64))
    kept = np.flatnonzero(squares > _NULL)[::-1][:dimensions]
    return unit(image @ (axes[:, kept] * squares[kept] ** (power / 2 - 1)))
