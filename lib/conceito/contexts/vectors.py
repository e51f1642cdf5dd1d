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
    nearby = slot_of(contexts) == Slot.NEARBY_TERM
    pairs = matrix[:, nearby].tocoo()
    pairs = sparse.csr_array(
        (pairs.data, (pairs.row, word_of(contexts[nearby])[pairs.col])), (len(terms),) * 2
    )
    pairs = ppmi(pairs + pairs.T)
    # With itself as a context, a term is like those it occurs with, not only those that keep the same company.
    topical = unit(reduce(pairs + sparse.diags_array(np.sqrt(pairs.sum(axis=1))), _TOPICAL_DIMENSIONS))
    close = ppmi(matrix[:, ~nearby])
    shared = np.bincount(close.indices, minlength=close.shape[1]) > 1
    return Vectors(unit(reduce(close[:, shared], _CLOSE_DIMENSIONS)), topical)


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
