"""What curation asks of the concepts, and how clustering obeys it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from conceito.concepts.criterion import growth
from conceito.errors import UserError
from conceito.text.vectors import composites, squared_lengths


@dataclass(frozen=True)
class Constraints:
    """Terms are rows of the selected terms. A term in `together` or `names` is always given a concept."""

    together: Sequence[Sequence[int]] = ()  # each list must share a concept
    apart: Sequence[tuple[int, int]] = ()  # each pair must not
    names: Sequence[tuple[int, str]] = ()  # a term, and a label for its concept; of two the later holds

    def pinned(self, terms: int) -> np.ndarray:
        """(terms,) whether a term must have a concept."""
        return np.isin(
            np.arange(terms), [*dict(self.names), *(row for rows in self.together for row in rows)]
        )

    def bundles(self, terms: int) -> np.ndarray:
        """(terms,) a number shared by the terms that must stay together, which are clustered as one row."""
        links = np.array([(rows[0], row) for rows in self.together for row in rows], int).reshape(-1, 2)
        graph = sparse.csr_array((np.ones(len(links)), tuple(links.T)), (terms, terms))
        return connected_components(graph, directed=False)[1]


def keep_apart(rows: np.ndarray, group: np.ndarray, pairs: np.ndarray, may_open: bool) -> np.ndarray:
    """The clusters with the two rows of each pair in different ones, by the move that costs I2 least.

    Where every cluster holds an opponent a new one is opened, if that is allowed.
    """
    group = group.copy()
    for pair in pairs:
        if group[pair[0]] != group[pair[1]]:
            continue
        sums = composites(rows, group, group.max() + 1 + may_open)
        lengths, dots, squares = (
            np.sqrt(squared_lengths(sums)),
            rows[pair] @ sums.T,
            squared_lengths(rows[pair]),
        )
        own = group[pair[0]]
        gains = (
            growth(lengths, dots, squares[:, None]) + growth(lengths[own], -dots[:, own], squares)[:, None]
        )
        if may_open:
            # Standing alone always has the best I2, so it must be the last resort.
            gains[:, -1] = np.finfo(gains.dtype).min
        for options, row in zip(gains, pair, strict=True):
            options[group[pairs[(pairs == row).any(axis=1)]]] = -np.inf
        if np.isneginf(gains).all():
            raise UserError(
                "The curation file separates more terms than there are concepts. Raise concepts.k."
            )
        mover, target = np.unravel_index(gains.argmax(), gains.shape)
        group[pair[mover]] = target
    return group
