"""CLUTO's I2 criterion, and the statistics that it reports for each cluster and member."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from conceito.text.vectors import Matrix, composites, dense, squared_lengths, unit

# Gains below this are float32 rounding, and moving for them could go round in circles.
NEGLIGIBLE = 1e-5


def comparable(matrix: Matrix, similarity: Literal["cosine", "correlation"]) -> Matrix:
    """Unit rows whose dot products are the similarity. Correlation centres each row, which makes it dense."""
    if similarity == "correlation":
        matrix = dense(matrix)
        matrix = matrix - matrix.mean(axis=1, keepdims=True)
    return unit(matrix)


def i2(rows: Matrix, group: np.ndarray) -> float:
    """The sum, over clusters, of the length of the sum of the cluster's rows."""
    return float(np.sqrt(squared_lengths(composites(rows, group))).sum(dtype=np.float64))


def growth(length: np.ndarray, dot: np.ndarray, square: np.ndarray) -> np.ndarray:
    """|D + x| − |D|, from |D|, D·x and x·x: what I2 gains when x joins D. Negate `dot` for leaving."""
    grown = dot + dot
    grown += square
    grown += length * length
    np.sqrt(np.abs(grown, out=grown), out=grown)
    grown -= length
    return grown


@dataclass(frozen=True)
class Statistics:
    """How tight and how distinct each cluster is, and how well each row sits in its own."""

    size: np.ndarray  # (clusters,)
    isim: np.ndarray  # (clusters,) mean similarity between members, self-similarity included
    esim: np.ndarray  # (clusters,) mean similarity of members to rows outside
    internal: np.ndarray  # (rows,) mean similarity to the other members; 1 for a row on its own
    z_internal: np.ndarray  # (rows,)
    z_external: np.ndarray  # (rows,)


def statistics(rows: np.ndarray, group: np.ndarray) -> Statistics:
    """CLUTO's statistics, for rows that are all in clusters 0..k-1."""
    rows = rows.astype(np.float64)
    sums = composites(rows, group)
    size = np.bincount(group)
    to_own = np.einsum("ij,ij->i", rows, sums[group])
    others = size[group] - 1
    internal = np.where(others > 0, (to_own - squared_lengths(rows)) / np.maximum(others, 1), 1)
    external = (rows @ sums.sum(axis=0) - to_own) / np.maximum(len(rows) - size[group], 1)
    return Statistics(
        size=size,
        isim=squared_lengths(sums) / size**2,
        esim=np.bincount(group, external) / size,
        internal=internal,
        z_internal=z_scores(internal, group),
        z_external=z_scores(external, group),
    )


def z_scores(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Each value's z-score within its group, by the sample deviation; 0 where a group has no spread."""
    size = np.bincount(group)
    centred = values - (np.bincount(group, values) / size)[group]
    deviation = np.sqrt(np.bincount(group, centred**2) / np.maximum(size - 1, 1))[group]
    return np.divide(centred, deviation, out=np.zeros(len(values)), where=deviation > NEGLIGIBLE)
