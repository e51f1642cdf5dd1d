"""The sweep behind the paper's Figure 1: how alike the terms are that each threshold factor would keep."""

import numpy as np
import pyarrow as pa

from conceito.tables.terms import FACTOR_SWEEP
from conceito.text.vectors import Vectors

_STEPS = 12
_FEWEST_TERMS = 10


def factor_sweep(terms: pa.Table, vectors: Vectors, deviations: np.ndarray) -> pa.Table:
    """From the run's own cut upwards. `deviations` is each term's standing above the candidates' mean."""
    known = vectors.close.any(axis=1)
    if known.sum() < 2:
        return FACTOR_SWEEP.of_rows([])
    rows, standing = vectors.close[known], deviations[known]
    # Standings have a long tail, so the factors are those that thin the terms out by equal ratios.
    kept = np.geomspace(len(rows), min(_FEWEST_TERMS, len(rows)), _STEPS).round().astype(int)
    factors = np.unique([deviations.min(), *np.sort(standing)[-kept[1:]]])
    passing = [standing >= factor for factor in factors]
    return FACTOR_SWEEP.of(
        {
            "factor": factors,
            "terms": [passed.sum() for passed in passing],
            "similarity": [mean_cosine(rows[passed]) for passed in passing],
            "chosen": factors == factors[0],
        }
    )


def mean_cosine(rows: np.ndarray) -> float:
    """The mean over all pairs of different unit rows."""
    total = rows.sum(axis=0, dtype=np.float64)
    return float((total @ total - len(rows)) / (len(rows) * (len(rows) - 1)))
