"""Affinities by tfc·nfx: equation 3 of Chaer and Rocha, after Salton and Buckley (1988)."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from scipy import sparse

from conceito.domains.reading import LEMMA, PHRASE, Reading
from conceito.domains.weights import Weights, best_positions, most_clues
from conceito.tables.domains import DOMAIN_TERMS


def term_counts(reading: Reading) -> sparse.csr_array:
    """(texts, keys) tf."""
    clues = reading.clues[:, [LEMMA, PHRASE]]
    word, slot = np.nonzero(reading.is_term[clues])
    shape = (len(reading.offsets) - 1, len(reading.keys))
    return sparse.csr_array((np.ones(len(word)), (reading.text[word], clues[word, slot])), shape)


def document_frequencies(counts: sparse.csr_array) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def tfc(counts: sparse.csr_array, frequencies: np.ndarray, documents: int) -> sparse.csr_array:
    """Equation 3: tf · log(N / n), divided by the length of the text's vector."""
    return unit_rows(scale_columns(counts, np.log(max(documents, 1) / np.maximum(frequencies, 1))))


def scale_columns(matrix: sparse.csr_array, scales: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array(
        (matrix.data * scales[matrix.indices], matrix.indices, matrix.indptr), matrix.shape
    )


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2) @ np.ones(matrix.shape[1], matrix.dtype))
    divisors = np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
    return sparse.csr_array((matrix.data / divisors, matrix.indices, matrix.indptr), matrix.shape)


def affinities(reading: Reading, members: sparse.csr_array) -> sparse.csr_array:
    """(domains, keys) each domain's sum of its texts' vectors, at unit length. No key may be repeated."""
    counts = term_counts(reading)
    return unit_rows((members.T @ tfc(counts, document_frequencies(counts), counts.shape[0])).tocsr())


def as_weights(matrix: sparse.csr_array, keys: np.ndarray) -> Weights:
    """A (domains, keys) matrix of affinities, without the weakest terms if there are too many."""
    totals = matrix.sum(axis=0)
    kept = best_positions(totals, keys, min(int(np.count_nonzero(totals)), most_clues(matrix.shape[0])))
    return Weights.of(keys[kept], matrix[:, kept].T.toarray())


def as_table(matrix: sparse.csr_array, domains: Sequence[str], terms: pa.Array) -> pa.Table:
    """A (domains, terms) matrix of affinities as `domain_terms`, each domain's strongest first."""
    cells = matrix.tocoo()
    cells.eliminate_zeros()
    names = pa.array(domains, pa.string()).take(cells.row)
    table = DOMAIN_TERMS.of({"domain": names, "term": terms.take(cells.col), "affinity": cells.data})
    return table.sort_by([("domain", "ascending"), ("affinity", "descending"), ("term", "ascending")])


def train_tfc(reading: Reading, members: sparse.csr_array) -> Weights:
    return as_weights(affinities(reading, members), reading.keys)
