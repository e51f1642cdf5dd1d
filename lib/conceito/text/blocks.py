"""Annotated documents in blocks. A block is one row to Spark, so the JVM never touches a token."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from conceito.text.arrays import hash_strings, mix, run_sums, to_numpy
from conceito.text.tokens import Tokens

_WRITE_OPTIONS = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
_READ_OPTIONS = pa.ipc.IpcReadOptions(use_threads=False)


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
        """Only the documents at these positions, with every sentence counted."""
        return Block(
            self.tokens.select(documents), self.ids.take(documents), self.labels.take(documents), NO_REPEATS
        )

    @staticmethod
    def concatenate(blocks: list[Block]) -> Block:
        """Several blocks as one, with every sentence counted."""
        if len(blocks) == 1:
            return replace(blocks[0], repeats=NO_REPEATS)
        ids, labels = (pa.concat_arrays([getattr(b, name) for b in blocks]) for name in ("ids", "labels"))
        return Block(Tokens.concatenate([block.tokens for block in blocks]), ids, labels, NO_REPEATS)

    def to_bytes(self) -> bytes:
        """An Arrow stream of one row, with a list column for each array."""
        tokens = self.tokens
        arrays = {name: pa.array(getattr(tokens, name)) for name in _NUMBERS}
        arrays |= {"forms": tokens.forms, "lemmas": tokens.lemmas, "ids": self.ids, "labels": self.labels}
        row = pa.table(
            {name: pa.ListArray.from_arrays([0, len(array)], array) for name, array in arrays.items()}
        )
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, row.schema, options=_WRITE_OPTIONS) as stream:
            stream.write_table(row)
        return sink.getvalue().to_pybytes()

    @staticmethod
    def from_bytes(data: bytes | pa.Buffer, repeats: np.ndarray) -> Block:
        row = pa.ipc.open_stream(data, options=_READ_OPTIONS).read_next_batch()
        numbers = {name: to_numpy(row[name].values) for name in _NUMBERS}
        tokens = Tokens(row["forms"].values, row["lemmas"].values, **numbers)
        return Block(tokens, row["ids"].values, row["labels"].values, repeats)


NO_REPEATS = np.empty(0, np.int32)
_NUMBERS = ("tags", "word", "role", "gap", "offsets")
