"""The counts of patterns between terms, as the driver sees them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceito.taxonomy.grammar import grammar_of
from conceito.text.arrays import to_numpy

# `pattern` is a position among the language's patterns, or COORDINATION. `left` and `right` are terms' rows.
EVIDENCE = pa.schema(
    [("pattern", pa.int32()), ("left", pa.int32()), ("right", pa.int32()), ("documents", pa.int64())]
)
COORDINATION = -1


class Evidence:
    """Sparse terms × terms matrices of counts of documents."""

    def __init__(self, counts: pa.Table, terms: pa.Table, language: str) -> None:
        self._labels: list[str] = terms["label"].to_pylist()
        self.grammar = grammar_of(language)
        self._patterns = self.grammar.patterns
        # Sorted, so that sums of weights do not depend on the order that the rows came in.
        counts = counts.sort_by([(name, "ascending") for name in EVIDENCE.names])
        pattern, left, right, documents = (to_numpy(counts[name]) for name in EVIDENCE.names)

        vague = to_numpy(pc.is_in(terms["term"], pa.array(self.grammar.vague.split())))
        usable = (pattern == COORDINATION) | ~(vague[left] | vague[right])

        def matrix(number: int) -> sparse.csr_array:
            rows = usable & (pattern == number)
            return sparse.csr_array((documents[rows], (left[rows], right[rows])), (len(terms),) * 2, float)

        listed = matrix(COORDINATION)
        self.coordinated = listed + listed.T
        self._counts = [
            matrix(number).T.tocsr() if pattern.means == "narrower" else matrix(number)
            for number, pattern in enumerate(self._patterns)
        ]
        self.is_a = self._weighted("broader", "narrower")  # [child, parent]
        called = self._weighted("synonym")
        self.also_called = called + called.T

    def quote_is_a(self, child: np.ndarray, parent: np.ndarray) -> list[str]:
        """For each pair, its commonest pattern written out, and in how many documents."""
        counts = np.array(
            [
                cells(counts, child, parent) * (pattern.means != "synonym")
                for pattern, counts in zip(self._patterns, self._counts, strict=True)
            ]
        )
        quotes = []
        for narrow, broad, best, documents in zip(
            child, parent, counts.argmax(0), counts.max(0), strict=True
        ):
            pattern = self._patterns[best]
            left, right = (broad, narrow) if pattern.means == "narrower" else (narrow, broad)
            phrase = pattern.reads.format(left=self._labels[left], right=self._labels[right])
            quotes.append(f"pattern “{phrase}” {in_documents(documents)}")
        return quotes

    def _weighted(self, *meanings: str) -> sparse.csr_array:
        total = sparse.csr_array(self.coordinated.shape)
        for pattern, counts in zip(self._patterns, self._counts, strict=True):
            if pattern.means in meanings:
                total = total + pattern.weight * counts
        return total


def cells(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The matrix at these places, which may be none."""
    return np.asarray(matrix[rows, columns]).ravel() if len(rows) else np.zeros(0)


def in_documents(count: float) -> str:
    return f"in {count:,.0f} document{'s' if count > 1 else ''}"
