"""The corpus as learning sees it: passes on Spark over its blocks, read as words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame

from conceito.domains.reading import TokenReading, read
from conceito.spark.frames import map_partitions, rows_of
from conceito.text.blocks import NO_REPEATS, Block, in_full_blocks
from conceito.text.mentions import Mentions


@dataclass(frozen=True)
class Source:
    blocks: DataFrame
    locate: Callable[[Block], Mentions]
    phrases: pa.StringArray  # the terms that the mentions refer to
    documents: int

    def pieces_each(self, pieces: int) -> int:
        """How many pieces each document of a sample must give, for about so many in all."""
        return max(1, pieces // max(self.documents, 1))

    def map(
        self,
        function: Callable[[Block, Mentions, TokenReading], pa.Table],
        schema: pa.Schema,
        about: int | None = None,
    ) -> DataFrame:
        """The rows that `function` makes of each block, or of a sample of `about` so many documents.

        Documents are read whole, repeated sentences included, as they will be when they are labelled.
        """
        locate, phrases = self.locate, self.phrases
        share = 1.0 if about is None else about / max(self.documents, 1)

        def sample(row: dict[str, pa.Scalar]) -> Block:
            block = Block.from_bytes(row["data"].as_buffer(), NO_REPEATS)
            if share < 1:
                return block.select(np.flatnonzero(block.document_hashes < share * 2.0**64))
            return block

        def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
            all_alike = repeat(0)
            for _, block in in_full_blocks(zip(all_alike, map(sample, rows_of(batches)), strict=False)):
                if len(block.tokens):
                    mentions = locate(block)
                    yield function(block, mentions, read(block.tokens, mentions, phrases))

        return map_partitions(self.blocks.select("data"), run, schema)
