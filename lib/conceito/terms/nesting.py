"""Nested terms: which shorter terms a term holds, and how often each is held."""

from functools import cache
from itertools import combinations

import numpy as np

from conceito.terms.variants import Letters

# A term of n words has 2^n subsequences, so longer ones nest only what their first words hold.
_MAX_WORDS = 7


@cache
def _picks(length: int, size: int, gapped: bool) -> np.ndarray:
    """(picks, size) the ways to take `size` of `length` words, in order."""
    every = combinations(range(length), size)
    return np.array([pick for pick in every if gapped or pick[-1] - pick[0] == size - 1])


def nested_terms(
    words: Letters, linking: np.ndarray, offsets: np.ndarray, gapped: bool, noun: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each term's position and the id of something nested in it, ordered by term and with no pair twice.

    With `gapped`, words may be skipped: *campeão de torneio de tênis* nests *campeão de tênis*. Nothing
    nested starts or ends with a preposition, or lacks a `noun`.
    """
    noun = ~linking if noun is None else noun
    lengths = np.diff(offsets)
    holders, ids = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for length in np.unique(lengths):
        terms = np.flatnonzero(lengths == length)
        for size in range(1, min(length, _MAX_WORDS)):
            picks = _picks(min(length, _MAX_WORDS), size, gapped)
            picked = offsets[terms, None, None] + picks  # (terms, picks, size)
            fit = ~linking[picked[..., 0]] & ~linking[picked[..., -1]] & noun[picked].any(axis=2)
            start = np.arange(fit.sum()) * size
            holders.append(terms[np.nonzero(fit)[0]])
            ids.append(words[picked[fit].ravel()].joined(start, start + size))
    holder, nested = np.concatenate(holders), np.concatenate(ids)
    order = np.lexsort((nested, holder))
    holder, nested = holder[order], nested[order]
    first_time = (np.diff(holder, prepend=-1) != 0) | (np.diff(nested, prepend=-1) != 0)
    return holder[first_time], nested[first_time]
