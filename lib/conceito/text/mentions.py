"""Where terms occur among tokens."""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np


@dataclass(frozen=True)
class Mentions:
    """Occurrences of terms, in no given order. They overlap: *cartão amarelo* also mentions *cartão*."""

    term: np.ndarray  # (mentions,) the term's id, or its row once a list of terms has been chosen
    start: np.ndarray  # (mentions,) first token
    end: np.ndarray  # (mentions,) one past the last token
    head: np.ndarray  # (mentions,) the head token
    whole: np.ndarray  # (mentions,) bool: not a piece of a longer run of nouns and adjectives

    def __len__(self) -> int:
        return len(self.term)

    def __getitem__(self, which: np.ndarray) -> Mentions:
        return Mentions(*(getattr(self, field.name)[which] for field in fields(self)))
