"""Related terms: those that are alike and on one subject, or that the text lists together."""

import numpy as np
from scipy import sparse

from conceito.taxonomy.evidence import Evidence, in_documents
from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import cosines, nearest
from conceito.text.vectors import Vectors

_NEIGHBOURS = 4
_LEAST_SIMILARITY = 0.58
_LEAST_LISTS = 3
_MOST_CONFIDENCE = 0.95


def related_links(vectors: Vectors, evidence: Evidence) -> list[Link]:
    # The dot product of two of these rows is the mean of the two cosines.
    rows = np.hstack([vectors.close, vectors.topical]) * np.float32(0.5**0.5)
    return _nearest(rows) + _listed(rows, evidence)


def _nearest(rows: np.ndarray) -> list[Link]:
    near, similarity = nearest(rows, _NEIGHBOURS)
    one, rank = np.nonzero(similarity >= _LEAST_SIMILARITY)
    ends = np.sort([one, near[one, rank]], axis=0)
    return links_of(
        ends[0], ends[1], _MOST_CONFIDENCE * similarity[one, rank], ["similar contexts"] * len(one)
    )


def _listed(rows: np.ndarray, evidence: Evidence) -> list[Link]:
    """Lists close part of the gap between a pair's similarity and 1."""
    pairs = sparse.triu(evidence.coordinated, 1).tocoo()
    often = pairs.data >= _LEAST_LISTS
    one, other, lists = pairs.row[often], pairs.col[often], pairs.data[often]
    similarity = 1 - (1 - cosines(rows, one, other)) * (1 - 0.5 * lists / (lists + 10))
    kept = similarity >= _LEAST_SIMILARITY
    reasons = [f"listed together {in_documents(count)}" for count in lists[kept]]
    return links_of(one[kept], other[kept], _MOST_CONFIDENCE * similarity[kept], reasons)
