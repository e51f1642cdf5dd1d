"""Broader links from heads: a *cartão amarelo* is a *cartão*, but *Castelo Branco* is no *castelo*."""

from itertools import combinations

import numpy as np
import pyarrow as pa

from conceito.taxonomy.links import Link, links_of
from conceito.taxonomy.neighbours import cosines
from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors

# An idiom such as *mão de obra* is used unlike its head.
_IDIOM_SIMILARITY = 0.45
# Vectors from little text are all far apart, so only a share of the frequent phrases can be idioms.
_MOST_IDIOMS = 0.1
_LEAST_FREQUENCY = 10
_NAME_SIMILARITY = 0.65
# For a head that several names share, as *estádio* or *campeonato*.
_SERIAL_NAME_SIMILARITY = 0.5


def head_links(terms: pa.Table, vectors: Vectors) -> list[Link]:
    """From each term to the shorter ones with its head, if they are used alike."""
    child, parent = nested_pairs(terms)
    head, kind = to_numpy(terms["head_id"]), to_numpy(terms["kind"])
    headed = (head[child] == head[parent]) & _is_common_noun(terms)[parent] & (kind[child] != "adjective")
    child, parent = child[headed], parent[headed]
    similarity = cosines(vectors.close, child, parent)
    name = kind[child] == "name"
    judged = ~name & (to_numpy(terms["frequency"])[child] >= _LEAST_FREQUENCY)
    serial = np.bincount(parent, name)[parent] > 1
    least = np.select(
        [name & serial, name, judged],
        [_SERIAL_NAME_SIMILARITY, _NAME_SIMILARITY, _idiom_similarity(similarity[judged])],
        default=-np.inf,
    )
    kept = similarity >= least
    confidence = 0.6 + 0.35 * similarity[kept].clip(0, 1)
    return links_of(child[kept], parent[kept], confidence, ["same head"] * kept.sum())


def nested_pairs(terms: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of terms of which the second is a stretch of the first one's words."""
    row_of = {tuple(key.split()): row for row, key in enumerate(terms["term"].to_pylist())}
    pairs = {
        (row, shorter)
        for words, row in row_of.items()
        for start, end in combinations(range(len(words) + 1), 2)
        if (shorter := row_of.get(words[start:end], row)) != row
    }
    longer, shorter = np.array(sorted(pairs), int).reshape(-1, 2).T
    return longer, shorter


def _idiom_similarity(similarity: np.ndarray) -> float:
    """The cosine with its head below which a phrase is taken for an idiom."""
    literal = np.sort(similarity)[int(_MOST_IDIOMS * len(similarity)) :]
    return literal.min(initial=_IDIOM_SIMILARITY)


def _is_common_noun(terms: pa.Table) -> np.ndarray:
    """(terms,) a noun, or a name that is also written in lower case, as *Copa* is."""
    entries = zip(terms["kind"].to_pylist(), terms["forms"].to_pylist(), strict=True)
    return np.array(
        [kind == "noun" or (kind == "name" and any(map(str.islower, forms))) for kind, forms in entries], bool
    )
