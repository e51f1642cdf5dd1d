"""Sums the context counts in Spark, and turns the selected terms' matrix into vectors on the driver."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from scipy import sparse

from conceito.config.concepts import ConceptSettings
from conceito.contexts.counting import check_size
from conceito.contexts.slots import Slot, slot_of, word_of
from conceito.contexts.weighting import ppmi, reduce
from conceito.spark.frames import collect
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors, chunks, dense, unit

_CLOSE_DIMENSIONS = 100
_TOPICAL_DIMENSIONS = 48
_LANDMARKS = 2000
_LOOSE_SLOTS = (Slot.SECOND_BEFORE, Slot.SECOND_AFTER, Slot.NOUN_BEFORE, Slot.NOUN_AFTER)
_LOOSE_TRUST = 0.6


def collect_vectors(rows: DataFrame, terms: pa.Table, settings: ConceptSettings) -> Vectors:
    """The terms' vectors, from the rows of `context_tally`."""
    check_size(terms, settings)
    counts = collect(rows.groupBy("term", "context").agg(F.sum("count").alias("count")))
    return vectors_of(counts, terms, settings)


def vectors_of(counts: pa.Table, terms: pa.Table, settings: ConceptSettings) -> Vectors:
    """The terms' vectors, from rows of term, context and count in any order."""
    matrix, contexts = _matrix(counts, len(terms))
    if settings.contexts == "sentence":
        return Vectors(unit(_cosines(matrix)), unit(reduce(ppmi(matrix), _TOPICAL_DIMENSIONS)))
    slots = slot_of(contexts)
    nearby = slots == Slot.NEARBY_TERM
    shared = ~nearby & (np.bincount(matrix.indices, minlength=len(contexts)) >= _sharers(len(terms)))
    return Vectors(
        _close(matrix[:, shared], slots[shared]), _topical(matrix[:, nearby], word_of(contexts[nearby]))
    )


def _sharers(terms: int) -> int:
    """How many terms must share a context. Among many terms, two often share one by chance."""
    return 3 if terms > 100 else 2


def _close(counts: sparse.csr_array, slots: np.ndarray) -> np.ndarray:
    # PPMI overrates what was seen only once.
    confidence = counts.log1p().power(0.4)
    trust = sparse.diags_array(np.where(np.isin(slots, _LOOSE_SLOTS), _LOOSE_TRUST, 1))
    return unit(reduce(ppmi(counts) * confidence @ trust, _CLOSE_DIMENSIONS, power=1))


def _topical(counts: sparse.csr_array, other: np.ndarray) -> np.ndarray:
    """From the counts of nearby terms, where column c is about the term `other[c]`."""
    cells = counts.tocoo()
    pairs = sparse.csr_array((cells.data, (cells.row, other[cells.col])), (counts.shape[0],) * 2)
    weights = ppmi(pairs + pairs.T)
    # Being its own context makes a term like those it occurs with, not only like those in the same company.
    return unit(reduce(weights + sparse.diags_array(np.sqrt(weights.sum(axis=1))), _TOPICAL_DIMENSIONS))


def _matrix(counts: pa.Table, terms: int) -> tuple[sparse.csr_array, np.ndarray]:
    """(terms, contexts) counts, and each column's context. Columns are sorted, whatever order rows came in."""
    encoded = pc.dictionary_encode(counts["context"].combine_chunks())
    contexts, column = np.unique(to_numpy(encoded.dictionary), return_inverse=True)
    cells = to_numpy(counts["term"]), column[to_numpy(encoded.indices)]
    return sparse.csr_array(
        (to_numpy(counts["count"]).astype(float), cells), (terms, len(contexts))
    ), contexts


def _cosines(counts: sparse.csr_array) -> np.ndarray:
    """The paper's term × term cosine matrix. With very many terms, only the best terms' columns."""
    rows = unit(counts)
    landmarks = rows[:_LANDMARKS].T.tocsr()
    cosines = np.empty((rows.shape[0], landmarks.shape[1]), np.float32)
    for chunk in chunks(*cosines.shape):
        cosines[chunk] = dense(rows[chunk] @ landmarks)
    return cosines
