"""Terms as vectors, and the arithmetic that every stage does on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa
from scipy import sparse

from conceito.text.arrays import hash_strings, mix

Matrix: TypeAlias = np.ndarray | sparse.csr_array

_CELLS_PER_CHUNK = 2**18


@dataclass(frozen=True)
class Vectors:
    """A float32 unit row for each selected term, or zeros for a term that has no context."""

    close: np.ndarray  # (terms, d) near for like things: goleiro, zagueiro
    topical: np.ndarray  # (terms, d) near for things on one subject: piloto, pista


def dense(matrix: Matrix) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def squared_lengths(rows: Matrix) -> np.ndarray:
    if isinstance(rows, np.ndarray):
        return np.einsum("ij,ij->i", rows, rows)
    return (rows * rows).sum(axis=1)


def unit(rows: Matrix) -> Matrix:
    """The rows scaled to length 1, as float32. A row of zeros stays so."""
    lengths = np.sqrt(squared_lengths(rows))
    scale = np.divide(1, lengths, out=np.zeros(len(lengths)), where=lengths > 0)
    return (sparse.diags_array(scale) @ rows).astype(np.float32)


def random_rows(strings: pa.StringArray, dimensions: int) -> np.ndarray:
    """A random unit row for each string, always the same for the same string."""
    bits = mix(hash_strings(strings)[:, None] + np.arange(dimensions, dtype=np.uint64))
    return unit(bits.view(np.int64) / 2**63)


def composites(rows: Matrix, group: np.ndarray, groups: int | None = None) -> np.ndarray:
    """(groups, d) the sum of each group's rows. Rows in group -1 are left out."""
    placed = np.flatnonzero(group >= 0)
    shape = (group.max(initial=-1) + 1 if groups is None else groups, len(group))
    return dense(sparse.csr_array((np.ones(len(placed), rows.dtype), (group[placed], placed)), shape) @ rows)


def members_of(group: np.ndarray) -> list[np.ndarray]:
    """The rows in each group, in order. Rows in group -1 are left out."""
    ends = np.cumsum(np.bincount(group + 1, minlength=1))
    return np.split(np.argsort(group, kind="stable"), ends[:-1])[1:]


def chunks(rows: int, columns: int) -> Iterator[slice]:
    """Slices of rows, so that a rows × columns product is only ever held a small piece at a time."""
    step = max(64, _CELLS_PER_CHUNK // max(columns, 1))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))
