"""Domain curves: each word's evidence spread over its neighbours, by equation 4 or an earlier window."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from conceito.domains.weights import Evidence
from conceito.text.arrays import ranges
from conceito.text.tokens import Gap

Shape = Literal["damped", "fixed", "gaussian"]

REACH = 2048  # words further apart than this do not count for each other, which keeps the cost linear
_GRID_CELLS = 1_000_000


@dataclass(frozen=True)
class Window:
    shape: Shape
    width: float
    sentence_break: int = 0
    paragraph_break: int = 0

    def weight(self, distance: np.ndarray) -> np.ndarray:
        """What a word counts for at each distance. The earlier methods call the width c."""
        if self.shape == "damped":
            return damping(distance / self.width)
        inside = distance <= self.width
        return inside * (gaussian(distance, self.width / 2) if self.shape == "gaussian" else 1.0)

    def places(self, gap: np.ndarray) -> np.ndarray:
        """(words,) positions on a line where breaks take up room."""
        breaks = self.sentence_break * (gap >= Gap.SENTENCE) + self.paragraph_break * (gap >= Gap.PARAGRAPH)
        return np.cumsum(1 + breaks)


def damping(distance: np.ndarray) -> np.ndarray:
    """The factor in equation 4."""
    return 1 / (1 + distance**2)


def gaussian(value: np.ndarray, deviation: float | np.ndarray) -> np.ndarray:
    """G in equation 1: the normal density about 0."""
    return np.exp(-0.5 * (value / deviation) ** 2) / (deviation * np.sqrt(2 * np.pi))


def local_relevance(evidence: Evidence, window: Window) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Equations 1 and 4. Yields some words, in whole sentences, and their (words, domains) relevance.

    Each run is laid on a grid of its own, with the words within its reach, and convolved by FFT.
    """
    reading = evidence.reading
    place = window.places(reading.gap)
    bounds = reading.sentence_offsets[reading.run_offsets]
    start, end = bounds[:-1], bounds[1:]
    text = reading.text[start]
    first = np.maximum(np.searchsorted(place, place[start] - REACH), reading.offsets[text])
    last = np.minimum(np.searchsorted(place, place[end - 1] + REACH, "right"), reading.offsets[text + 1])
    extent = place[last - 1] - place[first] + 1
    # The padding keeps the two ends of the circular convolution apart.
    sizes = 2 ** np.ceil(np.log2(extent + np.minimum(extent, REACH))).astype(np.int64)

    def cells(runs: np.ndarray, since: np.ndarray, until: np.ndarray) -> tuple[np.ndarray, ...]:
        lengths = (until - since)[runs]
        words, row = ranges(since[runs], lengths), np.repeat(np.arange(len(runs)), lengths)
        return words, row, place[words] - place[first[runs]][row]

    for size in np.unique(sizes):
        distance = np.minimum(np.arange(size), size - np.arange(size))
        spectrum = np.fft.rfft(window.weight(distance) * (distance <= REACH)).real
        alike = np.flatnonzero(sizes == size)
        runs_at_once = max(1, _GRID_CELLS // (size * evidence.domains))
        for runs in np.split(alike, range(runs_at_once, len(alike), runs_at_once)):
            sources, source_row, source_column = cells(runs, first, last)
            words, row, column = cells(runs, start, end)
            relevance = np.empty((len(words), evidence.domains))
            grid = np.zeros((len(runs), size))
            for domain, values in enumerate(evidence.of_words(sources).T):
                grid[source_row, source_column] = values
                relevance[:, domain] = np.fft.irfft(np.fft.rfft(grid) * spectrum, size)[row, column]
            # Rounding clears the transform's noise, so that no evidence is exactly 0.
            yield words, relevance.round(10)


def whole_curves(evidence: Evidence, window: Window) -> np.ndarray:
    """(words, domains) `local_relevance` in one array, for a reading that is known to be small."""
    curves = np.zeros((len(evidence.reading), evidence.domains))
    for words, relevance in local_relevance(evidence, window):
        curves[words] = relevance
    return curves
