"""Broader links from heads: a *cartão amarelo* is a *cartão*."""

from itertools import combinations

import numpy as np
import pyarrow as pa

from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import cosines
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors

_LEAST_SIMILARITY = 0.3


def head_links(terms: pa.Table, vectors: Vectors) -> list[Link]:
    child, parent = shorter_terms(terms)
    kind = to_numpy(terms["kind"])
    similarity = cosines(vectors.close, child, parent)
    kept = (kind[child] == "noun") & (kind[parent] == "noun") & (similarity >= _LEAST_SIMILARITY)
    confidence = 0.6 + 0.35 * similarity[kept]
    return links_of(child[kept], parent[kept], confidence, ["same head"] * kept.sum())


def shorter_terms(terms: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of terms with one head, where the second is a stretch of the first one's words."""
    words = [tuple(key.split()) for key in terms["term"].to_pylist()]
    heads = terms["head_id"].to_pylist()
    row_of = {entry: row for row, entry in enumerate(zip(heads, words, strict=True))}
    pairs = [
        (row, shorter)
        for (head, key), row in row_of.items()
        for start, end in combinations(range(len(key) + 1), 2)
        if (shorter := row_of.get((head, key[start:end]), row)) != row
    ]
    child, parent = np.array(pairs, int).reshape(-1, 2).T
    return child, parent
