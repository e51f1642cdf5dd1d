"""Which terms fit their cluster too badly to be called members of a concept."""

import numpy as np

from conceito.concepts.regrouping import renumber
from conceito.text.vectors import composites

# How much of a similarity is put down to chance when it rests on one other member, or on one mention.
_CHANCE_OF_A_PAIR = 0.18
_CHANCE_OF_A_MENTION = 0.15
_GOOD_FIT, _WORST_SHARE = 0.6, 0.17
_BAD_FIT, _MOST_LEFT_OUT = 0.42, 0.5
# The lead of a term that had a concept over one that had none, so that terms at the bar do not flicker.
_LEAD = 0.07
# A refresh tries every unplaced term again. They count this little, or they would unseat settled members.
_NEWCOMER = 0.2


def without_misfits(
    group: np.ndarray, fits: np.ndarray, settled: np.ndarray, pinned: np.ndarray, keep_k: bool
) -> np.ndarray:
    """The groups with -1 for the worst-fitting share of the terms, unless even those fit well.

    With `keep_k` each group keeps its best two. Without it, bad fits go too, and so does a term left alone.
    """
    fits = fits + _LEAD * (settled - settled.mean())
    bar = min(np.quantile(fits, _WORST_SHARE), _GOOD_FIT)
    if keep_k:
        return np.where(pinned | (fits >= bar) | (_rank_in_group(fits, group) < 2), group, -1)
    bar = max(bar, min(np.quantile(fits, _MOST_LEFT_OUT, method="lower"), _BAD_FIT))
    group = np.where(pinned | (fits >= bar), group, -1)
    return renumber(np.where(pinned | (_others(group) > 0), group, -1))


def fit(rows: np.ndarray, group: np.ndarray, frequency: np.ndarray, settled: np.ndarray) -> np.ndarray:
    """(terms,) the mean similarity to the other members, less what chance explains; -1 if there are none."""
    others = _others(group)
    plain = _mean_similarity(rows, group, np.ones(len(group)))
    # Members count as far as they fit themselves, so that one stray does not drag the rest out with it.
    similarity = _mean_similarity(rows, group, np.maximum(plain, 0.01) * np.where(settled, 1, _NEWCOMER))
    chance = _CHANCE_OF_A_PAIR / np.maximum(others, 1) + _CHANCE_OF_A_MENTION / np.maximum(frequency, 1)
    return np.where(others > 0, similarity - chance, -1)


def _mean_similarity(rows: np.ndarray, group: np.ndarray, weight: np.ndarray) -> np.ndarray:
    weighted = rows * weight[:, None]
    total = np.einsum("ij,ij->i", rows, composites(weighted, group)[group] - weighted)
    weight_of_others = np.bincount(group + 1, weight)[group + 1] - weight
    return np.divide(total, weight_of_others, out=np.zeros(len(group)), where=_others(group) > 0)


def _others(group: np.ndarray) -> np.ndarray:
    return np.where(group >= 0, np.bincount(group + 1)[group + 1] - 1, 0)


def _rank_in_group(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    order = np.lexsort((-values, group))
    rank = np.empty(len(group), int)
    rank[order] = np.arange(len(group)) - np.searchsorted(group[order], group[order])
    return rank
