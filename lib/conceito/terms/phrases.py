"""Noun phrases and their nested phrases: the stretches of units that have one of a pack's shapes."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from conceito.terms.units import ADJECTIVE, CLASSES, CONTRACTION, MAIN_PREPOSITION, OTHER, PROPER, Units
from conceito.text import packs

MAX_UNITS = 7
_NO_MATCH, _UNSEEN = -1, -2
_PADDING = 2


@dataclass(frozen=True)
class Phrases:
    """Stretches of units."""

    first: np.ndarray
    last: np.ndarray
    head: np.ndarray
    whole: np.ndarray


class _Shapes:
    """The head of each sequence of classes, written as an octal number. Each is matched only once."""

    def __init__(self, shapes: list[str]) -> None:
        self._pattern = re.compile("|".join(shapes))
        self._heads = np.full(8**MAX_UNITS, _UNSEEN, np.int8)

    def heads(self, sequences: np.ndarray) -> np.ndarray:
        for sequence in np.unique(sequences[self._heads[sequences] == _UNSEEN]):
            match = self._pattern.fullmatch("".join(CLASSES[int(digit)] for digit in f"{sequence:o}"))
            self._heads[sequence] = match.start(match.lastindex or 0) if match else _NO_MATCH
        return self._heads[sequences]


@cache
def _shapes(language: str) -> _Shapes:
    return _Shapes(packs.read_toml(language, "terms.toml")["shapes"])


def find_phrases(units: Units, language: str) -> Phrases:
    """Every stretch with a term's shape that stays in one sentence and does not cut a name."""
    # A unit's class if it continues its sentence; padded, so that looking past the end is safe.
    follows = np.pad(np.where(units.opens_sentence, OTHER, units.kind), (0, _PADDING))
    content = _is_content(units.kind)
    joined = np.zeros(len(units.kind) + 1, bool)  # to the unit before
    joined[1:] = content & _is_content(follows[1:-1])
    name_goes_on, name_began = _inside_names(units.kind, follows)

    first = np.flatnonzero(content & ~name_began)
    sequence = units.kind[first].astype(np.int32)
    found = []
    for length in range(1, MAX_UNITS + 1):
        head = _shapes(language).heads(sequence)
        # Indexing by positions is several times faster than by a mask.
        matched = np.flatnonzero((head != _NO_MATCH) & ~name_goes_on[first + length - 1])
        starts, heads = first[matched], (first + head)[matched]
        found.append((starts, starts + length - 1, heads))
        following = follows[first + length]
        goes_on = np.flatnonzero(following != OTHER)
        first, sequence = first[goes_on], sequence[goes_on] * 8 + following[goes_on]

    first, last, head = map(np.concatenate, zip(*found, strict=True))
    headed = np.flatnonzero(~units.headless[head])
    first, last, head = first[headed], last[headed], head[headed]
    return Phrases(first, last, head, whole=~joined[first] & ~joined[last + 1])


def _is_content(kind: np.ndarray) -> np.ndarray:
    return (kind != OTHER) & (kind <= ADJECTIVE)


def _inside_names(kind: np.ndarray, follows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each unit's name goes on after it, and whether it began before it: Rio, de Janeiro."""
    proper, next_kind = kind == PROPER, follows[1:-1]
    directly = proper & (next_kind == PROPER)
    linked = proper & ((next_kind == MAIN_PREPOSITION) | (next_kind == CONTRACTION)) & (follows[2:] == PROPER)
    began = np.zeros(len(kind) + _PADDING, bool)
    began[1:-1] |= directly
    began[2:] |= linked
    return directly | linked, began[:-_PADDING]
