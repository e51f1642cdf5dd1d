"""Broader links from patterns. Most single matches are wrong, so counts and vectors must back them."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from conceito.taxonomy.evidence import Evidence, cells
from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import Neighbours, cosines
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors

_LEAST_SUPPORT = 2
# What each like term with the same parent adds, in documents, and how many of them count.
_KIN_WEIGHT = 0.35
_MOST_KIN = 4
_SHARE_OF_BEST = 0.4
_LEAST_SIMILARITY = 0.4
# A name has few contexts in common with any common noun.
_LEAST_NAME_SIMILARITY = 0.2


def pattern_links(
    terms: pa.Table, vectors: Vectors, neighbours: Neighbours, group: np.ndarray, evidence: Evidence
) -> list[Link]:
    """From each term to the nouns that the text says it is a kind or an instance of."""
    kind = to_numpy(terms["kind"])
    seen = evidence.is_a.tocoo()
    fit = (kind[seen.col] == "noun") & (kind[seen.row] != "adjective")
    child, parent, count = seen.row[fit], seen.col[fit], seen.data[fit]

    # Things that are listed together, or said to be each other, are on one level.
    against = cells(evidence.is_a, parent, child) + cells(evidence.coordinated, child, parent) / 2
    kin = np.minimum(_kin(child, parent, neighbours, group), _MOST_KIN)
    support = count - against + _KIN_WEIGHT * kin
    best = np.zeros(len(terms))
    np.maximum.at(best, child, count)
    children = np.bincount(parent, minlength=len(terms))
    similarity = cosines(vectors.close, child, parent)
    kept = (
        (support >= _LEAST_SUPPORT)
        & (count > against)
        & (count >= _SHARE_OF_BEST * best[child])
        & (children[parent] > children[child])
        & (similarity >= np.where(kind[child] == "name", _LEAST_NAME_SIMILARITY, _LEAST_SIMILARITY))
    )
    child, parent, support = child[kept], parent[kept], support[kept]
    return links_of(child, parent, 0.95 * support / (support + 1.5), evidence.quote_is_a(child, parent))


def _kin(child: np.ndarray, parent: np.ndarray, neighbours: Neighbours, group: np.ndarray) -> np.ndarray:
    """For each pair, how many of the child's neighbours, or of its concept, were seen with that parent."""
    terms = len(group)
    seen = sparse.csr_array((np.ones(len(child)), (child, parent)), (terms, terms))
    near = sum(cells(seen, column[child], parent) for column in neighbours.row.T)
    _, family, size = np.unique(group[child].astype(np.int64) * terms + parent, False, True, True)
    return np.maximum(near, np.where(group[child] >= 0, size[family] - 1, 0))
