"""Turns the selected terms' matrix into vectors on the driver."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceito.config.concepts import ConceptSettings
from conceito.contexts.slots import Slot, slot_of, word_of
from conceito.contexts.weighting import ppmi, reduce
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors, chunks, dense, unit

_CLOSE_DIMENSIONS = 100
_TOPICAL_DIMENSIONS = (8, 64)
_LANDMARKS = 2000
_LOOSE_SLOTS = (Slot.SECOND_BEFORE, Slot.SECOND_AFTER, Slot.NOUN_BEFORE, Slot.NOUN_AFTER)
_LOOSE_TRUST = 0.6


def vectors_of(counts: pa.Table, terms: pa.Table, settings: ConceptSettings) -> Vectors:
    """The terms' vectors, from rows of term, context and count in any order."""
    matrix, contexts = _matrix(counts, len(terms))
    keys = terms["term"].combine_chunks()
    if settings.contexts == "sentence":
        close, subjects = unit(_cosines(matrix)), ppmi(matrix)
    else:
        close = reduce(_close_weights(matrix, contexts), _CLOSE_DIMENSIONS, 1, keys)
        subjects = _nearby_weights(matrix, contexts)
    # Few terms get few dimensions, or each document would be a subject of its own.
    dimensions = int(np.clip(0.9 * len(terms) ** 0.5, *_TOPICAL_DIMENSIONS))
    return Vectors(close, reduce(subjects, dimensions, 0.5, keys))


def _close_weights(matrix: sparse.csr_array, contexts: np.ndarray) -> sparse.csr_array:
    """(terms, close contexts that several terms share)."""
    slots = slot_of(contexts)
    # Among many terms, two often share a context by chance.
    shared = np.bincount(matrix.indices, minlength=len(contexts)) >= (3 if matrix.shape[0] > 100 else 2)
    used = shared & (slots != Slot.NEARBY_TERM)
    counts = matrix[:, used]
    # PPMI overrates what was seen only once.
    confidence = counts.log1p().power(0.4)
    trust = sparse.diags_array(np.where(np.isin(slots[used], _LOOSE_SLOTS), _LOOSE_TRUST, 1))
    return (ppmi(counts) * confidence) @ trust


def _nearby_weights(matrix: sparse.csr_array, contexts: np.ndarray) -> sparse.csr_array:
    """(terms, terms) how strongly two terms keep to the same passages."""
    nearby = slot_of(contexts) == Slot.NEARBY_TERM
    cells = matrix[:, nearby].tocoo()
    other = word_of(contexts[nearby])[cells.col]
    pairs = sparse.csr_array((cells.data, (cells.row, other)), (matrix.shape[0],) * 2)
    weights = ppmi(pairs + pairs.T)
    # As its own context, a term is like those it occurs with, and not only like those in the same company.
    return weights + sparse.diags_array(np.sqrt(weights.sum(axis=1)))


def _matrix(counts: pa.Table, terms: int) -> tuple[sparse.csr_array, np.ndarray]:
    """(terms, contexts) counts, and each column's context. Columns are sorted, so row order is lost."""
    encoded = pc.dictionary_encode(counts["context"].combine_chunks())
    contexts, column = np.unique(to_numpy(encoded.dictionary), return_inverse=True)
    cells = to_numpy(counts["term"]), column[to_numpy(encoded.indices)]
    return sparse.csr_array(
        (to_numpy(counts["count"]).astype(float), cells), (terms, len(contexts))
    ), contexts


def _cosines(counts: sparse.csr_array) -> np.ndarray:
    """The paper's term × term cosine matrix. With very many terms, only the best terms' columns."""
    rows = unit(counts)
    landmarks = sparse.csr_array(rows[:_LANDMARKS].T)
    cosines = np.empty((rows.shape[0], landmarks.shape[1]), np.float32)
    for chunk in chunks(*cosines.shape):
        cosines[chunk] = dense(rows[chunk] @ landmarks)
    return cosines
