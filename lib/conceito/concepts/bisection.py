"""Repeated bisection. Every trial of every cluster of like size runs in the same array operations."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conceito.concepts.criterion import NEGLIGIBLE, growth
from conceito.text.vectors import Matrix, dense, squared_lengths

_TRIALS = 10
_PASSES = 20
_LARGEST_GRAM = 128
# If every row that gains moved at once, pairs of rows would swap sides for ever.
_SHARE_MOVED = 0.7


@dataclass(frozen=True)
class Split:
    """The best way found to cut a cluster in two."""

    gain: float  # in I2
    stay: np.ndarray  # rows
    leave: np.ndarray  # rows


def repeated_bisection(
    rows: Matrix, k: int, random: np.random.Generator, least_gain: float = -np.inf
) -> list[Split]:
    """The k − 1 splits that make k clusters, when the next one is always the one that gains most.

    A split waits for its ancestors, so its turn is set by the least gain on its path. That lets a whole
    level of the tree be tried at once, leaving out the branches that can no longer get a turn. There are
    fewer splits if the rest would gain no more than `least_gain`.
    """
    splits: list[Split] = []
    turns: list[float] = []
    frontier = [(np.arange(rows.shape[0]), np.inf)]
    while k > 1 and frontier:
        bar = np.sort(turns)[1 - k] if len(turns) >= k - 1 else least_gain
        waiting = [(members, turn) for members, turn in frontier if len(members) > 1 and turn > bar]
        frontier = []
        for split, (_, turn) in zip(bisect(rows, [m for m, _ in waiting], random), waiting, strict=True):
            if split.gain > least_gain:
                splits.append(split)
                turns.append(min(turn, split.gain))
                frontier += [(split.stay, turns[-1]), (split.leave, turns[-1])]
    return [splits[i] for i in np.argsort(-np.array(turns), kind="stable")[: k - 1]]


def apply_splits(group: np.ndarray, splits: list[Split]) -> np.ndarray:
    """The clusters after these splits, each of which opens a new one."""
    group = group.copy()
    for number, split in enumerate(splits, group.max() + 1):
        group[split.leave] = number
    return group


def bisect(rows: Matrix, clusters: list[np.ndarray], random: np.random.Generator) -> list[Split]:
    """The best split of each cluster. Each must have two rows or more."""
    batches = defaultdict(list)
    for number, members in enumerate(clusters):
        small = len(members) <= _LARGEST_GRAM
        batches[(len(members) - 1).bit_length() if small else -number - 1].append(number)
    splits = {}
    for numbers in batches.values():
        parts = [rows[clusters[number]] for number in numbers]
        gains, sides = _best_of_trials(*_similarities(parts), np.array([p.shape[0] for p in parts]), random)
        for number, gain, side in zip(numbers, gains.tolist(), sides, strict=True):
            members = clusters[number]
            leaves = side[: len(members)] < 0
            splits[number] = Split(gain, members[~leaves], members[leaves])
    return [splits[number] for number in range(len(clusters))]


def _similarities(parts: list[Matrix]) -> tuple[Callable[[np.ndarray], np.ndarray], np.ndarray]:
    """A product with each cluster's Gram matrix, and its diagonal. A large one is never written out."""
    width = max(part.shape[0] for part in parts)
    if width > _LARGEST_GRAM:
        (part,) = parts
        return lambda weights: (weights[0] @ part @ part.T)[None], squared_lengths(part)[None, None]
    grams = np.zeros((len(parts), width, width), np.float32)
    for gram, part in zip(grams, parts, strict=True):
        gram[: part.shape[0], : part.shape[0]] = dense(part @ part.T)
    return lambda weights: weights @ grams, np.einsum("cii->ci", grams)[:, None]


def _best_of_trials(
    times_gram: Callable[[np.ndarray], np.ndarray],
    squares: np.ndarray,
    sizes: np.ndarray,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's gain, and its rows' sides. Arrays are (clusters, trials, rows); padding is on side 0."""
    present = (np.arange(sizes.max()) < sizes[:, None, None]).astype(np.float32)
    to_whole = times_gram(present)
    seeds = _seeds(sizes, random)
    side = np.where(seeds != 0, seeds, np.where(times_gram(seeds) >= 0, present, -present))
    best_value, best_side = np.full((*side.shape[:2], 1), -np.inf), side.copy()
    for _ in range(_PASSES):
        first = side > 0
        to_first = times_gram(first.astype(np.float32))
        to_own = np.where(first, to_first, to_whole - to_first)
        lengths = [
            np.sqrt(np.abs(np.einsum("ctr,ctr->ct", to_own, half)))[..., None] for half in (first, side < 0)
        ]
        value = lengths[0] + lengths[1]
        # The margin keeps out a split with an empty side, which at best ties with the seeded one.
        better = value > best_value * (1 + NEGLIGIBLE)
        np.copyto(best_value, value, where=better)
        np.copyto(best_side, side, where=better)
        own = np.where(first, *lengths)
        gain = growth(own, -to_own, squares) + growth(value - own, to_whole - to_own, squares)
        movers = np.flatnonzero((gain > NEGLIGIBLE) & (side != 0))
        if not len(movers):
            break
        side.flat[movers[random.random(len(movers)) < _SHARE_MOVED]] *= -1
    winner = np.arange(len(sizes)), best_value[..., 0].argmax(axis=1)
    return best_value[winner][:, 0] - np.sqrt(np.abs(to_whole.sum(axis=(1, 2)))), best_side[winner]


def _seeds(sizes: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """(clusters, trials, rows) 1 and -1 at two different rows of each trial."""
    sizes = sizes[:, None, None]
    first = random.integers(sizes, size=(len(sizes), _TRIALS, 1))
    second = (first + random.integers(1, sizes, size=first.shape)) % sizes
    position = np.arange(sizes.max())
    return (position == first).astype(np.float32) - (position == second)
