"""Cosines between rows, without ever holding all of them."""

from typing import NamedTuple

import numpy as np

from conceito.text.vectors import chunks


class Neighbours(NamedTuple):
    row: np.ndarray  # (rows, count) each row's nearest others, nearest first
    similarity: np.ndarray  # (rows, count) their cosines


def cosines(rows: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The dot product of each pair of unit rows."""
    found = np.empty(len(one), np.float32)
    for chunk in chunks(len(one), rows.shape[1]):
        found[chunk] = np.einsum("ij,ij->i", rows[one[chunk]], rows[other[chunk]])
    return found


def nearest(rows: np.ndarray, count: int) -> Neighbours:
    """`count` for each row, or all the others if they are fewer."""
    count = max(min(count, len(rows) - 1), 0)
    found, similarity = np.empty((len(rows), count), int), np.empty((len(rows), count), np.float32)
    for chunk in chunks(len(rows), len(rows)):
        block = rows[chunk] @ rows.T
        each = np.arange(len(block))
        block[each, each + chunk.start] = -np.inf
        for rank in range(count):
            found[chunk, rank] = best = block.argmax(axis=1)
            similarity[chunk, rank] = block[each, best]
            block[each, best] = -np.inf
    return Neighbours(found, similarity)
