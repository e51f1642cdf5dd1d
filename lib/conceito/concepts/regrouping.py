"""Splits and merges of whole clusters, which reach what moving one row at a time cannot."""

import numpy as np

from conceito.concepts.bisection import Split, apply_splits, bisect
from conceito.concepts.criterion import growth
from conceito.text.vectors import Matrix, chunks, composites, members_of, squared_lengths


def best_splits(rows: Matrix, group: np.ndarray, random: np.random.Generator) -> list[Split]:
    """A split of each cluster that has two rows or more, the greatest gain first."""
    splits = bisect(rows, [members for members in members_of(group) if len(members) > 1], random)
    return sorted(splits, key=lambda split: -split.gain)


def cheapest_merges(rows: Matrix, group: np.ndarray) -> list[tuple[float, int, int]]:
    """Pairs of clusters, none in two pairs, each after the I2 that merging it loses; the least loss first."""
    sums = composites(rows, group)
    squares = squared_lengths(sums)
    lengths = np.sqrt(squares)
    partner, loss = np.empty(len(sums), int), np.empty(len(sums))
    for chunk in chunks(len(sums), len(sums)):
        losses = lengths[chunk, None] - growth(lengths, sums[chunk] @ sums.T, squares[chunk, None])
        np.fill_diagonal(losses[:, chunk], np.inf)
        partner[chunk], loss[chunk] = losses.argmin(axis=1), losses.min(axis=1)
    merges = []
    taken: set[int] = set()
    for one in np.argsort(loss, kind="stable").tolist():
        pair = {one, int(partner[one])}
        if len(pair) == 2 and taken.isdisjoint(pair):
            merges.append((float(loss[one]), min(pair), max(pair)))
            taken |= pair
    return merges


def apply_merges(group: np.ndarray, merges: list[tuple[float, int, int]]) -> np.ndarray:
    """The clusters after these merges, numbered without gaps."""
    into = np.arange(group.max() + 1)
    for _, kept, merged in merges:
        into[merged] = kept
    return renumber(into[group])


def renumber(group: np.ndarray) -> np.ndarray:
    """The same clusters in the same order, numbered from 0 without gaps. -1 stays."""
    return np.where(group < 0, -1, np.searchsorted(np.unique(group[group >= 0]), group))


def resize(rows: Matrix, group: np.ndarray, k: int, random: np.random.Generator) -> np.ndarray:
    """Exactly k clusters, by the best splits or the cheapest merges. There must be k rows or more."""
    while (missing := k - group.max() - 1) > 0:
        splits = best_splits(rows, group, random)
        group = apply_splits(group, splits[: min(missing, _better_half(splits))])
    while (spare := group.max() + 1 - k) > 0:
        merges = cheapest_merges(rows, group)
        group = apply_merges(group, merges[: min(spare, _better_half(merges))])
    return group


def _better_half(options: list) -> int:
    """How many to take in one round. The rest compete again with what that round makes possible."""
    return (len(options) + 1) // 2
