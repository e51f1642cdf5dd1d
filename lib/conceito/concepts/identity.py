"""Ids that stay with a group of terms from one run to the next."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Overlaps:
    """The pairs of an earlier group and a present one that share terms, most shared first."""

    earlier_id: np.ndarray
    group: np.ndarray
    shared: np.ndarray


def overlaps(earlier_id: np.ndarray, group: np.ndarray) -> Overlaps:
    """Both arguments have an item for each term, which is -1 where it had or has no group."""
    both = (earlier_id >= 0) & (group >= 0)
    pairs, shared = np.unique(np.column_stack([earlier_id[both], group[both]]), axis=0, return_counts=True)
    order = np.argsort(-shared, kind="stable")
    return Overlaps(pairs[order, 0], pairs[order, 1], shared[order])


def assign_ids(
    earlier_id: np.ndarray, earlier_sizes: dict[int, int], group: np.ndarray, next_id: int
) -> tuple[np.ndarray, int]:
    """Each group's id, and the next unused one.

    A group inherits an id only if it is recognisably the same thing: they share half of the smaller one's
    terms and a quarter of the larger one's.
    """
    sizes = np.bincount(group[group >= 0])
    ids = np.full(len(sizes), -1, np.int64)
    found = overlaps(earlier_id, group)
    unclaimed = dict(earlier_sizes)
    for earlier, present, shared in zip(found.earlier_id, found.group, found.shared, strict=True):
        if earlier in unclaimed and ids[present] < 0:
            smaller, larger = sorted((unclaimed[earlier], sizes[present]))
            if 2 * shared >= smaller and 4 * shared >= larger:
                ids[present] = earlier
                del unclaimed[earlier]
    new = np.flatnonzero(ids < 0)
    ids[new] = next_id + np.arange(len(new))
    return ids, next_id + len(new)
