"""Annotated documents in blocks. A block is one row to Spark, so the JVM never touches a token."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from conceito.text.arrays import hash_strings, mix, offsets_of, ranges, run_sums, to_numpy
from conceito.text.streams import from_stream, to_stream
from conceito.text.tokens import Tokens

_FULL_TOKENS = 600_000


@dataclass(frozen=True)
class Block:
    """Some documents, about a million tokens in all. No result may depend on which share a block."""

    tokens: Tokens
    ids: pa.StringArray  # (documents,)
    labels: pa.ListArray  # (documents,) each one's labels, possibly none
    repeats: np.ndarray  # sentences that are counted in another document, by position

    @cached_property
    def counted(self) -> np.ndarray:
        """(tokens,) whether a token's sentence counts here, and is not boilerplate or a copy."""
        counts = np.ones(len(self.tokens.sentence_offsets) - 1, bool)
        counts[self.repeats] = False
        return counts[self.tokens.sentence]

    @cached_property
    def document_hashes(self) -> np.ndarray:
        """(documents,) a uint64 from each id, for samples that do not depend on order."""
        return hash_strings(self.ids)

    def sentence_hashes(self) -> np.ndarray:
        """(sentences,) a uint64 from each sentence's forms and their order."""
        tokens = self.tokens
        position = np.arange(len(tokens)) - tokens.sentence_offsets[tokens.sentence]
        placed = mix(hash_strings(tokens.forms)[tokens.word] + position.view(np.uint64))
        return run_sums(placed, tokens.sentence_offsets)

    def select(self, documents: np.ndarray) -> Block:
        """Only the documents at these positions."""
        tokens, repeats = self.tokens, NO_REPEATS
        if len(self.repeats):
            first = np.searchsorted(tokens.sentence_offsets, tokens.offsets)
            kept = ranges(first[documents], np.diff(first)[documents])
            repeats = np.flatnonzero(np.isin(kept, self.repeats)).astype(np.int32)
        return Block(tokens.select(documents), self.ids.take(documents), self.labels.take(documents), repeats)

    @staticmethod
    def concatenate(blocks: list[Block]) -> Block:
        if len(blocks) == 1:
            return blocks[0]
        ids, labels = (pa.concat_arrays([getattr(b, name) for b in blocks]) for name in ("ids", "labels"))
        firsts = offsets_of(np.array([len(block.tokens.sentence_offsets) - 1 for block in blocks]))
        repeats = np.concatenate(
            [block.repeats + first for block, first in zip(blocks, firsts, strict=False)]
        )
        return Block(Tokens.concatenate([block.tokens for block in blocks]), ids, labels, repeats)

    def to_bytes(self) -> bytes:
        """An Arrow stream of one row, with a list column for each array."""
        tokens = self.tokens
        arrays = {name: pa.array(getattr(tokens, name)) for name in _NUMBERS}
        arrays["word"] = arrays["word"].cast(pa.int32())
        arrays |= {"forms": tokens.forms, "lemmas": tokens.lemmas, "ids": self.ids, "labels": self.labels}
        row = pa.table(
            {name: pa.ListArray.from_arrays([0, len(array)], array) for name, array in arrays.items()}
        )
        return to_stream(row)

    @staticmethod
    def from_bytes(data: bytes | pa.Buffer, repeats: np.ndarray) -> Block:
        (row,) = from_stream(data).to_batches()
        numbers = {name: to_numpy(row[name].values) for name in _NUMBERS}
        # NumPy would otherwise widen them again each time that they index something.
        numbers["word"] = numbers["word"].astype(np.intp)
        tokens = Tokens(row["forms"].values, row["lemmas"].values, **numbers)
        return Block(tokens, row["ids"].values, row["labels"].values, repeats)


def in_full_blocks(pieces: Iterable[tuple[int, Block]]) -> Iterator[tuple[int, Block]]:
    """Joins small blocks that the caller gives the same key, since much work is done once for each word of a block."""
    held: dict[int, list[Block]] = {}
    for key, piece in pieces:
        if len(piece.ids):
            held.setdefault(key, []).append(piece)
            if sum(len(block.tokens) for block in held[key]) >= _FULL_TOKENS:
                yield key, Block.concatenate(held.pop(key))
    for key, blocks in held.items():
        yield key, Block.concatenate(blocks)


NO_REPEATS = np.empty(0, np.int32)
_NUMBERS = ("tags", "word", "role", "gap", "offsets")
