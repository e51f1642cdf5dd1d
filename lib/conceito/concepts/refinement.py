"""k-way refinement: rows move between clusters, one at a time, wherever that raises I2."""

from math import sqrt

import numpy as np

from conceito.concepts.criterion import NEGLIGIBLE, growth
from conceito.text.vectors import Matrix, chunks, composites, dense, squared_lengths

_PASSES = 10


def refine(
    rows: Matrix, group: np.ndarray, toll: np.ndarray | float = 0, passes: int = _PASSES
) -> np.ndarray:
    """The clusters after every move that gains more than the row's `toll`. No cluster is emptied.

    Each pass finds the promising moves by matrix products, then checks and makes them in turn. Only the
    clusters that changed are looked at again.
    """
    group = group.copy()
    sums = composites(rows, group)
    squares = squared_lengths(rows)
    toll = np.broadcast_to(toll + NEGLIGIBLE, len(group))
    changed = np.arange(len(sums))
    target, joining = group.copy(), np.full(len(group), -np.inf)
    for _ in range(passes):
        rival, rival_joining = best_to_join(rows, group, sums, changed)
        replaced = (rival_joining > joining) | np.isin(target, changed)
        target[replaced], joining[replaced] = rival[replaced], rival_joining[replaced]
        gain = (
            joining
            - toll
            + growth(np.sqrt(squared_lengths(sums))[group], -_to_own(rows, group, sums), squares)
        )
        movers = np.argsort(-gain, kind="stable")[: np.count_nonzero(gain > 0)]
        changed = _move(rows, movers, target, toll, group, sums)
        if not len(changed):
            break
    return group


def best_to_join(
    rows: Matrix, group: np.ndarray, sums: np.ndarray, among: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the other cluster `among` these that it would lengthen most, and by how much."""
    columns = np.ascontiguousarray(sums[among].T)
    lengths = np.sqrt(squared_lengths(columns.T))
    squares = squared_lengths(rows)
    column_of = np.full(len(sums) + 1, -1)
    column_of[among] = np.arange(len(among))
    best, most = np.empty(len(group), int), np.empty(len(group), np.float32)
    for chunk in chunks(len(group), len(among)):
        gains = growth(lengths, rows[chunk] @ columns, squares[chunk, None])
        own = column_of[group[chunk]]
        gains[own >= 0, own[own >= 0]] = -np.inf
        best[chunk] = gains.argmax(axis=1)
        most[chunk] = gains[np.arange(len(gains)), best[chunk]]
    return among[best], most


def _to_own(rows: Matrix, group: np.ndarray, sums: np.ndarray) -> np.ndarray:
    """Each row's dot product with its cluster's sum."""
    if isinstance(rows, np.ndarray):
        return np.einsum("ij,ij->i", rows, sums[group])
    cells = rows.tocoo()
    return np.bincount(cells.row, cells.data * sums[group[cells.row], cells.col], len(group))


def _move(
    rows: Matrix,
    movers: np.ndarray,
    target: np.ndarray,
    toll: np.ndarray,
    group: np.ndarray,
    sums: np.ndarray,
) -> np.ndarray:
    """Make each move that still gains when its turn comes, in place. Gives the clusters that changed."""
    size = np.bincount(group).tolist()
    length = np.sqrt(squared_lengths(sums)).tolist()
    changed = set()
    for chunk in chunks(len(movers), rows.shape[1]):
        batch = movers[chunk]
        for row, vector, old, new in zip(
            batch.tolist(), dense(rows[batch]), group[batch].tolist(), target[batch].tolist(), strict=True
        ):
            left, joined = sums[old] - vector, sums[new] + vector
            after = sqrt(left.dot(left)), sqrt(joined.dot(joined))
            if size[old] > 1 and sum(after) - length[old] - length[new] > toll[row]:
                group[row], sums[old], sums[new] = new, left, joined
                length[old], length[new] = after
                size[old] -= 1
                size[new] += 1
                changed |= {old, new}
    return np.array(sorted(changed), int)
