"""Sentences that must not count: copies of another document's, and boilerplate."""

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from conceito.text.arrays import run_sums
from conceito.text.blocks import Block

_BOILERPLATE_FROM = 4  # different documents

# Lists that a block's row carries, with an item for each sentence.
SENTENCE_COLUMNS = [
    pa.field("sentence_hashes", pa.list_(pa.int64())),
    pa.field("document_hashes", pa.list_(pa.int64())),
    pa.field("sentence_tokens", pa.list_(pa.int32())),
    pa.field("document_tokens", pa.list_(pa.int32())),
]


def sentence_columns(block: Block) -> dict[str, np.ndarray]:
    tokens, hashes = block.tokens, block.sentence_hashes()
    document = tokens.document[tokens.sentence_offsets[:-1]]
    content = run_sums(hashes, np.searchsorted(tokens.sentence_offsets[:-1], tokens.offsets))
    # The content comes first, so that ids only decide between exact copies, where it makes no difference.
    keys = content << np.uint64(32) | block.document_hashes >> np.uint64(32)
    return {
        "sentence_hashes": hashes.view(np.int64),
        "document_hashes": keys[document].view(np.int64),
        "sentence_tokens": np.diff(tokens.sentence_offsets),
        "document_tokens": np.diff(tokens.offsets)[document],
    }


def find_repeats(blocks: DataFrame, partitions: int) -> DataFrame:
    """For each `block` that has any, the positions of its `repeats` and their `repeated_tokens`.

    A sentence that several documents share counts in just one of them. One that is widespread is
    boilerplate and counts nowhere, unless such sentences make up half of that document: then it was reprinted.
    """
    zipped = F.arrays_zip(*(column.name for column in SENTENCE_COLUMNS))
    listed = blocks.select("block", F.posexplode(zipped)).select("block", "pos", "col.*")
    sentences = listed.toDF("block", "at", "hash", "document", "tokens", "document_tokens")
    alike = Window.partitionBy("hash")
    owner = F.min("document").over(alike)
    # One of 64 bits for each content: a count of distinct documents that needs no memory.
    contents = F.expr("bit_or(shiftleft(1L, int(shiftright(document, 32) & 63)))").over(alike)
    shared = (
        sentences.repartition(partitions, "hash")
        .withColumns(
            {
                "shared": owner != F.max("document").over(alike),
                "copy": owner != F.col("document"),
                "widespread": F.bit_count(contents) >= _BOILERPLATE_FROM,
            }
        )
        .where("shared AND (copy OR widespread)")
    )
    widespread_tokens = F.sum(F.when(F.col("widespread"), F.col("tokens")))
    reprinted = 2 * widespread_tokens.over(Window.partitionBy("block", "document")) >= F.col(
        "document_tokens"
    )
    uncounted = (
        shared.repartition(partitions, "block")
        .withColumn("reprinted", reprinted)
        .where("copy OR NOT reprinted")
    )
    return uncounted.groupBy("block").agg(
        F.collect_list("at").alias("repeats"), F.sum("tokens").alias("repeated_tokens")
    )
