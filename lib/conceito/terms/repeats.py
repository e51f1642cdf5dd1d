"""Sentences that must not count: copies of another document's, and boilerplate."""

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from conceito.text.blocks import Block

_BOILERPLATE_FROM = 5

# Lists that a block's row carries, with an item for each sentence.
SENTENCE_COLUMNS = [
    pa.field("sentence_hashes", pa.list_(pa.int64())),
    pa.field("document_hashes", pa.list_(pa.int64())),
    pa.field("sentence_tokens", pa.list_(pa.int32())),
    pa.field("document_sentences", pa.list_(pa.int32())),
]


def sentence_columns(block: Block) -> dict[str, np.ndarray]:
    tokens = block.tokens
    document = tokens.document[tokens.sentence_offsets[:-1]]
    return {
        "sentence_hashes": block.sentence_hashes().view(np.int64),
        "document_hashes": block.document_hashes[document].view(np.int64),
        "sentence_tokens": np.diff(tokens.sentence_offsets),
        "document_sentences": np.bincount(document)[document],
    }


def find_repeats(blocks: DataFrame, partitions: int) -> DataFrame:
    """For each `block` that has any, the positions of its `repeats` and their `repeated_tokens`.

    A sentence that several documents share counts in just one of them. One that is widespread is
    boilerplate and counts nowhere, unless that document has nothing else: then the article was copied.
    """
    zipped = F.arrays_zip(*(column.name for column in SENTENCE_COLUMNS))
    listed = blocks.select("block", F.posexplode(zipped)).select("block", "pos", "col.*")
    sentences = listed.toDF("block", "at", "hash", "document", "tokens", "siblings")
    alike = Window.partitionBy("hash")
    owner = F.min("document").over(alike)
    shared = (
        sentences.repartition(partitions, "hash")
        .withColumns(
            {
                "shared": owner != F.max("document").over(alike),
                "copy": owner != F.col("document"),
                "widespread": F.count("*").over(alike) >= _BOILERPLATE_FROM,
            }
        )
        .where("shared AND (copy OR widespread)")
    )
    widespread_here = F.sum(F.col("widespread").cast("int")).over(Window.partitionBy("block", "document"))
    uncounted = (
        shared.repartition(partitions, "block")
        .withColumn("has_its_own", widespread_here < F.col("siblings"))
        .where("copy OR has_its_own")
    )
    return uncounted.groupBy("block").agg(
        F.collect_list("at").alias("repeats"), F.sum("tokens").alias("repeated_tokens")
    )
