"""Annotated text as flat arrays. Every annotator produces this, and every later stage reads it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from conceito.text.arrays import offsets_of, owners, ranges, to_numpy


class Tag(IntEnum):
    """Universal Dependencies' parts of speech. A contraction or a verb with clitics has its first word's."""

    ADJ = 0
    ADP = 1
    ADV = 2
    AUX = 3
    CCONJ = 4
    DET = 5
    INTJ = 6
    NOUN = 7
    NUM = 8
    PART = 9
    PRON = 10
    PROPN = 11
    PUNCT = 12
    SCONJ = 13
    SYM = 14
    VERB = 15
    X = 16


class Role(IntEnum):
    """What a noun phrase is to its verb, marked on the phrase's head noun."""

    NONE = 0
    SUBJECT = 1
    OBJECT = 2
    INDIRECT = 3


class Gap(IntEnum):
    """What stands before a token. Each implies the smaller ones: `gap >= SENTENCE` opens a sentence."""

    NONE = 0
    SPACE = 1
    SENTENCE = 2
    PARAGRAPH = 3
    DOCUMENT = 4


@dataclass(frozen=True)
class Tokens:
    """The tokens of some documents, end to end.

    A *word* is a distinct form, lemma and tag. Work on strings is done once per word, and reaches the
    tokens by indexing with `word`. The order of the words means nothing, and some may have no token.
    """

    forms: pa.StringArray  # (words,) as written, but composed (NFC), with plain quotes and no soft hyphens
    lemmas: pa.StringArray  # (words,) lower case
    tags: np.ndarray  # (words,) uint8 Tag
    word: np.ndarray  # (tokens,) integers
    role: np.ndarray  # (tokens,) uint8 Role
    gap: np.ndarray  # (tokens,) uint8 Gap; DOCUMENT on each document's first token
    offsets: np.ndarray  # (documents + 1,) int64; a document may have no tokens

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def tag(self) -> np.ndarray:
        """(tokens,) each token's Tag."""
        return self.tags[self.word]

    @cached_property
    def document(self) -> np.ndarray:
        """(tokens,) each token's document."""
        return owners(self.offsets)

    @cached_property
    def sentence_offsets(self) -> np.ndarray:
        """(sentences + 1,) where each sentence starts, then where the last one ends."""
        return np.append(np.flatnonzero(self.gap >= Gap.SENTENCE), len(self))

    @cached_property
    def sentence(self) -> np.ndarray:
        """(tokens,) each token's sentence."""
        return owners(self.sentence_offsets)

    def tagged(self, *tags: Tag) -> np.ndarray:
        """(words,) whether each word has one of these tags."""
        return np.isin(self.tags, tags)

    def has_lemma(self, lemmas: list[str]) -> np.ndarray:
        """(words,) whether each word has one of these lemmas."""
        return pc.is_in(self.lemmas, pa.array(lemmas, pa.string())).to_numpy(zero_copy_only=False)

    def spell(self, start: np.ndarray, end: np.ndarray) -> pa.StringArray:
        """The text of each stretch of tokens from `start` up to `end`, with single spaces."""
        offsets = offsets_of(end - start)
        positions = ranges(start, end - start)
        spaced = self.gap[positions] != Gap.NONE
        spaced[offsets[:-1][end > start]] = False
        pieces = self._forms_then_spaced_forms.take(self.word[positions] + spaced * len(self.forms))
        return pc.binary_join(pa.ListArray.from_arrays(offsets.astype(np.int32), pieces), "")

    @cached_property
    def _forms_then_spaced_forms(self) -> pa.StringArray:
        return pa.concat_arrays([self.forms, pc.binary_join_element_wise(" ", self.forms, "")])

    def select(self, documents: np.ndarray) -> Tokens:
        """Only the documents at these positions, with no trace of the others' words."""
        lengths = np.diff(self.offsets)[documents]
        kept = ranges(self.offsets[documents], lengths)
        word = self.word[kept]
        used = np.bincount(word, minlength=len(self.forms)) > 0
        renumbered = (np.cumsum(used) - 1).astype(np.int32)
        return Tokens(
            self.forms.filter(used),
            self.lemmas.filter(used),
            self.tags[used],
            renumbered[word],
            self.role[kept],
            self.gap[kept],
            offsets_of(lengths),
        )

    @staticmethod
    def concatenate(parts: list[Tokens]) -> Tokens:
        """The parts' documents in order, sharing one list of words."""
        forms, lemmas = (pa.concat_arrays([getattr(p, name) for p in parts]) for name in ("forms", "lemmas"))
        tags = np.concatenate([part.tags for part in parts])
        form, lemma = (to_numpy(s.dictionary_encode().indices).astype(np.int64) for s in (forms, lemmas))
        _, kept, merged = np.unique((form * len(lemmas) + lemma) * len(Tag) + tags, True, True)
        first_words = offsets_of(np.array([len(part.forms) for part in parts]))
        word = np.concatenate([part.word + first for part, first in zip(parts, first_words, strict=False)])
        return Tokens(
            forms.take(kept),
            lemmas.take(kept),
            tags[kept],
            merged[word].astype(np.int32),
            np.concatenate([part.role for part in parts]),
            np.concatenate([part.gap for part in parts]),
            offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
        )


@dataclass(frozen=True)
class Annotation:
    """Tokens, and where they stand in the text as the user gave it."""

    tokens: Tokens
    start: np.ndarray  # (tokens,) int32 Python slice positions within the token's document
    end: np.ndarray  # (tokens,) int32
