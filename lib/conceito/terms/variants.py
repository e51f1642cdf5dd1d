"""Which spellings are one term. A term's id is a hash of its letters, with the differences taken out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text import packs
from conceito.text.arrays import mix, polynomial_hashes, to_numpy


@dataclass(frozen=True)
class Letters:
    """Hashes of pieces of text, which can be joined without going back to the text."""

    hash: np.ndarray  # (pieces,) uint64
    shift: np.ndarray  # (pieces,) uint64

    def __getitem__(self, which: np.ndarray) -> Letters:
        return Letters(self.hash[which], self.shift[which])

    def joined(self, start: np.ndarray, end: np.ndarray, text: np.ndarray | None = None) -> np.ndarray:
        """The id of each stretch of pieces; or of a `text`, which is given as positions of pieces."""
        joined = self.hash[start if text is None else text[start]]
        longer, step = np.flatnonzero(end - start > 1), 1
        while len(longer):
            at = start[longer] + step
            piece = at if text is None else text[at]
            joined[longer] = joined[longer] * self.shift[piece] + self.hash[piece]
            longer, step = longer[at + 1 < end[longer]], step + 1
        return (mix(joined) >> np.uint64(1)).view(np.int64)


def letters_of(words: pa.Array, language: str) -> Letters:
    """Lower-case words without their hyphens, spaces and regional spelling. Accents stay: avô is not avó."""
    rules = [*packs.read_toml(language, "terms.toml")["spellings"], ("[- ]", "")]
    touched = pc.match_substring_regex(words, "|".join(pattern for pattern, _ in rules))
    # Rules see one part of a compound at a time, so that a hyphen and a space come to the same.
    parts = pc.split_pattern_regex(words.filter(touched), "[- ]")
    rewritten = parts.values
    for pattern, replacement in rules:
        rewritten = pc.replace_substring_regex(rewritten, pattern, replacement)
    plain = pc.binary_join(pa.ListArray.from_arrays(parts.offsets, rewritten), "")
    return Letters(*polynomial_hashes(pc.replace_with_mask(words, touched, plain)))


def term_ids(keys: pa.Array, language: str) -> np.ndarray:
    """The id of each key, such as `cartão amarelo`."""
    each = np.arange(len(keys))
    return letters_of(keys, language).joined(each, each + 1)


def split_keys(keys: pa.Array, language: str) -> tuple[Letters, np.ndarray, np.ndarray]:
    """The words of all keys end to end, which of them are prepositions, and each key's offsets."""
    rules = packs.read_toml(language, "terms.toml")
    lists = pc.split_pattern(keys, " ")
    words = lists.values.dictionary_encode()
    which = to_numpy(words.indices)
    linking = pc.is_in(words.dictionary, pa.array([rules["main_preposition"], *rules["prepositions"]]))
    return letters_of(words.dictionary, language)[which], to_numpy(linking)[which], to_numpy(lists.offsets)
