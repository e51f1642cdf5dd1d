"""Broader links from patterns, where counts and vectors back them."""

import pyarrow as pa

from conceito.taxonomy.evidence import Evidence, cells
from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import cosines
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors


def pattern_links(terms: pa.Table, vectors: Vectors, evidence: Evidence) -> list[Link]:
    seen = evidence.is_a.tocoo()
    child, parent, count = seen.row, seen.col, seen.data
    kind = to_numpy(terms["kind"])
    kept = (count >= 2) & (count > 3 * cells(evidence.is_a, parent, child)) & (kind[parent] == "noun")
    kept &= (cosines(vectors.close, child, parent) > 0.3) & (count > 0.2 * evidence.is_a.sum(axis=1)[child])
    child, parent, count = child[kept], parent[kept], count[kept]
    return links_of(child, parent, 0.95 * count / (count + 2), evidence.quote_is_a(child, parent))
