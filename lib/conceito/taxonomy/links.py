"""Links between rows of the selected terms, and those that curation fixes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Link(NamedTuple):
    source: int
    target: int
    confidence: float
    evidence: str


@dataclass(frozen=True)
class CuratedLinks:
    """Pairs of rows of the selected terms."""

    parents: Sequence[tuple[int, int]] = ()  # child, parent
    synonyms: Sequence[tuple[int, int]] = ()
    apart: Sequence[tuple[int, int]] = ()  # neither synonyms, nor one above the other


CURATED = "curation"


def links_of(
    source: np.ndarray, target: np.ndarray, confidence: np.ndarray, evidence: Iterable[str]
) -> list[Link]:
    # Rounding hides the last bits, in which machines' matrix products differ.
    rounded = confidence.astype(float).round(3)
    return list(map(Link, source.tolist(), target.tolist(), rounded.tolist(), evidence))


def surest_first(links: Iterable[Link]) -> list[Link]:
    return sorted(links, key=lambda link: (-link.confidence, link.source, link.target))


def pair_of(one: int, other: int) -> tuple[int, int]:
    """The same for both directions."""
    return (one, other) if one < other else (other, one)
