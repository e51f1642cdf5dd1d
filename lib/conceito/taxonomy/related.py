"""Related terms: those that are both alike and on one subject."""

import numpy as np

from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import nearest
from conceito.text.vectors import Vectors

_NEIGHBOURS = 4
_LEAST_SIMILARITY = 0.5


def related_links(vectors: Vectors) -> list[Link]:
    found, similarity = nearest(
        np.hstack([vectors.close, vectors.topical]) * np.float32(0.5**0.5), _NEIGHBOURS
    )
    source, rank = np.nonzero(similarity >= _LEAST_SIMILARITY)
    return links_of(source, found[source, rank], similarity[source, rank], ["similar contexts"] * len(source))
