"""CLUTO's `rbr`, repeated bisection with k-way refinement, and then rounds of splitting and merging."""

import numpy as np

from conceito.concepts.bisection import Split, apply_splits, repeated_bisection
from conceito.concepts.criterion import i2
from conceito.concepts.refinement import best_to_join, refine
from conceito.concepts.regrouping import apply_merges, best_splits, cheapest_merges, renumber, resize
from conceito.text.vectors import Matrix, composites

# Each round opens this many extra clusters, as a share of k, and then merges as many away.
_EXTRA_SHARES = (0.5, 0.3, 0.2)
_PASSES_WHILE_OPEN = 3

# A refresh changes what was settled only for a clear gain in I2: to move a row, to merge two clusters,
# or to trade a merge for a split.
_TOLL = 0.03
_MERGE_MARGIN = 0.4
_TRADE_MARGIN = 0.2
_SETTLING_ROUNDS = 8


def cluster(rows: Matrix, k: int, start: np.ndarray | None = None, seed: int = 0) -> np.ndarray:
    """(rows,) a cluster from 0 to k − 1 for each row, none empty, chosen to maximise I2.

    Rows are float32, sparse or dense, and at least k; a longer row counts for more. `start` gives each row
    its earlier cluster, or -1, and the result then stays near it.
    """
    random = np.random.default_rng(seed)
    if start is None or not _worth_keeping(start):
        return _improve(rows, _from_splits(rows, repeated_bisection(rows, k, random)), random)
    group, toll = _resume(rows, start)
    group = resize(rows, group, k, random)
    splits, merges = best_splits(rows, group, random), cheapest_merges(rows, group)
    trades = sum(
        split.gain > loss * (1 + _TRADE_MARGIN) for split, (loss, _, _) in zip(splits, merges, strict=False)
    )
    return refine(rows, resize(rows, apply_splits(group, splits[:trades]), k, random), toll)


def cluster_at_price(rows: Matrix, price: float, start: np.ndarray | None = None) -> np.ndarray:
    """Like `cluster`, but maximising I2 − price × k: as many clusters as each add `price` to I2."""
    random = np.random.default_rng(0)
    if start is None or not _worth_keeping(start):
        splits = repeated_bisection(rows, rows.shape[0], random, least_gain=price)
        group, toll = _improve(rows, _from_splits(rows, splits), random), np.zeros(rows.shape[0])
    else:
        group, toll = _resume(rows, start)
    for _ in range(_SETTLING_ROUNDS):
        splits = [split for split in best_splits(rows, group, random) if split.gain > price]
        group = apply_splits(group, splits)
        merges = [merge for merge in cheapest_merges(rows, group) if merge[0] < price * (1 - _MERGE_MARGIN)]
        group = refine(rows, apply_merges(group, merges), toll)
        if len(splits) + len(merges) <= 0.02 * group.max():
            break
    return group


def _from_splits(rows: Matrix, splits: list[Split]) -> np.ndarray:
    return apply_splits(np.zeros(rows.shape[0], int), splits)


def _improve(rows: Matrix, group: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """As many clusters, with an I2 that is no lower. Merging undoes the early cuts that proved wrong."""
    k = group.max() + 1
    group = refine(rows, group)
    for share in _EXTRA_SHARES:
        opened = resize(rows, group, min(len(group), k + int(np.ceil(share * k))), random)
        closed = resize(rows, refine(rows, opened, passes=_PASSES_WHILE_OPEN), k, random)
        group = max(group, refine(rows, closed), key=lambda candidate: i2(rows, candidate))
    return group


def _worth_keeping(start: np.ndarray) -> bool:
    """Where nearly all rows are new, the old clusters would only be in the way."""
    return bool(np.mean(start >= 0) >= 0.25)


def _resume(rows: Matrix, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The earlier clusters with the new rows in them, and what each row must gain to move."""
    group, new = renumber(start), np.flatnonzero(start < 0)
    sums = composites(rows, group)
    group[new] = best_to_join(rows[new], group[new], sums, np.arange(len(sums)))[0]
    toll = np.where(start < 0, 0, _TOLL)
    return refine(rows, group, toll), toll
