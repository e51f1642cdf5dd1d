"""Themes: concepts grouped by their subject, and named by their most telling terms."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from conceito.text.arrays import to_numpy
from conceito.text.vectors import Vectors, composites, members_of, unit

Cluster = Callable[[np.ndarray, int, np.ndarray | None], np.ndarray]

_MOST_THEMES = 30
_TERMS_IN_LABEL = 3
# The number of themes follows the number of concepts only once it is out by this share.
_SLACK = 0.25


def find_themes(
    terms: pa.Table, vectors: Vectors, group: np.ndarray, cluster: Cluster, start: np.ndarray | None = None
) -> tuple[np.ndarray, list[str]]:
    """Each group's theme, from 0, and each theme's label.

    `cluster(rows, k, start)` does the grouping. `start` gives each group its theme in the last run, or -1.
    """
    sums = composites(vectors.topical, group)
    if not len(sums):
        return np.empty(0, int), []
    # A concept whose members share no subject has a short row, and so has little say.
    rows = (sums / np.sqrt(np.bincount(group[group >= 0]))[:, None]).astype(np.float32)
    theme = cluster(rows, _how_many(len(rows), start), start)
    theme_of_term = np.where(group >= 0, theme[group], -1)
    telling = _telling(terms, vectors.topical, theme_of_term)
    labels = terms["label"].to_pylist()
    ranked = (members[np.argsort(-telling[members], kind="stable")] for members in members_of(theme_of_term))
    return theme, [_label([labels[row] for row in members]) for members in ranked]


def _how_many(concepts: int, start: np.ndarray | None) -> int:
    wanted = min(round(0.8 * concepts**0.5), _MOST_THEMES)
    before = 0 if start is None else len(np.unique(start[start >= 0]))
    return before if abs(before - wanted) <= _SLACK * wanted else wanted


def _telling(terms: pa.Table, topical: np.ndarray, theme: np.ndarray) -> np.ndarray:
    """(terms,) high for a common noun that is central to its theme and widely used."""
    centrality = np.einsum("ij,ij->i", topical, unit(composites(topical, theme))[theme])
    noun = to_numpy(terms["kind"]) == "noun"
    return centrality * np.log1p(to_numpy(terms["document_frequency"])) * np.where(noun, 1, 0.7)


def _label(candidates: list[str]) -> str:
    """The first few candidates that repeat no word."""
    chosen: list[str] = []
    used: set[str] = set()
    for candidate in candidates:
        words = set(candidate.lower().split())
        if len(chosen) < _TERMS_IN_LABEL and used.isdisjoint(words):
            chosen.append(candidate)
            used |= words
    return ", ".join(chosen)
