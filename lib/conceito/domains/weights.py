"""What every method learns: each clue's evidence for each domain. A text's evidence is a sum of these."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceito.domains.reading import CLUES, LEMMA, PHRASE, Reading
from conceito.tables.domains import DOMAIN_WEIGHTS
from conceito.text.arrays import offsets_of, to_numpy

CELLS = 8_000_000  # the size of the largest array that has a column for each domain
_MOST_CLUES = 300_000
_LEAD_WORDS, _LEAD_COUNT = 20, 3  # a text's first words, often its title, count more


def most_clues(domains: int) -> int:
    return min(_MOST_CLUES, CELLS // max(domains, 1))


def best_positions(merit: np.ndarray, keys: np.ndarray, count: int) -> np.ndarray:
    """Where the `count` keys of most merit are, in the order of the keys."""
    best = np.lexsort((keys, -merit))[:count]
    return best[np.argsort(keys[best])]


def damped_counts(reading: Reading, columns: np.ndarray, width: int) -> sparse.csr_array:
    """(texts, width) 1 + log of how often each text has each clue. `columns` is (words, CLUES)."""
    counts = np.repeat(np.where(reading.position < _LEAD_WORDS, _LEAD_COUNT, 1).astype(np.float32), CLUES)
    shape = (len(reading.offsets) - 1, width)
    # Transposing twice sorts each row in linear time, which brings a clue's occurrences together.
    matrix = sparse.csr_array((counts, columns.ravel(), _pointers(reading.offsets)), shape).tocsc().tocsr()
    matrix.sum_duplicates()
    matrix.data = 1 + np.log(matrix.data)
    return matrix


@dataclass(frozen=True)
class Weights:
    keys: np.ndarray  # (clues,) int64
    values: np.ndarray  # (clues + 1, domains) float32; the last row is zero, for clues that are not known

    @staticmethod
    def of(keys: np.ndarray, values: np.ndarray) -> Weights:
        """A corpus with no domain at all keeps one empty column, so that every text has a likeliest."""
        padded = np.zeros((len(keys) + 1, max(values.shape[1], 1)), np.float32)
        padded[:-1, : values.shape[1]] = values
        return Weights(keys, padded)

    @staticmethod
    def from_table(table: pa.Table, domains: int) -> Weights:
        values = to_numpy(pc.list_flatten(table["weights"])).reshape(len(table), max(domains, 1))
        return Weights.of(to_numpy(table["key"]), values)

    def to_table(self) -> pa.Table:
        lists = pa.FixedSizeListArray.from_arrays(self.values[:-1].ravel(), self.values.shape[1])
        return DOMAIN_WEIGHTS.of({"key": self.keys, "weights": lists})

    def weigh(self, reading: Reading) -> Evidence:
        row = pc.index_in(reading.keys, pa.array(self.keys)).fill_null(len(self.keys))
        return Evidence(reading, to_numpy(row)[reading.clues], self.values)


@dataclass(frozen=True)
class Evidence:
    """A reading with its clues looked up."""

    reading: Reading
    rows: np.ndarray  # (words, CLUES) rows of `values`
    values: np.ndarray  # (clues + 1, domains)

    @property
    def domains(self) -> int:
        return self.values.shape[1]

    @cached_property
    def known(self) -> np.ndarray:
        """(words,) whether the word is, or opens, a term that was learnt. Other clues only support these."""
        found = self.rows < len(self.values) - 1
        return found[:, LEMMA] & self.reading.is_term[self.reading.clues[:, LEMMA]] | found[:, PHRASE]

    def of_words(self, words: np.ndarray) -> np.ndarray:
        """(words, domains)"""
        return self._sums(self.rows[words], offsets_of(np.ones(len(words), np.int64)))

    def of_stretches(self, offsets: np.ndarray) -> np.ndarray:
        """(stretches, domains) for consecutive stretches of words."""
        return self._sums(self.rows[offsets[0] : offsets[-1]], offsets - offsets[0])

    def of_texts(self) -> np.ndarray:
        """(texts, domains), where a repeated clue counts for less each time."""
        return damped_counts(self.reading, self.rows, len(self.values)) @ self.values

    def lead(self, words: np.ndarray, domain: np.ndarray) -> np.ndarray:
        """(words,) how much more each word says for its `domain` than for the average one."""
        rows = self.rows[words]
        return (self.values[rows, domain[:, None]] - self._average[rows]).sum(axis=1)

    @cached_property
    def _average(self) -> np.ndarray:
        # With one domain there is no other to compare it with.
        return self.values @ np.full(self.domains, (self.domains > 1) / self.domains, np.float32)

    def _sums(self, rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        parts = (np.ones(rows.size, np.float32), rows.ravel(), _pointers(offsets))
        return sparse.csr_array(parts, (len(offsets) - 1, len(self.values))) @ self.values


def _pointers(offsets: np.ndarray) -> np.ndarray:
    return (offsets * CLUES).astype(np.int32)
